import numpy as np
import pytest
from hypothesis import given, settings
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.proportion import proportion_confint

import logreg
from logreg.model.validation import deal
from logreg.stats.quality import Ranking
from tests.model.samples import patients, seeds


def scored(seed, rows=200, decimals=1):
    """Scores with many ties, their labels, and how many cases each stands for."""
    random = np.random.default_rng(seed)
    scores = (2 * random.normal(size=rows)).round(decimals)
    return scores, (random.random(rows) < expit(scores)).astype(float), random.integers(1, 4, rows)


@settings(max_examples=25)
@given(seeds)
def test_the_measures_are_scikit_learns(seed):
    scores, y, counts = scored(seed)
    measures = [
        metrics.roc_auc_score,
        metrics.average_precision_score,
        metrics.log_loss,
        metrics.brier_score_loss,
    ]
    expected = [measure(y, expit(scores), sample_weight=counts) for measure in measures]
    assert list(vars(Ranking.of(scores, y, counts).quality()).values()) == pytest.approx(expected)


@pytest.mark.parametrize("threshold", [0, 0.3, 0.5, 1])
def test_a_row_at_the_threshold_is_called_positive(threshold):
    scores, y, _ = scored(1)
    assert 0 in scores
    found = Ranking.of(scores, y).confusion(np.array([threshold]))
    counts = [found.true_negatives, found.false_positives, found.false_negatives, found.true_positives]
    assert (
        np.ravel(counts).tolist() == metrics.confusion_matrix(y, expit(scores) >= threshold).ravel().tolist()
    )
    assert found.sensitivity[0] == pytest.approx(metrics.recall_score(y, expit(scores) >= threshold))


def test_a_long_curve_is_thinned_but_keeps_its_ends_and_its_area():
    scores, y, _ = scored(2, rows=20_000, decimals=9)
    curve = Ranking.of(scores, y).curve()
    assert len(curve.threshold) < 500
    assert (curve.sensitivity[[0, -1]].tolist(), curve.specificity[[0, -1]].tolist()) == ([0, 1], [1, 0])
    area = metrics.auc(1 - curve.specificity, curve.sensitivity)
    assert area == pytest.approx(metrics.roc_auc_score(y, scores), abs=1e-3)


def test_calibration_groups_are_tenths_with_wilsons_intervals():
    scores, y, _ = scored(3, decimals=9)
    found, tenths = Ranking.of(scores, y).calibration(), np.argsort(scores).reshape(10, -1)
    assert found.predicted == pytest.approx(expit(scores)[tenths].mean(axis=1))
    assert found.observed == pytest.approx(y[tenths].mean(axis=1))
    assert found.upper == pytest.approx(proportion_confint(y[tenths].sum(axis=1), 20, method="wilson")[1])


def test_folds_are_stratified_and_follow_the_seed():
    y = (np.arange(103) < 15).astype(float)
    dealt = deal(y, 5, seed=1)
    assert np.bincount(dealt, y).tolist() == [3] * 5
    assert np.ptp(np.bincount(dealt)) == 1
    assert dealt.tolist() == deal(y, 5, seed=1).tolist() != deal(y, 5, seed=2).tolist()


@pytest.mark.parametrize("l2", [1e-9, 30])
def test_cross_validation_learns_nothing_from_the_held_out_fold_not_even_the_scaling(l2):
    data = patients(rows=120)
    X, y = data[["dose", "age"]].to_numpy(), data.cured.to_numpy()
    steps = make_pipeline(StandardScaler(), LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-12))
    held_out = cross_val_predict(steps, X, y, cv=PredefinedSplit(deal(y, 4, 7)), method="predict_proba")
    found = logreg.fit(X, y, l2=l2).cross_validate(folds=4, seed=7)
    assert found.log_loss == pytest.approx(metrics.log_loss(y, held_out), rel=1e-8)


def test_a_level_that_only_the_held_out_fold_has_is_still_scored():
    data = patients()
    data.loc[0, "site"] = "alone"
    found, without = (logreg.fit(rows, "cured").cross_validate() for rows in (data, patients()))
    assert found.log_loss == pytest.approx(without.log_loss, abs=0.02)


def test_a_single_event_cannot_be_held_out():
    with pytest.raises(logreg.InputError, match="too few rows"):
        logreg.fit([[1], [2], [3], [4], [5]], [0, 0, 1, 0, 0]).cross_validate()


def test_there_are_no_more_folds_than_can_each_hold_both_outcomes():
    found = logreg.fit({"y": [1, 0, 0, 0] * 25}, "y", features=[]).cross_validate(folds=100)
    assert (found.folds, found.auc) == (25, 0.5)
