"""The pages' jobs on a phone, by touch, and with the keyboard alone."""

import pytest
from browsing import data_of, webdriver

Keys = webdriver.common.keys.Keys
QUICK = ("--preset", "textbook-dck")
PHONE = {"width": 390, "height": 700, "deviceScaleFactor": 1, "mobile": True}
LONG = "a_label_that_is_rather_long_and_has_no_spaces_in_it_"
CONTROLS = "button, select, input, summary, [tabindex]"
# What reaches past the screen's sides, or past the box that holds it. The matrix may scroll.
CUT_OFF = """
return [...document.querySelectorAll("body *")].filter((node) => {
  const { left, right, width } = node.getBoundingClientRect();
  if (!width || node.closest(".matrix, svg, select, input")) return false;
  return left < 0 || right > 390.5 || (node.clientWidth && node.scrollWidth > node.clientWidth + 1);
}).map((node) => node.outerHTML.slice(0, 80));
"""
ON_SCREEN = """
const { top, bottom } = arguments[0].getBoundingClientRect();
return top >= -1 && bottom <= innerHeight + 1;
"""
FOCUS_SHOWS = """
const { outlineStyle, outlineWidth } = getComputedStyle(document.activeElement);
const { top, bottom } = document.activeElement.getBoundingClientRect();
return outlineStyle === "solid" && parseFloat(outlineWidth) >= 2 && bottom > 0 && top < innerHeight;
"""


@pytest.fixture(scope="module")
def pages(skelkern, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    clips, scored, sessions = folder / "clips.csv", folder / "scored.csv", folder / "sessions"
    skelkern("synth", "-o", clips, "--classes", 14, "--subjects", 2, "--frames", 12, "--noise", 20)
    header, *rows = [line.split(",") for line in clips.read_text().splitlines()]
    for path, label in [(clips, lambda row: LONG + row[1]), (scored, lambda row: len(row[1]))]:
        path.write_text("\n".join([",".join(header)] + [
            ",".join([LONG + row[0], str(label(row)), *row[2:]]) for row in rows]))
    skelkern("synth", "-o", sessions, "--format", "utkinect", "--classes", 2, "--subjects", 2)
    skelkern("evaluate", clips, *QUICK, "--report", folder / "report.html")
    skelkern("evaluate", scored, *QUICK, "--numeric", "--report", folder / "numbers.html")
    skelkern("view", clips, "-o", folder / "viewer.html")
    skelkern("evaluate", sessions, "--recordings", "--train-subjects", 1, "--report",
             folder / "timeline.html")
    return folder


@pytest.fixture
def phone(page):
    page.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
    yield page
    page.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def tap(page, node, x=None, y=None):
    """Where it now is on the screen: in its middle, or so far from its corner."""
    box = page.driver.execute_script("return arguments[0].getBoundingClientRect().toJSON()", node)
    place = {"x": box["x"] + (box["width"] / 2 if x is None else x),
             "y": box["y"] + (box["height"] / 2 if y is None else y)}
    assert 0 <= place["x"] < PHONE["width"] and 0 <= place["y"] < PHONE["height"]
    for kind, points in [("touchStart", [place]), ("touchEnd", [])]:
        page.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                    {"type": kind, "touchPoints": points})
    page.settle()


def press(page, *keys):
    webdriver.ActionChains(page.driver, duration=0).send_keys(*keys).perform()
    page.settle()
    return page.driver.switch_to.active_element


def tab_to(page, selector):
    target = page.all(selector)[0]
    assert any(press(page, Keys.TAB) == target for _ in range(80)), selector


def on_screen(page, selector):
    return page.driver.execute_script(ON_SCREEN, page.all(selector)[0])


@pytest.mark.parametrize("name", ["report", "numbers", "viewer", "timeline"])
def test_nothing_is_cut_off_on_a_phone(phone, pages, name):
    phone.open(pages / f"{name}.html")
    phone.driver.execute_script("document.querySelector('details')?.setAttribute('open', '')")
    assert phone.driver.execute_script("return innerWidth") == 390
    assert phone.driver.execute_script(CUT_OFF) == []


def test_a_finger_goes_from_a_cell_to_its_clips_and_to_any_frame(phone, pages):
    data = data_of(pages / "report.html")
    phone.open(pages / "report.html")
    phone.click("Enlarge")
    matrix, cell = phone.all(".matrix canvas")[0], phone.all(".cell")[0].size["width"]
    assert cell >= 24
    row = len(data["confusion"]) - 1
    column = max(range(row + 1), key=data["confusion"][row].__getitem__)
    phone.driver.execute_script(
        "arguments[0].scrollIntoView(); arguments[0].scrollLeft = arguments[1]",
        phone.all(".matrix")[0], column * cell)
    side = matrix.size["width"]
    tap(phone, matrix, side - (row - column + 0.5) * cell, side - cell / 2)
    assert len(phone.all(".thumbnail")) == data["confusion"][row][column]
    assert data["classes"][row]["label"] in phone.text(".thumbnail")

    assert on_screen(phone, ".thumbnail")
    tap(phone, phone.all(".thumbnail")[0])
    assert on_screen(phone, ".stage canvas") and on_screen(phone, "[aria-label=Frame]")
    tap(phone, phone.all("[aria-label=Frame]")[0], x=3)
    seen = [phone.text(".counter")]
    for _ in range(int(phone.all("[aria-label=Frame]")[0].get_attribute("max"))):
        tap(phone, phone.all("[aria-label='Frame after']")[0])
        seen.append(phone.text(".counter"))
    assert seen == [f"frame {number}" for number in range(len(seen))] and len(seen) > 5
    tap(phone, phone.all(".leave")[0])
    assert on_screen(phone, ".thumbnail")


def test_the_viewer_shows_a_tapped_clip_with_its_controls(phone, pages):
    phone.open(pages / "viewer.html")
    thumbnail = phone.all(".thumbnail")[3]
    tap(phone, thumbnail)
    assert phone.text(".leave + div h2") == thumbnail.get_attribute("title")
    assert all(on_screen(phone, part) for part in (".stage canvas", "[aria-label=Frame]", ".play"))


@pytest.mark.parametrize("name", ["report", "numbers", "viewer", "timeline"])
def test_tab_reaches_every_control_and_shows_where_it_is(page, pages, name):
    page.open(pages / f"{name}.html")
    controls = page.driver.execute_script(
        "return [...document.querySelectorAll(arguments[0])]"
        ".filter((node) => node.offsetParent && !node.disabled)", CONTROLS)
    assert len(controls) > 10
    for control in controls:
        assert press(page, Keys.TAB) == control
        assert page.driver.execute_script(FOCUS_SHOWS), control.get_attribute("outerHTML")[:80]


def test_the_keyboard_goes_from_a_cell_to_its_clips_and_to_any_frame(page, pages):
    data = data_of(pages / "report.html")
    labels, counts = [row["label"] for row in data["classes"]], data["confusion"]
    column = max(range(len(labels)), key=counts[2].__getitem__)
    page.open(pages / "report.html")
    tab_to(page, ".cell")
    press(page, Keys.PAGE_UP * 2, Keys.HOME, Keys.ARROW_DOWN * 2, Keys.ARROW_RIGHT * column)
    assert page.text(".readout").startswith(
        f"{labels[2]} taken for {labels[column]}: {counts[2][column]} of")
    assert press(page, Keys.ENTER) == page.all(".thumbnail")[0]
    assert len(page.all(".thumbnail")) == counts[2][column]

    tab_to(page, "[aria-label=Frame]")
    press(page, Keys.HOME, Keys.ARROW_RIGHT * 3)
    assert page.text(".counter") == "frame 3"
    before = page.ink()
    tab_to(page, "[aria-label=Tilt]")
    press(page, Keys.END)
    assert page.ink() != before


def test_the_focus_survives_the_last_page_of_clips(page, pages):
    page.open(pages / "viewer.html")
    tab_to(page, ".status + button + button")
    assert press(page, Keys.ENTER * 4).text == "Previous"
    assert page.text(".status") == "49–56 of 56"


def test_the_key_names_the_deciding_joints_in_order_as_the_figure_does(page, pages):
    data = data_of(pages / "report.html")
    page.open(pages / "report.html")
    page.driver.execute_script("""
        window.written = [];
        const { fillText } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
          if (this.canvas.closest(".stage")) written.push(text);
          fillText.call(this, text, ...rest);
        };""")
    thumbnail = page.all(".thumbnail")[1]
    thumbnail.click()
    shares = next(verdict["shares"] for verdict in data["verdicts"]
                  if verdict["name"] == thumbnail.get_attribute("title"))
    ranked = sorted(zip(data["model_joints"], shares), key=lambda entry: -abs(entry[1]))
    expected = [f"{rank}. {' '.join(joint.split('_')[::-1])}"
                for rank, (joint, share) in enumerate(ranked[:8], 1) if share]
    listed = [node.text for node in page.all(".shares > :nth-child(3n + 1)")]
    assert listed[:len(expected)] == expected
    assert set(page.driver.execute_script("return written")) == set(expected) != set()
