"""Pickles and Parquet files, read by the package or converted for the command line."""

import collections
import os
import pickle
import shlex
import subprocess
import sys

import numpy as np
import pytest

import skelkern
from skelkern.convert import convert

AS_THEY_ARE = {"up": "y"}


def points(*shape):
    return np.random.default_rng(0).integers(30, 400, shape).astype("f2")


def dump(path, content, protocol=4):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pickle.dumps(content, protocol))
    return path


def annotations(people=1):
    return [{"frame_dir": f"clip{n}", "label": np.int64(n % 2), "img_shape": (480, 640),
             "keypoint": points(people, 10, 17, 2) + n,
             "keypoint_score": np.ones((people, 10, 17), "f2")} for n in range(4)]


@pytest.mark.parametrize("protocol", range(6))
def test_pyskl(tmp_path, protocol):
    content = {"split": {"train": [f"clip{n}" for n in range(4)]}, "annotations": annotations()}
    data = skelkern.read(dump(tmp_path / "a.pkl", content, protocol), **AS_THEY_ARE)
    assert data.names.tolist() == ["clip0", "clip1", "clip2", "clip3"]
    assert (data.labels.tolist(), data.layout.name) == (["0", "1", "0", "1"], "coco-17")
    np.testing.assert_array_equal(np.asarray(data[3]).ravel(), (points(10, 17, 2) + 3).ravel())


def test_an_absent_person_and_a_doubtful_joint(tmp_path):
    listed = annotations(people=2)
    for annotation in listed:
        annotation["keypoint"][1] = annotation["keypoint_score"][1] = 0
        annotation["keypoint_score"][0, 2, 5] = 0.1
    clip = np.asarray(skelkern.read(dump(tmp_path / "a.pkl", listed))[0]).reshape(10, 17, 2)
    assert np.argwhere(np.isnan(clip[..., 0])).tolist() == [[2, 5]]


def test_the_command_in_the_refusal_converts(tmp_path):
    split = {"train": ["clip0", "clip1", "clip2"], "val": ["clip3"]}
    dump(tmp_path / "my set.pkl", {"split": split, "annotations": annotations()})
    program = os.path.join(os.environ["SKELKERN_BIN"], "skelkern")
    refusal = subprocess.run([program, "info", "my set.pkl"], cwd=tmp_path, capture_output=True,
                             text=True).stderr
    words = shlex.split(refusal[refusal.index("python3 -m"):])
    subprocess.run([sys.executable, *words[1:]], cwd=tmp_path, check=True)
    assert len(skelkern.read(tmp_path / words[-1])) == 4
    assert skelkern.read(tmp_path / words[-1] / "my set" / "val").names.tolist() == ["clip3"]
    with pytest.raises(skelkern.Error, match="exists already"):
        convert(tmp_path / "my set.pkl", tmp_path / words[-1])


STACK = points(6, 8, 21, 3).astype("f4") / 512
UNEVEN = [clip[: 3 + n] for n, clip in enumerate(STACK)]
WORDS = ["C#", "C#", "C+", "a/b", "C+", "a/b"]


@pytest.mark.parametrize("content, frames", [
    ((STACK, WORDS), 48),
    ((STACK.tolist(), np.array(WORDS, object)), 48),
    (collections.OrderedDict(X=np.asfortranarray(STACK.astype(">f8")), y=np.array(WORDS)), 48),
    ({"data": UNEVEN, "labels": WORDS}, 33),
    ([UNEVEN, WORDS], 33),
    (list(zip(UNEVEN, WORDS)), 33),
    ((UNEVEN[:3], UNEVEN[3:], WORDS[:3], WORDS[3:]), 33),
    ({"X_1": UNEVEN[:3], "y_1": WORDS[:3], "X_2": UNEVEN[3:], "y_2": WORDS[3:]}, 33),
    ([{"label": word, "frames": clip} for word, clip in zip(WORDS, UNEVEN)], 33),
])
def test_clips_with_their_labels(tmp_path, content, frames):
    data = skelkern.read(dump(tmp_path / "a.pickle", content), **AS_THEY_ARE)
    assert sorted(data.labels) == sorted(WORDS)
    assert sum(np.asarray(clip).size for clip in data) == frames * 63
    np.testing.assert_allclose(np.asarray(data[0]).ravel()[:63], STACK[0, 0].ravel())


def test_folders_give_the_labels(tmp_path):
    for number, (word, clip) in enumerate(zip("aabbab", UNEVEN)):
        dump(tmp_path / word / f"{number}.pkl", clip)
    assert skelkern.read(tmp_path).labels.tolist() == list("aaabbb")


def test_rows_of_different_widths_are_refused(tmp_path):
    content = {"data": [[0.5] * 42, [0.5] * 84], "labels": ["a", "b"]}
    with pytest.raises(skelkern.Error, match="rows of 'data' differ"):
        skelkern.read(dump(tmp_path / "a.pkl", content))


def test_nothing_in_a_pickle_is_run(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(skelkern.Error, match="mkdir.*could run code"):
        skelkern.read(dump(tmp_path / "a.pkl", [MakesFolder()]))
    assert not (tmp_path / "made").exists()


def test_a_pickle_that_unfolds_without_bound(tmp_path):
    content = [1.0]
    for _ in range(30):
        content = [content, content]
    with pytest.raises(skelkern.Error, match="64 times its size"):
        skelkern.read(dump(tmp_path / "a.pkl", content))


def test_a_damaged_pickle_is_an_error_and_leaves_nothing(tmp_path):
    sound = pickle.dumps(annotations()[:1])
    random = np.random.default_rng(1)
    refused = 0
    for trial in range(200):
        damaged = bytearray(sound)
        damaged[random.integers(300)] = random.integers(256)
        (tmp_path / "a.pkl").write_bytes(damaged)
        try:
            convert(tmp_path / "a.pkl", tmp_path / str(trial))
        except skelkern.Error as error:
            refused += 1
            assert "a.pkl" in str(error) and not (tmp_path / str(trial)).exists()
    assert refused > 50 and not list(tmp_path.glob(".*"))


def test_parquet_of_landmarks(tmp_path):
    pytest.importorskip("pyarrow")
    import pandas as pd

    parts = [("face", 468), ("left_hand", 21), ("pose", 33), ("right_hand", 21)]
    table = pd.DataFrame([(frame, f"{frame}-{part}-{index}", part, index) for frame in range(20, 24)
                          for part, count in parts for index in range(count)],
                         columns=["frame", "row_id", "type", "landmark_index"])
    table[["x", "y", "z"]] = points(len(table), 3).astype("f4") / 512
    table.loc[table["type"] == "left_hand", ["x", "y", "z"]] = np.nan
    (tmp_path / "signs").mkdir()
    table.to_parquet(tmp_path / "signs" / "1001.parquet")
    table.to_csv(tmp_path / "1001.csv", index=False)
    (tmp_path / "train.csv").write_text("path,participant_id,sign\nsigns/1001.parquet,7,blow\n")
    data = skelkern.read(tmp_path / "signs", labels=tmp_path / "train.csv")
    assert (data.layout.name, data.labels[0]) == ("mediapipe-holistic", "blow")
    assert data.subjects[0] == "7"
    np.testing.assert_array_equal(data[0], skelkern.read(tmp_path / "1001.csv")[0])
