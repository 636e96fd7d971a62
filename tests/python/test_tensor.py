"""skelkern.tensor, against the same mathematics in plain NumPy and SciPy."""

import numpy as np
import pytest
import scipy.linalg
from sklearn.base import clone

from skelkern import tensor
from skelkern.tensor import PowerNorm

CURVES = {
    PowerNorm("gamma", 0.4): lambda p: p**0.4,
    PowerNorm("maxexp", 20): lambda p: 1 - (1 - np.minimum(p, 1))**20,
    PowerNorm("axmin", 20): lambda p: np.minimum(20 * p, 1),
    PowerNorm("asinhe", 20): lambda p: np.arcsinh(20 * p),
    PowerNorm("sigme", 20): lambda p: 2 / (1 + np.exp(-20 * p)) - 1,
}


def sets_of(side, counts=(3, 40, 300)):
    random = np.random.default_rng(side)
    return [random.normal(0.2, 0.5, (count, side)) for count in counts]


def moment(vectors, order):
    return np.einsum(["ni->i", "ni,nj->ij", "ni,nj,nk->ijk"][order - 1],
                     *[vectors] * order) / len(vectors)


def along_each_mode(core, matrices):
    for matrix in matrices:
        core = np.tensordot(core, matrix, axes=(0, 1))
    return core


def plain_normalised(full, power):
    factors = [np.linalg.svd(np.moveaxis(full, mode, 0).reshape(full.shape[mode], -1))[0]
               for mode in range(full.ndim)]
    core = along_each_mode(full, [factor.T for factor in factors])
    core[abs(core) < 1e-12] = 0
    total = 1 if power.kind in ("gamma", "asinhe") else abs(core).sum()
    return along_each_mode(np.sign(core) * CURVES[power](abs(core) / total), factors)


def assert_near(found, expected, share=2e-3):
    assert np.linalg.norm(found - expected) <= share * np.linalg.norm(expected)


def test_pivot_codes_linearise_the_gaussian():
    values = np.linspace(-0.7, 0.7, 15)
    codes = tensor.pivot_map(values, pivots=12, sigma=0.4, low=-1.5, high=1.5)
    gaussian = np.exp(-(values[:, None] - values)**2 / (2 * 0.4**2))
    assert codes @ codes.T == pytest.approx(gaussian, abs=0.01)
    assert np.isnan(tensor.pivot_map([[np.nan]])).all() and tensor.pivot_map(0).shape == (6,)


@pytest.mark.parametrize("order, side", [(2, 1), (2, 7), (2, 100), (3, 1), (3, 7), (3, 40)])
def test_pooling_takes_moments_and_packing_keeps_dot_products(order, side):
    sets = sets_of(side)
    packed = tensor.pool(sets, order)
    full = np.array([moment(vectors, order) for vectors in sets])
    assert_near(tensor.unpack(packed, order), full, 1e-4)
    assert_near(tensor.pack(full, order), packed, 1e-4)
    assert_near(packed @ packed.T, full.reshape(3, -1) @ full.reshape(3, -1).T, 1e-4)
    assert np.array_equal(tensor.pool(sets[1], order), packed[1])
    assert np.array_equal(tensor.pool([*sets[1], [np.nan] * side], order), packed[1])


@pytest.mark.parametrize("power", CURVES, ids=lambda power: power.kind)
@pytest.mark.parametrize("order, side", [(2, 7), (2, 70), (3, 7)])
def test_each_curve_evens_out_spectra_and_entries(power, order, side):
    for vectors in sets_of(side):
        full = moment(vectors, order)
        expected = plain_normalised(full, power)
        assert_near(tensor.normalise_spectrum(full, power), expected, 1e-5)
        assert_near(tensor.unpack(tensor.pool(vectors, order, spectrum=power), order), expected,
                    5e-3)
        expected = np.sign(full) * CURVES[power](abs(full))
        assert_near(tensor.power_normalise(full, power), expected, 1e-9)
        assert_near(tensor.unpack(tensor.pool(vectors, order, entries=power), order), expected)


def test_first_order_pooling():
    vectors = np.random.default_rng(0).uniform(0, 0.2, (9, 5))
    assert_near(tensor.pool(vectors, 1, spectrum=0.5), vectors.mean(0)**0.5)
    assert_near(tensor.pool(-vectors, 1, first_order="max"), (-vectors).max(0))
    assert_near(tensor.pool(vectors, 1, first_order="exapro"), 1 - (1 - vectors).prod(0))


@pytest.mark.parametrize("shape", [(4, 6), (6, 4), (3, 4, 5), (9, 2, 2), (2, 3, 2, 3)])
def test_the_hosvd_rebuilds_its_tensor_from_an_all_orthogonal_core(shape):
    given = np.random.default_rng(0).normal(size=shape)
    core, factors = tensor.hosvd(given)
    assert_near(along_each_mode(core, factors), given, 1e-12)
    for mode, factor in enumerate(factors):
        assert_near(factor.T @ factor, np.eye(factor.shape[1]), 1e-12)
        rows = np.moveaxis(core, mode, 0).reshape(core.shape[mode], -1)
        energies = np.sort((rows**2).sum(axis=1))[::-1]
        assert_near(rows @ rows.T, np.diag(energies), 1e-12)


def test_slices_are_normalised_one_by_one_even_where_singular_values_repeat():
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(4, 4)))[0]
    assert_near(tensor.normalise_spectrum([4 * turn, 9 * turn], 0.5, order=2),
                np.array([2 * turn, 3 * turn]), 1e-6)


def log_det(matrix):
    return np.linalg.slogdet(matrix)[1]


@pytest.mark.parametrize("metric, plain", {
    "euclidean": lambda a, b: np.linalg.norm(a - b),
    "log-euclidean": lambda a, b: np.linalg.norm(scipy.linalg.logm(a) - scipy.linalg.logm(b)),
    "power-euclidean": lambda a, b: 2 * np.linalg.norm(scipy.linalg.sqrtm(a)
                                                       - scipy.linalg.sqrtm(b)),
    "cholesky": lambda a, b: np.linalg.norm(np.linalg.cholesky(a) - np.linalg.cholesky(b)),
    "airm": lambda a, b: np.linalg.norm(np.log(scipy.linalg.eigvalsh(a, b))),
    "jbld": lambda a, b: np.sqrt(abs(log_det((a + b) / 2) - (log_det(a) + log_det(b)) / 2)),
}.items())
def test_distances(metric, plain):
    matrices = np.array([moment(vectors, 2) for vectors in sets_of(7)])
    ridged = matrices + 0.01 * np.eye(7)
    expected = np.array([[plain(a, b) for b in ridged] for a in ridged])
    assert_near(tensor.distances(matrices, metric=metric, ridge=0.01), expected, 1e-6)
    assert_near(tensor.distances(matrices[0], matrices[1:], metric, ridge=0.01), expected[0, 1:])


@pytest.mark.parametrize("dictionary", ["orthogonal", "cp"])
def test_sparse_codes_are_shrunk_projections_that_rebuild_the_tensors(dictionary):
    random = np.random.default_rng(0)
    cubes = tensor.pool(random.normal(size=(60, 20, 2)) @ random.normal(size=(2, 8)), 3)
    coder = tensor.SparseCoder(4, sparsity=0, rounds=50, dictionary=dictionary).fit(cubes)
    assert_near(coder.inverse_transform(coder.transform(cubes)), cubes, 0.02)
    coder = clone(coder).set_params(sparsity=1).fit(cubes)
    projections = (cubes - coder.mean_) @ coder.components_.T
    shrunk = np.sign(projections) * np.maximum(abs(projections) - coder.penalty_ / 2, 0)
    assert_near(coder.transform(cubes), shrunk)
    assert 0 < (shrunk == 0).mean() < 1


ONES = np.ones((3, 3))


@pytest.mark.parametrize("call, words", [
    (lambda: tensor.pool([ONES, np.ones((3, 4))]), "set 1"),
    (lambda: tensor.pool([ONES, ONES * np.nan]), "set 1"),
    (lambda: tensor.pool([ONES, np.ones((0, 3))]), "set 1"),
    (lambda: tensor.pool([ONES, ONES * np.inf]), "set 1"),
    (lambda: tensor.pool([]), "`sets`"),
    (lambda: tensor.pool(ONES, 4), "order is 4"),
    (lambda: tensor.pool(np.ones((3, 0))), "side of 0"),
    (lambda: tensor.pool(np.ones((1, 300)), 3), "256"),
    (lambda: tensor.pool(ONES, 2, first_order="max"), "order 1 only"),
    (lambda: tensor.pool(2 * ONES, 1, first_order="exapro"), "from 0 to 1"),
    (lambda: tensor.pool(ONES, spectrum=2), "gamma is 2"),
    (lambda: tensor.pool(ONES, entries=PowerNorm("root", 2)), "`kind`"),
    (lambda: tensor.pivot_map(ONES, sigma=0), "sigma"),
    (lambda: tensor.pivot_map(ONES, low=1), "low below high"),
    (lambda: tensor.unpack(np.ones(7), 2), "not a packed tensor"),
    (lambda: tensor.pack(np.ones((2, 3)), 2), "one length"),
    (lambda: tensor.hosvd(np.ones(3)), "order 1"),
    (lambda: tensor.hosvd(np.ones((3, 0))), "0 values"),
    (lambda: tensor.hosvd(ONES * np.nan), "NaN"),
    (lambda: tensor.distances([ONES, -ONES]), "matrix 1: .* semi-definite"),
    (lambda: tensor.distances(np.triu(ONES)), "not symmetric"),
    (lambda: tensor.distances(ONES, ridge=0), "ridge"),
    (lambda: tensor.SparseCoder(0).fit(np.ones((3, 4))), "atoms"),
    (lambda: tensor.SparseCoder().fit(np.ones((3, 4))).transform(ONES), "expecting 4"),
])
def test_bad_input_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()
