"""What somebody sees who has never read a log: on a phone, and where no script runs."""

# ruff: noqa: F401, F811

import re

import pytest

from tests.browser import LONG_NAMES, PHONE, accessibility_faults, browser, open_page
from tests.tables import crowns
from tests.viewer import SUNDAY, sample, step, view

TIED = "game: five-crowns\nplayers: Ann, Ben\nrule deal: 3 4\nround 1\nscores: Ann 0, Ben 12\nround 2\n"

IS_ON_TOP = """card => {
    const { left, top, bottom } = card.getBoundingClientRect();
    const shown = y => document.elementFromPoint(left + 5, y)?.closest(".card");
    return shown(top + 6) === card && shown(bottom - 6) === card;
}"""


def eight_players():
    def line(heading, numbers):
        return f"{heading}: " + ", ".join(f"{name} {n}" for name, n in zip(LONG_NAMES, numbers, strict=True))

    scores = [[0 if seat == n % 8 else 30 + seat for seat in range(8)] for n in range(11)]
    *totals, last = map(sum, zip(*scores, strict=True))
    rounds = (f"round {n}\n{line('scores', row)}" for n, row in enumerate(scores, 1))
    header = ["game: five-crowns", f"players: {', '.join(LONG_NAMES)}", "rule player-range: 2-8"]
    return "\n".join([*header, *rounds, line("totals", [*totals, last + 10])])


@pytest.mark.parametrize("fragment", ["", "#view=Ben"])
def test_on_a_phone_the_card_that_moved_is_in_sight(view, fragment):
    page, hidden, seen = view(sample("shanghai"), fragment, PHONE, reduced_motion="reduce"), [], 0
    for number in range(1, 102):
        page.keyboard.press("ArrowRight")
        marks = page.eval_on_selector_all(".moved", f"cards => cards.slice(0, 1).map({IS_ON_TOP})")
        hidden += [number] * (marks == [False])
        seen += len(marks)
    assert (hidden, seen > 70) == ([], True)


def test_a_phone_names_what_it_has_no_room_for(view):
    page = view(sample("mistakes"), "#step=9", PHONE)
    assert (page.inner_text("#more"), page.is_visible("#odds")) == (
        "More: the error, the rule, odds 18%",
        False,
    )
    page.click("#more")
    assert "chance to go out" in page.inner_text("#odds")
    assert accessibility_faults(page) == []
    assert view(sample("mistakes"), "#step=9").is_hidden("#more")


@pytest.mark.parametrize("width", [360, 390, 768])
def test_eight_players_fit_with_their_whole_names(view, width):
    page = view(eight_players(), "", {"width": width, "height": 740})
    assert page.eval_on_selector(".scroller", "sheet => sheet.scrollWidth <= sheet.clientWidth")
    assert page.locator("#sheet thead bdi").all_inner_texts() == LONG_NAMES
    assert set(LONG_NAMES) <= set(page.locator(".chart text").all_text_contents())
    page.click(".fault a")
    assert "recorded 380, recomputed 370" in page.text_content("#cell-total-7:target")
    cell = page.locator(":target").bounding_box()
    assert 0 < cell["x"] < width - cell["width"]
    assert 0 < cell["y"] < 740 - cell["height"]


def test_melds_show_their_numbers(view):
    page = view(sample("shanghai"), "#step=60")
    assert page.locator("#seat-1 .number").all_inner_texts() == ["Meld 1", "Meld 2"]


def test_a_meld_that_stood_is_told_with_the_result_had_it_counted(view):
    words = view(sample("mistakes"), java_script_enabled=False).inner_text(".stood")
    assert "Ben laid 7♠ 8♠ 4♦ against the rules, and it stood: Ben scores 0, and not 19" in words
    assert "Ann would have won: Ann 29, Ben 44, Cat 37" in words


def test_the_header_agrees_with_a_wrong_winner(view):
    page = view(f"{TIED}scores: Ann 15, Ben 0\ntotals: Ann 25, Ben 12\nwinner: Ann")
    assert page.inner_text(".verdict").endswith("The corrections change who won: the record names Ann.")


def test_a_tiebreak_is_in_the_header_and_on_the_sheet(view):
    page = view(f"{TIED}scores: Ann 12, Ben 0\nround tiebreak\nBen melds [4s 4d 4h] [9s 9d 9h], goes out")
    assert "Ben wins the tiebreak, after a tie on 12 points." in page.inner_text(".verdict")
    assert page.inner_text("#row-2 th").split() == ["3", "tiebreak"]
    assert page.get_attribute("#cell-2-1", "class") == "out"


@pytest.mark.parametrize("name", ["mistakes", "at-the-table", "house-rules"])
def test_readers_see_no_notation(view, name):
    page = view(sample(name))
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.evaluate("document.querySelector('.small-print [aria-label^=About]')?.remove()")
    seen = page.evaluate("""() => Array.from({ length: Math.min(position.max, 150) }, () => {
        forward.click();
        return [...story.querySelectorAll(":scope > :not(.comment)")].map(p => p.textContent).join(" ");
    }).join(" ") + document.body.innerText""")
    assert re.findall(r"\b(?:10|[2-9AJQK])[hdct]\b|\bJK\b|draws \?|rule [a-z-]+:|--rule|`", seen) == []


@pytest.mark.parametrize("game", [SUNDAY, crowns("Ann draws, discards\nAnn draws")])
def test_without_scripts_every_link_leads_somewhere(view, game):
    page = view(game, java_script_enabled=False)
    links = [link for link in page.locator("a[href]").all() if link.is_visible()]
    assert all(page.locator(link.get_attribute("href")).count() == 1 for link in links)
    assert page.locator(".go:visible").count() == len(links) == (game is SUNDAY)
