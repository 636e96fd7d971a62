"""The plain data in a pickle. Nothing that the file names is imported or called, NumPy included:
its arrays are rebuilt here from their shapes and bytes."""

import math
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ._core import Error
from ._values import Array

MOST_DEPTH = 32
MOST_REUSE = 64  # a pickle may refer to one list again and again, and so unfold without bound


class _Type:
    def __init__(self, code: str, *_: Any) -> None:
        if not re.fullmatch(r"[biufUSO]\d{1,5}", code):
            raise Error(f"it holds an array of the type {code!r:.40}; expected numbers or texts")
        self.code, self.order = code, "|"

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.order = state[1]

    def unpack(self, data: Any) -> Array:
        data = data.encode("latin1") if isinstance(data, str) else data  # as Python 2 wrote it
        return np.frombuffer(data, (">" if self.order == ">" else "<") + self.code)


class _PackedArray:
    def __init__(self, *state: Any) -> None:
        self.state = state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.state = state[1:]


def _stand_in(module: str, name: str) -> Callable[..., Any] | None:
    numpy: dict[str, Callable[..., Any]] = {
        "dtype": lambda *code: _Type(*code),
        "ndarray": lambda: None,
        "_reconstruct": lambda *_: _PackedArray(),
        "_frombuffer": lambda data, kind, shape, way: _PackedArray(shape, kind, way == "F", data),
        "scalar": lambda kind, data: _Type.unpack(kind, data)[0].item(),
    }
    others: dict[str, Callable[..., Any]] = {
        "_codecs.encode": lambda text, _: str.encode(text, "latin1"),
        "__builtin__.bytes": lambda: b"",
        "collections.OrderedDict": lambda pairs=(): dict(pairs),
        "collections.defaultdict": lambda *_: {},
        "builtins.list": lambda: [],
        "builtins.dict": lambda: {},
    }
    return numpy.get(name) if module.split(".")[0] == "numpy" else others.get(f"{module}.{name}")


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        found = _stand_in(module, name)
        if found is None:
            raise Error(
                f"it holds a {module + '.' + name!r:.80}, and loading that could run code. If you "
                "trust the file, load it yourself, and save its numbers as CSV or with numpy.save")
        return found


class _Unfolder:
    def __init__(self, file_size: int) -> None:
        self.allowance = MOST_REUSE * file_size

    def spend(self, size: int) -> None:
        self.allowance -= size
        if self.allowance < 0:
            raise Error(f"it unfolds to over {MOST_REUSE} times its size, which is the limit")

    def plain(self, item: Any, depth: int = 0) -> Any:
        if depth > MOST_DEPTH:
            raise Error(f"it is nested over {MOST_DEPTH} deep, which is the limit")
        self.spend(1 + (len(item) if isinstance(item, (str, bytes)) else 0))
        if isinstance(item, _PackedArray):
            return self.array(depth, *item.state)
        if isinstance(item, dict):
            return {str(self.plain(key, depth + 1)): self.plain(value, depth + 1)
                    for key, value in item.items()}
        if isinstance(item, (list, tuple, set, frozenset)):
            return [self.plain(value, depth + 1) for value in item]
        if isinstance(item, bytes):
            return item.decode(errors="replace")
        return item if isinstance(item, (str, int, float)) else None

    def array(self, depth: int, shape: Any, kind: _Type, by_columns: bool, data: Any) -> Any:
        self.spend(math.prod(max(length, 1) for length in shape) // 8)
        if kind.code.startswith("O"):
            items = self.plain(data, depth + 1)
            for length in reversed(shape[1:]):
                items = [items[first:first + length] for first in range(0, len(items), length)]
            return items
        self.spend(len(data))
        return kind.unpack(data).reshape(shape, order="F" if by_columns else "C")


def load_plain(path: Path) -> Any:
    """Dicts with texts for keys, lists, texts, numbers, None and arrays of numbers or texts."""
    with open(path, "rb") as file:
        try:
            packed = _PlainUnpickler(file, encoding="latin1").load()
            return _Unfolder(file.tell()).plain(packed)
        except Error:
            raise
        except Exception as cause:  # damage can show as an error of any kind
            raise Error(f"a damaged pickle, or none ({cause!r:.100})") from None
