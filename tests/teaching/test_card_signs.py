import pytest

from replay.referee.match.passes import judge
from replay.teaching.card_signs import spoken, spoken_fault
from tests.tables import crowns, game_of


@pytest.mark.parametrize(
    ("phrase", "wanted"),
    [
        ("9s goes into no meld", "9♠ goes into no meld"),
        ("4s are wild in round 2", "fours are wild in round 2"),
        ("the pack holds 10 7s, and this makes more", "the pack holds 10 sevens, and this makes more"),
        ("discard 2s, or add `rule wild-ranks: 2s`", "discard 2♠, or add `rule wild-ranks: 2s`"),
    ],
)
def test_cards_get_their_suits_but_ranks_and_commands_do_not(phrase, wanted):
    assert spoken(phrase) == wanted


def test_a_name_that_looks_like_a_card_stays_a_name():
    assert spoken("Ad does not hold Kd", ["Ad", "Ben"]) == "Ad does not hold K♦"


def test_a_line_that_cannot_be_read_is_quoted_as_it_was_written():
    (problem,) = judge(game_of(crowns("Ann draws 5h 5x"))).diagnostics
    assert spoken_fault(problem, ()) is problem
