"""How the package shares a process: the GIL, Ctrl-C, threads, forks, and other libraries."""

import _thread
import sys
import threading
import warnings

import numpy as np
import pytest

import skelkern
from skelkern import _running

SET_UP = """
import os, sys, threading, numpy as np
data = skelkern.read(sys.argv[1])
def work(n_jobs=None):
    model = skelkern.SkeletonClassifier("sck", streaming=False, n_jobs=n_jobs).fit(data)
    return model.predict_proba(data)
"""


def test_other_threads_run_python_during_the_work(data):
    """A thread that holds the GIL does not give it up unasked, with so long a switch interval."""
    turns, stop = [], threading.Event()

    def spin():
        while not stop.wait(0.001):
            turns.append(1)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    other = threading.Thread(target=spin)
    other.start()
    try:
        skelkern.SkeletonClassifier().fit(data)
    finally:
        stop.set()
        sys.setswitchinterval(interval)
    other.join()
    assert len(turns) > 10


def test_ctrl_c_ends_a_fit_before_its_last_stage(data, model, monkeypatch):
    stages = []

    def interrupt(run, stage, done, total):
        stages.append(stage)
        _thread.interrupt_main()

    estimator = skelkern.SkeletonClassifier()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_running.Run, "progress", interrupt)
        estimator.fit(data)
    assert len(stages) == 1 and not hasattr(estimator, "classes_")
    assert np.array_equal(estimator.fit(data).predict_proba(data), model.predict_proba(data))


def test_a_real_signal_stops_work_that_would_take_hours(python):
    script = """
import os, signal, threading, numpy as np, skelkern
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    skelkern.tensor.distances(np.broadcast_to(np.eye(48), (6000, 48, 48)), metric="airm")
except KeyboardInterrupt:
    print("stopped")
"""
    assert python("-c", script) == "stopped\n"  # and the process has ended, so the work has too


def test_the_interpreter_ends_cleanly_while_a_daemon_thread_works(python, clips_file):
    script = "import skelkern, time" + SET_UP + """
threading.Thread(target=lambda: [work() for _ in range(1000)], daemon=True).start()
time.sleep(0.3)
print("end")
"""
    assert python("-c", script, clips_file) == "end\n"


def test_progress_goes_through_tqdm_if_asked_or_on_a_terminal(data, capfd):
    skelkern.SkeletonClassifier().fit(data)
    assert capfd.readouterr() == ("", "")
    skelkern.SkeletonFeatures("sck", verbose=True).fit_transform(data)
    assert "%|" in capfd.readouterr().err


def test_a_warning_can_be_made_an_error(data):
    with warnings.catch_warnings(), pytest.raises(skelkern.SkelkernWarning, match="no label"):
        warnings.simplefilter("error")
        skelkern.SkeletonClassifier().fit(data.clips, [None, *data.labels[1:]])


@pytest.mark.parametrize("imports", ["skelkern, numpy, scipy.linalg, h5py",
                                     "h5py, scipy.linalg, numpy, skelkern"])
def test_thread_settings_and_hdf5_are_left_as_they_were(python, clips_file, tmp_path, imports):
    script = f"import {imports}, pickle, threadpoolctl, joblib" + SET_UP + """
def settings():
    return threadpoolctl.threadpool_info(), dict(os.environ), os.sched_getaffinity(0)

def with_h5py(index):
    model.save(f"{index}.h5")
    with h5py.File(f"{index}.h5") as file:
        file.visititems(lambda name, item: dict(item.attrs) and None)
    pickle.loads(pickle.dumps(skelkern.load(f"{index}.h5")))
    skelkern.Stream(model).push(data.clips[0][0])
    return work()

for limit in (None, 1):
    with threadpoolctl.threadpool_limits(limit):
        before = settings()
        model = skelkern.SkeletonClassifier("sck").fit(data)
        answers = joblib.Parallel(4, backend="threading")(map(joblib.delayed(with_h5py), range(8)))
        assert settings() == before
    assert all(np.array_equal(answer, answers[0]) for answer in answers)
print("same")
"""
    assert python("-c", script, clips_file, cwd=tmp_path) == "same\n"


def test_importing_it_changes_no_thread_setting(python):
    script = """
import os, numpy, scipy.linalg, sklearn.base, threadpoolctl
before, environment = threadpoolctl.threadpool_info(), dict(os.environ)
import skelkern
print(all(one in threadpoolctl.threadpool_info() for one in before), environment == os.environ)
"""
    assert python("-c", script) == "True True\n"


@pytest.mark.parametrize("backend", ["loky", "multiprocessing"])
def test_worker_processes_answer_alike_after_the_parent_has_used_its_threads(
        python, clips_file, backend):
    script = "import skelkern, joblib" + SET_UP + f"""
first = work(2)
answers = joblib.Parallel(2, backend={backend!r})(joblib.delayed(work)(2) for _ in range(4))
print(all(np.array_equal(answer, first) for answer in answers))
"""
    assert python("-c", script, clips_file) == "True\n"


def test_it_keeps_to_the_threads_that_a_worker_is_allowed(python, clips_file):
    script = "import skelkern, time" + SET_UP + """
def threads_added(n_jobs):
    counts, done = [], threading.Event()
    def watch():
        while not done.wait(0.0005):
            counts.append(len(os.listdir("/proc/self/task")))
    watcher = threading.Thread(target=watch)
    watcher.start()
    before = len(os.listdir("/proc/self/task"))
    skelkern.SkeletonClassifier(n_jobs=n_jobs).fit(data)
    done.set()
    watcher.join()
    return sorted(counts)[len(counts) * 9 // 10] - before  # an ended thread stays listed a moment
print(threads_added(None), threads_added(3) >= 3)
"""
    assert python("-c", script, clips_file, OMP_NUM_THREADS="1") == "1 True\n"
