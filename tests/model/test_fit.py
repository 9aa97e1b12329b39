import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

import logreg
from logreg.core import newton
from tests.model.samples import by_name, csv_bytes, glm, grouped, patients, seeds


@settings(max_examples=40)
@given(seeds, st.integers(1, 6), st.sampled_from([2, 4, 40]))
def test_a_random_design_gives_the_table_of_statsmodels_whatever_its_scales_and_offsets(
    seed, numbers, levels
):
    random, rows = np.random.default_rng(seed), 300 + 40 * levels
    X = random.normal(size=(rows, numbers)) + random.normal(size=(rows, 1)) * random.choice([0, 1, 10])
    codes = np.arange(rows) % levels
    marks = np.eye(levels)[codes, 1:]
    scores = (X - X.mean(axis=1, keepdims=True)) @ random.normal(size=numbers) / 3 + np.sin(codes) / 2
    y = (random.random(rows) < expit(scores)).astype(int)
    scales = 10.0 ** random.integers(-6, 7, numbers)
    columns = {f"x{i}": (X[:, i] + random.choice([0, 1e4])) * scales[i] for i in range(numbers)}
    model = logreg.fit(columns | {"group": codes, "y": y}, "y", categorical=["group"])
    assume(model.report.method == "mle")

    reference = sm.Logit(y, np.column_stack([np.ones(rows), X, marks])).fit(disp=False, tol=1e-12)
    units, report = np.append(scales, np.ones(levels - 1)), model.report
    assert model.coefficients[1:] * units == pytest.approx(reference.params[1:], abs=1e-7)
    assert model.standard_errors[1:] * units == pytest.approx(reference.bse[1:], rel=1e-6)
    assert [term.p for term in report.terms[1:]] == pytest.approx(reference.pvalues[1:], rel=1e-4)
    assert model.predict_proba(columns | {"group": codes}) == pytest.approx(reference.predict(), abs=1e-7)
    assert [report.log_likelihood, report.aic, report.bic, report.mcfadden, report.p] == pytest.approx(
        [reference.llf, reference.aic, reference.bic, reference.prsquared, reference.llr_pvalue], rel=1e-4
    )


def test_squares_interactions_and_a_reference_level_match_a_formula():
    data = patients()
    model = logreg.fit(
        data, "cured", features=["dose", "site"], terms=["dose^2", "dose:site"], reference={"site": "west"}
    )
    reference = glm("cured ~ dose * C(site, Treatment('west')) + I(dose**2)", data)
    assert model.names[2:5] == ["site = east", "site = north", "dose^2"]
    assert model.coefficients == pytest.approx(reference.params.iloc[[0, 3, 1, 2, 6, 4, 5]])


def test_grouped_rows_match_the_binomial_model():
    data = grouped()
    model = logreg.fit(data, "died", trials="tried", features=["batch", "dose"])
    reference, report = glm("died + I(tried - died) ~ batch + dose", data), model.report
    assert model.coefficients == pytest.approx(reference.params)
    assert model.standard_errors == pytest.approx(reference.bse)
    assert [report.log_likelihood, report.deviance, report.null_deviance, report.aic] == pytest.approx(
        [reference.llf, reference.deviance, reference.null_deviance, reference.aic]
    )


def test_nagelkerke_and_tjur_follow_their_definitions():
    data = patients()
    report, reference = logreg.fit(data, "cured").report, glm("cured ~ site + dose + age + smoker", data)
    ceiling = 1 - np.exp(2 * reference.llnull / len(data))
    assert report.nagelkerke == pytest.approx(reference.pseudo_rsquared("cs") / ceiling)
    assert report.tjur == pytest.approx(np.diff(reference.fittedvalues.groupby(data.cured).mean())[0])


@pytest.mark.parametrize("standardise", [True, False])
@pytest.mark.parametrize("levels", [3, 40])
def test_l2_is_scikit_learns_and_gives_no_p_values(standardise, levels):
    data = patients().assign(site=np.arange(400) % levels)
    model = logreg.fit(
        data, "cured", features=["dose", "site"], categorical="site", l2=4, standardise=standardise
    )
    X = np.column_stack([data.dose, np.eye(levels)[data.site, 1:]])
    X = StandardScaler(with_std=standardise).fit_transform(X)
    reference = LogisticRegression(C=1 / 4, solver="newton-cholesky", tol=1e-12).fit(X, data.cured)
    assert model.predict_proba(data) == pytest.approx(reference.predict_proba(X)[:, 1])
    assert {(term.p, term.se, term.lower) for term in model.report.terms} == {(None, None, None)}
    assert np.isnan(model.standard_errors).all()


def test_a_file_a_dataframe_and_arrays_give_one_model():
    data = patients().drop(columns="site")
    expected = glm("cured ~ dose + age + smoker", data).params
    X = data.iloc[:, :3]
    for arguments in [
        (logreg.read_table(csv_bytes(data)), "cured"),
        (data, "cured"),
        (X, data.cured),
        (X.to_numpy(), data.cured.to_numpy()),
        (X.to_numpy().tolist(), ["yes" if cured else "no" for cured in data.cured]),
    ]:
        assert logreg.fit(*arguments).coefficients == pytest.approx(expected)


def test_changing_the_data_after_the_fit_changes_nothing():
    X, y = patients()[["dose", "age"]].to_numpy(copy=True), patients().cured.to_numpy(copy=True)
    model, expected = logreg.fit(X, y), logreg.fit(X, y).cross_validate()
    X[:], y[:] = 0, 0
    assert model.cross_validate() == expected


def test_a_redundant_term_is_named_and_leaves_the_rest_alone():
    data = patients()
    model = logreg.fit(data.assign(months=12 * data.age + 6), "cured")
    assert by_name(model.report.terms)["months"].coef is None
    assert np.isnan(model.standard_errors[-1])
    assert model.coefficients[:-1] == pytest.approx(logreg.fit(data, "cured").coefficients)
    assert any(note.id == "redundant" and '"months"' in note.text for note in model.notes)


def test_more_terms_than_rows_points_to_l2():
    X, y = np.random.default_rng(0).normal(size=(10, 12)), np.arange(10) % 2
    with pytest.raises(logreg.InputError, match=r"13 terms but only 10 rows.*L2") as refusal:
        logreg.fit(X, y)
    assert logreg.fit(X, y, **refusal.value.remedies[0].change).report.method == "l2"


def test_a_fit_that_does_not_converge_is_refused(monkeypatch):
    monkeypatch.setattr(newton, "MAX_HESSIANS", 0)
    with pytest.raises(logreg.InputError, match="did not converge"):
        logreg.fit(patients(), "cured")


def test_an_odds_ratio_that_would_read_one_is_given_per_many_units():
    data = patients()
    data["income"] = data.pop("dose") * 20_000
    chosen, asked = (by_name(logreg.fit(data, "cured", per=per).report.terms) for per in (None, {"age": 5}))
    assert (chosen["income"].odds.per, chosen["age"].odds.per) == (10_000, 1)
    age = asked["age"]
    assert [age.odds.ratio, age.odds.lower] == pytest.approx(np.exp(5 * np.array([age.coef, age.lower])))
    assert age.coef == chosen["age"].coef
    assert age.sentence.startswith("A rise of 5 in age is associated with")


@pytest.mark.parametrize("per", [{"age": 0}, {"age": "ten"}, {"height": 1}])
def test_units_that_make_no_sense_are_refused(per):
    with pytest.raises(logreg.InputError, match=next(iter(per))):
        logreg.fit(patients(), "cured", per=per)


def test_a_level_has_its_counts_and_a_sentence_unless_it_has_no_events():
    data = pd.DataFrame({"arm": ["a"] * 40 + ["b"] * 40, "y": [1] * 10 + [0] * 30 + [1, 0] * 20})
    (_, level), (reference,) = (report := logreg.fit(data, "y").report).terms, report.references
    assert (level.events, level.cases, reference.events, reference.cases) == (20, 40, 10, 40)
    assert level.sentence == "arm = b, rather than a, is associated with 3.00 times the odds of y = 1."
    data.loc[40:, "y"] = 0
    assert logreg.fit(data, "y").report.terms[1].sentence.startswith("arm = b has no events in its 40 rows")


def test_unadjusted_odds_ratios_use_the_rows_of_the_whole_model():
    data = patients().astype({"age": float})
    data.loc[:30, "age"] = np.nan
    alone = by_name(logreg.fit(data, "cured", per={"dose": 2}).unadjusted())
    assert alone["dose"].odds.ratio == pytest.approx(
        np.exp(2 * glm("cured ~ dose", data[31:]).params["dose"])
    )


@pytest.mark.parametrize("terms", [["dose^2"], ["dose^3"], ["dose^2", "dose:age"], ["dose^2:site"]])
def test_a_number_with_a_power_is_not_said_to_have_one_odds_ratio(terms):
    sentence = by_name(logreg.fit(patients(), "cured", terms=terms).report.terms)["dose"].sentence
    assert sentence.startswith("The association with dose bends")


def test_a_redundant_square_leaves_the_sentence_as_it_is_without():
    plain, squared = (logreg.fit(patients(), "cured", terms=terms) for terms in ([], ["smoker^2"]))
    assert by_name(squared.report.terms)["smoker"].sentence == by_name(plain.report.terms)["smoker"].sentence


def test_the_odds_ratio_of_a_product_is_in_the_units_of_its_factors():
    data, terms = patients(), ["age^2", "dose:age", "age:site", "site:dose"]
    found = logreg.fit(data, "cured", terms=terms, per={"age": 5, "dose": 2}).report.terms
    rescaled = data.assign(age=data.age / 5, dose=data.dose / 2)
    expected = logreg.fit(rescaled, "cured", terms=terms).coefficients
    assert [term.odds.ratio for term in found] == pytest.approx(np.exp(expected))
    sentence = by_name(found)["dose:age"].sentence
    assert sentence.startswith("The odds ratio of dose, per 2, is")
    assert sentence.endswith("for a rise of 5 in age.")


@pytest.mark.parametrize("features", [["age", "age^2"], ["age^2"]])
def test_a_square_that_would_read_one_is_given_per_many_units(features):
    assert logreg.fit(patients(), "cured", features=features).report.terms[-1].odds.per == 100


def test_a_reference_level_makes_a_number_column_a_category():
    data = patients().assign(rank=np.arange(400) % 3 + 1)
    assert logreg.fit(data, "cured", reference={"rank": 2}).names[-2:] == ["rank = 1", "rank = 3"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"features": ["batch"], "categorical": ["dose"]}, 'no effect: "dose"'),
        ({"features": ["dose"], "reference": {"batch": "b"}}, 'no effect: "batch"'),
        ({"features": ["batch"], "per": {"DOSE": 2}}, 'no effect: "dose"'),
        ({"per": {"batch": 2}}, 'columns: "batch"'),
        ({"positive": 0}, 'positive value "0" has no effect'),
    ],
)
def test_an_option_that_has_no_effect_is_named(options, words):
    def unused(**options):
        notes = logreg.fit(grouped(), "died", trials="tried", **options).notes
        return [note.text for note in notes if note.id == "unused_option"]

    (text,) = unused(**options)
    assert words in text
    assert not unused(categorical=["batch"], reference={"batch": "b"}, per={"dose": 2})
