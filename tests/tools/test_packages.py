"""tools/packages, against stand-ins for dpkg and apt that install nothing."""

import os
import subprocess
from pathlib import Path

PACKAGES = Path(__file__).resolve().parents[2] / "tools" / "packages"


def installs(folder, job, present):
    """The packages that apt is asked for, on a machine that has `present`."""
    log = folder / "apt.log"
    log.write_text("")
    listing = "".join(f"installed {package}\n" for package in present) + "config-files cmake\n"
    for name, body in [("dpkg-query", f"printf '{listing}'"), ("sudo", '"$@"'),
                       ("apt-get", f'[ "$1" = update ] || echo "$@" >> "{log}"')]:
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    subprocess.run([PACKAGES, job], env={"PATH": path}, check=True)
    return {word for word in log.read_text().split()[1:] if not word.startswith("-")}


def test_only_what_is_missing_is_installed(tmp_path):
    fresh = installs(tmp_path, "build", [])
    assert {"g++", "cmake", "libsvm-dev"} <= fresh
    assert not {"doctest-dev", "clang-tidy", "chromium"} & fresh
    assert installs(tmp_path, "build", fresh - {"libsvm-dev"}) == {"libsvm-dev"}
    assert installs(tmp_path, "build", fresh) == set()
    assert "doctest-dev" in installs(tmp_path, "test", fresh)
