"""The accuracy that the manual promises, on the real data sets."""

import os

import numpy as np
import pytest

SETS = ("florence3d", "utkinect", "msr_action3d")
FLOORS = {
    "sck": (93.0, 96.1, 93.0),
    "sck+dck": (94.5, 97.5, 92.8),
    "default": (95.5, 98.4, 95.5),
}


pytestmark = pytest.mark.skipif(
    "SKELKERN_SANITISED" in os.environ, reason="too slow under the sanitisers"
)


@pytest.fixture(scope="module")
def evaluated(skelkern, real_data):
    results = {}

    def evaluate(name, preset, protocol="ten-splits"):
        if (name, preset, protocol) not in results:
            corrected = real_data / name / "actionLabel_modified.txt"
            labels = ["--labels", corrected] if corrected.exists() else []
            results[name, preset, protocol] = skelkern.json(
                "evaluate", real_data / name, *labels, "--preset", preset, "--protocol", protocol
            )
        return results[name, preset, protocol]

    return evaluate


@pytest.mark.parametrize("preset", FLOORS)
@pytest.mark.parametrize("name", SETS)
def test_presets_reach_the_published_accuracy(evaluated, name, preset):
    assert 100 * evaluated(name, preset)["accuracy"] >= FLOORS[preset][SETS.index(name)]


@pytest.mark.parametrize("protocol, floor", [("action-sets", 97), ("odd-even", 91.5)])
def test_default_holds_on_msrs_other_protocols(evaluated, protocol, floor):
    assert 100 * evaluated("msr_action3d", "default", protocol)["accuracy"] >= floor


@pytest.mark.parametrize("name", SETS)
def test_fusion_costs_at_most_half_a_point(evaluated, name):
    best_part = max(evaluated(name, part)["accuracy"] for part in ("sck", "dck"))
    for fused in ("sck+dck", "default"):
        assert evaluated(name, fused)["accuracy"] >= best_part - 0.005


@pytest.mark.parametrize("name", SETS)
def test_scores_are_calibrated(evaluated, name):
    answers = [p for split in evaluated(name, "default")["splits"] for p in split["predictions"]]
    scores = np.array([answer["score"] for answer in answers])
    right = np.array([answer["label"] == answer["truth"] for answer in answers])
    assert abs(scores.mean() - right.mean()) < 0.05
    assert scores[~right].mean() < scores[right].mean() - 0.1


@pytest.mark.parametrize("name, protocol, floor", [
    ("jhmdb21", "given", 76), ("jhmdb14", "given", 85), ("wlasl100-hands", "given", 75),
    ("grasp-size", "loso", 75), ("bandai-styles", "loso", 78), ("sbu", "loso", 97),
])
def test_default_fits_other_kinds_of_data(skelkern, real_data, name, protocol, floor):
    data = real_data / "clips" / f"{name}.csv.gz"
    if not data.exists():
        pytest.skip(f"SKELKERN_DATA has no {name}")
    assert 100 * skelkern.json("evaluate", data, "--protocol", protocol)["accuracy"] >= floor
