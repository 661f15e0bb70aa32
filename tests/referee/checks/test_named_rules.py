"""Each rule that a preset fixes does its own job, whichever family the game is of."""

from dataclasses import replace

import pytest

from replay import api
from replay.referee.match.audit import judge
from tests.tables import CASES, crowns, game_of, shanghai

GONE_OUT = "Ann draws, melds [5h 5c 5d], discards 9s\n"
BOUGHT = "Ann draws, discards 9s\nCat buys 9s\n"
TIED = """
scores: Ann 0, Ben 20, Cat 20
round 2
scores: Ann 20, Ben 0, Cat 20
round tiebreak
scores: Ann 0, Ben 20
"""


def faults_with(text, **rules):
    game = game_of(text)
    report = judge(replace(game, rules=game.rules.model_copy(update=rules)))
    return [error.code for error in report.errors]


@pytest.mark.parametrize(
    ("rule", "text", "without_it"),
    [
        ("last_turn", crowns(GONE_OUT + "Ben draws, discards 4s"), "round-over"),
        (
            "last_turn",
            shanghai(GONE_OUT + "Ben draws, discards 4s", deal=3, contracts="S3", going_out="discard"),
            "round-over",
        ),
        ("stalemates", crowns("Ann draws, discards 9s\nstalemate"), "not-allowed"),
        ("stalemates", shanghai("Ann draws, discards 9s\nstalemate"), "not-allowed"),
        ("buying", shanghai(BOUGHT), "not-allowed"),
        ("tiebreak", crowns(TIED, players="Ann, Ben, Cat", deal="3 4"), "round-order"),
        ("tiebreak", shanghai(TIED, contracts="S3 S3, S3 R4"), "round-order"),
    ],
)
def test_a_rule_can_be_given_to_a_game_or_taken_from_it(rule, text, without_it):
    assert faults_with(text, **{rule: True}) == []
    assert faults_with(text, **{rule: False}) == [without_it]


def test_the_referee_judges_alike_whatever_a_game_and_its_family_are_called():
    games = [
        game for path in sorted(CASES.rglob("*.rummy")) for game in list(api.read(path))[:3] if game.rules
    ]
    assert len(games) > 100
    for game in games:
        renamed = replace(game, rules=game.rules.model_copy(update={"name": "other", "family": "other"}))
        report, other = judge(game), judge(renamed)
        assert (other.diagnostics, other.totals) == (report.diagnostics, report.totals)
