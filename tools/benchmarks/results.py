#!/usr/bin/env python3
"""Makes docs/results.md by running the benchmarks' programs.

DATA holds the folders florence3d, utkinect and msr_action3d. UTKinect's corrected labels are used
if its folder holds actionLabel_modified.txt. MiniRocket is run if SKELKERN_AEON_PYTHON names a
Python that has aeon.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SETS = ("florence3d", "utkinect", "msr_action3d")
USUAL = "ten-splits"

Row = dict[str, Any]


@dataclass
class Results:
    title: str
    clips: int
    corrected: bool
    rows: list[Row]
    rival: Row | None

    def row(self, preset: str, *changes: str) -> Row | None:
        wanted = (preset, list(changes), USUAL)
        matches = (r for r in self.rows if (r["preset"], r["changes"], r["protocol"]) == wanted)
        return next(matches, None)


def output_of(command: list[Any], programs: Path) -> Any:
    print("running", *command, file=sys.stderr)
    environment = {**os.environ, "SKELKERN_BIN": str(programs)}
    done = subprocess.run(command, stdout=subprocess.PIPE, env=environment)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed")
    return json.loads(done.stdout)


def measure(folder: Path, programs: Path, only: str | None) -> Results:
    corrected = folder / "actionLabel_modified.txt"
    data = [folder, "--labels", corrected] if corrected.exists() else [folder]
    program = programs / f"skelkern-{folder.name.replace('_', '-')}"
    chosen = ["--only", only] if only else []
    ours = output_of([program, *data, *chosen, "--ablations", "--json"], programs)
    aeon = os.environ.get("SKELKERN_AEON_PYTHON")
    rival = output_of([aeon, HERE / "minirocket.py", *data], programs) if aeon else None
    return Results(ours["title"], ours["clips"], corrected.exists(), ours["rows"], rival)


def table(headings: list[str], rows: list[list[str]]) -> str:
    rule = ["---", *["--:"] * (len(headings) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [headings, rule, *rows])


def accuracy(row: Row | None) -> str:
    if row is None:
        return ""
    spread = f" ± {100 * row['spread']:.1f}" if row.get("splits", 1) > 1 else ""
    return f"{100 * row['accuracy']:.1f}{spread}"


def size(dimensions: int | None) -> str:
    return f"{dimensions:,}" if dimensions else ""


def set_section(results: Results) -> str:
    rows = [
        [f"`{row['preset']}`", f"`{row['protocol']}`", accuracy(row), row["published"] or "",
         size(row["dimensions"]), size(row["published_size"])]
        for row in results.rows
        if not row["changes"]
    ]
    if results.rival:
        rows.append(["MiniRocket", f"`{USUAL}`", accuracy(results.rival), "", "", ""])
    labels = "with the corrected labels" if results.corrected else "labels as distributed"
    headings = ["Recipe", "Protocol", "Accuracy", "Published", "Size", "Published size"]
    return f"## {results.title}\n\n{results.clips} clips, {labels}.\n\n{table(headings, rows)}"


def order_table(sets: list[Results]) -> str:
    orders: dict[int, list[str]] = {2: ["descriptor.order=2"], 3: []}
    rows = [
        [f"`{preset}`, order {order}", *(accuracy(s.row(preset, *changes)) for s in sets)]
        for preset in ("sck", "sck-plus")
        for order, changes in orders.items()
    ]
    return table(["Recipe", *(s.title for s in sets)], [row for row in rows if row[1]])


def gamma_table(sets: list[Results]) -> str:
    changes = [change for row in sets[0].rows for change in row["changes"] if "gamma" in change]
    rows = [[c.split("=")[1], *(accuracy(s.row("sck", c)) for s in sets)] for c in changes]
    return table(["γ", *(s.title for s in sets)], rows)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.machine()


def page(sets: list[Results]) -> str:
    rival = (
        "MiniRocket is aeon's, with a ridge classifier, on the same clips and splits "
        "(`tools/benchmarks/minirocket.py`)."
        if sets[0].rival
        else "MiniRocket was not run."
    )
    return Template((HERE / "results.md.in").read_text("utf-8")).substitute(
        sets="\n\n".join(map(set_section, sets)),
        orders=order_table(sets),
        gammas=gamma_table(sets),
        rival=rival,
        processor=processor(),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs" / "results.md")
    programs = os.environ.get("SKELKERN_BIN", ROOT / "build" / "bin")
    parser.add_argument("--bin", type=Path, default=Path(programs), help="the programs' folder")
    parser.add_argument("--only", metavar="A,B", help="run only these presets")
    arguments = parser.parse_args()
    for name in SETS:
        if not (arguments.data / name).is_dir():
            parser.error(f"there is no folder {arguments.data / name}")
    sets = [measure(arguments.data / name, arguments.bin, arguments.only) for name in SETS]
    arguments.output.write_text(page(sets), "utf-8")


if __name__ == "__main__":
    main()
