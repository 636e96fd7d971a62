"""segment, count, announcements, and the evaluation of whole recordings. The data is synthetic,
except where it comes from SKELKERN_DATA."""

import csv
import json
import os
import random
from pathlib import Path
from types import SimpleNamespace

import h5py
import numpy as np
import pytest
from test_recordings import rows_of, table
from test_stream import COLUMNS, as_csv, frames_in

KEPT = Path(__file__).resolve().parents[1] / "fixtures"
QUICK = ("--preset", "sck")
slow = pytest.mark.skipif("SKELKERN_SANITISED" in os.environ, reason="too slow when sanitised")


def lines(skelkern, *arguments, **options):
    done = skelkern(*arguments, "--json", **options)
    return [json.loads(line) for line in done.stdout.splitlines()]


def write_spans(path, spans):
    path.write_text(table(["recording", "label", "subject", "start_frame", "end_frame"], spans))
    return path


@pytest.fixture(scope="module")
def day(skelkern, tmp_path_factory):
    """Two recordings for each of four subjects, their spans, and a model of the first three."""
    folder = tmp_path_factory.mktemp("day")
    skelkern("synth", "-o", folder / "raw", "--format", "utkinect", "--classes", 4, "--subjects", 4)
    data = folder / "data"
    data.mkdir()
    frames, spans = {}, []
    for line in (folder / "raw" / "actionLabel.txt").read_text().splitlines():
        if ":" in line:
            label, start, end = line.replace(":", "").split()
            name = list(frames)[-1]
            spans.append([name, label, int(name[1:3]), int(start), int(end)])
        elif line:
            rows = frames_in(next((folder / "raw").rglob(f"joints_{line}.txt")))
            frames[line] = sorted(dict(rows).items())
            (data / f"{line}.csv").write_text(as_csv(frames[line]))
    labelled = [data, "--labels", write_spans(folder / "spans.csv", spans)]
    model = folder / "model.h5"
    skelkern("train", *labelled, "--subjects", "1,2,3", *QUICK, "-o", model)
    return SimpleNamespace(data=data, labelled=labelled, model=model, frames=frames, spans=spans)


def test_bouts_go_to_a_table_that_trains_again(skelkern, day, tmp_path):
    bouts = lines(skelkern, "segment", day.model, day.data, "-o", tmp_path / "found.csv")
    assert len(bouts) >= 28 and set(bouts[0]) == {"recording", "start", "end", "label", "score"}
    assert [(row["recording"], row["label"], int(row["start_frame"]), int(row["end_frame"]))
            for row in rows_of(tmp_path / "found.csv")] == [
        (bout["recording"], bout["label"], bout["start"], bout["end"]) for bout in bouts]
    again = ["--labels", tmp_path / "found.csv"]
    assert skelkern.json("segment", day.model, day.data, *again, "--evaluate")["frame_f1"] == 1
    trained = skelkern.json("train", day.data, *again, *QUICK, "-o", tmp_path / "again.h5")
    assert trained["clips"] == len(bouts)


def test_frame_scores_and_the_summary_agree_with_the_bouts(skelkern, day, tmp_path):
    arguments = ["segment", day.model, day.data / "s04_e01.csv"]
    bouts = lines(skelkern, *arguments, "--scores", tmp_path / "frames.csv")
    rows = rows_of(tmp_path / "frames.csv")
    assert [int(row["frame"]) for row in rows] == [n for n, _ in day.frames["s04_e01"]]
    for bout in bouts:
        own = [row for row in rows if bout["start"] <= int(row["frame"]) <= bout["end"]]
        assert {row["label"] for row in own} == {bout["label"]}
        mean = np.mean([float(row["score_" + bout["label"]]) for row in own])
        assert mean == pytest.approx(bout["score"], abs=0.05)
    summary = lines(skelkern, *arguments, "--summary")
    assert len(summary) == 4 and sum(row["bouts"] for row in summary) == len(bouts) > 0
    first = next(row for row in summary if row["label"] == bouts[0]["label"])
    assert first["frames_to_first"] == bouts[0]["start"] - int(rows[0]["frame"])
    assert first["total_frames"] == first["bouts"] * first["mean_frames"] == sum(
        bout["end"] - bout["start"] + 1 for bout in bouts if bout["label"] == first["label"])


def test_no_output_replaces_an_input_or_another(skelkern, day, tmp_path):
    arguments = ["segment", day.model, *day.labelled]
    for option in ("-o", "--scores", "--report"):
        assert "replace" in skelkern.error(*arguments, option, day.labelled[2], code=2)
    twice = ["-o", tmp_path / "a.csv", "--scores", tmp_path / "a.csv"]
    assert "two outputs" in skelkern.error(*arguments, *twice, code=2)


def test_the_measures_are_those_of_a_plain_computation(skelkern, day, tmp_path):
    shifter = random.Random(1)
    spans = [[name, label, subject, start + shifter.randint(-20, 15), end + shifter.randint(-8, 20)]
             for name, label, subject, start, end in day.spans]
    labelled = [day.data, "--labels", write_spans(tmp_path / "shifted.csv", spans)]
    result = skelkern.json("segment", day.model, *labelled, "--evaluate", "--overlap", 0.6)
    found = [(b["recording"], b["label"], b["start"], b["end"])
             for b in lines(skelkern, "segment", day.model, *labelled)]

    def frames(name, start, end):
        return {(name, frame) for frame in range(start, end + 1)}

    frame_f1, jaccard, hits = [], [], 0
    for label in {span[1] for span in spans}:
        truth = [frames(n, a, b) for n, own, _, a, b in spans if own == label]
        events = [frames(n, a, b) for n, own, a, b in found if own == label]
        true, said = set().union(*truth), set().union(*events)
        frame_f1.append(2 * len(true & said) / (len(true) + len(said)))
        hits += sum(any(len(t & e) >= 0.6 * len(t | e) for e in events) for t in truth)
        shrec = sum(any(len(t & e) - 1 >= (len(t) - 1) / 2 and len(e) - 1 <= 2 * (len(t) - 1)
                        for e in events) for t in truth)
        jaccard.append(shrec / (len(truth) + len(events) - shrec))
    assert 0 < hits < len(spans)
    assert result["event_f1"] == pytest.approx(2 * hits / (len(found) + len(spans)))
    assert result["frame_f1"] == pytest.approx(np.mean(frame_f1))
    assert result["jaccard"] == pytest.approx(np.mean(jaccard))


@pytest.mark.parametrize("flags, verb", [([], ["segment"]), (["--live"], ["stream", "--early"])])
def test_evaluate_gives_what_training_and_then_finding_does(skelkern, day, flags, verb):
    split = ["--recordings", "--train-subjects", "1,2,3", *QUICK]
    result = skelkern.json("evaluate", *day.labelled, *split, *flags)
    apart = skelkern.json(*verb, day.model, *day.labelled, "--subjects", 4, "--evaluate")
    assert apart["event_f1"] >= 0.5 and {key: result[key] for key in apart} == apart


def test_one_recording_is_parted_in_time(skelkern, day, tmp_path):
    rows, spans = [], []
    for name, frames in list(day.frames.items())[:4]:
        base = rows[-1][0] + 1 if rows else 0
        rows += [[base + n, *values] for n, values in frames]
        spans += [["all", s[1], "", base + s[3], base + s[4]] for s in day.spans if s[0] == name]
    (tmp_path / "all.csv").write_text(table(["frame", *COLUMNS], rows))
    labels = write_spans(tmp_path / "spans.csv", spans)
    result = skelkern.json("evaluate", tmp_path / "all.csv", "--labels", labels, "--recordings",
                           "--folds", 2)
    assert result["actions"] == 16 and len(result["splits"]) == 2 and result["event_f1"] > 0.5
    assert result["minutes"] == pytest.approx(len(rows) / 1800, rel=0.05)


@pytest.mark.parametrize("form", ["h5", "csv"])
def test_reviewed_stretches_are_no_class_and_outlast_convert(skelkern, day, tmp_path, form):
    spans = [span for i, span in enumerate(day.spans) if i % 4 < 2]
    spans += [[name, "(Reviewed)", who, 1, end + 10] for name, _, who, _, end in spans[1::2]]
    partly = [day.data, "--labels", write_spans(tmp_path / "partly.csv", spans)]
    result = skelkern.json("segment", day.model, *partly, "--evaluate")
    assert result["actions"] == result["events"] == 16
    skelkern("convert", *partly, "-o", tmp_path / f"a.{form}")
    assert skelkern.json("info", tmp_path / f"a.{form}")["clips"] == 16
    assert skelkern.json("segment", day.model, tmp_path / f"a.{form}", "--evaluate") == result


def test_a_review_on_one_side_of_a_split_leaves_the_other_unknown(skelkern, day, tmp_path):
    def minutes(reviewed):
        spans = [[name, label, 1 + (i % 4 > 1), start, end]
                 for i, (name, label, _, start, end) in enumerate(day.spans)]
        spans += [[name, "(reviewed)", 1, 1, end] for name, _, _, _, end in spans[1::4] if reviewed]
        labels = write_spans(tmp_path / "halves.csv", spans)
        return skelkern.json("evaluate", day.data, "--labels", labels, "--recordings",
                             "--train-subjects", 1)["minutes"]

    assert minutes(reviewed=True) < 0.8 * minutes(reviewed=False)


def test_one_class_keeps_its_plain_clips_beside_its_spans(skelkern, day, tmp_path):
    label = day.spans[0][1]
    rows = [span for span in day.spans if span[1] == label and span[2] < 4]
    rows += [[name, label, 4, "", ""] for name in ("s04_e01", "s04_e02")]
    labels = write_spans(tmp_path / "one.csv", rows)
    result = skelkern.json("evaluate", day.data, "--labels", labels, *QUICK,
                           "--train-subjects", "1,2,3")
    assert [own["clip"] for own in result["splits"][0]["predictions"]] == ["s04_e01", "s04_e02"]


def test_a_recording_that_is_all_background_is_tested(skelkern, day, tmp_path):
    last = day.frames["s04_e01"][-1][0]
    idle = [["s04_e01", "(reviewed)", 4, 1, last]]
    alone = ["--labels", write_spans(tmp_path / "idle.csv", idle)]
    result = skelkern.json("segment", day.model, day.data / "s04_e01.csv", *alone, "--evaluate")
    assert result["actions"] == 0 and result["events"] >= 3
    training = ["train", day.data, *alone, "--window", "none", "-o", tmp_path / "none.h5"]
    assert "no clips" in skelkern.error(*training)
    labels = write_spans(tmp_path / "all.csv", [s for s in day.spans if s[2] < 4] + idle)
    labelled = [day.data, "--labels", labels]
    whole = skelkern.json("evaluate", *labelled, "--recordings", "--train-subjects", "1,2")
    apart = skelkern.json("segment", day.model, *labelled, "--subjects", "3,4", "--evaluate")
    assert whole["minutes"] == apart["minutes"] > 2.5 * result["minutes"]


def test_labels_that_the_model_lacks_are_named(skelkern, day, tmp_path):
    spans = [[name, label.replace("wave", "Waving"), *rest] for name, label, *rest in day.spans]
    labels = write_spans(tmp_path / "spans.csv", spans)
    assert "Waving" in skelkern("segment", day.model, day.data, "--labels", labels,
                                "--evaluate").stderr


def test_one_behaviour_is_enough_to_train_on(skelkern, day, tmp_path):
    claps = [span for span in day.spans if span[1] == "clap"]
    labelled = [day.data, "--labels", write_spans(tmp_path / "claps.csv", claps)]
    skelkern("train", *labelled, "--subjects", "1,2,3", *QUICK, "-o", tmp_path / "one.h5")
    result = skelkern.json("segment", tmp_path / "one.h5", *labelled, "--subjects", 4, "--evaluate")
    assert [own["label"] for own in result["classes"]] == ["clap"] and result["event_f1"] == 1


def test_announcements_are_further_lines(skelkern, day):
    text = as_csv(day.frames["s01_e01"])
    early = lines(skelkern, "stream", day.model, "--early", input=text)
    events = [line for line in early if "begins" not in line]
    assert events == lines(skelkern, "stream", day.model, input=text)
    begun = [line for line in early if line.get("begins") is True]
    assert sum(any(line["label"] == event["label"] and event["start"] < line["reported"]
                   < event["end"] for line in begun) for event in events) >= 2
    assert "begins" in skelkern("stream", day.model, "--early", input=text).stdout


def test_counts_with_and_without_a_model(skelkern, day, tmp_path):
    def performance(label):
        _, _, _, start, end = next(s for s in day.spans if s[:2] == ["s01_e01", label])
        return [values for n, values in day.frames["s01_e01"] if start - 8 <= n <= end + 8]

    still = [day.frames["s01_e01"][0][1]]
    for name, poses in [("drinks", 6 * performance("drink")), ("still", 1800 * still),
                        ("mixed", 3 * performance("drink") + 2 * performance("clap")),
                        ("nobody", 50 * [[""] * 60])]:
        (tmp_path / f"{name}.csv").write_text(as_csv(list(enumerate(poses))))
    counts = {line["recording"]: line for line in lines(skelkern, "count", tmp_path)}
    assert [counts[name]["count"] for name in ("drinks", "still", "nobody")] == [6, 0, 0]
    assert len(counts["drinks"]["repetitions"]) == 6
    by_class = lines(skelkern, "count", tmp_path, "--model", day.model)
    assert [line["classes"] for line in by_class] == [{"drink": 6}, {"clap": 2, "drink": 3}, {}, {}]
    assert "6: frames" in skelkern("count", tmp_path / "drinks.csv").stdout


def test_a_model_of_the_first_release_segments_but_cannot_announce(skelkern):
    old = [KEPT / "classifiers-v1" / "streaming.h5", KEPT / "classifiers-v1" / "clips.csv"]
    assert sorted((bout["start"], bout["end"]) for bout in lines(skelkern, "segment", *old)) == [
        (0, 22), (0, 23), (3, 24)]
    assert "train it again" in skelkern.error("stream", *old, "--early")


def test_a_kept_detector_answers_as_it_did(skelkern):
    kept = KEPT / "detectors-v1"
    with h5py.File(kept / "model.h5") as file:
        assert file["streaming/kind"][()] == b"windows"
    found = [lines(skelkern, *verb, kept / "model.h5", kept / "day.csv")
             for verb in (["segment"], ["stream", "--early"])]
    assert found == [[{**line, "score": pytest.approx(line["score"], abs=1e-3)} for line in own]
                     for own in json.loads((kept / "answers.json").read_text())]


@slow
def test_precog(skelkern, real_data):
    folder = real_data / "recordings" / "precog"
    result = skelkern.json("evaluate", folder / "recordings", "--labels", folder / "spans.csv",
                           "--recordings", "--train-subjects", "1,3,5,7,9,11")
    assert result["frame_f1"] >= 0.85


@slow
def test_repcount(skelkern, real_data):
    folder = real_data / "recordings" / "repcount"
    with open(folder / "counts.csv", newline="") as file:
        truth = {row["recording"]: int(row["count"]) for row in csv.DictReader(file)}
    found = lines(skelkern, "count", folder / "recordings")
    assert len(found) == len(truth)
    assert np.mean([abs(line["count"] - truth[line["recording"]]) <= 1 for line in found]) >= 0.7
