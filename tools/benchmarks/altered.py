"""Clips as another camera, room or tempo would give them. A clip is frames × joints × 3, y up."""
import csv
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from exported import Array, Clips

Change = Callable[[Array], Array]


def write_table(path: Path, joints: list[str], clips: Iterable[tuple[object, str, Array]]) -> Path:
    """Each clip is a label, a subject and points. A NaN leaves its cell empty."""
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["clip", "label", "subject", "frame",
                        *(f"{joint}_{axis}" for joint in joints for axis in "xyz")])
        for number, (label, subject, points) in enumerate(clips):
            for frame, pose in enumerate(points.reshape(len(points), -1).tolist()):
                cells = ["" if value != value else f"{value:.6g}" for value in pose]
                table.writerow([f"c{number}", label, subject, frame, *cells])
    return path


def turned(points: Array, axis: int, degrees: float) -> Array:
    """About x, y or z, through the origin."""
    a, b = (other for other in range(3) if other != axis)
    plane = (points[..., a] + 1j * points[..., b]) * np.exp(1j * np.radians(degrees))
    result = points.copy()
    result[..., a], result[..., b] = plane.real, plane.imag
    return result


def turned_on_the_spot(points: Array, degrees: float) -> Array:
    spot = np.nanmean(points, axis=(0, 1))
    return np.asarray(turned(points - spot, 1, degrees) + spot)


def sped_up(points: Array, factor: float) -> Array:
    """Takes whole frames, so that no smoothing gives the speed away."""
    return np.asarray(points[np.arange(0, len(points), factor).astype(int)])


def amplified(points: Array, factor: float) -> Array:
    """Each joint strays so many times as far from its mean place."""
    mean = np.nanmean(points, axis=0)
    return np.asarray(mean + factor * (points - mean))


def cameras(clips: Clips) -> dict[str, Change]:
    random = np.random.default_rng(1)

    def named(*parts: str) -> list[int]:
        return [place for place, joint in enumerate(clips.joints) if joint.startswith(parts)]

    def hiding(*parts: str) -> Change:
        def hide(points: Array) -> Array:
            result = points.copy()
            result[:, named(*parts)] = np.nan
            return result
        return hide

    def shaking(heights: float, chance: float) -> Change:
        def shake(points: Array) -> Array:
            height = np.nanmedian(np.ptp(points[..., 1], axis=1))
            hit = random.random(points.shape[:2])[..., None] < chance
            return np.asarray(points + hit * random.normal(0, heights * height, points.shape))
        return shake

    def swap_sides(points: Array) -> Array:
        result = points.copy()
        for limb in (("elbow", "wrist", "hand"), ("knee", "ankle", "foot")):
            left = [place for place in named(*limb) if clips.joints[place].endswith("left")]
            right = [clips.joints.index(clips.joints[place][:-4] + "right") for place in left]
            for frame in np.flatnonzero(random.random(len(points)) < 0.04):
                result[frame:frame + 2, left + right] = points[frame:frame + 2, right + left]
        return result

    return {
        "clean": lambda points: points,
        "pitched by 20°": lambda points: turned(points, 0, 20),
        "rolled by 15°": lambda points: turned(points, 2, 15),
        "jitter of 2% of the height": shaking(0.02, 1),
        "spikes in 1% of the points": shaking(0.5, 0.01),
        "limbs swapped in 8% of the frames": swap_sides,
        "no legs": hiding("knee", "ankle", "foot"),
        "waist up": hiding("knee", "ankle", "foot", "hip"),
        "no arms": hiding("elbow", "wrist", "hand"),
        "a portrait picture for a landscape one": lambda points: points * [3.16, 1, 3.16],
        "turned by 120°, 5 m away, in mm":
            lambda points: 1000 * (turned(points, 1, 120) + [4, 0, 3]),
    }
