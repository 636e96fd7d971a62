"""The textbook descriptors in NumPy, in double precision: an oracle, and the speed baseline."""
from functools import cache

import numpy as np

from exported import Array


def codes(values: Array, low: float, high: float, pivots: int, sigma: float) -> Array:
    """Appends an axis with each value's pivot map."""
    gaps = np.subtract.outer(values.clip(low - 2 * sigma, high + 2 * sigma),
                             np.linspace(low, high, pivots))
    bumps: Array = np.exp(gaps * gaps * (-1 / sigma**2))
    bumps /= np.sqrt(np.einsum("...k,...k->...", bumps, bumps))[..., None]
    return bumps


def point_codes(points: Array) -> Array:
    return codes(points, -1, 1, 5, 0.6).reshape(*points.shape[:-1], 15)


def time_codes(frames: int) -> Array:
    return codes(np.linspace(0, 1, frames), 0, 1, 6, 0.5)


def unfolded(tensors: Array) -> Array:
    return tensors.reshape(*tensors.shape[:2], -1)


def leading_basis(tensors: Array) -> Array:
    """For a stack of tensors, the HOSVD basis of each one's first mode, as columns."""
    rows = unfolded(tensors)
    return np.linalg.eigh(rows @ rows.transpose(0, 2, 1))[1]


def cycled(tensors: Array, factors: Array) -> Array:
    """Contracts each tensor's first mode with its factor's rows; the result is the last mode."""
    count, first, second, third = tensors.shape
    product: Array = unfolded(tensors).transpose(0, 2, 1) @ factors
    return product.reshape(count, second, third, first)


def evened(tensors: Array, bases: list[Array], gamma: float) -> Array:
    for basis in bases:
        tensors = cycled(tensors, basis)
    tensors = np.copysign(np.abs(tensors) ** gamma, tensors)
    for basis in bases:
        tensors = cycled(tensors, np.ascontiguousarray(basis.transpose(0, 2, 1)))
    return tensors


@cache
def packing(side: int) -> tuple[Array, Array]:
    """The flat places of the entries i ≤ j ≤ k, and the roots of their numbers of copies."""
    i, j, k = np.indices((side,) * 3).reshape(3, -1)
    places = np.flatnonzero((i <= j) & (j <= k))
    steps = (i < j).astype(int) + (j < k)
    return places, np.sqrt([1, 3, 6])[steps[places]]


def sck(clip: Array, root: int) -> Array:
    frames, joints, _ = clip.shape
    vectors = np.empty((joints, frames, 21))
    vectors[..., :15] = point_codes((clip - clip[:, root, None]).transpose(1, 0, 2))
    vectors[..., 15:] = time_codes(frames)
    vectors *= np.sqrt(0.5)
    pairs = np.einsum("jta,jtb->jtab", vectors, vectors).reshape(joints, frames, -1)
    cubes = ((vectors.transpose(0, 2, 1) / frames) @ pairs).reshape(joints, 21, 21, 21)
    places, weights = packing(21)
    full = evened(cubes, [leading_basis(cubes)] * 3, 0.36).reshape(joints, -1)
    return np.ravel(full[:, places] * weights)


def dck(clip: Array, limbs: list[int]) -> Array:
    frames = len(clip)
    start, end = np.triu_indices(frames)
    weights = np.exp(-0.5 * ((end - start) / max(frames - 1, 1) / 0.3) ** 2)
    clock = time_codes(frames)
    when = np.einsum("p,pa,pb->pab", weights / weights.sum(), clock[start], clock[end])

    a, b = np.triu_indices(len(limbs))
    tracks = clip[:, limbs]
    moves = point_codes(tracks[:, a][start] - tracks[:, b][end]).reshape(len(start), -1)
    tensors = (moves.T @ when.reshape(len(start), 36)).reshape(len(a), 15, 6, 6)
    bases = [leading_basis(tensors.swapaxes(1, mode)) for mode in (1, 2, 3)]
    kept = (a != b)[:, None, None, None] | np.triu(np.ones((6, 6), bool), 1)
    result: Array = evened(tensors, bases, 0.85)[np.broadcast_to(kept, tensors.shape)]
    return result


def distances(rows: Array) -> Array:
    centred = rows.astype(float) - rows.mean(axis=0)
    gram = centred @ centred.T
    squares = np.add.outer(gram.diagonal(), gram.diagonal()) - 2 * gram
    result: Array = np.sqrt(squares[np.triu_indices(len(rows), 1)].clip(0))
    return result


def worst_gap(found: Array, expected: list[Array]) -> float:
    """The largest difference in a distance between two clips, as a share of the mean distance."""
    wanted = distances(np.array(expected))
    return float(abs(distances(found) - wanted).max() / wanted.mean())
