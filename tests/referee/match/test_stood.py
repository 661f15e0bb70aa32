"""Cards that were laid against a rule, and cost nothing."""

import pickle

import pytest

from replay.referee.match.audit import judge
from replay.teaching.narration.outcome import stood_sentences
from tests.tables import crowns, game_of

ENDING = "Ann melds [5h 5c 5d 5s], goes out\n"


def told(log):
    return str(stood_sentences(judge(game_of(log))))


def shanghai(lines):
    return f"game: shanghai\nplayers: Ann, Ben, Cat\nround 1\n{lines}"


def test_an_invalid_meld_that_decides_the_game():
    log = crowns("Ann melds [5h 5c 5d], goes out\nBen melds [7s 8s 4d]\nscores: Ann 0, Ben 0")
    assert told(log) == (
        "In round 1 Ben laid 7s 8s 4d against the rules, and it stood: Ben scores 0, and not 19. "
        "Had those cards counted, Ann would lead: Ann 0, Ben 19."
    )
    assert pickle.loads(pickle.dumps(report := judge(game_of(log)))).stood == report.stood


def test_a_lay_off_that_does_not_fit_counts_alone():
    lines = "Ann melds [5h 5c 5d] [9h 9c 9d], lays off 5s, lays off Ks on Ann\nscores: Ann 0, Ben 5, Cat 40"
    assert "Ann laid Ks against the rules, and it stood: Ann scores 0, and not 10." in told(shanghai(lines))
    assert "Ben would lead: Ann 10, Ben 5, Cat 40" in told(shanghai(lines))


def test_a_lead_that_would_hold():
    lines = "Ann melds [5h 5c 6d] [9h 9c 9d], goes out\nscores: Ann 0, Ben 50, Cat 40"
    assert "Ann would still lead: Ann 15, Ben 50, Cat 40" in told(shanghai(lines))


@pytest.mark.parametrize(
    "ben",
    [
        "Ben melds [7s 8s 9s], shows Kh\nscores: Ann 0, Ben 13",
        "Ben melds [7s 8s 5t], takes it back\nscores: Ann 0, Ben 33",
        "Ben melds [7s 8s 5t], shows Kh\nscores: Ann 0, Ben 33",
        "Ben melds [7s Ks ?], shows Kh\nscores: Ann 0, Ben 13",
        "Ben melds [7s 8s 5t], shows Kh",
    ],
    ids=["legal", "taken back", "counted", "not seen", "not scored"],
)
def test_nothing_is_said_where_the_cards_may_have_counted(ben):
    assert told(crowns(ENDING + ben, round=2)) == ""
    assert "scores 13, and not 33" in told(
        crowns(f"{ENDING}Ben melds [7s 8s 5t], shows Kh\nscores: Ann 0, Ben 13", round=2)
    )
