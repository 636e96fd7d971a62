"""Checks of single arguments, with errors that name them."""

import numbers
import os
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._core import Error

Array = NDArray[Any]
Path = str | bytes | os.PathLike[Any]
Choice = TypeVar("Choice")

MOST_VALUES = 2**30  # a view can claim any size, and copying it would fill the memory


class MissingFile(Error, FileNotFoundError):
    """Bad input, which can also be caught as Python's own error for it."""


def refusal(name: str, value: Any, expected: str) -> Error:
    return Error(f"`{name}` is {value!r:.80}; expected {expected}")


def whole(name: str, value: Any, low: int = -2**31, high: int = 2**31 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise refusal(name, value, "a whole number")
    if not low <= int(value) <= high:
        raise refusal(name, value, f"{low} to {high}")
    return int(value)


def number(name: str, value: Any, low: float = -1e300, high: float = 1e300) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or value != value:
        raise refusal(name, value, "a number")
    if value < low or not value <= high:
        raise refusal(name, value, f"{low:g} to {high:g}")
    return float(value)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, (bool, np.bool_)):
        raise refusal(name, value, "True or False")
    return bool(value)


def text(name: str, value: Any) -> bytes:
    """A string or a path, as the bytes that C++ takes."""
    try:
        encoded = os.fsencode(value)
    except (TypeError, UnicodeError):
        raise refusal(name, value, "text") from None
    if b"\0" in encoded:
        raise refusal(name, value, "text with no null character")
    return encoded


def existing(path: Any) -> bytes:
    encoded = text("path", path)
    if not os.path.lexists(encoded):
        raise MissingFile(f"{os.fsdecode(encoded)!r}: no such file or folder")
    return encoded


def choice(name: str, value: Any, choices: Mapping[str, Choice]) -> Choice:
    if not isinstance(value, str) or value not in choices:
        raise refusal(name, value, "one of " + ", ".join(choices))
    return choices[value]


def real_array(name: str, values: Any, dtype: DTypeLike = np.float32) -> Array:
    """Contiguous, whatever the type and strides were. What is masked or None becomes NaN."""
    try:
        array = np.asanyarray(values)
        if array.dtype.kind == "c":
            raise ValueError("Complex data not supported")
        if array.dtype.kind not in "biufO":
            raise ValueError(f"its type is {array.dtype}")
        if array.size > MOST_VALUES:
            raise ValueError(f"it has {array.size:,} values, and the limit is {MOST_VALUES:,}")
        with np.errstate(over="ignore"):  # too large is infinite, which is refused by name
            if isinstance(array, np.ma.MaskedArray):
                array = np.where(array.mask, np.nan, array.data)
            return np.asarray(array, dtype=dtype, order="C")
    except (ValueError, TypeError, OverflowError) as cause:
        raise Error(f"{name}: expected an array of real numbers. {cause}") from None
