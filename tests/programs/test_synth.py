"""`skelkern synth`, read back by the other commands."""

import pytest


@pytest.mark.parametrize("name, options, joints", [
    ("clips.h5", [], 20),
    ("clips.csv", ["--layout", "kinect-v2", "--paired-classes", 2], 25),
    ("florence", ["--format", "florence3d"], 15),
    ("utkinect", ["--format", "utkinect"], 20),
    ("msr/", ["--format", "msr-action3d"], 20),
    ("ntu", ["--format", "ntu", "--paired-classes", 2], 25),
])
def test_every_form_is_read_back_whole(skelkern, tmp_path, name, options, joints):
    output = f"{tmp_path}/{name}"
    made = skelkern.json(
        "synth", "-o", output, "--clips", 50, "--classes", 7, "--subjects", 3, *options)
    info = skelkern.json("info", output)
    assert made["clips"] == info["clips"] == 50
    assert (len(info["classes"]), info["subjects"], info["joints"]) == (7, ["1", "2", "3"], joints)


def test_the_seed_alone_decides_the_files(skelkern, tmp_path):
    def files(name, *options):
        skelkern("synth", "-o", tmp_path / name, "--format", "ntu", "--clips", 12, *options)
        return {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()}

    assert files("a", "--threads", 1) == files("b", "--threads", 2) != files("c", "--seed", 2)


def test_a_fraction_of_ntu_keeps_every_class(skelkern, tmp_path):
    skelkern("synth", "-o", tmp_path / "ntu.h5", "--ntu", 60, "--fraction", 0.005)
    info = skelkern.json("info", tmp_path / "ntu.h5")
    assert (info["clips"], len(info["classes"]), info["joints"]) == (283, 60, 25)


def test_actions_are_learnable_but_not_trivially(skelkern, tmp_path):
    skelkern("synth", "-o", tmp_path / "clips.h5")
    result = skelkern.json(
        "evaluate", tmp_path / "clips.h5", "--preset", "sck", "--protocol", "odd-even")
    assert 0.75 < result["accuracy"] < 0.99


@pytest.mark.parametrize("options", [
    ["--classes", 121], ["--clips", 0], ["--clips", -1], ["--layout", "nonsense"],
    ["--fraction", 0.5], ["--ntu", 61], ["--ntu", 60, "--clips", 5], ["--ntu", 60, "--fraction", 2],
    ["--format", "florence3d", "--classes", 10], ["--format", "utkinect", "--paired-classes", 1],
    ["--format", "ntu", "--layout", "kinect-v1"], ["--format", "utkinect", "--ntu", 60],
])
def test_bad_usage_writes_nothing(skelkern, tmp_path, options):
    skelkern.error("synth", "-o", tmp_path / "clips.h5", *options, code=2)
    assert not list(tmp_path.iterdir())


def test_a_folder_in_use_is_left_alone(skelkern, tmp_path):
    (tmp_path / "mine.txt").write_text("precious")
    assert "new or empty folder" in skelkern.error("synth", "-o", tmp_path, "--format", "ntu")
    assert "cannot write" in skelkern.error("synth", "-o", tmp_path / "a/b", "--format", "ntu")
    assert [file.name for file in tmp_path.iterdir()] == ["mine.txt"]
