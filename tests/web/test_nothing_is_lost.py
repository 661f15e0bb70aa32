"""Reloads, second tabs, dead workers, full disks, updates and no network."""

# ruff: noqa: F401, F811

import re

from playwright.sync_api import expect

from tests.app import SUB_PATH, WATCH_THE_WORKERS, App, phone, served
from tests.browser import browser


def watched(phone, **options):
    app = phone(**options)
    app.context.add_init_script(WATCH_THE_WORKERS)
    return app.start("Five Crowns", "Ann", "Ben")


def scores_in(app):
    return re.findall(r"scores: (.*)", app.stored()[0]["log"])


def test_entries_before_the_engine_is_ready_are_kept_through_a_reload_and_count_once(phone):
    app = watched(phone)
    app.score_round(Ann=0, Ben=20)
    app.has_totals(0, 20)
    app.page.evaluate("localStorage.holdsTheEngine = 'yes'")
    app.page.reload()
    app.has_totals(0, 20)
    app.score_round(Ann=9, Ben=0)
    app.tap("Ann's score")
    app.enter(1)
    expect(app.page.locator("dialog h2")).to_have_text("Ben")
    app.page.reload()
    app.sees("Round 3 of 11")
    assert (app.texts(".slot"), scores_in(app)) == (["1", ""], ["Ann 0", "Ben 20"])
    app.page.evaluate("letItStart()")
    app.sees("No hand can cost Ann 1 in round 3")
    app.page.reload()
    app.tap("Keep it as it is")
    app.has_totals(10, 20)
    assert scores_in(app) == ["Ann 0", "Ben 20", "Ann 9", "Ben 0", "Ann 1"]


def test_a_killed_worker_is_replaced(phone):
    app = watched(phone)
    app.page.evaluate("workers[0].terminate()")
    app.score_round(Ann=0, Ben=20)
    app.has_totals(0, 20)
    assert (scores_in(app), app.page.evaluate("workers.length")) == (["Ann 0", "Ben 20"], 2)


def test_a_worker_that_hangs_is_ended_and_replaced(phone):
    app = watched(phone)
    app.page.clock.install()
    app.page.evaluate("""() => {
        const [worker] = workers;
        worker.postMessage = () => worker.onmessage({ data: { is: "heard" } });
    }""")
    app.tap("Book")
    app.choose_file("a.xlsx", b"PK")
    app.until(lambda: app.page.clock.fast_forward(1000) or app.page.locator(".failure").count())
    app.sees("The referee took too long, and was stopped.")
    app.tap("Score")
    app.score_round(Ann=0, Ben=20)
    app.has_totals(0, 20)


def test_two_tabs_work_off_one_queue_once(phone):
    app = watched(phone)
    app.page.evaluate("localStorage.holdsTheEngine = 'yes'")
    app.page.reload()
    other = App(app.context, app.address).open()
    app.score_round(Ann=0, Ben=20)
    other.sees("Round 2 of 11")
    other.score_round(Ann=9, Ben=0)
    for tab in app, other:
        tab.page.evaluate("letItStart()")
    for tab in app, other:
        tab.has_totals(9, 20)
    assert (scores_in(app), len(app.stored()[0]["earlierLogs"])) == (["Ann 0", "Ben 20", "Ann 9", "Ben 0"], 4)


def test_a_failed_write_is_said_aloud_and_not_shown_as_done(phone):
    app = watched(phone)
    app.page.evaluate(
        "() => { IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') } }"
    )
    app.tap("Ann's score")
    app.enter(20)
    app.sees("That was not saved. This device has no room left.", "dialog [role=alert]")
    assert (app.texts("dialog h2"), app.texts(".slot"), app.stored()[0]["pending"]) == (["Ann"], ["", ""], [])


def test_it_works_offline_after_one_visit_and_an_update_waits(phone, served):
    app = watched(phone)
    app.page.wait_for_function("() => navigator.serviceWorker.controller")
    whole = dict(served.site)
    try:
        served.site[SUB_PATH + "sw.js"] += b"// a later release"
        app.page.evaluate("window.isUndisturbed = true")
        app.page.evaluate("navigator.serviceWorker.ready.then(each => each.update()).then(() => {})")
        app.score_round(Ann=0, Ben=20)
        app.until(lambda: app.page.evaluate("navigator.serviceWorker.ready.then(each => !!each.waiting)"))
        assert app.page.evaluate("window.isUndisturbed")
        served.site.clear()
        app.context.set_offline(True)
        app.page.reload()
        app.score_round(Ann=["4", "king", "queen", "jack"], Ben=0)
        app.has_totals(56, 20)
        app.tap("Learn")
        app.sees("The course")
    finally:
        served.site.update(whole)


def test_it_can_be_installed(phone):
    app = phone().open().ready()
    app.sees("Put upcard on your home screen")
    tools = app.context.new_cdp_session(app.page)
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], app.address)
    causes = {each["errorId"] for each in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert causes <= {"in-incognito"}


def test_it_works_without_a_secure_context(phone):
    app = phone()
    app.context.add_init_script("""
        for (const part of ["serviceWorker", "storage", "wakeLock", "clipboard", "share", "canShare"]) {
            delete Navigator.prototype[part];
        }
        delete Crypto.prototype.randomUUID;
        delete Crypto.prototype.subtle;
    """)
    app.start("Five Crowns", "Ann", "Ben").score_round(Ann=0, Ben=20)
    app.has_totals(0, 20)
    app.tap("Players, rules and more", re.compile("^Share"), "Send the result")
    expect(app.page.get_by_label("Copy this")).to_have_value(re.compile("1. Ann 0\n2. Ben 20"))
