"""A set of clips, written as each kind of program writes it, gives the same predictions."""

import csv
import itertools
import re

import capture_writers as write
import numpy as np
import pytest

SOLID = [write.npy, write.npy_flat, write.npy_frames, write.ts, write.mat]
NAMED = [write.mmpose, write.bvh, write.trc]
FLAT = [write.openpose, write.alphapose]


class Reference:
    """A data set, and what a model trained on some of its subjects makes of all its clips."""

    def __init__(self, skelkern, data, folder):
        self.skelkern, self.folder = skelkern, folder
        info = skelkern.json("info", data)
        self.layout, self.names = info["layout"], info["joint_names"]
        skelkern("convert", data, "-o", folder / "clips.csv")
        with open(folder / "clips.csv", newline="", encoding="utf-8") as file:
            takes = itertools.groupby(csv.DictReader(file), lambda row: row["clip"])
            takes = [list(rows) for _, rows in takes]
        self.clips = [(rows[0]["label"], self.points(rows)) for rows in takes]
        self.solid = self.trained(data, "solid.h5", "--subjects", "1,3")
        self.flat = self.trained(self.written(write.table, 2), "flat.h5")

    def points(self, rows):
        columns = [[f"{name}_{axis}" for axis in "xyz"] for name in self.names]
        cells = [[[row[column] or "nan" for column in joint] for joint in columns] for row in rows]
        return np.array(cells, dtype=float)

    def written(self, writer, axes):
        folder = self.folder / writer.__name__
        for number, (label, points) in enumerate(self.clips):
            writer(folder / label / f"clip{number}", points[..., :axes], self.names)
        return folder

    def trained(self, data, name, *options):
        self.skelkern("train", data, "-o", self.folder / name, "--preset", "sck", *options)
        return self.folder / name, self.predictions(self.folder / name, data)

    def predictions(self, model, data, *options):
        found = self.skelkern.json("predict", model, data, *options)["predictions"]
        if data.parent == self.folder:
            found.sort(key=lambda each: int(re.search(r"/clip(\d+)", each["clip"])[1]))
        return found


@pytest.fixture(scope="module", params=["synthetic", "florence3d"])
def reference(request, skelkern, tmp_path_factory):
    if request.param == "synthetic":
        data = request.getfixturevalue("synthetic")
    else:
        data = request.getfixturevalue("real_data") / request.param
    return Reference(skelkern, data, tmp_path_factory.mktemp(request.param))


@pytest.mark.parametrize("writer", SOLID + NAMED + FLAT, ids=lambda writer: writer.__name__)
def test_the_predictions_are_the_same(reference, writer):
    model, expected = reference.flat if writer in FLAT else reference.solid
    data = reference.written(writer, 2 if writer in FLAT else 3)
    options = [] if writer in NAMED else ["--layout", reference.layout]
    found = reference.predictions(model, data, *options)
    assert len({each["label"] for each in expected}) > 2
    assert [each["label"] for each in found] == [each["label"] for each in expected]
    scores = [each["score"] for each in expected]
    assert [each["score"] for each in found] == pytest.approx(scores, abs=1e-3)


def test_hand_signs_need_no_options(skelkern, real_data):
    assert skelkern.json("evaluate", real_data / "own/hand_signs")["accuracy"] > 0.9


@pytest.mark.parametrize(
    "sample, layout, joints, frames",
    [
        ("hand_signs", "mediapipe-hand", 21, 3000),
        ("bvh", "custom", 55, 69),
        ("trc", "halpe-26", 21, 100),
        ("json/alphapose_halpe26.json", "halpe-26", 26, 100),
        ("json/mmpose_h36m17_3d.json", "h36m-17", 17, 5),
        ("openpose", "openpose-25", 25, 150),
    ],
)
def test_real_samples_need_no_options(skelkern, real_data, sample, layout, joints, frames):
    info = skelkern.json("info", real_data / "own" / sample)
    assert (info["layout"], info["joints"], info["frames"]) == (layout, joints, frames)
