"""The report and the viewer, in headless Chromium."""

import base64
import os

import numpy as np
import pytest
from browsing import data_of, webdriver

QUICK = ("--preset", "textbook-dck")
MARKUP = "</script><img src=x onerror=alert(1)><!-- & {{data}} 手"


def levels_of(motion, layout):
    levels = np.frombuffer(base64.b64decode(motion["levels"] + "=="), "<u2")
    return levels.reshape(-1, motion["people"], len(layout["joints"]), layout["axes"])


def test_the_report_shows_the_figures_and_explains_the_mistakes(skelkern, page, tmp_path):
    clips, report = tmp_path / "clips.h5", tmp_path / "report.html"
    skelkern("synth", "-o", clips, "--classes", 6, "--subjects", 4, "--frames", 8, "--noise", 20)
    result = skelkern.json("evaluate", clips, *QUICK, "--protocol", "loso", "--report", report)
    predictions = [entry for split in result["splits"] for entry in split["predictions"]]
    wrong = {entry["clip"] for entry in predictions if entry["label"] != entry["truth"]}
    for verdict in data_of(report)["verdicts"]:
        assert sum(verdict["shares"]) > 0, "the predicted class leads its rival"

    page.open(report)
    assert f"{100 * result['accuracy']:.1f}%" in page.text("header")
    assert result["protocol_description"] in page.text("header")
    assert page.text(".status").endswith(f"of {len(wrong)}")
    assert {thumbnail.get_attribute("title") for thumbnail in page.all(".thumbnail")} <= wrong
    assert "They sum to the margin" in page.text(".beside")
    assert page.ink()[0] > 0.005

    matrix = page.all(".matrix canvas")[0]
    corner = matrix.size["width"] // 2 - 8
    page.ink(".matrix canvas")
    actions = webdriver.ActionChains(page.driver)
    actions.move_to_element(matrix).move_by_offset(corner, corner).click().perform()
    last = result["classes"][-1]["label"]
    assert page.text(".readout").startswith(f"{last} taken for {last}")
    assert len(page.all(".thumbnail")) == result["confusion"][-1][-1]


def test_the_report_does_not_depend_on_the_threads(skelkern, synthetic, tmp_path):
    for threads in (1, 2):
        options = ("--protocol", "all-halves", "--threads", threads)
        skelkern("evaluate", synthetic, *QUICK, *options, "--report", tmp_path / f"{threads}.html")
    assert data_of(tmp_path / "1.html") == data_of(tmp_path / "2.html")


def test_the_viewer_plays_scrubs_and_turns(skelkern, synthetic, page, tmp_path):
    skelkern("view", synthetic, "-o", tmp_path / "view.html")
    page.open(tmp_path / "view.html")
    assert page.ink(index=1)[0] > 0.005, "the prepared figure is drawn"
    page.click("Play")
    assert len({page.ink()[1] for _ in range(4)}) > 1, "it plays"
    page.slide("Frame", 0)
    first = page.ink()
    assert page.ink() == first, "scrubbing pauses"
    page.slide("Frame", 7)
    later = page.ink()
    assert later != first
    assert page.text(".counter") == "frame 7"
    page.slide("Turn", 2)
    assert page.ink() != later


def test_the_viewer_holds_the_clips_own_coordinates(skelkern, synthetic, tmp_path):
    skelkern("view", synthetic, "-o", tmp_path / "view.html")
    data = data_of(tmp_path / "view.html")
    clip = data["clips"][5]
    table = np.genfromtxt(synthetic, delimiter=",", names=True, dtype=None, encoding="utf-8")
    rows = table[table["clip"] == clip["name"]]
    points = np.array([[rows[f"{j}_{a}"] for a in "xyz"] for j in data["layout"]["joints"]])
    points = points.transpose(2, 0, 1) - points.min(axis=(0, 2))
    drawn = levels_of(clip["raw"], data["layout"])[:, 0]
    np.testing.assert_allclose(drawn / 65534, points / points.max(), atol=1e-4)


@pytest.mark.parametrize("verb, option", [("view", "-o"), ("evaluate", "--report")])
def test_labels_and_names_stay_text(skelkern, edited, page, tmp_path, verb, option):
    def mark_up(row):
        row.update({key: MARKUP + row[key] for key in ("clip", "label", "subject")})

    skelkern(verb, edited(mark_up, "<b>.csv"), *QUICK, option, tmp_path / "page.html")
    page.open(tmp_path / "page.html")
    assert MARKUP in page.text()
    assert "<b>.csv" in page.text("h1")
    assert not page.all("img, h1 b")


def test_flat_clips_with_missing_joints_are_drawn(skelkern, edited, page, tmp_path):
    def flatten(row):
        for key in [key for key in row if key.endswith("_z")]:
            del row[key]
        row.update(hand_left_x="", hand_left_y="")

    path = tmp_path / "view.html"
    skelkern("view", edited(flatten), "--preset", "textbook-sck", "--up", "y", "-o", path)
    data = data_of(path)
    unseen = (levels_of(data["clips"][0]["raw"], data["layout"]) == 0xFFFF).any(axis=(0, 1, 3))
    assert list(np.array(data["layout"]["joints"])[unseen]) == ["hand_left"]
    page.open(path)
    assert page.ink()[0] > 0.005
    assert page.text("p.wrong"), "the recipe's refusal is shown"
    assert not page.all("[aria-label=Turn]")[0].is_displayed()


@pytest.mark.skipif("SKELKERN_SANITISED" in os.environ, reason="slow under the sanitisers")
def test_both_pages_stay_small_at_120_classes_and_thousands_of_clips(skelkern, page, tmp_path):
    clips, report, view = (tmp_path / name for name in ("clips.h5", "report.html", "view.html"))
    size = ("--clips", 2400, "--classes", 120, "--paired-classes", 26, "--frames", 6)
    skelkern("synth", "-o", clips, *size)
    skelkern("evaluate", clips, *QUICK, "--train-subjects", "1", "--report", report)
    page.open(report)
    assert len(page.all(".thumbnail")) == 12
    page.click("Enlarge")
    assert page.all(".matrix canvas")[0].size["width"] > 120 * 11
    page.click("Next")
    assert page.text(".status").startswith("13–24 of")

    shown = skelkern.json("view", clips, "--page-size", 4, "-o", view)["shown"]
    assert 120 < shown < 2400
    assert view.stat().st_size < 5e6
    data = data_of(view)
    assert len({clip["label"] for clip in data["clips"]}) == 120
    pair = next(clip for clip in data["clips"] if clip["raw"]["people"] == 2)
    page.open(view)
    assert f"room for {shown:,}" in page.text("header")
    page.all("[type=search]")[0].send_keys(pair["name"])
    assert "2 people" in page.text()


def test_the_timeline_plays_the_moment_that_is_clicked(skelkern, page, tmp_path):
    data, report = tmp_path / "data", tmp_path / "timeline.html"
    skelkern("synth", "-o", data, "--format", "utkinect", "--classes", 3, "--subjects", 3)
    skelkern("convert", data, "-o", tmp_path / "all.csv")
    text = (tmp_path / "all.csv").read_text().replace(",wave,", f",{MARKUP},")
    (tmp_path / "all.csv").write_text(text)
    result = skelkern.json("evaluate", tmp_path / "all.csv", "--recordings", "--train-subjects",
                           "1,2", "--report", report)
    page.open(report)
    assert f"{result['frame_f1']:.3f}" in page.text(".figures") and MARKUP in page.text()
    assert len(page.all(".recording")) == 2 and not page.all("img")
    first = page.ink(".timeline")
    page.all(".recording > div")[1].click()
    assert first[0] > 0.3 and page.ink(".timeline") != first and page.ink(".strip")[0] > 0.1

    recording = data_of(report)["recordings"][1]
    span, width = recording["truth"][1], page.all(".timeline")[0].size["width"]
    x = 130 + (span["from"] + 5) / recording["frames"] * (width - 130)
    page.driver.execute_script(
        """const canvas = document.querySelector(".timeline");
        const clientX = canvas.getBoundingClientRect().left + arguments[0];
        canvas.dispatchEvent(new MouseEvent("click", { clientX }));
        window.played = document.querySelector(".play").textContent;""", x)
    page.settle()
    assert page.driver.execute_script("return played") == "Pause"
    assert span["start"] <= int(page.text(".counter").split()[1]) < span["start"] + 120
    assert f"Labelled: {span['label']}" in page.text()


def test_the_report_says_what_mattered(skelkern, page, synthetic, tmp_path):
    report = tmp_path / "report.html"
    result = skelkern.json("evaluate", synthetic, "--protocol", "odd-even", "--report", report)
    page.open(report)
    assert page.text(".influences dd") == result["influences"][0]["about"]
    assert "which way the body faces" in page.text().split("Given no weight:")[1]
    assert f"{result['accuracy_interval'][0]:.1%} to" in page.text("header")


def test_the_report_of_numbers_plots_each_clip(skelkern, page, edited, tmp_path):
    def score(row):
        row["label"] = sum(row["clip"].encode()) % 17 / 4
        row["clip"] += MARKUP

    report = tmp_path / "report.html"
    result = skelkern.json("evaluate", edited(score), *QUICK, "--numeric", "--report", report)
    answers = [entry for split in result["splits"] for entry in split["predictions"]]
    page.open(report)
    assert f"{result['correlation']:.3f}" in page.text("header")
    points = page.all(".scatter circle")
    for axis, key, sign in (("cx", "truth", 1), ("cy", "value", -1)):
        places = sorted(sign * float(point.get_attribute(axis)) for point in points)
        assert np.corrcoef(places, sorted(entry[key] for entry in answers))[0, 1] > 0.99999
    worst = max(answers, key=lambda entry: abs(entry["value"] - entry["truth"]))
    assert worst["clip"] in page.text(".pair") and page.ink()[0] > 0
    page.driver.execute_script("arguments[0].onclick()", points[0])
    assert worst["clip"] not in page.text(".pair")
