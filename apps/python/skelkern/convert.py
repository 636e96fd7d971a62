"""Turns Parquet files and pickles into files that the command line reads.

    python3 -m skelkern.convert SOURCE FOLDER

SOURCE is one such file, or a folder of them. `skelkern.read` does this by itself.
"""

import argparse
import json
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from . import _annotations, _pickles, _values
from ._core import Error
from ._values import Array

__all__ = ["convert"]

_LABEL_KEYS = ("y", "label", "labels", "target", "targets")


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


def _clips_in(content: Any) -> list[Array] | None:
    """A list of arrays that differ in their number of frames."""
    clips = [_as_array(item) for item in content] if isinstance(content, list) else []
    found = [clip for clip in clips if clip is not None and clip.ndim > 1]
    return found if found and len(found) == len(clips) else None


def _write_clips(clips: list[Array], labels: Array | None, stem: Path) -> None:
    if labels is not None and labels.ndim == 2:
        labels = labels.argmax(axis=1) if labels.shape[1] > 1 else labels[:, 0]
    if labels is not None and labels.shape != (len(clips),):
        raise Error(f"it has {len(clips)} clips, but labels of the shape {labels.shape}")
    for number, clip in enumerate(clips):
        folder = stem if labels is None else stem / _annotations.file_name(str(labels[number]))
        np.save(_beside(folder / f"clip{number + 1}", ".npy"), clip)


def _convert_pickle(source: Path, stem: Path) -> None:
    content = _pickles.load_plain(source)
    if annotations := _annotations.annotations_in(content):
        split = content.get("split") if isinstance(content, dict) else None
        return _annotations.write_annotations(annotations, split, stem)
    if (array := _as_array(content)) is not None:
        return np.save(_beside(stem, ".npy"), array)
    if clips := _clips_in(content):
        second = clips[1] if len(clips) == 2 else np.empty((0, 0))
        if not (len(second) == len(clips[0]) and second.shape[1:] != clips[0].shape[1:]):
            return _write_clips(clips, None, stem)
    is_pair = isinstance(content, list) and len(content) == 2 and not any(
        isinstance(item, dict) for item in content)
    fields = dict(zip("Xy", content)) if is_pair else content if isinstance(content, dict) else {}
    arrays = {key: _as_array(value) for key, value in fields.items()}
    uneven = [key for key, array in arrays.items() if array is None and _clips_in(fields[key])]
    labels = [array for key, array in arrays.items() if key.lower() in _LABEL_KEYS]
    if len(uneven) == 1:
        return _write_clips(_clips_in(fields[uneven[0]]) or [], labels[0] if labels else None, stem)
    blocks: dict[str, Any] = {_annotations.file_name(key): array for key, array in arrays.items()
                              if array is not None and key not in ("file", "allow_pickle")}
    if any(array.ndim > 1 for array in blocks.values()):
        return np.savez(_beside(stem, ".npz"), **blocks)
    _beside(stem, ".json").write_text(json.dumps(content, default=np.ndarray.tolist))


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
