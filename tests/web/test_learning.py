"""Lessons, drills and games against the bots, by touch."""

# ruff: noqa: F401, F811

import re

from playwright.sync_api import expect

from replay.sessions.play.session import PlaySession
from replay.sessions.play.setup import PlayOptions
from tests.app import phone, served
from tests.browser import browser

DEALT = """game: shanghai
players: Me, Bo, Cy
you: Me
bots: Bo casual, Cy casual
seed: 1
rule lay-off: same-turn
round 1
dealer Me
Me is dealt 5h 5c 5d 9h 9c 9d 5s Kh Qd 2c 3d
Bo is dealt 2h 4c 6d 8h 10c Qs Ah 3s 7c Jd Ks
Cy is dealt 2d 4s 6c 8d 10s Qh Ad 3c 7h Js Kd
upcard 9s
"""


def until_the_end(app, last):
    """Taps each choice in turn, and goes on wherever it can."""
    tries = 0
    while not app.page.locator(last).count():
        before = app.page.inner_html("#app")
        buttons = app.page.locator("main .button:enabled")
        going_on = buttons.filter(has_text="Go on")
        (going_on if going_on.count() else buttons.nth(tries % max(buttons.count(), 1))).tap()
        tries += 1
        app.page.wait_for_function(
            "before => document.getElementById('app').innerHTML !== before", arg=before
        )
        app.page.wait_for_selector(f"main .button, {last}")


def test_a_lesson_keeps_its_place_and_is_ticked_when_done(phone):
    app = phone().open("learn")
    app.tap(re.compile("start here"), re.compile("king of stars"))
    app.sees("Not quite.")
    app.is_sound()
    app.tap(re.compile("two of hearts"))
    app.sees("Right!")
    app.page.reload()
    expect(app.page.locator("main progress")).to_have_attribute("aria-label", "Page 2 of 2")
    until_the_end(app, "h1:text('Books and runs')")
    app.tap("Back")
    app.sees("The cards (done)")
    app.is_sound()
    app.open("lesson/five-crowns/going-out").sees("Sam (you)", ".felt")
    app.is_sound()


def test_a_drill_is_marked_and_counted(phone):
    app = phone().open("learn")
    app.tap("Shanghai Rummy")
    app.sees("The deal")
    app.tap("Score this hand")
    app.page.wait_for_selector("main .button")
    until_the_end(app, "a:text('Done')")
    app.sees(re.compile(r"You got \d of 8 questions right\.$|right\.Done"), "main")


def test_a_turn_with_a_hint_a_refusal_melds_and_a_lay_off(phone):
    app = phone().open("book")
    app.choose_file("game.rummy", DEALT.encode())
    app.tap(re.compile("against the computer"), "Go on with it", "Hint")
    app.sees("Hint: Draw a card from the stock")
    app.page.locator(".tap:has(#pile)").tap()
    app.sees("Tap a card")
    app.tap("2 of clubs", "3 of diamonds", "king of hearts", "Lay down")
    app.sees("Not allowed: Me's")
    app.is_sound()
    app.tap("2 of clubs", "3 of diamonds", "king of hearts")
    app.tap(*(f"{rank} of {suit}" for rank in (5, 9) for suit in ("hearts", "clubs", "diamonds")), "Lay down")
    expect(app.page.locator(".meld")).to_have_count(2)
    app.page.reload()
    app.tap("king of hearts", "Lay off on your meld 1")
    app.sees("does not fit")
    app.is_sound()
    app.tap("king of hearts", "5 of spades", "Lay off on your meld 1")
    expect(app.page.locator(".own-hand button")).to_have_count(5)
    assert "Me lays off 5s on Me's meld 1" in app.stored()[0]["log"].replace(", lays", "\nMe lays")


def test_a_round_against_the_bots_from_the_deal_to_the_next(phone):
    app = phone(color_scheme="dark").open("learn")
    app.tap("Shanghai Rummy")
    app.sees("The deal")
    app.tap("Play a game", "Deal")
    expect(app.page.locator(".own-hand button")).to_have_count(11)
    app.is_sound()
    log = PlaySession("a", "", PlayOptions("five-crowns", "Me", 2, seed=1, house=(("deal", "3"),))).saved()
    app.open("book").choose_file("game.rummy", log.encode())
    app.tap(re.compile("^Five Crowns.*against the computer"), "Go on with it")
    while (
        "What did I miss?"
        not in app.page.wait_for_selector(".moves:not(:has(:text('The others')))").inner_text()
    ):
        before = app.stored()[-1]["log"]
        if app.page.locator(".moves .button").count():
            app.page.locator(".moves .button").first.tap()
        else:
            app.page.locator(".own-hand button").first.tap()
            app.tap("Discard")
        app.until(lambda before=before: app.stored()[-1]["log"] != before)
        app.page.wait_for_timeout(200)  # a move is stored, and then drawn
    app.is_sound()
    assert app.stored()[-1]["pad"]["current"] is None
    app.tap("Replay it", "Next step")
    app.sees("Round 1 of 1", ".felt")


def test_a_discard_is_bought_by_tapping_it(phone):
    log = DEALT.replace("dealer Me", "dealer Cy") + "Cy draws 4h, discards Kd\nMe draws 6h, discards Qd\n"
    app = phone().open("book")
    app.choose_file("game.rummy", f"{log}Bo draws 7d, discards Ks\n".encode())
    app.tap(re.compile("against the computer"), "Go on with it")
    app.sees("You have 3 buys left")
    app.page.locator(".tap:has(#pile)").tap()
    expect(app.page.locator(".own-hand button")).to_have_count(13)
    app.sees("1 buy", "#seat-0")
