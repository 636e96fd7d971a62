"""Arrays, JSON and motion capture as people have them: varied, untidy, damaged or too large."""

import json
import pickle
import shutil
import struct

import capture_writers as write
import numpy as np
import pytest
from capture_writers import assert_same, motion

NAMES = ["pelvis", "head", "hip_left", "hip_right", "paw"]
PLAIN = ["--layout", "plain", "--up", "y"]


@pytest.mark.parametrize("kind", ["<f2", ">f4", ">f8", "u1", ">i2", "<i8"])
@pytest.mark.parametrize("order", "CF")
def test_arrays_of_any_type_and_order(read, data, kind, order):
    points = motion(6, 5)
    np.save(data / "a", np.array(points, dtype=kind, order=order))
    assert_same(read(data, *PLAIN), points)


@pytest.mark.parametrize("pose, others", [(0, 21), (0, 42), (33, 0), (33, 42), (33, 510)])
@pytest.mark.parametrize("writer", [write.npy, write.npy_frames])
def test_mediapipe_rows_change_their_stride(read, data, pose, others, writer):
    points = motion(12, pose + others)
    visibility = np.ones((12, pose, 1))
    visibility[3, 5:7] = 0.1
    points[4:, pose:][:, -21:] = 0  # a hand that goes out of sight
    rated = np.concatenate([points[:, :pose], visibility], axis=2)
    flat = np.hstack([rated.reshape(12, -1), points[:, pose:].reshape(12, -1)])
    writer(data / "wave/1", flat, [])
    points[points == 0] = np.nan
    points[3, :pose][5:7] = np.nan
    assert_same(read(data, "--up", "y"), points)


def test_17_joints_need_a_layout_and_may_have_confidences(read, refusal, data):
    points = motion(6, 17)
    points[..., 2] = 0.9
    points[2, 3, 2] = 0.1
    np.save(data / "a", points)
    assert "coco-17, h36m-17" in refusal(data) and "--layout" in refusal(data)
    points[2, 3] = np.nan
    assert_same(read(data, "--layout", "coco-17", "--up", "y"), points[..., :2])


def test_a_stray_array_does_not_hide_a_file_a_frame(skelkern, data):
    for clip in ("sit/0", "sit/1", "wave/0"):
        write.npy_frames(data / clip, motion(11, 21), [])
    np.save(data / "all", np.ones((40, 63)))
    info = skelkern.json("info", data)
    assert (info["clips"], info["frames"], info["classes"]) == (3, 33, ["sit", "wave"])
    assert [each["name"] for each in info["skipped"]] == ["all.npy"]


def test_a_clip_among_frames_is_refused(refusal, data):
    write.npy_frames(data / "sit/0", motion(11, 21), [])
    write.npy(data / "sit/1/0", motion(11, 21), [])
    assert "expected one frame" in refusal(data)


def test_two_people_in_an_array(skelkern, read, data):
    pair = np.stack([motion(6, 25), motion(6, 25) + 100])
    np.save(data / "a", pair)
    expected = read(data, "--layout", "kinect-v2", "--up", "y")
    assert skelkern.json("info", data, *PLAIN)["with_several_people"] == 1
    for array in (pair.swapaxes(0, 1), pair.swapaxes(0, 1).reshape(6, 150)):
        np.save(data / "a", array)
        assert_same(read(data, "--layout", "kinect-v2", "--up", "y"), expected)


def test_arrays_with_the_axes_first(read, refusal, data):
    pair = np.stack([motion(6, 25), motion(6, 25) + 100])
    options = ["--layout", "kinect-v2", "--up", "y"]
    np.save(data / "a", pair)
    expected = read(data, *options)
    np.save(data / "a", pair.transpose(3, 1, 2, 0))
    assert_same(read(data, *options), expected)
    assert "--axes values,frames,joints,people" in refusal(data, *PLAIN)
    np.save(data / "a", pair[0].transpose(2, 0, 1))
    assert_same(read(data, *options), pair[0])


@pytest.mark.parametrize("keyed", [False, True])
def test_openpose_frames_joined_in_one_file(skelkern, read, data, keyed):
    points = motion(1, 25, 2) + np.arange(12)[:, None, None]
    rated = np.concatenate([points, np.ones((12, 25, 1))], axis=2)
    frames = [{"people": [{"pose_keypoints_2d": pose.ravel().tolist()}]} for pose in rated]
    frames[4]["people"] = []
    points[4] = np.nan
    if keyed:
        frames = {f"{number}.jpg": frame for number, frame in enumerate(frames)}
    for name in ("1.json", "2.json"):
        (data / name).write_text(json.dumps(frames, sort_keys=True))
    assert skelkern.json("info", data, "--up", "y")["clips"] == 2
    assert_same(read(data / "1.json", "--up", "y"), points)


def test_people_are_followed_in_any_order_and_ghosts_left_out(read, data):
    random = np.random.default_rng(2)
    steps = np.arange(30)[:, None, None] * [4, 0]
    tall, short = motion(1, 25, 2) * 2 + steps, motion(2, 25, 2)[1] * 1.5 + [150, 0] - steps
    short[10:13] = np.nan  # hidden as the two pass
    ghost = np.where(np.arange(25)[:, None] < 3, tall[20] + 1, np.nan)
    for frame in range(30):
        poses = [tall[frame], short[frame]] + [ghost] * (frame in (5, 20))
        write.openpose_frame(data / str(frame), random.permutation(poses))
    found = read(data, "--up", "-y")
    found = found[~np.isnan(found).all(axis=1)]
    expected = [pose for pair in zip(tall, short) for pose in pair if not np.isnan(pose).all()]
    assert_same(found, np.array(expected))


def test_videos_may_share_a_folder_and_hands_are_read_on_request(skelkern, data):
    person = {"pose_keypoints_2d": write.in_image(motion(1, 25)[0])}
    person["hand_left_keypoints_2d"] = write.in_image(motion(1, 21)[0])
    person["pose_keypoints_3d"] = None
    for name in ("a_0", "a_1", "b_0", "b_1", "b_2"):
        write.put(data / name, ".json", json.dumps({"people": [person] * (name != "b_1")}))
    write.put(data / "settings", ".json", "{}")
    info = skelkern.json("info", data)
    assert (info["clips"], info["frames"], info["joints"]) == (2, 5, 25)
    assert skelkern.json("info", data, "--format", "openpose-hands")["joints"] == 67


@pytest.mark.parametrize("joints, layout", [(17, "coco-17"), (133, "coco-133"), (136, "halpe-136")])
def test_alphapose_names_its_clips_by_folder(skelkern, data, joints, layout):
    for clip in ("sit/1", "sit/2", "wave/1"):
        write.alphapose(data / clip / "alphapose-results", motion(3, joints), [])
    info = skelkern.json("info", data)
    assert (info["layout"], info["joints"], info["classes"]) == (layout, joints, ["sit", "wave"])


def test_mmpose_with_a_file_for_each_image(read, refusal, data):
    points = motion(11, 17, 2)
    points[4, 2] = np.nan
    for frame, pose in enumerate(points.tolist()):
        instance = {"keypoints": pose, "keypoint_scores": [1] * 17}
        write.put(data / str(frame), ".json", json.dumps([instance]))
    assert "--layout" in refusal(data)
    assert_same(read(data, "--layout", "coco-17", "--up", "y"), points)


def test_bvh_positions_that_start_at_zero_add_to_the_offset(read, data):
    rig = "HIERARCHY\nROOT a{ OFFSET 0 0 0 CHANNELS 1 Zrotation JOINT b c {\nOFFSET 0 2 0\n"
    rig += "CHANNELS 1 Yposition } }\nMOTION\nFrames: 2\nFrame Time: .1\n0 0\n90 1\n"
    write.put(data / "a", ".bvh", rig)
    assert_same(read(data), np.array([[0, 0, 0, 0, 2, 0], [0, 0, 0, -3, 0, 0]]))


def test_ts_with_time_stamps_and_labels(skelkern, data):
    clip = "(2020-01-01 10:00:00,1),(2020-01-01 10:00:01,?):" * 24
    tags = "@problemName NATOPS\n@timeStamps True\n@classLabel true 挥手 b\n@data\n"
    write.put(data / "a", ".ts", f"{tags}{clip}挥手\n{clip}b\n")
    info = skelkern.json("info", data)
    assert (info["joints"], info["frames"], info["missing"]) == (8, 4, 0.5)
    assert set(info["classes"]) == {"b", "挥手"}


def test_utd_mhad_in_its_archive(skelkern, data, tmp_path):
    for name in ("a1_s2_t1_skeleton", "a27_s8_t4_skeleton", "a1_s2_t1_inertial"):
        write.mat(data / "Skeleton" / name, motion(4, 20), [])
    info = skelkern.json("info", shutil.make_archive(tmp_path / "utd", "zip", data))
    assert (info["layout"], info["subjects"]) == ("utd-mhad", ["2", "8"])
    assert info["classes"] == ["squat", "swipe left"]


TEXTS = [write.openpose, write.alphapose, write.mmpose, write.bvh, write.trc, write.ts]
SAVINGS = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf and blank rows": lambda text: text.replace("\n", "\r\n\r\n").encode(),
    "title": lambda text: f"Take one\n{text}".encode(),
    "upper case": lambda text: text.upper().encode(),
    "decimal commas": lambda text: text.replace(".", ",").replace("\t", ";").encode(),
    "cut off": lambda text: text[: len(text) * 9 // 10].encode(),
}
REFUSED = {
    "json": {"title": "not valid JSON", "upper case": "not the JSON", "decimal commas": "json"},
    "ts": {"decimal commas": "channels differ"},
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("writer", TEXTS, ids=lambda writer: writer.__name__)
def test_a_file_as_saved_gives_the_same_or_says_why(read, refusal, data, writer, saving):
    points = motion(8, 5) + 0.5
    points[0, 0, 0] = 1e-7  # with no decimal point
    writer(data / "a", points, NAMES)
    clean = read(data, *PLAIN)
    files = [file for file in data.rglob("*") if file.is_file()]
    for file in files:
        file.write_bytes(SAVINGS[saving](file.read_text()))
    (data / ".DS_Store").write_bytes(b"\0\0\0\1Bud1")
    (data / "__MACOSX").mkdir()
    (data / "__MACOSX" / f"._{files[0].name}").write_bytes(b"\0\5\26\7")
    cause = {"cut off": "cut off", **REFUSED.get(files[0].suffix[1:], {})}.get(saving)
    if cause:
        assert cause in refusal(data, *PLAIN)
    else:
        assert_same(read(data, *PLAIN), clean)


def claiming(shape):
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}}}".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + bytes(64)


RIG = "HIERARCHY\nROOT a { CHANNELS 1 Xposition "
MARKERS = "DataRate\tNumFrames\tNumMarkers\n30\t{}\t{}\nFrame#\tTime\t{}\n"
WIDE = "\t".join(f"m{n}" for n in range(4000))
TOO_MUCH = {
    "huge.npy": (claiming((10**9, 25, 3)), "cut off"),
    "overflowing.npy": (claiming((2**40, 2**40, 3)), "limit"),
    "pickle.npy": (pickle.dumps([1.0]), "numpy.save"),
    "clips.pkl": (pickle.dumps([1.0]), "python3 -m skelkern.convert"),
    "deep.json": ('{"people":' + "[" * 10**7, "nesting; the limit"),
    "joints.json": (json.dumps([{"image_id": 1, "keypoints": [1] * 300000}]), "joints; the limit"),
    "deep.bvh": (RIG + "JOINT b {\n" * 10**6, "nesting; the limit"),
    "joints.bvh": (RIG + "JOINT b { }\n" * 10**6, "joints; the limit"),
    "frames.bvh": (RIG + "}\nMOTION\nFrames: 4000000000\nFrame Time: 1\n1\n", "the limit"),
    "short.bvh": (RIG + "}\nMOTION\nFrames: 1900000\nFrame Time: 1\n1\n", "cut off"),
    "frames.trc": (MARKERS.format(10**10, 1, "a"), "frames in one recording; the limit"),
    "joints.trc": (MARKERS.format(1, 10**10, "a"), "joints; the limit"),
    "hollow.trc": (MARKERS.format(50000, 4000, WIDE) + "1\t1\n" * 50000, "the limit"),
    "channels.ts": ("@dimensions 2000000000\n@data\n1:a\n", "the limit"),
    "frames.ts": ("@data\n" + "1," * 3000000 + ":1:1:a\n", "the limit"),
    "line.ts": ("@data\n" + "1" * (17 << 20), "bytes in one line; the limit"),
    "new.mat": (b"MATLAB 7.3".ljust(124) + b"\0\2IM", "-v7"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_what_is_too_large_or_unsafe_is_refused(refusal, data, name):
    content, cause = TOO_MUCH[name]
    (data / name).write_bytes(content.encode() if isinstance(content, str) else content)
    assert cause in refusal(data / name)


@pytest.mark.parametrize(
    "array, cause",
    [
        (np.array([[1.0], [1.0, 2.0]], dtype=object), "numpy.save"),
        (np.ones((1, 5000, 3), "u1"), "joints; the limit"),
        (np.ones((2000001, 2, 2), "u1"), "frames in one recording; the limit"),
        (np.ones((3, 30, 25, 2)).swapaxes(0, 3).swapaxes(2, 3), "--axes"),
    ],
)
def test_arrays_that_are_no_clip_are_refused(refusal, data, array, cause):
    np.save(data / "a", array)
    assert cause in refusal(data / "a.npy")


def test_a_mat_file_is_held_to_its_claims(refusal, data):
    write.mat(data / "a", motion(7, 20), [], compress=False)
    whole = (data / "a.mat").read_bytes()
    write.mat(data / "a", motion(7, 20), [])
    packed = (data / "a.mat").read_bytes()
    shape = struct.pack("<3i", 20, 3, 7)
    for content, cause in [
        (whole[:-9], "cut off"),
        (whole.replace(shape, struct.pack("<3i", 20, 3, 2000000000)), "the limit"),
        (whole.replace(shape, struct.pack("<3i", 20, 3, 9)), "damaged"),
        (whole.replace(struct.pack("<I", 12) + shape, b"0000" + shape), "damaged"),
        (packed[:-1] + bytes([packed[-1] ^ 1]), "damaged"),
    ]:
        (data / "a.mat").write_bytes(content)
        assert cause in refusal(data)


def openpose_frames(folder, people):
    for frame, person in enumerate(people):
        write.put(folder / f"video_{frame:012}_keypoints", ".json",
                  json.dumps({"version": 1.3, "people": [person]}))


def rated_list(points):
    return np.c_[points, np.full(len(points), 0.9)].ravel().tolist()


@pytest.mark.parametrize("options", [(), ("--format", "openpose-hands")])
def test_openposes_hands_are_read_where_it_looked_for_no_body(read, data, options):
    hands = motion(1, 42, 2) + np.arange(4)[:, None, None]
    people = [{"pose_keypoints_2d": [], "hand_left_keypoints_2d": rated_list(pose[:21]),
               "hand_right_keypoints_2d": rated_list(pose[21:])} for pose in hands]
    people[0]["hand_left_keypoints_2d"], hands[0, :21] = [], np.nan
    openpose_frames(data, people)
    np.testing.assert_array_equal(read(data, *options), (hands * [1, -1]).reshape(4, -1))


@pytest.mark.parametrize("lost", [0, 2])
def test_a_frame_that_openpose_could_not_triangulate_has_no_body(read, data, lost):
    points = motion(1, 25) + np.arange(4)[:, None, None]
    people = [{"pose_keypoints_2d": rated_list(pose[:, :2]), "pose_keypoints_3d": rated_list(pose)}
              for pose in points]
    people[lost]["pose_keypoints_3d"], points[lost] = [], np.nan
    openpose_frames(data, people)
    np.testing.assert_array_equal(read(data, *PLAIN), points.reshape(4, -1))


@pytest.mark.parametrize("joined", [True, False])
def test_alphaposes_cmu_form_is_read_once(read, data, joined):
    points = motion(1, 18, 2) + np.arange(12)[:, None, None]
    frames = {f"{frame}.jpg": {"version": "AlphaPose v0.3", "bodies": [{"joints": joints}]}
              for frame, joints in enumerate(map(rated_list, points))}
    for image, frame in frames.items():
        write.put(data / "video/sep-json" / image[:-4], ".json", json.dumps(frame))
    if joined:
        write.put(data / "video/alphapose-results", ".json", json.dumps(frames, sort_keys=True))
    np.testing.assert_array_equal(read(data, *PLAIN), points.reshape(12, -1))


@pytest.mark.parametrize("writer", [write.bvh, write.trc])
def test_joints_of_one_name_are_told_apart(skelkern, read, data, writer):
    points = motion(3, 4)
    writer(data / "clip", points, ["base", "Paw", "PAW", "paw_2"])
    assert "another joint is named" in skelkern("info", data, "--up", "y").stderr
    names = skelkern.json("info", data, "--up", "y")["joint_names"]
    order = [["base", "paw", "paw_3", "paw_2"].index(name) for name in names]
    np.testing.assert_allclose(read(data, "--up", "y"), points[:, order].reshape(3, -1), atol=1e-3)


@pytest.mark.parametrize("form", ["joints", "flat", "table"])
def test_mediapipes_five_values_are_read(read, data, form):
    values = np.dstack([motion(6, 33), np.full((6, 33), 0.9), np.zeros((6, 33))])
    values[:, 31, 3] = 0.1
    if form == "table":
        np.savetxt(data / "clip.csv", values.reshape(6, -1), delimiter=",")
    else:
        np.save(data / "clip.npy", values if form == "joints" else values.reshape(6, -1))
    values[:, 31] = np.nan
    np.testing.assert_array_equal(read(data, "--up", "y"), values[..., :3].reshape(6, -1))


@pytest.mark.skipif(np.dtype(np.longdouble).itemsize <= 8, reason="there are no long doubles here")
def test_long_doubles_are_refused_with_the_cure(skelkern, data):
    np.save(data / "clip.npy", motion(6, 33).astype(np.longdouble))
    assert "astype('float32')" in skelkern.error("info", data)
