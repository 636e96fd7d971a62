"""Two types of one name compile and link, and then share whichever constructor comes first."""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NAMESPACE = re.compile(r"namespace ?([\w:]*) \{")
DEFINITION = re.compile(r"(?:struct|class|enum class|enum) (\w+)(?: final)?(?: : .*)? \{")


def types_in(text):
    """The full names of those outside anonymous namespaces, in code that clang-format laid out."""
    spaces = []
    for line in text.splitlines():
        if opened := NAMESPACE.fullmatch(line):
            spaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            spaces.pop()
        elif (defined := DEFINITION.match(line)) and all(spaces):
            yield "::".join([*spaces, defined[1]])


def test_types_are_found_by_their_full_names():
    text = "namespace a {\nnamespace {\nstruct B {\n}  // namespace\nclass C : public B {\nclass D;"
    assert list(types_in(text)) == ["a::C"]


def test_no_two_files_define_one_type():
    homes = defaultdict(set)
    for folder in ("lib", "datasets", "apps"):
        for file in (ROOT / folder).rglob("*.[ch]pp"):
            for name in types_in(file.read_text(encoding="utf-8")):
                homes[name].add(str(file.relative_to(ROOT)))
    assert "skelkern::Clip" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
