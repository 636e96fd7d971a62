"""Model, feature and clip files, as h5py and the command line see them."""

import itertools
import re
import resource
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def made(skelkern, tmp_path_factory):
    """A file of each kind, from the same synthetic clips."""
    folder = tmp_path_factory.mktemp("files")
    files = {kind: folder / f"{kind}.h5" for kind in ("clips", "features", "model")}
    skelkern("synth", "--classes", 3, "--subjects", 4, "--frames", 12, "-o", files["clips"])
    skelkern("extract", files["clips"], "--preset", "textbook-sck", "-o", files["features"])
    skelkern("train", files["clips"], "--preset", "textbook-dck", "-o", files["model"])
    return files


@pytest.fixture(scope="module")
def full_tensor():
    """The manual's own code, so that it cannot go stale."""
    page = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(import itertools.*?)```", page, re.DOTALL)[1], names)
    return names["full_tensor"]


def copy_of(file, folder):
    return Path(shutil.copy(file, folder))


def use(skelkern, kind, file, made):
    """The error from giving `file` to a command that expects its kind."""
    arguments = ("predict", file, made["clips"]) if kind == "model" else ("info", file)
    return skelkern.error(*arguments)


def test_h5py_reads_features_with_their_names(made):
    with h5py.File(made["features"]) as file, h5py.File(made["clips"]) as clips:
        assert file.attrs["kind"] == b"skelkern-features"
        assert file.attrs["format_version"] == 1
        assert file["features"].shape == (24, 35420)
        assert file["features"].dtype == np.float32
        for name in ("clip", "label", "subject"):
            assert h5py.check_string_dtype(file[name].dtype).encoding == "utf-8"
            assert list(file[name].asstr()) == list(clips[name].asstr())
        assert set(file["subject"].asstr()) == {"1", "2", "3", "4"}
        assert "gamma = 0.3" in file["recipe"].asstr()[()]
        assert list(file["columns/joints"][:, 0]) == list(range(20))


def pivot_map(values, low, high, count, sigma):
    values = np.clip(values, low - 2 * sigma, high + 2 * sigma)
    code = np.exp(-((values[:, None] - np.linspace(low, high, count)) ** 2) / sigma**2)
    return code / np.linalg.norm(code, axis=1, keepdims=True)


def test_a_rebuilt_tensor_is_the_pooled_cube_of_its_joint(skelkern, made, full_tensor, tmp_path):
    output = tmp_path / "plain.h5"
    skelkern("extract", made["clips"], "--preset", "textbook-sck", "-o", output,
             "--set", "descriptor.gamma=1")
    with h5py.File(output) as file:
        clip, block = 1, 7
        start, frames = file["frames"][0], file["frames"][clip]
        poses = file["coordinates"][start:start + frames]
        track = poses[:, file["columns/joints"][block, 0]] - poses[:, file["layout/centre"][0]]
        codes = [pivot_map(axis, -1, 1, 5, 0.6) for axis in track.T]
        codes.append(pivot_map(np.linspace(0, 1, frames), 0, 1, 6, 0.5))
        v = np.sqrt(0.5) * np.hstack(codes)
        expected = np.einsum("ti,tj,tk->ijk", v, v, v) / frames
        np.testing.assert_allclose(full_tensor(file, clip, block), expected, atol=1e-4)


@pytest.mark.parametrize("preset", ["textbook-dck", "default"])
def test_the_column_map_covers_each_column_once(skelkern, made, full_tensor, tmp_path, preset):
    skelkern("extract", made["clips"], "--preset", preset, "-o", tmp_path / "features.h5")
    with h5py.File(tmp_path / "features.h5") as file:
        firsts, sizes = file["columns/first"][:], file["columns/size"][:]
        assert [*firsts, file["features"].shape[1]] == [0, *itertools.accumulate(sizes)]
        energy = sum((full_tensor(file, 0, block) ** 2).sum() for block in range(len(sizes)))
        assert energy == pytest.approx((file["features"][0] ** 2).sum(), rel=1e-3)


@pytest.mark.parametrize("kind", ["clips", "features", "model"])
def test_a_newer_version_is_refused_by_name(skelkern, made, tmp_path, kind):
    file = copy_of(made[kind], tmp_path)
    with h5py.File(file, "r+") as edited:
        edited.attrs["format_version"] = 7
    assert f"skelkern-{kind} format version 7 is newer" in use(skelkern, kind, file, made)


@pytest.mark.parametrize("kind", ["clips", "features", "model"])
@pytest.mark.parametrize("damage", ["cut", "header"])
def test_damage_is_one_clear_line(skelkern, made, tmp_path, kind, damage):
    data = bytearray(made[kind].read_bytes())
    if damage == "cut":
        del data[len(data) // 2:]
    else:
        data[data.index(b"OHDR", 100) + 12] ^= 0xFF
    file = tmp_path / "damaged.h5"
    file.write_bytes(data)
    message = use(skelkern, kind, file, made)
    assert "damaged.h5: the file is damaged" in message
    assert message.count("\n") == 1


def test_an_edited_model_is_refused(skelkern, made, tmp_path):
    file = copy_of(made["model"], tmp_path)
    with h5py.File(file, "r+") as edited:
        edited["classifier/bias"][0] += 1
    assert "checksum" in use(skelkern, "model", file, made)


def test_a_file_of_the_wrong_kind_says_what_it_is(skelkern, made):
    assert "this is a feature file" in use(skelkern, "model", made["features"], made)
    assert "this is a model" in use(skelkern, "clips", made["model"], made)


def test_a_file_rewritten_by_h5py_is_read(skelkern, made, tmp_path):
    file = copy_of(made["clips"], tmp_path)
    with h5py.File(file, "r+") as edited:
        coordinates = edited["coordinates"][:].astype(np.float64)
        del edited["coordinates"], edited["label"]
        edited.create_dataset("coordinates", data=coordinates, compression="gzip")
        edited["label"] = ["挥手", "größe"] * 12
        edited.attrs["kind"] = "skelkern-clips"
    assert set(skelkern.json("info", file)["classes"]) == {"挥手", "größe"}


@pytest.mark.parametrize("change, complaint", [
    (lambda file: file.create_dataset("extra", (10**6, 10**6), "f4"), "claims more values"),
    (lambda file: file.update(extra=h5py.ExternalLink("other.h5", "/")), "is a link"),
    (lambda file: file.update(extra=file["/"]), "nest more than"),
    (lambda file: file.create_dataset("extra", (4,), "f4", external=[("raw", 0, 16)]),
     "in another file"),
    (lambda file: file["frames"].write_direct(file["frames"][:] + 1), "`coordinates` has shape"),
    (lambda file: file.pop("label"), "`label` is missing"),
])
def test_an_inconsistent_file_is_refused(skelkern, made, tmp_path, change, complaint):
    file = copy_of(made["features"], tmp_path)
    with h5py.File(file, "r+") as edited:
        change(edited)
    assert complaint in skelkern.error("info", file)


@pytest.mark.parametrize("verb", ["extract", "train", "convert"])
def test_a_failed_write_leaves_the_earlier_file_alone(skelkern, made, tmp_path, verb):
    output = tmp_path / "out.h5"
    output.write_text("earlier")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    message = skelkern.error(verb, made["clips"], "-o", output, preexec_fn=limit_files)
    assert "out.h5: cannot write: it needs" in message
    assert output.read_text() == "earlier"
    assert list(tmp_path.iterdir()) == [output]
    absent = tmp_path / "absent" / "out.h5"
    assert "cannot write" in skelkern.error(verb, made["clips"], "-o", absent)


@pytest.mark.parametrize("verb, kind, preset", [
    ("extract", "features", "textbook-sck"),
    ("train", "model", "textbook-dck"),
])
def test_one_thread_writes_the_same_bytes(skelkern, made, tmp_path, verb, kind, preset):
    skelkern(verb, made["clips"], "--preset", preset, "--threads", 1, "-o", tmp_path / "again.h5")
    assert (tmp_path / "again.h5").read_bytes() == made[kind].read_bytes()


def test_a_filter_that_hdf5_lacks_is_named(skelkern, synthetic, tmp_path):
    path = tmp_path / "clips.h5"
    skelkern("convert", synthetic, "-o", path)
    with h5py.File(path, "r+") as file:
        file.create_dataset("repacked", data=file.pop("coordinates")[...], compression="lzf")
        file.move("repacked", "coordinates")
    message = skelkern.error("info", path, env={"HDF5_PLUGIN_PATH": str(tmp_path / "none")})
    assert "`coordinates` is compressed by the filter 32000, LZF" in message
    assert "damaged" not in message
