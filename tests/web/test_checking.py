"""Checking records in the app, and keeping them in its book."""

# ruff: noqa: F401, F811

import json
import re
import zlib
from base64 import b64encode, urlsafe_b64encode
from pathlib import Path

from playwright.sync_api import expect

from tests.app import WATCH_THE_WORKERS, phone, served
from tests.browser import browser
from tests.commands import upcard

ROOT = Path(__file__).parents[2]
SAMPLES = sorted(path for path in (ROOT / "samples").iterdir() if path.suffix in (".rummy", ".csv", ".txt"))
MISTAKES = (ROOT / "samples/mistakes.rummy").read_bytes()
NOTE = "Ann 0, Ben 20, Cat 15\nAnn 30, Ben 0, Cat 15\nAnn 5, Ben 10, Cat 0\nTotal: Ann 35, Ben 20, Cat 30"

ASK_THE_ENGINE = """records => new Promise(async done => {
    const [worker] = workers, reports = [];
    for (const record of records) {
        worker.postMessage({ do: "call", name: "check", json: JSON.stringify({ record }) });
        const json = await new Promise(got => {
            worker.onmessage = ({ data }) => data.is === "heard" || got(data.json);
        });
        reports.push(...JSON.parse(json).result.games.map(game => game.report));
    }
    done(reports);
})"""


def test_the_same_records_get_the_same_reports_as_on_the_command_line(phone):
    assorted = sorted((ROOT / "tests/cases/assorted").iterdir())
    workbooks = [path for path in assorted if path.suffix == ".xlsx"][:4]
    frozen = sorted((ROOT / "tests/frozen/inputs").iterdir())
    paths = [*SAMPLES, *workbooks, *[path for path in assorted if path.suffix == ".txt"][::4], *frozen]
    app = phone()
    app.context.add_init_script(WATCH_THE_WORKERS)
    app.open("book").ready()
    records = [{"name": str(path), "data": b64encode(path.read_bytes()).decode()} for path in paths]
    in_the_browser = app.page.evaluate(ASK_THE_ENGINE, records)
    assert workbooks
    assert in_the_browser == json.loads(upcard("check", "--format", "json", *paths).stdout)["games"]


def test_a_pasted_note_is_asked_about_mended_replayed_and_added_to_the_book(phone):
    app = phone().open("check")
    field = app.page.get_by_label("Paste a score note")
    field.fill(NOTE)
    app.tap("Check it")
    app.sees("This record does not say which game it is.")
    assert "--" not in app.page.inner_text("main")
    app.is_sound()
    app.tap("Shanghai Rummy")
    app.sees("Ben's total is 30, but the sheet says 20.")
    app.sees("by the sheet it is Ben")
    app.is_sound()
    app.tap("Mend it")
    expect(field).to_be_focused()
    app.page.keyboard.type("30")
    app.tap("Check it")
    app.sees("No fault")
    app.tap("Add to the book")
    app.sees("1 game added to the book.")
    app.tap("Replay it", "The result")
    app.sees("Ben and Cat lead so far with 30 points.")
    app.is_sound()


def test_a_file_is_mended_in_a_copy(phone):
    app = phone().open("check")
    app.choose_file("sheet.csv", (ROOT / "samples/score-sheet.csv").read_bytes())
    app.tap("Mend it")
    expect(app.page.get_by_label("Paste a score note")).to_be_focused()
    app.page.keyboard.type("87")
    app.tap("Check it")
    app.sees("No fault")


def test_a_paper_sheet_is_copied_into_the_grid(phone):
    app = phone().open("check")
    app.tap("Paper sheet", "Five Crowns")
    app.page.get_by_label("A player's name").fill("Ann, Ben")
    app.tap("Add")
    for what, numbers in {"round 1": (0, 20), "round 2": (9, 0), "total": (9, 30)}.items():
        for name, number in zip(("Ann", "Ben"), numbers, strict=True):
            app.page.get_by_label(f"{name}, {what}", exact=True).fill(str(number))
    app.tap("Check it", "Mend it")
    expect(app.page.locator("[aria-invalid=true]:focus")).to_have_value("30")
    app.is_sound()
    app.page.reload()
    app.tap("Paper sheet")
    expect(app.page.get_by_label("Ben, total")).to_have_value("30")


def test_a_damaged_or_huge_file_or_link_is_refused(phone):
    app = phone().open("check")
    app.choose_file("a.xlsx", b"PK\x03\x04 and no more")
    app.sees("This workbook is damaged")
    app.choose_file("a.txt", b"x" * 6_000_000)
    app.sees("a.txt is larger than 5 MB")
    packed = {
        "holds too much": zlib.compress(b"#" * 50_000_000),
        "was cut short": zlib.compress(MISTAKES)[:90],
        "is damaged": b"?" * 9,
    }
    for refusal, data in packed.items():
        app.open(f"link/{urlsafe_b64encode(data).decode()}").sees(f"This link {refusal}")
    app.is_sound()


def test_the_book_is_backed_up_restored_shared_and_emptied(phone, tmp_path):
    app = phone(permissions=["clipboard-read", "clipboard-write"]).start("Five Crowns", "Ann", "Ben")
    app.score_round(Ann=0, Ben=20)
    app.has_totals(0, 20)
    app.tap("Book")
    app.choose_file("mistakes.rummy", MISTAKES)
    app.sees("One finished game is only on this device")
    app.is_sound()
    name, backup = app.downloaded("Save a backup")
    (tmp_path / name).write_bytes(backup)
    assert name.endswith(".txt")
    assert "2 games: 1 consistent, 1 illegal" in upcard("check", tmp_path / name).stdout
    app.tap("Standings and records")
    app.sees("Ben leads with 1 win1 game")
    app.is_sound()
    app.tap("Games", re.compile("Ben wins with 25"), "Share or export", "Send a link to its replay")
    app.sees("Copied")
    link = app.page.evaluate("navigator.clipboard.readText()")

    other = phone()
    other.page.goto(link)
    other.sees("Ben wins with 25 points.")
    other.tap("The start")
    other.sees("The referee finds 3 faults in this game.Five Crowns")
    other.tap("Next fault")
    other.sees("is neither a book nor a run")
    other.is_sound()
    other.tap("Add to the book")
    other.sees("1 game added")
    other.open("book").choose_file(name, backup)
    other.sees("1 game added to the book. 1 game was in the book already.")
    assert sorted(game["log"] for game in other.stored()) == sorted(game["log"] for game in app.stored())
    other.tap(re.compile("In round 2"), "Delete")
    expect(other.page.locator(".button.row")).to_have_count(1)
    other.tap("Undo", re.compile("In round 2"), "Go on with it")
    other.has_totals(0, 20)
