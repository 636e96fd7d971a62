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

    def seconds(self, *arguments: str, threads: int = 1, libraries: Path | None = None) -> float:
        """The wall time of a whole command."""
        command = [SKELKERN, *arguments, self.data, "--threads", str(threads)]
        extra = {"LD_LIBRARY_PATH": str(libraries)} if libraries else {}
        self.features.unlink(missing_ok=True)
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=USERS_ENVIRONMENT | extra)
        return time.perf_counter() - began

    def extract(self, preset: str, threads: int = 1, libraries: Path | None = None) -> float:
        return self.seconds("extract", "--preset", preset, "-o", str(self.features),
                            threads=threads, libraries=libraries)

    def gain_of_two_threads(self, preset: str, libraries: Path | None) -> float:
        return statistics.median(self.extract(preset, 1, libraries)
                                 / self.extract(preset, 2, libraries)
                                 for _ in range(2 * self.repeats + 1))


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
    rival = None
    if aeon:
        rival = json.loads(subprocess.check_output([aeon, HERE / "minirocket.py", bench.data]))
    heading("Whole `evaluate`, ten splits", "skelkern", "MiniRocket", "Ratio")
    for preset in ("sck", "default"):
        arguments = ("evaluate", "--preset", preset, "--protocol", "ten-splits")
        ours = statistics.median(bench.seconds(*arguments) for _ in range(bench.repeats))
        row(f"`{preset}`", f"{ours:.2f} s", f"{rival['seconds']:.2f} s" if rival else "skipped",
            f"{rival['seconds'] / ours:.1f}×" if rival else "")


def compare_threads(bench: Bench) -> None:
    builds = sorted(Path("/usr/lib").glob("*/openblas-*/libopenblas.so.0"))
    presets = ("textbook-sck", "textbook-dck", "default")
    heading("`extract`, two threads against one", *(f"`{preset}`" for preset in presets))
    for folder in [build.parent for build in builds] or [None]:  # type: ignore[list-item]
        gains = (bench.gain_of_two_threads(preset, folder) for preset in presets)
        row(folder.name if folder else "the system's BLAS", *(f"{gain:.2f}×" for gain in gains))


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
        else:
            print("\nStages and latency skipped: configure with -DSKELKERN_BENCHMARKS=ON.")


if __name__ == "__main__":
    main()
