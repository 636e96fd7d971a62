"""The descriptors alone, for other learners."""

from typing import Any

import numpy as np
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._arrays import as_clips, open_arrays
from ._estimator import SkeletonEstimator, with_shared_parameters
from ._layout import joints_of, layout_of
from ._values import Array


def _require_bodies(places: list[int], count: int) -> None:
    if len(places) < count:
        first = min(set(range(count)) - set(places))
        raise _core.Error(f"clip {first}: no body in any frame, so there is nothing to describe")


@with_shared_parameters
class SkeletonFeatures(TransformerMixin, SkeletonEstimator):  # type: ignore[misc]
    """Turns each clip into a vector: the row that `skelkern extract` writes.

    Nothing is learnt from the clips but their layout, which way is up, and whether any has two
    people.

    Parameters
    ----------
    {parameters}

    Attributes
    ----------
    layout_ : Layout
    recipe_ : str
        The recipe as TOML, with every value spelt out.
    descriptors_ : list of (str, slice)
        Each descriptor's name and columns.

    Examples
    --------
    >>> make_pipeline(SkeletonFeatures("sck"), LinearSVC()).fit(data.clips, data.labels)
    """

    def fit(self, X: Any, y: Any = None) -> "SkeletonFeatures":
        """Find out what kind of clips these are.

        Parameters
        ----------
        X : list of array-like, array-like or Dataset
            As for `SkeletonClassifier.fit`.
        y : ignored

        Returns
        -------
        self
        """
        recipe, clips = self._recipe(), as_clips(X)
        with self._run() as run:
            data, places = open_arrays(clips, self._array_options(), run)
            _require_bodies(places, len(clips))
            layout = layout_of(data.account()["layout"])
            people = max(info["people"] for info in data.infos())
            describer = _core.Describer(recipe, joints_of(layout), people)
            for note in describer.notes():
                run.warn(note)
            self._remember(layout, _core.input_habits(data, run))
        self._people = people
        self.recipe_ = recipe.toml()
        self.descriptors_ = [(name, slice(first, first + size))
                             for name, first, size in describer.descriptors()]
        return self

    def transform(self, X: Any) -> Array:
        """Describe each clip.

        Parameters
        ----------
        X : list of array-like, array-like or Dataset
            As for `SkeletonClassifier.fit`.

        Returns
        -------
        ndarray of shape (clips, features), float32
        """
        check_is_fitted(self)
        clips = as_clips(X)
        recipe = _core.Recipe(b"", self.recipe_.encode(), [])
        describer = _core.Describer(recipe, joints_of(self.layout_), self._people)
        with self._run() as run:
            data, places = self._open_as_fitted(clips, run)
            _require_bodies(places, len(clips))
            return np.asarray(describer.describe(data, run)).reshape(len(clips), -1)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Name each column by its descriptor and its place in that.

        Parameters
        ----------
        input_features : ignored

        Returns
        -------
        ndarray of str objects
        """
        check_is_fitted(self)
        return np.array([f"{name}_{place}" for name, columns in self.descriptors_
                         for place in range(columns.stop - columns.start)], dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags

    def _more_tags(self) -> dict[str, Any]:
        return {"preserves_dtype": [np.float32]}
