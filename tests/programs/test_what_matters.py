"""What `default` finds to matter, numbers as labels, and clips from poorer cameras than
training had. The data is synthetic."""

import csv
import os

import figures
import numpy as np
import pytest

slow = pytest.mark.skipif("SKELKERN_SANITISED" in os.environ, reason="too slow when sanitised")
ODD, EVEN = "1,3,5", "2,4,6"


class Bodies:
    """Clips as (label, subject, frames × joints × 3)."""

    def __init__(self, path):
        with open(path, newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.joints = [key[:-2] for key in rows[0] if key.endswith("_x")]
        by_name = {}
        for row in rows:
            by_name.setdefault(row["clip"], []).append(row)
        self.clips = [
            (own[0]["label"], own[0]["subject"], np.array(
                [[row[key] for key in figures.headings(self.joints)] for row in own], float
            ).reshape(len(own), -1, 3))
            for own in by_name.values()
        ]

    def write(self, path, change, joints=None, delimiter=","):
        """`change` is given a clip's number, label and points, and gives a label and points."""
        with open(path, "w", newline="") as file:
            table = csv.writer(file, delimiter=delimiter)
            table.writerow(["clip", "label", "subject", *figures.headings(joints or self.joints)])
            for number, (label, subject, points) in enumerate(self.clips):
                label, points = change(number, label, points.copy())
                table.writerows([f"c{number}", label, subject, *pose.ravel()] for pose in points)
        return path

    def named(self, *parts):
        return np.array([joint.startswith(parts) for joint in self.joints])

    def hiding(self, path, *parts):
        hidden = self.named(*parts)[:, None]
        return self.write(path, lambda _, label, points: (label, np.where(hidden, np.nan, points)))


@pytest.fixture(scope="module")
def bodies(skelkern, tmp_path_factory):
    path = tmp_path_factory.mktemp("bodies") / "clips.csv"
    skelkern("synth", "-o", path, "--classes", 4, "--subjects", 6, "--frames", 20)
    made = Bodies(path)
    made.path, made.model = path, path.with_name("model.h5")
    made.trained = skelkern.json("train", path, "--subjects", ODD, "-o", made.model)
    made.accuracy = skelkern.json("predict", made.model, path, "--subjects", EVEN)["accuracy"]
    return made


def turned(points, degrees):
    middle = points.mean(axis=(0, 1))
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return (points - middle) @ np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]) + middle


def coin(number):
    return (number // 4 + number // 24 + number) % 2


def shares(result):
    return {entry["descriptor"]: entry["share"] for entry in result["influences"]}


OPTIONAL = {"speed", "pace", "path", "heading", "lean", "place", "size"}
DIFFERENCES = {
    "pace": lambda points: points[::3],
    "heading": lambda points: turned(points, 120),
    "place": lambda points: points + [4, 0, 0],
    "size": lambda points: points * 0.5,
}


@slow
@pytest.mark.parametrize("what", DIFFERENCES)
def test_classes_that_differ_only_in_what_is_usually_noise(skelkern, bodies, tmp_path, what):
    data = bodies.write(tmp_path / "made.csv", lambda number, _, points: (
        coin(number), DIFFERENCES[what](points) if coin(number) else points))
    result = skelkern.json("evaluate", data, "--protocol", "loso")
    assert result["accuracy"] >= 0.9
    assert max(OPTIONAL, key=shares(result).get) == what
    about = next(own["about"] for own in result["influences"] if own["descriptor"] == what)
    assert about in skelkern("evaluate", data, "--protocol", "odd-even").stdout


def test_without_evidence_the_model_ignores_place_heading_and_unit(skelkern, bodies, tmp_path):
    assert {shares(bodies.trained)[name] for name in OPTIONAL} == {0}
    assert sum(shares(bodies.trained).values()) == pytest.approx(1)
    far = bodies.write(tmp_path / "far.csv", lambda _, label, points: (
        label, 1000 * (turned(points, 100) + [3, 0, 2])))
    here, there = (skelkern.json("predict", bodies.model, data, "--subjects", EVEN)
                   for data in (bodies.path, far))
    assert there["accuracy"] == here["accuracy"] > 0.8


@slow
def test_a_cue_that_training_relied_on_is_dropped_far_from_it(skelkern, bodies, tmp_path):
    labels = sorted({label for label, _, _ in bodies.clips})
    random = np.random.default_rng(1)

    def each_in_its_corner(_, label, points):
        blurred = points + random.normal(0, 0.12, points.shape[1:])  # so that the place helps
        return label, blurred - points.mean(axis=(0, 1)) + [0.3 * labels.index(label), 0, 3]

    data = bodies.write(tmp_path / "corners.csv", each_in_its_corner)
    assert shares(skelkern.json("train", data, "-o", tmp_path / "m.h5"))["place"] > 0
    far = bodies.write(tmp_path / "far.csv", lambda _, label, points: (label, points + [40, 9, 0]))
    # By its place, every clip would be of the last corner's class.
    assert skelkern.json("predict", tmp_path / "m.h5", far)["accuracy"] > 0.6


def test_a_clip_without_legs_is_judged_on_the_rest(skelkern, bodies, tmp_path):
    lower = ("hip", "knee", "ankle", "foot")
    data = bodies.hiding(tmp_path / "upper.csv", *lower)
    done = skelkern("predict", bodies.model, data, "--subjects", EVEN)
    assert "24 of 24 clips lack joints" in done.stderr and "knee_left" in done.stderr
    assert skelkern("predict", bodies.model, bodies.path).stderr == ""
    hidden = skelkern.json("predict", bodies.model, data, "--subjects", EVEN)
    assert hidden["accuracy"] > bodies.accuracy - 0.05
    kept = ~bodies.named(*lower)
    fewer = bodies.write(tmp_path / "fewer.csv", lambda _, label, points: (label, points[:, kept]),
                         list(np.array(bodies.joints)[kept]))
    assert skelkern.json("predict", bodies.model, fewer, "--subjects", EVEN) == hidden


def test_evaluate_judges_such_clips_as_predict_does(skelkern, bodies, tmp_path):
    hidden = bodies.named("hip", "knee", "ankle", "foot")[:, None]
    data = bodies.write(tmp_path / "some.csv", lambda number, label, points: (
        label, np.where(hidden & (int(bodies.clips[number][1]) % 2 == 0), np.nan, points)))
    evaluated = skelkern.json("evaluate", data, "--train-subjects", ODD)["splits"][0]["predictions"]
    skelkern("train", data, "--subjects", ODD, "-o", tmp_path / "m.h5")
    predicted = skelkern.json("predict", tmp_path / "m.h5", data, "--subjects", EVEN)
    assert evaluated == predicted["predictions"]


def test_too_few_joints_give_unknown(skelkern, bodies, tmp_path):
    data = bodies.hiding(tmp_path / "head.csv", *(set(bodies.joints) - {"head", "shoulder_center"}))
    result = skelkern.json("predict", bodies.model, data, "--up", "y", "--top", 2)
    assert {(own["label"], own["score"], own["known"]) for own in result["predictions"]} == {
        ("unknown", 0, False)}
    assert "too few joints" in skelkern("predict", bodies.model, data, "--up", "y").stdout


def test_arms_that_vanish_during_the_action_are_not_taken_to_rest(skelkern, bodies, tmp_path):
    def blank(_, label, points):
        points[2:-2, bodies.named("elbow", "wrist", "hand")] = np.nan
        return label, points

    data = bodies.write(tmp_path / "gap.csv", blank)
    gone = bodies.hiding(tmp_path / "gone.csv", "elbow", "wrist", "hand")
    sure = [np.mean([own["score"] for own in skelkern.json("predict", bodies.model, clips)[
        "predictions"]]) for clips in (data, gone, bodies.path)]
    assert sure[0] < sure[1] + 0.1 < sure[2] - 0.2


@pytest.mark.parametrize("numeric", [False, True])
def test_unknown_answers_are_never_counted_as_right(skelkern, bodies, tmp_path, numeric):
    hidden = ~bodies.named("head", "shoulder_center")[:, None]
    data = bodies.write(tmp_path / "a.csv", lambda number, label, points: (
        number % 4 if numeric or number % 4 else "unknown",
        np.where(hidden & (bodies.clips[number][1] == "6"), np.nan, points)))
    command = ["evaluate", data, "--train-subjects", "1,2,3,4,5", *["--numeric"] * numeric]
    assert "8 of 8 clips lack joints" in skelkern(*command).stderr
    result = skelkern.json(*command)
    assert result["mean_absolute_error"] is None if numeric else result["accuracy"] == 0


def test_a_model_says_when_what_it_goes_by_cannot_be_compared(skelkern, bodies, tmp_path):
    def warning(change, training, data, *options):
        made = bodies.write(tmp_path / "made.csv", lambda number, _, points: (
            coin(number), change(points) if coin(number) else points))
        skelkern("train", made, *training, "-o", tmp_path / "m.h5")
        assert skelkern("predict", tmp_path / "m.h5", made).stderr == ""
        skelkern("convert", made, "-o", data, *options)
        return skelkern("predict", tmp_path / "m.h5", data).stderr

    assert "goes by the body's size" in warning(
        DIFFERENCES["size"], [], tmp_path / "mm.h5", "--units", "mm")
    assert "goes by speed" in warning(DIFFERENCES["pace"], ["--rate", 10], tmp_path / "untimed.h5")
    assert skelkern.json("predict", tmp_path / "m.h5", tmp_path / "untimed.h5")["accuracy"] == 1
    assert skelkern("predict", bodies.model, tmp_path / "made.csv").stderr == ""


def test_picture_size_undoes_shares_and_a_model_holds_up_without(skelkern, bodies, tmp_path):
    def picture(width, height):
        return bodies.write(tmp_path / f"{width}.csv", lambda _, label, points: (
            label, (points - points.mean(axis=(0, 1))) * 300 / [width, height, width] + 0.5))

    wide, tall, model = picture(1920, 1080), picture(1080, 1920), tmp_path / "m.h5"
    skelkern("train", wide, "--subjects", ODD, "--picture-size", "1920x1080", "-o", model)
    remembered = skelkern.json("predict", model, wide)["predictions"]
    given = skelkern.json("predict", model, tall, "--picture-size", "1080X1920")["predictions"]
    assert [own["score"] for own in given] == pytest.approx(
        [own["score"] for own in remembered], abs=0.01)
    skelkern("convert", tall, "-o", tmp_path / "tall.h5")
    stored = skelkern.json("predict", model, tmp_path / "tall.h5", "--picture-size", "1080x1920")
    assert stored["predictions"] == given
    assert "--picture-size" in skelkern("predict", model, tall).stderr
    unaided = skelkern.json("predict", model, tall, "--subjects", EVEN)
    assert unaided["accuracy"] > bodies.accuracy - 0.05


def test_picture_size_leaves_metres_and_pixels_alone(skelkern, tmp_path):
    world = figures.person(figures.POSE)
    world -= world[:, 23:25].mean(axis=1, keepdims=True)
    for points in (world, 300 * world + 500):
        data = figures.write_clip(tmp_path / "a.csv", points.round(3), figures.POSE)
        size = ["--picture-size", "1280x720", "--up", "y"]
        found = figures.read_back(skelkern, tmp_path, data, *size)
        np.testing.assert_allclose(found["nose"], points[:, 0], atol=2e-3)
        assert "is not used" in skelkern("info", data, *size).stderr
    for size in ("1280", "0x720", "1280x720x3", "widextall"):
        assert "1280x720" in skelkern.error("info", data, "--picture-size", size, code=2)


def scaled(number, _, points):
    factor = round(0.4 + number * 7 % 48 / 40, 3)
    return 1000 + 10 * factor, points.mean(axis=0) + factor * (points - points.mean(axis=0))


@pytest.mark.parametrize("solver", ["auto", "descent"])
def test_a_number_is_predicted_in_its_own_unit(skelkern, bodies, tmp_path, solver):
    data, model = bodies.write(tmp_path / "scaled.csv", scaled), tmp_path / "m.h5"
    recipe = ["--numeric", "--set", f"classifier.solver={solver}"]
    result = skelkern.json("evaluate", data, *recipe, "--train-subjects", "1,2,3,4")
    answers = result["splits"][0]["predictions"]
    values, truths = (np.array([own[key] for own in answers]) for key in ("value", "truth"))
    assert result["correlation"] == pytest.approx(np.corrcoef(values, truths)[0, 1])
    assert result["mean_absolute_error"] == pytest.approx(np.abs(values - truths).mean())
    assert result["correlation"] > 0.7 and result["mean_absolute_error"] < result["baseline_error"]
    skelkern("train", data, *recipe, "--subjects", "1,2,3,4", "-o", model)
    predicted = skelkern.json("predict", model, data, "--subjects", "5,6")["predictions"]
    assert [own["value"] for own in predicted] == pytest.approx(values, abs=0.01)
    (tmp_path / "own.toml").write_text(skelkern("recipe", model).stdout)
    assert "numeric" in skelkern.error("few-shot", data, "--config", tmp_path / "own.toml", code=2)
    assert "knows no actions" in skelkern.error("segment", model, data)


def test_numbers_are_classes_unless_asked_and_must_be_numbers_if_so(skelkern, bodies, tmp_path):
    def run(labels, *options, **expected):
        data = bodies.write(tmp_path / "a.csv", lambda number, _, points: (
            labels[number % 4], points), delimiter=";")
        command = ["evaluate", data, "--preset", "sck", "--protocol", "odd-even", *options]
        return skelkern.error(*command, **expected) if expected else skelkern.json(*command)

    assert len(run(["1", "2", "3", "4"])["classes"]) == 4
    errors = [run(labels, "--numeric")["mean_absolute_error"]
              for labels in (["-1.5", "1.25", "2", "3e0"], ["-1,5", "1,250", "+2", "3"])]
    assert errors[0] == pytest.approx(errors[1], abs=0.01)
    assert "c2: the label `n/a` is not a number" in run(["1", "2", "n/a", "4"], "--numeric", code=1)
    assert "decimals or thousands" in run(["900", "1,250", "3", "4"], "--numeric", code=1)
    assert "--numeric needs svm" in run(
        ["1", "2", "3", "4"], "--numeric", "--set", "classifier.kind=subspace", code=2)


def test_a_value_for_every_descriptor_goes_to_those_that_have_it(skelkern):
    text = skelkern("recipe", "--set", "descriptor.gamma=0.5").stdout
    assert 5 < text.count("\ngamma = 0.5\n") < text.count("[[descriptor]]")
    assert "unknown setting" in skelkern.error("recipe", "--set", "descriptor.gama=1", code=2)
