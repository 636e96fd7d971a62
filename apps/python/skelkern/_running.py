"""The Python side of a call into the library: its resources, progress and warnings."""

import os
import sys
import time
import warnings
from typing import Any

from . import _values

QUIET_SECONDS = 1


class SkelkernWarning(UserWarning):
    """Something that skelkern skipped, repaired or assumed."""


def warn(message: str) -> None:
    """Blames the first caller outside the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SkelkernWarning, stacklevel=level)


class Run:
    """Use it in a `with` block, which takes its progress bar away again."""

    def __init__(self, n_jobs: Any = None, memory: Any = None, verbose: Any = None) -> None:
        self.n_jobs = -1 if n_jobs is None else _values.whole("n_jobs", n_jobs, -1024, 1024)
        if self.n_jobs == 0:
            raise _values.refusal("n_jobs", n_jobs, "a number of threads, or -1 for all")
        self.memory = b"" if memory is None else _values.text("memory", str(memory))
        self._verbose = verbose
        self._started = time.monotonic()
        self._bar: Any = None
        self._stage = ""
        self._said: set[str] = set()

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def warn(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            warn(message)

    def progress(self, stage: str, done: int, total: int) -> None:
        is_long = time.monotonic() - self._started > QUIET_SECONDS
        if not (is_long if self._verbose is None else self._verbose):
            return
        if self._bar is None:
            from tqdm.auto import tqdm
            unwatched = type("Bar", (tqdm,), {"monitor_interval": 0})  # leaves no thread behind
            # With None, tqdm draws only on a terminal or in a notebook.
            self._bar = unwatched(desc=stage, total=total, leave=False, miniters=1,
                                  disable=False if self._verbose else None)
        elif stage != self._stage or done < self._bar.n:
            self._bar.set_description(stage, refresh=False)
            self._bar.reset(total)
        self._stage = stage
        self._bar.update(done - self._bar.n)
