"""Shards, resuming, feature files as DATA, and training within --memory."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import time

import h5py
import pytest

RECIPE = ("--preset", "sck", "--set", "descriptor.order=2")


@pytest.fixture(scope="module")
def clips(skelkern, tmp_path_factory):
    file = tmp_path_factory.mktemp("large") / "clips.h5"
    skelkern("synth", "--classes", 5, "--paired-classes", 1, "--subjects", 4, "--clips", 100,
             "--frames", 16, "-o", file)
    return file


@pytest.fixture(scope="module")
def features(skelkern, clips):
    file = clips.with_name("features.h5")
    skelkern("extract", clips, *RECIPE, "-o", file)
    return file


@pytest.fixture(scope="module")
def shards(skelkern, clips):
    files = [clips.with_name(f"shard{number}.h5") for number in (1, 2, 3)]
    for number, file in enumerate(files, 1):
        skelkern("extract", clips, *RECIPE, "--shard", f"{number}/3", "-o", file)
    return files


@pytest.mark.skipif(not shutil.which("parallel"), reason="GNU parallel is not installed")
def test_shards_from_gnu_parallel_merge_into_one_run(skelkern, clips, features, tmp_path):
    extract = shlex.join(skelkern.command("extract", clips, *RECIPE, "--threads", 1))
    subprocess.run(
        ["parallel", "--halt", "now,fail=1", extract + " --shard {}/12 -o part{}.h5", ":::",
         *map(str, range(1, 13))],
        cwd=tmp_path, env={**os.environ, "PARALLEL_HOME": str(tmp_path)}, check=True,
        capture_output=True)
    skelkern("merge", *sorted(tmp_path.glob("part*.h5")), "-o", tmp_path / "merged.h5")
    assert (tmp_path / "merged.h5").read_bytes() == features.read_bytes()


def test_whole_files_merge_by_name(skelkern, clips, features, tmp_path):
    parts = [tmp_path / "even.h5", tmp_path / "odd.h5"]
    for part, subjects in zip(parts, ("2,4", "1,3")):
        skelkern("extract", clips, *RECIPE, "--subjects", subjects, "-o", part)
    skelkern("merge", *parts, "-o", tmp_path / "merged.h5")
    with h5py.File(tmp_path / "merged.h5") as merged, h5py.File(features) as whole:
        assert len(merged["clip"]) == len(whole["clip"])
        rows = dict(zip(whole["clip"], whole["features"]))
        for name, row in zip(merged["clip"], merged["features"]):
            assert (row == rows.pop(name)).all()


def test_merge_refuses_what_does_not_add_up(skelkern, clips, features, shards, tmp_path):
    def refusal(*parts):
        return skelkern.error("merge", *parts, "-o", tmp_path / "merged.h5")

    other = tmp_path / "other.h5"
    assert "shard 2/3 is missing" in refusal(shards[0], shards[2])
    assert "are both shard 1/3" in refusal(*shards, shards[0])
    assert "both hold clip" in refusal(features, features)
    assert "expected a feature file" in refusal(clips)
    skelkern("extract", clips, "--preset", "sck", "--shard", "3/3", "-o", other)
    assert "different recipes" in refusal(*shards[:2], other)
    skelkern("extract", clips, *RECIPE, "--subjects", "1,2", "--shard", "3/3", "-o", other)
    assert "shards of different data" in refusal(*shards[:2], other)
    assert list(tmp_path.iterdir()) == [other]


@pytest.mark.parametrize("shard", ["0/3", "4/3", "3", "1/", "a/b", "1/2/3"])
def test_a_bad_shard_is_bad_usage(skelkern, clips, tmp_path, shard):
    message = skelkern.error("extract", clips, "--shard", shard, "-o", tmp_path / "x.h5", code=2)
    assert "from 1 to N" in message


def has_receipts(partial, rows):
    """Whether a tenth of the rows are finished. The file ends with 16 bytes for each, then 8."""
    # For a moment it is only its head, whose bytes would pass for receipts.
    if not partial.exists() or partial.stat().st_size < 10_000 * rows:
        return False
    with partial.open("rb") as file:
        file.seek(-8 - 16 * (rows - rows // 10), os.SEEK_END)
        return any(file.read(16))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_run_resumes(skelkern, tmp_path, how):
    data, output, rows = tmp_path / "clips.h5", tmp_path / "out.h5", 600
    skelkern("synth", "--clips", rows, "-o", data)
    arguments = ("extract", data, "--preset", "textbook-sck", "--threads", 1)
    with subprocess.Popen(skelkern.command(*arguments, "-o", output)) as process:
        while process.poll() is None and not has_receipts(tmp_path / "out.h5.partial", rows):
            time.sleep(0.001)
        process.send_signal(how)
    assert process.returncode == -how
    assert not output.exists()

    assert rows // 10 <= skelkern.json(*arguments, "-o", output)["resumed"] < rows
    assert {file.name for file in tmp_path.iterdir()} == {"clips.h5", "out.h5"}
    skelkern(*arguments, "-o", tmp_path / "straight.h5")
    assert output.read_bytes() == (tmp_path / "straight.h5").read_bytes()


@pytest.mark.parametrize("subjects", ["1,2,3,4", "1,3"])
def test_a_feature_file_trains_the_same_model(skelkern, clips, features, tmp_path, subjects):
    skelkern("train", clips, *RECIPE, "--subjects", subjects, "-o", tmp_path / "a.h5")
    done = skelkern("train", features, "--subjects", subjects, "-o", tmp_path / "b.h5")
    assert "afresh" not in done.stderr
    assert (tmp_path / "a.h5").read_bytes() == (tmp_path / "b.h5").read_bytes()


def test_evaluate_reads_the_stored_rows(skelkern, clips, features, tmp_path):
    def accuracy(*arguments):
        return skelkern.json("evaluate", *arguments, "--protocol", "odd-even")["accuracy"]

    assert accuracy(features) == accuracy(clips, *RECIPE) > 0.6
    blank = shutil.copy(features, tmp_path)
    with h5py.File(blank, "r+") as file:
        file["features"][:] = 0
    assert accuracy(blank) < 0.4
    assert accuracy(blank, "--preset", "sck") == accuracy(clips, "--preset", "sck")
    assert "afresh" in skelkern("evaluate", features, "--preset", "sck").stderr


def test_too_little_memory_is_refused_with_a_figure_that_will_do(skelkern, clips, tmp_path):
    arguments = ("train", clips, "--preset", "sck", "-o", tmp_path / "model.h5", "--memory")
    message = skelkern.error(*arguments, "10M")
    assert list(tmp_path.iterdir()) == []
    output = skelkern(*arguments, re.search(r"--memory (\d+M) would do", message)[1]).stdout
    assert "dual descent" in output
    assert "8-bit, on disk" in output


@pytest.mark.parametrize("preset", ["sck", "default"])
@pytest.mark.parametrize("name", ["florence3d", "utkinect", "msr_action3d"])
@pytest.mark.skipif("SKELKERN_SANITISED" in os.environ, reason="slow under the sanitisers")
def test_descent_is_within_a_point_of_libsvm(skelkern, real_data, name, preset):
    arguments = ("evaluate", real_data / name, "--preset", preset, "--protocol", "ten-splits")
    libsvm, descent = (
        skelkern.json(*arguments, "--set", f"classifier.solver={solver}")["accuracy"]
        for solver in ("libsvm", "descent"))
    print(f"{name}, {preset}: libsvm {libsvm:.2%}, descent {descent:.2%}")
    assert descent == pytest.approx(libsvm, abs=0.01)
