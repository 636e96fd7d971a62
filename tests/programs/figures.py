"""A synthetic person who waves, with hands, in the joints of any layout; and tables of such."""

import csv

import numpy as np

FINGERS = ["thumb", "index_finger", "middle_finger", "ring_finger", "pinky"]
HAND = ["wrist"] + [
    f"{finger}_{part}"
    for finger in FINGERS
    for part in ("cmc mcp ip tip" if finger == "thumb" else "mcp pip dip tip").split()
]


def sided(parts):
    return [f"{part}_{side}" for part in parts.split() for side in ("left", "right")]


def side_by_side(parts):
    return [f"{part}_{side}" for side in ("left", "right") for part in parts.split()]


COCO = ["nose"] + sided("eye ear shoulder elbow wrist hip knee ankle")
POSE = (
    ["nose"]
    + side_by_side("eye_inner eye eye_outer")
    + sided("ear mouth shoulder elbow wrist pinky index thumb hip knee ankle heel foot_index")
)
FEET = side_by_side("big_toe small_toe heel")
BODY_25B = COCO + ["neck", "head_top"] + FEET
BODY_18 = (
    "nose neck shoulder_right elbow_right wrist_right shoulder_left elbow_left wrist_left "
    "hip_right knee_right ankle_right hip_left knee_left ankle_left eye_right eye_left ear_right "
    "ear_left"
).split()
BODY_25 = BODY_18[:8] + ["pelvis"] + BODY_18[8:] + FEET
H36M = (
    "pelvis hip_right knee_right ankle_right hip_left knee_left ankle_left spine thorax neck head"
).split() + side_by_side("shoulder elbow wrist")
FACE = [f"face_{number}" for number in range(468)]


def hand_of(side):
    return [f"{'hand_wrist' if joint == 'wrist' else joint}_{side}" for joint in HAND]


# In metres, y up, facing +z with the left side at +x.
MIDDLE = dict(
    pelvis=(0.95, 0),
    spine=(1.2, 0),
    thorax=(1.42, 0),
    neck=(1.5, 0),
    head=(1.66, 0),
    head_top=(1.76, 0),
    nose=(1.62, 0.1),
)
LEFT = dict(
    eye_inner=(0.02, 1.66, 0.08),
    eye=(0.03, 1.66, 0.08),
    eye_outer=(0.05, 1.66, 0.07),
    ear=(0.08, 1.64, 0),
    mouth=(0.03, 1.58, 0.08),
    shoulder=(0.18, 1.44, 0),
    elbow=(0.22, 1.16, 0.04),
    hip=(0.1, 0.94, 0),
    knee=(0.11, 0.53, 0.09),
    ankle=(0.11, 0.12, 0),
    heel=(0.11, 0.07, -0.04),
    foot_index=(0.12, 0.04, 0.16),
    big_toe=(0.09, 0.04, 0.16),
    small_toe=(0.15, 0.04, 0.13),
)


def hand_shape(curl):
    """About its wrist, with the fingers along y."""
    points = {"wrist": np.zeros(3), "palm": np.array([0, 0.045, 0])}
    for number, finger in enumerate(FINGERS):
        at = np.array([0.02 * (number - 2), 0.085, 0] if number else [-0.025, 0.025, 0])
        for step, length in enumerate((0.038, 0.025, 0.021, 0)):
            points[HAND[1 + 4 * number + step]] = at
            bend = curl * (step + 1)
            at = at + length * np.array([0 if number else -0.5, np.cos(bend), np.sin(bend)])
    return points


def pose(phase, arm):
    points = {name: np.array([0, y, z]) for name, (y, z) in MIDDLE.items()}
    for number, name in enumerate(FACE):
        turn, radius = 2.4 * number, 0.08 * np.sqrt(number / 468)
        points[name] = points["nose"] + [radius * np.cos(turn), radius * np.sin(turn), -radius / 2]
    for side, sign in (("left", 1), ("right", -1)):
        own = {name: np.array([sign * x, y, z]) for name, (x, y, z) in LEFT.items()}
        lift = 0.5 + (1.6 * np.sin(np.pi * phase) if side == arm else 0)
        own["wrist"] = own["elbow"] + 0.26 * np.array([sign * 0.2, -np.cos(lift), np.sin(lift)])
        for name, at in hand_shape(0.3 * phase).items():
            own["hand_wrist" if name == "wrist" else name] = own["wrist"] + at * [sign, -1, 1]
        own.update(pinky=own["pinky_mcp"], index=own["index_finger_mcp"], thumb=own["thumb_mcp"])
        points.update({f"{name}_{side}": at for name, at in own.items()})
    return points


def person(names, frames=12, arm="right", seed=0):
    """frames × joints × 3, two metres from the origin, with a millimetre of noise."""
    poses = [pose(phase, arm) for phase in np.linspace(0, 1, frames)]
    points = np.array([[each[name] for name in names] for each in poses]) + [0.5, 0.1, -2]
    return (points + np.random.default_rng(seed).normal(0, 0.001, points.shape)).round(4)


def hand(names, frames=12):
    shapes = [hand_shape(curl) for curl in np.linspace(0, 0.5, frames)]
    return (
        np.array([[shape[name] for name in names] for shape in shapes]) + [0.4, 0.6, 0.1]
    ).round(4)


def in_picture(points):
    """With y down and z away, as MediaPipe has them."""
    return points * [1, -1, -1] + [0, 2, 0]


def in_pixels(frames):
    """COCO's joints in 2-D."""
    return (in_picture(person(COCO, frames))[..., :2] * 200 + [320, 20]).round(1)


def headings(names, axes="xyz"):
    return [f"{name}_{axis}" for name in names for axis in axes]


def write_rows(path, rows, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w", newline="", encoding=encoding) as file:
        csv.writer(file).writerows(rows)
    return path


def write_clip(path, points=None, names=COCO, **columns):
    """A wide table. Each further column is one value for all rows, or a list of them."""
    points = person(names) if points is None else points
    values = [each if isinstance(each, list) else [each] * len(points) for each in columns.values()]
    rows = [[*extra, *frame.ravel()] for frame, *extra in zip(points, *values)]
    return write_rows(path, [[*columns, *headings(names, "xyz"[: points.shape[2]])], *rows])


def read_back(skelkern, folder, data, *options):
    """What is read from some data: for each joint, rows × axes, with NaN where it is missing."""
    skelkern("convert", data, "-o", folder / ".read.csv", *options)
    with open(folder / ".read.csv", newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    axes = "xyz" if any(key.endswith("_z") for key in rows[0]) else "xy"
    return {
        key[:-2]: np.array(
            [[row[key[:-1] + axis] or "nan" for axis in axes] for row in rows], float
        )
        for key in rows[0]
        if key.endswith("_x")
    }


def assert_joints(found, names, points):
    np.testing.assert_allclose(np.stack([found[name] for name in names], 1), points, atol=1e-5)
