"""When a game is finished, who has won it, and what its rounds report."""

import pytest

from tests.tables import crowns, faults, judged, report_of

TWO_ROUNDS = {"deal": "3 4"}
TIED = "scores: Ann 0, Ben 20\nround 2\nscores: Ann 20, Ben 0\n"


def test_without_a_round_the_number_of_players_is_the_number_of_names():
    assert faults(crowns("", "Ann, Ben, Cat", round=None, player_range=2)) == ["player-count"]


def test_a_game_is_not_finished_while_its_last_round_is_being_played():
    report = judged(crowns("scores: Ann 0, Ben 20\nround 2\nBen draws", **TWO_ROUNDS))
    assert (report.finished, report.winners, report.leaders) == (False, (), ("Ann",))


def test_a_tiebreak_that_has_not_ended_leaves_the_tie_shared():
    report = judged(crowns(TIED + "round tiebreak\nAnn draws", **TWO_ROUNDS))
    assert (report.finished, report.winners) == (True, ("Ann", "Ben"))


def test_a_tiebreak_follows_the_last_round_and_is_outside_the_totals():
    report = judged(crowns(TIED + "round tiebreak\nscores: Ann 0, Ben 30", **TWO_ROUNDS))
    assert (report.rounds[-1].round, report.rounds[-1].totals) == (3, {"Ann": 20, "Ben": 20})


def test_a_tiebreak_decides_where_the_totals_are_not_known():
    report = judged(
        crowns("scores: Ann 0\nround 2\nscores: Ben 0\nround tiebreak\nBen goes out", **TWO_ROUNDS)
    )
    assert report.winners == ("Ben",)


def test_a_tiebreak_that_only_the_sheet_called_for_does_not_decide():
    lines = """
        Ann goes out
        Ben shows K K 4
        scores: Ann 0, Ben 20  #= error wrong-score
        round 2
        scores: Ann 20, Ben 0
        round tiebreak
        Ben goes out"""
    assert judged(crowns(lines, **TWO_ROUNDS)).winners == ("Ann",)


def test_the_recorded_totals_and_leaders_are_those_of_the_sheet():
    report = judged(crowns("scores: Ann 0, Ben 20"))
    assert (report.recorded_totals, report.recorded_leaders) == ({"Ann": 0, "Ben": 20}, ("Ann",))
    report = judged(crowns("Ann goes out\nBen shows K K 4"))
    assert (report.recorded_totals, report.recorded_leaders) == ({"Ann": None, "Ben": None}, ())


def test_a_round_reports_who_was_absent_and_the_hands_that_are_known():
    lines = "Dev sits out\nAnn goes out\nBen shows Kh Ks 4d"
    (only,) = judged(crowns(lines, "Ann, Ben, Cat, Dev")).rounds
    assert (only.absent, only.left) == (("Dev",), {"Ann": (), "Ben": ("Kh", "Ks", "4d")})


@pytest.mark.parametrize(
    ("lines", "unknown_total"),
    [("Ann draws, melds [5h 5s 5d], discards 9c", 0), ("Ann goes out", None)],
)
def test_only_a_round_that_has_ended_adds_to_the_totals(lines, unknown_total):
    assert report_of(crowns(lines)).totals == {"Ann": 0, "Ben": unknown_total}
