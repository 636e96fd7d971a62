"""Fixtures for running the built programs as a user would.

SKELKERN_BIN names the folder that holds them (by default build/bin). SKELKERN_DATA names the
folder of real data sets; tests that need it are skipped without it.
"""

import csv
import json
import os
import re
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("SKELKERN_BIN", ROOT / "build" / "bin")).resolve()


class Program:
    def __init__(self, name):
        self.path = BIN / name

    def command(self, *arguments):
        return [str(self.path), *map(str, arguments)]

    def __call__(self, *arguments, code=0, **options):
        """Runs the program and checks its exit code. `options` go to subprocess.run."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 900, **options}
        done = subprocess.run(
            self.command(*arguments), encoding="utf-8", errors="replace", **options
        )
        assert done.returncode == code, done.stderr
        # A sanitiser also exits with 1, so the code alone would hide its findings.
        assert "Sanitizer" not in (done.stderr or ""), done.stderr
        assert "runtime error:" not in (done.stderr or ""), done.stderr
        pages = [Path(name) for name in map(str, arguments) if name.endswith(".html")]
        written = [page.read_text("utf-8", "replace") for page in pages if os.path.isfile(page)]
        for text in (done.stdout, done.stderr, *written):
            assert not re.search("‹[a-z_]+[=›]", text or ""), "a setting is not spelt as a flag"
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def error(self, *arguments, code=1, **options):
        """The message of a run that must fail."""
        message = self(*arguments, code=code, **options).stderr
        assert "skelkern: error: " in message
        return message


@pytest.fixture(scope="session")
def program():
    """Finds any built program by name."""
    return Program


@pytest.fixture(scope="session")
def skelkern():
    return Program("skelkern")


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("SKELKERN_DATA"):
        pytest.skip("SKELKERN_DATA is not set")
    return Path(os.environ["SKELKERN_DATA"])


@pytest.fixture(scope="session")
def synthetic(skelkern, tmp_path_factory):
    """A small CSV of synthetic clips: 4 classes by 4 subjects, twice each. Do not change it."""
    path = tmp_path_factory.mktemp("synthetic") / "clips.csv"
    skelkern("synth", "-o", path, "--classes", 4, "--subjects", 4, "--frames", 16, "--noise", 3)
    return path


@pytest.fixture
def edited(synthetic, tmp_path):
    """Makes a copy of `synthetic` in which `change` has had its way with each row, a dict."""

    def edit(change, name="edited.csv"):
        with open(synthetic, newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        for row in rows:
            change(row)
        with open(tmp_path / name, "w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, rows[0].keys())
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / name

    return edit


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def read(skelkern, tmp_path):
    """All the numbers that are read from some data: rows × (joints × axes), NaN where missing."""

    def numbers(path, *options):
        skelkern("convert", path, "-o", tmp_path / "read.csv", *options)
        with open(tmp_path / "read.csv", newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        keys = [key for key in rows[0] if key[-2:] in ("_x", "_y", "_z")]
        return np.array([[row[key] or "nan" for key in keys] for row in rows], dtype=float)

    return numbers


@pytest.fixture
def refusal(skelkern):
    """The error for some data, under a cap on memory unless a sanitiser needs the room."""

    def cap():
        if not os.environ.get("SKELKERN_SANITISED"):
            resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))

    return lambda *arguments: skelkern.error("info", *arguments, "--threads", 1, preexec_fn=cap)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    from browsing import start_browser  # which skips the test if there is no Selenium

    with start_browser(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture
def page(browser):
    """After the test, the console must be empty and nothing fetched."""
    from browsing import Page

    yield Page(browser)
    fetched = browser.execute_script("return performance.getEntriesByType('resource').length")
    browser.get("about:blank")
    assert browser.get_log("browser") == []
    assert fetched == 0
