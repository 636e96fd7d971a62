"""Every row of a side table is used or accounted for."""

import pytest
from figures import COCO, in_picture, person, write_clip, write_rows

HEADER = ["file", "label", "start_frame", "end_frame"]
SOUND = [["ann.csv", "squat", 0, 19], ["bob.csv", "squat", 0, 19]]


@pytest.fixture
def labelled(tmp_path):
    """The arguments for two recordings of 60 frames under a table of these rows."""
    for name in ("ann", "bob"):
        write_clip(tmp_path / "rec" / f"{name}.csv", in_picture(person(COCO, 60)))

    def arguments(rows, header=HEADER, data="rec"):
        return [
            "info",
            tmp_path / data,
            "--labels",
            write_rows(tmp_path / "l.csv", [header, *rows]),
        ]

    return arguments


@pytest.mark.parametrize(
    "row",
    [
        ["anne.csv", "lunge", 30, 49],
        ["old/ann.csv", "lunge", 30, 49],
        ["", "lunge", 30, 49],
        ["ann.csv", "lunge", 30, 490],
        ["ann.csv", "lunge", 300, 490],
    ],
)
def test_a_row_that_cannot_be_used_stops_the_run(skelkern, labelled, row):
    arguments = labelled([*SOUND, row])
    message = skelkern.error(*arguments)
    assert "l.csv:4" in message and "--skip-bad" in message
    info = skelkern.json(*arguments, "--skip-bad")
    assert info["clips_per_class"] == {"squat": 2}
    assert [entry["name"][-7:] for entry in info["skipped"]] == ["l.csv:4"]


def test_seconds_past_the_end_stop_it_too(skelkern, labelled):
    arguments = labelled([["ann", "a", 1, 30]], ["file", "label", "start_s", "end_s"])
    assert "l.csv:2" in skelkern.error(*arguments, "--rate", 30)


def test_a_span_may_overrun_a_little(skelkern, labelled):
    assert skelkern(*labelled([*SOUND, ["ann", "lunge", 30, 60]])).stderr == ""
    done = skelkern(*labelled([*SOUND, ["ann", "lunge", 30, 64]]))
    assert "l.csv:4" in done.stderr and "lunge" in done.stdout


def test_a_table_may_cover_more_than_the_data(skelkern, labelled, tmp_path):
    write_clip(tmp_path / "others" / "cat.csv")
    done = skelkern(*labelled([*SOUND, ["cat.mp4", "lunge", 0, 9]]))
    assert done.stderr == "" and "1 rows are of files that were not read" in done.stdout
    assert skelkern.json(*labelled(SOUND, data="rec/ann.csv"))["clips"] == 1
    info = skelkern.json(*labelled(SOUND + [[name, "lunge", 0, 9] for name in "xyz"]))
    assert (info["clips"], len(info["skipped"])) == (2, 3)


def test_each_span_keeps_its_own_subject(skelkern, labelled):
    rows = [["ann", "a", 0, 9, "s1"], ["ann", "a", 20, 29, "s2"], ["bob", "a", 0, 9, "s3"]]
    info = skelkern.json(*labelled(rows, HEADER + ["subject"]))
    assert info["clips_per_subject"] == {"s1": 1, "s2": 1, "s3": 1}
