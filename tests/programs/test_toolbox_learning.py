"""The toolbox's classifiers and verbs."""

import h5py
import numpy as np
import pytest

SMALL = ["descriptor.joints=limbs", "descriptor.positions.pivots=3", "descriptor.time.pivots=3"]
MATRICES = ["descriptor.order=2", "descriptor.gamma=1"]
KINDS = {
    "subspace": ["classifier.kind=subspace"],
    "sparse": ["classifier.kind=sparse", "classifier.atoms=80"],
    "cp": ["classifier.kind=sparse", "classifier.atoms=40", "classifier.dictionary=cp"],
    "nearest": [*MATRICES, "classifier.kind=nearest", "classifier.distance=airm"],
    "distance-svm": [*MATRICES, "classifier.kind=distance-svm", "classifier.distance=jbld"],
}


def recipe(*settings):
    settings = ["prepare=fill-gaps,centre,scale-body,face-forward", *SMALL, *settings]
    return ["--preset", "textbook-sck", *(f"--set={one}" for one in settings)]


@pytest.fixture
def trained(skelkern, synthetic, tmp_path):
    """Trains on subjects 1 and 2."""

    def train(*options):
        skelkern("train", synthetic, "--subjects", "1,2", *options, "-o", tmp_path / "model.h5")
        return tmp_path / "model.h5"

    return train


def predicted(skelkern, model, data):
    rows = skelkern.json("predict", model, data, "--subjects", "3,4")["predictions"]
    return [row["label"] for row in rows], np.array([row["score"] for row in rows])


def features_by_side(skelkern, data, options, path):
    skelkern("extract", data, *options, "-o", path)
    with h5py.File(path) as file:
        rows, labels = file["features"][:].astype(float), file["label"].asstr()[:]
        trains = np.isin(file["subject"].asstr()[:], ["1", "2"])
    return rows[trains], labels[trains], rows[~trains]


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_model_answers_as_evaluate_did(skelkern, synthetic, trained, kind):
    options = recipe(*KINDS[kind])
    result = skelkern.json("evaluate", synthetic, "--train-subjects", "1,2", *options)
    outcomes = result["splits"][0]["predictions"]
    model = trained(*options, "--threads", 1)
    assert skelkern.json("predict", model, synthetic, "--subjects", "1,2")["accuracy"] > 0.9
    labels, scores = predicted(skelkern, model, synthetic)
    assert labels == [outcome["label"] for outcome in outcomes]
    assert scores == pytest.approx([outcome["score"] for outcome in outcomes], abs=2e-3)


def test_the_subspace_classifier_picks_the_nearest_flat(skelkern, synthetic, trained, tmp_path):
    rows, labels, queries = features_by_side(skelkern, synthetic, recipe(), tmp_path / "f.h5")
    rows, queries = rows - rows.mean(0), queries - rows.mean(0)
    rows, queries = (x / np.linalg.norm(x, axis=1, keepdims=True) for x in (rows, queries))
    classes, residuals = sorted(set(labels)), []
    for label in classes:
        mean = rows[labels == label].mean(0)
        flat = np.linalg.svd(rows[labels == label] - mean, full_matrices=False)[2][:2]
        residuals.append(((queries - mean - (queries - mean) @ flat.T @ flat) ** 2).sum(1))
    model = trained(*recipe("classifier.kind=subspace", "classifier.directions=2"))
    found, scores = predicted(skelkern, model, synthetic)
    with h5py.File(model) as file:
        chances = np.exp(-file["sharpness"][()] * np.array(residuals))
    assert found == [classes[best] for best in chances.argmax(0)]
    assert scores == pytest.approx(chances.max(0) / chances.sum(0), abs=2e-3)


def test_nearest_takes_the_nearest_clips_label(skelkern, synthetic, trained, tmp_path):
    options = recipe(*MATRICES, "classifier.kind=nearest", "classifier.distance=euclidean")
    rows, labels, queries = features_by_side(skelkern, synthetic, options, tmp_path / "f.h5")
    nearest = [labels[np.linalg.norm(rows - query, axis=1).argmin()] for query in queries]
    assert predicted(skelkern, trained(*options), synthetic)[0] == nearest


def mirror_row(row):
    own = dict(row)
    for name in own:
        if name[-2:] in ("_x", "_y", "_z"):
            sides = ("left", "right") if "left" in name else ("right", "left")
            value = own[name.replace(*sides)]
            row[name] = -float(value) if value and name.endswith("x") else value


@pytest.mark.parametrize(
    "options",
    [
        recipe(*KINDS["sparse"], "descriptor.joints=all", "descriptor.gamma=1"),
        recipe("descriptor.order=1", "descriptor.pooling=max", "descriptor.entrywise=asinhe"),
        ["--preset", "kernel-maps"],
    ],
)
def test_with_mirroring_a_mirror_image_scores_the_same(
    skelkern, synthetic, edited, trained, options
):
    model = trained(*options, "--set", "mirror=true")
    labels, scores = predicted(skelkern, model, synthetic)
    mirrored_labels, mirrored_scores = predicted(skelkern, model, edited(mirror_row))
    assert mirrored_labels == labels
    assert mirrored_scores == pytest.approx(scores, abs=2e-3)


def test_sparse_is_sck_with_a_seventh_of_the_dimensions(skelkern, synthetic, trained):
    assert skelkern("recipe", "--preset", "sparse").stdout == (
        skelkern("recipe", "--preset", "sck", "--set", "classifier.kind=sparse").stdout
    )
    with h5py.File(trained("--preset", "sck")) as file:
        dimensions = len(file["classifier/mean"])
    with h5py.File(trained("--preset", "sparse")) as file:
        assert 7 * len(file["classifier/linear/mean"]) <= dimensions


def test_few_shot(skelkern, synthetic):
    options = ["few-shot", synthetic, "--ways", 3, "--episodes", 30, *recipe()]
    one = skelkern.json(*options, "--threads", 1)
    assert one == skelkern.json(*options)
    assert one["accuracy"] == pytest.approx(np.mean(one["episodes"]))
    assert 0.4 < one["accuracy"] < skelkern.json(*options, "--shots", 5)["accuracy"]
    assert "3-way 1-shot" in skelkern(*options).stdout
    assert "--shots" in skelkern.error(*options, "--shots", 9)


def test_adapt_matches_joints_by_name_and_classes_as_told(skelkern, synthetic, edited, tmp_path):
    source = tmp_path / "source.h5"
    skelkern("synth", "-o", source, "--layout", "kinect-v2", "--classes", 5, "--subjects", 3,
             "--frames", 16, "--seed", 2)
    classes = skelkern.json("info", synthetic)["classes"]
    target = edited(lambda row: row.update(label=row["label"].upper()))
    options = ["adapt", source, target, "--preset", "sck", *(f"--set={one}" for one in SMALL)]
    assert "--same" in skelkern.error(*options)
    assert "no such class" in skelkern.error(*options, "--same", "juggle=JUGGLE")

    options += [f"--same={label}={label.upper()}" for label in classes]
    result = skelkern.json(*options, "--episodes", 4, "--shots", 1)
    accuracy = {method["method"]: method["accuracy"] for method in result["methods"]}
    assert (result["joints"], result["source_clips"], result["target_clips"]) == (17, 24, 32)
    assert {"source only", "pooled"} < accuracy.keys()
    assert accuracy["so-hot"] > accuracy["target only"]

    skelkern(*options, "--subjects", "1,2", "-o", tmp_path / "model.h5")
    rows = skelkern.json("predict", tmp_path / "model.h5", target, "--subjects", "3,4")
    assert rows["accuracy"] > 0.6
    other_kind = ["--set", "classifier.kind=subspace", "-o", tmp_path / "other.h5"]
    assert "classifier.kind" in skelkern.error(*options, *other_kind, code=2)


def test_compare_gives_what_evaluate_does(skelkern, synthetic):
    rows = skelkern.json("compare", synthetic)["variants"]
    assert {row["group"] for row in rows} == {"orders", "normalisations", "distances"}
    for row in rows[0], rows[-1]:
        options = ["--preset", "sck", *(f"--set={one}" for one in row["set"])]
        assert skelkern.json("evaluate", synthetic, *options)["accuracy"] == row["accuracy"]
    assert "CPU seconds" in skelkern("compare", synthetic, "--only", "orders").stdout
