"""A model reads new data as its training data was read."""

import json

import capture_writers as write
import numpy as np
import pytest
from figures import COCO, H36M, headings, person, write_clip, write_rows

ARMS = ("left", "right")
FAST = ["--preset", "textbook-sck"]


def takes(names=COCO, frames=12):
    return [
        (f"{arm}/{seed}", person(names, frames, arm, seed)) for arm in ARMS for seed in range(3)
    ]


@pytest.fixture
def trained(skelkern, tmp_path):
    """Trains on the folder `data`, and gives a function that predicts."""

    def train(*options):
        skelkern("train", tmp_path / "data", *FAST, *options, "-o", tmp_path / "model.h5")
        return lambda data, *more: skelkern.json("predict", tmp_path / "model.h5", data, *more)

    return train


@pytest.mark.parametrize(
    "options, clips",
    [
        (["--window", 10, "--stride", 7], 24),
        (["--window", "0.5s", "--rate", 20], 36),
        (["--stills"], 216),
        (["--up", "z", "--units", "cm"], 6),
        (["--mirror", "yes"], 6),
    ],
)
def test_options_need_not_be_given_again(trained, tmp_path, options, clips):
    for name, points in takes(frames=36):
        write_clip(tmp_path / "data" / f"{name}.csv", points)
    predict = trained(*options)
    assert predict(tmp_path / "data") == predict(tmp_path / "data", *options)
    assert len(predict(tmp_path / "data")["predictions"]) == clips
    assert len(predict(tmp_path / "data", "--window", "none")["predictions"]) == 6


def test_the_least_confidence_is_kept(trained, tmp_path):
    header = headings(COCO, ["x", "y", "z", "score"])
    for name, points in takes():
        rated = np.concatenate([points, np.full((12, 17, 1), 0.1)], -1)
        write_rows(tmp_path / "data" / f"{name}.csv", [header, *rated.reshape(12, -1)])
    assert trained("--min-confidence", 0.05)(tmp_path / "data")["accuracy"] == 1


def test_a_layout_file_and_columns_travel_with_the_model(trained, tmp_path):
    layout = tmp_path / "order.toml"
    layout.write_text(f"joints = {json.dumps(COCO[::-1])}\n")
    header = [f"v{number}" for number in range(51)]
    for name, points in takes(COCO[::-1]):
        rows = [[name.count("left"), *pose.ravel()] for pose in points]
        write_rows(tmp_path / "data" / f"{name}.csv", [["move", *header], *rows])
    predict = trained("--layout", layout, "--column", "label=move")
    layout.unlink()
    assert predict(tmp_path / "data")["accuracy"] == 1
    new = write_rows(
        tmp_path / "new.csv", [header, *person(COCO[::-1], arm="left").reshape(12, -1)]
    )
    assert predict(new)["predictions"][0]["label"] == "1"


def test_options_about_files_are_not_forced_on_other_kinds(skelkern, trained, tmp_path):
    for name, points in takes():
        write_clip(tmp_path / "data" / f"{name}.csv", 100 * points[..., [0, 2, 1]] * [1, -1, 1])
    options = ["--up", "z", "--units", "cm"]
    predict = trained(*options)
    for converted in (tmp_path / "own.csv", tmp_path / "own.h5"):
        skelkern("convert", tmp_path / "data", *options, "-o", converted)
        assert predict(converted) == predict(tmp_path / "data")


def test_a_clip_of_someone_lying_down_is_not_stood_up(trained, tmp_path):
    for name, points in takes():
        write_clip(tmp_path / "data" / f"{name}.csv", points)
    lying = person(COCO)[..., [0, 2, 1]] * [1, -1, 1]
    for seed in range(2):
        write_clip(tmp_path / "data" / "lying" / f"{seed}.csv", lying + seed)
    answer = trained()(tmp_path / "data" / "lying" / "0.csv")
    assert answer["predictions"][0]["label"] == "lying"


def test_unnamed_joints_must_fit_the_models(skelkern, trained, tmp_path):
    for name, points in takes(H36M):
        write.save(tmp_path / "data" / name, points)
    predict = trained("--layout", "h36m-17")
    assert predict(tmp_path / "data")["accuracy"] == 1
    write.save(tmp_path / "other.npy", person(COCO))
    assert "coco-17" in skelkern.error("predict", tmp_path / "model.h5", tmp_path / "other.npy")


def test_bodies_that_mirror_the_models_are_asked_about(skelkern, trained, tmp_path):
    for name, points in takes():
        write.save(tmp_path / "data" / name, points)
        write_clip(tmp_path / "new" / f"{name}.csv", points * [-1, 1, 1])
    predict = trained("--layout", "coco-17")
    assert "--mirror" in skelkern.error("predict", tmp_path / "model.h5", tmp_path / "new")
    assert predict(tmp_path / "new", "--mirror", "yes") == predict(tmp_path / "data")


def test_a_remembered_axis_gives_way_to_bodies_that_stand_along_another(trained, tmp_path):
    for name, points in takes():
        write_clip(tmp_path / "data" / f"{name}.csv", points[..., [0, 2, 1]] * [1, -1, 1])
        write_clip(tmp_path / "new" / f"{name}.csv", points)
    predict = trained("--up", "z")
    assert predict(tmp_path / "new") == predict(tmp_path / "data")


def test_one_column_that_is_given_leaves_the_others_remembered(trained, tmp_path):
    for name, points in takes():
        write_clip(tmp_path / "data" / f"{name.replace('/', '')}.csv", points, move=name[0], who=1)
    predict = trained("--column", "label=move", "--column", "subject=who")
    assert predict(tmp_path / "data", "--column", "subject=who")["accuracy"] == 1


@pytest.mark.parametrize("verb, name", [("convert", "a.csv"), ("extract", "a.h5")])
def test_windows_are_remembered_through_a_file_of_them(skelkern, tmp_path, verb, name):
    for take, points in takes(frames=36):
        write_clip(tmp_path / "data" / f"{take}.csv", points)
    recipe = FAST * (verb == "extract")
    skelkern(verb, tmp_path / "data", "--window", 10, "--stride", 7, *recipe, "-o", tmp_path / name)
    skelkern("train", tmp_path / name, *FAST, "-o", tmp_path / "model.h5")
    answers = skelkern.json("predict", tmp_path / "model.h5", tmp_path / "data")["predictions"]
    assert (len(answers), answers[1]["clip"]) == (24, "left/0@7-16")
