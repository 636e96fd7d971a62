"""What a run leaves beside its output, and what it keeps of the file that it replaces."""

import os
import signal
import stat
import subprocess
import time
from pathlib import Path

import pytest

QUICK = ("--preset", "textbook-sck")


def stop_while_writing(skelkern, arguments, folder, how, ready=lambda: True):
    """Signals the run once it has a file open in `folder`."""

    def is_writing(pid):
        try:
            targets = [os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()]
        except OSError:
            return False
        return any(target.startswith(f"{folder}/") for target in targets)

    with subprocess.Popen(skelkern.command(*arguments),
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        while run.poll() is None and not (is_writing(run.pid) and ready()):
            time.sleep(0.002)
        run.send_signal(how)
    assert run.returncode == -how


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("name", ["out.csv", "out.h5"])
def test_a_killed_run_leaves_nothing(skelkern, tmp_path, name):
    try:
        os.close(os.open(tmp_path, os.O_TMPFILE | os.O_WRONLY))
    except OSError:
        pytest.skip("this file system has no nameless files")
    arguments = ("synth", "--clips", 50_000, "-o", tmp_path / name)
    stop_while_writing(skelkern, arguments, tmp_path, signal.SIGKILL)
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_unfinished_folder_is_removed(skelkern, tmp_path, how):
    arguments = ("synth", "--format", "utkinect", "-o", tmp_path / "out", "--subjects")
    stop_while_writing(skelkern, (*arguments, 99, "--clips", 50_000), tmp_path, how,
                       ready=lambda: any(tmp_path.glob(".*/joints/*")))
    if how != signal.SIGKILL:
        assert os.listdir(tmp_path) == []
    skelkern(*arguments, 1)
    assert os.listdir(tmp_path) == ["out"]


@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize("verb, name, options", [
    ("convert", "out.csv", ()), ("convert", "out.h5", ()), ("extract", "out.h5", QUICK),
    ("train", "out.h5", QUICK), ("view", "out.html", QUICK),
])
def test_a_replaced_file_keeps_its_mode(skelkern, synthetic, tmp_path, verb, name, options, mode):
    output = tmp_path / name
    output.touch()
    output.chmod(mode)
    skelkern(verb, synthetic, *options, "-o", output, umask=0o022)
    assert output.stat().st_size > 0
    assert mode_of(output) == mode


def test_a_new_file_follows_the_umask_and_a_folder_keeps_its_mode(skelkern, synthetic, tmp_path):
    skelkern("extract", synthetic, *QUICK, "-o", tmp_path / "new.h5", umask=0o027)
    assert mode_of(tmp_path / "new.h5") == 0o640
    (tmp_path / "folder").mkdir(0o700)
    skelkern("synth", "--format", "utkinect", "--subjects", 1, "-o", tmp_path / "folder")
    assert mode_of(tmp_path / "folder") == 0o700


def test_unfinished_features_are_as_private_as_what_they_replace(skelkern, tmp_path):
    skelkern("synth", "--clips", 2000, "-o", tmp_path / "clips.h5")
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "f.h5").touch(0o600)
    partial = folder / "f.h5.partial"
    arguments = ("extract", tmp_path / "clips.h5", *QUICK, "--threads", 1, "-o", folder / "f.h5")
    stop_while_writing(skelkern, arguments, folder, signal.SIGKILL, ready=partial.exists)
    assert mode_of(partial) == 0o600


@pytest.mark.parametrize("verb, options", [("convert", ()), ("extract", QUICK)])
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_written_through(skelkern, synthetic, tmp_path, verb, options, exists):
    (tmp_path / "link.h5").symlink_to("real.h5")
    if exists:
        (tmp_path / "real.h5").touch()
    skelkern(verb, synthetic, *options, "-o", tmp_path / "link.h5")
    assert (tmp_path / "link.h5").is_symlink()
    assert skelkern.json("info", tmp_path / "real.h5")["clips"] == 32


def test_a_pipe_or_a_loop_of_links_is_not_replaced(skelkern, synthetic, tmp_path):
    os.mkfifo(tmp_path / "pipe.h5")
    (tmp_path / "loop.h5").symlink_to("loop.h5")
    for name in ("pipe.h5", "loop.h5"):
        assert "cannot write" in skelkern.error("extract", synthetic, "-o", tmp_path / name)
    assert (tmp_path / "pipe.h5").is_fifo() and (tmp_path / "loop.h5").is_symlink()


def test_another_file_named_partial_is_left_alone(skelkern, synthetic, tmp_path):
    other = tmp_path / "f.h5.partial"
    other.write_text("notes")
    assert "in the way" in skelkern.error("extract", synthetic, *QUICK, "-o", tmp_path / "f.h5")
    assert other.read_text() == "notes"


def test_merge_replaces_none_of_its_parts(skelkern, synthetic, tmp_path):
    parts = [tmp_path / "1.h5", tmp_path / "2.h5"]
    for number, part in enumerate(parts, 1):
        skelkern("extract", synthetic, *QUICK, "--shard", f"{number}/2", "-o", part)
    (tmp_path / "link.h5").symlink_to(parts[1])
    for output in (parts[1], tmp_path / "link.h5"):
        message = skelkern.error("merge", *parts, "-o", output, code=2)
        assert "the output would replace the input" in message
