"""The phone app in a real browser: built, served under a sub-path, and used by touch.

A test module takes the fixtures with `from tests.app import phone, served  # noqa: F401`, and `browser` too.
"""

import os
import re
import shutil
import threading
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from replay.web.server import SiteServer
from replay.web.site import built_site
from tests.browser import PHONE, accessibility_faults, scrolls_sideways

SUB_PATH = "cards/night/"
PATIENCE = 90_000
"""In milliseconds. The engine starts anew with each page, on a machine that may be busy."""

WATCH_THE_WORKERS = """
window.workers = [];
window.Worker = class extends Worker {
    constructor(...given) { super(...given); workers.push(this); }
    postMessage(message) {
        if (message.do !== "start" || !localStorage.holdsTheEngine) return super.postMessage(message);
        window.letItStart = () => super.postMessage(message);
    }
};
"""

expect.set_options(timeout=PATIENCE)


@contextmanager
def serving(site):
    with SiteServer({SUB_PATH + name: data for name, data in site.items()}, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def site_or_skip():
    if shutil.which("npm") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no npm on PATH: install Node.js")
    return built_site(print)


@pytest.fixture(scope="module")
def served():
    with serving(site_or_skip()) as server:
        yield server


class App:
    """One tab."""

    def __init__(self, context, address):
        self.context, self.address = context, address
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)

    def open(self, route=""):
        self.page.goto(f"{self.address}#/{route}")
        return self

    def ready(self):
        self.page.wait_for_selector("h1")
        expect(self.page.locator(".loading")).to_have_count(0)
        return self

    def tap(self, *names):
        """Buttons and links by their whole names or by patterns, in the dialog if one is open."""
        for name in names:
            within = self.page.locator("dialog[open]").or_(self.page.locator("#app:not(:has(dialog[open]))"))
            found = [within.get_by_role(role, name=name, exact=True) for role in ("button", "link")]
            found[0].or_(found[1]).first.tap()

    def sees(self, text, selector="#app"):
        expect(self.page.locator(selector)).to_contain_text(text)

    def until(self, is_so):
        """For what no locator can wait for."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not is_so():
            assert time.monotonic() < deadline, "it never came about"
            self.page.wait_for_timeout(50)

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    def is_sound(self):
        """Accessible, and no wider than the screen."""
        assert accessibility_faults(self.page) == []
        assert not scrolls_sideways(self.page)

    def start(self, game, *players):
        self.open("new").tap(game)
        for _ in self.texts(".list li"):
            self.tap(re.compile("^Remove "))
        for name in players:
            self.page.get_by_label("A player's name").fill(name)
            self.tap("Add")
        self.tap("Start the game")
        self.sees("Round 1 of")
        return self

    def enter(self, score):
        """Into the open keypad: points, the ranks left, or `out`."""
        if score == "out":
            return self.tap("Went out")
        is_points = isinstance(score, int)
        return self.tap(
            "Points" if is_points else "Cards left", *(str(score) if is_points else score), "Save"
        )

    def score_round(self, **scores):
        for number, (player, score) in enumerate(scores.items()):
            if not number:
                self.tap(f"{player}'s score")
            expect(self.page.locator("dialog h2")).to_have_text(player)
            self.enter(score)
        expect(self.page.locator("dialog")).to_have_count(0)

    def has_totals(self, *totals):
        expect(self.page.locator(".seats .sum b")).to_have_text([str(total) for total in totals])

    def stored(self):
        """The games as the device holds them, the oldest first."""
        return self.page.evaluate("""() => new Promise(done => {
            indexedDB.open("upcard").onsuccess = ({ target: { result } }) => {
                result.transaction("games").objectStore("games").getAll().onsuccess = ({ target }) => {
                    result.close();
                    done(target.result.sort((a, b) => a.created - b.created));
                };
            };
        })""")

    def choose_file(self, name, data):
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.page.locator("input[type=file]").set_input_files(file)

    def downloaded(self, button):
        with self.page.expect_download() as download:
            self.tap(button)
        return download.value.suggested_filename, download.value.path().read_bytes()


def new_phone(browser, address, troubles, viewport=PHONE, **options):
    context = browser.new_context(
        viewport=viewport, has_touch=True, is_mobile=True, reduced_motion="reduce", **options
    )
    context.on("weberror", lambda error: troubles.append(str(error.error)))
    context.on("console", lambda message: message.type == "error" and troubles.append(message.text))
    context.on("request", lambda r: r.url.startswith((address, "blob:")) or troubles.append(r.url))
    return App(context, address)


@pytest.fixture
def phone(browser, served):
    """`phone()` is a new device. The test fails on a console error, or a request outside the app's path."""
    apps, troubles = [], []

    def new(**options):
        apps.append(new_phone(browser, served.address + SUB_PATH, troubles, **options))
        return apps[-1]

    new.troubles = troubles
    yield new
    for app in apps:
        app.context.close()
    assert troubles == []
