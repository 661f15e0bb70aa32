"""One player's view shows only what that player could see."""

# ruff: noqa: F401, F811

import re

from tests.browser import browser, open_page
from tests.tables import shanghai
from tests.viewer import SUNDAY, cards, heard, view

# Only Ben ever has a club or a joker, and he shows none.
BENS_CLUBS = shanghai("""
    dealer Ann
    Ann is dealt 2h 3h 5h 7h 9h Jh Kh 2d 4d 6d 8d
    Ben is dealt 2c 2c 3c 3c 4c 4c 9c Qc JK JK 10d
    Cat is dealt 2s 3s 4s 6s 8s 10s Qs As 3d 5d 7d
    upcard Kd
    Ann draws 9d, discards 9d
    # Ben is waiting for the 9c
    Ben draws Kc, discards 10d  # he keeps Kc
    Cat draws Jd, discards Jd
    Ben buys Jd, draws Ac
    Ann draws Qd, discards Qd
    Ben draws 7c, discards Ah
""")
CLUB = re.compile(r"of clubs|\b(10|[2-9JQKA])(c\b|♣)")


def at_every_step(page):
    for number in range(int(page.get_attribute("#position", "max")) + 1):
        page.fill("#position", str(number))
        yield heard(page) + " ".join(cards(page, "#table"))


def test_no_step_names_a_card_that_the_player_did_not_see(view):
    page = view(BENS_CLUBS, "#view=Ann")
    page.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")
    screens = list(at_every_step(page))
    assert len(screens) == 18
    assert [CLUB.search(screen) for screen in screens] == [None] * 18
    assert "does not hold what is played" in screens[-1]
    assert "Ben’s chance" not in "".join(screens)
    assert "Ann’s chance" in screens[5]


def test_a_hidden_card_shows_in_its_owners_view_and_with_all_cards_up(view):
    page = view(BENS_CLUBS, "#step=9")
    assert "he keeps Kc" in page.inner_text("#story")
    page.keyboard.press("v")
    assert "he keeps Kc" not in page.inner_text("#story")
    page.keyboard.press("v")
    assert "Kc" in cards(page, "#hand-1")
    assert cards(page, "#hand-0") == ["?"] * 11


def test_advice_is_for_its_own_player_alone(view):
    page = view(SUNDAY, "#step=13&view=Ann")
    assert "Advice" not in page.inner_text("#stage")
    assert "Cat" not in page.inner_text("#advice")
    page.select_option("#view", label="Cat’s view")
    assert "Advice" in page.inner_text("#story")
    assert "Cat" in page.inner_text("#advice")


def test_a_card_taken_from_the_pile_is_known_to_all(view):
    assert cards(view(SUNDAY, "#step=12&view=Ann"), "#hand-2") == ["?", "?", "?", "Kt"]


def test_odds_rest_on_what_the_player_saw_even_with_all_cards_up(view):
    odds = view(SUNDAY, "#step=5").inner_text("#odds")
    assert "21.4%" in odds
    assert "24 of 112 unseen cards" in odds
