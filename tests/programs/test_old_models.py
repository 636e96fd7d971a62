"""A version 1 model of each kind of classifier, and one that streams, with the answers that they
gave when they were written. They were trained on a few synthetic clips, and are never remade."""

import json
from pathlib import Path

import pytest

KEPT = Path(__file__).resolve().parents[1] / "fixtures" / "classifiers-v1"
ANSWERS = {
    "distance-svm": [("drink", 0.4999), ("answer-phone", 0.515), ("wave", 0.5404)],
    "nearest": [("answer-phone", 0.4908), ("answer-phone", 0.5615), ("wave", 0.8162)],
    "one-against-one": [("answer-phone", 0.4091), ("answer-phone", 0.5899), ("wave", 0.6062)],
    "one-against-rest": [("drink", 0.4753), ("answer-phone", 0.5888), ("wave", 0.8116)],
    "sparse": [("drink", 0.3602), ("drink", 0.3373), ("wave", 0.3631)],
    "streaming": [("drink", 0.9739), ("drink", 0.9981), ("drink", 0.9908)],
    "subspace": [("drink", 0.3377), ("answer-phone", 0.3371), ("wave", 0.3347)],
}


@pytest.mark.parametrize("kind", ANSWERS)
def test_an_old_model_predicts_as_it_did(skelkern, kind):
    predictions = skelkern.json("predict", KEPT / f"{kind}.h5", KEPT / "clips.csv")["predictions"]
    assert [(found["label"], found["score"]) for found in predictions] == [
        (label, pytest.approx(score, abs=5e-4)) for label, score in ANSWERS[kind]
    ]


def test_an_old_model_streams_as_it_did(skelkern):
    lines = skelkern("stream", KEPT / "streaming.h5", KEPT / "clips.csv", "--json").stdout
    events = [json.loads(line) for line in lines.splitlines()]
    assert [tuple(event.values())[:5] for event in events] == [
        (start, end, "drink", pytest.approx(score, abs=5e-4), reported)
        for start, end, score, reported in [(0, 23, 0.9946, 26), (3, 24, 0.9968, 25),
                                            (0, 22, 0.9977, 26)]
    ]
