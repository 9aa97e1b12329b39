"""Seeded tables, and the reference fits that they are compared with."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import strategies as st
from scipy.special import expit

seeds = st.integers(0, 2**32 - 1)


def patients(seed=0, rows=400):
    random = np.random.default_rng(seed)
    dose, age = random.gamma(4, 0.5, rows).round(2), random.integers(20, 80, rows)
    site = random.choice(["east", "north", "west"], rows)
    smoker = (random.random(rows) < 0.4).astype(int)
    scores = 0.7 * (dose - 2) - 0.03 * (age - 50) + 0.6 * (site == "west") - 0.5 * smoker
    cured = (random.random(rows) < expit(scores)).astype(int)
    return pd.DataFrame({"dose": dose, "age": age, "site": site, "smoker": smoker, "cured": cured})


def grouped(seed=0, rows=30):
    random = np.random.default_rng(seed)
    dose, tried = random.uniform(0, 4, rows).round(2), random.integers(1, 25, rows)
    batch = np.resize(["a", "b", "c"], rows)
    died = random.binomial(tried, expit(dose - 2 + (batch == "b")))
    return pd.DataFrame({"dose": dose, "batch": batch, "died": died, "tried": tried})


def partly_separated():
    """Every patient at the south site is cured."""
    data = patients(rows=120)
    data.loc[:7, ["site", "cured"]] = ["south", 1]
    return data


def glm(formula, data):
    return smf.glm(formula, data, family=sm.families.Binomial()).fit(tol=1e-13)


def csv_bytes(data, **how):
    return data.to_csv(index=False, **how).encode()


def by_name(rows):
    return {row.name: row for row in rows}
