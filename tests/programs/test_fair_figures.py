"""Copies stay on one side of a split, and a split that can measure nothing gives no figure."""

import csv
from collections import defaultdict

import h5py
import numpy as np
import pytest
from scipy.signal import savgol_filter

QUICK = ("--preset", "sck", "--set", "descriptor.order=2")


@pytest.fixture(scope="module")
def takes(synthetic):
    """The synthetic clips, by name: label, subject, and frames × coordinates."""
    with open(synthetic, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    columns = [name for name in rows[0] if name[-2:] in ("_x", "_y", "_z")]
    frames = defaultdict(list)
    for row in rows:
        frames[row["clip"], row["label"], row["subject"]].append([float(row[c]) for c in columns])
    return columns, {name: (label, subject, np.array(values))
                     for (name, label, subject), values in frames.items()}


@pytest.fixture
def table(takes, tmp_path):
    def write(clips, subjects=False, name="clips.csv"):
        with open(tmp_path / name, "w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["clip", "label", *["subject"] * subjects, *takes[0]])
            for clip, (label, subject, frames) in clips.items():
                writer.writerows([clip, label, *[subject] * subjects, *row] for row in frames)
        return tmp_path / name

    return write


def neighbours(frames, reach):
    padded = np.pad(frames, ((reach, reach), (0, 0)), "edge")
    return np.stack([padded[step:step + len(frames)] for step in range(2 * reach + 1)])


COPIES = {
    "exact": lambda frames: frames,
    "rounded": lambda frames: frames.round(2),
    "median": lambda frames: np.median(neighbours(frames, 2), axis=0),
    "mean": lambda frames: neighbours(frames, 1).mean(axis=0).round(4),
    "trailing mean": lambda frames: neighbours(frames, 2)[:3].mean(axis=0),
    "moved and scaled": lambda frames: (1.3 * frames + 0.4).round(4),
    "mirrored": lambda frames: frames * np.resize([-1, 1, 1], frames.shape[1]),
    "centred and cut short": lambda frames: frames[:-1] - np.tile(frames[:-1, :3], 20),
    "thinned": lambda frames: frames[::2],
    "wide filter": lambda frames: savgol_filter(frames, 15, 5, axis=0, mode="nearest"),
    "overlapping": lambda frames: frames[len(frames) // 2:],
}


def folds_of(result):
    return {prediction["clip"]: split["name"]
            for split in result["splits"] for prediction in split["predictions"]}


@pytest.mark.parametrize("kind", COPIES)
def test_a_copy_is_tested_with_its_original_and_no_other(skelkern, takes, table, kind):
    clips = takes[1]
    copies = {f"x{index}": (label, subject, COPIES[kind](frames))
              for index, (label, subject, frames) in enumerate(clips.values())}
    data = table({**clips, **copies})
    result = skelkern.json("evaluate", data, *QUICK)
    folds = folds_of(result)
    assert [folds[name] for name in clips] == [folds[name] for name in copies]
    assert f"the {len(clips)} recordings" in result["protocol_description"]
    assert f"{min(clips)}, x" in skelkern("evaluate", data, *QUICK).stderr


def test_takes_that_differ_only_in_their_jitter_are_no_copies(skelkern, takes, table):
    random = np.random.default_rng(1)
    first = {label: frames for label, _, frames in takes[1].values()}
    clips = {f"{label}{take}": (label, "", frames + random.normal(0, 0.02, frames.shape))
             for label, frames in first.items() for take in range(6)}
    result = skelkern.json("evaluate", table(clips), *QUICK)
    assert "the 24 recordings" in result["protocol_description"]


def test_a_subject_who_is_there_twice_is_tested_once(skelkern, takes, table):
    again = {f"x{name}": (label, "9", frames)
             for name, (label, subject, frames) in takes[1].items() if subject == "1"}
    result = skelkern.json("evaluate", table({**takes[1], **again}, subjects=True), *QUICK)
    assert [split["test_subjects"] for split in result["splits"]] == [
        ["1", "9"], ["2"], ["3"], ["4"]]


def test_a_given_split_does_not_test_its_training_clips(skelkern, takes, table):
    clips = {("train/" if take[1] in "12" else "test/") + name: take
             for name, take in takes[1].items()}
    leaked = {"test/leak": clips[max(clips)]}
    result = skelkern.json("evaluate", table({**clips, **leaked}), *QUICK)
    assert set(folds_of(result)) == {name for name in clips if name.startswith("test/")}


def test_copies_do_not_make_a_model_surer(skelkern, takes, table, tmp_path):
    """With labels that mean nothing, only a copy in another fold of tuning could predict them."""
    random = np.random.default_rng(1)
    clips = {name: (random.choice(["a", "b"]), "", take[2]) for name, take in takes[1].items()}
    sharpness = []
    for data in (clips, {**clips, **{f"x{name}": take for name, take in clips.items()}}):
        skelkern("train", table(data), *QUICK, "-o", tmp_path / "model.h5")
        with h5py.File(tmp_path / "model.h5") as file:
            sharpness.append(file["sharpness"][()])
    assert sharpness[1] == pytest.approx(sharpness[0], abs=1)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("verb", ["evaluate", "compare", "few-shot", "adapt"])
def test_one_recording_a_class_gives_no_accuracy(skelkern, synthetic, takes, table, verb, classes):
    clips = dict(list({take[0]: take for take in takes[1].values()}.items())[:classes])
    source = [synthetic] if verb == "adapt" else []
    message = skelkern.error(verb, *source, table(clips))
    assert "Each class is a single clip or recording" in message and "--stills" in message


def test_training_on_one_clip_a_class_says_so(skelkern, takes, table, tmp_path):
    data = table({take[0]: take for take in takes[1].values()})
    assert "--stills" in skelkern("train", data, *QUICK, "-o", tmp_path / "model.h5").stderr


def test_one_recording_a_class_still_trains_a_model_with_scores(skelkern, takes, table, tmp_path):
    data = table({take[0]: take for take in takes[1].values()})
    skelkern("train", data, "--window", 8, "--stride", 1, *QUICK, "-o", tmp_path / "model.h5")
    result = skelkern.json("predict", tmp_path / "model.h5", data, "--window", 8)
    assert np.median([prediction["score"] for prediction in result["predictions"]]) > 0.5


def test_a_split_that_can_measure_nothing_is_not_averaged_in(skelkern, edited, tmp_path):
    data = edited(lambda row: row.update(label="rare") if row["subject"] == "2" else None)
    result = skelkern.json("evaluate", data, *QUICK, "--report", tmp_path / "report.html")
    assert [split["test_subjects"] for split in result["splits"]] == [["1"], ["3"], ["4"]]
    assert result["accuracy"] == pytest.approx(np.mean([s["accuracy"] for s in result["splits"]]))


def test_adapt_leaves_the_targets_clips_out_of_the_source(skelkern, synthetic, takes, table):
    target = table({name: take for name, take in takes[1].items() if take[1] in "12"}, True)
    result = skelkern.json("adapt", synthetic, target, *QUICK, "--shots", 1, "--episodes", 2)
    assert (result["source_clips"], result["target_clips"]) == (16, 16)


def test_sparse_reports_the_size_of_its_codes(skelkern, synthetic):
    result = skelkern.json("evaluate", synthetic, "--preset", "sparse", "--protocol", "odd-even",
                           "--set", "descriptor.joints=limbs")
    assert result["chosen"]["codes"].startswith(f"{result['dimensions']} for ")


def test_made_up_takes_without_noise_are_no_copies(skelkern, takes, table):
    random = np.random.default_rng(2)
    pose = next(iter(takes[1].values()))[2][0]
    clips = {}
    for index in range(30):
        frames = np.tile(pose, (30, 1))
        frames[:, 20 + index % 3] += random.uniform(0.3, 0.5) * np.sin(np.linspace(0, 6, 30))
        clips[f"c{index}"] = ("abc"[index % 3], index // 6, frames)
    assert len(skelkern.json("evaluate", table(clips, subjects=True), *QUICK)["splits"]) == 5
