"""demo, evaluate, train, predict and recipe, on synthetic clips."""

import os
import re
import shutil
import statistics

import pytest

QUICK = ("--preset", "textbook-sck")


def answers(predictions):
    return [(entry["clip"], entry["label"]) for entry in predictions]


def scores_of(predictions):
    return [entry["score"] for entry in predictions]


@pytest.fixture(scope="module")
def model(skelkern, synthetic, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.h5"
    skelkern("train", synthetic, *QUICK, "--subjects", "1,3", "-o", path)
    return path


@pytest.fixture(scope="module")
def muddled(skelkern, tmp_path_factory):
    """Clips so noisy that some are mistaken."""
    path = tmp_path_factory.mktemp("muddled") / "clips.h5"
    skelkern("synth", "-o", path, "--classes", 6, "--subjects", 4, "--frames", 8, "--noise", 20)
    return path


def test_the_demo_learns_and_says_that_it_is_synthetic(skelkern):
    text = skelkern("demo", *QUICK).stdout
    assert "synthetic" in text
    assert float(re.search(r"Accuracy ([\d.]+)%", text)[1]) > 50


@pytest.mark.parametrize("preset", ["textbook-sck", "textbook-dck", "default"])
def test_train_then_predict_gives_exactly_what_evaluate_does(skelkern, synthetic, tmp_path, preset):
    recipe = ("--preset", preset)
    split = skelkern.json("evaluate", synthetic, *recipe, "--train-subjects", "1,3")["splits"][0]
    trained = skelkern.json(
        "train", synthetic, *recipe, "--subjects", "1,3", "-o", tmp_path / "model.h5"
    )
    predicted = skelkern.json("predict", tmp_path / "model.h5", synthetic, "--subjects", "2,4")
    assert len(split["predictions"]) == 16
    assert answers(predicted["predictions"]) == answers(split["predictions"])
    expected_scores = pytest.approx(scores_of(split["predictions"]), abs=1e-4)
    assert scores_of(predicted["predictions"]) == expected_scores
    assert predicted["accuracy"] == split["accuracy"]
    assert trained["chosen"] == split["chosen"]


def test_one_thread_and_two_give_the_same_answers(skelkern, synthetic):
    one, two = (skelkern.json("evaluate", synthetic, "--threads", count) for count in (1, 2))
    assert one == two


def test_the_figures_follow_from_the_predictions(skelkern, muddled):
    result = skelkern.json("evaluate", muddled, *QUICK, "--protocol", "loso")
    shares = [
        statistics.mean(entry["label"] == entry["truth"] for entry in split["predictions"])
        for split in result["splits"]
    ]
    assert result["accuracy"] == pytest.approx(statistics.mean(shares))
    assert result["accuracy"] < 1
    assert result["spread"] == pytest.approx(statistics.stdev(shares))
    assert [split["test_subjects"] for split in result["splits"]] == [["1"], ["2"], ["3"], ["4"]]

    pairs = [(e["truth"], e["label"]) for split in result["splits"] for e in split["predictions"]]
    labels = [entry["label"] for entry in result["classes"]]
    assert result["confusion"] == [[pairs.count((a, b)) for b in labels] for a in labels]
    for entry in result["classes"]:
        right = pairs.count((entry["label"],) * 2)
        claimed = sum(said == entry["label"] for _, said in pairs)
        assert entry["recall"] == pytest.approx(right / entry["tested"])
        assert entry["precision"] == pytest.approx(right / max(claimed, 1))


def test_the_wrong_clips_are_named(skelkern, muddled):
    arguments = ("evaluate", muddled, *QUICK, "--protocol", "odd-even")
    predictions = skelkern.json(*arguments)["splits"][0]["predictions"]
    listed = skelkern(*arguments, "--all").stdout.split("Wrong clips")[1]
    for entry in predictions:
        assert (f"  {entry['clip']}  " in listed) == (entry["label"] != entry["truth"])


def test_top_ranks_the_classes_by_calibrated_score(skelkern, model, synthetic):
    for entry in skelkern.json("predict", model, synthetic, "--top", 9)["predictions"]:
        scores = [rank["score"] for rank in entry["top"]]
        assert len(scores) == 4
        assert scores == sorted(scores, reverse=True)
        assert sum(scores) == pytest.approx(1)
        assert entry["top"][0] == {"label": entry["label"], "score": entry["score"]}


def test_a_model_alone_labels_several_files(skelkern, model, synthetic, edited, tmp_path):
    unlabelled = edited(lambda row: row.update(label="", subject=""))
    shutil.copy(model, tmp_path / "alone.h5")
    both = skelkern.json("predict", "alone.h5", unlabelled, synthetic, cwd=tmp_path)["predictions"]
    assert answers(both[:32]) == answers(both[32:])
    assert "truth" not in both[0]
    assert both[0]["data"] == str(unlabelled)


def test_a_printed_recipe_means_the_same_as_a_config(skelkern, synthetic, tmp_path):
    changed = (*QUICK, "--set", "descriptor.gamma=0.5")
    text = skelkern("recipe", *changed).stdout
    assert "gamma = 0.5\n" in text
    (tmp_path / "mine.toml").write_text(text)
    by_file = skelkern.json("evaluate", synthetic, "--config", tmp_path / "mine.toml")
    assert by_file["splits"] == skelkern.json("evaluate", synthetic, *changed)["splits"]


def test_a_model_tells_its_recipe(skelkern, model):
    assert skelkern("recipe", model).stdout.endswith(skelkern("recipe", *QUICK).stdout)


def test_without_subjects_it_says_that_it_groups_by_recording(skelkern, edited):
    done = skelkern("evaluate", edited(lambda row: row.update(subject="")), *QUICK)
    assert "grouped by recording" in done.stderr
    assert "k-fold" in done.stdout


def test_every_command_has_help_with_examples(skelkern):
    commands = re.findall(r"^  ([a-z-]+)  +[A-Z]", skelkern("--help").stdout, re.MULTILINE)
    assert {"demo", "evaluate", "train", "predict", "recipe", "view"} <= set(commands)
    for command in commands:
        text = skelkern(command, "--help").stdout
        assert f"Examples:\n  skelkern {command}" in text
        assert "--threads" in text


def test_nothing_but_results_is_printed_when_there_is_no_terminal(skelkern, synthetic):
    assert skelkern("evaluate", synthetic, *QUICK).stderr == ""


def test_a_closed_pipe_ends_the_program_quietly(skelkern):
    reading, writing = os.pipe()
    os.close(reading)
    assert skelkern("recipe", stdout=writing, code=1).stderr == ""
    os.close(writing)
