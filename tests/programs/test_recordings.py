"""A recording is the same however it comes: as saved, converted or piped, with its people in any
order. All the data is synthetic."""

import csv
import json
import random
import shutil
from pathlib import Path
from types import SimpleNamespace

import h5py
import numpy as np
import pytest
from test_stream import COLUMNS, JOINTS, as_csv, as_json, frames_in, points

FORMS = ["h5", "csv"]
KEPT = Path(__file__).resolve().parents[1] / "fixtures" / "recordings-v1"


def events(skelkern, *arguments, **options):
    lines = skelkern("stream", *arguments, "--json", **options).stdout.splitlines()
    return [{k: v for k, v in json.loads(line).items() if k != "recording"} for line in lines]


def rows_of(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def shifted(values, x, z=0.0):
    return (np.reshape(values, (-1, 3)) + [x, 0, z]).round(5).ravel().tolist()


def table(header, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [header, *rows])


@pytest.fixture(scope="module")
def live(skelkern, tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    data, model, file = folder / "data", folder / "model.h5", folder / "joints_s05_e01.txt"
    skelkern("synth", "-o", data, "--format", "utkinect", "--classes", 5, "--subjects", 5)
    training = ["--subjects", "1,2,3,4", "--preset", "sck"]
    skelkern("train", data, *training, "-o", model)
    shutil.copy(next(data.rglob(file.name)), file)
    frames = list(dict(reversed(frames_in(file))).items())[::-1]  # the first row of each frame
    found = events(skelkern, model, input=as_csv(frames))
    assert len(found) >= 3
    return SimpleNamespace(data=data, model=model, training=training, frames=frames, events=found)


@pytest.mark.parametrize("form", FORMS)
def test_convert_changes_nothing_that_is_learnt_or_found(skelkern, live, tmp_path, form):
    converted, model = tmp_path / f"all.{form}", tmp_path / "model.h5"
    skelkern("convert", live.data, "-o", converted)
    skelkern("train", converted, *live.training, "-o", model)
    lines = skelkern("stream", live.model, live.data, "--json").stdout
    assert lines and skelkern("stream", model, converted, "--json").stdout == lines
    judged = [skelkern.json("stream", model, data, "--subjects", 5, "--evaluate")
              for data in (live.data, converted)]
    assert judged[0] == judged[1]


@pytest.fixture
def session(live, tmp_path):
    """A table with confidences, and spans that touch, overlap, repeat, and differ in subject. One
    is a frame long, and one has no body."""
    header = ["frame", "time_s", *COLUMNS, *(f"{joint}_score" for joint in JOINTS)]
    rows = [[n, n / 25, *values, *[0.2 if 70 <= n < 75 else 0.5 + n / 200] * len(JOINTS)]
            for n, (_, values) in enumerate(live.frames[:90])]
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "day.csv").write_text(table(header, rows))
    (tmp_path / "spans.csv").write_text(table(
        ["file", "label", "subject", "start_frame", "end_frame"],
        [["day", *span] for span in [
            ("wave", "a", 5, 14), ("wave", "a", 15, 24), ("sit", "a", 20, 30), ("nod", "a", 20, 30),
            ("sit", "b", 40, 50), ("wave", "B", 55, 55), ("sit", "a", 60, 65), ("nod", "a", 71, 73),
        ]]))
    return [tmp_path / "in", "--labels", tmp_path / "spans.csv"]


@pytest.mark.parametrize("form", FORMS)
def test_convert_keeps_every_frame_span_and_confidence(skelkern, session, tmp_path, form):
    direct, first, again = tmp_path / "direct.csv", tmp_path / f"first.{form}", tmp_path / "b.csv"
    skelkern("convert", *session, "-o", direct)
    skelkern("convert", *session, "-o", first)
    skelkern("convert", first, "-o", again)
    rows = rows_of(direct)
    assert sorted({int(row["frame"]) for row in rows}) == list(range(90))
    assert {row["clip"] for row in rows} == {
        "", "day@5-14", "day@15-24", "day@20-30", "day@20-30~2", "day@40-50", "day@55-55",
        "day@60-65", "day@71-73"}
    assert {row["subject"] for row in rows} == {"a", "b"}
    assert float(rows[10]["head_confidence"]) == pytest.approx(0.55)
    assert rows_of(again) == rows


def test_the_usual_tables_of_a_clip_file_hold_the_clips_alone(skelkern, session, tmp_path):
    skelkern("convert", *session, "-o", tmp_path / "a.h5")
    with h5py.File(tmp_path / "a.h5", "r+") as file:
        assert list(file["frames"]) == [10, 10, 11, 11, 11, 1, 6]
        assert file["confidences"].shape == file["coordinates"].shape[:2] == (60, 20)
        file["label"][0] = b"hop"
    assert skelkern.json("info", tmp_path / "a.h5")["clips_per_class"]["hop"] == 1


@pytest.mark.parametrize("form", FORMS)
def test_the_least_confidence_can_be_raised_later_and_is_not_by_itself(
    skelkern, session, tmp_path, form
):
    def seen(*options):
        skelkern("convert", tmp_path / f"a.{form}", *options, "-o", tmp_path / "b.csv")
        return sorted({int(row["frame"]) for row in rows_of(tmp_path / "b.csv") if row["head_x"]})

    skelkern("convert", *session, "--min-confidence", 0.1, "-o", tmp_path / f"a.{form}")
    assert seen() == list(range(90))
    assert seen("--min-confidence", 0.749) == [*range(50, 70), *range(75, 90)]


def test_other_subjects_frames_are_not_in_a_chosen_subjects_recording(skelkern, session, tmp_path):
    skelkern("convert", *session, "--subjects", "a", "-o", tmp_path / "a.csv")
    frames = sorted({int(row["frame"]) for row in rows_of(tmp_path / "a.csv")})
    assert frames == [*range(5, 31), *range(60, 66)]


@pytest.mark.parametrize("form", FORMS)
def test_a_kept_file_gives_its_whole_recording(skelkern, tmp_path, form):
    skelkern("convert", KEPT / f"day.{form}", "-o", tmp_path / "a.csv")
    rows = rows_of(tmp_path / "a.csv")
    assert [(int(row["frame"]), row["label"]) for row in rows] == [
        (0, ""), (1, "up"), (2, "up"), (2, "down"), (3, "down"), (4, "")]
    assert [float(row["a_y"]) for row in rows] == [1, 2, 3, 3, 4, 5]
    assert [float(row["b_confidence"]) for row in rows] == [0.5, 0.5, 0.75, 0.75, 0.5, 0.5]


def with_bystander(frames, order):
    """(number, [(id, coordinates)]) with someone who stands still beside the one who acts."""
    still, shuffler = shifted(frames[0][1], -1.5, 0.5), random.Random(1)
    for number, values in frames:
        bodies = [(7, still), (3, values)]
        if order == "last" or (order == "shuffled" and shuffler.random() < 0.5):
            bodies.reverse()
        yield number, bodies


WRITERS = {
    "ids.csv": lambda frames: table(
        ["frame", "track_id", *COLUMNS], [[n, i, *v] for n, bodies in frames for i, v in bodies]),
    "new_ids.csv": lambda frames: table(
        ["frame", "track_id", *COLUMNS],
        [[n, i + n // 9 * 10, *v] for n, bodies in frames for i, v in bodies]),
    "ranks.csv": lambda frames: table(
        ["frame", "person", *COLUMNS],
        [[n, i, *v] for n, bodies in frames for i, (_, v) in enumerate(bodies)]),
    "no_ids.csv": lambda frames: table(
        ["frame", *COLUMNS], [[n, *v] for n, bodies in frames for _, v in bodies]),
    "people.jsonl": lambda frames: as_json(frames, lambda bodies: {
        "people": [{"joints": dict(zip(JOINTS, points(v)))} for _, v in bodies]}),
    "line_a_body.jsonl": lambda frames: "".join(
        json.dumps({"frame": n, "track_id": i, **dict(zip(COLUMNS, v))}) + "\n"
        for n, bodies in frames for i, v in bodies),
}


@pytest.mark.parametrize("order", ["first", "last", "shuffled"])
@pytest.mark.parametrize("name", WRITERS)
def test_a_bystander_changes_no_event_in_a_pipe_or_a_file(skelkern, live, tmp_path, name, order):
    text = WRITERS[name](list(with_bystander(live.frames, order)))
    # With no ids, a pipe hands over its first row before it can know that the frame has another.
    late = name == "no_ids.csv" and order == "first"
    expected = events(skelkern, live.model, input=as_csv(live.frames[1:])) if late else live.events
    assert events(skelkern, live.model, input=text) == expected
    (tmp_path / name).write_text(text)
    skelkern("convert", tmp_path / name, "-o", tmp_path / "a.h5")
    with h5py.File(tmp_path / "a.h5") as file:
        assert list(file["people"]) == [2]
    assert events(skelkern, live.model, tmp_path / "a.h5") == live.events


def test_ids_that_are_ranks_do_not_swap_people_who_are_close(skelkern, live):
    still, shuffler = shifted(live.frames[0][1], 0.3), random.Random(1)
    rows = [[n, rank, *body] for n, values in live.frames
            for rank, body in enumerate(shuffler.sample([still, values], 2))]
    assert events(skelkern, live.model, input=table(["frame", "person", *COLUMNS], rows)) \
        == live.events


def test_close_people_with_no_ids_are_not_dropped_in_silence(skelkern, live):
    still = shifted(live.frames[0][1], 0.1)
    rows = [[n, *body] for n, values in live.frames for body in (still, values)]
    done = skelkern("stream", live.model, input=table(["frame", *COLUMNS], rows))
    assert "comes twice" in done.stderr and "--column body=NAME" in done.stderr


def test_rows_of_one_time_that_lie_apart_are_two_people(skelkern, live, tmp_path):
    rows = [[n / 30, *v] for n, bodies in with_bystander(live.frames, "last") for _, v in bodies]
    (tmp_path / "a.csv").write_text(text := table(["time_s", *COLUMNS], rows))
    skelkern("convert", tmp_path / "a.csv", "-o", tmp_path / "a.h5")
    with h5py.File(tmp_path / "a.h5") as file:
        assert list(file["people"]) == [2]
    piped = events(skelkern, live.model, input=text)
    assert [event["label"] for event in piped] == [event["label"] for event in live.events]


@pytest.mark.parametrize("column", ["recording", "subject"])
def test_a_pipe_starts_anew_where_its_file_does(skelkern, live, tmp_path, column):
    middle = (live.events[1]["start"] + live.events[1]["end"]) // 2
    rows = [["ab"[n > middle], n, *values] for n, values in live.frames]
    (tmp_path / "a.csv").write_text(text := table([column, "frame", *COLUMNS], rows))
    piped = events(skelkern, live.model, input=text)
    assert piped == events(skelkern, live.model, tmp_path / "a.csv", "--format", "csv")
    assert not any(event["start"] <= middle < event["end"] for event in piped)


def test_the_order_of_a_side_table_changes_nothing(skelkern, live, tmp_path):
    (tmp_path / "a.csv").write_text(as_csv(live.frames))
    spans = [["xy"[i % 2], "abc"[i % 3], 60 * i + 10, 60 * i + 40] for i in range(5)]
    texts = []
    for rows in (spans, spans[::-1]):
        labels = tmp_path / "spans.txt"
        labels.write_text(table(["label", "subject", "start_frame", "end_frame"], rows))
        skelkern("convert", tmp_path / "a.csv", "--labels", labels, "-o", tmp_path / "b.csv")
        texts.append((tmp_path / "b.csv").read_text())
    assert texts[0] == texts[1]
    skelkern("convert", tmp_path / "b.csv", "--subjects", "a", "-o", tmp_path / "c.csv")
    assert len({row["cut_from"] for row in rows_of(tmp_path / "c.csv")}) == 2


@pytest.mark.parametrize("header, stamp", [("frame", 1), ("time_s", 1 / 30), ("timestamp", 33.4)])
def test_a_pipe_that_drops_frames_gives_the_events_of_its_file(
    skelkern, live, tmp_path, header, stamp
):
    rows = [[n * stamp, *values] for n, (_, values) in enumerate(live.frames) if n % 11 < 9]
    (tmp_path / "a.csv").write_text(text := table([header, *COLUMNS], rows))
    # A pipe needs a few rows to judge the unit of its times.
    piped = [{**event, "score": pytest.approx(event["score"], abs=0.01)}
             for event in events(skelkern, live.model, input=text)]
    assert piped and piped == events(skelkern, live.model, tmp_path / "a.csv", "--format", "csv")


@pytest.mark.parametrize("joints_of", [
    lambda values: {"joints": dict(zip(JOINTS, points(values)))},
    lambda values: dict(zip(COLUMNS, values)),
    lambda values: {"keypoints": points(values)},
    lambda values: {"landmarks": [dict(x=x, y=y, z=z, score=0.9) for x, y, z in points(values)]},
])
def test_json_lines_are_read_as_their_table_is(skelkern, synthetic, tmp_path, joints_of):
    lines = [{"clip": row["clip"], "action": row["label"], "subject": int(row["subject"]),
              "frame": int(row["frame"]), **joints_of([float(row[c] or "nan") for c in COLUMNS])}
             for row in rows_of(synthetic)]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    skelkern("convert", tmp_path / "a.jsonl", "--layout", "kinect-v1", "-o", tmp_path / "a.csv")
    kept = ["clip", "label", "subject", "frame", *COLUMNS]
    found, expected = (sorted([row[c] for c in kept] for row in rows_of(path))
                       for path in (tmp_path / "a.csv", synthetic))
    assert found == expected


def test_a_bad_json_line_is_named(skelkern, live, tmp_path):
    (tmp_path / "a.jsonl").write_text(as_json(live.frames[:3]) + '{"joints": [[1, 2\n')
    assert "a.jsonl:4: " in skelkern.error("info", tmp_path / "a.jsonl")


def test_one_person_with_many_ids_is_one_person(skelkern, live, tmp_path):
    rows = [[n, n // 3, *values] for n, (_, values) in enumerate(live.frames[:90])]
    (tmp_path / "a.csv").write_text(table(["frame", "track_id", *COLUMNS], rows))
    skelkern("convert", tmp_path / "a.csv", "-o", tmp_path / "b.csv")
    assert [float(row["head_x"] or "nan") for row in rows_of(tmp_path / "b.csv")] == pytest.approx(
        [values[9] for _, values in live.frames[:90]], nan_ok=True)
