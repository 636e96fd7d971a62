"""The toolbox's descriptors, against their definitions worked in NumPy from the clips' CSV."""

import csv
import itertools
import math

import h5py
import numpy as np
import pytest

ETA = 30
CURVES = {
    "maxexp": lambda p: 1 - (1 - np.minimum(p, 1)) ** ETA,
    "axmin": lambda p: np.minimum(ETA * p, 1),
    "asinhe": lambda p: np.log(ETA * p + np.sqrt(1 + (ETA * p) ** 2)),
    "sigme": lambda p: 2 / (1 + np.exp(-ETA * p)) - 1,
}
HAND = """joints = "hand_right"
streams = "places"
places = { pivots = 2, sigma = 2, range = 2 }
time = { pivots = 3, sigma = 0.5 }
"""


def code(values, pivots, sigma, low, high):
    values = np.clip(values, low - 2 * sigma, high + 2 * sigma)
    codes = np.exp(-((values[..., None] - np.linspace(low, high, pivots)) ** 2) / sigma**2)
    return (codes / np.linalg.norm(codes, axis=-1, keepdims=True)).reshape(len(values), -1)


def time_code(frames):
    return code(np.linspace(0, 1, frames), 3, 0.5, 0, 1)


def moment(vectors, order):
    subscripts = {2: "ti,tj->ij", 3: "ti,tj,tk->ijk"}[order]
    return np.einsum(subscripts, *[vectors] * order) / len(vectors)


def packed(tensor):
    places = itertools.combinations_with_replacement(range(len(tensor)), tensor.ndim)
    return np.array([tensor[p] * math.sqrt(len(set(itertools.permutations(p)))) for p in places])


def on_eigenvalues(matrix, function):
    values, vectors = np.linalg.eigh(matrix)
    return vectors * function(np.maximum(values, 0)) @ vectors.T


def assert_close(found, expected, tolerance=1e-3):
    assert np.linalg.norm(found - expected) < tolerance * np.linalg.norm(expected)


@pytest.fixture(scope="module")
def clip(synthetic, tmp_path_factory):
    """A file of one clip with a restless hand and three class scores, and those two as arrays."""
    with open(synthetic, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    rows = [row for row in rows if row["clip"] == rows[0]["clip"]]
    random = np.random.default_rng(1)
    hand = random.uniform(-1.5, 1.5, (len(rows), 3)).round(4)
    scores = random.dirichlet([1, 1, 1], len(rows)).round(4)
    for row, point, own in zip(rows, hand, scores):
        row.update({f"hand_right_{axis}": value for axis, value in zip("xyz", point)})
        row.update({f"score_{name}": value for name, value in zip("abc", own)})
    path = tmp_path_factory.mktemp("clip") / "clip.csv"
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)
    return path, hand, scores


@pytest.fixture
def describe(skelkern, clip, tmp_path):
    def features(kind, settings):
        (tmp_path / "recipe.toml").write_text(f'[[descriptor]]\nkind = "{kind}"\n{settings}')
        output = tmp_path / "features.h5"
        skelkern("extract", clip[0], "--config", tmp_path / "recipe.toml", "-o", output)
        with h5py.File(output) as file:
            return file["features"][0]

    return features


@pytest.fixture
def codes(clip):
    """The hand's and the time's, before the weight √½ that SCK gives each."""
    return np.hstack([code(clip[1], 2, 2, -2, 2), time_code(len(clip[1]))])


def test_first_order_pooling(describe, codes):
    pooled = {"average": codes.mean(0), "max": codes.max(0), "exapro": 1 - (1 - codes).prod(0)}
    for name, vector in pooled.items():
        found = describe("sck", f'{HAND}order = 1\ngamma = 0.5\npooling = "{name}"')
        assert_close(found, np.sqrt(vector * 0.5**0.5))


@pytest.mark.parametrize("name", CURVES)
def test_entrywise_normalisation(describe, codes, name):
    found = describe("sck", f'{HAND}gamma = 1\nentrywise = "{name}"\nentry-eta = {ETA}')
    assert_close(found, packed(CURVES[name](moment(codes * 0.5**0.5, 3))))


@pytest.mark.parametrize("name", [*CURVES, "fast-maxexp"])
def test_spectral_normalisation_of_a_matrix(describe, codes, name):
    matrix = moment(codes * 0.5**0.5, 2)
    scale = 1 if name == "asinhe" else np.trace(matrix)
    expected = on_eigenvalues(matrix / scale, CURVES[name.removeprefix("fast-")])
    found = describe("sck", f'{HAND}order = 2\nspectral = "{name}"\neta = {ETA}')
    assert_close(found, packed(expected))


@pytest.mark.parametrize("name", CURVES)
def test_spectral_normalisation_of_a_core_keeps_its_signs(describe, codes, name):
    cube = moment(codes * 0.5**0.5, 3)
    basis = np.linalg.svd(cube.reshape(9, -1))[0]
    core = np.einsum("ijk,ia,jb,kc->abc", cube, basis, basis, basis, optimize=True)
    distinct = itertools.combinations_with_replacement(range(9), 3)
    scale = 1 if name == "asinhe" else sum(abs(core[place]) for place in distinct)
    core = np.sign(core) * CURVES[name](abs(core) / scale)
    expected = np.einsum("abc,ia,jb,kc->ijk", core, basis, basis, basis, optimize=True)
    assert_close(describe("sck", f'{HAND}spectral = "{name}"\neta = {ETA}'), packed(expected))


def test_slice_wise_normalisation(describe, codes):
    slices = np.array([on_eigenvalues(s, np.sqrt) for s in moment(codes * 0.5**0.5, 3)])
    expected = (slices + slices.transpose(1, 2, 0) + slices.transpose(2, 0, 1)) / 3
    assert_close(describe("sck", f'{HAND}spectral = "slices"\ngamma = 0.5'), packed(expected))


def test_kernel_maps(describe, codes):
    image = np.mean([np.outer(packed(np.outer(c[:6], c[:6])), c[6:]) for c in codes], axis=0)
    assert_close(describe("kernel-maps", HAND).reshape(-1, 3), image)


def test_hok_and_scores_beside_a_joint(describe, clip, codes):
    scores = clip[2]
    alone = np.hstack([code(scores, 3, 0.5, 0, 1), codes[:, 6:]]) * 0.5**0.5
    assert_close(describe("hok", "gamma = 1\ntime = { pivots = 3 }"), packed(moment(alone, 3)))

    chances = np.exp(scores) / np.exp(scores).sum(1, keepdims=True)
    both = np.hstack([codes[:, :6], chances * 3**0.5, codes[:, 6:]]) * 0.5**0.5
    found = describe("sck", HAND + "gamma = 1\nscores = { softmax = true }")
    assert_close(found, packed(moment(both, 3)))


def test_hok_learns_from_scores_and_says_when_they_are_absent_or_logits(
    skelkern, synthetic, edited
):
    labels = skelkern.json("info", synthetic)["classes"]
    random = np.random.default_rng(2)

    def add_logits(row):
        for i, label in enumerate(labels):
            row[f"score_{i}"] = (row["label"] == label) + random.normal()

    logits = edited(add_logits)
    assert "score_<class>" in skelkern.error("evaluate", synthetic, "--preset", "hok")
    assert "softmax" in skelkern.error("evaluate", logits, "--preset", "hok")
    softmax = ["--set", "descriptor.scores.softmax=true"]
    assert skelkern.json("evaluate", logits, "--preset", "hok", *softmax)["accuracy"] > 0.8


@pytest.mark.parametrize(
    "preset, setting, advice",
    [
        ("textbook-sck", "descriptor.pooling=max", "order = 1"),
        ("textbook-sck", "descriptor.spectral=fast-maxexp", "order=2"),
        ("textbook-dck", "descriptor.spectral=slices", "symmetric"),
        ("textbook-sck", "classifier.kind=nearest", "order=2"),
        ("textbook-dck", "classifier.kind=sparse", "third-order"),
    ],
)
def test_pieces_that_do_not_fit_together_say_so(skelkern, synthetic, preset, setting, advice):
    message = skelkern.error("evaluate", synthetic, "--preset", preset, "--set", setting, code=2)
    assert advice in message
