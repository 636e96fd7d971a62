#!/usr/bin/env python3
"""Prints how `default` fares away from the clean Kinect clip, with nothing set.

Usage: tools/benchmarks/other_data.py DATA [sets] [made] [cameras] [rare]

DATA has `msr_action3d`, and `clips/` with a table for each of the sets named here.
"""
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from altered import amplified, cameras, sped_up, turned_on_the_spot, write_table
from exported import SKELKERN, Array, Clips, read_clips

SETS = {
    "jhmdb21": ["--protocol", "given"],
    "jhmdb14": ["--protocol", "given"],
    "wlasl100-hands": ["--protocol", "given"],
    "grasp-size": ["--protocol", "loso"],
    "bandai-styles": ["--protocol", "loso"],
    "sbu": ["--protocol", "loso"],
    "hdm05-11": ["--train-subjects", "bd,mm"],
}
ARM_WORDS = ("wave", "hammer", "catch", "punch", "high throw", "draw", "clap", "boxing")


def run(*arguments: object) -> Any:
    command = [SKELKERN, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def heading(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}")


def row(*cells: object) -> None:
    texts = [f"{100 * cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells]
    print(f"| {' | '.join(texts)} |", flush=True)


def leaders(result: Any) -> str:
    return ", ".join(f"{own['descriptor']} {own['share']:.0%}"
                     for own in result["influences"][:3] if own["share"] > 0)


def sets(data: Path, _clips: Clips, _folder: Path) -> None:
    heading("Set", "Accuracy", "95% interval", "Calibration error", "Mattered most")
    for name, protocol in SETS.items():
        result = run("evaluate", data / "clips" / f"{name}.csv.gz", *protocol)
        interval = " to ".join(f"{100 * end:.0f}" for end in result["accuracy_interval"])
        row(name, result["accuracy"], interval, result["calibration_error"], leaders(result))


def made(_data: Path, clips: Clips, folder: Path) -> None:
    """Each real clip is used once, with a label drawn at random."""
    random = np.random.default_rng(1)
    coins = random.integers(0, 2, len(clips.points))
    factors = random.uniform(0.5, 1.5, len(clips.points)).round(3)
    tasks: dict[str, tuple[Array, Callable[[Array, Any], Array]]] = {
        "as recorded, or twice as fast": (coins, lambda points, fast: sped_up(points, 1 + fast)),
        "as recorded, or three times as fast":
            (coins, lambda points, fast: sped_up(points, 1 + 2 * fast)),
        "as recorded, or turned by 90°":
            (coins, lambda points, turn: turned_on_the_spot(points, 90 * turn)),
        "as recorded, or turned by 30°":
            (coins, lambda points, turn: turned_on_the_spot(points, 30 * turn)),
        "labels shuffled; chance is 5":
            (random.permutation(clips.labels), lambda points, _: points),
        "`--numeric`: the movement scaled by 0.5 to 1.5": (factors, amplified),
    }
    heading("Labels", "Accuracy, or correlation", "Mattered most")
    for title, (labels, change) in tasks.items():
        table = write_table(folder / "made.csv", clips.joints, (
            (label, subject, change(points, label))
            for label, subject, points in zip(labels, clips.subjects, clips.points)))
        numeric = ["--numeric"] if labels is factors else []
        result = run("evaluate", table, "--protocol", "ten-splits", *numeric)
        row(title, f"{result['correlation']:.3f}" if numeric else result["accuracy"],
            leaders(result))


def through_cameras(_data: Path, clips: Clips, folder: Path) -> None:
    """The odd subjects train and the even are tested, and then the other way round."""
    everyone = list(zip(clips.labels, clips.subjects, clips.points))
    sides = [[clip for clip in everyone if int(clip[1]) % 2 == side] for side in (1, 0)]
    for side, own in enumerate(sides):
        table = write_table(folder / "own.csv", clips.joints, own)
        run("train", table, "-o", folder / f"{side}.h5")
    heading("Camera", "Arm actions", "All actions", "Unknown", "Mean score")
    for title, change in cameras(clips).items():
        answers = []
        for side, tested in enumerate(reversed(sides)):
            table = write_table(folder / "seen.csv", clips.joints,
                                ((label, who, change(points)) for label, who, points in tested))
            answers += run("predict", folder / f"{side}.h5", table)["predictions"]
        arms = [own for own in answers if any(word in own["truth"] for word in ARM_WORDS)]
        row(title, *(mean(float(own["label"] == own["truth"]) for own in some)
                     for some in (arms, answers)),
            mean(float(own["label"] == "unknown") for own in answers),
            mean(float(own["score"]) for own in answers))


def rare(_data: Path, clips: Clips, folder: Path) -> None:
    """Every other class keeps two of its training clips, of about fourteen."""
    scarce = sorted(set(clips.labels))[::2]
    kept = dict.fromkeys(scarce, 0)
    chosen = []
    for place in np.random.default_rng(1).permutation(len(clips.labels)):
        label, subject = clips.labels[place], clips.subjects[place]
        if label in kept and int(subject) % 2 == 1:
            kept[label] += 1
            if kept[label] > 2:
                continue
        chosen.append((label, subject, clips.points[place]))
    table = write_table(folder / "rare.csv", clips.joints, chosen)
    heading("`classifier.balance`", "Recall of rare classes", "Of common ones")
    for balance in ("0", "1"):
        result = run("evaluate", table, "--protocol", "odd-even",
                     "--set", f"classifier.balance={balance}")
        row(balance, *(mean(own["recall"] for own in result["classes"]
                            if (own["label"] in scarce) == is_rare) for is_rare in (True, False)))


PARTS = {"sets": sets, "made": made, "cameras": through_cameras, "rare": rare}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(PARTS):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        msr = read_clips([str(Path(sys.argv[1]) / "msr_action3d")])
        for part in sys.argv[2:] or PARTS:
            PARTS[part](Path(sys.argv[1]), msr, Path(scratch))
