"""Runs clang-tidy on everything, or on the named files, folders and CMake targets.

Most of clang-tidy's time goes on library headers, so sources that are compiled alike are joined
into one unit, as in a unity build. That also finds any two private names that would clash in one.
"""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-lint"
UNITS = BUILD / "units"


@dataclass(frozen=True)
class Source:
    file: Path
    target: str
    command: str  # with neither input nor output
    alone: bool  # kept out of unity builds


def compile_commands(*options: str) -> list[dict[str, str]]:
    every_part = [f"-DSKELKERN_{name}=ON" for name in ("TESTS", "BENCHMARKS", "FUZZ", "STRICT")]
    subprocess.run(
        ["cmake", "-S", ROOT, "-B", BUILD, "-G", "Ninja", "-DCMAKE_CXX_COMPILER=clang++",
         "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *every_part, *options],
        check=True, stdout=subprocess.DEVNULL)
    commands: list[dict[str, str]] = json.loads((BUILD / "compile_commands.json").read_text())
    return commands


def all_sources() -> list[Source]:
    unjoined = {entry["file"] for entry in compile_commands("-DCMAKE_UNITY_BUILD=ON")}
    sources = []
    for entry in compile_commands("-DCMAKE_UNITY_BUILD=OFF"):
        command, _, output = entry["command"].rpartition(" -o ")
        target = re.findall(r"CMakeFiles/([^/]+)\.dir/", output)[0]
        if not Path(entry["file"]).is_relative_to(BUILD):  # generated
            sources.append(Source(Path(entry["file"]), target, command, entry["file"] in unjoined))
    return sources


def chosen(sources: list[Source], name: str) -> list[Source]:
    path = Path(name).resolve()
    if not path.exists():
        found = [source for source in sources if source.target in (name, f"skelkern_{name}")]
        return found or sys.exit(f"{name} is neither a file, a folder nor a target")
    if path.suffix == ".hpp":  # seen through the sources that include it
        return [source for source in sources if f'/{path.name}"' in source.file.read_text()][:4]
    return [source for source in sources if source.file.is_relative_to(path)]


def write_units(sources: list[Source]) -> list[Path]:
    """Returns the units, the largest first."""
    groups = defaultdict(list)
    for source in dict.fromkeys(sources):
        groups[source.target, source.command, source.alone and source.file].append(source.file)
    UNITS.mkdir(exist_ok=True)
    sizes, database = {}, []
    for number, ((target, command, _), files) in enumerate(groups.items()):
        unit = files[0]
        if len(files) > 1:
            unit = UNITS / f"{target}_{number}.cpp"
            unit.write_text("".join(f'#include "{file}"\n' for file in files))
        sizes[unit] = sum(file.stat().st_size for file in files)
        database.append(
            {"directory": str(BUILD), "file": str(unit), "command": f'{command} -c "{unit}"'})
    (UNITS / "compile_commands.json").write_text(json.dumps(database))
    return sorted(sizes, key=lambda unit: -sizes[unit])


def is_clean(unit: Path) -> bool:
    done = subprocess.run(
        ["clang-tidy", "--quiet", "-p", UNITS, f"--config-file={ROOT / '.clang-tidy'}", unit],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        print(done.stdout, end="", flush=True)
    return done.returncode == 0


def main(names: list[str]) -> int:
    sources = all_sources()
    if names:
        sources = [source for name in names for source in chosen(sources, name)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(is_clean, write_units(sources)))) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
