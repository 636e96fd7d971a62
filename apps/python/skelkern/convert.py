"""Turns Parquet files and pickles into files that the command line reads.

    python3 -m skelkern.convert SOURCE FOLDER

SOURCE is one such file, or a folder of them. `skelkern.read` does this by itself.
"""

import argparse
import json
import math
import os
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from . import _annotations, _pickles, _values
from ._core import Error
from ._values import Array

__all__ = ["convert"]

_MOST_VALUES = 2**28


def _beside(stem: Path, extension: str) -> Path:
    stem.parent.mkdir(parents=True, exist_ok=True)
    path = stem.with_name(stem.name + extension)
    if path.exists():
        raise Error(f"another file has already become {path.name!r}")
    return path


def _convert_parquet(source: Path, stem: Path) -> None:
    try:
        import pandas

        table = pandas.read_parquet(source)
    except ImportError:
        raise Error("Parquet needs two more packages: pip install pandas pyarrow") from None
    except Exception as cause:  # each engine has errors of its own
        raise Error(f"a damaged Parquet file, or none ({cause!r:.100})") from None
    if any(table.index.names):
        table = table.reset_index()

    def cell(value: Any) -> Any:
        if isinstance(value, (np.ndarray, list, dict)):
            return json.dumps(value, default=np.ndarray.tolist)
        return _annotations.text_cell(value) if isinstance(value, str) else value

    for name in table.select_dtypes(exclude="number"):
        table[name] = table[name].map(cell)
    table.to_csv(_beside(stem, ".csv"), index=False)


def _as_array(content: Any) -> Array | None:
    """None unless it is a block of numbers or of texts."""
    def is_block(item: Any, shape: tuple[int, ...]) -> bool:
        if not isinstance(item, list):
            return not isinstance(item, dict) and np.shape(item) == shape
        return shape[:1] == (len(item),) and all(is_block(part, shape[1:]) for part in item)

    shape, first = [], content
    while isinstance(first, list) and first:
        shape.append(len(first))
        first = first[0]
    if not is_block(content, (*shape, *np.shape(first))):
        return None
    array = np.asarray(content)
    return array if array.dtype.kind != "O" else None


def _as_stack(content: Any) -> Array | None:
    """Clips that differ in length are padded with NaN, which the reader takes off again."""
    if (array := _as_array(content)) is not None or not isinstance(content, list):
        return array
    clips = [clip for clip in map(_as_array, content)
             if clip is not None and clip.ndim > 1 and clip.dtype.kind in "biuf"]
    if len(clips) < len(content) or len({clip.shape[1:] for clip in clips}) != 1:
        return None
    shape = (len(clips), max(map(len, clips)), *clips[0].shape[1:])
    if math.prod(shape) > _MOST_VALUES:
        raise Error(f"padded to one length, its clips have over {_MOST_VALUES:,} values")
    stack = np.full(shape, np.nan, np.float32)
    for padded, clip in zip(stack, clips):
        padded[:len(clip)] = clip
    return stack


def _named(content: Any) -> dict[str, Any]:
    """The fields of a dict, or of `(X, y)`, `[(clip, label), …]` or `(X, X, y, y)` and the like."""
    if not isinstance(content, list) or _holds_dicts(content):
        return content if isinstance(content, dict) else {}
    if content and all(isinstance(item, list) and len(item) == 2 for item in content):
        if not isinstance(content[0][1], (list, np.ndarray)):
            return dict(zip("Xy", map(list, zip(*content))))
        content = [part for pair in content for part in pair]

    def is_labels(item: Any) -> bool:
        array = _as_array(item)
        return array is not None and (array.ndim == 1 or bool(np.isin(array, (0, 1)).all()))

    labels = [item for item in content if is_labels(item)]
    samples = [item for item in content if not is_labels(item)]
    if len(labels) != len(samples):
        raise Error("expected arrays of one shape, or samples with their labels")
    return {f"{name}_{number}" if len(labels) > 1 else name: item
            for number, pair in enumerate(zip(samples, labels), 1)
            for name, item in zip("Xy", pair)}


def _holds_dicts(content: Any) -> bool:
    return isinstance(content, dict) or (
        isinstance(content, list) and any(map(_holds_dicts, content)))


def _convert_pickle(source: Path, stem: Path) -> None:
    content = _pickles.load_plain(source)
    if annotations := _annotations.annotations_in(content):
        split = content.get("split") if isinstance(content, dict) else None
        return _annotations.write_annotations(annotations, split, stem)
    if (array := _as_stack(content)) is not None:
        return np.save(_beside(stem, ".npy"), array)
    fields = {key: value for key, value in _named(content).items() if value is not None}
    if not fields or any(map(_holds_dicts, fields.values())):
        _beside(stem, ".json").write_text(json.dumps(content, default=np.ndarray.tolist))
        return
    with zipfile.ZipFile(_beside(stem, ".npz"), "w") as arrays:
        for key, value in fields.items():
            if (array := _as_stack(value)) is None:
                raise Error(f"the rows of {key!r:.80} differ in their number of values")
            with arrays.open(f"{key}.npy", "w", force_zip64=True) as member:
                np.save(member, array)


_CONVERTERS = {".parquet": _convert_parquet, ".pkl": _convert_pickle, ".pickle": _convert_pickle}


def convert(source: _values.Path, folder: _values.Path) -> int:
    """Convert a Parquet file or a pickle, or all that lie in a folder, and return how many.

    `folder` must be new. It gets the same tree of folders, and appears only once all is converted.
    """
    top, target = Path(os.fsdecode(_values.existing(source))), Path(os.fsdecode(folder))
    if os.path.lexists(target):
        raise Error(f"{str(target)!r} exists already; name a new folder")
    files = [path for path in (sorted(top.rglob("*")) if top.is_dir() else [top])
             if path.suffix.lower() in _CONVERTERS and path.is_file()
             and not path.name.startswith(".")]
    if not files:
        raise Error(f"{str(top)!r}: expected .parquet, .pkl or .pickle files, unpacked")
    with tempfile.TemporaryDirectory(prefix=".converting", dir=target.absolute().parent) as work:
        made = Path(work, "made")
        made.mkdir()
        for path in files:
            name = path.relative_to(top if top.is_dir() else top.parent)
            try:
                _CONVERTERS[path.suffix.lower()](path, made / name.with_suffix(""))
            except Error as cause:
                raise Error(f"{str(path)!r}: {cause}") from None
        made.rename(target)
    return len(files)


def _main() -> None:
    parser = argparse.ArgumentParser(
        prog="python3 -m skelkern.convert",
        description="Turn Parquet files and pickles into files that skelkern reads.")
    parser.add_argument("source", help="one such file, or a folder of them")
    parser.add_argument("folder", help="a new folder for the result")
    asked = parser.parse_args()
    try:
        count = convert(asked.source, asked.folder)
    except (Error, OSError) as error:
        parser.exit(1, f"skelkern: error: {error}\n")
    print(f"Converted {count} file{'s' * (count != 1)} into {asked.folder!r}.")


if __name__ == "__main__":
    _main()
