"""segment, count and Stream, on files, arrays and trackers' results."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import stand_ins
from stand_ins import COCO, SIZE, hand_of, in_metres, in_pixels, in_shares, one_after_another, rated

import skelkern
from skelkern import SkeletonClassifier, Stream


def spans(events):
    return [(event["label"], event["start"], event["end"]) if isinstance(event, dict)
            else (event.label, event.start, event.end) for event in events]


def streamed(model, frames, **options):
    stream = Stream(model, **options)
    return [event for frame in frames for event in stream.push(frame)] + stream.finish()


@pytest.fixture(scope="module")
def spotter(sessions, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.h5"
    SkeletonClassifier("sck").fit(skelkern.read(sessions, subjects=[1, 2, 3])).save(path)
    return path


def test_segment_finds_what_the_command_does(command, sessions, spotter, tmp_path):
    expected = command.lines("segment", spotter, sessions, "--subjects", 4)
    model, data = skelkern.load(spotter), skelkern.read(sessions, subjects=4)
    bouts = skelkern.segment(model, sessions, subjects=4)
    assert spans(bouts) == spans(expected) and len(bouts) >= 6
    assert skelkern.segment(model, data) == skelkern.segment(model, data.recordings) == bouts
    assert pickle.loads(pickle.dumps(bouts)) == bouts and "srcdoc" in bouts._repr_html_()

    first, recording = bouts[0], data.recordings[0]
    within = (recording.frame_numbers >= first.start) & (recording.frame_numbers <= first.end)
    assert bouts.classes[bouts.scores[first.recording][within].mean(0).argmax()] == first.label
    assert list(bouts.to_frame().start) == [event["start"] for event in expected]


def test_a_stream_gives_the_commands_events(command, sessions, spotter):
    model, data = skelkern.load(spotter), skelkern.read(sessions, subjects=4)
    stream, events = Stream(model), []
    for recording in data.recordings:
        for frame, number in zip(recording, recording.frame_numbers):
            events += stream.push(frame, number=number)
        events += stream.finish()
    assert spans(events) == spans(command.lines("stream", spotter, sessions, "--subjects", 4))
    assert len(events) >= 6


def test_announcements_come_while_an_action_goes_on(model, data):
    frames = one_after_another(data.clips[:4])
    events = streamed(model, frames, rate=30, early=True)
    ended = [event for event in events if not event.begins]
    assert ended == streamed(model, frames, rate=30)
    assert [event.label for event in ended] == list(data.labels[:4])
    assert next(event for event in events if event.begins).reported < ended[0].reported


def test_a_stream_goes_on_after_a_bad_frame(model, data):
    frames = one_after_another(data.clips[:2])
    stream = Stream(model)
    events = [event for frame in frames[:40] for event in stream.push(frame)]
    for bad in (np.ones((19, 3)), np.ones((20, 2)), np.ones((2, 2, 20, 3)), np.ones((17, 20, 3)),
                "frame", 7, data.clips[0], stand_ins.ultralytics(np.ones((17, 2))), {"a": 1}):
        with pytest.raises(ValueError):
            stream.push(bad)
    with pytest.raises(ValueError, match="`time`"):
        stream.push(frames[40], time=np.nan)
    events += [event for frame in frames[40:] for event in stream.push(frame)]
    assert events + stream.finish() == streamed(model, frames) != []


def test_threads_may_share_a_stream(model, data):
    stream = Stream(model)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(stream.push, [data.clips[0][0]] * 1000))
    after = [event for frame in one_after_another(data.clips[:1]) for event in stream.push(frame)]
    assert [event.start > 1000 for event in after + stream.finish()] == [True]


def fitted(data, convert, **parameters):
    numbers = np.unique(data.labels, return_inverse=True)[1]
    model = SkeletonClassifier("sck", **parameters).fit(list(map(convert, data)), numbers)
    return model, list(numbers[:4])


def frames_of(data, convert):
    return one_after_another([convert(clip) for clip in data.clips[:4]])


@pytest.mark.parametrize("result", [stand_ins.pose_task, stand_ins.pose_solution])
@pytest.mark.parametrize("convert", [in_shares, in_metres])
def test_mediapipes_poses_are_taken_as_in_training(data, convert, result):
    model, labels = fitted(data, lambda clip: rated(convert(clip)), layout="mediapipe-pose")
    results = list(map(result, frames_of(data, in_shares), frames_of(data, in_metres)))
    events = streamed(model, [result(), *results])
    assert events == streamed(model, [None, *rated(frames_of(data, convert))])
    assert [event.label for event in events] == labels
    array = skelkern.landmarks(results[0], world=convert is in_metres)
    assert array == pytest.approx(rated(frames_of(data, convert)[0]), abs=1e-6, nan_ok=True)
    assert np.isnan(skelkern.landmarks(result())).all()
    field = "pose_world_landmarks" if convert is in_metres else "pose_landmarks"
    assert streamed(model, [getattr(own, field) for own in [result(), *results]]) == events


def test_a_model_of_pixels_needs_the_size_of_mediapipes_picture(data):
    model, labels = fitted(data, in_pixels, layout="mediapipe-pose")
    results = list(map(stand_ins.pose_task, frames_of(data, in_shares)))
    with pytest.raises(ValueError, match="picture_size"):
        streamed(model, results)
    assert [event.label for event in streamed(model, results, picture_size=SIZE)] == labels


@pytest.mark.parametrize("result", [stand_ins.hands_task, stand_ins.hands_solution])
def test_mediapipes_hands_go_to_their_sides(data, result):
    hand = frames_of(data, hand_of)
    both = skelkern.landmarks(result(Right=hand[0], Left=hand[50]))
    assert both[:, :3] == pytest.approx(np.concatenate([hand[50], hand[0]]), nan_ok=True)
    assert np.isnan(skelkern.landmarks(result(Right=hand[0]))[:21]).all()
    model, labels = fitted(data, hand_of, layout="mediapipe-hand")
    events = streamed(model, [result(), *(result(Left=frame) for frame in hand)])
    assert events == streamed(model, [None, *hand]) and len(events) == len(labels)
    with pytest.raises(ValueError, match="needs hand_landmarks"):
        Stream(model).push(stand_ins.pose_task())


def test_holistic_results_fill_any_of_mediapipes_layouts(data):
    pose, hand = frames_of(data, in_shares)[0], frames_of(data, hand_of)[50]
    result = stand_ins.holistic_solution(pose, left=hand)
    for layout, size, pose_at, hand_at in [(None, 75, 0, 33), ("mediapipe-holistic", 543, 0, 501),
                                           ("asl-signs", 543, 489, 468)]:
        expected = np.full((size, 3), np.nan)
        expected[pose_at:pose_at + 33], expected[hand_at:hand_at + 21] = pose, hand
        assert skelkern.landmarks(result, layout)[:, :3] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("scale", [(1, 1), SIZE])
def test_ultralytics_results_are_taken_as_in_training(data, scale):
    def convert(clip):
        return rated(in_pixels(clip, COCO)[..., :2] / scale)

    model, labels = fitted(data, convert, layout="coco-17")
    pixels = frames_of(data, lambda clip: in_pixels(clip, COCO))
    events = streamed(model, [stand_ins.ultralytics(), *map(stand_ins.ultralytics, pixels)])
    assert spans(events) == spans(streamed(model, [None, *frames_of(data, convert)]))
    assert [event.label for event in events] == labels
    bystander = pixels[0] + [400, 0, 0]
    crowd = [stand_ins.ultralytics(*[frame, bystander][::(-1) ** number])
             for number, frame in enumerate(pixels)]
    assert [event.label for event in streamed(model, crowd)] == labels
    assert skelkern.landmarks(crowd[0], people=3).shape == (3, 17, 3)


def test_count_counts(command, data, model, tmp_path):
    standing = np.asarray(data.clips[0][0])
    dips = 0.3 * (1 - np.cos(np.linspace(0, 14 * np.pi, 280))) / 2
    heights = (standing - np.nanmin(standing, axis=0)) * [0, 1, 0]
    squats = standing - dips[:, None, None] * heights
    np.save(tmp_path / "squats.npy", squats)
    (expected,) = command.lines("count", tmp_path / "squats.npy", "--layout", "kinect-v1")
    counted = skelkern.count(squats, layout="kinect-v1")
    assert counted.count == int(counted) == 7
    assert [own.start for own in counted.repetitions] == [
        own["start"] for own in expected["repetitions"]]
    with pytest.warns(skelkern.SkelkernWarning, match="recording 0: no body"):
        several = skelkern.count([squats * np.nan, squats], layout="kinect-v1")
    assert [own.count for own in several] == [0, 7]
    with pytest.raises(ValueError, match=r"list\(data\)"):
        skelkern.count(np.stack([squats] * 3), layout="kinect-v1")
    by_class = skelkern.count(one_after_another(data.clips[:2]), model).repetitions
    assert [own.label for own in by_class] == list(data.labels[:2])


def test_only_a_fitted_classifier_finds_actions(data):
    regressor = skelkern.SkeletonRegressor("sck").fit(data, np.arange(len(data)))
    for model, words in [(regressor, "gives a number"), (SkeletonClassifier(), "not fitted"),
                         (SkeletonClassifier("sck", streaming=False).fit(data), "streaming=True"),
                         ("model.h5", "load")]:
        with pytest.raises(ValueError, match=words):
            Stream(model)
        with pytest.raises(ValueError, match=words):
            skelkern.segment(model, data)
