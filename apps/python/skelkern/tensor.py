"""The mathematics beneath skelkern's descriptors, for any sets of local features.

A set is an array of vectors: the patches of a picture, the frames of a sound, the outputs of a
network. `pool` turns each set into one vector for a linear classifier:

>>> codes = [pivot_map(patches, pivots=4).reshape(len(patches), -1) for patches in pictures]
>>> X = pool(codes, order=3, spectrum=0.5)

Symmetric tensors are *packed*: each distinct entry is kept once, weighted so that packed tensors
have the dot products of the full ones.
"""

import dataclasses
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted

from . import _core, _values
from ._running import Run
from ._values import Array

__all__ = ["PowerNorm", "SparseCoder", "distances", "hosvd", "normalise_spectrum", "pack",
           "pivot_map", "pool", "power_normalise", "unpack"]


@dataclasses.dataclass(frozen=True)
class PowerNorm:
    """A curve that rises steeply from 0 and then flattens. A negative value keeps its sign.

    Wherever one is taken, a bare number stands for "gamma".

    Parameters
    ----------
    kind : {"gamma", "maxexp", "axmin", "asinhe", "sigme"}
        p^γ; 1 − (1 − p)^η; min(ηp, 1); asinh(ηp); or 2/(1 + exp(−ηp)) − 1. On a spectrum, those
        that level off at 1 take each value as a share of the sum of magnitudes.
    parameter : float
        γ, from 0.01 to 1; or η, from 1 to 10⁶.
    """

    kind: str
    parameter: float


def _power(name: str, power: Any) -> _core.PowerNorm:
    if not isinstance(power, PowerNorm):
        power = PowerNorm("gamma", power)
    return _core.PowerNorm(_values.choice("kind", power.kind, _core.PowerKind.__members__),
                           _values.number(name, power.parameter))


def pivot_map(values: ArrayLike, pivots: int = 6, sigma: float = 0.5, low: float = -1,
              high: float = 1) -> Array:
    """Code numbers so that the dot product of two codes is near exp(−(u − v)²/2σ²).

    Parameters
    ----------
    values : array-like of any shape
    pivots : int, default=6
        From 1 to 32, evenly spaced from `low` to `high`.
    sigma : float, default=0.5
    low, high : float, default=-1, 1
        Values count up to 2σ beyond these.

    Returns
    -------
    ndarray of shape (..., pivots)
        Each code has unit length. That of NaN is NaN.
    """
    array = _values.real_array("values", values, np.float64)
    with Run() as run:
        codes = _core.pivot_codes(array, _values.whole("pivots", pivots, 1, 32),
                                  _values.number("sigma", sigma), _values.number("low", low),
                                  _values.number("high", high), run)
    return np.asarray(codes).reshape(*array.shape, pivots)


def pool(sets: Any, order: int = 2, *, spectrum: PowerNorm | float = 1,
         entries: PowerNorm | float = 1, first_order: str = "average", n_jobs: int | None = None,
         verbose: bool | None = None) -> Array:
    """Take the mean of v, v⊗v or v⊗v⊗v over each set of vectors, and even it out.

    Parameters
    ----------
    sets : list of array-like of shape (vectors, side), or one such array
        Of any sizes. A vector that holds a NaN is left out. The side may be up to 4,096 at order
        2, and 256 at order 3.
    order : {1, 2, 3}, default=2
    spectrum : PowerNorm or float, default=1
        For the eigenvalues, or the core of the HOSVD. A vector is its own spectrum.
    entries : PowerNorm or float, default=1
        For each entry of the result.
    first_order : {"average", "max", "exapro"}, default="average"
        At order 1: the mean, the largest, or 1 − Π(1 − v), the chance of at least one occurrence.
    n_jobs, verbose
        As for `SkeletonClassifier`.

    Returns
    -------
    ndarray of shape (sets, packed size), or (packed size,) for one array; float32
    """
    try:
        items = list(np.asarray(sets) if hasattr(sets, "__array__") else sets)
        is_one = np.ndim(items[0]) == 1
    except (TypeError, IndexError, ValueError):
        raise _values.refusal("sets", sets, "arrays of vectors") from None
    arrays = [_values.real_array(f"set {index}", item)
              for index, item in enumerate([items] if is_one else items)]
    for index, array in enumerate(arrays):
        if array.ndim != 2 or array.shape[1] != arrays[0].shape[1]:
            raise _core.Error(f"set {index}: an array of shape {array.shape}; expected vectors × "
                              "side, with one side for all")
    with Run(n_jobs, None, verbose) as run:
        pooled = _core.pool(
            arrays, arrays[0].shape[1], _values.whole("order", order),
            _values.choice("first_order", first_order, _core.FirstOrder.__members__),
            _power("spectrum", spectrum), _power("entries", entries), run)
    return np.asarray(pooled).reshape((-1,) if is_one else (len(arrays), -1))


def _stack_of(name: str, tensors: Any, order: int, dtype: type) -> Array:
    array = _values.real_array(name, tensors, dtype)
    if array.ndim < order or len(set(array.shape[-order:])) > 1 or array.size == 0:
        raise _core.Error(f"{name}: an array of shape {array.shape}; expected it to end in {order} "
                          "axes of one length")
    return array


def pack(tensors: ArrayLike, order: int) -> Array:
    """Pack the symmetric part of full tensors.

    Parameters
    ----------
    tensors : array-like of shape (..., side, side) or (..., side, side, side)
    order : {2, 3}

    Returns
    -------
    ndarray of shape (..., packed size), float32
    """
    array = _stack_of("tensors", tensors, _values.whole("order", order, 2, 3), np.float32)
    return np.asarray(_core.pack(array, order, array.shape[-1])).reshape(*array.shape[:-order], -1)


def unpack(packed: ArrayLike, order: int) -> Array:
    """Give the full form of packed tensors.

    Parameters
    ----------
    packed : array-like of shape (..., packed size)
    order : {2, 3}

    Returns
    -------
    ndarray of shape (..., side, side) or (..., side, side, side), float32
    """
    array = _stack_of("packed", packed, 1, np.float32)
    side = _core.packed_side(_values.whole("order", order, 2, 3), array.shape[-1])
    return np.asarray(_core.unpack(array, order, side)).reshape(*array.shape[:-1], *[side] * order)


def power_normalise(values: ArrayLike, power: PowerNorm | float) -> Array:
    """Apply a power normalisation to each entry.

    Parameters
    ----------
    values : array-like of any shape
    power : PowerNorm or float

    Returns
    -------
    ndarray of the same shape
    """
    array = _values.real_array("values", values, np.float64)
    with Run() as run:
        normalised = _core.power_normalise(array, _power("power", power), run)
    return np.asarray(normalised).reshape(array.shape)


def hosvd(tensor: ArrayLike) -> tuple[Array, list[Array]]:
    """Take the higher-order singular value decomposition.

    Parameters
    ----------
    tensor : array-like
        Of order 2 or more, symmetric or not.

    Returns
    -------
    core : ndarray
    factors : list of ndarray
        One for each mode, with orthonormal columns, the strongest first. The tensor is the core
        multiplied by each along its mode.
    """
    with Run() as run:
        found = _core.hosvd(_values.real_array("tensor", tensor, np.float64), run)
    core, *factors = (np.asarray(values).reshape(shape) for values, shape in found)
    return core, factors


def normalise_spectrum(tensors: ArrayLike, power: PowerNorm | float,
                       order: int | None = None) -> Array:
    """Apply a power normalisation to the core of the HOSVD: for a matrix, to its spectrum.

    Parameters
    ----------
    tensors : array-like
    power : PowerNorm or float
    order : int, optional
        Treat the last so many axes as a tensor, and the others as a stack. With 2, a third-order
        tensor is normalised slice by slice. By default the array is one tensor.

    Returns
    -------
    ndarray of the same shape
    """
    array, norm = _values.real_array("tensors", tensors, np.float64), _power("power", power)
    stacked = 0 if order is None else array.ndim - _values.whole("order", order, 2, array.ndim)
    result = np.empty_like(array)
    with Run() as run:
        for index in np.ndindex(array.shape[:stacked]):
            own = _core.normalise_spectrum(np.asarray(array[index]), norm, run)
            result[index] = np.asarray(own).reshape(array.shape[stacked:])
    return result


def distances(a: ArrayLike, b: ArrayLike | None = None, metric: str = "log-euclidean", *,
              ridge: float = 1e-3, gamma: float = 0.5, n_jobs: int | None = None,
              verbose: bool | None = None) -> Array:
    """Measure from each of some positive semi-definite matrices to each of others.

    Parameters
    ----------
    a : array-like of shape (..., side, side)
    b : array-like of shape (..., side, side), optional
        By default `a`.
    metric : {"log-euclidean", "power-euclidean", "cholesky", "airm", "jbld", "euclidean"}
        "jbld" gives the root of the divergence, which is a metric.
    ridge : float, default=1e-3
        Added to each diagonal, so that singular matrices are a finite way apart.
    gamma : float, default=0.5
        The power of "power-euclidean".
    n_jobs, verbose
        As for `SkeletonClassifier`.

    Returns
    -------
    ndarray
        With the leading axes of `a`, and then those of `b`.
    """
    first = _stack_of("a", a, 2, np.float64)
    second = first if b is None else _stack_of("b", b, 2, np.float64)
    if first.shape[-1] != second.shape[-1]:
        raise _core.Error(f"`a` has a side of {first.shape[-1]}, and `b` of {second.shape[-1]}")
    with Run(n_jobs, None, verbose) as run:
        found = _core.distances(first, second, first.shape[-1],
                                _values.choice("metric", metric, _core.SpdDistance.__members__),
                                _values.number("ridge", ridge), _values.number("gamma", gamma), run)
    return np.asarray(found).reshape(first.shape[:-2] + second.shape[:-2])


class SparseCoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Codes packed third-order tensors by a few low-rank atoms, each a matrix times a vector.

    It minimises Σ ‖X − Σₖ αₖ·Bₖ⊗bₖ‖² + λ‖α‖₁ over orthonormal atoms, so the codes keep the
    tensors' dot products as far as the atoms reach. The side may be up to 64.

    Parameters
    ----------
    atoms : int, default=400
        Up to 4,096, and no more than a packed tensor has entries.
    sparsity : float, default=0.25
        λ/2, in units of the root mean square of the tensors' entries.
    rounds : int, default=3
    dictionary : {"orthogonal", "cp"}, default="orthogonal"
        Fit the atoms in the tensors' joint HOSVD basis, or by the CP decomposition.

    Attributes
    ----------
    components_ : ndarray of shape (atoms, packed size)
    mean_ : ndarray of shape (packed size,)
    penalty_ : float
        λ.
    """

    def __init__(self, atoms: int = 400, *, sparsity: float = 0.25, rounds: int = 3,
                 dictionary: str = "orthogonal") -> None:
        self.atoms = atoms
        self.sparsity = sparsity
        self.rounds = rounds
        self.dictionary = dictionary

    def fit(self, X: ArrayLike, y: Any = None) -> "SparseCoder":
        """Learn the atoms, from at most 2,000 of the tensors.

        Parameters
        ----------
        X : array-like of shape (tensors, packed size)
        y : ignored

        Returns
        -------
        self
        """
        tensors = check_array(X, dtype=np.float32, order="C")
        with Run() as run:
            mean, atoms, self.penalty_ = _core.learn_dictionary(
                tensors, _core.packed_side(3, tensors.shape[1]), _values.whole("atoms", self.atoms),
                _values.number("sparsity", self.sparsity), _values.whole("rounds", self.rounds),
                _values.choice("dictionary", self.dictionary, {"orthogonal": False, "cp": True}),
                run)
        self.n_features_in_ = tensors.shape[1]
        self.mean_ = np.array(mean)
        self.components_ = np.array(atoms).reshape(-1, self.n_features_in_)
        return self

    def transform(self, X: ArrayLike) -> Array:
        """Code tensors.

        Parameters
        ----------
        X : array-like of shape (tensors, packed size)

        Returns
        -------
        ndarray of shape (tensors, atoms), float32
        """
        check_is_fitted(self)
        tensors = check_array(X, dtype=np.float32, order="C")
        if tensors.shape[1] != self.n_features_in_:
            raise _core.Error(f"X has {tensors.shape[1]} features, but SparseCoder is expecting "
                              f"{self.n_features_in_} features as input")
        with Run() as run:
            codes = _core.sparse_codes(self.mean_, self.components_, self.penalty_, tensors, run)
        return np.asarray(codes).reshape(len(tensors), -1)

    def inverse_transform(self, X: ArrayLike) -> Array:
        """Give the packed tensors that codes stand for.

        Parameters
        ----------
        X : array-like of shape (tensors, atoms)

        Returns
        -------
        ndarray of shape (tensors, packed size)
        """
        check_is_fitted(self)
        tensors: Array = check_array(X) @ self.components_ + self.mean_
        return tensors
