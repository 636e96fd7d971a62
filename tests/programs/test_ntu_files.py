"""NTU RGB+D from its zips, and as CTR-GCN's arrays written by NumPy itself."""

import csv
import os
import resource
import shutil
import zipfile

import numpy as np
import pytest


def rows_of(skelkern, data, folder):
    skelkern("convert", data, "-o", folder / "clips.csv")
    with open(folder / "clips.csv", newline="") as file:
        return list(csv.DictReader(file))


def test_the_two_zips_read_as_their_files_do(skelkern, tmp_path):
    skelkern("synth", "-o", tmp_path / "files", "--format", "ntu", "--ntu", 120, "--fraction", 2e-4)
    (tmp_path / "zips").mkdir()
    files = sorted((tmp_path / "files").iterdir())
    for name, top, members in [("s001_to_s017", "nturgb+d_skeletons/", files[:10]),
                               ("s018_to_s032", "", files[10:])]:
        path = tmp_path / "zips" / f"nturgbd_skeletons_{name}.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in reversed(members):
                archive.write(file, top + file.name)
    assert rows_of(skelkern, tmp_path / "zips", tmp_path) == rows_of(
        skelkern, tmp_path / "files", tmp_path)

    (tmp_path / "zips" / "NTU_RGBD120_samples_with_missing_skeletons.txt").write_text(
        f"1 sample is incomplete.\nPlease ignore it.\n\n{files[0].stem}\n")
    assert skelkern.json("info", tmp_path / "zips")["clips"] == len(files) - 1
    first_zip = tmp_path / "zips" / "nturgbd_skeletons_s001_to_s017.zip"
    assert skelkern.json("info", first_zip)["clips"] == 9


def test_a_zip_downloaded_twice_gives_each_clip_once(skelkern, tmp_path):
    skelkern("synth", "-o", tmp_path / "files", "--format", "ntu", "--classes", 2, "--clips", 4)
    for name in ["skeletons", "skeletons (1)"]:
        shutil.make_archive(tmp_path / "zips" / name, "zip", tmp_path / "files")
    assert rows_of(skelkern, tmp_path / "zips", tmp_path) == rows_of(
        skelkern, tmp_path / "files", tmp_path)
    assert len(skelkern.json("info", tmp_path / "zips")["skipped"]) == 4


def test_an_archive_that_is_not_read_is_named(skelkern, tmp_path):
    files, zips = tmp_path / "files", tmp_path / "zips"
    skelkern("synth", "-o", files, "--format", "ntu", "--classes", 2, "--clips", 4)
    shutil.make_archive(zips / "whole", "zip", files)
    (zips / "cut.zip").write_bytes((zips / "whole.zip").read_bytes()[:20])
    message = skelkern.error("info", zips)
    assert "cut.zip" in message and "--skip-bad" in message
    assert skelkern.json("info", zips, "--skip-bad")["clips"] == 4
    shutil.copy(zips / "whole.zip", files / "second.zip")
    assert "second.zip is not opened" in skelkern("info", files).stderr


def test_a_list_of_samples_under_an_unusual_name_is_not_applied_silently(skelkern, tmp_path):
    files = tmp_path / "files"
    skelkern("synth", "-o", files, "--format", "ntu", "--classes", 2, "--clips", 4)
    (tmp_path / "missing_results.txt").write_text(min(files.glob("*.skeleton")).stem)
    assert "missing_results.txt is taken for a list" in skelkern("info", files).stderr


@pytest.fixture
def arrays():
    """To train: a lone actor padded with zeros, one padded with a copy, and a pair."""
    x = np.zeros((4, 300, 2, 25, 3), np.float32)
    x[:, :20] = np.random.default_rng(1).normal(size=(4, 20, 2, 25, 3))
    x[:, 0, 0, 1] = 0  # the origin
    x[0, :, 1] = 0
    x[1, :, 1] = x[1, :, 0]
    x[2, :5, 1] = 0
    x, y = x.reshape(4, 300, 150), np.eye(120)[[0, 9, 57, 119]]
    return {"x_train": x[:3], "y_train": y[:3], "x_test": x[3:], "y_test": y[3:]}


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_arrays_lose_their_padding(skelkern, tmp_path, arrays, save):
    save(tmp_path / "NTU120_CSub.npz", **arrays)
    clips = {}
    for row in rows_of(skelkern, tmp_path / "NTU120_CSub.npz", tmp_path):
        clips.setdefault(row["clip"], []).append(row)
    assert list(clips) == ["test/00000", "train/00000", "train/00001", "train/00002"]
    assert [clips[f"train/0000{i}"][0]["label"] for i in range(3)] == [
        "drink water", "clapping", "handshaking"]
    assert skelkern.json("info", tmp_path / "NTU120_CSub.npz")["frames"] == 80

    def people(clip):
        return len({row["body"] for row in clips[clip] if row["head_x"]})

    assert [people(f"train/0000{i}") for i in range(3)] == [1, 1, 2]
    first = clips["train/00000"][0]
    assert float(first["spine_mid_x"]) == 0
    assert np.float32(first["head_y"]) == arrays["x_train"][0, 0, 10]


@pytest.mark.parametrize("name, value, complaint", [
    ("x_train", np.zeros((3, 300, 151)), "x_train: 151 values a frame"),
    ("x_train", np.array([[1], [1, 2]], object), "Python objects"),
    ("x_test", np.asfortranarray(np.ones((2, 30, 150))), "Fortran order"),
    ("y_train", np.eye(60)[:2], "each of 3 clips"),
    ("y_train", np.zeros((3, 60)), "row 0 does not name one class"),
])
def test_wrong_arrays_are_named(skelkern, tmp_path, arrays, name, value, complaint):
    np.savez(tmp_path / "bad.npz", **{**arrays, name: value})
    assert complaint in skelkern.error("info", tmp_path / "bad.npz")


def test_damaged_arrays_are_refused(skelkern, tmp_path, arrays):
    path = tmp_path / "NTU60_CS.npz"
    np.savez(path, **arrays)
    whole = path.read_bytes()
    path.write_bytes(whole[:len(whole) // 2])
    assert "cut off" in skelkern.error("info", path)
    path.write_bytes(whole[:1000] + bytes([whole[1000] ^ 1]) + whole[1001:])
    assert "damaged" in skelkern.error("info", path)
    np.savez(path, other=np.zeros(3))
    assert "it holds other (3,)" in skelkern.error("info", path)


@pytest.mark.skipif("SKELKERN_SANITISED" in os.environ, reason="sanitisers need address space")
def test_arrays_larger_than_memory_are_streamed(skelkern, tmp_path, arrays):
    cap, clips = 600 << 20, 4000
    x = np.broadcast_to(arrays["x_train"][0], (clips, 300, 150))
    np.savez(tmp_path / "big.npz", x_train=x, y_train=np.zeros(clips, int))
    try:
        assert (tmp_path / "big.npz").stat().st_size > cap
        info = skelkern.json(
            "info", tmp_path / "big.npz", "--threads", 1,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))
        assert info["clips"] == clips
    finally:
        (tmp_path / "big.npz").unlink()
