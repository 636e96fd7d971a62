"""The package gives the command line's results, and the two exchange their files."""

import html
import pickle
import re

import h5py
import numpy as np
import pytest
from stand_ins import SIZE, in_shares

import skelkern
from skelkern import SkeletonClassifier


def labels_in(answer):
    return [prediction["label"] for prediction in answer["predictions"]]


def scores_in(answer):
    return pytest.approx([prediction["score"] for prediction in answer["predictions"]], abs=1e-5)


def compare_on_odd_and_even(command, path, tmp_path, odd, even):
    command("train", path, "--subjects", odd, "-o", tmp_path / "command.h5")
    expected = command.json("predict", tmp_path / "command.h5", path, "--subjects", even)
    train, test = skelkern.read(path, subjects=odd), skelkern.read(path, subjects=even)
    model = SkeletonClassifier(layout=train.layout)
    model.fit(train.clips, train.labels, groups=train.subjects).save(tmp_path / "package.h5")
    for own in (model, skelkern.load(tmp_path / "command.h5")):
        assert list(own.predict(test.clips)) == labels_in(expected)
        assert own.predict_proba(test).max(axis=1) == scores_in(expected)
    assert command.json("predict", tmp_path / "package.h5", path, "--subjects", even) == expected


def test_synthetic_clips_get_the_same_answers(command, clips_file, tmp_path):
    compare_on_odd_and_even(command, clips_file, tmp_path, "1,3", "2,4")


def test_msr_gets_the_same_answers(command, real_data, tmp_path):
    compare_on_odd_and_even(command, real_data / "msr_action3d", tmp_path, "1,3,5,7,9",
                            "2,4,6,8,10")


def test_a_dataset_gives_the_same_model_file(command, same_blas, sessions, tmp_path):
    command("train", sessions, "--preset", "sck", "--rate", 30, "-o", tmp_path / "command.h5")
    SkeletonClassifier("sck").fit(skelkern.read(sessions, rate=30)).save(tmp_path / "package.h5")
    assert (tmp_path / "package.h5").read_bytes() == (tmp_path / "command.h5").read_bytes()


def test_a_model_of_arrays_reads_their_files_alike(command, data, tmp_path):
    arrays = [in_shares(clip) for clip in data.clips]
    (tmp_path / "clips").mkdir()
    for index, array in enumerate(arrays):
        np.save(tmp_path / f"clips/{index}.npy", array)
    model = SkeletonClassifier("sck", layout="mediapipe-pose", picture_size=SIZE, streaming=False)
    model.fit(arrays[::2], data.labels[::2]).save(tmp_path / "model.h5")
    answer = command.json("predict", tmp_path / "model.h5", tmp_path / "clips")
    assert model.predict_proba(arrays).max(axis=1) == scores_in(answer)
    again = skelkern.read(tmp_path / "clips", model=model)
    assert model.predict_proba(again).max(axis=1) == scores_in(answer)


def test_features_are_the_rows_that_extract_writes(command, same_blas, clips_file, data, tmp_path):
    command("extract", clips_file, "-o", tmp_path / "features.h5")
    with h5py.File(tmp_path / "features.h5") as file:
        assert np.array_equal(skelkern.SkeletonFeatures().fit_transform(data), file["features"])


def test_read_takes_the_input_options_as_keywords(command, clips_file, tmp_path):
    renamed = tmp_path / "renamed.csv"
    renamed.write_text(clips_file.read_text().replace("label", "what", 1))
    info = command.json("info", renamed, "--column", "label=what", "--subjects", "1,3",
                        "--window", 10, "--stride", 10, "--units", "cm", "--mirror", "yes")
    data = skelkern.read(renamed, column={"label": "what"}, subjects=[1, 3], window=10, stride=10,
                         units="cm", mirror=True)
    assert (len(data), sorted(set(data.labels))) == (info["clips"], sorted(info["classes"]))
    assert (set(data.subjects), list(data.layout.joints)) == ({"1", "3"}, info["joint_names"])
    plain = skelkern.read(clips_file).clips[0][:10]
    assert data.clips[0] == pytest.approx(plain * [-0.01, 0.01, 0.01], nan_ok=True)
    assert list(pickle.loads(pickle.dumps(data)).names) == list(data.names)


def test_every_input_option_of_the_command_line_is_a_keyword(command, clips_file):
    section = command("info", "--help").split("Input:")[1].split("\n\n")[0]
    names = [name.replace("-", "_") for name in re.findall(r"^  --([a-z-]+)", section, re.M)]
    assert "skip_bad" in names
    assert len(skelkern.read(clips_file, **dict.fromkeys(names))) == 32
    with pytest.raises(TypeError, match="skip_bad"):
        skelkern.read(clips_file, skip=True)


def test_a_bad_file_is_named_with_its_line_and_pythons_setting(clips_file, tmp_path):
    lines = clips_file.read_text().splitlines()
    (tmp_path / "good.csv").write_text("\n".join(lines))
    (tmp_path / "bad.csv").write_text("\n".join([*lines[:2], lines[2].replace(".", "\x1b", 1),
                                                 *lines[3:]]))
    with pytest.raises(ValueError, match=r"bad.csv:3: .*skip_bad=True") as caught:
        skelkern.read(tmp_path)
    assert "\x1b" not in str(caught.value)
    with pytest.warns(skelkern.SkelkernWarning, match="bad.csv"):
        assert [name for name, _ in skelkern.read(tmp_path, skip_bad=True).skipped] == ["bad.csv"]
    with pytest.raises(FileNotFoundError):
        skelkern.read(tmp_path / "absent")
    with pytest.raises(ValueError, match="good.csv"):
        skelkern.load(tmp_path / "good.csv")


def test_evaluate_gives_the_same_figures_and_page(command, same_blas, clips_file, data, tmp_path):
    expected = command.json("evaluate", clips_file, "--preset", "sck", "--folds", 2, "--set",
                            "descriptor.order=2", "--report", tmp_path / "command.html")
    result = skelkern.evaluate(data, preset="sck", folds=2, settings={"descriptor.order": 2})
    assert result.figures == expected and result.accuracy == expected["accuracy"]
    result.save_report(tmp_path / "package.html")
    page = (tmp_path / "command.html").read_text("utf-8")
    assert (tmp_path / "package.html").read_text("utf-8") == page
    assert html.unescape(re.fullmatch('<iframe sandbox=.* srcdoc="([^"<]*)"></iframe>',
                                      result._repr_html_())[1]) == page


def test_evaluate_gives_tables(data):
    result = skelkern.evaluate([np.asarray(clip) for clip in data], data.labels, data.subjects,
                               layout=data.layout, preset="sck", train_subjects=[1], report=False)
    answers = result.predictions
    assert len(answers) == 24 and (answers.label == answers.truth).mean() == result.accuracy
    assert list(answers.truth) == [data.labels[int(name.split()[1])] for name in answers["clip"]]
    for (truth, label), count in answers.groupby(["truth", "label"]).size().items():
        assert result.confusion.loc[truth, label] == count
    assert list(result.subjects.index) == ["2", "3", "4"]
    assert result.classes.tested.sum() == result.splits.test_clips.sum() == 24
    assert pickle.loads(pickle.dumps(result)).figures == result.figures
    assert result._repr_html_() is None and "accuracy=" in repr(result)


def test_evaluate_takes_numbers_and_whole_recordings(command, same_blas, sessions, data):
    lengths = [len(clip) for clip in data]
    assert skelkern.evaluate(data, lengths, numeric=True, folds=2).correlation > 0.5
    expected = command.json("evaluate", sessions, "--recordings", "--train-subjects", "1,2")
    assert skelkern.evaluate(sessions, recordings=True, train_subjects=[1, 2]).figures == expected


def test_the_versions_agree(command, pytestconfig):
    stated = re.search('^version = "(.*)"', (pytestconfig.rootpath / "pyproject.toml").read_text(),
                       re.M)[1]
    assert command("--version").split()[-1] == skelkern.__version__ == stated
