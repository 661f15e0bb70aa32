from itertools import groupby

import pytest

from replay.analysis.advice.review import Review, advise, round_tips, with_better
from replay.referee.live.steps import steps
from replay.referee.match.audit import judge
from tests.analysis.random_play import PLAYERS, careless_round
from tests.properties.bot_games import bot_game
from tests.tables import crowns, found, game_of, judged, marks, shanghai


def advised(text):
    """The advice on a game, which must be exactly what is marked in it."""
    judged(text)
    advice = advise(game_of(text))
    assert found([advice], "advice") == marks(text, "advice")
    return advice


def test_a_missed_go_out_costs_the_round():
    advice = advised(
        crowns("""
        Ann is dealt 5h 5c 9d
        Ann draws 5d, discards 5d  #= advice missed-go-out
        Ben draws, melds [7s 8s 9s], discards Kt
        Ann draws Qc, discards 5h  #= advice costly-last-turn
        """)
    )
    assert advice.diagnostics[0].help == "the way out: `Ann melds [5h 5d 5c], discards 9d`"
    assert advice.points_lost == {"Ann": 26, "Ben": 0}


def test_the_top_discard_was_a_way_out():
    advice = advised(
        crowns("Ann is dealt 5h 5c 9d\nupcard 5s\nAnn draws Kd, discards Kd  #= advice missed-go-out")
    )
    assert advice.diagnostics[0].message == "Ann could have gone out by taking 5s"


def test_the_top_of_the_stock_could_not_be_known():
    advised(crowns("Ann is dealt 5h 5c 9d\nupcard 4s\nAnn takes 4s, discards 9d\nBen draws 5d, discards 5d"))


def test_a_draw_that_turns_out_worse_than_the_discard_is_no_mistake():
    advised(
        crowns("Ann is dealt 5h Qc 9d\nBen draws, melds [7s 8s 9s], discards 4t\nAnn draws Kd, discards Kd")
    )


def test_a_last_turn_is_judged_by_the_cards_shown_after_it():
    advice = advised(
        crowns(
            """
            Ben draws, melds [3s 3h 3d 3c 3t], discards 4t
            Ann draws, melds [6h 7h 8h], discards 9c  #= advice costly-last-turn
            Ann shows 8s 8c
            """,
            round=3,
        )
    )
    assert advice.diagnostics[0].message == "Ann's last turn could have cost 13, not 16"
    assert advice.points_lost["Ann"] == 3


def test_a_last_turn_may_lay_off_where_the_table_allows_it():
    moves = "Ann is dealt 6s Qc 4d\nBen draws, melds [7s 8s 9s], discards 4t\nAnn draws Kd, discards Kd"
    advised(crowns(moves))
    assert (
        advised(crowns(moves + "  #= advice costly-last-turn", lay_off="last-turn")).points_lost["Ann"] == 6
    )


def test_an_ending_with_cheaper_melds_gets_advice():
    text = (
        "Ben melds [3s 3h 3d 3c 3t], goes out\nAnn melds [6h 7h 8h], shows 8s 8c  #= advice costly-last-turn"
    )
    assert advised(crowns(text, round=3)).points_lost["Ann"] == 3


def test_a_contract_that_is_held_back_is_told_once():
    advice = advised(
        shanghai(
            """
            Ann is dealt 7s 7h 7d Qs Qh Qd 2c 4d
            Ann draws 3c, discards 3c  #= advice missed-contract
            Ben draws, discards 4c
            Ann draws 9c, discards 9c
            """,
            players="Ann, Ben",
            game="shanghai-7",
            deal=8,
        )
    )
    assert advice.points_lost["Ann"] == 0


def test_a_lay_off_that_was_never_made_costs_its_card():
    advice = advised(
        shanghai(
            """
            Ann is dealt 7s 7h 7d Qs Qh Qd 2c 4d
            Ann draws 3c, melds [7s 7h 7d] [Qs Qh Qd], discards 3c
            Ben draws, discards 4c
            Ann draws Qc, discards 2c  #= advice missed-lay-off
            Ben draws, melds [5s 5h 5d 5c] [9s 9h 9d 9c], discards Kc
            """,
            players="Ann, Ben",
            game="shanghai-7",
            deal=8,
        )
    )
    assert advice.diagnostics[0].message == "Ann could have laid off Qc"
    assert advice.points_lost["Ann"] == 10


LET_OUT = """
Ann is dealt 5h 5c 9d
Ben is dealt {}
upcard Qs
Ben {}
Ann draws Qd, discards Qd{}
Ben takes Qd, melds [Qs Qh Qd], discards 4t
"""


def test_a_discard_that_goes_with_a_card_that_was_seen_to_be_taken():
    advice = advised(crowns(LET_OUT.format("Qh 4t 8c", "takes Qs, discards 8c", "  #= advice risky-discard")))
    assert advice.diagnostics[0].label == "Ben had picked up Qs, which goes with Qd"


def test_a_discard_is_no_mistake_if_nothing_showed_its_danger():
    advised(crowns(LET_OUT.format("Qh Qs 4t", "draws 8c, discards 8c", "").replace("upcard Qs", "")))


def test_a_round_with_a_fault_in_its_play_gets_no_advice():
    moves = "Ann is dealt 5h 5c 9d\nAnn draws 5d, discards 9d\nBen draws, discards 4t\n"
    advised(crowns(moves + "Ann draws 4c, discards Kc  #= error card-not-held"))


def test_a_turn_that_is_not_finished_gets_no_advice():
    advised(crowns("Ann is dealt 5h 5c 9d\nAnn draws 5d"))


def test_an_unreadable_game_gets_no_advice():
    assert advise(game_of("game: bridge\nplayers: Ann, Ben\nround 1")).diagnostics == ()


@pytest.mark.parametrize("seed", range(24))
def test_the_referee_accepts_every_move_that_is_advised(seed):
    game = careless_round(seed).game
    for player in PLAYERS:
        for tip in round_tips(player, list(steps(game, player))):
            report = judge(with_better(game, tip.better))
            assert report.errors == []
            assert tip.code != "missed-go-out" or report.rounds[-1].out == player


@pytest.mark.parametrize("seed", range(40))
def test_the_advice_is_that_of_every_table_from_every_side(seed):
    game = careless_round(seed).game if seed % 2 else game_of(bot_game(seed))
    review = Review(game)
    for player in game.log.players:
        for _, played in groupby(steps(game, player), lambda step: step.round.line):
            review.add(player, list(played))
    assert advise(game) == review.advice()
