#!/usr/bin/python3
"""Extracts features in shards, and spreads a grid search, over a Dask cluster.

    PYTHONPATH=build/python tools/examples/dask_cluster.py DATA FEATURES.npy [SCHEDULER]

With no scheduler's address, it starts two workers on this machine. Workers need skelkern, but not
the files.
"""

import sys
from typing import Any

import joblib
import numpy as np
from dask.distributed import Client
from sklearn.model_selection import GridSearchCV, GroupKFold

import skelkern

CLIPS_A_SHARD = 16


def extract(client: Any, data: skelkern.Dataset, output: str) -> None:
    """A clip's features depend on it alone, so the shards join up to those of one machine."""
    features = skelkern.SkeletonFeatures("sck", layout=data.layout).fit(data.clips)
    shards = [data.clips[first:first + CLIPS_A_SHARD]
              for first in range(0, len(data), CLIPS_A_SHARD)]
    rows = np.concatenate(client.gather(client.map(features.transform, shards)))
    np.save(output, rows)
    print(f"Wrote {rows.shape[0]} rows of {rows.shape[1]} features from {len(shards)} shards")


def search(data: skelkern.Dataset) -> None:
    model = skelkern.SkeletonClassifier("sck", layout=data.layout, streaming=False)
    grid = GridSearchCV(model, {"descriptor__gamma": [0.36, 0.6, 1], "descriptor__order": [2, 3]},
                        cv=GroupKFold(3), n_jobs=-1, refit=False, error_score="raise")
    with joblib.parallel_backend("dask"):
        grid.fit(data.clips, data.labels, groups=data.groups)
    print(f"Best: {grid.best_params_}, with {100 * grid.best_score_:.1f}% on held-out subjects")


def main(path: str, output: str, scheduler: str = "") -> None:
    data = skelkern.read(path)
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1",
             "dashboard_address": None}
    connect: Any = Client  # which has no type hints
    with connect(scheduler) if scheduler else connect(**local) as client:
        extract(client, data, output)
        search(data)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
