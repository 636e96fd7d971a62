"""The Python of the README and the manual is run as it stands, and the package documents itself."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest
from stand_ins import in_shares, one_after_another, rated

import skelkern

ROOT = Path(__file__).resolve().parents[2]


def blocks_of(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.fixture
def folder(data, tmp_path):
    """my_clips/CLASS/PERSON_TAKE.npy, as MediaPipe's poses."""
    for index, (clip, label, person) in enumerate(zip(data, data.labels, data.subjects)):
        (tmp_path / "my_clips" / label).mkdir(parents=True, exist_ok=True)
        np.save(tmp_path / f"my_clips/{label}/p{person}_{index}.npy", rated(in_shares(clip)))
    return tmp_path


def test_the_readmes_example_trains_predicts_and_saves(python, command, folder, data):
    (example,) = blocks_of("README.md")
    assert len(example.splitlines()) <= 10
    assert example in "".join((ROOT / "README.md").read_text("utf-8").splitlines(True)[:30])
    assert min(data.labels) in python("-c", example, cwd=folder)
    assert command.json("predict", folder / "model.h5", folder / "my_clips")["accuracy"] == 1


CAMERA = """
import sys, numpy as np
from types import SimpleNamespace as Object
from unittest.mock import MagicMock
sys.path.insert(0, sys.argv[1])
import stand_ins
pictures = iter([*((True, frame) for frame in np.load("camera.npy")), (False, None)])
cv2 = sys.modules["cv2"] = MagicMock(cvtColor=lambda picture, code: picture)
cv2.VideoCapture().read = lambda: next(pictures)
mediapipe = sys.modules["mediapipe"] = MagicMock(Image=lambda image_format, data: data)
mediapipe.tasks.vision.PoseLandmarker.create_from_model_path().detect = stand_ins.pose_task
"""


def test_the_guide_leads_from_arrays_to_a_live_classifier(python, folder, data):
    """MediaPipe and OpenCV are stand-ins that replay synthetic poses."""
    np.save(folder / "camera.npy", one_after_another([in_shares(clip) for clip in data[:3]]))
    np.save(folder / "monday.npy", rated(np.load(folder / "camera.npy")))
    script = CAMERA + "".join(blocks_of("docs/guides/python.md"))
    printed = python("-c", script, Path(__file__).parent, cwd=folder)
    assert re.findall("^Saw (.*) at", printed, re.M) == list(data.labels[:3])
    assert (folder / "report.html").exists()


@pytest.mark.parametrize("page", ["docs/python.md", "docs/tensors.md"])
def test_the_references_code_runs(python, folder, page):
    assert python("-c", "".join(blocks_of(page)), cwd=folder)


def test_every_public_name_has_a_docstring_that_names_its_parameters():
    things = [getattr(module, name) for module in (skelkern, skelkern.tensor)
              for name in module.__all__ if name[0] != "_"]
    things += [method for kind in things if inspect.isclass(kind)
               for name, method in inspect.getmembers(kind, inspect.isfunction)
               if name[0] != "_" and name != "set_params" and "skelkern" in method.__module__]
    assert len(things) > 40 and (Path(skelkern.__file__).parent / "py.typed").exists()
    for thing in things:
        assert thing.__doc__, thing
        if inspect.isfunction(thing) or "Parameters" in thing.__doc__:
            for name in set(inspect.signature(thing).parameters) - {"self"}:
                assert re.search(rf"^ *(\w+, )*\**{name}\b", thing.__doc__, re.M), (thing, name)
