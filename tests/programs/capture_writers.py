"""Writes a clip as other programs do. Each takes a path with no extension, the points as frames ×
joints × axes with y up, and the joints' names."""

import json

import numpy as np
from scipy.io import savemat
from scipy.spatial.transform import Rotation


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
