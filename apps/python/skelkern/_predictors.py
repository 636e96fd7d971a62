"""The classifier and the regressor."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from . import _core, _labels, _values
from ._arrays import as_clips, check_already_read, open_arrays, own_names
from ._dataset import Dataset
from ._estimator import SkeletonEstimator, with_shared_parameters
from ._labels import LABEL_TYPE, Classes
from ._layout import Layout, layout_of
from ._running import Run, warn
from ._values import Array, Path

Self = TypeVar("Self", bound="Predictor")

CLIPS_ONLY = "clips_only"  # the habit of a model that was fitted with streaming=False


class Predictor(SkeletonEstimator):
    """An estimator that holds one of the library's models."""

    _model: _core.Model

    def fit(self: Self, X: Any, y: Any = None, groups: Any = None) -> Self:
        """Train on labelled clips.

        Parameters
        ----------
        X : list of array-like, array-like or Dataset
            Clips of any lengths, each frames × joints × axes or people × frames × joints × axes,
            or a stack of them. NaN is what was not seen. A confidence may follow the axes.
        y : array-like of shape (clips,)
            A Dataset brings its own. Clips whose label is None or "" are left out.
        groups : array-like of shape (clips,), optional
            Who performed each clip, so that tuning favours what carries over to new people.
            Clips from `read` bring their own.

        Returns
        -------
        self
        """
        recipe = self._recipe()
        with self._run() as run:
            data, classes = self._labelled(X, y, groups, run)
            self._train(data, recipe, classes, run)
        return self

    def save(self, path: Path) -> None:
        """Write the model file that `load` and the command line read, whole or not at all.

        Parameters
        ----------
        path : str or path-like
        """
        with self._run() as run:
            model_of(self).save(_values.text("path", path), run)

    def _labelled(self, X: Any, y: Any, groups: Any, run: Run,
                  named: bool = False) -> tuple[_core.Data, Classes | None]:
        if isinstance(X, Dataset) and y is None:
            if groups is None:
                check_already_read(self._array_options(), X.layout)
                return X._data, None
            y = X.labels
        if y is None:
            raise _core.Error(f"{type(self).__name__} requires y to be passed, but the target y "
                              "is None")
        clips = as_clips(X)
        if len(clips) == 1:
            raise _core.Error("X holds 1 sample; training needs at least two clips")
        classes, labels = self._texts_of(_labels.column("y", y, len(clips)))
        subjects = [] if groups is None else _labels.subjects_of(groups, len(clips))
        data, _ = open_arrays(clips, self._array_options(), run, labels=labels, subjects=subjects,
                              names=own_names(clips, "clip") if named else ())
        if not data:
            raise _core.Error("clip 0: no body in any frame, nor has any other clip one")
        return data, classes

    def _texts_of(self, y: Array) -> tuple[Classes | None, list[str]]:
        return None, _labels.texts_of("y", y)

    def _train(self, data: _core.Data, recipe: _core.Recipe, classes: Classes | None,
               run: Run) -> None:
        self._adopt(_core.train(data, recipe, False, run))

    def _adopt(self, model: _core.Model) -> None:
        self._model = model
        self._remember(layout_of(model.layout()), model.habits())
        findings = json.loads(model.findings())
        self.recipe_ = model.toml()
        self.choices_ = findings["chosen"]
        self.influences_ = findings["influences"]

    def _answers(self, X: Any, width: int, instead: str) -> Array:
        """A row for each clip, of NaN if it shows too little."""
        clips = as_clips(X)
        answers = np.full((len(clips), width), np.nan)
        with self._run() as run:
            data, places = self._open_as_fitted(clips, run)
            if places:
                answers[places] = np.asarray(self._model.answers(data, run)).reshape(-1, width)
        if unknown := np.flatnonzero(np.isnan(answers[:, 0])).tolist():
            warn(f"{len(unknown)} of {len(clips)} clips show too few joints, and get {instead}: "
                 f"clip {', '.join(map(str, unknown[:10]))}{' …' if unknown[10:] else ''}")
        return answers


@with_shared_parameters
class SkeletonClassifier(ClassifierMixin, Predictor):  # type: ignore[misc]
    """Recognises the action in a clip, and finds actions for `segment` and `Stream`.

    Parameters
    ----------
    {parameters}
    streaming : bool, default=True
        Whether also to learn where actions begin and end. Labels of clips do not depend on it, so
        False saves time in cross-validation; such a model cannot search recordings.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
    layout_ : Layout
    recipe_ : str
        The recipe as TOML, with every value spelt out.
    choices_ : dict
        The settings that training settled for itself.
    influences_ : list of dict
        How much each descriptor counts, the largest first.

    Examples
    --------
    >>> model = SkeletonClassifier(layout="coco-17").fit(clips, labels, groups=people)
    >>> model.predict([new_clip])
    """

    def __init__(self, preset: str = "default", *,
                 layout: Path | Sequence[str] | Layout | None = None, config: Path | None = None,
                 settings: Mapping[str, Any] | None = None, up: str | None = None,
                 units: str | None = None, picture_size: tuple[int, int] | str | None = None,
                 mirror: bool | None = None, rate: float | None = None,
                 min_confidence: float | None = None, axes: str | None = None,
                 n_jobs: int | None = None, memory: int | str | None = None,
                 verbose: bool | None = None, streaming: bool = True) -> None:
        super().__init__(preset, layout=layout, config=config, settings=settings, up=up,
                         units=units, picture_size=picture_size, mirror=mirror, rate=rate,
                         min_confidence=min_confidence, axes=axes, n_jobs=n_jobs, memory=memory,
                         verbose=verbose)
        self.streaming = streaming

    def predict(self, X: Any) -> Array:
        """Give each clip's likeliest class.

        Parameters
        ----------
        X : list of array-like, array-like or Dataset
            As for `fit`.

        Returns
        -------
        ndarray of shape (clips,)
            A clip that shows too few joints gets "unknown", or -1 if the classes are numbers, or
            else None; with a warning.
        """
        check_is_fitted(self)
        scores = self._scores(X, repr(self._classes.unknown()))
        return self._classes.at(np.where(np.isnan(scores[:, 0]), -1, scores.argmax(axis=1)))

    def predict_proba(self, X: Any) -> Array:
        """Give each clip's calibrated probability of each class.

        Parameters
        ----------
        X : list of array-like, array-like or Dataset
            As for `fit`.

        Returns
        -------
        ndarray of shape (clips, classes)
            In the order of `classes_`. All are equal for a clip that shows too few joints.
        """
        check_is_fitted(self)
        return np.nan_to_num(self._scores(X, "equal scores"), nan=1 / len(self.classes_))

    def _scores(self, X: Any, instead: str) -> Array:
        columns = {text: column for column, text in enumerate(self._model.classes())}
        scores = self._answers(X, len(columns), instead)
        return scores[:, [columns[text] for text in self._classes.texts]]

    def _recipe(self) -> _core.Recipe:
        recipe = super()._recipe()
        if recipe.numeric():
            raise _core.Error("the recipe is for numbers, which SkeletonRegressor predicts")
        return recipe

    def _texts_of(self, y: Array) -> tuple[Classes | None, list[str]]:
        return Classes.among(y)

    def _train(self, data: _core.Data, recipe: _core.Recipe, classes: Classes | None,
               run: Run) -> None:
        model = _core.train(data, recipe, _values.flag("streaming", self.streaming), run)
        classes = classes and classes.only(model.classes())
        own = {LABEL_TYPE: classes.type_name() if classes else "",
               CLIPS_ONLY: "" if self.streaming else "yes"}
        model = model.with_habits({**model.habits(), **{key: own[key] for key in own if own[key]}})
        self._adopt(model, classes)

    def _adopt(self, model: _core.Model, classes: Classes | None = None) -> None:
        super()._adopt(model)
        self._classes = classes or Classes.written(model.classes(),
                                                   model.habits().get(LABEL_TYPE, ""))
        self.classes_ = self._classes.labels


@with_shared_parameters
class SkeletonRegressor(RegressorMixin, Predictor):  # type: ignore[misc]
    """Predicts a number for a clip, such as a score or an age.

    Parameters
    ----------
    {parameters}

    Attributes
    ----------
    layout_, recipe_, choices_, influences_
        As for `SkeletonClassifier`.
    """

    _fixed_settings = (b"numeric=true",)

    def predict(self, X: Any) -> Array:
        """Give each clip's number.

        Parameters
        ----------
        X : list of array-like, array-like or Dataset
            As for `fit`.

        Returns
        -------
        ndarray of shape (clips,)
            NaN, with a warning, for a clip that shows too few joints.
        """
        check_is_fitted(self)
        return self._answers(X, 1, "NaN")[:, 0]

    def _texts_of(self, y: Array) -> tuple[Classes | None, list[str]]:
        return super()._texts_of(y.astype(float) if y.dtype.kind in "bf" else y)


def model_of(estimator: Any) -> _core.Model:
    if not isinstance(estimator, Predictor):
        raise _values.refusal("model", estimator, "a fitted estimator, such as load() gives")
    check_is_fitted(estimator)
    model: _core.Model = estimator._model
    return model


def load(path: Path) -> SkeletonClassifier | SkeletonRegressor:
    """Open a model file, from `save` or from the command line.

    Parameters
    ----------
    path : str or path-like

    Returns
    -------
    SkeletonClassifier or SkeletonRegressor
        Fitted, with the file's recipe and layout as its parameters. It also predicts by the
        input options of its training, but a new `fit` does not. Labels that were neither strings
        nor numbers come back as their text.
    """
    with Run() as run:
        model = _core.load(_values.existing(path), run)
    config, layout = model.toml(), layout_of(model.layout())
    estimator: SkeletonClassifier | SkeletonRegressor = (
        SkeletonClassifier(config=config, layout=layout) if model.classes()
        else SkeletonRegressor(config=config, layout=layout))
    estimator._adopt(model)
    return estimator
