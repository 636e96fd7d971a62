#!/usr/bin/python3
"""Prints the tables of docs/performance.md: every time beside a baseline timed in the same run."""
import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import h5py  # noqa: E402

import baseline  # noqa: E402
from exported import PROGRAMS, SKELKERN, Array, read_clips  # noqa: E402

HERE = Path(__file__).resolve().parent
USERS_ENVIRONMENT = {name: value for name, value in os.environ.items()
                     if not name.endswith("_NUM_THREADS")}


@dataclass(frozen=True)
class Bench:
    data: str
    features: Path
    repeats: int

    def seconds(self, *arguments: str, threads: int) -> float:
        """The wall time of a whole command."""
        command = [SKELKERN, *arguments, self.data, "--threads", str(threads)]
        self.features.unlink(missing_ok=True)
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=USERS_ENVIRONMENT)
        return time.perf_counter() - began

    def extract(self, preset: str, threads: int = 1) -> float:
        return self.seconds("extract", "--preset", preset, "-o", str(self.features),
                            threads=threads)

    def evaluate(self, preset: str, threads: int = 1) -> float:
        return self.seconds("evaluate", "--preset", preset, "--protocol", "ten-splits",
                            threads=threads)


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def compare_extraction(bench: Bench) -> float:
    """Returns NumPy's seconds for one SCK."""
    clips = read_clips([bench.data])
    root, limbs = clips.root, clips.limbs
    baselines: dict[str, Callable[[Array], Array]] = {
        "textbook-dck": lambda clip: baseline.dck(clip, limbs),
        "textbook-sck": lambda clip: baseline.sck(clip, root)}
    heading("Whole `extract`", "skelkern", "NumPy, descriptors alone", "Ratio",
            "Worst gap in distances")
    for preset, describe in baselines.items():
        for clip in clips.points[:40]:  # warms the caches and the allocator
            describe(clip)
        expected: list[Array] = []
        theirs = ours = 0.0
        # The two sides take turns, so that a machine whose speed drifts treats them alike.
        for turn in range(1, bench.repeats + 1):
            some = clips.points[len(expected):len(clips.points) * turn // bench.repeats]
            began = time.perf_counter()
            expected += [describe(clip) for clip in some]
            theirs += time.perf_counter() - began
            ours += bench.extract(preset) / bench.repeats
        with h5py.File(bench.features) as file:
            gap = baseline.worst_gap(file["features"][:], expected)
        row(f"`{preset}`", f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}×",
            f"{gap:.4%} of the mean")
    return theirs / len(clips.points)


def compare_evaluation(bench: Bench) -> None:
    aeon = os.environ.get("SKELKERN_AEON_PYTHON")
    ours: dict[str, list[float]] = {"sck": [], "default": []}
    theirs = []
    command = [aeon, str(HERE / "minirocket.py"), "--on-cue", bench.data] if aeon else ["true"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as rival:
        for _ in range(bench.repeats):
            if aeon and rival.stdin and rival.stdout:
                os.write(rival.stdin.fileno(), b"\n")
                theirs.append(json.loads(rival.stdout.readline())["seconds"])
            for preset, times in ours.items():
                times.append(bench.evaluate(preset))
    heading("Whole `evaluate`, ten splits", "skelkern", "MiniRocket", "Ratio")
    for preset, times in ours.items():
        own, other = statistics.median(times), statistics.median(theirs or [0])
        row(f"`{preset}`", f"{own:.2f} s", f"{other:.2f} s" if aeon else "skipped",
            f"{other / own:.1f}×" if aeon else "")


def compare_threads(bench: Bench) -> None:
    works = {"`evaluate`, `default`": partial(bench.evaluate, "default"),
             "`evaluate`, `sck`": partial(bench.evaluate, "sck"),
             "`extract`, `textbook-sck`": partial(bench.extract, "textbook-sck"),
             "`extract`, `textbook-dck`": partial(bench.extract, "textbook-dck")}
    heading("Work", "Two threads against one")
    for name, work in works.items():
        gain = statistics.median(work(1) / work(2) for _ in range(2 * bench.repeats + 1))
        row(name, f"{gain:.2f}×")


def peak_memory(bench: Bench) -> None:
    # A child's peak starts at its parent's size, so a small parent stands between.
    measure = ("import resource, subprocess, sys\n"
               "subprocess.run(sys.argv[1:], check=True, capture_output=True)\n"
               "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
    command = [SKELKERN, "evaluate", bench.data, "--protocol", "ten-splits"]
    kilobytes = int(subprocess.check_output([sys.executable, "-c", measure, *command]))
    print(f"\nEvaluating `default` on all threads peaks at {kilobytes / 1024:.0f} MB.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=(
        "SKELKERN_AEON_PYTHON names a Python that has aeon; without it MiniRocket is skipped. "
        "SKELKERN_BIN names the folder of the programs."))
    parser.add_argument("data", nargs="?", help="MSR-Action3D; by default, a synthetic set like it")
    parser.add_argument("--repeats", type=int, default=5, help="runs of each command")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        data = options.data or f"{folder}/synthetic"
        if not options.data:
            subprocess.run([SKELKERN, "synth", "--format", "msr-action3d", "--classes", "20",
                            "--clips", "560", "-o", data], check=True, capture_output=True)
        print(f"Data: {Path(data).name}. One thread unless stated.")
        bench = Bench(data, Path(folder) / "features.h5", options.repeats)
        one_sck = compare_extraction(bench)
        compare_evaluation(bench)
        compare_threads(bench)
        peak_memory(bench)
        stages = PROGRAMS / "benchmark_stages"
        if stages.exists():
            subprocess.run([stages, data, str(one_sck)], check=True)
            subprocess.run([PROGRAMS / "benchmark_streaming"], check=True)
            package = {"PYTHONPATH": str(PROGRAMS.parent / "python")}
            subprocess.run([HERE / "python_call.py", data, str(options.repeats)], check=True,
                           env=USERS_ENVIRONMENT | package)
        else:
            print("\nThe rest is skipped: configure with -DSKELKERN_BENCHMARKS=ON.")


if __name__ == "__main__":
    main()
