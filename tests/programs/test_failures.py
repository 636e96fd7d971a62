"""Bad input and failed jobs: a clear message, the right exit code, and no half-written file."""

import os
import pty
import random
import resource
import subprocess

import pytest

QUICK = ("--preset", "textbook-sck")


@pytest.fixture(scope="module")
def model(skelkern, synthetic, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.h5"
    skelkern("train", synthetic, *QUICK, "-o", path)
    return path


@pytest.fixture
def output(tmp_path):
    """A file from an earlier run, which must be all that its folder holds after the test."""
    path = tmp_path / "out" / "earlier.h5"
    path.parent.mkdir()
    path.write_text("earlier")
    yield path
    assert os.listdir(path.parent) == [path.name]
    assert path.read_text() == "earlier"


BAD_FILES = {
    "cut-off": lambda good: good[: good.index(b"\n", len(good) // 2) - 100],
    "empty": lambda good: b"",
    "binary": lambda good: random.Random(1).randbytes(5000),
    "prose": lambda good: b"Notes\nNothing was recorded on this day.\n",
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_named(skelkern, synthetic, model, tmp_path, output, kind):
    bad = tmp_path / "bad.csv"
    bad.write_bytes(BAD_FILES[kind](synthetic.read_bytes()))
    assert "bad.csv" in skelkern.error("evaluate", bad, *QUICK)
    assert "bad.csv" in skelkern.error("train", bad, *QUICK, "-o", output)
    assert "bad.csv" in skelkern.error("predict", model, bad)


def test_a_file_of_the_wrong_kind_is_refused(skelkern, synthetic, model):
    assert "model" in skelkern.error("evaluate", model, *QUICK).replace(str(model), "")
    assert synthetic.name in skelkern.error("predict", synthetic, synthetic)
    assert "absent" in skelkern.error("evaluate", "absent", *QUICK)


@pytest.mark.parametrize("preset", ["textbook-sck", "textbook-dck"])
def test_a_textbook_preset_refuses_a_nan(skelkern, edited, output, preset):
    spoilt = []

    def spoil(row):
        if not spoilt:
            spoilt.append(row["clip"])
            row["hand_left_x"] = "NaN"

    message = skelkern.error("train", edited(spoil), "--preset", preset, "-o", output)
    assert spoilt[0] in message
    assert "hand_left" in message


@pytest.mark.parametrize(
    "options, said",
    [
        (["--threads", "0"], "--threads"),
        (["--threads", "two"], "expected a number"),
        (["--memory", "lots"], "8G"),
        (["--preset", "best"], "textbook-sck"),
        (["--protocol", "random"], "ten-splits"),
        (["--protocol", "loso", "--train-subjects", "1"], "--train-subjects"),
        (["--folds", "1"], "--folds"),
        (["--protocol", "loso", "--folds", "3"], "k-fold"),
        (["--seed", "-1"], "--seed"),
        (["--set", "descriptor.gamma=-1"], "gamma"),
        (["--set", "descriptor.gama=0.5"], "gama"),
        (["--set", "gamma"], "="),
        (["--colour"], "--colour"),
    ],
)
def test_bad_usage_exits_with_2(skelkern, synthetic, options, said):
    assert said in skelkern.error("evaluate", synthetic, *options, code=2)


def test_a_missing_argument_or_command_exits_with_2(skelkern, synthetic):
    assert "--output" in skelkern.error("train", synthetic, code=2)
    assert "evaluate" in skelkern.error("evalute", code=2)
    assert "command" in skelkern.error(code=2)


def test_a_single_class_is_refused(skelkern, edited, output):
    data = edited(lambda row: row.update(label="wave"))
    assert "class" in skelkern.error("evaluate", data, *QUICK)
    assert "class" in skelkern.error("train", data, *QUICK, "-o", output)


@pytest.mark.parametrize("kept", [0, 0.01, 0.5, 0.99])
def test_a_cut_off_model_is_refused(skelkern, model, synthetic, tmp_path, kept):
    whole = model.read_bytes()
    (tmp_path / "cut.h5").write_bytes(whole[: int(kept * len(whole))])
    assert "cut.h5" in skelkern.error("predict", tmp_path / "cut.h5", synthetic)


def test_a_model_with_changed_weights_is_refused(skelkern, model, synthetic, tmp_path):
    damaged = bytearray(model.read_bytes())
    damaged[len(damaged) // 2] ^= 0x10
    (tmp_path / "damaged.h5").write_bytes(damaged)
    assert "damaged.h5" in skelkern.error("predict", tmp_path / "damaged.h5", synthetic)


def test_a_model_for_another_layout_names_both(skelkern, model, tmp_path):
    skelkern("synth", "-o", tmp_path / "other.h5", "--layout", "florence3d", "--clips", 2)
    message = skelkern.error("predict", model, tmp_path / "other.h5")
    assert "kinect-v1" in message
    assert "florence3d" in message


def test_an_unwritable_destination_is_refused(skelkern, synthetic, tmp_path):
    for place in (tmp_path / "absent" / "model.h5", tmp_path):
        assert f"{place}: cannot write" in skelkern.error("train", synthetic, *QUICK, "-o", place)
        assert "cannot write" in skelkern.error("evaluate", synthetic, *QUICK, "--report", place)


def test_the_input_is_never_overwritten(skelkern, output):
    assert "replace the input" in skelkern.error("train", output, "-o", output, code=2)


@pytest.mark.parametrize(
    "verb, option", [("train", "-o"), ("view", "-o"), ("evaluate", "--report")]
)
def test_a_full_destination_leaves_the_earlier_file(skelkern, synthetic, output, verb, option):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    message = skelkern.error(verb, synthetic, *QUICK, option, output, preexec_fn=limit_file_size)
    assert output.name in message


def test_a_full_standard_output_is_a_failure(skelkern, model, synthetic):
    with open("/dev/full", "w") as full:
        assert "standard output" in skelkern.error("predict", model, synthetic, stdout=full)


def test_long_work_shows_progress_on_a_terminal(skelkern, output):
    ours, theirs = pty.openpty()
    command = skelkern.command("synth", "-o", output, "--clips", 200_000, "--threads", 1)
    with subprocess.Popen(command, stderr=theirs) as process:
        os.close(theirs)
        try:
            shown = os.read(ours, 1000)
            threads = os.listdir(f"/proc/{process.pid}/task")
        finally:
            process.terminate()
    os.close(ours)
    assert b"/200000" in shown
    assert len(threads) == 1


def test_a_descriptor_that_overflows_is_refused(skelkern, edited, tmp_path):
    def enlarge(row):
        row.update({name: float(row[name]) * 1e11 for name in row if name.endswith("_y")})

    raw = ["descriptor.order=2", "descriptor.positions.pivots=0"]
    message = skelkern.error(
        "extract", edited(enlarge), "--units", "m", "--preset", "textbook-sck",
        "--set", raw[0], "--set", raw[1], "-o", tmp_path / "features.h5")
    assert "too large to describe" in message


def test_an_unfinished_extraction_is_called_so(skelkern, tmp_path):
    (tmp_path / "features.h5.partial").write_bytes(bytes(4096))
    message = skelkern.error("info", tmp_path / "features.h5.partial")
    assert "run the same extraction again" in message


def test_training_on_one_shard_is_warned_of(skelkern, synthetic, tmp_path):
    skelkern("extract", synthetic, "--preset", "sck", "--shard", "1/2", "-o", tmp_path / "part.h5")
    done = skelkern("train", tmp_path / "part.h5", "-o", tmp_path / "model.h5")
    assert "only shard 1 of 2" in done.stderr
