"""Accuracy on people that the model has not seen."""

import json
import os
from collections.abc import Iterable, Sequence
from typing import Any

from sklearn.base import clone

from . import _core, _options, _values
from ._dataset import Dataset, read
from ._pages import HasPage
from ._predictors import Predictor, SkeletonClassifier, SkeletonRegressor

_HEADLINES = ("accuracy", "spread", "correlation", "mean_absolute_error", "frame_f1", "event_f1")


class Evaluation(HasPage):
    """The result of `evaluate`. A notebook shows it as the report.

    Each field that `skelkern evaluate --json` prints is an attribute, such as `accuracy`,
    `correlation` or `frame_f1`. Those that are tables need pandas.

    Attributes
    ----------
    figures : dict
        All of it, as plain data.
    splits, classes, subjects, influences : DataFrame
    confusion : DataFrame
        A row for each true class, and a column for each answer.
    predictions : DataFrame
        A row for each test clip of each split.
    """

    def __init__(self, figures: dict[str, Any], page: str, labels: dict[str, Any]) -> None:
        self.figures = figures
        self._html = page
        self._labels = labels  # as they were given, by their texts

    def _table(self, rows: Iterable[Any], index: str = "") -> Any:
        import pandas

        table = pandas.DataFrame(list(rows))
        for name in {"label", "truth"} & set(table):
            table[name] = [self._labels.get(text, text) for text in table[name]]
        return table.set_index(index) if index in table else table

    def __getattr__(self, name: str) -> Any:
        figures = self.__dict__.get("figures", {})
        if name == "predictions" and "predictions" in figures["splits"][0]:
            return self._table({"split": split["name"], **row} for split in figures["splits"]
                               for row in split["predictions"])
        if name not in figures:
            raise AttributeError(f"this evaluation has no {name!r}; it has {', '.join(figures)}")
        if name == "confusion":
            labels = self.classes.index
            table = self._table(figures[name]).set_axis(labels).set_axis(labels, axis="columns")
            return table.rename_axis(index="truth", columns="predicted")
        if name == "splits":
            return self._table(figures[name], "name").drop(columns="predictions", errors="ignore")
        index = {"classes": "label", "subjects": "subject", "influences": "descriptor"}.get(name)
        return self._table(figures[name], index) if index else figures[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.figures, "predictions"]

    def __repr__(self) -> str:
        shown = [f"{name}={self.figures[name]:.4g}" for name in _HEADLINES
                 if self.figures.get(name) is not None]
        return f"<Evaluation by {self.protocol}: {', '.join(shown)}>"

    def _page(self) -> str:
        return self._html


def _protocol_fields(protocol: Any, train_subjects: Any, folds: Any, seed: Any) -> dict[str, Any]:
    if protocol is not None and train_subjects is not None:
        raise _core.Error("`protocol` and `train_subjects` each say how to split; give one")
    if folds is not None and (protocol not in (None, "k-fold") or train_subjects is not None):
        raise _core.Error("`folds` is for protocol='k-fold' only")
    if protocol is None:
        protocol = "" if folds is None else "k-fold"
    return {"protocol": _values.text("protocol", protocol),
            "train_subjects": [] if train_subjects is None
            else _options.words("train_subjects", train_subjects),
            "folds": 5 if folds is None else _values.whole("folds", folds, 2, 1000),
            "seed": _values.whole("seed", seed, 0, 2**64 - 1)}


def _recipe_name(model: Predictor) -> bytes:
    config = None if model.config is None else os.fsencode(model.config)
    name = model.preset.encode() if config is None else b"its own" if b"\n" in config else config
    changes = b", ".join(_options.assignments(model.settings or {}))
    return name + b" with " + changes if changes else name


def evaluate(X: Any, y: Any = None, groups: Any = None, *, model: Predictor | None = None,
             protocol: str | None = None, train_subjects: Sequence[Any] | None = None,
             folds: int | None = None, seed: int = 1, numeric: bool = False,
             recordings: bool = False, live: bool = False, overlap: float = 0.3,
             report: bool = True, **parameters: Any) -> Evaluation:
    """Train and test on splits that keep each subject, recording and copy on one side.

    The splits share their descriptors, so this is quicker than `cross_val_score`.

    Parameters
    ----------
    X : Dataset, path-like, list of array-like or array-like
    y, groups : array-like of shape (clips,), optional
        As for `SkeletonClassifier.fit`.
    model : SkeletonClassifier or SkeletonRegressor, optional
        Only its parameters are used.
    protocol : str, optional
        Such as "ten-splits", "odd-even" or "k-fold". By default the data's usual one.
    train_subjects : list, optional
        In place of a protocol: train on these, and test on the others.
    folds : int, optional
        The number of folds of "k-fold".
    seed : int, default=1
        For splits that are drawn at random.
    numeric : bool, default=False
        With no `model`, evaluate a SkeletonRegressor.
    recordings : bool, default=False
        Find the actions in whole recordings, as `segment` does, in place of labelling clips.
    live : bool, default=False
        Find them as `Stream` does.
    overlap : float, default=0.3
        The least intersection over union of an action that counts as found.
    report : bool, default=True
        Whether to make the report, which takes a little time.
    **parameters
        Of the estimator, such as `preset` and `layout`.

    Returns
    -------
    Evaluation
    """
    if model is None:
        model = SkeletonRegressor() if _values.flag("numeric", numeric) else SkeletonClassifier()
    if not isinstance(model, Predictor):
        raise _values.refusal("model", model, "a SkeletonClassifier or a SkeletonRegressor")
    estimator: Predictor = clone(model).set_params(**parameters)
    recipe = estimator._recipe()
    if numeric and not recipe.numeric():
        raise _core.Error("numeric=True needs a SkeletonRegressor as `model`, or none")
    if recordings and recipe.numeric():
        raise _core.Error("recordings=True finds classes of action, and not numbers")
    if live and not recordings:
        raise _core.Error("live=True needs recordings=True")
    asked = {**_protocol_fields(protocol, train_subjects, folds, seed),
             "recordings": _values.flag("recordings", recordings),
             "live": _values.flag("live", live),
             "overlap": _values.number("overlap", overlap, 0.01, 1),
             "report": _values.flag("report", report),
             "recipe_name": _recipe_name(estimator)}
    if isinstance(X, (str, bytes, os.PathLike)):
        X = read(X, n_jobs=estimator.n_jobs, memory=estimator.memory, verbose=estimator.verbose,
                 **estimator._array_options())
        estimator.set_params(**dict.fromkeys(_options.ARRAY_OPTIONS))
    asked["data_name"] = X._name if isinstance(X, Dataset) else b"arrays"
    with estimator._run() as run:
        data, classes = estimator._labelled(X, y, groups, run, named=True)
        figures, page = _core.evaluate(data, recipe, asked, run)
    return Evaluation(json.loads(figures), page, classes.by_text if classes else {})
