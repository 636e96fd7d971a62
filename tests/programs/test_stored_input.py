"""Stored files keep their answers though the readers have changed. `hands` and `h36m` are models of
release 0.1.0, `windows` has a record of its input, and `checksums` is a feature file that has them.
All are of a few synthetic clips, and are never remade."""

from pathlib import Path

import capture_writers as write
import pytest
from figures import H36M, POSE, hand_of, in_picture, person

KEPT = Path(__file__).resolve().parents[1] / "fixtures" / "input-v1"


def test_an_old_model_gets_hands_as_it_learnt_them(skelkern, tmp_path):
    points = in_picture(person(POSE + hand_of("left") + hand_of("right"), 6, "left"))
    for wrist in (33, 54):
        points[:, range(wrist, wrist + 21), 2] -= points[:, [wrist], 2]
    write.save(tmp_path / "a.npy", points)
    [answer] = skelkern.json("predict", KEPT / "hands.h5", tmp_path / "a.npy")["predictions"]
    assert (answer["label"], answer["score"]) == ("left", pytest.approx(0.8389, abs=5e-4))


def test_an_old_model_may_have_learnt_from_mirror_images(skelkern, tmp_path):
    write.mmpose(tmp_path / "a", person(H36M, 6, "left") * [-1, 1, 1], H36M)
    command = ["predict", KEPT / "h36m.h5", tmp_path / "a.json"]
    assert "--mirror no" in skelkern.error(*command)
    assert skelkern.json(*command, "--mirror", "yes")["predictions"][0]["label"] == "left"


def test_a_kept_model_cuts_its_windows_from_a_kept_file(skelkern):
    result = skelkern.json("predict", KEPT / "windows.h5", KEPT / "checksums.h5")
    assert [answer["clip"] for answer in result["predictions"][:2]] == ["left/0@0-3", "left/0@2-5"]
    assert result["accuracy"] == 1


def test_a_kept_files_checksums_are_checked(skelkern, tmp_path):
    damaged = (KEPT / "checksums.h5").read_bytes().replace(b"left/1", b"left/7")
    (tmp_path / "a.h5").write_bytes(damaged)
    assert "checksum" in skelkern.error("info", tmp_path / "a.h5")
