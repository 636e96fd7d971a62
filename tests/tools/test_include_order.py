"""The include checker, on a small tree of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECKER = Path(__file__).resolve().parents[2] / "tools" / "linters" / "include_order.py"
TREE = {
    "lib/CMakeLists.txt": """skelkern_part(base DIRECTORY src/base USES fmt)
        skelkern_part(tensor DIRECTORY src/tensor PARTS base)
        skelkern_part(skeleton DIRECTORY src/skeleton PARTS base)
        skelkern_part(store DIRECTORY src/store
                      PARTS skeleton USES hdf5)""",
    "datasets/CMakeLists.txt": "skelkern_part(datasets DIRECTORY src PARTS store)",
    "lib/src/base/fail.hpp": "",
    "lib/src/store/file.hpp": "",
    "lib/include/skelkern/clip.hpp": "",
    "datasets/include/skelkern/dataset.hpp": "",
}


@pytest.mark.parametrize("file, header, complaint", [
    ("datasets/src/a.cpp", '"base/fail.hpp"', ""),
    ("lib/src/store/a.cpp", "<hdf5.h>", ""),
    ("lib/include/skelkern/layout.hpp", "<vector>", ""),
    ("lib/src/base/a.cpp", '"store/file.hpp"', "base may not include store"),
    ("lib/src/tensor/a.cpp", '"skelkern/clip.hpp"', "tensor may not include skeleton"),
    ("lib/src/store/a.cpp", '"skelkern/dataset.hpp"', "store may not include datasets"),
    ("lib/src/base/a.cpp", '"../store/file.hpp"', "from the top"),
    ("apps/a.cpp", "<hdf5.h>", "only store"),
    ("lib/include/skelkern/layout.hpp", "<fmt/core.h>", "a public header"),
    ("lib/include/skelkern/layout.hpp", '"base/fail.hpp"', "a public header"),
])
def test_includes(tmp_path, file, header, complaint):
    for name, text in {**TREE, file: f"#include {header}\n"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    done = subprocess.run(
        [sys.executable, CHECKER, file], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == bool(complaint)
    assert complaint in done.stderr
