#!/usr/bin/env python3
"""Prints the results on long recordings, with `default` and nothing set but layout and rate.

Usage: tools/benchmarks/recordings.py DATA

DATA has `utkinect`, and `recordings/` with `shrec22`, `precog`, `rats` and `repcount`. Each of
those has a folder `recordings` of tables and a `spans.csv`; repcount has a `counts.csv`.
"""
import csv
import gzip
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from typing import Any

from exported import SKELKERN

ODD, EVEN = "1,3,5,7,9,11", "2,4,6,8,10,12"
# Each class is left out at least once.
LEFT_OUT = [("back_fist", "elbow_strike", "side_left_kick"),
            ("left_punch", "front_left_kick", "side_right_kick"),
            ("right_punch", "back_fist", "front_right_kick")]


def output(*arguments: object) -> str:
    command = [SKELKERN, *map(str, arguments), "--json"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def lines(*arguments: object) -> list[Any]:
    return [json.loads(line) for line in output(*arguments).splitlines()]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def labelled(folder: Path) -> list[object]:
    layout = ["--layout", folder / "layout.toml"] if (folder / "layout.toml").exists() else []
    return [folder / "recordings", "--labels", folder / "spans.csv", *layout]


def evaluated(data: list[object], training: str, *options: object) -> Any:
    split = ["--recordings", "--train-subjects", training]
    return json.loads(output("evaluate", *data, *split, *options))


def frames_of(span: dict[str, str]) -> range:
    return range(int(span["start_frame"]), int(span["end_frame"]) + 1)


def write_without(classes: Iterable[str], precog: Path, folder: Path) -> None:
    """The odd subjects' recordings and spans, less the frames of those classes."""
    spans = [span for span in rows_of(precog / "spans.csv") if int(span["subject"]) % 2]
    (folder / "recordings").mkdir()
    for name in {span["recording"] for span in spans}:
        gone = {str(frame) for span in spans for frame in frames_of(span)
                if span["recording"] == name and span["label"] in classes}
        with gzip.open(precog / "recordings" / f"{name}.csv.gz", "rt") as rows:
            kept = "".join(row for row in rows if row.partition(",")[0] not in gone)
        (folder / "recordings" / f"{name}.csv").write_text(kept)
    with (folder / "spans.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(spans[0]))
        writer.writeheader()
        writer.writerows(span for span in spans if span["label"] not in classes)


def unknown_moves(precog: Path, *options: str) -> str:
    """An event belongs to the move that holds its middle."""
    tested = [span for span in rows_of(precog / "spans.csv") if int(span["subject"]) % 2 == 0]
    unknown, known = [], []
    for classes in LEFT_OUT:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_without(classes, precog, folder)
            output("train", *labelled(folder), *options, "-o", folder / "model.h5")
            events = lines("stream", folder / "model.h5", *labelled(precog), "--subjects", EVEN)
        for span in tested:
            said = [event["label"] for event in events if event["recording"] == span["recording"]
                    and (event["start"] + event["end"]) // 2 in frames_of(span)]
            if span["label"] in classes:
                unknown.append(len(said))
            else:
                known.append(span["label"] in said)
    return f"{mean(unknown):.2f}; {mean(known):.2f}"


def counted(repcount: Path) -> str:
    found = {line["recording"]: line["count"] for line in lines("count", repcount / "recordings")}
    truth = rows_of(repcount / "counts.csv")
    pairs = [(found[row["recording"]], int(row["count"])) for row in truth]
    near = mean(abs(count - true) <= 1 for count, true in pairs)
    return f"{near:.2f}; {mean(abs(count - true) / true for count, true in pairs if true):.2f}"


def main(data: Path) -> None:
    def row(work: str, figures: str) -> None:
        print(f"| {work} | {figures} |", flush=True)

    sets = data / "recordings"
    print("| Work | Result |\n|---|---|")
    shrec = evaluated(labelled(sets / "shrec22"), "train", "--live")
    row("`stream`, SHREC'22: Jaccard index; detected; false positives",
        "; ".join(f"{shrec[key]:.2f}" for key in ("jaccard", "detected", "false_positives")))
    row("`stream --early` there: F1; frames after the start",
        "{f1:.2f}; {frames_after_start:.0f}".format(**shrec["announcements"]))
    labels = data / "utkinect" / "actionLabel_modified.txt"
    live = evaluated([data / "utkinect", "--labels", labels], "1,3,5,7,9", "--live")
    row("`stream`, UTKinect: event F1; median delay",
        f"{live['event_f1']:.2f}; {live['delay']['median']:.1f} s")
    row("`stream`, PRECOG less three classes: events for each such move; share of the others found",
        unknown_moves(sets / "precog"))
    row("The same with `sequence.verdict.oddness=0.85`",
        unknown_moves(sets / "precog", "--set", "sequence.verdict.oddness=0.85"))
    precog = evaluated(labelled(sets / "precog"), ODD)
    row("`segment`, PRECOG: frame F1", f"{precog['frame_f1']:.2f}")
    rats = evaluated(labelled(sets / "rats"), ",".join(map(str, range(1, 16))), "--rate", 30)
    row("`segment`, rats: frame F1", f"{rats['frame_f1']:.2f}")
    row("`count`, RepCount: share within one; mean relative error", counted(sets / "repcount"))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
