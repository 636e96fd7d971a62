"""The installed library and the .deb, used away from the source tree."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SKELKERN_BUILD", ROOT / "build")).resolve()
CONSUMER = Path(__file__).resolve().parent / "consumer"


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def configure_consumer(folder, option):
    compiler = re.search(r"^CMAKE_CXX_COMPILER:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(),
                         re.MULTILINE)[1]
    run("cmake", "-S", CONSUMER, "-B", folder, "-G", "Ninja", f"-DCMAKE_CXX_COMPILER={compiler}",
        option)


def write_clips(program, folder):
    run(program, "synth", "-o", "MSRAction3D", "--format", "msr-action3d", "--classes", "3",
        "--subjects", "4", "--frames", "15", cwd=folder)


def test_a_program_builds_against_a_moved_install(tmp_path):
    run("cmake", "--install", BUILD, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    for file in prefix.glob("lib*/**/*.cmake"):
        assert str(ROOT) not in file.read_text()
    configure_consumer(tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path / "build")

    write_clips(prefix / "bin/skelkern", tmp_path)
    assert run(tmp_path / "build/consumer", cwd=tmp_path) == "high arm wave\n"
    assert "hammer" in run(prefix / "bin/skelkern", "predict", "model.h5", "MSRAction3D",
                           cwd=tmp_path)


def test_a_project_fetches_the_sources_by_git(tmp_path):
    """Compiles the project's own file only, as the rest would repeat the whole build."""
    source = tmp_path / "skelkern"
    shutil.copytree(ROOT, source, ignore=lambda folder, names: [
        name for name in names if Path(folder) == ROOT and name.startswith((".", "build"))])
    run("git", "init", "--initial-branch=main", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c",
        "commit.gpgsign=false", "commit", "-m", "Copy", cwd=source)
    configure_consumer(tmp_path / "build", f"-DSKELKERN_GIT={source.as_uri()}")
    run("ninja", "-C", tmp_path / "build", "CMakeFiles/consumer.dir/main.cpp.o")
    plan = run("ninja", "-C", tmp_path / "build", "-t", "commands", "all")
    assert "libskelkern_open.a" in plan
    assert "test_" not in plan.replace(str(tmp_path), "")


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this is not Debian or Ubuntu")
def test_the_deb_names_its_libraries_and_runs_the_main_job(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    (deb,) = tmp_path.glob("skelkern_*.deb")
    depends = run("dpkg-deb", "--field", deb, "Depends")
    for library in ["libarchive", "libhdf5", "libopenblas", "libsvm", "libgomp"]:
        assert library in depends
    assert "libsvm-dev" in run("dpkg-deb", "--field", deb, "Recommends")

    run("dpkg-deb", "--extract", deb, tmp_path / "root")
    assert list((tmp_path / "root").glob("usr/lib/**/skelkern-config.cmake"))
    program = tmp_path / "root/usr/bin/skelkern"
    write_clips(program, tmp_path)
    assert '"accuracy"' in run(program, "evaluate", "MSRAction3D", "--protocol", "odd-even",
                               "--preset", "textbook-sck", "--json", cwd=tmp_path)
