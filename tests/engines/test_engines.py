"""A short visit in Firefox and in WebKit, which most phones use. Run as `make test-engines`."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks import built
from benchmarks.harness import Server, free_port, wait_for_port
from tests.user import FAULTS
from wxb.core.edits import opening

PHONE = ".page:not(.slide)"
QUIET_FIREFOX = {
    "app.update.enabled": False,
    "app.normandy.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
}


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or shutil.which("firefox-esr")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    return "geckodriver", options


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return "WebKitWebDriver", options


@contextmanager
def driven(program, options):
    port = free_port()
    with subprocess.Popen([program, "--host=127.0.0.1", f"--port={port}"]) as process:
        try:
            wait_for_port(port, process)
            with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
                yield driver
        finally:
            process.terminate()


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def wait_until(self, script):
        WebDriverWait(self.driver, 90, 0.1).until(lambda _: self.driver.execute_script(script))

    def wait_for(self, selector):
        found = f"document.querySelector('[data-idle=true]')?.querySelector('{selector}')"
        self.wait_until(f"return !!{found} && !document.querySelector('[aria-busy=true]')")
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def wait_for_text(self, handle, text):
        element = f"document.querySelector('[data-idle=true] [data-testid={handle}]')"
        self.wait_until(f"return {element}?.textContent.includes('{text}')")

    def drag(self, start, end):
        plot = self.wait_for("[data-testid=panel]")
        scale = plot.size["width"] / 12
        there, back = ((round(x * scale), round(-y * scale)) for x, y in (start, end))
        hand = ActionChains(self.driver, duration=50).move_to_element_with_offset(plot, *there)
        hand.click_and_hold().move_to_element_with_offset(plot, *back).release().perform()

    def drag_and_open_a_view(self, url):
        self.driver.set_window_size(1366, 860)
        self.driver.get(url)
        self.wait_for_text("story", "the SVM did not move")
        self.drag(opening().points.xy[0], (3, -1))
        self.wait_for_text("story", "the SVM turned")
        self.wait_for("[data-key=drawer-views]").click()
        self.wait_for("[data-group=loss]").click()
        self.wait_for(".chart .main-svg")

    def resize(self, width, height, selector):
        self.driver.set_window_size(width, height)
        self.wait_until(f"return !!document.querySelector('{selector}')")

    def expect_no_faults(self):
        self.wait_until(f"const faults = {FAULTS.partition(chr(10))[2]} return !faults().length")


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_visitor_loads_drags_opens_a_view_reloads_and_takes_a_lesson(engine, server):
    with driven(*engine()) as driver:
        visitor = Visitor(driver)
        visitor.drag_and_open_a_view(f"{server.url}?lang=en")

        driver.refresh()
        visitor.wait_for_text("story", "one point moved")
        visitor.wait_for(".chart .main-svg")
        visitor.wait_for("[data-key=lessons]").click()
        visitor.wait_for("[data-lesson=tug]").click()
        visitor.wait_for("[data-testid=options] button:nth-child(2)").click()
        visitor.wait_for_text("explanation", "Right.")

        visitor.wait_for("[data-key=next]").click()
        visitor.wait_for('[data-step$="/2"]')
        visitor.wait_for("[data-key=present]").click()
        visitor.wait_for(".chart .main-svg")
        visitor.expect_no_faults()
        visitor.resize(520, 760, PHONE)
        visitor.expect_no_faults()
        for _ in range(10):  # WebKit's media queries lag behind only some resizes
            visitor.resize(1366, 860, ".page.slide")
            visitor.resize(520, 760, PHONE)

        # On the static site, it is the browser's own engine that answers.
        with built.serving(built.site()) as files:
            visitor.drag_and_open_a_view(f"http://127.0.0.1:{files.port}/{built.PREFIX}/?lang=en")
            visitor.wait_until("return !!navigator.serviceWorker.controller")
