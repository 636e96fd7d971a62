"""Labels as BORIS, ELAN, SimBA, DeepEthogram and others write them."""

import csv

import pytest
from figures import COCO, in_pixels, write_clip
from savings import each_saving, spelt

SPANS = [("groom", 10, 29), ("rear", 40, 59), ("groom", 70, 89)]
CAGES = ("cage1", "cage2")
EVENTS = [(cage, label, event, at) for cage in CAGES for label, *ends in SPANS
          for event, at in zip(("START", "STOP"), ends)]


def label_at(frame):
    return next((label for label, first, last in SPANS if first <= frame <= last), "")


def flags_at(frame):
    return [int(label_at(frame) == label) for label in ("groom", "rear")]


def clock(frames):
    return f"00:00:{frames / 25:06.3f}"


def elan_row(tier, label, first, last):
    times = [cell for at in (first, last, last - first) for cell in (clock(at), at / 25)]
    return [tier, "", *times, label]


OF_BOTH = {
    "boris events": [
        ["Observation id", "Source", "FPS", "Subject", "Behavior", "Behavior type", "Time",
         "Media file name"],
        *(["obs1", "player #1", 25.0, "", label, event, at / 25, f"C:\\videos\\{cage}.mp4"]
          for cage, label, event, at in EVENTS)],
    "old boris events": [
        ["Observation id", "obs1"], ["Time offset (s)", 0.0], ["variable", "value"],
        ["Time", "Media file path", "Total length", "FPS", "Subject", "Behavior", "Status"],
        *([at / 25, f"videos/{cage}.avi", 4.0, 25.0, "", label, event]
          for cage, label, event, at in EVENTS)],
    "boris aggregated": [
        ["FPS (frame/s)", "Subject", "Behavior", "Behavior type", "Start (s)", "Stop (s)",
         "Media file name"],
        *([25.0, "No focal subject", label, "STATE", first / 25, last / 25, f"{cage}.mp4"]
          for cage in CAGES for label, first, last in SPANS)],
    "frames": [["video", "frame", "behaviour"],
               *([cage, frame, label_at(frame)] for cage in CAGES for frame in range(100))],
}
TIMED = {
    "elan": [["Begin Time - hh:mm:ss.ms", "Begin Time - ss.msec", "End Time - hh:mm:ss.ms",
              "End Time - ss.msec", "gesture", "speech"],
             *([*elan_row("", label, *ends)[2:6], label, ""] for label, *ends in SPANS),
             [clock(0), 0.0, clock(50), 2.0, "", "hello"]],
    "elan with no header": [elan_row("gesture", *span) for span in SPANS],
    "elan in milliseconds": [["gesture", "ann", 40 * first, 40 * last, 40 * (last - first), label]
                             for label, first, last in SPANS],
    "audacity": [[first / 25, last / 25, label] for label, first, last in SPANS],
    "durations": [["start_s", "duration", "label"],
                  *([first / 25, (last - first) / 25, label] for label, first, last in SPANS)],
    "counts of frames": [["start_frame", "duration_frames", "label"],
                         *([first, last - first + 1, label] for label, first, last in SPANS)],
    "each frame": [["frame", "label"], *([frame, label_at(frame)] for frame in range(100))],
    "labelled frames": [["frame", "label"], *([n, label_at(n)] for n in range(100) if label_at(n))],
    "each time": [["time", "label"], *([frame / 25, label_at(frame)] for frame in range(100))],
    "a-soid": [["time", "groom", "rear"], *([n / 25, *flags_at(n)] for n in range(100))],
    "ones and blanks": [["frame", "groom", "rear"],
                        *([n, *(flag or "" for flag in flags_at(n))] for n in range(100))],
    "with no numbers": [["groom", "rear"], *map(flags_at, range(100))],
    "deepethogram": [["", "background", "groom", "rear"],
                     *([n, int(not label_at(n)), *flags_at(n)] for n in range(100))],
}


@pytest.fixture
def cages(data):
    for cage in CAGES:
        write_clip(data / f"{cage}.csv", in_pixels(100))
    return data


@pytest.fixture
def table(tmp_path):
    def options(rows, saved=spelt):
        (tmp_path / "labels.txt").write_text(saved(rows))
        return ["--labels", tmp_path / "labels.txt"]

    return options


@pytest.fixture
def spans(skelkern, tmp_path):
    """The label, first frame and last frame of each clip that is read."""

    def found(*arguments):
        skelkern("convert", *arguments, "-o", tmp_path / "read.csv")
        clips = {}
        with open(tmp_path / "read.csv", newline="") as file:
            for row in csv.DictReader(file):
                if row["clip"]:
                    assert row["subject"] == ""
                    clips.setdefault((row["clip"], row["label"]), []).append(int(row["frame"]))
        return [(label, frames[0], frames[-1]) for (_, label), frames in clips.items()]

    return found


@each_saving
@pytest.mark.parametrize("rows", OF_BOTH.values(), ids=OF_BOTH)
def test_tables_that_name_their_videos(spans, cages, table, rows, saved):
    assert spans(cages, *table(rows, saved)) == 2 * SPANS


@each_saving
@pytest.mark.parametrize("rows", TIMED.values(), ids=TIMED)
def test_tables_of_one_recording(spans, cages, table, rows, saved):
    assert spans(cages / "cage1.csv", *table(rows, saved), "--rate", 25) == SPANS


@pytest.mark.parametrize("form", ["elan with no header", "each frame", "deepethogram"])
def test_a_table_for_each_recording(skelkern, spans, cages, table, form):
    assert "a folder with a table for each" in skelkern.error(
        "info", cages, *table(TIMED[form]), "--rate", 25)
    (cages / "notes").mkdir()
    for name in ("cage1.txt", "cage2_labels.csv"):
        (cages / "notes" / name).write_text(spelt(TIMED[form]))
    assert spans(cages, "--labels", cages / "notes", "--rate", 25) == 2 * SPANS


@pytest.mark.parametrize("name", ["{}DLC_resnet50_arenaJan5shuffle1_50000_el", "{}.mp4.predictions",
                                  "{}DeepCut_resnet50_a", "labels.v001.000_{}.analysis"])
def test_a_row_names_the_video_and_not_the_trackers_file(spans, cages, table, name):
    for cage in CAGES:
        (cages / f"{cage}.csv").rename(cages / f"{name.format(cage)}.csv")
    assert spans(cages, *table(OF_BOTH["boris aggregated"])) == 2 * SPANS


@pytest.mark.parametrize("rows, cause", [
    ([["label"], ["groom"], ["rear"]], "add a column"),
    ([["start_s", "duration_ms", "label"], [1, 500, "groom"]], "unit of the start"),
    ([["start_frame", "duration", "label"], [10, 0.5, "groom"]], "unit of the start")])
def test_a_table_that_leaves_the_frames_open(skelkern, cages, table, rows, cause):
    assert cause in skelkern.error("info", cages / "cage1.csv", *table(rows), "--rate", 25)


def test_frames_that_nobody_reviewed_are_not_background(spans, cages, table):
    rows = TIMED["deepethogram"][:66] + [[frame, -1, -1, -1] for frame in range(65, 100)]
    assert sorted(spans(cages / "cage1.csv", *table(rows))) == [("(reviewed)", 0, 64), *SPANS[:2]]


def test_events_must_pair_up(skelkern, cages, table):
    rows = OF_BOTH["boris events"]
    assert "labels.txt:2: " in skelkern.error("info", cages, *table(rows[:1] + rows[2:]))
    assert "labels.txt:12: " in skelkern.error("info", cages, *table(rows[:-1]))


def test_point_events_are_listed_as_skipped(skelkern, cages, table):
    rows = [*OF_BOTH["boris events"], ["obs", "", 25.0, "", "sniff", "POINT", 1.0, "cage1.mp4"]]
    info = skelkern.json("info", cages, *table(rows))
    assert (info["clips"], info["skipped"][0]["name"][-13:]) == (6, "labels.txt:14")


def test_several_tiers_are_a_question(skelkern, spans, cages, table):
    rows = [*TIMED["elan with no header"], elan_row("speech", "hello", 0, 50)]
    arguments = [cages / "cage1.csv", *table(rows), "--rate", 25]
    assert "--column label=gesture" in skelkern.error("info", *arguments)
    assert spans(*arguments, "--column", "label=gesture") == SPANS
    assert "gesture, speech" in skelkern.error("info", *arguments, "--column", "label=gaze")


def test_rows_that_mark_changes_are_not_taken_for_frames(skelkern, cages, table):
    rows = [["frame", "label"], *([first, label] for label, first, _ in SPANS)]
    assert "single moments" in skelkern.error("info", cages / "cage1.csv", *table(rows))


@pytest.mark.parametrize("heading", ["file", "Movement"])
def test_a_table_of_times_alone(spans, cages, table, heading):
    rows = [[heading, "start_frame", "end_frame"], ["cage1.csv", 10, 29], ["cage2.csv", 40, 59]]
    assert spans(cages, *table(rows), "--pattern", "{label}.csv") == [
        ("cage1", 10, 29), ("cage2", 40, 59)]


def test_labels_that_are_the_files_names_are_a_question(skelkern, cages, table):
    rows = [["Movement", "start_frame", "end_frame"], ["cage1", 10, 29], ["cage2", 40, 59]]
    assert "--column file=" in skelkern.error("info", cages, *table(rows))


def test_a_label_under_an_unknown_heading_is_not_lost(skelkern, spans, cages, table):
    rows = [["file", "RH-IDgloss", "start_frame", "end_frame"], ["cage1", "groom", 10, 29]]
    arguments = [cages / "cage1.csv", *table(rows)]
    assert "--column label=RH-IDgloss" in skelkern.error("info", *arguments)
    assert spans(*arguments, "--column", "label=RH-IDgloss") == SPANS[:1]


def simba(flags):
    header = ["", *(f"{joint}_{axis}" for joint in COCO for axis in "xy"), "groom", "rear"]
    points = in_pixels(100)
    return [header, *([n, *pose.ravel().tolist(), *flags(n)] for n, pose in enumerate(points))]


BOTH_COLUMNS = ["--column", "label=groom", "--column", "label=rear"]


@each_saving
def test_a_column_for_each_class_among_the_joints(spans, data, saved):
    (data / "a.csv").write_text(saved(simba(flags_at)))
    assert spans(data, *BOTH_COLUMNS) == SPANS


def test_two_classes_at_once_overlap(spans, data):
    (data / "a.csv").write_text(spelt(simba(lambda n: [10 <= n < 50, 40 <= n < 60])))
    assert spans(data, *BOTH_COLUMNS) == [("groom", 10, 49), ("rear", 40, 59)]


def test_such_a_column_holds_only_0_and_1(refusal, data):
    (data / "a.csv").write_text(spelt(simba(lambda n: [0.4 * (n == 7), 1])))
    assert "a.csv:9: groom is" in refusal(data, *BOTH_COLUMNS)
