"""Searches that would be endless stop, and the hard hands that real tables have are still solved."""

import pytest

from notation.diagnostics import UpcardError
from replay.analysis.advice.review import advise
from replay.analysis.odds.lookup import odds_at
from replay.analysis.odds.next_draw import NoOddsError
from replay.analysis.solver import effort
from replay.analysis.solver.effort import TooHardError, exactly
from replay.analysis.solver.hands import best
from replay.families.contract.solver.gap import missing
from replay.views.html.viewer.page import viewer_page
from tests.families.exhaustive import cards, rules_of
from tests.tables import faults, game_of, shanghai

EIGHT_MELDS = "S3 S3 S3 S3 R3 R3 R3 R3"


def test_a_contract_of_eight_melds_is_solved():
    hand = "2s 2h 2d 5s 5h 5d 8s 8h 8d Js Jh Jd 2c 3c 4c 6c 7c 8c 10c Jc Qc 3h 4h Kd"
    answer = best(hand, "shanghai", rules={"contracts": EIGHT_MELDS})
    assert answer.missing == 1 and {"2h", "5h", "JK"} <= set(answer.wanted) and "Ks" not in answer.wanted


def test_a_whole_hand_of_twenty_cards_is_solved():
    hand = "2s 3s 4s 5s 6s 7s 8s 9s 3h 4h 5h 6h 8h 9h 10h Kd Kh Kc Ks 2d"
    answer = best(hand, "shanghai", rules={"contracts": "S3 R4 R4", "going-out": "all-at-once"})
    assert (answer.missing, answer.wanted) == (1, ("7h", "JK"))


def test_a_contract_that_no_hand_can_lay_is_named():
    with pytest.raises(UpcardError, match="no such hand can lay five runs of 4"):
        best("2s 3s", "shanghai", rules={"contracts": "R4 R4 R4 R4 R4", "run-gap": 13})


def test_best_says_where_its_search_stops(monkeypatch):
    monkeypatch.setattr(effort, "MOST_STEPS", 3)
    with pytest.raises(TooHardError, match="stops after 3 steps"):
        best("2s 3s 4s 9h 9d Kc", "shanghai", rules={"contracts": "R4 S3 R5"})


def test_odds_advice_and_the_viewer_survive_the_limit(monkeypatch):
    def game(contract):  # other rules each time, so that no search is remembered
        text = shanghai(
            "Ann is dealt 2s 2h 2d 5s 5h 5d 8s 9h Jd Qc Kc\nupcard 4c\nAnn draws 3d, discards 3d",
            contracts=contract,
        )
        assert faults(text) == []
        return game_of(text)

    assert [tip.code for tip in advise(game("S3 S3")).diagnostics] == ["missed-contract"]
    monkeypatch.setattr(effort, "MOST_STEPS", 3)
    hard = game("S3 S3, R4")
    with pytest.raises(NoOddsError, match="too many ways"):
        odds_at(hard, None, "Ann")
    assert advise(hard).diagnostics == ()
    assert "Ann" in viewer_page(hard)


def test_a_search_that_may_settle_does_so_and_is_not_taken_for_exact(monkeypatch):
    rules = rules_of("shanghai", 1, contracts="R4 R4 S3", jokers="5")
    hand = cards("2s 3s 4s 5s 6s 7s 8s 9s 5h 5d")
    monkeypatch.setattr(effort, "_QUICK_STEPS", 12)
    assert missing(hand, rules) > 1
    with exactly():
        assert missing(hand, rules) == 1
