"""Limits on memory, address space, cores and recipes: kept to, or refused with the figure."""

import os
import re
import resource
import shutil
import subprocess
import sys
import time

import h5py
import pytest

unsanitised = pytest.mark.skipif("SKELKERN_SANITISED" in os.environ, reason="it caps memory")


def environment(**variables):
    kept = {name: value for name, value in os.environ.items()
            if not name.startswith(("SLURM_", "OMP_"))}
    return {**kept, **variables}


def most_threads(skelkern, *arguments, **variables):
    most = 0
    with subprocess.Popen(skelkern.command(*arguments), env=environment(**variables)) as run:
        while run.poll() is None:
            most = max(most, len(os.listdir(f"/proc/{run.pid}/task")))
            time.sleep(0.002)
    assert run.returncode == 0
    return most


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="there is only one core")
@pytest.mark.parametrize("variable", ["OMP_NUM_THREADS", "SLURM_CPUS_PER_TASK"])
def test_the_jobs_cores_are_the_default(skelkern, synthetic, tmp_path, variable):
    arguments = ("train", synthetic, "-o", tmp_path / "model.h5")
    assert most_threads(skelkern, *arguments, **{variable: "1"}) == 1
    assert most_threads(skelkern, *arguments, "--threads", 2, **{variable: "1"}) == 2


@pytest.mark.parametrize("variables", [
    {"SLURM_MEM_PER_NODE": "30"}, {"SLURM_MEM_PER_CPU": "10", "SLURM_CPUS_PER_TASK": "3"},
])
def test_slurms_memory_is_the_ceiling(skelkern, synthetic, variables):
    assert "may use 20.0 MB" in skelkern.error("evaluate", synthetic, env=environment(**variables))


@unsanitised
@pytest.mark.parametrize("limit", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
def test_a_low_ulimit_ends_in_a_model_or_a_figure(skelkern, synthetic, tmp_path, limit):
    codes = set()
    for megabytes in (*range(80, 340, 20), 600):
        def lower(size=megabytes * 10**6):
            resource.setrlimit(limit, (size, size))

        command = skelkern.command("train", synthetic, "--threads", 2, "-o", tmp_path / "model.h5")
        done = subprocess.run(command, preexec_fn=lower, capture_output=True, text=True, timeout=99)
        codes.add(done.returncode)
        assert done.returncode != 1 or re.search(r"needs [\d.]+ MB", done.stderr), done.stderr
    assert codes - {127} == {0, 1}  # 127 if the program cannot even be loaded


@pytest.fixture(scope="module")
def folder(skelkern, tmp_path_factory):
    path = tmp_path_factory.mktemp("limits")
    skelkern("synth", "--classes", 5, "--subjects", 4, "--clips", 200, "-o", path / "a.h5")
    skelkern("synth", "--classes", 5, "--subjects", 4, "--seed", 2, "-o", path / "b.h5")
    skelkern("train", path / "b.h5", "-o", path / "model.h5")
    skelkern("extract", path / "b.h5", "-o", path / "features.h5")
    return path


# A process starts with its parent's peak, so a small one stands between.
PEAK = """import resource, subprocess, sys
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)"""


@unsanitised
@pytest.mark.parametrize("command", [
    "extract a.h5 -o out.h5", "merge features.h5 -o out.h5", "predict model.h5 a.h5",
    "train a.h5 -o out.h5", "evaluate a.h5 --preset sparse --protocol odd-even",
    "compare a.h5 --only orders --protocol odd-even", "few-shot a.h5 --preset sck --episodes 4",
    "few-shot a.h5 --preset sck --episodes 4 --set classifier.kind=subspace",
    "adapt a.h5 b.h5 --preset sck --episodes 2", "adapt a.h5 b.h5 --preset sck -o out.h5",
])
def test_each_verb_names_the_memory_that_it_needs_and_keeps_to_it(skelkern, folder, command):
    megabytes = 10
    while True:
        words = skelkern.command(*command.split(), "--threads", 16, "--memory", f"{megabytes}M")
        done = subprocess.run([sys.executable, "-c", PEAK, *words], cwd=folder,
                              capture_output=True, text=True)
        if done.returncode == 0:
            break
        needed = int(re.search(r"--memory (\d+)M would do", done.stderr)[1])
        assert needed > megabytes
        megabytes = needed
    assert int(done.stdout) * 1024 < megabytes * 10**6


DEEP_KEY = ".".join("a" * 30_000)


@pytest.mark.parametrize("text, complaint", [
    (f"{DEEP_KEY} = 1", "29999 dots in one line; the limit is 4096"),
    (f'"#".{DEEP_KEY} = 1', "30000 dots in one line"),
    ("x = [\n" + f"{{{DEEP_KEY[:7999]} = [\n" * 20 + "]}" * 20 + "]", "dots in all"),
    ('[tune]\n"' + DEEP_KEY.replace(".", "\\u002E") + '" = [1]', "29999 dots"),
], ids=["plain", "after a quoted hash", "over many lines", "as escapes"])
def test_a_recipe_that_nests_too_deeply_is_refused(skelkern, tmp_path, text, complaint):
    (tmp_path / "deep.toml").write_text(f'descriptor = [{{kind = "sck"}}]\n{text}\n')
    assert complaint in skelkern.error("recipe", "--config", tmp_path / "deep.toml", code=2)


@pytest.mark.parametrize("setting", [f"{DEEP_KEY}=1", f"a={{{DEEP_KEY}=1}}"], ids=["key", "value"])
def test_a_setting_that_nests_too_deeply_is_refused(skelkern, setting):
    assert "the limit is 4096" in skelkern.error("recipe", "--set", setting, code=2)


def test_a_feature_files_recipe_that_nests_too_deeply_is_refused(skelkern, folder, tmp_path):
    features = shutil.copy(folder / "features.h5", tmp_path)
    with h5py.File(features, "r+") as file:
        del file["recipe"]
        file["recipe"] = f"{DEEP_KEY} = 1"
    assert "features.h5: 29999 dots" in skelkern.error("evaluate", features)
