"""Headless Chromium, for the tests of pages."""

import json
import os
import re
import shutil

import pytest

webdriver = pytest.importorskip("selenium.webdriver")

# Drawn pixels, as a share of the canvas, and a digest of them.
INK = """
const canvas = document.querySelectorAll(arguments[0])[arguments[1]];
const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
copy.drawImage(canvas, 0, 0);
const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
const drawn = data.filter((value, i) => i % 4 === 3 && value > 0).length;
return [4 * drawn / data.length, data.reduce((sum, value) => (31 * sum + value) | 0, 0)];
"""
SLIDE = """
arguments[0].value = arguments[1];
arguments[0].dispatchEvent(new Event("input"));
"""


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path):
        self.driver.get(path.as_uri())
        self.settle()

    def settle(self):
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def text(self, selector="body"):
        return self.all(selector)[0].text

    def click(self, words):
        self.driver.find_element("xpath", f"//button[.='{words}']").click()

    def slide(self, name, value):
        self.driver.execute_script(SLIDE, self.all(f"[aria-label={name}]")[0], value)

    def ink(self, selector=".stage canvas", index=0):
        self.driver.execute_script("arguments[0].scrollIntoView()", self.all(selector)[index])
        self.settle()
        self.settle()
        return self.driver.execute_script(INK, selector, index)


def start_browser(profile):
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = (
        "headless disable-gpu disable-quic no-first-run disable-background-networking "
        "disable-component-update disable-sync disable-dev-shm-usage window-size=1400,1000 "
        "force-prefers-reduced-motion"  # the pages then start paused, which spares the processor
    ).split()
    flags += [f"user-data-dir={profile}"]
    flags += ["no-sandbox"] if os.geteuid() == 0 else []
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    return webdriver.Chrome(service=service, options=options)


def data_of(path):
    return json.loads(re.search('application/json">(.*?)</script>', path.read_text("utf-8"))[1])
