import numpy as np
import pytest

import logreg
from tests.model.samples import grouped, partly_separated, patients


def awkward():
    """Names and levels that would break, or break out of, code that did not quote them."""
    levels = {"east": "None", "north": '=x"); y(`\\', "west": "Zürich 😀"}
    data = patients().assign(
        site=lambda data: data.site.map(levels), cured=lambda data: data.cured.map({0: "no", 1: "yes"})
    )
    data.loc[:20, "dose"] = np.nan
    return data.rename(
        columns={"dose": 'dose "mg" `a`\\', "age": "+age's", "site": "for", "smoker": "{x} %d"}
    )


MODELS = {
    "plain": (patients(), "cured", {}),
    "products": (patients(), "cured", {"terms": ["dose^2", "age:site"], "reference": {"site": "west"}}),
    "codes": (patients(), "cured", {"categorical": ["smoker"], "terms": ["site:smoker"], "positive": 0}),
    "redundant": (patients().assign(months=lambda data: 12 * data.age), "cured", {}),
    "intercept alone": (patients(), "cured", {"features": []}),
    "awkward": (awkward(), "cured", {}),
    "grouped": (grouped(), "died", {"trials": "tried"}),
    "trials as a category": (
        grouped().assign(tried=[25, 30] * 15),
        "died",
        {"trials": "tried", "features": ["dose", "tried"], "categorical": ["tried"]},
    ),
    "l2": (patients(), "cured", {"l2": 5}),
    "l2 unscaled": (patients(), "cured", {"l2": 5, "standardise": False}),
    "l2 grouped": (grouped(), "died", {"trials": "tried", "l2": 5}),
}


@pytest.mark.parametrize(("data", "target", "settings"), MODELS.values(), ids=MODELS)
def test_the_python_gives_the_same_coefficients_from_the_cleaned_rows(
    tmp_path, monkeypatch, data, target, settings
):
    model = logreg.fit(data, target, **settings)
    recipe, names = model.reproduce(), {}
    monkeypatch.chdir(tmp_path)
    (tmp_path / recipe.file).write_text(model.cleaned_rows(), "utf-8-sig", newline="")
    exec(recipe.python, names)
    ours = [term.coef for term in model.report.terms if term.coef is not None]
    assert names["coefficients"] == pytest.approx(ours, abs=1e-7)


def test_the_r_quotes_names_and_puts_the_reference_first():
    code = logreg.fit(awkward(), "cured", reference={"for": "None"}).reproduce().r
    assert r"""rows$`for` <- factor(rows$`for`, levels = c("None", "'=x\"); y(`\\", "Zürich 😀"))""" in code
    assert r"""glm(cured ~ `dose "mg" \`a\`\\` + `'+age's` + `for` + `{x} %d`,""" in code


def test_a_firth_fit_gives_brglm2_only_and_says_why():
    recipe = logreg.fit(partly_separated(), "cured").reproduce()
    assert recipe.python is None
    assert "library(brglm2)" in recipe.r
    assert "neither statsmodels nor scikit-learn has Firth's estimate" in recipe.remark
