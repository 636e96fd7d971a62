"""Where a count of values fits several readings, the bodies choose, or the run stops."""

import json

import capture_writers as write
import numpy as np
import pytest
from figures import BODY_18, BODY_25, BODY_25B, COCO, FACE, FEET, H36M, HAND, POSE
from figures import (
    assert_joints,
    hand,
    hand_of,
    headings,
    in_picture,
    person,
    read_back,
    write_rows,
)

UPRIGHT = [0, -2, 0]  # what turning a picture upright leaves of in_picture
TIP_FIRST = [HAND[finger + part] for finger in range(1, 21, 4) for part in (3, 2, 1, 0)] + ["wrist"]


@pytest.fixture
def read(skelkern, tmp_path):
    return lambda data, *options: read_back(skelkern, tmp_path, data, *options)


def saved(path, array):
    write.save(path, array)
    return path


def mmpose_file(path, points, names=None):
    frames = [
        {"frame_id": frame, "instances": [{"keypoints": pose, "keypoint_scores": [1] * len(pose)}]}
        for frame, pose in enumerate(points.tolist())
    ]
    meta = {"keypoint_id2name": dict(enumerate(names or []))}
    write.put(
        path, ".json", json.dumps({"meta_info": meta, "instance_info": frames} if names else frames)
    )
    return path


@pytest.mark.parametrize("names, layout", [(BODY_25, "openpose-25"), (BODY_25B, "openpose-25b")])
def test_openposes_two_bodies_of_25(skelkern, read, tmp_path, names, layout):
    write.openpose(tmp_path / "take", 200 * person(names), names)
    assert skelkern.json("info", tmp_path / "take")["layout"] == layout
    assert_joints(
        read(tmp_path / "take"), COCO, 200 * person(names)[:, [names.index(n) for n in COCO], :2]
    )


def test_files_of_two_layouts_are_not_outvoted(skelkern, tmp_path):
    for take, names in enumerate([BODY_25, BODY_25, BODY_25B]):
        write.openpose(tmp_path / f"take{take}", 200 * person(names), names)
    assert "take2 has the proportions of openpose-25b" in skelkern.error("info", tmp_path)


def test_mmposes_hands_run_from_tip_to_base(read, tmp_path):
    points = np.concatenate([hand(TIP_FIRST), hand(TIP_FIRST) * [-1, 1, 1]], 1)
    found = read(mmpose_file(tmp_path / "a.json", points[..., [0, 2, 1]] * [1, -1, 1]))
    assert_joints(
        found, [f"{joint}_{side}" for side in ("right", "left") for joint in TIP_FIRST], points
    )


def test_66_values_are_a_hand_in_depth_or_a_flat_pose(read, tmp_path):
    names = ["wrist", "palm", *HAND[1:]]
    assert_joints(
        read(write_rows(tmp_path / "a.txt", hand(names).reshape(12, 66))), names, hand(names)
    )
    flat = write_rows(tmp_path / "b.txt", in_picture(person(POSE))[..., :2].reshape(12, 66))
    assert_joints(read(flat), POSE, (person(POSE) + UPRIGHT)[..., :2])


@pytest.mark.parametrize(
    "names",
    [
        POSE + FACE + hand_of("left") + hand_of("right"),
        FACE + hand_of("left") + POSE + hand_of("right"),
        POSE + hand_of("left") + hand_of("right"),
        hand_of("left") + hand_of("right") + POSE,
    ],
    ids=["holistic", "face first", "pose and hands", "hands first"],
)
def test_the_order_of_a_holistic_bodys_parts(read, tmp_path, names):
    found = read(saved(tmp_path / "a.npy", in_picture(person(names))))
    assert_joints(found, names, person(names) + UPRIGHT)


@pytest.mark.parametrize("names", [POSE, HAND])
def test_joints_in_an_unknown_order_are_asked_about(skelkern, tmp_path, names):
    points = person(POSE) if names == POSE else hand(HAND)
    by_axis = saved(tmp_path / "a.npy", points.swapaxes(1, 2).reshape(12, -1))
    assert "--layout" in skelkern.error("info", by_axis)
    assert skelkern.json("info", by_axis, "--layout", "plain")["joints"] == len(names)


def test_holistics_hands_join_their_arms_once(read, tmp_path):
    names = POSE + hand_of("left") + hand_of("right")
    points = person(names)
    points[:, [33, 54]] = points[:, [15, 16]]
    apart = in_picture(points)
    for wrist in (33, 54):
        apart[:, range(wrist, wrist + 21), 2] -= apart[:, [wrist], 2]
    assert_joints(read(saved(tmp_path / "a.npy", apart)), names, points + UPRIGHT)
    assert_joints(
        read((tmp_path / ".read.csv").rename(tmp_path / "b.csv")), names, points + UPRIGHT
    )


def test_mmposes_lifter_saves_a_mirror_image(read, tmp_path):
    points = person(H36M)
    turned = points[..., [0, 2, 1]] * [1, -1, 1]
    mirrored = mmpose_file(tmp_path / "a.json", turned * [-1, 1, 1], H36M)
    assert_joints(read(mirrored), H36M, points)
    assert_joints(read(mirrored, "--mirror", "no"), H36M, points * [-1, 1, 1])
    assert_joints(read(mmpose_file(tmp_path / "b.json", turned, H36M)), H36M, points)


def test_movenet_has_y_before_x(skelkern, read, tmp_path):
    picture = in_picture(person(COCO))[..., :2] / 2
    rated = np.concatenate([picture[..., ::-1], np.full((12, 17, 1), 0.8)], -1)
    as_returned = saved(tmp_path / "a.npy", rated[:, None, None])
    assert_joints(read(as_returned, "--layout", "coco-17"), COCO, picture * [1, -1])
    squeezed = saved(tmp_path / "b.npy", rated)
    assert "--up -x" in skelkern.error("info", squeezed, "--layout", "coco-17")
    assert_joints(read(squeezed, "--layout", "coco-17", "--up", "-x"), COCO, picture * [1, -1])


@pytest.mark.parametrize("frames", [12, 17, 21, 33])
@pytest.mark.parametrize("options", [[], ["--layout", "mediapipe-pose"]])
def test_joints_may_come_before_frames(read, tmp_path, frames, options):
    array = saved(tmp_path / "a.npy", in_picture(person(POSE, frames)).swapaxes(0, 1))
    assert_joints(read(array, *options), POSE, person(POSE, frames) + UPRIGHT)


def test_swapped_axes_of_an_unknown_skeleton_are_asked_about(skelkern, tmp_path):
    array = saved(tmp_path / "a.npy", person(COCO[:11], 40).swapaxes(0, 1))
    assert "--axes" in skelkern.error("info", array)
    info = skelkern.json("info", array, "--axes", "joints,frames,values")
    assert (info["frames"], info["joints"]) == (40, 11)
    skelkern.error("info", array, "--axes", "joints,frames", code=2)


def test_poses_far_apart_are_not_taken_for_swapped_axes(skelkern, tmp_path):
    places = np.random.default_rng(0).uniform(1, 30, (21, 1, 3))
    info = skelkern.json("info", saved(tmp_path / "a.npy", in_picture(person(POSE, 21)) + places))
    assert (info["frames"], info["joints"]) == (21, 33)


def test_people_are_not_all_on_one_spot(skelkern, tmp_path):
    stack = in_picture(np.stack([person(POSE, arm=arm) for arm in ("left", "right", "none")]))
    assert "--axes clips" in skelkern.error("info", saved(tmp_path / "a.npy", stack))
    info = skelkern.json("info", tmp_path / "a.npy", "--axes", "clips,frames,joints,values")
    assert (info["clips"], info["frames"], info["with_several_people"]) == (3, 36, 0)
    in_a_row = saved(tmp_path / "b.npy", stack + np.arange(3).reshape(3, 1, 1, 1) * [0.9, 0, 0])
    assert skelkern.json("info", in_a_row)["with_several_people"] == 1


def clip_rows(frames):
    clips = np.stack([person(COCO, frames, arm) for arm in ("left", "right")])
    return clips, [[label, *clip.ravel()] for label, clip in zip("ab", clips)]


@pytest.mark.parametrize("form", ["f{t}_{axis}{j}", "frame{t}_{name}_{axis}", "{name}_{t}_{axis}"])
def test_headings_show_a_clip_in_each_row(read, tmp_path, form):
    clips, rows = clip_rows(11)
    header = [
        form.format(t=t, j=j, name=name, axis=axis)
        for t in range(11)
        for j, name in enumerate(COCO)
        for axis in "xyz"
    ]
    table = write_rows(tmp_path / "a.csv", [["label", *header], *rows])
    assert_joints(read(table, "--layout", "coco-17"), COCO, np.concatenate(clips))


@pytest.mark.parametrize("headed", [True, False])
def test_values_show_a_clip_in_each_row(skelkern, read, tmp_path, headed):
    clips, rows = clip_rows(10)
    header = ["class", *(f"{axis}{joint}" for joint in range(170) for axis in "xyz")]
    table = write_rows(tmp_path / "a.csv", [header] * headed + rows)
    assert "--frames-per-row 10" in skelkern.error("info", table, "--layout", "plain")
    found = read(table, "--frames-per-row", 10, "--layout", "coco-17")
    assert_joints(found, COCO, np.concatenate(clips))


@pytest.mark.parametrize("form", ["p{n}_{name}", "Person{n}.{name}", "{name}_{n}", "{role}_{name}"])
def test_headings_show_two_people_in_a_row(skelkern, read, tmp_path, form):
    pair = np.stack([person(COCO), person(COCO, arm="left") + [1, 0, 0]], 1)
    names = [
        form.format(n=n, role=role, name=name)
        for n, role in ((1, "coach"), (2, "pupil"))
        for name in COCO
    ]
    table = write_rows(tmp_path / "a.csv", [headings(names), *pair.reshape(12, -1)])
    assert skelkern.json("info", table)["with_several_people"] == 1
    assert_joints(read(table), COCO, pair.reshape(24, 17, 3))


def test_an_insects_legs_are_not_people(skelkern, tmp_path):
    names = [f"leg{leg}_{part}" for leg in (1, 2, 3) for part in ("coxa", "knee", "claw")]
    table = write_rows(tmp_path / "a.csv", [headings(names), *person(COCO[8:]).reshape(12, -1)])
    assert skelkern.json("info", table)["joints"] == 9


def test_alphaposes_frames_are_read_once(skelkern, tmp_path):
    frames = {
        f"{frame}.jpg": {"people": [{"pose_keypoints_2d": write.in_image(200 * pose)}]}
        for frame, pose in enumerate(person(BODY_18))
    }
    for video in ("sit/a", "sit/b", "wave/a"):
        for image, frame in frames.items():
            write.put(tmp_path / video / "sep-json" / image, ".json", json.dumps(frame))
    for video in ("sit/a", "wave/a"):
        write.put(tmp_path / video / "alphapose-results", ".json", json.dumps(frames))
    info = skelkern.json("info", tmp_path)
    assert (info["clips_per_class"], info["frames"]) == ({"sit": 2, "wave": 1}, 36)
    assert len(info["skipped"]) == 24


@pytest.mark.parametrize("cameras", [["", "_1", "_2"], ["_1", "_2"]])
def test_openposes_cameras_are_one_recording(skelkern, tmp_path, cameras):
    for frame, pose in enumerate(200 * person(BODY_25)):
        for camera in cameras:
            write.openpose_frame(tmp_path / f"take_{frame:012}_keypoints{camera}", [pose])
    info = skelkern.json("info", tmp_path)
    assert (info["clips"], info["frames"], len(info["skipped"])) == (1, 12, 12 * len(cameras) - 12)


def test_alphapose_asks_less_confidence_of_hands(skelkern, tmp_path):
    names = COCO + FEET + FACE[:68] + hand_of("left") + hand_of("right")
    scores = np.where(np.arange(133) < 22, 0.9, 0.1)[:, None]  # and of one heel
    records = [
        {"image_id": f"{frame}.jpg", "keypoints": np.hstack([pose[:, :2], scores]).ravel().tolist()}
        for frame, pose in enumerate(200 * in_picture(person(names)))
    ]
    write.put(tmp_path / "a", ".json", json.dumps(records))
    assert skelkern.json("info", tmp_path)["missing"] == pytest.approx(1 / 133)
    given = skelkern.json("info", tmp_path, "--min-confidence", 0.3)
    assert given["missing"] == pytest.approx(111 / 133)


@pytest.mark.parametrize(
    "prefixes", [("", "p2_"), ("left_person_", "right_person_"), ("a_", "b_c_")]
)
def test_two_peoples_headings_need_not_be_alike(skelkern, read, tmp_path, prefixes):
    pair = np.stack([person(COCO), person(COCO, arm="left") + [1, 0, 0]], 1)
    names = [prefix + name for prefix in prefixes for name in COCO]
    table = write_rows(tmp_path / "a.csv", [headings(names), *pair.reshape(12, -1)])
    assert_joints(read(table), COCO, pair.reshape(24, 17, 3))


def test_a_body_seen_from_the_side_or_from_the_head_fits(skelkern, tmp_path):
    for number, axes in enumerate([[2, 1], [0, 2]]):
        seen = person(POSE)[..., axes] + 0.3 * person(POSE)[..., [1]] + 3
        array = saved(tmp_path / f"{number}.npy", seen)
        assert skelkern.json("info", array)["layout"] == "mediapipe-pose"


def test_openposes_bare_inf_costs_one_joint(skelkern, tmp_path):
    points = 200 * person(BODY_25)
    points[3, 4, 0] = np.inf
    write.openpose(tmp_path, points, BODY_25)
    for file in tmp_path.iterdir():
        file.write_text(file.read_text().replace("Infinity", "inf"))
    assert skelkern.json("info", tmp_path)["missing"] == pytest.approx(1 / (12 * 25))
