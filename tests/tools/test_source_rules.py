"""Rules of the source tree that no compiler sees."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOKEN = re.compile(r"""//.*|'(?:\\.|[^'\\\n])'|((?:"(?:\\.|[^"\\\n])*"\s*)+)""")
LITERAL = re.compile(r'"((?:\\.|[^"\\])*)"')


def strings_in(text):
    """With neighbouring literals joined, as the compiler joins them."""
    return ["".join(LITERAL.findall(run)) for run in TOKEN.findall(text) if run]


def library_strings():
    files = [file for top in ("lib", "datasets") for file in (ROOT / top).rglob("*.[ch]pp")]
    return [(file.name, string) for file in files for string in strings_in(file.read_text("utf-8"))]


def test_strings_are_found_whole():
    assert strings_in('f(\'"\', "a \\" // b"\n  "c", --i, "d");  // "e"') == ['a \\" // bc', "d"]


def test_the_library_names_no_flag_and_no_verb():
    verbs = "|".join(file.stem.replace("_", "-") for file in ROOT.glob("apps/skelkern/verbs/*"))
    assert "train" in verbs
    command_line = re.compile(
        rf"(?<!iconv )(?<!sleap-convert )--[a-z]|skelkern ({verbs})\b|`({verbs})[` ]")
    assert [found for found in library_strings() if command_line.search(found[1])] == []


def test_each_setting_in_a_message_is_one_that_front_ends_are_told_of():
    known = set(strings_in((ROOT / "lib/src/base/error.cpp").read_text("utf-8")))
    named = {(file, name) for file, string in library_strings() if file != "error.cpp"
             for name in re.findall("‹([^=›]*)", string)}
    assert "skip_bad" in {name for _, name in named}
    assert {(file, name) for file, name in named if name not in known} == set()


def test_one_header_gathers_all_the_public_ones():
    public = {file.name for file in ROOT.glob("*/include/skelkern/*.hpp")}
    gathered = (ROOT / "datasets/include/skelkern/skelkern.hpp").read_text("utf-8")
    assert {*re.findall('#include "skelkern/(.*)"', gathered), "skelkern.hpp"} == public


def test_no_folder_of_source_holds_more_than_25_files():
    tops = ("lib", "datasets", "apps", "tools")
    files = [file for top in tops for file in (ROOT / top).rglob("*")]
    counts = Counter(str(file.parent.relative_to(ROOT)) for file in files if file.is_file())
    assert {folder: count for folder, count in counts.items() if count > 25} == {}
