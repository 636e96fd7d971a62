"""Fixtures for the Python package, which PYTHONPATH or an installation must provide.

SKELKERN_BIN names the folder of the command, and SKELKERN_DATA that of the real data sets.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import threadpoolctl

import skelkern

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SKELKERN_BIN", ROOT / "build" / "bin")).resolve() / "skelkern"


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600,
                          **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Command:
    def __call__(self, *arguments):
        return output_of(PROGRAM, *arguments)

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def lines(self, *arguments):
        return list(map(json.loads, self(*arguments, "--json").splitlines()))


@pytest.fixture(scope="session")
def command():
    return Command()


@pytest.fixture
def same_blas(monkeypatch):
    """Gives the command this process's OpenBLAS. A conda environment's rounds in its own way."""
    loaded = [library["filepath"] for library in threadpoolctl.threadpool_info()
              if library["prefix"] == "libopenblas" and "64_" not in library["filepath"]]
    monkeypatch.setenv("LD_PRELOAD", " ".join(loaded))


@pytest.fixture(scope="session")
def python():
    """Runs a fresh interpreter that finds the same package, and gives what it printed."""
    def run(*arguments, cwd=None, **variables):
        package = str(Path(skelkern.__file__).parents[1])
        return output_of(sys.executable, *arguments, cwd=cwd,
                         env={**os.environ, "PYTHONPATH": package, **variables})

    return run


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("SKELKERN_DATA"):
        pytest.skip("SKELKERN_DATA is not set")
    return Path(os.environ["SKELKERN_DATA"])


@pytest.fixture(scope="session")
def clips_file(command, tmp_path_factory):
    """Synthetic clips: 4 classes by 4 subjects, twice each."""
    path = tmp_path_factory.mktemp("synthetic") / "clips.csv"
    command("synth", "-o", path, "--classes", 4, "--subjects", 4, "--frames", 30)
    return path


@pytest.fixture(scope="session")
def data(clips_file):
    return skelkern.read(clips_file)


@pytest.fixture(scope="session")
def model(data):
    return skelkern.SkeletonClassifier(layout=data.layout).fit(
        data.clips, data.labels, groups=data.subjects)


@pytest.fixture(scope="session")
def sessions(command, tmp_path_factory):
    """Synthetic whole recordings with labelled spans, of 4 classes by 4 subjects."""
    path = tmp_path_factory.mktemp("synthetic") / "sessions"
    command("synth", "-o", path, "--format", "utkinect", "--subjects", 4, "--classes", 4)
    return path
