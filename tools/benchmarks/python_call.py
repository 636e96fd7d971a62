#!/usr/bin/python3
"""Times the Python package against the command line, on MSR-Action3D's odd and even subjects.

    PYTHONPATH=build/python tools/benchmarks/python_call.py DATA/msr_action3d [ROUNDS]

Both sides read, train and predict, and they take turns. Without a folder, it makes synthetic files
in the same format. It fails if the two give different labels.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np

import skelkern

PROGRAM = Path(os.environ.get("SKELKERN_BIN", Path(__file__).parents[2] / "build/bin")) / "skelkern"
ODD, EVEN = "1,3,5,7,9", "2,4,6,8,10"
Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def run(*arguments: str | Path) -> str:
    return subprocess.run([PROGRAM, *arguments], check=True, stdout=subprocess.PIPE,
                          text=True).stdout


def by_command(data: Path, model: Path) -> list[str]:
    run("train", data, "--subjects", ODD, "-o", model)
    answer = json.loads(run("predict", model, data, "--subjects", EVEN, "--json"))
    return [prediction["label"] for prediction in answer["predictions"]]


def by_package(data: Path) -> list[str]:
    odd, even = skelkern.read(data, subjects=ODD), skelkern.read(data, subjects=EVEN)
    model = skelkern.SkeletonClassifier(layout=odd.layout, verbose=False)
    return list(model.fit(odd.clips, odd.labels, groups=odd.subjects).predict(even.clips))


def time_pushes(data: Path, model_file: Path) -> None:
    """The test clips one after another, as plain arrays, with a second's rest after each."""
    model = skelkern.load(model_file)
    assert isinstance(model, skelkern.SkeletonClassifier)
    clips = skelkern.read(data, subjects=EVEN).clips
    frames = np.array([frame for clip in clips for frame in [*clip, *[clip[-1]] * 30]])
    stream = skelkern.Stream(model)
    seconds = np.array([timed(lambda: stream.push(frame))[0] for frame in frames])
    print(f"Stream.push over {len(frames)} frames: mean {1000 * seconds.mean():.3f} ms, "
          f"99th percentile {1000 * np.percentile(seconds, 99):.3f} ms")


def main(folder: str = "", rounds: str = "5") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        data, model = Path(folder or f"{scratch}/synthetic"), Path(scratch, "model.h5")
        if not folder:
            run("synth", "-o", data, "--format", "msr-action3d")
        ratios = []
        for _ in range(int(rounds)):
            command, expected = timed(lambda: by_command(data, model))
            package, labels = timed(lambda: by_package(data))
            if labels != expected:
                sys.exit("the package and the command line give different labels")
            ratios.append(package / command)
            print(f"command line {command:.2f} s, package {package:.2f} s")
        print(f"{'Synthetic data. ' * (not folder)}The same {len(labels)} labels, in "
              f"{statistics.median(ratios):.2f} times the command line's time "
              f"({min(ratios):.2f} to {max(ratios):.2f})")
        time_pushes(data, model)


if __name__ == "__main__":
    main(*sys.argv[1:])
