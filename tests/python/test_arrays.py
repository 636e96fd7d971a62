"""Every form of array gives the same answer, and a bad one an error that names it."""

import copy
import pickle

import numpy as np
import pytest
from stand_ins import SIZE, hand_of, in_metres, in_shares, rated

import skelkern
from skelkern import SkeletonClassifier, SkeletonFeatures


@pytest.fixture(scope="module")
def stack(data):
    """Whole millimetres, so that every type holds them."""
    return np.round(np.array([clip[:12] for clip in data.clips[:3]]) * 1000)


def described(X, **parameters):
    return SkeletonFeatures("sck", **{"layout": "kinect-v1", **parameters}).fit_transform(X)


FORMS = {
    "list": list,
    "nested lists": np.ndarray.tolist,
    "generator": iter,
    "objects": lambda X: X.astype(object),
    "integers": lambda X: X.astype(np.int16),
    "long doubles": lambda X: X.astype(np.longdouble),
    "big-endian": lambda X: X.astype(">f8"),
    "Fortran": np.asfortranarray,
    "negative strides": lambda X: X[:, ::-1, ::-1].copy()[:, ::-1, ::-1],
    "read-only": lambda X: np.broadcast_to(X, X.shape),
    "one person first": lambda X: X[:, None],
    "one person second": lambda X: X[:, :, None],
    "flat rows": lambda X: X.reshape(3, 12, 60),
    "confidences": lambda X: rated(X, 1),
    "an absent person": lambda X: np.stack([X, X * np.nan], axis=1),
    "zeros at the end": lambda X: np.pad(X, [(0, 0), (0, 5), (0, 0), (0, 0)]),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_features(stack, form):
    features = SkeletonFeatures("sck", layout="kinect-v1").fit(stack)
    assert features.transform(FORMS[form](stack)) == pytest.approx(features.transform(stack))


def test_axes_names_another_order(stack):
    turned = stack.transpose(0, 3, 1, 2)
    assert np.array_equal(described(turned, axes="values,frames,joints"), described(stack))


def test_mediapipes_presence_is_passed_over(data):
    poses = [rated(in_shares(clip)) for clip in data[:2]]
    assert np.array_equal(described([rated(pose, 0) for pose in poses], layout="mediapipe-pose"),
                          described(poses, layout="mediapipe-pose"))


def test_masked_and_doubtful_joints_are_unseen(stack):
    hidden = np.zeros(stack.shape, bool)
    hidden[:, 3:9, 7] = True
    expected = described(np.where(hidden, np.nan, stack))
    assert not np.array_equal(expected, described(stack))
    assert np.array_equal(described(np.ma.array(stack, mask=hidden)), expected)
    doubted = np.concatenate([stack, np.where(hidden[..., :1], 0.1, 1)], axis=-1)
    assert described(doubted) == pytest.approx(expected)


def test_people_may_come_before_or_after_the_frames(stack):
    pairs = np.stack([stack, stack[::-1] + [1500, 0, 0]], axis=1)
    first = described(pairs)
    assert np.array_equal(described(pairs.swapaxes(1, 2)), first)
    assert first.shape[1] > described(stack).shape[1]


def test_the_input_is_left_as_it_was(stack):
    given = stack.astype(np.float32) * np.float32([1, -1, -1])
    before = given.copy()
    assert described(given, up="-y") == pytest.approx(described(stack))
    assert np.array_equal(given, before)


def test_joints_may_be_named_in_any_order(stack, data):
    names = [name.upper() for name in data.layout.joints[::-1]]
    features = SkeletonFeatures("sck", layout="kinect-v1").fit(stack)
    expected = features.transform(stack)
    assert np.array_equal(features.set_params(layout=names).transform(stack[:, :, ::-1]), expected)


def hand_in_metres(clip):
    return in_metres(clip)[:, 8:29] / 10


@pytest.mark.parametrize("layout, convert", [
    ("mediapipe-pose", in_metres), ("mediapipe-pose", in_shares), ("mediapipe-hand", hand_of),
    ("mediapipe-hand", hand_in_metres)])
@pytest.mark.parametrize("trained_on", ["tracked", "read", "read and made plain", "tracked again"])
def test_arrays_are_turned_upright_once(data, tmp_path, layout, convert, trained_on):
    tracked = [convert(clip) for clip in data.clips]
    for index, clip in enumerate(tracked):
        np.save(tmp_path / f"{index}.npy", clip)
    size = SIZE if convert in (in_shares, hand_of) else None
    read = skelkern.read(tmp_path, layout=layout, picture_size=size)
    kinds = {"tracked": tracked, "tracked again": tracked, "read": read.clips,
             "read and made plain": [np.array(clip) for clip in read]}
    model = SkeletonClassifier("sck", streaming=False, layout=read.layout)
    if trained_on == "tracked":
        model.set_params(layout=layout, picture_size=size)
    model.fit(kinds[trained_on], data.labels).save(tmp_path / "model.h5")
    expected = model.predict_proba(kinds[trained_on])
    for clips in kinds.values():
        scores = skelkern.load(tmp_path / "model.h5").predict_proba(clips)
        assert scores == pytest.approx(expected, abs=1e-4)


def test_arrays_that_could_be_either_way_up_need_the_option(data, tmp_path):
    tracked = [hand_in_metres(clip) * [1, (-1) ** index, 1] for index, clip in enumerate(data)]
    for index, clip in enumerate(tracked):
        np.save(tmp_path / f"{index}.npy", clip)
    read = skelkern.read(tmp_path, layout="mediapipe-hand")
    model = SkeletonClassifier("sck", streaming=False).fit(read.clips, data.labels)
    with pytest.raises(ValueError, match="up='-y' if they are as the tracker gave them"):
        model.predict(tracked)
    assert model.set_params(up="-y").predict_proba(tracked) == pytest.approx(
        model.predict_proba(read.clips), abs=1e-5)


def test_options_for_clips_that_have_been_read_are_not_passed_over(data):
    for arguments in [(data,), (data.clips, data.labels)]:
        with pytest.raises(ValueError, match=r"give `mirror` to read\(\)"):
            SkeletonClassifier(mirror=True).fit(*arguments)
    with pytest.warns(skelkern.SkelkernWarning, match="layout='coco-17' is not used"):
        SkeletonFeatures("sck", layout="coco-17").fit(data)


def test_a_remembered_order_of_values_is_not_forced_on_read_clips(data, tmp_path):
    layout = tmp_path / "layout.toml"
    layout.write_text(f'joints = {list(data.layout.joints)}\nvalues = ["y", "x", "confidence"]')
    tracked = [rated(np.asarray(clip)[..., 1::-1] * [-100, 100] + 400) for clip in data[:3]]
    for index, clip in enumerate(tracked):
        np.save(tmp_path / f"{index}.npy", clip)
    read = skelkern.read(tmp_path, layout=layout)
    features = SkeletonFeatures("sck", layout=layout).fit(tracked)
    assert features.transform(list(map(np.array, read))) == pytest.approx(
        features.transform(tracked), abs=1e-5)


def test_a_clip_keeps_its_facts_only_where_they_still_hold(data):
    clip = data.clips[0]
    for same in (clip.copy(), clip.astype(float), copy.deepcopy(clip), clip[:],
                 pickle.loads(pickle.dumps(clip))):
        assert (same.name, same.layout) == (clip.name, data.layout)
    assert list(clip[4:10:2].frame_numbers) == list(clip.frame_numbers[4:10:2])
    assert clip[-1].times == clip.times[-1]
    for other in (clip * 2, clip[::-1], clip[:, ::-1], clip[[0, 0]], clip[0][0], clip.mean(0),
                  clip.T, clip.reshape(-1, 60)):
        assert not hasattr(other, "layout")


def spoilt(stack, clip):
    return [stack[0], stack[1], clip]


@pytest.mark.parametrize("clip, words", [
    (np.zeros((0, 20, 3)), "is empty"), (np.ones((9, 19, 3)), "19 joints"),
    (np.ones((20, 3)), r"shape \(20, 3\)"), (np.ones((9, 20, 7)), r"shape \(9, 20, 7\)"),
    (np.ones((1, 1, 9, 20, 3)), "shape"), (3, r"shape \(\)"), (None, "shape"),
    (np.full((9, 20, 3), np.inf), "infinite"), (np.full((9, 20, 3), 1e300), "infinite"),
    (np.ones((9, 20, 3), complex), "Complex"), ("clip.csv", "real numbers"),
    ([[[1, 2, 3]], [[1, 2]]], "real numbers"), ({"x": 1}, "real numbers"),
    (np.ones((17, 30, 20, 3)), "17 people"),
    (np.broadcast_to(1, (10**12, 20, 3)), "the limit is")], ids=lambda value: str(value)[:12])
def test_a_bad_clip_is_named_by_its_index(stack, model, clip, words):
    with pytest.raises(ValueError, match=f"^clip 2: .*{words}"):
        SkeletonClassifier(layout="kinect-v1").fit(spoilt(stack, clip), [0, 1, 1])
    with pytest.raises(ValueError, match=f"^clip 2: .*{words}"):
        model.predict(spoilt(stack, clip))


@pytest.mark.parametrize("X, words", [
    ([], "no clips"), (np.ones((9, 20, 3)), r"\[X\] for one clip"), (np.ones((9, 60)), "Reshape"),
    ("clips/", "skelkern.read"), (None, "NoneType"), ({}, "dict"),
    ([np.ones((9, 17, 3))], "clip 0: 17 joints")], ids=lambda value: str(value)[:12])
def test_what_is_no_list_of_clips_is_refused(model, X, words):
    with pytest.raises(ValueError, match=words):
        model.predict(X)


@pytest.mark.parametrize("parameters, words", [
    ({"layout": None}, "say which with `layout`"), ({"layout": "kinect"}, "`layout` is"),
    ({"layout": "coco-17"}, "layout='coco-17' has 17"), ({"layout": 5}, "`layout` is 5"),
    ({"up": "down"}, "`up` is"), ({"rate": -1}, "`rate` is -1"), ({"rate": "fast"}, "`rate`"),
    ({"picture_size": (0, 0)}, "`picture_size`"), ({"min_confidence": np.nan}, "`min_confidence`"),
    ({"preset": "best"}, "unknown preset"), ({"preset": None}, "`preset` is None"),
    ({"settings": {"descriptor.gamma": 7}}, "gamma"), ({"settings": ["a"]}, "`settings`"),
    ({"settings": {"numeric": True}}, "SkeletonRegressor"), ({"config": "absent.toml"}, "absent"),
    ({"n_jobs": 0}, "`n_jobs`"), ({"n_jobs": 10**9}, "`n_jobs`"), ({"memory": "a"}, "`memory`"),
    ({"memory": 1000}, r"memory='\d+M'"), ({"axes": "a,b"}, "`axes`")], ids=str)
def test_a_bad_setting_is_named_as_python_spells_it(stack, parameters, words):
    with pytest.raises(ValueError, match=words) as caught:
        SkeletonClassifier(**{"layout": "kinect-v1", **parameters}).fit(stack, [0, 1, 1])
    assert "--" not in str(caught.value) and "‹" not in str(caught.value)


@pytest.mark.parametrize("y, words", [
    ([0, 1], "3 clips, but `y` has 2"), ([0, 1, np.nan], "clip 2"), ([1, "1", 1], "both written"),
    ([0.1, 0.2, 0.3], "SkeletonRegressor"), (["a", "b", "c\0"[::-1]], "clip 2"),
    (["a", "b", "\ud800"], "clip 2"), ([{}, {}, {}], "label type"), ([1, 1, 1], "class"),
    (7, "`y` is 7"), (None, "requires y")], ids=ascii)
def test_bad_labels_are_refused(stack, y, words):
    with pytest.raises(ValueError, match=words):
        SkeletonClassifier(layout="kinect-v1").fit(stack, y)


@pytest.mark.filterwarnings("ignore::skelkern.SkelkernWarning")
def test_no_array_does_worse_than_raise():
    random = np.random.default_rng(0)
    values = [0, 1, -1, np.nan, 1e-40, 9e11, -9e11]
    trained = 0
    for _ in range(40):
        shape = [6, *random.choice([1, 2], random.integers(2)), *random.choice([1, 2, 3, 21], 2), 3]
        X = random.normal(size=shape)
        X = np.where(random.random(shape) < random.random(), random.choice(values, shape), X)
        try:
            model = SkeletonClassifier(random.choice(skelkern.preset_names())).fit(X, [0, 1] * 3)
            assert np.isfinite(model.predict_proba(X)).all()
            skelkern.segment(model, list(X))
            trained += 1
        except ValueError as error:
            assert isinstance(error, skelkern.Error)
    assert trained >= 10
