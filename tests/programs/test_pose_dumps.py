"""What people dump from MediaPipe, MoveNet, YOLO and depth cameras: JSON, brackets, text, .pose."""

import csv
import json
from textwrap import indent

import capture_writers as write
import numpy as np
import pytest
from capture_writers import assert_same, motion
from figures import COCO, in_pixels
from savings import each_saving, spelt

AS_THEY_ARE = ["--up", "y"]


def as_objects(pose, **more):
    return [{**dict(zip("xyz", point)), **more} for point in pose.tolist()]


def numbered(word, items):
    return {f"{word}_{number}": item for number, item in enumerate(items)}


def posenet(pose):
    return {"score": 0.9, "keypoints": [{"part": name, "position": point, "score": 0.9}
                                        for name, point in zip(COCO, as_objects(pose))]}


TREES = {
    "lists": lambda points: points.tolist(),
    "objects": lambda points: [as_objects(pose, visibility=1) for pose in points],
    "under a key": lambda points: {"fps": 25, "frames": [
        {"frame": frame, "landmarks": as_objects(pose)} for frame, pose in enumerate(points)]},
    "a list of people": lambda points: [
        {"landmarks": [as_objects(pose)], "worldLandmarks": [as_objects(pose / 9)]}
        for pose in points],
    "keyed by frame": lambda points: {f"frame_{8 + frame}": pose
                                      for frame, pose in enumerate(points.tolist())},
    "by name": lambda points: [{**dict(zip(COCO, pose)), "bbox": [1, 2, 3, 4]}
                               for pose in points.tolist()],
    "posenet": lambda points: [[posenet(pose)] for pose in points],
    "ultralytics": lambda points: [[{
        "name": "person", "confidence": 0.9, "box": {"x1": 1, "y1": 2, "x2": 3, "y2": 4},
        "keypoints": {"x": pose[:, 0].tolist(), "y": pose[:, 1].tolist(), "visible": [1] * 17},
    }] for pose in points],
    "with scores": lambda points: [{"frame": frame, "keypoints": pose, "keypoint_scores": [1] * 17}
                                   for frame, pose in enumerate(points.tolist())],
    "numbered": lambda points: [[[joint, *point] for joint, point in enumerate(pose)]
                                for pose in points.tolist()],
    "numbered out of order": lambda points: [
        [{"id": joint, **point} for joint, point in enumerate(as_objects(pose))][::-1]
        for pose in points],
    "keyed by number": lambda points: [dict(enumerate(as_objects(pose))) for pose in points],
    "keyed by time": lambda points: {str(round(frame / 30, 3)): pose
                                     for frame, pose in enumerate(points.tolist())},
    "keyed by seconds": lambda points: {f"t_{frame / 20}s": pose
                                        for frame, pose in enumerate(points.tolist())},
    "keyed from before zero": lambda points: {str((frame - 5) / 20): pose
                                              for frame, pose in enumerate(points.tolist())},
    "keyed by take": lambda points: {f"take1.{frame}": pose
                                     for frame, pose in enumerate(points.tolist())},
    "poses keyed as landmarks": lambda points: numbered("landmark", points.tolist()),
    "keyed by landmark": lambda points: [numbered("landmark", as_objects(pose)) for pose in points],
    "keyed by person": lambda points: [{"person_1": pose} for pose in points.tolist()],
    "beside other pairs": lambda points: [dict(zip(COCO, pose), resolution=[640, 480], xy=[3, 4])
                                          for pose in points.tolist()],
    "xy and xyn": lambda points: [{"xy": [pose.tolist()], "xyn": [(pose / 999).tolist()]}
                                  for pose in points],
    "numbers as text": lambda points: [[{"x": str(x), "y": str(y)} for x, y in pose]
                                       for pose in points],
    "pandas by columns": lambda points: {
        f"{name}_{axis}": dict(enumerate(values.tolist()))
        for name, track in zip(COCO, points.transpose(1, 2, 0))
        for axis, values in zip("xy", track)},
    "a list for each number": lambda points: numbered("keypoint", points.swapaxes(0, 1).tolist()),
    "a list for each axis": lambda points: {
        name: dict(zip("xy", track))
        for name, track in zip(COCO, points.transpose(1, 2, 0).tolist())},
    "a list for each joint": lambda points: dict(zip(COCO, points.swapaxes(0, 1).tolist())),
    "long records": lambda points: [
        {"frame": frame, "id": joint, **point} for frame, pose in enumerate(points)
        for joint, point in enumerate(as_objects(pose))],
    "st-gcn": lambda points: {"label": "wave", "data": [
        {"frame_index": frame + 1, "skeleton": [{"pose": pose.ravel().tolist(), "score": [1] * 17}]}
        for frame, pose in enumerate(points)]},
}


@pytest.mark.parametrize("tree", TREES.values(), ids=TREES)
def test_any_tree_with_points_at_its_leaves(read, data, tree):
    points = in_pixels(12)
    (data / "a.json").write_text(json.dumps(tree(points), indent=1))
    assert_same(read(data, "--layout", "coco-17", *AS_THEY_ARE), points)


def test_json_gives_its_rate_label_and_subject(skelkern, data):
    about = {"metadata": {"label": "wave", "subject": "s1"}}
    (data / "a.json").write_text(json.dumps({**TREES["under a key"](motion(6, 33) / 100), **about}))
    info = skelkern.json("info", data)
    assert (info["classes"], info["subjects"]) == (["wave"], ["s1"])
    assert (info["layout"], info["rate"]) == ("mediapipe-pose", pytest.approx(25))


HAND = TREES["objects"](motion(8, 21) / 100)


@pytest.mark.parametrize("clips", [[{"label": label, "frames": HAND} for label in "aba"],
                                   {"data": [HAND] * 3, "labels": list("aba")},
                                   {"a": [HAND] * 2, "b": [HAND]}])
def test_several_clips_in_one_json(skelkern, data, clips):
    (data / "set.json").write_text(json.dumps(clips))
    assert skelkern.json("info", data)["clips_per_class"] == {"a": 2, "b": 1}


def test_a_crowd_is_not_a_set_of_clips(skelkern, data):
    frames = [[posenet(pose + [200 * place + frame, 0]) for place in range(5)]
              for frame, pose in enumerate(in_pixels(12))]
    (data / "a.json").write_text(json.dumps(frames))
    info = skelkern.json("info", data)
    assert (info["clips"], info["frames"], info["with_several_people"]) == (1, 12, 1)


def test_confidences_beside_the_joints(skelkern, data):
    points, scores = in_pixels(6).tolist(), [0.01, *[0.9] * 16]
    (data / "a.json").write_text(json.dumps({"keypoints": points, "scores": [scores] * 6}))
    (data / "a.csv").write_text(spelt([[*COCO, *(f"{joint}_conf" for joint in COCO)],
                                       *([*map(str, pose), *scores] for pose in points)]))
    rated = [{joint: [x / 1000, y / 1000, score]
              for joint, (x, y), score in zip(COCO, pose, scores)} for pose in points]
    (data / "b.json").write_text(json.dumps(rated))
    for arguments in [data / "a.json", "--layout", "coco-17"], [data / "a.csv"], [data / "b.json"]:
        info = skelkern.json("info", *arguments)
        assert (info["axes"], info["missing"]) == (2, pytest.approx(1 / 17))


def test_a_list_of_hands_goes_to_the_nearer_wrists(read, data):
    points = motion(6, 75, 2) / 100
    points[:, 15] = points[:, 33] = 0.2
    points[:, 16] = points[:, 54] = 0.8
    frames = [{"pose": as_objects(pose[:33]),
               "hands": [as_objects(pose[54:]), as_objects(pose[33:54])]} for pose in points]
    (data / "a.json").write_text(json.dumps(frames))
    assert_same(read(data, *AS_THEY_ARE), points)


def test_a_clip_in_a_cell(skelkern, data):
    rows = [["label", "keypoints"], *([label, str(in_pixels(10).tolist())] for label in "aab")]
    (data / "a.csv").write_text(spelt(rows))
    info = skelkern.json("info", data, "--layout", "coco-17")
    assert (info["clips_per_class"], info["frames"]) == ({"a": 2, "b": 1}, 30)


@pytest.mark.parametrize("word", ["", "person_"])
def test_numbered_keys_are_people_if_few_and_frames_if_many(skelkern, data, word):
    points = in_pixels(12)
    frames = [{f"{word}{who}": (pose + 400 * who).tolist() for who in (1, 2)} for pose in points]
    (data / "a.json").write_text(json.dumps(dict(enumerate(frames))))
    info = skelkern.json("info", data, "--layout", "coco-17")
    assert (info["clips"], info["frames"], info["with_several_people"]) == (1, 12, 1)
    clip = dict(enumerate(points.tolist()))
    (data / "a.json").write_text(json.dumps({"1": clip, "2": clip}))
    info = skelkern.json("info", data, "--layout", "coco-17")
    assert (info["clips"], info["frames"], info["with_several_people"]) == (2, 24, 0)


@pytest.mark.parametrize("suffix", [".json", ".npy"])
def test_frame_files_named_by_unix_time_keep_their_order(read, data, suffix):
    points = in_pixels(50)
    for frame, pose in enumerate(points):
        file = data / f"frame_{round(1_700_000_000 + frame / 20, 2)}{suffix}"
        np.save(file, pose) if suffix == ".npy" else file.write_text(json.dumps(pose.tolist()))
    assert_same(read(data, "--layout", "coco-17", *AS_THEY_ARE), points)


def test_points_with_y_first_ask_for_the_up_axis(refusal, skelkern, data):
    y_first = in_pixels(6)[..., ::-1]
    (data / "a.json").write_text(json.dumps(y_first.tolist()))
    assert "--up -x" in refusal(data, "--layout", "coco-17")
    (data / "a.json").write_text(json.dumps([as_objects(pose) for pose in y_first]))
    assert skelkern.json("info", data, "--layout", "coco-17")["clips"] == 1


@pytest.mark.parametrize("videos, clips", [
    (["walk_", "sit_"], 2), (["take1_", "take2_"], 2), (["12-00-00-", "12-00-01-"], 1),
    (["frame_0.", "frame_1."], 1)])
def test_alphapose_on_the_frames_of_several_videos(skelkern, data, videos, clips):
    records = [{"image_id": f"{video}{frame}.jpg", "keypoints": write.in_image(pose)}
               for video in videos for frame, pose in enumerate(motion(6, 17, 2))]
    (data / "a.json").write_text(json.dumps(records))
    info = skelkern.json("info", data, "--layout", "plain")
    assert (info["clips"], info["frames"]) == (clips, 12)


def test_a_counter_after_a_date_is_no_fraction(read, data):
    points = in_pixels(12)
    for frame, pose in enumerate(points):
        (data / f"20240301120000.{frame}.json").write_text(json.dumps(pose.tolist()))
    assert_same(read(data, "--layout", "coco-17", *AS_THEY_ARE), points)


def test_frames_within_a_line_are_no_people(refusal, data):
    line = json.dumps({"label": "wave", "frames": dict(enumerate(in_pixels(3).tolist()))})
    (data / "a.jsonl").write_text(f"{line}\n{line}\n")
    assert "no joints were found" in refusal(data, "--layout", "coco-17")


def test_a_colour_is_no_position(refusal, data):
    header = [heading.replace("position", "color") for heading in LONG_HEADER]
    (data / "a.csv").write_text(spelt([header, *long_rows(in_pixels(6))]))
    assert "no columns of joints" in refusal(data)


def test_numbers_printed_with_their_type(read, data):
    points = in_pixels(6)
    header = [f"{name}_{axis}" for name in COCO for axis in "xy"]
    rows = [[cell for x, y in pose for cell in (f"tensor({x})", f"np.float32({y})")]
            for pose in points]
    rows[2][0] = f"tensor({points[2, 0, 0]}, device='cuda:0')"
    (data / "a.csv").write_text(spelt([header, *rows]))
    assert_same(read(data, *AS_THEY_ARE), points)


def test_a_json_for_each_frame(read, data):
    points = motion(12, 33) / 100
    for frame, pose in enumerate(points):
        write.put(data / "wave" / f"frame{frame}", ".json", json.dumps(as_objects(pose)))
    assert_same(read(data, *AS_THEY_ARE), points)


def test_holistic_parts_with_a_hand_out_of_view(skelkern, data):
    frames = [{"pose": as_objects(pose[:33]), "left_hand": None,
               "right_hand": as_objects(pose[33:])} for pose in motion(6, 54) / 100]
    (data / "a.json").write_text(json.dumps(frames))
    info = skelkern.json("info", data)
    assert (info["joints"], info["missing"]) == (75, pytest.approx(21 / 75))


def test_azure_kinect_offline(skelkern, read, data):
    names = """PELVIS SPINE_NAVEL SPINE_CHEST NECK CLAVICLE_LEFT SHOULDER_LEFT ELBOW_LEFT WRIST_LEFT
        HAND_LEFT HANDTIP_LEFT THUMB_LEFT CLAVICLE_RIGHT SHOULDER_RIGHT ELBOW_RIGHT WRIST_RIGHT
        HAND_RIGHT HANDTIP_RIGHT THUMB_RIGHT HIP_LEFT KNEE_LEFT ANKLE_LEFT FOOT_LEFT HIP_RIGHT
        KNEE_RIGHT ANKLE_RIGHT FOOT_RIGHT HEAD NOSE EYE_LEFT EAR_LEFT EYE_RIGHT EAR_RIGHT""".split()
    points = motion(6, 32) * 10 + [0, 0, 2000]
    points[3] = np.nan
    frames = [{"frame_id": frame, "timestamp_usec": 40000 * frame, "num_bodies": 1, "bodies": [
        {"body_id": 1, "joint_positions": pose.tolist(), "joint_orientations": [[1, 0, 0, 0]] * 32}
    ][: frame != 3]} for frame, pose in enumerate(points)]
    content = {"joint_names": names, "bone_list": [names[:2]], "frames": frames}
    (data / "a.json").write_text(json.dumps(content, sort_keys=True))
    assert_same(read(data, *AS_THEY_ARE), points / 1000)
    info = skelkern.json("info", data)
    assert (info["layout"], info["rate"]) == ("azure-kinect", pytest.approx(25))


def test_json_of_something_else_says_what_it_saw(refusal, data):
    (data / "a.json").write_text('{"camera": "left", "size": [640, 480]}')
    assert '"camera"' in refusal(data / "a.json")


def test_a_damaged_json_names_its_place(refusal, data):
    frames = TREES["objects"](motion(6, 33))
    (data / "a.json").write_text(json.dumps(frames, indent=1)[:-900])
    assert "a.json:" in refusal(data / "a.json")
    frames[4][7]["y"] = "far"
    (data / "a.json").write_text(json.dumps(frames))
    assert "item 5" in refusal(data / "a.json")


def test_our_own_results_beside_the_data_are_no_poses(skelkern, synthetic, data):
    (data / "clips.csv").write_bytes(synthetic.read_bytes())
    for command in ("info", "evaluate"):
        (data / f"{command}.json").write_text(skelkern(command, synthetic, "--json").stdout)
    assert skelkern.json("info", data)["format"] == "csv"


def landmarks(pose):
    return [f"x: {x}\ny: {y}\nvisibility: 0.9\npresence: 0.9\n" for x, y in pose]


def landmark_list(pose):
    return "".join("landmark {\n" + indent(text, "  ") + "}\n" for text in landmarks(pose))


CELLS = {
    "protobuf points": landmarks,
    "a list of them": lambda pose: ["[" + ", ".join(landmarks(pose)) + "]"],
    "a protobuf pose": lambda pose: [landmark_list(pose)],
    "protobuf people": lambda pose: [f"[{landmark_list(pose)}]"],
    "tuples": lambda pose: [str(tuple(point)) for point in pose.tolist()],
    "numpy scalars": lambda pose: [f"(np.float32({x}), np.float32({y}))" for x, y in pose],
    "a list": lambda pose: [str(pose.tolist())],
    "a printed array": lambda pose: [str(pose)],
    "a tensor of people": lambda pose: [f"tensor({pose[None].tolist()}, device='cuda:0')"],
}


@each_saving
@pytest.mark.parametrize("cells", CELLS.values(), ids=CELLS)
def test_points_in_cells(skelkern, read, data, cells, saved):
    points = in_pixels(6)
    rows = [[frame, frame / 25, *cells(pose), "wave"] for frame, pose in enumerate(points)]
    header = ["Frame", "Time", *(COCO if len(rows[0]) > 4 else ["keypoints"]), "label"]
    (data / "a.csv").write_text(saved([header, *rows]))
    assert_same(read(data, "--layout", "coco-17", *AS_THEY_ARE), points)
    info = skelkern.json("info", data, "--layout", "coco-17")
    assert (info["classes"], info["rate"]) == (["wave"], pytest.approx(25))


@pytest.mark.parametrize("cell, cause", [("(1,5; 2,5)", "decimal commas"), ("(1, 2", "brackets"),
                                         ("[1, ..., 2]", "tolist"), ("far", "in brackets")])
def test_a_bad_cell_names_its_line(refusal, data, cell, cause):
    rows = [COCO, *map(CELLS["tuples"], in_pixels(6))]
    rows[4][2] = cell
    (data / "a.csv").write_text(spelt(rows))
    message = refusal(data)
    assert "a.csv:5" in message and cause in message


def long_rows(points, names=COCO):
    return [[frame, name, str(tuple(point)), 0.9, "wave"]
            for frame, pose in enumerate(points.tolist()) for name, point in zip(names, pose)]


LONG_HEADER = ["frame", "keypoint", "position", "score", "label"]


@each_saving
@pytest.mark.parametrize("names", [COCO, range(17)], ids=["named", "numbered"])
@pytest.mark.parametrize("order", [0, 1], ids=["by frame", "by joint"])
def test_a_long_table_of_points(skelkern, read, data, names, order, saved):
    points = in_pixels(6)
    rows = long_rows(points, names)
    rows[20][3], points[1, 3] = 0.1, np.nan
    (data / "a.csv").write_text(saved([LONG_HEADER, *sorted(rows, key=lambda row: row[order])]))
    assert_same(read(data, "--layout", "coco-17", *AS_THEY_ARE), points)
    assert skelkern.json("info", data, "--layout", "coco-17")["classes"] == ["wave"]


def test_a_long_table_s_own_x_and_y_come_before_a_point(read, data):
    points = in_pixels(6)
    rows = [[frame, name, *point, "(1, 2)"]
            for frame, pose in enumerate(points) for name, point in zip(COCO, pose)]
    (data / "a.csv").write_text(spelt([["frame", "joint", "x", "y", "pixel"], *rows]))
    assert_same(read(data, *AS_THEY_ARE), points)


def test_a_point_twice_in_a_frame_is_refused(refusal, data):
    (data / "a.csv").write_text(spelt([LONG_HEADER, *long_rows(in_pixels(2)) * 2]))
    assert "a.csv:36" in refusal(data) and "twice" in refusal(data)


def yolo_line(number, pose, rating=(0.9,)):
    box = [*(pose.min(0) + pose.max(0)) / 2, *np.ptp(pose, axis=0)]
    values = np.column_stack([pose, np.tile(rating, (len(pose), 1))])
    return f"{number} {write.joined([*box, *values.ravel()], ' ')}"


def yolo(folder, points, rated=True, extras=""):
    for frame, pose in enumerate(points, 1):
        if not np.isnan(pose).all():
            line = yolo_line(0, pose, [0.9] * rated) + extras + "\n"
            write.put(folder / "labels" / f"take_1_{frame}", ".txt", line)


@pytest.mark.parametrize("rated", [True, False])
@pytest.mark.parametrize("extras", ["", " 0.87", " 0.87 1"])
def test_yolo(skelkern, read, data, rated, extras):
    points = in_pixels(12) / 1000
    points[2] = np.nan
    yolo(data / "wave", points, rated, extras)
    assert_same(read(data, *AS_THEY_ARE), points)
    yolo(data / "squat", points, rated, extras)
    info = skelkern.json("info", data)
    assert (info["layout"], info["clips_per_class"]) == ("coco-17", {"squat": 1, "wave": 1})


@pytest.mark.parametrize("joints", [9, 12, 14])
def test_yolo_with_other_keypoints(read, data, joints):
    points = in_pixels(6)[:, :joints] / 1000
    yolo(data, points)
    assert_same(read(data, "--layout", "plain", *AS_THEY_ARE), points)


@pytest.mark.parametrize("names", [
    "['sit',\"lie, flat\"]", "{0: sit, 1: 'lie, flat'}", "\n  0: sit  # a chair\n  1: lie, flat",
    "\n- sit\n- 'lie, flat'"])
@pytest.mark.parametrize("path", ["train/labels/p{}_jpg.rf.0a9f.txt", "labels/train/{}.txt"])
def test_a_set_for_training_yolo_is_stills(skelkern, data, names, path):
    (data / "data.yaml").write_text(f"kpt_shape: [17, 3]\nnames: {names}\nflip_idx: [0, 2, 1]\n")
    for picture, pose in enumerate(in_pixels(5) / 1000):
        file = data / path.format(picture)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(yolo_line(number, pose + number / 9, [2])
                                  for number in range(1 + picture % 2)))
    info = skelkern.json("info", data)
    assert (info["clips_per_class"], info["frames"]) == ({"sit": 5, "lie, flat": 2}, 7)
    assert (info["missing"], info["with_several_people"]) == (0, 0)


def test_copies_of_a_picture_and_frames_of_a_film_are_one_recording(skelkern, data, tmp_path):
    names = ["a_jpg.rf.1e", "a_jpg.rf.2f", "b_mp4-1_jpg.rf.2c", "b_mp4-20_jpg.rf.33", "c_png.rf.4",
             "d_png.rf.5"]
    for number, (name, pose) in enumerate(zip(names, in_pixels(6) / 1000)):
        (data / f"{name}.txt").write_text(yolo_line(number % 2, pose))
    skelkern("convert", data, "-o", tmp_path / "all.csv")
    with open(tmp_path / "all.csv") as table:
        found = [(row["clip"].split("@")[0], row["label"]) for row in csv.DictReader(table)]
    assert found == list(zip(["a_jpg", "a_jpg", "b", "b", "c_png", "d_png"], "010101"))


def test_predictions_beside_a_training_set_s_file_stay_films(skelkern, data):
    (data / "data.yaml").write_text("kpt_shape: [17, 3]\nnames: [sit, lie]\n")
    yolo(data / "wave" / "test", in_pixels(6) / 1000)
    assert skelkern.json("info", data)["clips"] == 1


def test_pictures_of_one_class_number_go_by_their_folders(skelkern, data):
    for number, pose in enumerate(in_pixels(4) / 1000):
        folder = data / ("wave", "clap")[number % 2] / "labels"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"p{number}_jpg.rf.0a.txt").write_text(yolo_line(0, pose))
    assert skelkern.json("info", data)["clips_per_class"] == {"clap": 2, "wave": 2}


HANDS = {f"{side}_HAND_LANDMARKS": [f"POINT_{n}" for n in range(21)] for side in ("LEFT", "RIGHT")}


@pytest.mark.parametrize("version", [0.1, 0.2])
@pytest.mark.parametrize("axes", [2, 3])
def test_pose_files(skelkern, read, data, version, axes):
    points = motion(6, 42, axes)
    points[:2, :21] = np.nan
    write.pose(data / "a", points[:, None], HANDS, version)
    assert_same(read(data, *AS_THEY_ARE), points)
    info = skelkern.json("info", data)
    assert (info["layout"], info["rate"]) == ("mediapipe-hands", pytest.approx(25))


@pytest.mark.parametrize("kept", [60, -10])
def test_a_pose_file_that_is_cut_off(refusal, data, kept):
    write.pose(data / "a", motion(6, 42)[:, None], HANDS)
    (data / "a.pose").write_bytes((data / "a.pose").read_bytes()[:kept])
    assert "cut off" in refusal(data)
