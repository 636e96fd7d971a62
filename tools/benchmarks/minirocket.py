"""aeon's MiniRocket with a ridge classifier on ten-splits: prints its accuracy and seconds as JSON.

Usage: minirocket.py DATA [input options]. In its favour, the time leaves out reading, preparing
and compiling. It runs on one thread. After --on-cue, it does so again for each line of its input.
"""
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1")

import numpy as np  # noqa: E402
from aeon.transformations.collection import convolution_based  # noqa: E402
from sklearn.linear_model import RidgeClassifierCV  # noqa: E402

from exported import SKELKERN, Array, Clips, read_clips  # noqa: E402

LENGTH = 48


def training_subjects(data: list[str]) -> list[list[str]]:
    quickest = ["--preset", "textbook-sck", "--set", "descriptor.order=2"]
    command = [SKELKERN, "evaluate", *data, *quickest, "--protocol", "ten-splits", "--json"]
    result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return [split["train_subjects"] for split in result["splits"]]


def as_series(points: Array, clips: Clips) -> Array:
    """channels × LENGTH: centred on the root, facing forward, and of one length."""
    ground = points[..., 0] + 1j * points[..., 2]
    heading = sum(sign * ground[:, clips.joints.index(f"{part}_{side}")].mean()
                  for part in ("hip", "shoulder") for side, sign in (("left", -1), ("right", 1)))
    ground = ground * abs(heading) / heading
    turned = np.stack([ground.real, points[..., 1], ground.imag], axis=-1)
    channels = np.delete(turned - turned[:, clips.root, None], clips.root, axis=1)
    wanted, known = np.linspace(0, 1, LENGTH), np.linspace(0, 1, len(points))
    return np.array([np.interp(wanted, known, row) for row in channels.reshape(len(points), -1).T])


def main(data: list[str], cues: Iterable[str]) -> None:
    clips, splits = read_clips(data), training_subjects(data)
    series = np.array([as_series(points, clips) for points in clips.points], dtype=np.float32)
    labels = np.array(clips.labels)
    rocket = convolution_based.MiniRocketMultivariate
    rocket().fit_transform(series[:8])

    for _ in cues:
        began, accuracies = time.perf_counter(), []
        for subjects in splits:
            trains = np.isin(clips.subjects, subjects)
            features = rocket(random_state=0).fit(series[trains]).transform(series)
            spread = features[trains].std(axis=0)
            features /= np.where(spread > 0, spread, 1)
            ridge = RidgeClassifierCV(np.logspace(-3, 3, 10))
            ridge.fit(features[trains], labels[trains])
            accuracies.append(ridge.score(features[~trains], labels[~trains]))
        print(json.dumps({"accuracy": np.mean(accuracies), "seconds": time.perf_counter() - began}),
              flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "--on-cue":
        main(sys.argv[2:], sys.stdin)
    else:
        main(sys.argv[1:], [""])
