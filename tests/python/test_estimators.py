"""The estimators among scikit-learn's tools, and labels of every type."""

import enum
import pickle

import numpy as np
import pandas
import pytest
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

import skelkern
from skelkern import SkeletonClassifier, SkeletonFeatures, SkeletonRegressor


def quick(**parameters):
    return SkeletonClassifier("sck", streaming=False, **parameters)


def test_cross_validation_by_subject_gives_the_protocols_figures(data):
    scores = cross_val_score(quick(), data.clips, data.labels, groups=data.groups,
                             cv=GroupKFold(4))
    own = skelkern.evaluate(data, preset="sck", protocol="loso").splits.accuracy
    assert sorted(scores) == pytest.approx(sorted(own)) and scores.mean() > 0.5


def test_a_grid_reaches_into_the_recipe(data):
    search = GridSearchCV(quick(settings={"descriptor.gamma": 0.5}),
                          {"descriptor__order": np.array([1, 2])}, cv=GroupKFold(2))
    best = search.fit(data, data.labels, groups=data.subjects).best_estimator_
    order = search.best_params_["descriptor__order"]
    assert best.settings == {"descriptor.gamma": 0.5, "descriptor.order": order}
    assert f"order = {order}" in best.recipe_ and "gamma = 0.5" in best.recipe_
    assert search.estimator.settings == {"descriptor.gamma": 0.5}


def test_features_feed_a_pipeline(data):
    pipeline = make_pipeline(SkeletonFeatures("sck"), RidgeClassifier(alpha=1e-3))
    assert cross_val_score(pipeline, data.clips, data.labels, groups=data.subjects,
                           cv=GroupKFold(2)).mean() > 0.5
    features = pipeline.fit(data.clips, data.labels)[0]
    rows = pickle.loads(pickle.dumps(features)).transform(data.clips[:2])
    assert len(set(features.get_feature_names_out())) == rows.shape[1]
    assert features.descriptors_[-1][1].stop == rows.shape[1]


def test_a_pickle_answers_alike_and_a_clone_is_unfitted(model, data):
    copy, clips = pickle.loads(pickle.dumps((model, data.clips)))
    assert np.array_equal(copy.predict_proba(clips), model.predict_proba(data.clips))
    assert clone(model).get_params() == model.get_params()
    with pytest.raises(NotFittedError):
        clone(model).predict(data.clips)
    assert is_classifier(model) and is_regressor(SkeletonRegressor())


def test_scores_are_in_the_order_of_the_classes(data):
    labels = np.unique(data.labels, return_inverse=True)[1]
    names = np.array(["10", "9", "b", "B"])[labels]  # in natural order, 9 comes first
    model = quick().fit(data.clips, names)
    scores = model.predict_proba(data.clips)
    assert list(model.classes_) == ["10", "9", "B", "b"]
    assert list(model.classes_[scores.argmax(axis=1)]) == list(names)
    assert scores.sum(axis=1) == pytest.approx(1)


class Colour(enum.Enum):
    RED = 1
    GREEN = 2


@pytest.mark.parametrize("pair, stored", [
    ((7, -1), (7, -1)), ((0.5, 2.0), (0.5, 2.0)), ((True, False), (True, False)),
    ((np.uint8(3), np.uint8(200)), (3, 200)), (("01", "1"), ("01", "1")),
    (("cafe\u0301", "<b>\n"), ("café", "<b>\n")), ((("a", 1), ("a", 2)), ("('a', 1)", "('a', 2)")),
    (tuple(Colour), ("Colour.RED", "Colour.GREEN")), ((1, "two"), ("1", "two"))])
def test_labels_come_back_as_they_were_given(data, tmp_path, pair, stored):
    places = (data.labels == data.labels[0]).astype(int)
    model = quick().fit(data.clips, [pair[place] for place in places])
    assert model.predict(data.clips).tolist() == [pair[place] for place in places]
    model.save(tmp_path / "model.h5")
    loaded = skelkern.load(tmp_path / "model.h5").predict(data.clips).tolist()
    assert loaded == [stored[place] for place in places]
    assert {type(label) for label in loaded} == {type(stored[0])}


def test_pandas_columns_go_by_position(data):
    index = np.arange(len(data))[::-1]
    table = pandas.DataFrame({"label": pandas.Categorical(data.labels), "who": data.subjects,
                              "clip": [np.asarray(clip) for clip in data]}, index=index)
    model = quick(layout="kinect-v1").fit(table["clip"], table.label, groups=table.who)
    assert list(model.predict(table["clip"])) == list(data.labels)


def test_pandas_gaps_are_no_class_and_dates_are_one(data):
    labels = pandas.Series([None, *data.labels[1:]], dtype="string")
    with pytest.warns(skelkern.SkelkernWarning, match="1 of 32 clips have no label"):
        assert list(quick().fit(data.clips, labels).classes_) == sorted(set(data.labels))
    dates = pandas.to_datetime(np.unique(data.labels, return_inverse=True)[1], unit="D")
    assert (quick().fit(data.clips, dates).predict(data.clips) == dates).all()


def test_an_evaluations_tables_have_the_labels_as_they_were_given(data):
    numbers = np.unique(data.labels, return_inverse=True)[1]
    result = skelkern.evaluate(data[np.arange(len(data))], numbers, data.subjects.astype(float),
                               preset="sck", train_subjects=[1, 2], report=False)
    assert list(result.predictions.truth) == list(numbers[16:])
    assert list(result.confusion.columns) == list(result.classes.index) == [0, 1, 2, 3]


def test_unlabelled_and_empty_clips_are_left_out_with_a_warning(data):
    clips = [np.full((5, 20, 3), np.nan), *map(np.asarray, data.clips)]
    labels = ["never seen", None, *data.labels[1:]]
    with pytest.warns(skelkern.SkelkernWarning) as caught:
        model = quick(layout=data.layout).fit(clips, labels)
    assert [str(warning.message) for warning in caught] == [
        "clip 0: no body in any frame; skipped", "1 of 32 clips have no label, and are left out"]
    assert caught[0].filename == __file__
    assert list(model.classes_) == sorted(set(data.labels))


@pytest.mark.parametrize("pair, unknown", [
    (("a", "b"), "unknown"), (("a", "unknown"), "(unknown)"), ((0, 1), -1), ((-1, 1), -2),
    ((False, True), None)])
def test_a_clip_with_nobody_in_it_gets_no_class(data, pair, unknown):
    labels = [pair[int(label == data.labels[0])] for label in data.labels]
    model = quick().fit(data.clips, labels)
    clips = [data.clips[0], np.zeros((5, 20, 3)), data.clips[0] * np.nan]
    with pytest.warns(skelkern.SkelkernWarning) as caught:
        assert model.predict(clips).tolist() == [pair[1], unknown, unknown]
        assert model.predict_proba(clips[1:]).tolist() == [[0.5, 0.5]] * 2
    assert any(str(warning.message).endswith(f"{unknown!r}: clip 1, 2") for warning in caught)


def test_the_regressor_learns_how_far_an_arm_is_raised(data, tmp_path):
    heights = np.random.default_rng(0).uniform(0, 0.5, len(data))
    clips = [np.array(clip) for clip in data.clips]
    for clip, height in zip(clips, heights):
        clip[:] = clip[0]
        for joint in ("elbow_left", "wrist_left", "hand_left"):
            clip[:, data.layout.joints.index(joint), 1] += np.linspace(0, height, len(clip))
    model = SkeletonRegressor(layout=data.layout).fit(clips[::2], heights[::2])
    assert model.score(clips[1::2], heights[1::2]) > 0.6
    model.save(tmp_path / "model.h5")
    loaded = skelkern.load(tmp_path / "model.h5")
    assert is_regressor(loaded)
    assert loaded.predict(clips) == pytest.approx(model.predict(clips), abs=1e-5)


def test_a_loaded_model_can_be_trained_again(model, data, tmp_path):
    model.save(tmp_path / "model.h5")
    again = clone(skelkern.load(tmp_path / "model.h5")).set_params(streaming=False).fit(data)
    assert again.predict_proba(data) == pytest.approx(model.predict_proba(data), abs=1e-4)
