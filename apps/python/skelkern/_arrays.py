"""Hands a user's arrays to the library."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _core, _options, _values
from ._clip import facts_of
from ._layout import Layout, joints_of
from ._running import Run, warn

MOST_VALUES_OF_JOINT = 5


class Trained(NamedTuple):
    """What an estimator knows of the data that it was fitted to."""

    layout: Layout
    habits: dict[str, str]


def as_clips(X: Any) -> list[Any]:
    if isinstance(X, (str, bytes, os.PathLike)):
        raise _values.refusal("X", X, "arrays; skelkern.read() reads files")
    if hasattr(X, "nnz"):
        raise _core.Error("X is sparse, and sparse input is not supported")
    if not isinstance(X, Iterable) and hasattr(X, "__array__"):
        X = np.asarray(X)
    shape = tuple(getattr(X, "shape", (0,)))
    is_one_clip = facts_of(X) is not None or (len(shape) == 3 and shape[-1] <= MOST_VALUES_OF_JOINT)
    is_table = len(shape) == 2 or (len(shape) < 2 and getattr(X, "dtype", object) != object)
    is_list = shape and isinstance(X, Iterable) and not isinstance(X, Mapping)
    if is_one_clip or is_table or not is_list:
        given = f"of shape {shape}" if hasattr(X, "shape") else f"a {type(X).__name__}"
        raise _core.Error(
            f"X is {given}; expected a list of clips, each frames × joints × axes, or a stack of "
            "them. Reshape your data: [X] for one clip, or X[:, None] for separate poses")
    clips = list(X)
    if not clips:
        raise _core.Error("X holds no clips")
    return clips


def fields_of(name: str, array: Any) -> dict[str, Any]:
    """A Clip goes with all that it knows."""
    fields: dict[str, Any] = {"name": name, "values": _values.real_array(name, array)}
    if facts := facts_of(array):
        fields.update(joints=joints_of(facts.layout), people=facts.people, frames=facts.frames,
                      subject=facts.subject, recording=facts.recording)
        for key, dtype in (("times", np.float64), ("frame_numbers", np.int64),
                           ("confidences", np.float32), ("scores", np.float32)):
            values = getattr(facts, key)
            fields[key] = None if values is None else np.ascontiguousarray(values, dtype)
    return fields


def own_names(arrays: Sequence[Any], noun: str) -> list[str]:
    """The clips' names if they all have different ones, and else their places."""
    names = [facts.name for facts in map(facts_of, arrays) if facts]
    return names if len(set(names)) == len(arrays) else place_names(arrays, noun)


def place_names(arrays: Sequence[Any], noun: str = "clip") -> list[str]:
    return [f"{noun} {index}" for index in range(len(arrays))]


def check_already_read(options: Mapping[str, Any], layout: Layout) -> None:
    """Options that would have no effect must not pass for having had one."""
    for name, value in options.items():
        if name != "layout" and value is not None:
            raise _core.Error(f"these clips have been read already; give `{name}` to read()")
    given = options.get("layout")
    if isinstance(given, str) and given != layout.name and not set(given) & set("./\n"):
        warn(f"layout={given!r} is not used: these clips have their own, {layout.name!r}")


def _known_of(arrays: Sequence[Any],
              options: Mapping[str, Any]) -> tuple[Layout | None, dict[str, str] | None]:
    """With no model: any layout that needs no looking up, and how its data was read."""
    layout, read = options.get("layout"), list(filter(None, map(facts_of, arrays)))
    if len(read) == len(arrays):
        layout = read[0].layout
        check_already_read({**options, "rate": None}, read[0].layout)
    elif layout is None and read:
        layout = read[0].layout
    if not isinstance(layout, Layout):
        return None, None
    return layout, None if layout.source is None else dict(layout.source)


def open_arrays(arrays: Sequence[Any], options: Mapping[str, Any], run: Run, *,
                trained: Trained | None = None, names: Sequence[str] = (),
                labels: Sequence[str] = (),
                subjects: Sequence[str] = ()) -> tuple[_core.Data, list[int]]:
    """The data, and the places of those arrays in it that hold a body."""
    layout, habits = trained or _known_of(arrays, options)
    if not trained and isinstance(options.get("layout"), Layout):
        options = {**options, "layout": None}

    def item(index: int, name: str) -> dict[str, Any]:
        fields = fields_of(name, arrays[index])
        if labels:
            fields["label"] = labels[index]
        if subjects:
            fields["subject"] = subjects[index]
        return fields

    items = (item(*entry) for entry in enumerate(names or place_names(arrays)))
    return _core.open_arrays(items, _options.reading_options(options, _options.ARRAY_OPTIONS),
                             joints_of(layout) if layout else None, habits, bool(trained), run)
