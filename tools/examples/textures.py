#!/usr/bin/python3
"""Textures by third-order super-symmetric tensors (TOSST), and by their sparse codes.

    PYTHONPATH=build/python tools/examples/textures.py [TILES OF EACH PICTURE]
"""

import sys
from functools import partial

import numpy as np
from pictures import Array, report

from skelkern import tensor


def pixel_codes(tiles: Array) -> Array:
    """tiles × pixels × 25: five pivots each for the grey level and four derivatives."""
    dy, dx = np.gradient(tiles, axis=(1, 2))
    measures = np.stack([tiles / 2, dx, dy, np.gradient(dx, axis=2), np.gradient(dy, axis=1)], -1)
    return tensor.pivot_map(measures, pivots=5, sigma=0.5).reshape(len(tiles), -1, 25)


def pooled(train: Array, test: Array, order: int, gamma: float) -> tuple[Array, Array]:
    return (tensor.pool(pixel_codes(train), order, spectrum=gamma),
            tensor.pool(pixel_codes(test), order, spectrum=gamma))


def sparsely_coded(train: Array, test: Array) -> tuple[Array, Array]:
    train, test = pooled(train, test, order=3, gamma=0.5)
    coder = tensor.SparseCoder(atoms=325).fit(train)  # as many numbers as at order 2
    return coder.transform(train), coder.transform(test)


def main(each: str = "100") -> None:
    for order in (1, 2, 3):
        for gamma in (1, 0.5):
            report(f"order {order}, gamma {gamma}", partial(pooled, order=order, gamma=gamma),
                   int(each))
    report("order 3, gamma 0.5, sparse codes", sparsely_coded, int(each))


if __name__ == "__main__":
    main(*sys.argv[1:])
