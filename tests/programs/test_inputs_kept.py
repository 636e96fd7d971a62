"""No output replaces a file that the run reads, and no run reads its own output."""

import os
import zipfile

import pytest
from figures import COCO, person, write_clip, write_rows

WRITERS = [
    ("convert", "-o"),
    ("train", "-o"),
    ("view", "-o"),
    ("extract", "-o"),
    ("evaluate", "--report"),
]


@pytest.fixture
def folder(skelkern, tmp_path):
    names = [f"{arm}{seed}" for arm in ("left", "right") for seed in range(2)]
    for name in names:
        write_clip(
            tmp_path / "rec" / f"{name}.csv", person(COCO, arm=name[:-1], seed=int(name[-1]))
        )
    write_rows(tmp_path / "labels.csv", [["file", "label"], *([name, name[:-1]] for name in names)])
    (tmp_path / "layout.toml").write_text('joints = ["nose", "wrist_left", "wrist_right"]\n')
    (tmp_path / "recipe.toml").write_text(skelkern("recipe", "--preset", "sck").stdout)
    (tmp_path / "linked").symlink_to("rec")
    (tmp_path / "soft.csv").symlink_to("rec/left0.csv")
    os.link(tmp_path / "rec" / "left1.csv", tmp_path / "hard.csv")
    return tmp_path


@pytest.mark.parametrize("verb, option", WRITERS)
def test_no_input_is_replaced(skelkern, folder, verb, option):
    inputs = ["rec", "--labels", "labels.csv", "--layout", "layout.toml"]
    targets = [
        "labels.csv",
        "layout.toml",
        "rec/right0.csv",
        "linked/right1.csv",
        "soft.csv",
        "hard.csv",
    ]
    if verb != "convert":
        inputs += ["--config", "recipe.toml"]
        targets += ["./rec/../recipe.toml"]
    for target in targets:
        before = (folder / target).read_bytes()
        message = skelkern.error(verb, *inputs, option, target, code=2, cwd=folder)
        assert "would replace the input" in message
        assert (folder / target).read_bytes() == before


def test_an_archive_in_a_folder_and_a_benchmarks_list_are_inputs(skelkern, folder):
    (folder / "packed").mkdir()
    with zipfile.ZipFile(folder / "packed" / "a.zip", "w") as archive:
        archive.write(folder / "rec" / "left0.csv", "left0.csv")
    skelkern.error("view", "packed", "-o", "packed/a.zip", code=2, cwd=folder)
    skelkern("synth", "-o", folder / "ut", "--format", "utkinect", "--subjects", 2)
    skelkern.error("view", "ut/joints", "-o", "ut/actionLabel.txt", code=2, cwd=folder)


def test_converted_clips_are_kept_out_of_the_folder_that_they_would_double(skelkern, folder):
    for target in ("rec/all.csv", "linked/all.CSV"):
        assert "among the input" in skelkern.error(
            "convert", "rec", "-o", target, code=2, cwd=folder
        )
    assert len(list((folder / "rec").iterdir())) == 4


def test_other_outputs_may_lie_beside_the_data(skelkern, synthetic, tmp_path):
    skelkern("convert", synthetic, "-o", tmp_path / "clips.h5")
    clips = skelkern.json("info", tmp_path)["clips"]
    for _ in range(2):
        for verb, name in (("extract", "features.h5"), ("train", "model.h5")):
            done = skelkern.json(verb, tmp_path, "--preset", "sck", "-o", tmp_path / name)
            assert done["clips"] == clips


@pytest.mark.parametrize("verb, option", WRITERS)
def test_no_input_is_replaced_by_way_of_a_folder_that_is_not_there(
    skelkern, synthetic, tmp_path, verb, option
):
    data = tmp_path / "clips.csv"
    data.write_bytes(synthetic.read_bytes())
    (tmp_path / "link.csv").symlink_to("absent/../clips.csv")
    for target in ("absent/../clips.csv", "link.csv"):
        assert "No such file" in skelkern.error(verb, data, option, target, cwd=tmp_path)
    assert data.read_bytes() == synthetic.read_bytes()
