import re

import pytest

from replay.rules.presets import preset_names
from replay.teaching.rulebook.tables import other_packs, rulebook_for
from replay.views.html.rules_card import rules_card
from tests.browser import PHONE, accessibility_faults, browser, open_page, scrolls_sideways  # noqa: F401

MANY_HOUSE_RULES = (
    ("buys", "2 2 3 4 unlimited"),
    ("going-out", "either either discard keep-last all-at-once"),
    ("wild-ranks", "2"),
    ("run-gap", "1"),
    ("same-rank-sets", "no"),
    ("out-bonus", "10 20 30"),
    ("blind-bonus", "25"),
    ("take-when-down", "no"),
    ("points", "2-K=face"),
)
THERE_AND_BACK = (("deal", "3 4 5 6 7 8 9 10 11 12 13 12 11 10 9 8 7 6 5 4 3"),)


@pytest.fixture
def card(open_page, tmp_path):  # noqa: F811
    def opened(game, house=(), **options):
        book, path = rulebook_for(game, house), tmp_path / "card.html"
        path.write_text(rules_card(book, other_packs(book, house)), encoding="utf-8")
        return open_page(path, **options)

    return opened


@pytest.mark.parametrize(
    ("game", "house"),
    [
        *((game, ()) for game in preset_names()),
        ("shanghai", MANY_HOUSE_RULES),
        ("five-crowns", THERE_AND_BACK),
    ],
)
def test_the_card_prints_on_one_page(card, game, house):
    page = card(game, house)
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_house_rules_are_marked_on_a_card_that_anybody_can_read(card):
    page = card("shanghai", (("buys", "2"), ("deal", "10 11")), viewport=PHONE)
    marked = page.locator("li:has(.mark), tr:has(.mark)").all_text_contents()
    assert marked[0] == "110two sets of 3 house"
    assert marked[-1] == "Each player has 2 buys a round. house"
    assert accessibility_faults(page) == []
    assert not scrolls_sideways(page)
