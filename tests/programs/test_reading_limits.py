"""Reading keeps within --memory, or is refused."""

import os
import subprocess

import numpy as np
import pytest
from figures import COCO, headings

pytestmark = pytest.mark.skipif(
    bool(os.environ.get("SKELKERN_SANITISED")), reason="the sanitisers take memory of their own"
)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "long.csv"
    values = np.random.default_rng(0).uniform(1, 2, (20_000, 51))
    np.savetxt(path, values, "%.3f", ",", header=",".join(headings(COCO)), comments="")
    return path


def test_windows_wait_on_disk(skelkern, recording):
    """Together they are 370 MB."""
    command = skelkern.command("info", recording, "--window", 90, "--stride", 1, "--up", "y")
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command, "--memory", "120M", "--threads", "1"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "19,911" in done.stdout
    assert int(done.stderr.split()[-1]) * 1024 < 120e6


def test_what_cannot_fit_is_refused_whatever_is_skipped(skelkern, recording):
    message = skelkern.error("info", recording, "--memory", "10M", "--skip-bad")
    assert "long.csv: reading it needs about" in message and "--memory" in message
    message = skelkern.error("info", recording, "--stills", "--memory", "26M", "--skip-bad")
    assert "clips" in message and "--memory" in message


@pytest.mark.parametrize("verb, name", [("view", "a.html"), ("convert", "a.csv")])
def test_pages_and_tables_are_written_within_memory(skelkern, tmp_path, verb, name):
    skelkern("synth", "-o", tmp_path / "a.h5", "--clips", 200, "--frames", 1500)
    command = skelkern.command(verb, tmp_path / "a.h5", "-o", tmp_path / name, "--memory", "70M")
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=True
    )
    assert int(done.stderr.split()[-1]) * 1024 < 70e6
