"""scikit-learn's own estimator checks.

They make tables, and skip an estimator that takes none. So each estimator goes through them in a
subclass that makes a clip of each row, and changes nothing else.
"""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.utils import estimator_checks

from skelkern import SkeletonClassifier, SkeletonFeatures, SkeletonRegressor

MANUAL = Path(__file__).resolve().parents[2] / "docs/python.md"
# The manual lists those that do not apply, each with its reason.
LEFT_OUT = set(re.findall(r"`(check_\w+)`", MANUAL.read_text("utf-8")))


def clips_of(table):
    """Each value moves a joint of its own, beside three that stay."""
    if hasattr(table, "nnz") or np.asarray(table).ndim != 2:
        return table
    rows = np.asarray(table)
    clips = np.ones((len(rows), 2, rows.shape[1] + 3, 2), np.result_type(rows, float))
    clips[..., 0] += np.arange(rows.shape[1] + 3) / (rows.shape[1] + 3)
    clips[:, :, :3, 1] = [-1, 1, 3]
    clips[:, :, 3:, 1] += np.arcsinh(rows[:, None] / 3)
    return clips


class OnRows:
    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = True
        return tags

    def _more_tags(self):
        return {"X_types": ["2darray"]}


class Classifier(OnRows, SkeletonClassifier):
    def fit(self, X, y=None, groups=None):
        return super().fit(clips_of(X), y, groups)

    def _answers(self, X, *rest):
        return super()._answers(clips_of(X), *rest)


class Regressor(OnRows, SkeletonRegressor):
    def fit(self, X, y=None, groups=None):
        return super().fit(clips_of(X), y, groups)

    def _answers(self, X, *rest):
        return super()._answers(clips_of(X), *rest)


class Features(OnRows, SkeletonFeatures):
    def fit(self, X, y=None):
        return super().fit(clips_of(X), y)

    def transform(self, X):
        return super().transform(clips_of(X))


def all_checks(estimator):
    if hasattr(estimator_checks, "estimator_checks_generator"):
        return estimator_checks.estimator_checks_generator(estimator)
    return estimator_checks.check_estimator(estimator, generate_only=True)


PLAIN = {"layout": "plain", "up": "y"}
CASES = [pytest.param(estimator, check, id=f"{type(estimator).__name__}-{name}")
         for made in (Classifier(streaming=False, **PLAIN), Regressor(**PLAIN), Features(**PLAIN))
         for estimator, check in all_checks(made)
         if (name := getattr(check, "func", check).__name__) not in LEFT_OUT]


@pytest.mark.filterwarnings("ignore::skelkern.SkelkernWarning")
@pytest.mark.parametrize("estimator, check", CASES)
def test_on_rows(estimator, check):
    check(estimator)


@pytest.mark.parametrize("kind", [SkeletonClassifier, SkeletonRegressor, SkeletonFeatures])
@pytest.mark.parametrize("name", [
    "check_parameters_default_constructible", "check_no_attributes_set_in_init",
    "check_get_params_invariance", "check_set_params"])
def test_as_they_are(kind, name):
    getattr(estimator_checks, name)(kind.__name__, kind())
