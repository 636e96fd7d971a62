"""Checks that includes follow the flow of data, as the links between the parts do.

A part may include itself and the parts that it links. A public header may include only other
public headers and the standard library. Only `store` may include HDF5.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The library's other public headers belong to `recogniser`.
HEADER_PARTS = {
    "error": "base",
    "run_options": "base",
    "splits": "base",
    "clip": "skeleton",
    "layout": "skeleton",
    "recording": "skeleton",
    "choice": "learn",
    "results": "learn",
    "files": "store",
}
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+?)[>"]')


def reachable_parts() -> dict[str, set[str]]:
    """For each part, itself and all that it links, read from the build's own declarations."""
    reach: dict[str, set[str]] = {}
    text = "".join(Path(top, "CMakeLists.txt").read_text() for top in ("lib", "datasets"))
    for name, rest in re.findall(r"skelkern_part\((\w+)([^)]*)\)", text):
        links = rest.partition("PARTS")[2].partition("USES")[0].split()
        reach[name] = {name}.union(*(reach[link] for link in links))
    return reach


def part_of(file: Path) -> str | None:
    """None for code that is no part of the library."""
    match file.parts:
        case ("datasets", *_):
            return "datasets"
        case ("lib", "src", part, *_):
            return part
        case ("lib", "include", *_):
            return HEADER_PARTS.get(file.stem, "recogniser")
    return None


def part_included(header: str, by: str) -> str | None:
    roots = ["lib/include", "lib/src", "datasets/include", "datasets/src"]
    for root in reversed(roots) if by == "datasets" else roots:
        if Path(root, header).exists():
            return part_of(Path(root, header))
    return None


def fault(file: Path, bracket: str, header: str, reach: dict[str, set[str]]) -> str | None:
    part = part_of(file)
    if re.fullmatch(r"hdf5.*\.h|H5.*\.h", header) and part != "store" and file.parts[0] != "tests":
        return "only store may include HDF5"
    if part is None:
        return None
    if "../" in header:
        return "name a header from the top of its source folder"
    if file.parts[1] == "include":
        standard = bracket == "<" and re.fullmatch(r"\w+", header) and header != "armadillo"
        if not standard and not header.startswith("skelkern/"):
            return "a public header may include only public and standard headers"
    included = part_included(header, part) if bracket == '"' else None
    if included is not None and included not in reach.get(part, {included}):
        return f"{part} may not include {included}, which it does not link"
    return None


def faults(files: list[Path]) -> Iterator[str]:
    reach = reachable_parts()
    for file in files:
        file = file.resolve().relative_to(Path.cwd())
        for number, line in enumerate(file.read_text().splitlines(), 1):
            include = INCLUDE.match(line)
            if include and (rule := fault(file, include[1], include[2], reach)):
                yield f"{file}:{number}: {include[2]}: {rule}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="run from the top of the tree")
    sys.exit("\n".join(faults(parser.parse_args().files)) or None)
