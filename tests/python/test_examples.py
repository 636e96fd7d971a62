"""The programs in tools/examples, on less data."""

import re
from pathlib import Path

import numpy as np
import pytest

import skelkern

EXAMPLES = Path(__file__).resolve().parents[2] / "tools/examples"


@pytest.mark.parametrize("name, first, higher", [
    ("textures.py", "order 1, gamma 0.5", "order 3, gamma 0.5"),
    ("bag_of_words.py", "order 1, average", "order 3, average")])
def test_a_higher_order_tells_pictures_apart_better(python, name, first, higher):
    found = re.findall(r"^(.*?) +\d+ numbers +(.*)%$", python(EXAMPLES / name, 30), re.M)
    accuracies = {method: float(accuracy) for method, accuracy in found}
    assert len(accuracies) == 7 and min(accuracies.values()) > 30
    assert accuracies[higher] > accuracies[first]


def test_a_local_dask_cluster_gives_the_features_of_one_process(python, clips_file, data, tmp_path):
    printed = python(EXAMPLES / "dask_cluster.py", clips_file, "features.npy", cwd=tmp_path)
    assert "from 2 shards" in printed
    assert np.array_equal(np.load(tmp_path / "features.npy"),
                          skelkern.SkeletonFeatures("sck").fit_transform(data))
    assert float(re.search("with (.*)% on held-out", printed)[1]) > 70
