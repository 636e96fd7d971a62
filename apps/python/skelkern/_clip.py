"""An array that remembers having been read."""

import dataclasses
from typing import Any

import numpy as np

from ._layout import Layout
from ._values import Array


@dataclasses.dataclass(frozen=True)
class Facts:
    layout: Layout
    name: str
    subject: str
    recording: str
    people: int
    frames: int
    times: Array | None
    frame_numbers: Array
    confidences: Array | None  # people × frames × joints
    scores: Array | None  # frames × the layout's scores
    is_frame: bool = False

    def part(self, people: slice, frames: slice, is_frame: bool) -> "Facts":
        numbers = self.frame_numbers[frames]
        return Facts(self.layout, self.name, self.subject, self.recording,
                     len(range(self.people)[people]), len(numbers),
                     None if self.times is None else self.times[frames], numbers,
                     None if self.confidences is None else self.confidences[people, frames],
                     None if self.scores is None else self.scores[frames], is_frame)


def _as_slice(key: Any) -> slice | None:
    """None for what may repeat frames or turn them round."""
    if isinstance(key, (int, np.integer)) and not isinstance(key, bool):
        return slice(key, key + 1 or None)
    return key if isinstance(key, slice) and (key.step or 1) > 0 else None


def _plain(array: Any) -> Any:
    return array.view(np.ndarray) if isinstance(array, Clip) else array


class Clip(np.ndarray[Any, Any]):
    """A clip from `read`: frames × joints × axes, with people first if there are several.

    It is an ordinary array, with y up and NaN for what was not seen, that also knows its joints
    and times. A copy, a stretch of its frames or one frame knows them too. Arithmetic and any
    other indexing give a plain array.

    Attributes
    ----------
    layout : Layout
    name, subject, recording : str
    times : ndarray of shape (frames,), or None
        In seconds.
    frame_numbers : ndarray of shape (frames,)
        The file's own.
    confidences : ndarray of shape (people, frames, joints), or None
    """

    _facts: Facts | None
    _shape: tuple[int, ...]  # for which they hold: NumPy reshapes a view after it has made it

    def __array_finalize__(self, parent: Any) -> None:
        self._facts = facts_of(parent)
        self._shape = getattr(parent, "shape", ())

    def __getattr__(self, name: str) -> Any:
        if name in Facts.__dataclass_fields__ and facts_of(self):
            return getattr(self._facts, name)
        raise AttributeError(f"'Clip' object has no attribute {name!r}")

    def __getitem__(self, key: Any) -> Any:
        part = _plain(self)[key]
        facts = facts_of(self)
        keys = key if isinstance(key, tuple) else (key,)
        if self.ndim == 3:
            keys = (slice(None), *keys)
        if facts is None or facts.is_frame or len(keys) > 2:
            return part
        people_key, frame_key = (*keys, slice(None), slice(None))[:2]
        people, frames = _as_slice(people_key), _as_slice(frame_key)
        if people is None or frames is None:
            return part
        return with_facts(part, facts.part(people, frames, not isinstance(frame_key, slice)))

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        outputs = options.get("out", ())
        if outputs:
            options["out"] = tuple(map(_plain, outputs))
        result = getattr(ufunc, method)(*map(_plain, inputs), **options)
        return outputs[0] if len(outputs) == 1 else result

    def __reduce_ex__(self, protocol: Any) -> Any:
        return with_facts, (_plain(self), facts_of(self))


def with_facts(array: Array, facts: Facts | None) -> Clip:
    clip = array.view(Clip)
    clip._facts, clip._shape = facts, clip.shape
    return clip


def facts_of(array: Any) -> Facts | None:
    return array._facts if isinstance(array, Clip) and array.shape == array._shape else None


def clip_of(fields: dict[str, Any], layout: Layout) -> Clip:
    """From what the library gives."""
    people, frames = fields["people"], fields["frames"]

    def array(name: str, *shape: int) -> Array | None:
        values = np.asarray(fields[name])
        return values.reshape(shape) if values.size else None

    numbers = array("frame_numbers", frames)
    facts = Facts(layout, fields["name"], fields["subject"], fields["recording"], people, frames,
                  array("times", frames), np.arange(frames) if numbers is None else numbers,
                  array("confidences", people, frames, -1), array("scores", frames, -1))
    values = np.asarray(fields["values"]).reshape(people, frames, len(layout), layout.axes)
    return with_facts(values if people > 1 else values[0], facts)
