from random import Random

import pytest

from notation.text.writer import write_event
from replay.engine.bots import careful, casual
from replay.engine.simulation import Simulation
from replay.referee.live.game import LiveGame
from tests.tables import crowns, game_of, shanghai


def move(text, name="Ann", bot=careful, seed=0):
    action, reason = bot(LiveGame(game_of(text)).table(name), name, Random(seed))
    return write_event(action), str(reason)


def holding(cards, upcard, then="", round=3):
    return crowns(f"dealer Ben\nAnn is dealt {cards}\nupcard {upcard}\n{then}", round=round)


def test_the_careful_bot_takes_a_card_that_melds_and_leaves_one_that_does_not():
    assert move(holding("7h 8h Kd Qs 3c", "9h")) == ("takes 9h", "9h goes into a meld")
    assert move(holding("7h 8h Kd Qs 3c", "Jc")) == ("draws", "Jc goes into no meld")


def test_the_careful_bot_keeps_a_pair_and_throws_the_dearest_single_card():
    assert move(holding("Kh Kd Qs 3c 7t", "9h", "Ann draws 9d"))[0] == "discards Qs"


def test_the_careful_bot_gives_up_a_pair_whose_other_cards_are_gone():
    gone = "".join(f"Ann draws K{suit}, discards K{suit}\nBen draws, discards K{suit}\n" for suit in "sct")
    assert move(holding("Kh Kd 8s 3c 7t", "Kh", f"{gone}Ann draws 9d"))[0] in ("discards Kh", "discards Kd")


def test_in_the_last_turn_the_careful_bot_weighs_the_discard_against_a_draw():
    out = "Ann draws 9d, discards 9d\nBen draws, melds [6s 6h 6d 6c 6t], discards {}"
    action, reason = move(holding("7h 8h 9h Kd Qs", "Jc", out.format("3c")))
    assert (action, reason.partition(", and")[0]) == ("takes 3c", "3c leaves 15 points")
    assert move(holding("7h 8h 9h Kd Qs", "Jc", out.format("Jt")))[0] == "draws"


def test_only_the_careful_bot_sees_a_wild_in_the_gap_of_a_run():
    table = holding("7h 9h Kd", "Jc", "Ann draws JK", round=1)
    assert move(table)[0] == "melds [7h JK 9h]"
    assert move(table, bot=casual)[0].startswith("discards")


@pytest.mark.parametrize("seed", range(10))
def test_the_casual_bot_keeps_its_melds_and_wilds_and_goes_out(seed):
    table = holding("4h 4d 4s 9c 9d 7h Kd", "Jc", "Ann draws 6t", round=5)
    assert move(table, bot=casual, seed=seed)[0] in ("discards 6t", "discards Kd")
    table = holding("9c 9d Kh", "Jc", "Ann draws JK", round=1)
    assert move(table, bot=casual, seed=seed)[0] == "melds [9c 9d JK]"


HAND = "dealer Ben\nAnn is dealt 7s 7h 4c 4d 4h 2s 9c Jd Qh Ks Ad\nupcard {}\n"


def test_a_bot_buys_what_its_contract_lacks():
    assert move(shanghai(HAND.format("7d"))) == ("asks", "7d brings the contract one card nearer")
    assert move(shanghai(HAND.format("8d"))) == ("passes", "8d is not worth a buy")


def test_the_careful_bot_swaps_a_wild_free_to_complete_its_contract():
    played = "Ben draws, melds [9s 9h JK] [3c 3d 3h], discards 5d\nCat draws, discards 6d\nAnn draws 10c\n"
    swap = "swaps 9c for JK on Ben's meld 1"
    assert move(shanghai(HAND.format("8d") + played))[0] == swap
    assert move(shanghai(HAND.format("8d") + played + f"Ann {swap}"))[0].startswith("melds [")
    assert move(shanghai(HAND.format("8d") + played, swap_when="down"))[0].startswith("discards")


def test_the_careful_bot_wins_four_in_five_games_of_five_crowns():
    simulation = Simulation("five-crowns", seed=1, players=2, bots=("careful", "casual"))
    totals = [list(simulation.play(number).totals.values()) for number in range(1, 201)]
    assert sum(mine < theirs for mine, theirs in totals) >= 0.8 * len(totals)


def test_few_rounds_of_shanghai_end_in_a_stalemate():
    logs = "".join(Simulation("shanghai", seed=1, players=players).log(1) for players in range(3, 9))
    assert logs.count("\nround ") == 60
    assert logs.count("\nstalemate\n") < 0.05 * 60
