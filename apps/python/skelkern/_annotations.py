"""The annotation file of pyskl and MMAction2, as a table for each clip."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ._core import Error, joints_in
from ._values import Array, real_array

USUAL_LAYOUTS = {(17, 2): "coco-17", (17, 3): "h36m-17", (25, 3): "kinect-v2"}


def annotations_in(content: Any) -> list[dict[str, Any]] | None:
    listed = content.get("annotations", [content]) if isinstance(content, dict) else content
    if isinstance(listed, list) and listed and all(
            isinstance(item, dict) and "keypoint" in item for item in listed):
        return listed
    return None


def file_name(text: str) -> str:
    return re.sub(r"[^\w -]", "_", text)[:60] or "_"


def text_cell(value: Any) -> str:
    """Behind a `'` if a spreadsheet would take it for a formula."""
    text = "" if value is None else str(value)
    return "'" + text if isinstance(value, str) and text.startswith(tuple("=+-@\t\r")) else text


def _bodies(annotation: dict[str, Any]) -> tuple[Array, Sequence[str]]:
    """People × frames × joints × values, and what these values are."""
    points = real_array("keypoint", annotation["keypoint"])
    if points.ndim != 4 or points.shape[3] not in (2, 3):
        raise Error(f"`keypoint` has the shape {points.shape}; expected people × frames × joints "
                    "× 2 or 3")
    values = list("xyz"[:points.shape[3]])
    if "keypoint_score" in annotation:
        scores = real_array("keypoint_score", annotation["keypoint_score"])
        if scores.shape != points.shape[:3]:
            raise Error(f"`keypoint_score` has the shape {scores.shape}; expected "
                        f"{points.shape[:3]}")
        return np.concatenate([points, scores[..., None]], axis=3), [*values, "score"]
    third = points[..., 2:]
    if third.size and 0 <= np.nanmin(third) and np.nanmax(third) < 1.5 and np.nanmax(points) > 20:
        values[2] = "score"  # beside pixels
    return points, values


def _write_table(annotation: dict[str, Any], name: str, path: Path) -> None:
    bodies, values = _bodies(annotation)
    layout = USUAL_LAYOUTS.get((bodies.shape[2], 3 if "z" in values else 2))
    joints = joints_in(layout) if layout else [f"joint_{n}" for n in range(bodies.shape[2])]
    label = annotation.get("label")
    if isinstance(label, (list, np.ndarray)):
        if len(label) != 1:
            raise Error(f"it has {len(label)} labels; expected one")
        label = label[0]
    ntu_name = re.search(r"S\d{3}C\d{3}P(\d{3})R\d{3}A\d{3}", name)
    subject = annotation.get("subject", int(ntu_name[1]) if ntu_name else None)
    seen = np.nan_to_num(bodies).any(axis=(2, 3))  # those who are absent are zeros
    with open(path, "x", newline="", encoding="utf-8", errors="replace") as file:
        table = csv.writer(file)
        table.writerow(["clip", "label", "frame", "body", "subject",
                        *(f"{joint}_{value}" for joint in joints for value in values)])
        for frame in range(bodies.shape[1] if len(bodies) else 0):
            for body in np.flatnonzero(seen[:, frame]).tolist() or [0]:
                pose = bodies[body, frame] if seen[body, frame] else bodies[0, frame] * np.nan
                table.writerow([text_cell(name), text_cell(label), frame, body, text_cell(subject),
                                *pose.ravel().astype(str)])


def write_annotations(annotations: list[dict[str, Any]], split: Any, folder: Path) -> None:
    """If no clip is in two of the lists in `split`, each of these becomes a folder."""
    lists = split if isinstance(split, dict) else {}
    pairs = [(str(name), side) for side, names in lists.items() if isinstance(names, list)
             for name in names]
    sides = dict(pairs) if len(dict(pairs)) == len(pairs) else {}
    for number, annotation in enumerate(annotations, 1):
        name = str(annotation.get("frame_dir", annotation.get("filename", f"clip{number}")))
        own = folder / file_name(sides[name]) if name in sides else folder
        own.mkdir(parents=True, exist_ok=True)
        path = own / f"{file_name(name)}.csv"
        try:
            _write_table(annotation, name,
                         path.with_suffix(f".{number}.csv") if path.exists() else path)
        except Error as cause:
            raise Error(f"annotation {number}: {cause}") from None
