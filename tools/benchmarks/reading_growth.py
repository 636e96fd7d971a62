#!/usr/bin/python3
"""How the time and memory of reading grow when a synthetic file has ten times the frames.

    PYTHONPATH=build/python tools/benchmarks/reading_growth.py [FRAMES]

It needs GNU time, h5py, pandas and PyTables. Each time is the least of three runs.
"""

import json
import os
import pickle
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
from numpy.typing import NDArray

PROGRAM = Path(os.environ.get("SKELKERN_BIN", Path(__file__).parents[2] / "build/bin")) / "skelkern"
NAMES = [f"spot{joint}" for joint in range(17)]
Points = NDArray[np.float32]  # frames × 17 × 3
WRITERS: list[Callable[[Points], list[Any]]] = []


def writer(write: Callable[[Points], list[Any]]) -> Callable[[Points], list[Any]]:
    """It writes into the working folder, and gives the command that reads that."""
    WRITERS.append(write)
    return write


def info(name: str, *options: str) -> list[Any]:
    return [PROGRAM, "info", name, "--threads", "1", "--up", "y", *options]


def text_file(name: str, lines: Iterable[str]) -> str:
    Path(name).write_text("\n".join(lines) + "\n")
    return name


def numbered_rows(points: Points, start: str) -> Iterable[str]:
    return (start.format(n + 1, n / 100) + ",".join(pose.ravel().astype(str))
            for n, pose in enumerate(points))


@writer
def c3d(points: Points) -> list[Any]:
    header = struct.pack("<2B5Hf2Hf", 2, 80, 17, 0, 1, min(len(points), 65535), 0, -1, 3, 0, 100)
    frames = np.pad(points, [(0, 0), (0, 0), (0, 1)], constant_values=1).tobytes()
    Path("a.c3d").write_bytes(header.ljust(512, b"\0") + b"\1P\1T".ljust(512, b"\0") + frames)
    return info("a.c3d", "--layout", "plain")


@writer
def pose(points: Points) -> list[Any]:
    name, form, *names = (struct.pack("<H", len(text)) + text.encode()
                          for text in ("BODY", "XYZC", *NAMES))
    header = struct.pack("<f4H", 0.2, 1, 1, 0, 1) + name + form + struct.pack("<3H", 17, 0, 0)
    body = struct.pack("<fIH", 25, len(points), 1) + points.tobytes()
    Path("a.pose").write_bytes(header + b"".join(names) + body + (points[..., 0] + 1).tobytes())
    return info("a.pose")


@writer
def json_tree(points: Points) -> list[Any]:
    frames = [{"landmarks": [dict(zip("xyz", point)) for point in pose]}
              for pose in points.tolist()]
    return info(text_file("a.json", [json.dumps({"frames": frames})]), "--layout", "plain")


@writer
def points_in_cells(points: Points) -> list[Any]:
    rows = (",".join(f'"{tuple(point)}"' for point in pose) for pose in points.tolist())
    return info(text_file("a.csv", [",".join(NAMES), *rows]))


@writer
def yolo(points: Points) -> list[Any]:
    for frame, pose in enumerate(points, 1):
        text_file(f"take_{frame}.txt", ["0 0.5 0.5 1 1 " + " ".join(pose.ravel().astype(str))])
    return info(".", "--layout", "plain")


@writer
def motive(points: Points) -> list[Any]:
    names = "".join(f",A:{name}" * 3 for name in NAMES)
    header = ["," + ",Bone" * 51, "," + names, "," + ",Position" * 51, "Frame,Time" + ",X,Y,Z" * 17]
    return info(text_file("a.csv", [*header, *numbered_rows(points, "{},{},")]))


@writer
def vicon(points: Points) -> list[Any]:
    header = ["Devices", "Trajectories", "100", "," + "".join(f",A:{name},," for name in NAMES),
              "Frame,Sub Frame" + ",X,Y,Z" * 17]
    return info(text_file("a.csv", [*header, *numbered_rows(points, "{},0,")]))


@writer
def npz_stack(points: Points) -> list[Any]:
    np.savez("a.npz", X=points.reshape(-1, 50, 17, 3), y=np.arange(len(points) // 50) % 7)
    return info("a.npz", "--layout", "plain")


@writer
def deeplabcut(points: Points) -> list[Any]:
    columns = pd.MultiIndex.from_product([["net"], NAMES, ["x", "y", "likelihood"]])
    pd.DataFrame(points.reshape(-1, 51), columns=columns).to_hdf("a.h5", key="df", format="table")
    return info("a.h5")


@writer
def sleap(points: Points) -> list[Any]:
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("tracks", data=points.T[None, :2], compression="gzip")
        file["node_names"] = NAMES
    return info("a.h5")


def labelled(points: Points, lines: Iterable[str]) -> list[Any]:
    np.save("a.npy", points)
    return info("a.npy", "--layout", "plain", "--rate", "25", "--labels", text_file("l.txt", lines))


@writer
def boris(points: Points) -> list[Any]:
    rows = (f"{n / 25},a,{'STOP' if n % 20 else 'START'}" for n in range(0, len(points), 10))
    return labelled(points, ["Time,Behavior,Status", *rows])


@writer
def elan(points: Points) -> list[Any]:
    return labelled(points, (f"t\t\t{40 * n}\t{40 * n + 400}\t400\ta"
                             for n in range(0, len(points), 20)))


@writer
def frame_labels(points: Points) -> list[Any]:
    return labelled(points, ["frame,a,b", *(f"{n},{n // 20 % 2},0" for n in range(len(points)))])


@writer
def pyskl(points: Points) -> list[Any]:
    clips = points.reshape(-1, 1, 50, 17, 3)
    Path("a.pkl").write_bytes(pickle.dumps([{"keypoint": clip, "label": 1} for clip in clips]))
    return ["sh", "-c", 'rm -rf out && "$0" -m skelkern.convert a.pkl out', sys.executable]


def measure(write: Callable[[Points], list[Any]], frames: int) -> NDArray[np.float64]:
    """Bytes of input, seconds, and the peak of memory."""
    steps = np.random.default_rng(0).normal(0, 0.002, (frames, 17, 3))
    points = (0.6 + 0.3 * np.sin(steps.cumsum(axis=0) + np.arange(51).reshape(17, 3))).astype("f4")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        command = ["/usr/bin/time", "--format", "%M", *write(points)]
        size = sum(file.stat().st_size for file in Path().iterdir())
        runs = []
        for _ in range(3):
            start = time.perf_counter()
            done = subprocess.run(command, capture_output=True, text=True)
            if done.returncode != 0:
                sys.exit(done.stderr)
            runs.append((time.perf_counter() - start, 1024 * int(done.stderr.split()[-1])))
    return np.array([size, *min(runs)])


def main() -> None:
    frames = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    os.environ["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    print("| Form | Larger file | Its time | Its memory | Size grew | Time grew | Memory grew |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for write in WRITERS:
        small, large = measure(write, frames), measure(write, 10 * frames)
        growth = " | ".join(f"{ratio:.1f}×" for ratio in large / small)
        print(f"| {write.__name__} | {large[0] / 1e6:.0f} MB | {large[1]:.2f} s "
              f"| {large[2] / 1e6:.0f} MB | {growth} |", flush=True)


if __name__ == "__main__":
    main()
