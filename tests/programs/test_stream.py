"""`skelkern stream`, from files and pipes, on synthetic recordings and on UTKinect."""

import json
import os
import random
import select
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

EXAMPLE = Path(__file__).resolve().parents[2] / "tools" / "examples" / "mediapipe_frames.py"
JOINTS = ["hip_center", "spine", "shoulder_center", "head"] + [
    f"{joint}_{side}"
    for limb in (["shoulder", "elbow", "wrist", "hand"], ["hip", "knee", "ankle", "foot"])
    for side in ("left", "right")
    for joint in limb
]
COLUMNS = [f"{joint}_{axis}" for joint in JOINTS for axis in "xyz"]


def frames_in(path):
    """(number, coordinates) for each row of a UTKinect file."""
    rows = [line.split() for line in path.read_text().splitlines()]
    return [(int(row[0]), [float(value) for value in row[1:]]) for row in rows]


def points(values):
    return [values[first:first + 3] for first in range(0, len(values), 3)]


def as_rows(frames, separator=","):
    return "".join(separator.join(map(str, [n, *values])) + "\n" for n, values in frames)


def as_csv(frames):
    return ",".join(["frame", *COLUMNS]) + "\n" + as_rows(frames)


def as_json(frames, form=lambda values: {"joints": dict(zip(JOINTS, points(values)))}):
    return "".join(json.dumps({"frame": n, **form(values)}) + "\n" for n, values in frames)


def events_in(done):
    events = [json.loads(line) for line in done.stdout.splitlines()]
    return [(event["start"], event["end"], event["label"]) for event in events]


@pytest.fixture(scope="module")
def live(skelkern, tmp_path_factory):
    """A model of synthetic subjects 1 to 4, and subject 5's recording with no labels beside it."""
    folder = tmp_path_factory.mktemp("live")
    data, model, file = folder / "data", folder / "model.h5", folder / "joints_s05_e01.txt"
    skelkern("synth", "-o", data, "--format", "utkinect", "--classes", 5, "--subjects", 5)
    skelkern("train", data, "--subjects", "1,2,3,4", "--preset", "sck", "-o", model)
    shutil.copy(next(data.rglob(file.name)), file)
    events = events_in(skelkern("stream", model, file, "--json"))
    assert len(events) >= 3
    return SimpleNamespace(data=data, model=model, file=file, frames=frames_in(file), events=events)


@pytest.mark.parametrize(
    "first, text_of",
    [("Loading, please wait", as_json), ('0.5, 2.5], "head": null}}', as_json),
     ("5,0.1,2.5,0.3", as_rows)],
)
def test_goes_on_after_a_bad_first_line(skelkern, live, first, text_of):
    done = skelkern("stream", live.model, "--json", input=f"{first}\n{text_of(live.frames)}")
    assert events_in(done) == live.events


def test_a_pipe_refuses_options_for_files(skelkern, live):
    assert "--subjects" in skelkern.error("stream", live.model, "--subjects", 1, input="", code=2)


def test_prints_a_line_for_each_event(skelkern, live):
    lines = [line.split() for line in skelkern("stream", live.model, live.file).stdout.splitlines()]
    assert [(int(line[0]), int(line[1]), line[2]) for line in lines] == live.events


@pytest.mark.parametrize(
    "text_of",
    [
        as_csv,
        as_rows,
        lambda frames: as_rows(frames, "  "),
        as_json,
        lambda frames: as_json(frames, lambda values: dict(zip(COLUMNS, values))),
        lambda frames: as_json(frames, lambda values: dict(zip(JOINTS, points(values)))),
        lambda frames: as_json(frames, lambda values: {"joints": points(values)}),
        lambda frames: as_json(frames, lambda values: {"people": [{"keypoints": values}]}),
        lambda frames: as_json(
            frames,
            lambda values: {
                "landmarks": [dict(x=x, y=-y, z=-z, visibility=0.9) for x, y, z in points(values)]
            },
        ),
    ],
)
def test_every_form_of_line_gives_the_events_of_the_file(skelkern, live, text_of):
    done = skelkern("stream", live.model, "--json", input=text_of(live.frames))
    assert (events_in(done), done.stderr) == (live.events, "")


@pytest.mark.parametrize("text_of,name", [(as_csv, "a.csv"), (as_json, "a.jsonl")])
def test_a_bad_line_is_reported_and_the_stream_goes_on(skelkern, live, tmp_path, text_of, name):
    lines = text_of(live.frames).splitlines()
    bad = ["oops", lines[5][:70], lines[5].replace(".", "x", 1), '{"frame": 3, "joints": [[1]]}']
    lines[9:9] = bad
    text = "\n".join(lines)
    (tmp_path / name).write_text(text)
    for source, arguments in (("stdin", []), (name, [tmp_path / name])):
        done = skelkern("stream", live.model, *arguments, "--json", input=text)
        assert events_in(done) == live.events
        assert all(f"{source}:{line}: " in done.stderr for line in range(10, 14))
        assert "skipped 4 bad lines" in done.stderr


def test_input_that_cannot_work_is_an_error(skelkern, live, tmp_path):
    assert "no line held a frame" in skelkern.error("stream", live.model, input="oops\n")
    hand = "frame,wrist_x,wrist_y,wrist_z,thumb_tip_x,thumb_tip_y,thumb_tip_z\n0,1,2,3,4,5,6\n"
    assert "kinect-v1" in skelkern.error("stream", live.model, input=hand)
    assert "absent.csv" in skelkern.error("stream", live.model, tmp_path / "absent.csv")
    assert "pipe" in skelkern.error("stream", live.model, "--evaluate", code=2)
    assert skelkern("stream", live.model, input="").stdout == ""


def test_an_event_comes_out_while_the_pipe_is_open(skelkern, live):
    start, end, label = live.events[0]
    command = skelkern.command("stream", live.model, "--json")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(as_csv([f for f in live.frames if f[0] <= end + 30]).encode())
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 300)[0]
        event = json.loads(process.stdout.readline())
    assert (event["start"], event["end"], event["label"]) == (start, end, label)


def test_nobody_in_view_gives_no_event(skelkern, live):
    forms = [{}, {"joints": None}, {"joints": []}, {"people": []}, {"joints": [[0, 0, 0]] * 20}]
    forms.append({"joints": [[float("nan")] * 3] * 20})
    text = "".join(json.dumps({"frame": n, **forms[n % 6]}) + "\n" for n in range(600))
    done = skelkern("stream", live.model, input=text)
    assert (done.stdout, done.stderr) == ("", "")


@pytest.mark.skipif("SKELKERN_SANITISED" in os.environ, reason="sanitisers keep freed memory")
def test_memory_is_flat_over_an_hour(skelkern, live):
    rows = [",".join(map(str, values)) for _, values in live.frames]
    command = skelkern.command("stream", live.model)
    peaks = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        for minute in range(60):
            numbers = range(1800 * minute, 1800 * (minute + 1))
            process.stdin.write("".join(f"{n},{rows[n % len(rows)]}\n" for n in numbers).encode())
            status = Path(f"/proc/{process.pid}/status").read_text()
            peaks.append(int(status.split("VmRSS:")[1].split()[0]))
    assert process.returncode == 0
    assert max(peaks[5:]) - peaks[5] < 2048  # kB; the hour's frames alone take 25,000


def test_evaluation(skelkern, live):
    arguments = ["stream", live.model, live.data, "--subjects", 5, "--evaluate"]
    result = skelkern.json(*arguments)
    assert result["actions"] == 10 and result["delay"]["most"] <= 1
    when_cut = skelkern.json("predict", live.model, live.data, "--subjects", 5)["accuracy"]
    assert result["recall"] >= 0.8 * when_cut > 0.3
    assert f"Event F1 {result['f1']:.3f}" in skelkern(*arguments).stdout
    assert skelkern.json(*arguments, "--overlap", 0.99)["hits"] < result["hits"]


def test_a_model_of_plain_clips_streams(skelkern, live, tmp_path):
    skelkern("convert", live.data, "--subjects", "1,2,3,4", "-o", tmp_path / "clips.h5")
    skelkern("train", tmp_path / "clips.h5", "--preset", "sck", "-o", tmp_path / "model.h5")
    arguments = [tmp_path / "model.h5", live.data, "--subjects", 5, "--evaluate"]
    assert skelkern.json("stream", *arguments)["f1"] >= 0.5


def test_utkinect(skelkern, real_data, tmp_path):
    data, model = real_data / "utkinect", tmp_path / "model.h5"
    labels = ["--labels", data / "actionLabel_modified.txt"]
    skelkern("train", data, "--subjects", "1,3,5,7,9", *labels, "-o", model)
    result = skelkern.json("stream", model, data, "--subjects", "2,4,6,8,10", *labels, "--evaluate")
    assert result["f1"] >= 0.75 and result["delay"]["median"] <= 1

    # Poses from across a recording, each held for a minute under a centimetre of jitter.
    noise = random.Random(1)
    for _, pose in frames_in(data / "joints" / "joints_s02_e01.txt")[::100]:
        still = [(n, [round(v + noise.gauss(0, 0.01), 4) for v in pose]) for n in range(1800)]
        assert skelkern("stream", model, input=as_csv(still)).stdout == ""


# MediaPipe's 33 landmarks, each at the nearest of Kinect's joints.
LANDMARKS = [3] * 11 + [4, 8, 5, 9, 6, 10] + [7, 11] * 3 + [12, 16, 13, 17, 14, 18, 14, 18, 15, 19]
STAND_INS = {
    "cv2.py": """
import json
CAP_PROP_POS_MSEC, COLOR_BGR2RGB = 0, 4
cvtColor = lambda image, code: image
class VideoCapture:
    def __init__(self, path): self.frames, self.at = json.load(open(path)), -1
    def isOpened(self): return True
    def get(self, what): return self.frames[self.at][0]
    def read(self):
        self.at += 1
        return (True, self.frames[self.at][1]) if self.at < len(self.frames) else (False, None)
""",
    "mediapipe.py": """
from contextlib import nullcontext
from types import SimpleNamespace as N
def detect(image, milliseconds):
    pose = [N(x=x, y=y, z=z, visibility=0.9) for x, y, z in image]
    return N(pose_world_landmarks=[pose] if pose else [])
Image, ImageFormat = lambda image_format, data: data, N(SRGB=1)
tasks = N(BaseOptions=N, vision=N(PoseLandmarkerOptions=N, RunningMode=N(VIDEO=2),
    PoseLandmarker=N(create_from_options=lambda options: nullcontext(N(detect_for_video=detect)))))
""",
}


def test_the_mediapipe_example_records_and_streams(skelkern, live, tmp_path):
    """With stand-ins for MediaPipe and OpenCV that replay synthetic poses."""
    for name, text in STAND_INS.items():
        (tmp_path / name).write_text(text)

    def film(frames, *options):
        poses = [[n * 100 / 3, [points(values)[j] for j in LANDMARKS]] for n, values in frames]
        poses = [[time, [[x, -y, -z] for x, y, z in pose]] for time, pose in poses]
        (tmp_path / "video").write_text(json.dumps(poses + [[poses[-1][0] + 33, []]]))
        command = [sys.executable, EXAMPLE, "pose.task", tmp_path / "video", *options]
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        return subprocess.check_output(command, env=environment, text=True)

    for start, end, label in live.events:
        (tmp_path / "clips" / label).mkdir(parents=True, exist_ok=True)
        for margin in (0, 2, 4):
            clip = [f for f in live.frames if start - margin <= f[0] <= end + margin]
            (tmp_path / "clips" / label / f"{margin}.csv").write_text(film(clip))
    model = tmp_path / "model.h5"
    assert skelkern.json("train", tmp_path / "clips", "-o", model)["layout"] == "mediapipe-pose"
    done = skelkern("stream", model, "--json", input=film(live.frames))
    assert done.stderr == ""
    assert [event[2] for event in events_in(done)] == [event[2] for event in live.events]
