"""Damage to clip and feature files is refused, and an edit is not."""

import shutil

import h5py
import pytest

RECIPE = ("--preset", "sck", "--set", "descriptor.order=2")


@pytest.fixture(scope="module")
def made(skelkern, synthetic, tmp_path_factory):
    folder = tmp_path_factory.mktemp("checksums")
    skelkern("convert", synthetic, "-o", folder / "clips.h5")
    skelkern("extract", synthetic, *RECIPE, "-o", folder / "features.h5")
    return folder


@pytest.fixture
def features(made, tmp_path):
    return shutil.copy(made / "features.h5", tmp_path)


def flip(path, name, row, byte=0, bit=1):
    """Changes one bit in a row of a data set, behind HDF5's back."""
    with h5py.File(path) as file:
        data = file[name]
        at = data.id.get_offset() + row * data.nbytes // len(data) + byte
    with open(path, "r+b") as file:
        file.seek(at)
        value = file.read(1)[0]
        file.seek(at)
        file.write(bytes([value ^ bit]))


def last_clip(path):
    with h5py.File(path) as file:
        tables = {name: data for name, data in file.items() if getattr(data, "shape", ())}
        return file["clip"].asstr()[-1], {name: len(data) - 1 for name, data in tables.items()}


@pytest.mark.parametrize("kind, name", [
    *(("clips", name) for name in ("coordinates", "times", "frame_numbers", "label", "subject")),
    *(("features", name) for name in ("coordinates", "label", "features")),
])
def test_one_changed_bit_names_the_file_and_the_clip(skelkern, made, tmp_path, kind, name):
    file = shutil.copy(made / f"{kind}.h5", tmp_path / "damaged.h5")
    clip, last_rows = last_clip(file)
    flip(file, name, last_rows[name])
    message = skelkern.error("train", file, *RECIPE, "-o", tmp_path / "model.h5")
    assert "damaged.h5" in message and clip in message and "checksum" in message


def test_a_changed_layout_is_refused(skelkern, features):
    flip(features, "layout/limbs", 0)
    assert "checksum" in skelkern.error("info", features)


def test_a_zeroed_end_is_refused(skelkern, features):
    with open(features, "r+b") as file:
        file.seek(-4096, 2)
        file.write(bytes(4096))
    assert "checksum" in skelkern.error("evaluate", features)


def test_merge_does_not_give_damage_a_new_checksum(skelkern, features, tmp_path):
    flip(features, "features", 3)
    assert "checksum" in skelkern.error("merge", features, "-o", tmp_path / "merged.h5")


def test_an_edit_is_read_and_merge_protects_it_again(skelkern, features, tmp_path):
    with h5py.File(features, "r+") as file:
        file["label"][0] = b"new"
        file["features"][1, 0] = 0.5
        file["coordinates"][0, 0, 0] += 0.01
    assert "new" in skelkern.json("train", features, "-o", tmp_path / "model.h5")["classes"]
    skelkern("merge", features, "-o", tmp_path / "again.h5")
    flip(tmp_path / "again.h5", "features", 1)
    assert "checksum" in skelkern.error("evaluate", tmp_path / "again.h5")


def test_without_checksums_a_row_out_of_range_is_refused(skelkern, features):
    clip, last_rows = last_clip(features)
    with h5py.File(features, "r+") as file:
        file["features"][last_rows["features"], 0] = 0.1
    flip(features, "features", last_rows["features"], byte=3, bit=0x40)
    message = skelkern.error("evaluate", features)
    assert "features.h5" in message and f"{clip} are out of range" in message


def test_without_checksums_descriptors_that_are_rightly_large_are_read(skelkern, edited, tmp_path):
    def enlarge(row):
        row.update({name: float(row[name]) * 1000 for name in row if name[-2:] in "_x _y _z"})

    features = tmp_path / "features.h5"
    raw = ("order=2", "positions.pivots=0", "gamma=1")
    skelkern("extract", edited(enlarge), "--units", "m", "--preset", "textbook-sck", "-o", features,
             *(f"--set=descriptor.{setting}" for setting in raw))
    with h5py.File(features, "r+") as file:
        assert file["features"][:].max() > 1e4
    skelkern("train", features, "-o", tmp_path / "model.h5")


def test_shards_of_data_that_differs_anywhere_do_not_merge(skelkern, made, tmp_path):
    other = shutil.copy(made / "clips.h5", tmp_path / "other.h5")
    with h5py.File(other, "r+") as file:
        file["coordinates"][len(file["coordinates"]) // 3, 0, 0] += 0.01
    parts = [tmp_path / "1.h5", tmp_path / "2.h5"]
    skelkern("extract", made / "clips.h5", *RECIPE, "--shard", "1/2", "-o", parts[0])
    skelkern("extract", other, *RECIPE, "--shard", "2/2", "-o", parts[1])
    assert "different data" in skelkern.error("merge", *parts, "-o", tmp_path / "merged.h5")


def test_an_infinity_that_was_edited_in_costs_one_joint(skelkern, synthetic, tmp_path):
    skelkern("convert", synthetic, "-o", tmp_path / "clips.h5")
    with h5py.File(tmp_path / "clips.h5", "r+") as file:
        file["coordinates"][5, 3, 1] = float("inf")
        positions = file["coordinates"].size / 3
    assert skelkern.json("info", tmp_path / "clips.h5")["missing"] == pytest.approx(1 / positions)
