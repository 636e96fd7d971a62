"""Labels of any type, and the texts that the library knows them by."""

import numbers
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.utils.validation import column_or_1d

from . import _values
from ._core import Error
from ._values import Array

# A model file keeps this habit, so that labels come back from it as the numbers that they were.
LABEL_TYPE = "label_type"
_TYPE_NAMES = {"i": "int", "u": "int", "f": "float", "b": "bool"}
_PARSERS: dict[str, Any] = {"int": int, "float": float, "bool": "True".__eq__}
_KINDS: list[Any] = [str, list, (float, int, np.number, np.bool_)]


def _objects(items: Sequence[Any]) -> Array:
    return np.fromiter(items, dtype=object, count=len(items))


def column(name: str, values: Any, count: int) -> Array:
    """One value for each clip. NumPy would spread tuples out, and turn a mixture into strings."""
    if not hasattr(values, "__array__") and not isinstance(values, (str, bytes)):
        try:
            items = list(values)
        except TypeError:
            raise _values.refusal(name, values, "a value for each clip") from None
        is_uniform = any(all(isinstance(item, kind) for item in items) for kind in _KINDS)
        is_plain = all(type(item).__module__ in ("builtins", "numpy") for item in items)
        values = items if is_uniform and is_plain else _objects(items)
    array = np.asarray(values)
    if array.ndim != 1:
        array = column_or_1d(array, warn=True)
    if len(array) != count:
        raise Error(f"X has {count} clips, but `{name}` has {len(array)} values: inconsistent "
                    "numbers of samples")
    return array


def _is_absent(value: Any) -> bool:
    is_pandas_gap = type(value).__name__ in ("NAType", "NaTType")
    return value is None or is_pandas_gap or (isinstance(value, str) and not value)


def text_of(name: str, index: int, value: Any) -> str:
    if _is_absent(value):
        return ""
    if isinstance(value, complex):
        raise Error(f"clip {index}: `{name}` is {value}. Complex data not supported")
    if isinstance(value, (float, np.floating)) and not np.isfinite(value):
        raise Error(f"clip {index}: `{name}` is NaN or infinity; None is for what is not known")
    text = unicodedata.normalize("NFC", str(value))
    if not text or "\0" in text or text.encode(errors="replace").decode() != text:
        raise Error(f"clip {index}: `{name}` is {value!r}, which cannot be written as text")
    return text


def texts_of(name: str, values: Array) -> list[str]:
    return [text_of(name, index, value) for index, value in enumerate(values)]


def subjects_of(groups: Any, count: int) -> list[str]:
    """A column of ids that has become floats still has the subject 1, and not 1.0."""
    values = column("groups", groups, count)
    texts = texts_of("groups", values)
    return [text.removesuffix(".0") for text in texts] if values.dtype.kind == "f" else texts


class Classes:
    """Labels in scikit-learn's order."""

    def __init__(self, labels: Array) -> None:
        self.labels = labels
        self.texts = texts_of("y", labels)
        is_time = labels.dtype.kind in "mM"  # which Python's own types would turn into numbers
        self.by_text = dict(zip(self.texts, labels if is_time else labels.tolist()))
        if len(self.by_text) < len(labels):
            twice = next(text for text in self.texts if self.texts.count(text) > 1)
            raise Error(f"two different labels are both written {twice!r}")

    @classmethod
    def among(cls, y: Array) -> tuple["Classes", list[str]]:
        """Also the text of each of `y`."""
        texts_of("y", y)
        try:
            firsts = list({label: index for index, label in enumerate(y)
                           if not _is_absent(label)}.values())
        except TypeError as cause:
            raise Error(f"Unknown label type: {cause}") from None
        if y.dtype.kind == "f" and (y % 1).any() and 2 * len(firsts) > len(y):
            raise Error("Unknown label type: continuous. SkeletonRegressor predicts numbers")
        try:
            firsts.sort(key=y.__getitem__)
        except TypeError:
            firsts.sort(key=lambda index: str(y[index]))
        classes = cls(y[firsts])
        texts = dict(zip(classes.labels, classes.texts))
        return classes, ["" if _is_absent(label) else texts[label] for label in y]

    @classmethod
    def written(cls, texts: Sequence[str], type_name: str = "") -> "Classes":
        return cls(np.unique([_PARSERS.get(type_name, str)(text) for text in texts]))

    def only(self, texts: Sequence[str]) -> "Classes":
        return Classes(self.labels[np.isin(self.texts, texts)])

    def type_name(self) -> str:
        is_boxed = self.labels.dtype == object and self._are(numbers.Real)
        natural = np.asarray(self.labels.tolist()) if is_boxed else self.labels
        name = _TYPE_NAMES.get(natural.dtype.kind, "")
        return name if name and Classes.written(self.texts, name).texts == self.texts else ""

    def unknown(self) -> Any:
        """The answer for a clip that shows too little: of the labels' type, and none of them."""
        if self._are(str):
            return "(unknown)" if "unknown" in self.by_text else "unknown"
        if self._are(numbers.Real) and self.labels.dtype.kind not in "bm":
            return min(-1, min(self.by_text.values()) - 1)
        return None

    def at(self, places: Array) -> Array:
        """The labels at these places, with -1 for unknown."""
        if (places >= 0).all():
            return self.labels[places]
        choices = [*self.by_text.values(), self.unknown()]
        is_plain = self.labels.dtype != object and choices[-1] is not None
        return (np.array(choices) if is_plain else _objects(choices))[places]

    def _are(self, kind: type) -> bool:
        return all(isinstance(label, kind) for label in self.by_text.values())
