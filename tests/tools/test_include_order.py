"""The build's check of includes, on a small tree that uses the project's own CMake functions."""

import subprocess
from pathlib import Path

import pytest

PARTS = Path(__file__).resolve().parents[2] / "tools" / "cmake" / "parts.cmake"
TREE = {
    "CMakeLists.txt": f"""cmake_minimum_required(VERSION 3.22)
        project(small CXX)
        add_library(fmt::fmt INTERFACE IMPORTED)
        include("{PARTS}")
        foreach(part IN ITEMS base tensor skeleton store)
          add_subdirectory(lib/src/${{part}})
        endforeach()
        add_subdirectory(datasets/src/formats)
        skelkern_join_parts()
        add_subdirectory(apps)""",
    "lib/src/base/CMakeLists.txt": "skelkern_part(base)",
    "lib/src/tensor/CMakeLists.txt": "skelkern_part(tensor PARTS base)",
    "lib/src/skeleton/CMakeLists.txt": "skelkern_part(skeleton HEADERS clip PARTS base)",
    "lib/src/store/CMakeLists.txt": "skelkern_part(store PARTS skeleton)",
    "datasets/src/formats/CMakeLists.txt": "skelkern_part(formats HEADERS dataset PARTS store)",
    "apps/CMakeLists.txt": """add_library(app STATIC a.cpp)
        skelkern_own_code(app)
        target_link_libraries(app PRIVATE skelkern)""",
    "lib/include/skelkern/clip.hpp": "",
    "datasets/include/skelkern/dataset.hpp": '#include "skelkern/clip.hpp"\n#include <cstddef>',
    "datasets/include/skelkern/skelkern.hpp": '#include "skelkern/dataset.hpp"',
    "lib/src/base/a.cpp": "",
    "lib/src/base/fail.hpp": "",
    "lib/src/tensor/a.cpp": "",
    "lib/src/skeleton/a.cpp": "",
    "lib/src/store/a.cpp": '#include "store/file.hpp"',
    "lib/src/store/file.hpp": "#if 0\n#include <hdf5.h>\n#endif",
    "datasets/src/formats/csv/a.cpp": '#include "base/fail.hpp"',  # through store and skeleton
    "datasets/src/stray.hpp": "",
    "apps/a.cpp": '#include "skelkern/skelkern.hpp"',
}


def build(tree):
    return subprocess.run(["cmake", "--build", tree / "build"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    tree = tmp_path_factory.mktemp("small tree")
    for name, text in TREE.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(text + "\n")
    subprocess.run(["cmake", "-S", tree, "-B", tree / "build", "-G", "Ninja"], check=True)
    assert build(tree).returncode == 0
    return tree


def refusal(tree, name, text):
    """What the build says of `text` in a file. Once that is undone, the tree must build again."""
    (tree / name).write_text(text)
    done = build(tree)
    (tree / name).write_text(TREE[name] + "\n") if name in TREE else (tree / name).unlink()
    assert done.returncode != 0
    assert build(tree).returncode == 0
    return " ".join(done.stdout.split())


@pytest.mark.parametrize("file, header, rule", [
    ("lib/src/base/a.cpp", '"store/file.hpp"', "base may not include store"),
    ("lib/src/base/new.hpp", "<store/file.hpp>", "base may not include store"),
    ("lib/src/tensor/a.cpp", '"skelkern/clip.hpp"', "tensor may not include skeleton"),
    ("lib/src/store/a.cpp", '"skelkern/dataset.hpp"', "store may not include formats"),
    ("lib/include/skelkern/clip.hpp", '"skelkern/dataset.hpp"', "skeleton may not include formats"),
    ("datasets/src/formats/csv/a.cpp", '"stray.hpp"', "formats may not include a header that"),
    ("lib/src/store/a.cpp", '"../base/fail.hpp"', "name a header from the top"),
    ("apps/a.cpp", '"base/fail.hpp"', "apps may include only the library's public headers"),
    ("apps/a.cpp", "<hdf5/serial/hdf5.h>", "only store"),
    ("lib/include/skelkern/clip.hpp", "<fmt/core.h>", "a public header may include only"),
    ("lib/include/skelkern/clip.hpp", "<armadillo>", "a public header may include only"),
    ("lib/include/skelkern/clip.hpp", '"base/fail.hpp"', "a public header may include only"),
])
def test_a_wrong_include_fails_the_build(tree, file, header, rule):
    said = refusal(tree, file, f"// a; [b\n\n#include <cstddef>\n#include {header}\n")
    assert f"{file}:4: error: {header[1:-1]}: {rule}" in said


def test_a_public_header_needs_an_owner(tree):
    header = "lib/include/skelkern/new.hpp"
    assert f"{header}:1: a public header needs an owner" in refusal(tree, header, "")


def test_parts_cannot_link_in_a_circle(tree):
    said = refusal(tree, "lib/src/base/CMakeLists.txt", "skelkern_part(base PARTS tensor)")
    assert "base may not link tensor" in said


def test_the_check_compiles_nothing_and_runs_only_after_a_change(tree):
    (tree / "lib/src/base/fail.hpp").touch()  # which only formats includes
    said = build(tree).stdout
    assert said.count("Checking the includes") == said.count("Building") == 1
    assert "Checking the includes" not in build(tree).stdout
