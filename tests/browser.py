"""Pages in a real browser: the system's Chromium, driven by Playwright.

A test module takes the fixtures with `from tests.browser import browser, open_page  # noqa: F401`.
"""

import os
import shutil

import pytest

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
LONG_NAMES = [
    "Grandma Josephine",
    "Grandma Joy",
    "Christopher",
    "Christina",
    "Mary Ann",
    "Mum",
    "Theo",
    "Grandpa Joe",
]
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


# Playwright keeps an event loop running while it is open, which other modules' tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        reason = f"no browser on PATH: install Chromium (looked for {', '.join(_PROGRAMS)})"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """`open_page(path, PHONE, color_scheme="dark")`, with any options of a Playwright context.

    The test fails if the page logs an error or asks for anything but itself.
    """
    contexts, troubles = [], []

    def open_(path, viewport=DESKTOP, fragment="", **options):
        address = path.resolve().as_uri()
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: troubles.append(str(error)))
        page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        page.on("request", lambda r: r.url.startswith((address, "data:", "blob:")) or troubles.append(r.url))
        page.goto(address + fragment)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert troubles == []


def accessibility_faults(page):
    """What axe-core finds, as `rule: element` lines."""
    from axe_playwright_python.sync_playwright import Axe

    violations = Axe().run(page).response["violations"]
    return [f"{fault['id']}: {node['html'][:120]}" for fault in violations for node in fault["nodes"]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
