"""The three small benchmarks, as their authors distribute them."""

import os

import pytest

slow = pytest.mark.skipif("SKELKERN_SANITISED" in os.environ, reason="slow under the sanitisers")


def data_arguments(real_data, name):
    corrected = ("--labels", real_data / "utkinect" / "actionLabel_modified.txt")
    return (real_data / name, *(corrected if name == "utkinect" else ()))


@pytest.mark.parametrize(
    "name, clips, frames, classes, joints",
    [
        ("florence3d", 215, 4016, 9, 15),
        ("utkinect", 199, 5829, 10, 20),
        ("msr_action3d", 557, 21825, 20, 20),
    ],
)
def test_info_finds_every_clip_and_frame(skelkern, real_data, name, clips, frames, classes, joints):
    info = skelkern.json("info", *data_arguments(real_data, name))
    assert (info["clips"], info["frames"], info["joints"]) == (clips, frames, joints)
    assert (len(info["classes"]), len(info["subjects"])) == (classes, 10)


@slow
@pytest.mark.parametrize(
    "name, expected", [("florence3d", 0.915), ("utkinect", 0.932), ("msr_action3d", 0.929)]
)
def test_textbook_sck_is_within_a_point_of_its_known_accuracy(skelkern, real_data, name, expected):
    result = skelkern.json("evaluate", *data_arguments(real_data, name), "--preset", "textbook-sck")
    assert result["protocol"] == "ten-splits"
    assert "published" in result["protocol_description"]
    assert result["accuracy"] >= expected - 0.01


@slow
def test_train_then_predict_repeats_a_split(skelkern, real_data, tmp_path):
    data = real_data / "florence3d"
    split = skelkern.json("evaluate", data, "--protocol", "odd-even", "--threads", 2)["splits"][0]
    skelkern("train", data, "--subjects", "1,3,5,7,9", "--threads", 1, "-o", tmp_path / "model.h5")
    again = skelkern.json("predict", tmp_path / "model.h5", data, "--subjects", "2,4,6,8,10")
    rounded = [{**e, "score": pytest.approx(e["score"], abs=5e-4)} for e in split["predictions"]]
    assert again["predictions"] == rounded
