#!/usr/bin/python3
"""Higher-order occurrence pooling: a bag of visual words, of their pairs, and of their triples.

    PYTHONPATH=build/python tools/examples/bag_of_words.py [TILES OF EACH PICTURE]
"""

import sys
from functools import partial

import numpy as np
from pictures import Array, report
from scipy.special import softmax
from sklearn.cluster import KMeans

from skelkern import tensor

WORDS = 24


def patches(tiles: Array) -> Array:
    """tiles × 400 patches × 25 pixels, each less its mean and of about unit length."""
    windows = np.lib.stride_tricks.sliding_window_view(tiles, (5, 5), axis=(1, 2))  # type: ignore
    flat: Array = windows.reshape(len(tiles), -1, 25).astype(np.float32)
    flat -= flat.mean(axis=2, keepdims=True)
    flat /= np.linalg.norm(flat, axis=2, keepdims=True) + 0.1
    return flat


def bags(train: Array, test: Array, order: int, power: tensor.PowerNorm | float,
         words: int = WORDS) -> tuple[Array, Array]:
    vocabulary = KMeans(words, n_init=1, random_state=0).fit(patches(train).reshape(-1, 25)[::41])

    def bag(tiles: Array) -> Array:
        # Each patch belongs a little to each of the words near it.
        codes = [softmax(-2 * vocabulary.transform(own) ** 2, axis=1) for own in patches(tiles)]
        return tensor.pool(codes, order, entries=power)

    return bag(train), bag(test)


def main(each: str = "100") -> None:
    for order in (1, 2, 3):
        report(f"order {order}, average", partial(bags, order=order, power=1), int(each))
        # MaxExp's η is about one over the usual entry, which shrinks with the order.
        maxexp = tensor.PowerNorm("maxexp", WORDS**order)
        report(f"order {order}, MaxExp", partial(bags, order=order, power=maxexp), int(each))
    report("order 1, MaxExp, 300 words",
           partial(bags, order=1, power=tensor.PowerNorm("maxexp", 300), words=300), int(each))


if __name__ == "__main__":
    main(*sys.argv[1:])
