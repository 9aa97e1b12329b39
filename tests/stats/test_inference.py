import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.optimize import linprog, minimize
from scipy.special import expit

import logreg
from logreg.stats.distributions import chi_squared_p, normal_p
from tests.core.test_newton import small_awkward_sample
from tests.model.samples import by_name, glm, grouped, partly_separated, patients, seeds

CRITICAL = stats.chi2.isf(0.05, 1)


def penalised_loss(weights, X, y):
    scores = X @ weights
    information = (X.T * expit(scores) * expit(-scores)) @ X
    return np.logaddexp(0, (1 - 2 * y) * scores).sum() - np.linalg.slogdet(information)[1] / 2


def lowest_penalised_loss(X, y, held=(), value=0.0):
    def loss(free):
        weights = np.full(X.shape[1], value, float)
        weights[np.delete(np.arange(X.shape[1]), list(held))] = free
        return penalised_loss(weights, X, y)

    return minimize(loss, np.zeros(X.shape[1] - len(held)), tol=1e-10)


@given(st.floats(0, 1200), st.integers(1, 600))
def test_tail_areas_are_scipys(statistic, df):
    assert chi_squared_p(statistic, df) == pytest.approx(stats.chi2.sf(statistic, df), rel=1e-9, abs=1e-300)
    assert normal_p(-(statistic**0.5)) == pytest.approx(stats.chi2.sf(statistic, 1), rel=1e-9, abs=1e-300)


@settings(max_examples=10)
@given(seeds)
def test_at_each_end_of_a_profile_interval_the_deviance_has_risen_by_the_critical_value(seed):
    data = patients(seed, rows=70)
    X, y = sm.add_constant(data[["dose", "age"]].to_numpy()), data.cured.to_numpy()
    best = sm.GLM(y, X, sm.families.Binomial()).fit().deviance

    def rise(term, value):
        return (
            sm.GLM(y, np.delete(X, term, 1), sm.families.Binomial(), offset=value * X[:, term]).fit().deviance
            - best
        )

    for index, term in enumerate(logreg.fit(X[:, 1:], y, intervals="profile").report.terms):
        assert [rise(index, term.lower), rise(index, term.upper)] == pytest.approx([CRITICAL] * 2, rel=1e-4)
        assert term.p == pytest.approx(stats.chi2.sf(rise(index, 0), 1), rel=1e-4)
        assert (term.interval, term.z) == ("profile", None)


def test_each_predictor_is_tested_with_every_term_that_holds_it():
    data = patients()
    tests = logreg.fit(data, "cured", features=["dose", "age", "site"], terms=["dose:site"]).tests()
    full = glm("cured ~ dose * site + age", data).deviance
    without = {
        "dose": "site + age",
        "age": "dose * site",
        "site": "dose + age",
        "dose:site": "dose + site + age",
    }
    assert [(test.predictor, test.df) for test in tests] == list(zip(without, [3, 1, 4, 2], strict=True))
    rises = [glm(f"cured ~ {rest}", data).deviance - full for rest in without.values()]
    assert [test.statistic for test in tests] == pytest.approx(rises)


def test_a_predictor_that_another_can_stand_in_for_has_nothing_to_test():
    data = patients()
    tests = logreg.fit(data.assign(months=12 * data.age), "cured", features=["age", "months"]).tests()
    assert [(test.df, test.p) for test in tests] == [(0, None), (0, None)]


def test_the_vif_is_fox_and_monettes_ratio_of_determinants():
    data = patients()
    data["age"] += (10 * data.dose).astype(int)
    covariance = glm("cured ~ site + dose + age", data).cov_params().to_numpy()[1:, 1:]

    def det(terms):
        return np.linalg.det(covariance[np.ix_(terms, terms)])

    expected = [det(own) * det(np.delete(range(4), own)) / det(range(4)) for own in ([0, 1], [2], [3])]
    tests = logreg.fit(data, "cured", features=["site", "dose", "age"]).tests()
    assert [test.vif for test in tests] == pytest.approx(expected)


def test_firths_estimate_for_a_two_by_two_table_adds_a_half_to_each_cell():
    model = logreg.fit({"x": [0, 1], "events": [3, 6], "of": [10, 6]}, "events", trials="of", features=["x"])
    assert (model.report.method, model.report.separation) == ("firth", "quasi")
    assert model.coefficients == pytest.approx([np.log(3.5 / 7.5), np.log(6.5 / 0.5 * 7.5 / 3.5)], rel=1e-5)


def test_a_separating_term_gets_firths_estimate_and_the_penalised_profile():
    data = partly_separated()
    model = logreg.fit(data, "cured", features=["dose", "site"])
    X = np.column_stack(
        [np.ones(len(data)), data.dose, *(data.site == s for s in ("north", "south", "west"))]
    )
    y, terms = data.cured.to_numpy(), by_name(model.report.terms)
    best = lowest_penalised_loss(X, y)
    assert model.coefficients == pytest.approx(best.x, abs=1e-4)
    variances = expit(X @ best.x) * expit(-X @ best.x)
    assert model.standard_errors == pytest.approx(
        np.linalg.inv((X.T * variances) @ X).diagonal() ** 0.5, 1e-4
    )

    south = terms.pop("site = south")
    lower, upper, zero = (
        2 * (lowest_penalised_loss(X, y, [3], at).fun - best.fun) for at in (south.lower, south.upper, 0)
    )
    assert (south.separates, south.interval) == (True, "profile")
    assert [lower, upper, south.p] == pytest.approx([CRITICAL, CRITICAL, stats.chi2.sf(zero, 1)], rel=1e-3)
    assert {(term.separates, term.interval) for term in terms.values()} == {(False, "wald")}


@pytest.mark.parametrize("seed", [30, 39, 95, 147])
def test_firths_estimate_is_found_when_far_outliers_leave_the_hessian_nearly_singular(seed):
    random = np.random.default_rng(seed)
    (x, z), group = random.lognormal(0, 2.5 + seed % 4, (2, 200)), np.append(random.integers(0, 3, 199), 3)
    x[-1] = max(x.max(), z.max())
    y = random.random(200) < expit(2 * np.log1p(x) - 2 * np.log1p(z))
    data = {"x": x, "z": z, "group": group, "y": y}
    found = logreg.fit(data, "y", categorical=["group"]).predict_proba(data)[-1]
    # Alone at its level, the last row has leverage 1, and so gets half a case of each label.
    assert found == pytest.approx((y[-1] + 0.5) / 2, abs=1e-3)


def test_a_profile_does_not_stop_short_where_the_likelihood_is_nearly_flat():
    data = {
        "c0": [1, 1, 1, 1, 1, 0, 0, 0],
        "c1": [0.0, 0.1, 0.2, 9.6, 0.5, 0.0, 18.1, 15.5],
        "c2": [0.3, 1.4, 1.8, 0.1, 0.2, 49.5, 0.0, 47.6],
        "t": [2, 5, 4, 5, 1, 5, 7, 3],
        "y": [2, 0, 2, 5, 0, 0, 7, 0],
    }
    terms = logreg.fit(data, "y", trials="t", features=["c0", "c1", "c2"], intervals="profile").report.terms
    assert terms[3].p > 0.05
    assert terms[3].lower < 0 < terms[3].upper


def test_past_ten_separating_terms_their_intervals_wait_to_be_asked_for():
    data = patients()
    data.loc[:10, "site"] = [f"tiny {number}" for number in range(11)]
    for intervals, method in (("wald", None), ("profile", "profile")):
        terms = logreg.fit(data, "cured", features=["site"], intervals=intervals).report.terms
        assert [term.interval for term in terms if term.separates] == [method] * 11


@settings(max_examples=60)
@given(seeds)
def test_the_terms_flagged_are_those_that_a_linear_program_can_move(seed):
    X, y = small_awkward_sample(seed)
    design = np.column_stack([np.ones(len(y)), X])
    assume(np.linalg.matrix_rank(design) == design.shape[1] and np.ptp(y))
    margins = design * (2 * y - 1)[:, None]
    movable = [
        any(linprog(side * unit, -margins, np.zeros(len(y)), bounds=(-1, 1)).fun < -1e-7 for side in (1, -1))
        for unit in np.eye(design.shape[1])
    ]
    fit = logreg.fit(X, y).analysis.estimate
    assert fit.infinite.tolist() == movable
    assert fit.method == ("firth" if any(movable) else "mle")


def test_grouped_rows_give_the_tests_and_profiles_of_the_cases_written_out():
    data = grouped()
    cases = data.loc[data.index.repeat(data.tried)]
    cases = cases.assign(died=(cases.groupby(level=0).cumcount() < cases.died).astype(int)).drop(
        columns="tried"
    )
    short, long = (
        logreg.fit(data, "died", trials="tried", intervals="profile"),
        logreg.fit(cases, "died", intervals="profile"),
    )
    assert [each.statistic for each in short.tests()] == pytest.approx(
        [each.statistic for each in long.tests()]
    )
    assert [each.upper for each in short.report.terms] == pytest.approx(
        [each.upper for each in long.report.terms]
    )
    assert short.report.auc == pytest.approx(long.report.auc)
