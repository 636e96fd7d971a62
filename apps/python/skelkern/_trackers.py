"""The results of MediaPipe and Ultralytics as arrays. Neither package is imported."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _values
from ._core import Error
from ._values import Array

MOST_PEOPLE = 16

# The parts of each of MediaPipe's layouts, in order, with their numbers of points.
_POSE, _LEFT, _RIGHT = ("pose", 33), ("left_hand", 21), ("right_hand", 21)
_FACE = ("face", 468)
_PARTS = {
    "mediapipe-pose": [_POSE],
    "mediapipe-hand": [("hand", 21)],
    "mediapipe-hands": [_LEFT, _RIGHT],
    "mediapipe-pose-hands": [_POSE, _LEFT, _RIGHT],
    "mediapipe-hands-pose": [_LEFT, _RIGHT, _POSE],
    "mediapipe-pose-face": [_POSE, _FACE],
    "mediapipe-holistic": [_POSE, _FACE, _LEFT, _RIGHT],
    "mediapipe-holistic-iris": [_POSE, ("face", 478), _LEFT, _RIGHT],
    "asl-signs": [_FACE, _LEFT, _POSE, _RIGHT],
}


class Sighting(NamedTuple):
    values: Array  # people × joints × values, with a confidence last
    layout: str  # empty if it is not known
    ids: Sequence[int] = ()


def _bodies_in(found: Any) -> list[Any]:
    """MediaPipe gives one list of points or several, bare or as `.landmark`."""
    items = list(getattr(found, "landmark", found))
    if items and hasattr(items[0], "x"):
        return [items]
    return [getattr(points, "landmark", points) for points in items]


def _rows(points: Any, rated: bool) -> Array:
    """Only a pose's visibility means anything."""
    return np.array([(point.x, point.y, point.z, getattr(point, "visibility", None) if rated
                      else None) for point in points], np.float32).reshape(-1, 4)


def _lists(result: Any, part: str, world: bool = False) -> list[Any] | None:
    """The points of each `part` in view; None if this kind of result never has any."""
    name = f"{part}_world_landmarks" if world else f"{part}_landmarks"
    name = name if hasattr(result, name) else f"multi_{name}"
    if not hasattr(result, name):
        return None
    found = getattr(result, name)
    return [] if found is None else _bodies_in(found)


def _hands_by_side(result: Any, hands: list[Any]) -> dict[str, list[Any]]:
    """Of two hands with one side, the less sure takes the other."""
    sides = getattr(result, "handedness", None) or getattr(result, "multi_handedness", None) or []
    if len(sides) != len(hands):
        raise Error("the result does not say which hand is which")
    best = [getattr(side, "classification", side)[0] for side in sides]
    placed: dict[str, list[Any]] = {"left_hand": [], "right_hand": []}
    for side, hand in sorted(zip(best, hands), key=lambda pair: -getattr(pair[0], "score", 0))[:2]:
        is_left = (getattr(side, "category_name", None) or side.label).lower() == "left"
        own, other = ("left_hand", "right_hand") if is_left else ("right_hand", "left_hand")
        placed[other if placed[own] else own].append(hand)
    return placed


def _part(result: Any, part: str, world: bool) -> list[Any] | None:
    found = _lists(result, part, world)
    if found is None and part == "hand":
        left, right = (_lists(result, side, world) for side in ("left_hand", "right_hand"))
        return None if left is None or right is None else left + right
    if found is None and part.endswith("_hand"):
        hands = _lists(result, "hand", world)
        return None if hands is None else _hands_by_side(result, hands)[part]
    return found


def _own_layout(result: Any) -> str:
    has_pose, has_hands = (_part(result, part, False) is not None for part in ("pose", "hand"))
    if has_pose:
        return "mediapipe-pose-hands" if has_hands else "mediapipe-pose"
    return "mediapipe-hands" if has_hands else ""


def _from_mediapipe(result: Any, layout: str, world: bool | None, face: bool) -> Sighting:
    """With `world` None, a lone pose or hands come in metres where the result has them."""
    layout = layout if layout in _PARTS else _own_layout(result)
    parts = _PARTS[layout]
    if world is None:
        world = (_POSE not in parts or len(parts) == 1) and all(
            _part(result, part, True) is not None for part, _ in parts)
    found = [[] if part == "face" and not face else _part(result, part, world) for part, _ in parts]
    people = min(max(len(own or ()) for own in found), MOST_PEOPLE)
    values = np.full((people, sum(size for _, size in parts), 4), np.nan, np.float32)
    first = 0
    for (part, size), own in zip(parts, found):
        if own is None:
            raise Error(f"{layout} needs {part}_{'world_' if world else ''}landmarks, which this "
                        "result does not have")
        for person, points in enumerate(own[:people]):
            if len(points) < size and part != "face":
                raise Error(f"{len(points)} {part} landmarks; expected {size}")
            rows = _rows(points, rated=part == "pose")[:size]
            values[person, first:first + len(rows)] = rows
        first += size
    return Sighting(values, layout)


def _host_array(tensor: Any) -> Array:
    return _values.real_array("the keypoints", tensor.cpu() if hasattr(tensor, "cpu") else tensor)


def _from_ultralytics(result: Any, shares: bool) -> Sighting:
    keypoints = getattr(result, "keypoints", result)
    if keypoints is None:
        return Sighting(np.empty((0, 17, 3), np.float32), "coco-17")
    points = _host_array(keypoints.xyn if shares else keypoints.xy)[:MOST_PEOPLE]
    if points.size == 0:  # some versions give one person with no joints
        return Sighting(np.empty((0, points.shape[-2] or 17, 3), np.float32), "")
    rated = getattr(keypoints, "conf", None)
    confidences = np.ones(points.shape[:2]) if rated is None else _host_array(rated)[:MOST_PEOPLE]
    ids = getattr(getattr(result, "boxes", None), "id", None)
    return Sighting(np.dstack([points, confidences]).astype(np.float32),
                    "coco-17" if points.shape[1] == 17 else "",
                    [] if ids is None else _host_array(ids)[:MOST_PEOPLE].astype(int).tolist())


def is_ultralytics(result: Any) -> bool:
    if isinstance(result, list) and result:
        result = result[0]
    return hasattr(result, "keypoints") or hasattr(result, "xyn")


def sighting_of(result: Any, layout: str = "", *, world: bool | None = False, shares: bool = False,
                face: bool = True) -> Sighting | None:
    """None for anything but a tracker's result."""
    if is_ultralytics(result):
        if isinstance(result, list) and len(result) > 1:
            raise Error(f"{len(result)} results of Ultralytics; expected those of one picture")
        return _from_ultralytics(result[0] if isinstance(result, list) else result, shares)
    bodies = _bodies_in(result) if isinstance(result, list) or hasattr(result, "landmark") else []
    if bodies and isinstance(bodies[0], Iterable) and hasattr(next(iter(bodies[0]), None), "x"):
        return Sighting(np.array([_rows(points, len(points) == _POSE[1]) for points in bodies]), "")
    return _from_mediapipe(result, layout, world, face) if _own_layout(result) else None


def landmarks(result: Any, layout: str | None = None, *, world: bool = False,
              people: int = 1) -> Array:
    """Turn one frame's result from MediaPipe or Ultralytics into an array, to train on.

    Parameters
    ----------
    result
        From MediaPipe's pose, hands or holistic, as a Task or a Solution; or from a YOLO pose
        model.
    layout : str, optional
        One of MediaPipe's layouts. By default "mediapipe-pose", "mediapipe-hands" or
        "mediapipe-pose-hands", by the kind of result.
    world : bool, default=False
        MediaPipe's coordinates in metres, in place of shares of the picture.
    people : int, default=1
        How many to keep.

    Returns
    -------
    ndarray of shape (joints, values), or (people, joints, values) for several
        x, y, z and visibility from MediaPipe; x, y and confidence from Ultralytics. NaN for what
        was not seen, so every frame has one shape.
    """
    if layout is not None:
        _values.choice("layout", layout, _PARTS)
    count = _values.whole("people", people, 1, MOST_PEOPLE)
    sighting = sighting_of(result, layout or "", world=_values.flag("world", world))
    if sighting is None:
        raise _values.refusal("result", result, "a result of MediaPipe or Ultralytics")
    values = np.full((count, *sighting.values.shape[1:]), np.nan, np.float32)
    values[:len(sighting.values)] = sighting.values[:count]
    return values if count > 1 else values.reshape(values.shape[1:])
