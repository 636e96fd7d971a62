"""Small tiles of ten photographs that scikit-image ships, and a fair test of telling them apart."""

from collections.abc import Callable
from typing import Any

import numpy as np
import skimage
from numpy.typing import NDArray
from sklearn.linear_model import RidgeClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

Array = NDArray[Any]
NAMES = ["brick", "grass", "gravel", "moon", "text", "page", "coins", "chelsea",
         "immunohistochemistry", "hubble_deep_field"]
SIDE = 24


def tiles(half: int, each: int) -> tuple[Array, Array]:
    """From each picture's left or right half. Brightness and contrast would give them away."""
    random = np.random.default_rng(half)
    cut = []
    for name in NAMES:
        picture = getattr(skimage.data, name)().astype(float)
        grey = np.array_split(np.atleast_3d(picture).mean(axis=2), 2, axis=1)[half]
        for top, left in random.integers(0, np.subtract(grey.shape, SIDE), (each, 2)):
            tile = grey[top:top + SIDE, left:left + SIDE]
            cut.append((tile - tile.mean()) / (tile.std() + 1e-3))
    return np.array(cut), np.repeat(NAMES, each)


def report(name: str, describe: Callable[[Array, Array], tuple[Array, Array]], each: int) -> None:
    """Trains on one half and tests on the other, both ways round. `describe` takes both."""
    accuracies = []
    for half in (0, 1):
        (train, train_labels), (test, test_labels) = tiles(half, each), tiles(1 - half, each)
        train, test = describe(train, test)
        ridge = make_pipeline(Normalizer(), RidgeClassifierCV(np.logspace(-5, 1, 13)))
        accuracies.append(ridge.fit(train, train_labels).score(test, test_labels))
    print(f"{name:<40}{train.shape[1]:>7} numbers{100 * np.mean(accuracies):7.1f}%", flush=True)
