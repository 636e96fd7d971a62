"""Clips for the Python rivals, read by skelkern itself so that both sides see the same data."""
import csv
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
PROGRAMS = Path(os.environ.get("SKELKERN_BIN", Path(__file__).resolve().parents[2] / "build/bin"))
SKELKERN = str(PROGRAMS / "skelkern")


@dataclass(frozen=True)
class Clips:
    joints: list[str]
    points: list[Array]  # frames × joints × 3
    labels: list[str]
    subjects: list[str]

    def first_of(self, *names: str) -> int:
        """The place of the first of these joints that the layout has."""
        return next(self.joints.index(name) for name in names if name in self.joints)

    @property
    def root(self) -> int:
        return self.first_of("hip_center", "spine")

    @property
    def limbs(self) -> list[int]:
        parts = [("elbow",), ("hand", "wrist"), ("knee",), ("foot", "ankle")]
        return sorted(self.first_of(*(f"{name}_{side}" for name in names))
                      for names in parts for side in ("left", "right"))


def read_clips(data: list[str]) -> Clips:
    """`data` is a path and any input options. The clips must be of one whole 3-D person."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "clips.csv"
        subprocess.run([SKELKERN, "convert", *data, "-o", table], check=True,
                       stdout=subprocess.DEVNULL)
        with table.open(encoding="utf-8-sig", newline="") as lines:
            rows = list(csv.DictReader(lines))
    joints = [column[:-2] for column in rows[0] if column.endswith("_x")]
    columns = [f"{joint}_{axis}" for joint in joints for axis in "xyz"]
    by_name: dict[str, list[dict[str, str]]] = {}
    for row in rows:  # background has no name, and the rows of overlapping clips take turns
        by_name.setdefault(row["clip"], []).append(row)
    clips = [frames for name, frames in by_name.items() if name]
    points = [np.array([[float(row[column] or "nan") for column in columns] for row in clip])
              .reshape(len(clip), -1, 3) for clip in clips]
    return Clips(joints, points, [clip[0]["label"] for clip in clips],
                 [clip[0]["subject"] for clip in clips])
