"""The benchmarks' programs and the results page, on small synthetic sets in their formats."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

RESULTS = Path(__file__).resolve().parents[2] / "tools" / "benchmarks" / "results.py"


@pytest.fixture(scope="module")
def sets(skelkern, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sets")
    for name, classes in (("florence3d", 2), ("utkinect", 2), ("msr-action3d", 20), ("ntu", 2)):
        size = ("--classes", classes, "--clips", 10 * classes, "--frames", 12)
        skelkern("synth", "-o", folder / name.replace("-", "_"), "--format", name, *size)
    return folder


def test_a_row_is_what_evaluate_gives(skelkern, program, sets):
    (row,) = program("skelkern-utkinect").json(sets / "utkinect", "--only", "sck")["rows"]
    result = skelkern.json("evaluate", sets / "utkinect", "--preset", "sck")
    assert (row["accuracy"], row["dimensions"]) == (result["accuracy"], result["dimensions"])
    assert (row["protocol"], row["published"]) == ("ten-splits", "96.08")


def test_the_table_gives_published_figures_protocol_and_size(program, sets):
    text = program("skelkern-florence3d")(sets / "florence3d", "--only", "sck").stdout
    assert all(part in text for part in ("92.98", "26,565", "published for Florence3D"))


def test_ntu_compares_orders_2_and_3(program, sets):
    rows = program("skelkern-ntu").json(sets / "ntu")["rows"]
    assert [row["published"] for row in rows] == ["62", "69", "about 64", "73 or more"]
    assert {row["protocol"] for row in rows} == {"xsub"}
    assert rows[0]["dimensions"] < rows[1]["dimensions"]


def test_other_data_is_warned_of(program, sets):
    done = program("skelkern-msr-action3d")(sets / "utkinect", "--only", "textbook-dck")
    assert "not recognised as MSR-Action3D" in done.stderr


@pytest.mark.skipif("SKELKERN_SANITISED" in os.environ, reason="slow under the sanitisers")
def test_the_results_page_is_made_from_the_programs(skelkern, program, sets, tmp_path):
    environment = {key: value for key, value in os.environ.items() if "AEON" not in key}
    command = [sys.executable, RESULTS, sets, "--bin", skelkern.path.parent, "--only", "sck"]
    subprocess.run([*command, "-o", tmp_path / "results.md"], env=environment, check=True)
    text = (tmp_path / "results.md").read_text("utf-8")
    (row,) = program("skelkern-msr-action3d").json(sets / "msr_action3d", "--only", "sck")["rows"]
    assert f"{100 * row['accuracy']:.1f} ± {100 * row['spread']:.1f}" in text
    assert "| 0.25 |" in text
    assert "MiniRocket was not run" in text
    assert "labels as distributed" in text
