"""Keeping a score in the app, by touch."""

# ruff: noqa: F401, F811

import re

from playwright.sync_api import expect

from tests.app import phone, served
from tests.browser import LONG_NAMES, PHONE, browser
from tests.commands import upcard

MENU = "Players, rules and more"


def test_a_whole_game_with_house_rules_a_tie_and_a_rematch(phone, tmp_path):
    app = phone().open().ready()
    app.tap(re.compile("^House rules"), "Five, threes to sevens")
    app.sees("A game has 5 rounds")
    app.is_sound()
    app.tap("Done")
    app.start("Five Crowns", "Ann", "Ben")
    app.sees("Round 1 of 53s wildAnn deals, and Ben starts: 3 cards each.", ".banner")
    app.score_round(Ann=["king", "3", "joker"], Ben="out")
    app.has_totals(83, 0)
    app.sees("4s wildBen deals, and Ann starts", ".banner")
    app.is_sound()
    for ann, ben in (0, 40), (0, 43), (9, 0), (0, 9):
        app.score_round(Ann=ann, Ben=ben)
    app.sees("Ann and Ben share the win with 92 points.")
    app.is_sound()
    app.tap("Ben")
    app.sees("Ben wins the tiebreak, after a tie on 92 points.")
    (game,) = app.stored()
    (log := tmp_path / "game.rummy").write_text(game["log"], encoding="utf-8")
    assert (
        "Ann 92, Ben 92; Ben won"
        in upcard("check", "--format", "concise", "--require", "finished", log).stdout
    )
    app.tap("Rematch")
    app.sees("Round 1 of 5")
    app.open("new")
    expect(app.page.locator(".list bdi")).to_have_text(["Ann", "Ben"])
    app.sees("1 of your own")


def test_a_score_that_cannot_happen_is_queried_and_may_be_corrected_kept_or_allowed(phone):
    app = phone().start("Five Crowns", "Ann", "Ben", "Cat")
    app.tap("Ann's score")
    app.enter(11)
    app.sees("one may have been counted at face value", "dialog")
    app.is_sound()
    app.tap("Correct it")
    app.enter(28)
    app.enter(1)
    app.tap("Keep it as it is")
    app.enter("out")
    app.has_totals(28, 1, 0)
    app.tap("Sheet", "Ann, round 1: 28")
    app.enter(11)
    app.page.get_by_text("Do you play it differently?").tap()
    app.tap("Yes, that is our rule")
    expect(app.page.locator("tfoot td")).to_have_text(["11", "1", "0"])
    assert app.texts("td.wrong") == ["1 1"]
    assert "rule points: wild=face" in app.stored()[0]["log"]
    app.tap("Undo")
    expect(app.page.locator("tfoot td")).to_have_text(["28", "1", "0"])
    app.sees("Took back Ann's 11 in round 1.")
    app.tap("Redo")
    expect(app.page.locator("tfoot td")).to_have_text(["11", "1", "0"])


def test_quick_taps_are_neither_dropped_nor_doubled(phone):
    app = phone().open().ready()
    app.tap(re.compile("^House rules"))
    app.sees("How many rounds")
    app.page.evaluate("""() => {
        const buttons = [...document.querySelectorAll("dialog button")];
        for (const label of ["Five, threes to sevens", "5 points"]) {
            buttons.find(each => each.textContent === label).click();
        }
    }""")
    app.tap("Done")
    app.start("Five Crowns", "Ann", "Ben", "Cat").tap("Ann's score")
    box = app.page.get_by_role("button", name="Went out").bounding_box()
    app.enter("out")
    deaf = "() => document.querySelector('.finish').getAnimations().forEach(each => each.pause())"
    app.page.wait_for_function(
        f"() => document.querySelector('dialog h2').textContent === 'Ben' && !({deaf})()"
    )
    app.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    app.tap("Close")
    expect(app.page.locator(".slot")).to_have_text(["-5", "", ""])
    app.sees("Round 1 of 5")


def test_buys_and_changes_of_seat(phone):
    app = phone().start("Shanghai Rummy", "Ann", "Ben", "Cat")
    app.sees("Two sets of 3", ".banner")
    app.tap(*(f"Ben buys; {count} so far" for count in range(4)))
    app.sees("Is that right?")
    app.tap("Take it back", "Ben's score", "Take back a buy (3 so far)")
    app.score_round(Ann="out", Ben=45, Cat=["ace", "joker"])
    app.tap(MENU, re.compile("^Players"), "Somebody joins")
    app.page.get_by_label("Name").fill("Dev")
    app.is_sound()
    app.tap("Join the game")
    app.has_totals(0, 45, 40, 45)
    app.tap(MENU, re.compile("^Players"), "Move Dev up", "Ben")
    app.page.get_by_label("Name").fill("Benny")
    app.tap("Rename", MENU, re.compile("^Players"), "Cat", "Leaves the game")
    expect(app.page.locator(".absent bdi")).to_have_text("Cat")
    app.score_round(Ann=10, Benny="out", Dev=5)
    app.tap("Standings")
    assert app.texts(".standings li") == [
        "1 Ann 10",
        "2 Benny 35 behind 45",
        "3 Dev 40 behind 50",
        "– Cat not playing 40",
    ]
    assert "buys: Benny 2" in app.stored()[0]["log"]


def test_eight_players_fit_a_phone_whose_screen_stays_on(phone):
    app = phone(color_scheme="dark")
    app.page.add_init_script(
        "navigator.wakeLock.request = async () => ({ release() {}, held: (window.isAwake = true) })"
    )
    app.start("Five Crowns", *LONG_NAMES)
    app.score_round(**{name: 0 if name == "Mum" else 34 for name in LONG_NAMES})
    tabs = app.page.locator(".tabs").bounding_box()["y"]
    for view, last in ("Round", ".seats li"), ("Standings", ".standings li"):
        app.tap(view)
        box = app.page.locator(last).last.bounding_box()
        assert box["y"] + box["height"] <= tabs < PHONE["height"]
        app.is_sound()
    app.tap("Sheet")
    assert app.page.eval_on_selector(".scroller", "sheet => sheet.scrollWidth <= sheet.clientWidth")
    app.is_sound()
    assert app.page.evaluate("window.isAwake")


def test_ask_knows_the_round_and_the_rules_of_the_game(phone):
    app = phone().open().ready()
    app.tap(re.compile("^House rules"), "The same as usual")
    app.sees("At your table")
    app.tap("Done")
    app.start("Five Crowns", "Ann", "Ben").score_round(Ann="out", Ben=20)
    app.has_totals(0, 20)
    app.tap("Ask", "7 of spades", "8 of spades", "diamonds", "4 of diamonds")
    app.sees("A meld? Yes.")
    app.sees("The cost? 19")
    app.page.get_by_label("Round").select_option("1")
    app.sees("A meld? No.")
    app.sees("A run is three or more cards of one suit in sequence")
    app.is_sound()
    app.tap("The rules")
    app.page.get_by_text("Scoring", exact=True).tap()
    expect(app.page.locator("details[open] .badge")).to_have_text("house rule")
    app.is_sound()


def test_names_stay_text_and_a_bad_one_is_refused(phone):
    name = '<img src=x onerror="document.title=1">'
    app = phone().start("Five Crowns", name, "=Bo")
    assert (app.texts(".who bdi"), app.page.locator("img").count()) == ([name, "=Bo"], 0)
    app.tap(MENU, re.compile("^Share"))
    assert "'=Bo" in app.downloaded("Sheet (.csv)")[1].decode("utf-8-sig")
    app.tap("Close", MENU, re.compile("^Players"), "Somebody joins")
    app.page.get_by_label("Name").fill("Cat #2")
    app.tap("Join the game")
    expect(app.page.locator(".failure")).to_be_visible()
    assert app.texts(".who bdi") == [name, "=Bo"]
