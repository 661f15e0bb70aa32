"""What a fault says, and what a report holds."""

import pytest

from replay.referee.match.requirements import judge_against
from replay.referee.state import layout
from tests.tables import crowns, error_of, faults, game_of, judged, report_of, shanghai

FULL = """
Ann is dealt 5h 5c 9d
Ben is dealt 7s 8s Kt
upcard 5d
Ann takes 5d, melds [5h 5c 5d], discards 9d, goes out
Ben draws 4c, discards Kt
"""


def marked(remark):
    return remark.excerpt[remark.column - 1 : remark.end_column - 1]


def test_a_fault_has_its_span_its_cause_and_its_help():
    error = error_of(crowns("Ben draws 4d, melds [7s 8s 4d], discards Kt  #= error invalid-meld"))
    assert (error.round, error.player, marked(error)) == (1, "Ben", "[7s 8s 4d]")
    assert error.message == "Ben's [7s 8s 4d] is neither a book nor a run"
    assert error.label == "a run in spades needs 6s or 9s in place of 4d"
    assert error.help == "3s and jokers are wild in round 1; 4s are wild in round 2"


def test_a_fault_points_at_the_earlier_line_and_names_the_rule_that_would_allow_it():
    lines = "dealer Ann\nCat buys\nAnn draws, discards 9s\nCat buys  #= error buy-limit"
    error = error_of(shanghai(lines, buys="1 1 5"))
    assert [(remark.line, marked(remark)) for remark in error.related] == [(6, "buys")]
    assert error.allowed_by == "rule buys: 2 2 5"
    assert "add `rule buys: 2 2 5`" in error.help


@pytest.mark.parametrize(
    ("left", "recorded", "slip"),
    [
        ("3h 9c Kd", 25, "3h was counted at face value"),
        ("Qh 9c Kd", 29, "picture cards were counted as 10"),
        ("Qh Qc Kd", 73, "digits of 37 were swapped"),
        ("5h 9c 8d", 13, "9c was not counted"),
        ("JK 9c 8d", 42, "counted as 25"),
        ("7s 8s 9s", 0, "as they were left"),
    ],
)
def test_a_wrong_score_suggests_the_likely_slip(left, recorded, slip):
    error = error_of(
        crowns(f"Ann melds [6h 6c 6d]\nBen shows {left}\nscores: Ann 0, Ben {recorded}  #= error wrong-score")
    )
    assert (marked(error), error.player) == (str(recorded), "Ben")
    assert slip in error.help


def test_an_impossible_score_names_its_neighbours():
    error = error_of(shanghai("scores: Ann 0, Ben 42  #= error impossible-score"))
    assert error.label == "the nearest possible scores are 40 and 45"


def test_a_round_is_rescored_beside_what_was_recorded():
    report = judged(crowns(FULL + "scores: Ben 91  #= error wrong-score", deal=3))
    (round_,) = report.rounds
    assert (round_.round, round_.level, round_.out, round_.ended) == (1, "cards", "Ann", True)
    assert (round_.scores, round_.recorded) == ({"Ann": 0, "Ben": 19}, {"Ann": None, "Ben": 91})
    assert round_.left == {"Ann": (), "Ben": ("7s", "8s", "4c")}
    assert (report.finished, report.winners, report.recorded_totals) == (
        True,
        ("Ann",),
        {"Ann": 0, "Ben": 91},
    )


def test_nobody_wins_before_the_game_is_finished():
    report = judged(crowns(FULL))
    assert (report.verdict, report.finished, report.winners, report.leaders) == ("legal", False, (), ("Ann",))
    assert report.unchecked == ()


def test_a_game_is_not_finished_while_its_last_round_is_played():
    report = judged(crowns(FULL.replace(", discards Kt", ""), deal=3))
    assert (report.verdict, report.finished, report.totals) == ("legal", False, {"Ann": 0, "Ben": 0})


def test_in_any_order_a_game_is_finished_once_every_round_is_played():
    rounds = "scores: Ann 0, Ben 20\nround 1\nscores: Ann 0, Ben 20"
    assert judged(crowns(rounds, round=2, deal="3 4", round_order="any")).winners == ("Ann",)
    assert not judged(crowns(rounds, round=3, deal="3 4 5", round_order="any")).finished


def test_a_tie_is_shared_unless_it_is_played_off():
    tie = "scores: Ann 0, Ben 0\n"
    assert judged(crowns(tie + "winner: Ann  #= warning wrong-winner", deal=3)).winners == ("Ann", "Ben")
    assert judged(crowns(tie + "round tiebreak\nBen goes out\nwinner: Ben", deal=3)).winners == ("Ben",)


def test_a_late_log_takes_its_first_totals_as_given():
    report = judged(crowns("scores: Ann 0, Ben 30\ntotals: Ann 140, Ben 70", round=11))
    assert (report.totals, report.winners) == ({"Ann": 140, "Ben": 70}, ("Ben",))
    report = judged(crowns("scores: Ann 0, Ben 30", round=11))
    assert (report.totals, report.finished, report.winners) == ({"Ann": 0, "Ben": 30}, True, ())


def test_who_went_out_follows_from_a_single_zero():
    report = judged(crowns("scores: Ann 20, Ben 0\nround 2\nscores: Ann 0, Ben 0"))
    assert [round_.out for round_ in report.rounds] == ["Ben", None]


def test_doubts_that_prove_nothing_are_warnings():
    judged(crowns("Ann shows K K 4\nBen shows Q Q 4  #= warning nobody-out"))
    judged(shanghai("scores: Ann 0, Ben 0, Cat 5  #= warning impossible-score", game="shanghai-7"))
    judged(shanghai("scores: Ann 0, Ben 0, Cat 5"))
    judged(crowns("Ann draws, melds [5h 5c 9d], discards 4c  #= warning invalid-meld\nAnn takes it back"))


@pytest.mark.parametrize(
    ("change", "missing"),
    [
        (("draws 4c", "draws"), "a card on line 8"),
        (("Ben is dealt 7s 8s Kt\n", ""), "the hand dealt to Ben"),
        (("upcard 5d\nAnn takes", "Ann draws"), "the upcard"),
    ],
)
def test_a_consistent_verdict_says_what_is_missing(change, missing):
    text = crowns(FULL.replace(*change))
    report = judged(text)
    assert report.verdict == "consistent"
    assert missing in report.unchecked[0]
    legal, finished = judge_against(game_of(text), ["legal", "finished"]).unmet
    assert missing in legal
    assert finished == "the game must be finished, but rounds 2-11 of 11 are missing"


def long_round(last):
    """Eight players with 24 runs, and then 24 jokers laid off without a target."""
    players = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal"]
    runs = [f"[5{suit} 6{suit} 7{suit} 8{suit}]" for suit in "shdshd"]
    lines = [f"{name} draws, melds {' '.join(runs[n % 3 :][:3])}, discards" for n, name in enumerate(players)]
    for lay_off in "JK", "JK 9h", "JK 4s 3s", "10h":
        lines += [f"{name} draws, lays off {lay_off}, discards" for name in players]
    return shanghai("\n".join([*lines, last]), ", ".join(players), round=7, decks=10, jokers=30, deal=30)


def test_open_choices_stay_bounded_and_still_catch_a_card_that_fits_nowhere(monkeypatch):
    sizes, keep = [], layout.Layout._keep
    monkeypatch.setattr(
        layout.Layout, "_keep", lambda self, new: (keep(self, new), sizes.append(len(self.states)))[0]
    )
    report = report_of(long_round("Ann draws, lays off Jh"))
    assert report.errors == []
    assert "not all of them were followed" in " ".join(report.unchecked)
    assert max(sizes) <= layout.MOST_STATES
    assert faults(long_round("Ann draws, lays off 9c")) == ["does-not-fit"]


def test_a_hand_whose_play_is_over_has_its_score_before_the_round_ends():
    (round_,) = judged(crowns("Ann takes, melds [5h 6h 7h], discards 9c, goes out")).rounds
    assert (round_.ended, round_.scores) == (False, {"Ann": 0, "Ben": None})


def test_a_bonus_counts_once_in_a_round_that_somebody_sits_out():
    lines = "Cat sits out\nAnn goes out, gets -5\nBen shows K K 4"
    assert judged(crowns(lines, "Ann, Ben, Cat")).totals == {"Ann": -5, "Ben": 30, "Cat": 0}
