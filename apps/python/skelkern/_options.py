"""Python's spellings of the input options and of a recipe, turned into the library's."""

import json
import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from . import _core, _values
from ._layout import Layout


def _word(name: str, value: Any) -> bytes:
    return _values.text(name, str(value) if isinstance(value, numbers.Number) else value)


def words(name: str, value: Any) -> list[bytes]:
    """`[1, 3, 5]` or `"1,3,5"`."""
    if isinstance(value, str):
        value = value.split(",")
    listed = [_word(name, item) for item in (value if isinstance(value, Iterable) else [value])]
    if not listed:
        raise _values.refusal(name, value, "at least one")
    return listed


def _columns(name: str, value: Any) -> list[bytes]:
    if isinstance(value, Mapping):
        return [_word(name, role) + b"=" + _word(name, column) for role, given in value.items()
                for column in (given if isinstance(given, (list, tuple)) else [given])]
    return words(name, [value] if isinstance(value, str) else value)


def _layout(name: str, value: Any) -> bytes:
    if isinstance(value, (str, bytes, os.PathLike)):
        return _values.text(name, value)
    if isinstance(value, Layout) and value.name in _core.layout_names():
        return value.name.encode()
    joints = value.joints if isinstance(value, Layout) else value
    if not isinstance(joints, Iterable) or not all(isinstance(joint, str) for joint in joints):
        raise _values.refusal(name, value, "a layout's name, a TOML file, or the joints' names")
    return _values.text(name, f"joints = {json.dumps(list(joints), ensure_ascii=False)}\n")


def _picture_size(name: str, value: Any) -> bytes:
    return _values.text(name, value) if isinstance(value, str) else b"x".join(words(name, value))


def _mirror(name: str, value: Any) -> bool:
    if isinstance(value, str):
        return _values.choice(name, value, {"yes": True, "no": False})
    return _values.flag(name, value)


_SPELLINGS: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(["format", "labels", "pattern", "up", "units", "encoding"], _values.text),
    **dict.fromkeys(["skip_bad", "stills", "fill_down"], _values.flag),
    **dict.fromkeys(["window", "stride"], _word),
    "layout": _layout,
    "column": _columns,
    "subjects": words,
    "axes": lambda name, value: b",".join(words(name, value)),
    "rate": lambda name, value: _values.number(name, value, 1e-3, 1e6),
    "min_confidence": _values.number,
    "frames_per_row": lambda name, value: _values.whole(name, value, 1, 20_000),
    "mirror": _mirror,
    "picture_size": _picture_size,
}

# Those that describe coordinates, and so apply to arrays as well as files.
ARRAY_OPTIONS = ("layout", "up", "units", "picture_size", "mirror", "rate", "min_confidence",
                 "axes")


def reading_options(given: Mapping[str, Any], known: Iterable[str] = _SPELLINGS) -> dict[str, Any]:
    for name in given:
        if name not in known:
            raise TypeError(f"{name!r} is no option here; expected one of {', '.join(known)}")
    return {name: _SPELLINGS[name](name, value) for name, value in given.items()
            if value is not None}


def _toml(key: str, value: Any) -> str:
    if isinstance(value, (np.generic, np.ndarray)):
        value = value.tolist()
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError):
        raise _values.refusal(f"settings[{key!r}]", value, "a number, word or list") from None


def assignments(settings: Any, prefix: str = "") -> list[bytes]:
    """`{"descriptor.gamma": 0.5}`, or the same as nested dicts, as `key=value`."""
    if not isinstance(settings, Mapping):
        raise _values.refusal("settings", settings, "a dict, such as {'descriptor.gamma': 0.5}")
    found = []
    for key, value in settings.items():
        if isinstance(value, Mapping):
            found += assignments(value, f"{prefix}{key}.")
        else:
            found.append(_values.text("settings", f"{prefix}{key}={_toml(key, value)}"))
    return found
