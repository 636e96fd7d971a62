"""Writes a clip as other programs do. Each takes a path with no extension, the points as frames ×
joints × axes with y up, and the joints' names."""

import json
import struct

import numpy as np
from scipy.io import savemat
from scipy.spatial.transform import Rotation


def motion(frames, joints, axes=3):
    """Numbers that every type holds exactly, and none of them zero."""
    return np.random.default_rng(frames).integers(2, 100, (frames, joints, axes)).astype(float)


def assert_same(found, points):
    np.testing.assert_allclose(found, points.reshape(len(points), -1), atol=1e-4)


def put(path, suffix, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(suffix).write_text(text, encoding="utf-8")


def save(path, array):
    path.parent.mkdir(parents=True, exist_ok=True)
    np.save(path, array)


def joined(values, separator):
    return separator.join(repr(float(value)) for value in np.ravel(values))


def in_image(pose):
    """x, y downwards and a confidence for each joint; all 0 for one that is missing."""
    rated = np.column_stack([pose[:, 0], -pose[:, 1], np.ones(len(pose))])
    return np.where(np.isnan(pose[:, :1]), 0, rated).ravel().tolist()


def npy(path, points, names):
    save(path, points)


def npy_flat(path, points, names):
    save(path, np.asfortranarray(points.reshape(len(points), -1).astype(">f8")))


def npy_frames(path, points, names):
    for frame, pose in enumerate(points):
        save(path / str(frame), pose.ravel())


def openpose_frame(path, poses):
    people = [{"person_id": [-1], "pose_keypoints_2d": in_image(pose)} for pose in poses]
    put(path, ".json", json.dumps({"version": 1.3, "people": people}))


def openpose(path, points, names):
    for frame, pose in enumerate(points):
        openpose_frame(path / f"video_{frame:012}_keypoints", [pose])


def alphapose(path, points, names):
    records = [
        {"image_id": f"{frame}.jpg", "keypoints": in_image(pose), "score": 3, "idx": [0.0]}
        for frame, pose in enumerate(points)
    ]
    put(path, ".json", json.dumps(sorted(records, key=lambda record: record["image_id"])))


def mmpose(path, points, names):
    z_up = points[..., [0, 2, 1]] * [1, -1, 1]
    scores = [1] * len(names)
    frames = [
        {"frame_id": frame, "instances": [{"keypoints": pose, "keypoint_scores": scores}]}
        for frame, pose in enumerate(z_up.tolist())
    ]
    meta = {"keypoint_id2name": dict(enumerate(names))}
    put(path, ".json", json.dumps({"meta_info": meta, "instance_info": frames}, indent="\t"))


def bvh(path, points, names):
    """A binary tree of joints, each turned at random and in its own order of channels."""
    random = np.random.default_rng(1)
    columns = []

    def branch(joint, above, origin):
        order = "".join(random.permutation(list("XYZ")))
        angles = random.uniform(-180, 180, (len(points), 3))
        columns.extend([above.inv().apply(points[:, joint] - origin), angles])
        turned = above * Rotation.from_euler(order, angles, degrees=True)
        lines = [f"{'JOINT' if joint else 'ROOT'} rig:{names[joint]}", "{", "OFFSET 1 2 3"]
        lines += ["CHANNELS 6 Xposition Yposition Zposition " + "rotation ".join(order + " ")]
        children = [child for child in (2 * joint + 1, 2 * joint + 2) if child < len(names)]
        for child in children:
            lines += branch(child, turned, points[:, joint])
        return lines + ([] if children else ["End Site", "{", "OFFSET 0 1 0", "}"]) + ["}"]

    lines = ["HIERARCHY", *branch(0, Rotation.identity(len(points)), 0)]
    lines += ["MOTION", f"Frames: {len(points)}", "Frame Time: 0.04"]
    put(path, ".bvh", "\n".join(lines + [joined(row, " ") for row in np.hstack(columns)]) + "\n")


def trc(path, points, names):
    lines = [
        "PathFileType\t4\t(X/Y/Z)\tclip",
        "DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits",
        f"25\t25\t{len(points)}\t{len(names)}\tmm",
        "Frame#\tTime\t" + "".join(name + "\t\t\t" for name in names),
        "\t\t" + "\t".join(f"{axis}{n + 1}" for n in range(len(names)) for axis in "XYZ"),
        "",
    ]
    for frame, pose in enumerate(points):
        lines.append(f"{frame + 1}\t{frame / 25}\t" + joined(pose * 1000, "\t").replace("nan", ""))
    put(path, ".trc", "\n".join(lines) + "\n")


def ts(path, points, names):
    channels = [joined(series, ",") for series in points.reshape(len(points), -1).T]
    tags = "@problemName clip\n@timeStamps false\n@univariate false\n@classLabel true a\n@data\n"
    put(path, ".ts", "# A comment\n" + tags + ":".join(channels).replace("nan", "?") + ":a\n")


def mat(path, points, names, compress=True):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = {"note": "first", "d_skel": points.transpose(1, 2, 0)}
    savemat(path.with_suffix(".mat"), content, do_compression=compress)


def table(path, points, names):
    header = ",".join(f"{name}_{axis}" for name in names for axis in "xyz"[: points.shape[2]])
    put(path, ".csv", "\n".join([header] + [joined(pose, ",") for pose in points]) + "\n")


def c3d(path, points, names, kind="intel", integers=False, first=1, more=()):
    """In millimetres, at 100 frames a second, with three analogue values after each frame. `more`
    has further lists of texts in the group POINT, each with its name."""
    order = ">" if kind == "mips" else "<"

    def reals(values):
        if kind != "dec":
            return np.asarray(values, order + "f4").tobytes()
        return (np.asarray(values, "<f4").ravel() * 4).view("<u2").reshape(-1, 2)[:, ::-1].tobytes()

    def record(group, name, body):
        start = struct.pack("bb", len(name), group) + name.encode()
        return start + struct.pack(order + "h", len(body) + 3) + body + b"\0"

    def texts(name, items):
        width = max(map(len, items))
        padded = "".join(item.ljust(width) for item in items).encode()
        return record(1, name, struct.pack("bbBB", -1, 2, width, len(items)) + padded)

    scale = 0.5 if integers else -1
    parameters = bytes([1, 80, 4, {"intel": 84, "dec": 85, "mips": 86}[kind]])
    parameters += record(-1, "POINT", b"") + texts("LABELS", names) + texts("UNITS", ["mm"])
    parameters += record(1, "SCALE", b"\4\0" + reals([scale]))
    parameters += b"".join(texts(*listed) for listed in more)
    header = b"\2\x50" + struct.pack(order + "5H", len(names), 3, first,
                                     min(first + len(points) - 1, 65535), 0)
    header += reals([scale]) + struct.pack(order + "2H", 6, 1) + reals([100])
    residuals = np.where(np.isnan(points[..., :1]), -1, 1)
    values = np.concatenate([np.nan_to_num(points) * 1000 / abs(scale), residuals], axis=2)
    rows = np.pad(values.reshape(len(points), -1), [(0, 0), (0, 3)], constant_values=7)
    frames = rows.round().astype(order + "i2").tobytes() if integers else reals(rows)
    path.parent.mkdir(parents=True, exist_ok=True)
    content = header.ljust(512, b"\0") + parameters.ljust(2048, b"\0") + frames
    path.with_suffix(".c3d").write_bytes(content + bytes(-len(content) % 512))


def pose(path, points, components, version=0.1):
    """`points` is frames × people × points × axes, and `components` has the names in each."""

    def text(word):
        return struct.pack("<H", len(word.encode())) + word.encode()

    content = struct.pack("<f4H", version, 640, 480, 0, len(components))
    for name, own in components.items():
        content += text(name) + text("XYZ"[: points.shape[3]] + "C")
        content += struct.pack("<3H", len(own), 1, 1) + b"".join(map(text, own))
        content += struct.pack("<5H", 0, 1, 255, 0, 0)
    content += struct.pack("<3H" if version == 0.1 else "<fIH", 25, *points.shape[:2])
    content += np.nan_to_num(points).astype("<f4").tobytes()
    content += (~np.isnan(points[..., 0])).astype("<f4").tobytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".pose").write_bytes(content)
