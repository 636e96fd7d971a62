"""The library names a setting as ‹skip_bad›, and the programs spell it as a flag.

conftest.py also looks for these marks in whatever any test makes a program write.
"""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_each_setting_is_spelt_as_a_flag_that_exists(skelkern):
    source = (ROOT / "lib/src/base/error.cpp").read_text("utf-8")
    names = re.findall(r'"(\w+)"', re.search(r"setting_names = (.*?);", source, re.DOTALL)[1])
    assert "skip_bad" in names
    # The complaint about an unknown command repeats it, so it shows how each name is spelt.
    complaint = skelkern.error(" ".join(f"‹{name}›" for name in names), code=2)
    flags, verbs = re.search(r"not '(.*)'\. The commands are (.*)\.", complaint).groups()
    helps = "".join(skelkern(verb, "--help").stdout for verb in verbs.split(", "))
    assert len(flags.split()) == len(names)
    assert set(flags.split()) - set(re.findall(r"^  (?:-\w,)?(--[a-z-]+)", helps, re.M)) == set()


def test_notes_and_reasons_name_flags_in_text_in_json_and_on_pages(skelkern, tmp_path):
    folder = tmp_path / "clips"
    folder.mkdir()
    rows = "".join(f"{frame},1,{frame},2,3\n" for frame in range(9))
    (folder / "good.csv").write_text("frame,a_x,a_y,b_x,b_y\n" + rows)
    (folder / "twice.csv").write_text("frame,a_x,a_y,b_x,b_y\n" + "0,1,2,3,4\n0,5,6,7,8\n")
    assert "--column" in skelkern("info", folder, "--skip-bad").stdout
    info = skelkern.json("info", folder, "--skip-bad")
    assert "--column" in info["skipped"][0]["reason"]
    notes = [note["text"] for note in info["notes"] if "--" in note["text"]]
    assert notes
    skelkern("view", folder, "--skip-bad", "-o", tmp_path / "page.html")
    assert notes[0] in (tmp_path / "page.html").read_text("utf-8")
