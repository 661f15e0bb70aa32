import pytest

from notation.cards import Card
from replay.referee.live.steps import steps
from replay.referee.match.audit import judge
from replay.sessions.blocks import Narration
from replay.sessions.table import shown_table
from replay.sources.paths import read_games
from replay.teaching.narration.narrator import story
from replay.teaching.narration.score_sheet import score_sheet
from replay.views.terminal.cards import CardInk
from replay.views.terminal.narration import told_lines
from replay.views.terminal.paragraphs import shown_width
from replay.views.terminal.score_sheet import sheet_lines
from replay.views.terminal.table import table_lines
from tests.tables import CASES, crowns, game_of, shanghai

PLAIN = CardInk(False, 80)

ROUND = shanghai(
    """
    dealer Ann
    Ann is dealt 7s 7h 7d 5h 6h 7h JK JK Kc 2c 10d
    Ann draws 3s, melds [7s 7h 7d] [5h 6h 7h JK], discards 2c
    Cat buys 2c
    """,
    round=2,
)


def lines_of(table, ink, totals=None, moved=None):
    return table_lines(shown_table(table, totals, moved), ink)


def last_table(text, viewer=None):
    return list(steps(game_of(text), viewer))[-1].table


def test_the_table_is_readable_without_colour():
    assert lines_of(last_table(ROUND), PLAIN, {"Ann": 5, "Ben": 120, "Cat": None}) == [
        "Round 2 of 10.  Contract: a set of 3 and a run of 4.  (Wild): jokers.",
        "  Player  Total  Hand and [melds]",
        "  Ann         5  3♠ 10♦ K♣ (JK)  1[7♠ 7♥ 7♦]  2[5♥ 6♥ 7♥ (JK=8♥)]",
        "                 - dealer, down",
        "> Ben       120  ? ? ? ? ? ? ? ? ? ? ?",
        "  Cat         ?  2♣ ? ? ? ? ? ? ? ? ? ? ? ?  - 1 buy",
        "Stock: 72 cards.  Top discard: ?, dead.  Turn: Ben.",
    ]


def test_a_viewers_table_hides_the_other_hands():
    assert lines_of(last_table(ROUND, "Ben"), PLAIN)[2].startswith("  Ann     ? ? ? ?  1[7♠ 7♥ 7♦]")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_suits_are_letters_where_the_terminal_has_no_symbols(encoding):
    table = last_table(crowns("小明 is dealt 3t Qh 5s", players="小明, Ben"))
    assert lines_of(table, CardInk(False, 80, encoding))[2] == "  ??      5s Qh (3t)"


def test_the_moved_card_is_highlighted_once():
    table = last_table(crowns("Ann is dealt 9s 9s 5s"))
    lines = lines_of(table, CardInk(True, 80), moved=("Ann", [Card("9s")]))
    assert lines[2].endswith("5♠ \x1b[7m9♠\x1b[0m 9♠")


def test_without_colour_the_moved_card_is_marked_once():
    table = last_table(crowns("Ann is dealt 9s 9s 5s"))
    assert lines_of(table, PLAIN, moved=("Ann", [Card("9s")]))[2].endswith("5♠ <9♠> 9♠")


def test_a_name_cannot_command_the_terminal():
    table = last_table(crowns("Ben draws, discards 9s", players="A\u202enn, Ben"))
    assert "\u202e" not in "".join(lines_of(table, PLAIN))


@pytest.mark.parametrize("colour", [False, True])
def test_large_tables_fit_80_columns(colour):
    ink = CardInk(colour, 80)
    for game in read_games([CASES / "legal" / "large-tables.rummy"]):
        for step, told in story(game):
            lines = lines_of(step.table, ink, step.round.totals) + told_lines(Narration.of(told), ink)
            assert max(map(shown_width, lines)) <= 80


def test_eight_long_names_with_13_cards_take_a_line_each():
    names = [f"{'祖母' * 10} {number}" for number in range(8)]
    text = crowns(
        f"{names[0]} is dealt 3s 4s 5s 6s 7s 8s 9s 10s 10h 10d Js Qs JK", ", ".join(names), round=11
    )
    lines = lines_of(last_table(text), PLAIN, dict.fromkeys(names, 100))
    assert len(lines) == 2 + 8 + 1
    assert max(map(shown_width, lines)) <= 80


def test_a_wide_score_sheet_is_drawn_in_parts():
    names = [f"Great-aunt Number {number}" for number in range(8)]
    game = game_of(crowns("scores: " + ", ".join(f"{name} 0" for name in names), ", ".join(names)))
    lines = sheet_lines(score_sheet(judge(game), game.rules), PLAIN)
    assert max(map(shown_width, lines)) <= 80
    assert all(name in "".join(lines) for name in names)
