"""Whole recordings: what happened when, and how often."""

import dataclasses
import os
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from . import _core, _values
from ._arrays import MOST_VALUES_OF_JOINT, as_clips, check_already_read, open_arrays, own_names
from ._clip import facts_of
from ._dataset import Dataset, read
from ._labels import Classes
from ._pages import HasPage
from ._predictors import CLIPS_ONLY, SkeletonClassifier, model_of
from ._running import Run
from ._values import Array


@dataclasses.dataclass(frozen=True)
class Event:
    """One action in a recording.

    Attributes
    ----------
    label
        One of the model's classes.
    start, end : int
        Frame numbers, both included.
    score : float
        From 0 to 1.
    reported : int
        The latest frame that had been seen when it was returned.
    recording : str
    begins : bool
        True of an announcement: the action goes on, and has got as far as `end`.
    """

    label: Any
    start: int
    end: int
    score: float
    reported: int
    recording: str
    begins: bool


class Repetition(NamedTuple):
    """A movement away and back, in frame numbers, both included. Only a model gives a label."""

    start: int
    end: int
    label: Any


@dataclasses.dataclass(frozen=True)
class Count:
    """The repetitions in one recording.

    Attributes
    ----------
    recording : str
    count : int
    repetitions : list of Repetition
    """

    recording: str
    count: int
    repetitions: list[Repetition]

    def __int__(self) -> int:
        return self.count


class Bouts(list[Event], HasPage):
    """The events that `segment` found, in order. A notebook shows them as a timeline.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
    scores : dict of str to ndarray of shape (frames, classes)
        For each recording, from 0 to 1.
    """

    classes: Array
    scores: dict[str, Array]
    _found: _core.Found | None = None

    def to_frame(self) -> Any:
        """Give a pandas table with a row for each event. As CSV, `read` takes it as `labels`.

        Returns
        -------
        DataFrame
        """
        import pandas

        return pandas.DataFrame(list(map(vars, self)),
                                columns=["recording", "start", "end", "label", "score"])

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_found": None}

    def _page(self) -> str:
        with Run() as run:
            return self._found.timeline(b"Bouts", run) if self._found else ""


def spotting_model(estimator: Any, options: dict[str, Any], run: Run) -> _core.Model:
    model = model_of(estimator)
    if not isinstance(estimator, SkeletonClassifier):
        raise _core.Error("the model gives a number for a whole clip, and knows no actions to find")
    if CLIPS_ONLY in model.habits():
        raise _core.Error("the model has not learnt where actions begin and end; fit it with "
                          "streaming=True")
    return model if options.get("rate") is None else _core.heeding_times(model, run)


def events_of(found: Iterable[tuple[Any, ...]], classes: Classes) -> list[Event]:
    return [Event(classes.by_text[label], *rest) for label, *rest in found]


def _is_one_recording(data: Any) -> bool:
    if hasattr(data, "ndim"):
        return 2 <= int(data.ndim) <= 4
    first = data[0] if isinstance(data, (list, tuple)) and data else None
    shape = np.shape(_values.real_array("recording 0", first))
    return len(shape) == 2 and shape[1] <= MOST_VALUES_OF_JOINT


def _open(data: Any, model: SkeletonClassifier | None, options: dict[str, Any],
          run: Run) -> tuple[_core.Data, list[str], list[int]]:
    """Also every recording's name, and the places among these of those that hold a body."""
    if isinstance(data, (str, bytes, os.PathLike)):
        data = read(data, model=model, window="none", n_jobs=run.n_jobs, **options)
    elif isinstance(data, Dataset):
        check_already_read(options, data.layout)
    if isinstance(data, Dataset):
        names = [info["name"] for info in data._data.recording_infos()]
        return data._data, names + data._bodiless, list(range(len(names)))
    shape = getattr(data, "shape", ())
    if len(shape) == 4 and min(shape[:2]) > 2 and not facts_of(data) and "axes" not in options:
        raise _core.Error(f"an array of shape {shape} could be one recording of several people, or "
                          "several recordings; give [data] for the first, or list(data)")
    arrays = [data] if _is_one_recording(data) else as_clips(data)
    names = own_names(arrays, "recording")
    if model:
        options = {**model._options_once_fitted(), **options}
    opened, places = open_arrays(arrays, options, run, names=names,
                                 trained=model._trained if model else None)
    return opened, names, places


def segment(model: SkeletonClassifier, data: Any, *, n_jobs: int | None = None,
            verbose: bool | None = None, **options: Any) -> Bouts:
    """Find what happened when in whole recordings.

    Parameters
    ----------
    model : fitted SkeletonClassifier
    data : array-like, list of array-like, Dataset or path-like
        One recording, as frames × joints × axes and perhaps with people first; or several.
    n_jobs, verbose
        As for `SkeletonClassifier`.
    **options
        Input options, such as `rate` or `up`, where they differ from those of training.

    Returns
    -------
    Bouts
        A list of `Event`.
    """
    with Run(n_jobs, None, verbose) as run:
        spotter = spotting_model(model, options, run)
        opened, names, places = _open(data, model, options, run)
        found = _core.segment(spotter, opened, run)
    columns = [spotter.classes().index(text) for text in model._classes.texts]
    bouts = Bouts()
    bouts.classes, bouts.scores, bouts._found = model.classes_, {}, found if places else None
    for place, (events, scores) in zip(places, found.bouts()):
        bouts += events_of(events, model._classes)
        bouts.scores[names[place]] = np.asarray(scores).reshape(-1, len(columns))[:, columns]
    return bouts


def count(data: Any, model: SkeletonClassifier | None = None, *, n_jobs: int | None = None,
          verbose: bool | None = None, **options: Any) -> Count | list[Count]:
    """Count repetitions, with or without a model.

    Parameters
    ----------
    data : array-like, list of array-like, Dataset or path-like
        As for `segment`.
    model : fitted SkeletonClassifier, optional
        Count the classes of this model, and nothing else.
    n_jobs, verbose
        As for `SkeletonClassifier`.
    **options
        Input options, such as `layout` and `rate`.

    Returns
    -------
    Count or list of Count
        One for an array, and otherwise a list with one for each recording.
    """
    with Run(n_jobs, None, verbose) as run:
        spotter = None if model is None else spotting_model(model, options, run)
        opened, names, places = _open(data, model, options, run)
        found = dict(zip(places, _core.count(opened, spotter, run)))
    labels = model._classes.by_text if model else {}
    counts = []
    for place, name in enumerate(names):
        own = [Repetition(start, end, labels.get(label))
               for start, end, label in found.get(place, ())]
        counts.append(Count(name, len(own), own))
    return counts[0] if _is_one_recording(data) else counts
