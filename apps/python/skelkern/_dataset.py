"""Reading files."""

import functools
import os
import tempfile
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _core, _options, _values
from ._clip import Clip, clip_of
from ._layout import layout_of
from ._running import Run
from ._values import Array, Path

if TYPE_CHECKING:
    from ._predictors import Predictor


class Span(NamedTuple):
    """A labelled stretch of a recording, in its own frame numbers, both ends included."""

    recording: str
    start: int
    end: int
    label: str


def _read_converting(path: bytes, options: dict[str, Any], model: _core.Model | None,
                     run: Run) -> _core.Data:
    """The library refuses Parquet and pickles, and names the module that converts them."""
    try:
        return _core.read(path, options, model, run)
    except _core.Error as refusal:
        if "python3 -m skelkern.convert" not in str(refusal):
            raise
    from .convert import convert

    folder = os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path))
    with tempfile.TemporaryDirectory(prefix=b"skelkern") as work:
        converted = os.path.join(work, os.path.basename(folder) or b"data")
        convert(path, converted)
        return _core.read(converted, options, model, run)


class Dataset:
    """What `read` found. It is also a sequence of its clips.

    An estimator that is fitted to it, in place of its clips, also learns what lies between
    labelled spans. A pickle of it holds its path and options, and reads the files again.

    Attributes
    ----------
    clips : list of Clip
        Each labelled span or window, or else each recording. Loaded at first use.
    labels, subjects, names : ndarray of str
        For each clip. Those that are not known are empty.
    groups : ndarray of str
        For scikit-learn's splitters: each clip's subject, or else its recording.
    layout : Layout
    recordings : list of Clip
        Whole and uncut. Loaded at first use.
    spans : list of Span
    format : str
    notes, skipped : list of (str, str)
        What was understood, by topic; and what was not read, with the reason.
    """

    def __init__(self, path: bytes, options: dict[str, Any], model: _core.Model | None,
                 resources: tuple[Any, Any, Any]) -> None:
        self._name = path
        self._arguments = (os.path.abspath(path), options, model, resources)
        with Run(*resources) as run:
            self._data = _read_converting(path, options, model, run)
            habits = _core.input_habits(self._data, run)
        account, infos = self._data.account(), self._data.infos()

        def each(*keys: str) -> Array:
            return np.array([next(filter(None, map(info.get, keys)), "") for info in infos], str)

        self.labels, self.subjects, self.names = each("label"), each("subject"), each("name")
        self.groups = each("subject", "recording", "name")
        self.layout = layout_of(account["layout"], habits)
        self.spans = [Span(*span) for span in self._data.spans()]
        self.format: str = account["format"]
        self.notes: list[tuple[str, str]] = account["notes"]
        self.skipped = [(name, reason) for name, reason, _ in account["skipped"]]
        self._bodiless = [name for name, _, is_empty in account["skipped"] if is_empty]

    @functools.cached_property
    def clips(self) -> list[Clip]:
        return self._load(whole=False)

    @functools.cached_property
    def recordings(self) -> list[Clip]:
        return self._load(whole=True)

    def _load(self, whole: bool) -> list[Clip]:
        with Run(*self._arguments[-1]) as run:
            return [clip_of(fields, self.layout) for fields in self._data.clips(whole, run)]

    def __len__(self) -> int:
        return len(self._data)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, (list, np.ndarray)) and np.ndim(index):
            return [self.clips[place] for place in np.arange(len(self))[index]]
        return self.clips[index]

    def __iter__(self) -> Iterator[Clip]:
        return iter(self.clips)

    def __reduce__(self) -> Any:
        return Dataset, self._arguments

    def __repr__(self) -> str:
        classes, subjects = (len(set(texts) - {""}) for texts in (self.labels, self.subjects))
        return (f"<Dataset of {len(self)} clips, {classes} classes and {subjects} subjects: "
                f"{self.layout.name!r} from {self.format}>")


def read(path: Path, *, model: "Predictor | None" = None, n_jobs: int | None = None,
         memory: int | str | None = None, verbose: bool | None = None, **options: Any) -> Dataset:
    """Read a folder, a file or an archive, in any format that the command line reads.

    Parquet files and pickles of plain data are read too; see `skelkern.convert`.

    Parameters
    ----------
    path : str or path-like
    model : fitted estimator, optional
        Read as its training data was read: in the same windows, units and so on.
    n_jobs, memory, verbose
        As for `SkeletonClassifier`.
    **options
        The command line's input options: `format`, `layout`, `labels`, `pattern`, `column`,
        `subjects`, `window`, `stride`, `stills`, `frames_per_row`, `fill_down`, `axes`,
        `encoding`, `up`, `mirror`, `units`, `picture_size`, `rate`, `min_confidence` and
        `skip_bad`. Lists are lists, `column` may be a dict from role to name, and `layout` may
        be the joints' names.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> data = read("sessions/", labels="spans.csv", subjects=[1, 3], picture_size=(1280, 720))
    """
    from ._predictors import model_of

    if "columns" in options:
        options["column"] = options.pop("columns")
    return Dataset(_values.existing(path), _options.reading_options(options),
                   None if model is None else model_of(model), (n_jobs, memory, verbose))
