"""The textbook presets against an independent NumPy implementation."""

import os
import sys
from pathlib import Path

# BLAS's threads would slow NumPy's small products a hundredfold on a busy machine.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools" / "benchmarks"))

import h5py  # noqa: E402
import pytest  # noqa: E402

import baseline  # noqa: E402
from exported import read_clips  # noqa: E402


def check_agreement(skelkern, data, features):
    clips = read_clips([str(word) for word in data])
    for preset, describe in [
        ("textbook-sck", lambda clip: baseline.sck(clip, clips.root)),
        ("textbook-dck", lambda clip: baseline.dck(clip, clips.limbs)),
    ]:
        skelkern("extract", *data, "--preset", preset, "-o", features)
        expected = [describe(clip) for clip in clips.points]
        with h5py.File(features) as file:
            assert baseline.worst_gap(file["features"][:], expected) < 0.005


def test_distances_agree_on_synthetic_clips(skelkern, synthetic, tmp_path):
    check_agreement(skelkern, [synthetic], tmp_path / "features.h5")


@pytest.mark.parametrize("name", ["florence3d", "utkinect", "msr_action3d"])
def test_distances_agree_on_real_clips(skelkern, real_data, name, tmp_path):
    check_agreement(skelkern, [real_data / name, "--subjects", 1], tmp_path / "features.h5")
