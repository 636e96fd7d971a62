"""Tables as people fill them in: no row, label or clip is lost, and one flaw costs only itself."""

import datetime
import json

import capture_writers as write
import numpy as np
import pytest
from figures import COCO, POSE, assert_joints, headings, in_picture, person, read_back
from figures import write_clip, write_rows


def sizes(skelkern, *arguments):
    info = skelkern.json("info", *arguments)
    return info["clips"], info["frames"]


def photos(count):
    """Still poses of three classes, each somewhere else in its picture."""
    random = np.random.default_rng(1)
    poses = {"rest": person(COCO)[0], "up": person(COCO)[5], "half": person(COCO)[2]}
    labels = [label for label in poses for _ in range(count)]
    points = np.array([poses[label] for label in labels])
    points += random.normal(0, 0.015, points.shape) + random.normal(0, 0.3, (len(labels), 1, 3))
    return points.round(4), labels


def test_rows_that_name_their_photos_are_stills(skelkern, tmp_path):
    points, labels = photos(20)
    names = [f"{number % 20}.jpg" for number in range(60)]
    for column in ("image", "file"):
        table = write_clip(tmp_path / "a.csv", points, label=labels, **{column: names})
        assert sizes(skelkern, table) == (60, 60)
    result = skelkern.json("evaluate", table, "--preset", "sck")
    assert sum(split["test_clips"] for split in result["splits"]) == 60
    assert result["accuracy"] > 0.9


def test_rows_whose_labels_are_shuffled_are_stills(skelkern, tmp_path):
    points, labels = photos(20)
    order = np.random.default_rng(2).permutation(60)
    table = write_clip(tmp_path / "a.csv", points[order], label=[labels[row] for row in order])
    assert sizes(skelkern, table) == (60, 60)


def test_stills_that_nothing_shows_to_be_so_are_asked_about(skelkern, tmp_path):
    points, labels = photos(20)
    table = write_clip(tmp_path / "a.csv", points, label=labels)
    assert "--stills" in skelkern.error("evaluate", table, "--preset", "sck")
    assert skelkern.json("evaluate", table, "--preset", "sck", "--stills")["accuracy"] > 0.9


def test_the_named_frames_of_a_film_stay_a_film(skelkern, tmp_path):
    for take in range(2):
        names = [f"{frame}.png" for frame in range(60)]
        labels = ["rise"] * 30 + ["fall"] * 30
        write_clip(tmp_path / f"{take}.csv", person(COCO, 60), image=names, label=labels)
    assert sizes(skelkern, tmp_path) == (4, 120)


def test_stills_from_one_film_are_tested_together(skelkern, tmp_path):
    points, labels = photos(12)
    for first in range(0, 36, 4):
        write_clip(tmp_path / labels[first] / f"{first}.csv", points[first:][:4])
    result = skelkern.json("evaluate", tmp_path, "--preset", "sck", "--stills")
    films = [
        {row["clip"].split("@")[0] for row in split["predictions"]} for split in result["splits"]
    ]
    assert sum(map(len, films)) == 9


@pytest.mark.parametrize("blanked", [["label"], ["label", "subject"], ["clip", "label", "subject"]])
def test_what_stands_on_a_clips_first_row_holds_for_it(skelkern, synthetic, edited, blanked):
    seen = set()

    def merge(row):
        first = row["clip"] not in seen
        seen.add(row["clip"])
        row.update({} if first else dict.fromkeys(blanked, ""))

    whole, merged = (skelkern.json("info", path) for path in (synthetic, edited(merge)))
    for field in ("clips", "frames", "clips_per_class", "clips_per_subject"):
        assert merged[field] == whole[field]


def test_labels_at_onsets_are_asked_about(skelkern, tmp_path):
    table = write_clip(tmp_path / "a.csv", label=["a", *[""] * 6, "b", *[""] * 4])
    assert "--fill-down" in skelkern.error("info", table)
    assert sizes(skelkern, table, "--fill-down") == (2, 12)
    assert sizes(skelkern, table, "--stills") == (2, 2)


def test_people_with_labels_of_their_own_keep_them(skelkern, tmp_path):
    points = np.stack([person(COCO), person(COCO, arm="left") + 1], 1).reshape(24, 17, 3)
    frames = [row // 2 for row in range(24)]
    table = write_clip(
        tmp_path / "a.csv", points, frame=frames, track=[1, 2] * 12, label=["a", "b"] * 12
    )
    info = skelkern.json("info", table)
    assert (info["clips_per_class"], info["with_several_people"]) == ({"a": 1, "b": 1}, 0)


def test_the_first_row_of_a_headerless_table_is_data(skelkern, tmp_path):
    rows = [[frame, *pose.ravel()] for frame, pose in enumerate(in_picture(person(POSE)))]
    nobody = write_rows(tmp_path / "a.csv", [[0] + [""] * 99, *rows[1:]])
    assert sizes(skelkern, nobody) == (1, 12)
    flawed = write_rows(
        tmp_path / "b.csv", [["#REF!", *rows[0][2:]], *(row[1:] for row in rows[1:])]
    )
    assert 'b.csv:1: column 1 is "#REF!"' in skelkern.error("info", flawed)


@pytest.mark.parametrize(
    "form", ["%d/%m/%Y %H:%M:%S.%f", "%m/%d/%y %I:%M:%S.%f %p", "%M:%S.%f", "days"]
)
def test_a_clock_runs_on_past_midnight(skelkern, tmp_path, form):
    start = datetime.datetime(2023, 6, 30, 23, 59, 59, 800000)
    moments = [start + datetime.timedelta(seconds=frame / 25) for frame in range(12)]
    days = [45107 + frame / 25 / 86400 for frame in range(12)]
    stamps = days if form == "days" else [moment.strftime(form) for moment in moments]
    info = skelkern.json("info", write_clip(tmp_path / "a.csv", time=stamps))
    assert (info["clips"], info["rate"]) == (1, pytest.approx(25, rel=1e-3))


def test_an_impossible_rate_is_asked_about(skelkern, tmp_path):
    table = write_clip(tmp_path / "a.csv", time=[frame / 30 / 60 for frame in range(12)])
    assert "--rate" in skelkern.error("info", table)
    assert skelkern.json("info", table, "--rate", 30)["rate"] == pytest.approx(30)


@pytest.mark.parametrize("row", [0, 5, 11])
@pytest.mark.parametrize("stray", [-5, 1.7e9, ""])
def test_one_stray_time_costs_nothing(skelkern, tmp_path, row, stray):
    stamps = [stray if frame == row else 1000 + frame / 25 for frame in range(12)]
    done = skelkern("info", write_clip(tmp_path / "a.csv", time=stamps), "--json")
    info = json.loads(done.stdout)
    assert (info["clips"], info["frames"], info["rate"]) == (1, 12, pytest.approx(25))
    assert f"a.csv:{row + 2}" in done.stderr


def test_one_stray_frame_number_costs_nothing(skelkern, tmp_path):
    table = write_clip(tmp_path / "a.csv", frame=[*range(6), 0, *range(7, 12)])
    assert sizes(skelkern, table) == (1, 12)
    assert_joints(read_back(skelkern, tmp_path, table), COCO, person(COCO))


def test_files_with_nobody_in_them_are_skipped(skelkern, tmp_path):
    write_clip(tmp_path / "1.csv")
    write_rows(tmp_path / "2.csv", [headings(COCO)])
    (tmp_path / "3.csv").touch()
    info = skelkern.json("info", tmp_path)
    assert (info["clips"], [file["name"] for file in info["skipped"]]) == (1, ["2.csv", "3.csv"])
    write_rows(tmp_path / "4.csv", [headings(COCO), [1, 2]])
    assert "--skip-bad" in skelkern.error("info", tmp_path)


def test_a_column_may_come_twice_if_it_agrees(skelkern, tmp_path):
    same = write_rows(tmp_path / "a.csv", [["a_x", "a_y", "a_y"], [1, 2, "2.0"], [3, 4, 4]])
    assert read_back(skelkern, tmp_path, same)["a"].tolist() == [[1, -2], [3, -4]]
    other = write_rows(tmp_path / "b.csv", [["a_x", "a_y", "a_y"], [1, 2, 2], [3, 4, 5]])
    assert "b.csv:3" in skelkern.error("info", other)
    assert sizes(skelkern, other, "--column", "skip=3") == (1, 2)


def test_a_clip_that_is_all_faint_names_the_threshold(skelkern, tmp_path):
    table = write_rows(tmp_path / "a.csv", [["a_x", "a_y", "a_conf"], [1, 2, 0.1], [3, 4, 0.2]])
    assert "below 0.3; --min-confidence" in skelkern.error("info", table)


@pytest.mark.parametrize("wild", [np.inf, -np.inf, 3e38])
@pytest.mark.parametrize("writer", [write.table, write.npy, write.trc, write.mmpose])
def test_one_wild_value_costs_one_joint(skelkern, tmp_path, writer, wild):
    points = person(COCO)
    points[3, 9, 0] = wild
    writer(tmp_path / "data" / "take", points, COCO)
    done = skelkern("info", tmp_path / "data", "--layout", "coco-17", "--json")
    assert json.loads(done.stdout)["missing"] == pytest.approx(1 / (12 * 17))
    assert "take" in done.stderr and "infinite" in done.stderr


@pytest.mark.parametrize(
    "cells, missing",
    [
        (["None", "Low", "Medium", "High"], 1 / 4),
        (["K4ABT_JOINT_CONFIDENCE_NONE"] + ["K4ABT_JOINT_CONFIDENCE_LOW"] * 3, 1 / 4),
        (["None"] * 4, 0),
        (["None", 0.9, 0.9, 0.9], 0),
    ],
)
def test_none_is_a_level_of_confidence_only_among_levels(skelkern, tmp_path, cells, missing):
    rows = [[1, 2, 3, cell] for cell in cells]
    table = write_rows(tmp_path / "a.csv", [[*headings(["foot"]), "foot_confidence"], *rows])
    assert skelkern.json("info", table)["missing"] == missing


def test_a_filtered_copy_is_not_a_second_recording(skelkern, tmp_path):
    for name in ("aDLC_net", "aDLC_net_filtered", "bDLC_net_filtered"):
        write_clip(tmp_path / f"{name}.csv")
    info = skelkern.json("info", tmp_path)
    assert (info["clips"], [file["name"] for file in info["skipped"]]) == (2, ["aDLC_net_filtered"])
    assert sizes(skelkern, tmp_path, "--pattern", "*_filtered.csv") == (2, 24)


def test_spellings_of_one_name_are_joined(skelkern, tmp_path):
    spellings = [("Wave", "S1"), ("wave", "s01"), ("wave", "s01"), ("ÉTÉ", "Ann"), ("été", "ann")]
    for number, (label, subject) in enumerate([*spellings, ("A", "s2"), ("a", "s2")]):
        write_clip(tmp_path / f"{number}.csv", label=label, subject=subject)
    info = skelkern.json("info", tmp_path)
    assert info["clips_per_class"] == {"A": 1, "a": 1, "wave": 3, "été": 2}
    assert info["clips_per_subject"] == {"ann": 2, "s01": 3, "s2": 2}


def test_files_with_y_up_and_with_y_down_are_not_mixed(skelkern, tmp_path):
    for number in range(5):
        write_clip(tmp_path / f"{number}.csv", in_picture(person(COCO)) if number < 3 else None)
    assert "along y, and in others along -y" in skelkern.error("info", tmp_path)
    assert sizes(skelkern, tmp_path, "--up", "-y") == (5, 60)


def test_a_point_among_whole_pixels_may_part_thousands(skelkern, tmp_path):
    grouped = write_rows(tmp_path / "a.csv", [["a_x", "a_y"], [998, 400], ["1.003", 410]])
    assert "thousands separator" in skelkern.error("info", grouped)


def test_neighbouring_stills_of_a_lone_recording_are_tested_together(skelkern, tmp_path):
    points, labels = photos(20)
    table = write_clip(tmp_path / "a.csv", points, label=labels)
    for split in skelkern.json("evaluate", table, "--preset", "sck", "--stills")["splits"]:
        rows = [int(row["clip"].split("-")[-1]) for row in split["predictions"]]
        assert len(rows) == 4 * len({row // 4 for row in rows})


def test_the_names_of_images_show_their_films(skelkern, tmp_path):
    points = person(COCO, 60) + np.linspace(0, 2, 60).reshape(-1, 1, 1)
    labels = ["rise"] * 30 + ["fall"] * 30
    films = [f"take{row // 10}_{row % 10}.png" for row in range(60)]
    assert sizes(skelkern, write_clip(tmp_path / "a.csv", points, image=films, label=labels)) == (
        6,
        60,
    )
    renumbered = [f"{row % 10}.png" for row in range(60)]
    table = write_clip(tmp_path / "c.csv", points, image=renumbered, label=labels)
    assert sizes(skelkern, table) == (6, 60)
    one_each = write_clip(
        tmp_path / "b.csv", points, image=[f"{row}.png" for row in range(60)], label=labels
    )
    assert "expect less accuracy on another film" in skelkern("info", one_each).stderr


def test_a_change_of_case_within_a_clip_does_not_cut_it(skelkern, tmp_path):
    table = write_clip(tmp_path / "a.csv", clip="one", label=["wave"] * 5 + ["WAVE"] * 7)
    assert sizes(skelkern, table) == (1, 12)


def test_a_named_clips_only_label_may_stand_anywhere_in_it(skelkern, tmp_path):
    labels = ["", "", "a", "", "", "", "", "b", "", "", "", ""]
    table = write_clip(tmp_path / "a.csv", clip=["x"] * 6 + ["y"] * 6, label=labels)
    assert sizes(skelkern, table) == sizes(skelkern, table, "--fill-down") == (2, 12)


def test_labels_merged_over_clips_or_only_in_places_are_asked_about(skelkern, tmp_path):
    over = write_clip(tmp_path / "a.csv", clip=["x"] * 6 + ["y"] * 6, label=["a"] + [""] * 11)
    mixed = write_clip(tmp_path / "b.csv", label=["a"] * 4 + ["b", "", "", "", "c", "", "", ""])
    for table, classes in ((over, {"a": 2}), (mixed, {"a": 1, "b": 1, "c": 1})):
        assert "--fill-down" in skelkern.error("info", table)
        assert skelkern.json("info", table, "--fill-down")["clips_per_class"] == classes
    assert skelkern.json("info", over, "--skip-bad")["unlabelled"] == 1


def test_a_few_stray_times_on_end_cost_nothing(skelkern, tmp_path):
    stamps = [0 if frame in (5, 6) else 1000 + frame / 25 for frame in range(12)]
    assert sizes(skelkern, write_clip(tmp_path / "a.csv", time=stamps)) == (1, 12)


def test_a_date_with_only_minutes_runs_on_past_midnight(skelkern, tmp_path):
    stamps = ["01/31/2024 23:59"] * 6 + ["02/01/2024 00:00"] * 6
    assert sizes(skelkern, write_clip(tmp_path / "a.csv", time=stamps)) == (1, 12)


def test_a_time_column_that_is_no_clock_is_asked_about(skelkern, tmp_path):
    table = write_clip(tmp_path / "a.csv", time=[0.033, 0.034, 0.031] * 4)
    assert "--column skip=time" in skelkern.error("info", table)
    assert sizes(skelkern, table, "--column", "skip=time") == (1, 12)
