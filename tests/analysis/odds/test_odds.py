import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from notation.diagnostics import UpcardError
from replay.analysis.odds.lookup import odds_at
from tests.families.exhaustive import cards, least_penalty, without
from tests.tables import crowns, faults, game_of, shanghai

START = """
dealer Cat
Ann is dealt 5h 5c 9d
Ben is dealt {}
Cat is dealt Qh Qd 4c
upcard 6t
"""


def odds_of(text, player="Ann", line=None):
    assert faults(text) == []
    return odds_at(game_of(text), line, player).odds


def three(moves="", ben="7s 8s Kt"):
    return crowns(START.format(ben) + moves, players="Ann, Ben, Cat")


def test_the_odds_of_a_first_draw_count_every_unseen_card():
    odds = odds_of(three())
    assert (odds.unseen, sum(odds.outs.values()), odds.chance) == (112, 24, Fraction(3, 14))
    assert (odds.outs["5h"], odds.outs["5s"], odds.outs["JK"]) == (1, 2, 6)
    assert (odds.top, odds.take_penalty, odds.take_reaches_goal) == ("6t", 16, False)


def test_cards_that_the_player_has_not_seen_change_nothing():
    assert odds_of(three(ben="JK JK 5s")) == odds_of(three()) == odds_of(three(ben="? ? ?"))


def test_a_discard_that_an_opponent_took_is_out_of_the_stock():
    odds = odds_of(three("Ann draws 5s, discards 5s\nBen takes 5s, discards Kt\nCat draws JK, discards 4c"))
    assert (odds.unseen, odds.outs["5s"], odds.outs["JK"], odds.chance) == (109, 1, 6, Fraction(23, 109))


def test_in_the_middle_of_a_turn_the_best_discard_is_taken_for_granted():
    odds = odds_of(three("Ann draws Kd"))
    assert (odds.after_discard, odds.unseen, odds.top) == ("Kd", 111, None)


def test_a_rank_that_was_shown_is_out_of_the_stock():
    moves = "Ann draws Jc, discards Jc\nBen draws, melds [7s 8s 9s], discards Kt\nCat draws, discards 4c\n"
    odds = odds_of(crowns("Ann is dealt 5h 5c 9d\nupcard 6t\n" + moves + "Cat shows 5 Q Q", "Ann, Ben, Cat"))
    assert odds.chance == Fraction(23, 103)


def test_the_odds_agree_with_a_simulation():
    """It deals the unseen cards at random, and asks the exhaustive search about each draw."""
    text = crowns(
        """
        Ann is dealt 7h 8h 9h Js Jd
        upcard Jc
        Ben takes Jc, discards 5d
        Ann draws Kd, discards Kd
        Ben draws, discards 4s
        """,
        round=3,
    )
    moment = odds_at(game_of(text), None, "Ann")
    rules, hand, odds = moment.table.rules, cards("7h 8h 9h Js Jd"), moment.odds
    hidden = list((Counter(rules.game.pack) - Counter(hand + cards("Jc 5d Kd 4s"))).elements())

    @cache
    def penalty(card):
        return min(least_penalty(without([*hand, card], [gone]), rules) for gone in [*hand, card])

    rng, runs = random.Random(1), 40_000
    penalties = [penalty(rng.sample(hidden, 5)[-1]) for _ in range(runs)]  # four go to Ben first
    assert penalties.count(0) / runs == pytest.approx(float(odds.chance), abs=0.007)
    assert sum(penalties) / runs == pytest.approx(float(odds.draw_penalty), abs=0.15)
    assert odds.draw_penalty == Fraction(sum(map(penalty, hidden)), len(hidden))


def until_the_stock_is_empty(ben):
    """Both throw back what they draw from one deck, which has 45 cards in its stock. Ben is next."""
    hands = {"Ann": "5h 5c 9d", "Ben": ben}
    pack = game_of(crowns("", game="three-thirteen")).rules.pack
    upcard, *stock = without(pack, cards(" ".join(hands.values())))
    lines = [f"{name} is dealt {hand}" for name, hand in hands.items()] + [f"upcard {upcard}"]
    lines += [f"{('Ann', 'Ben')[n % 2]} draws {card}, discards {card}" for n, card in enumerate(stock)]
    return "\n".join(lines)


@pytest.mark.parametrize("reshuffle", ["", "\nreshuffle"])
def test_after_a_reshuffle_the_stock_is_the_old_discards(reshuffle):
    odds = odds_of(crowns(until_the_stock_is_empty("5s 3s Kh") + reshuffle, game="three-thirteen"))
    assert (odds.unseen, odds.is_reshuffled) == (45, True)
    assert odds.outs == dict.fromkeys(cards("3h 3d 5d 3c"), 1)


def test_an_old_discard_that_turns_up_again_has_left_the_stock():
    moves = until_the_stock_is_empty("5s 3s Kh") + "\nBen draws 5d, discards 5d"
    odds = odds_of(crowns(moves, game="three-thirteen"))
    assert (odds.chance, odds.take_reaches_goal) == (Fraction(3, 44), True)


def test_the_cards_that_lay_a_contract():
    odds = odds_of(shanghai("dealer Ann\nAnn is dealt 7s 7h 7d 4c 5c 6c Kh 9d 2s Jh As\nupcard 3c", round=2))
    assert (odds.goal, odds.missing, odds.outs) == ("lay the contract", 1, {"3c": 1, "7c": 2, "JK": 4})
    assert (odds.chance, odds.take_reaches_goal) == (Fraction(7, 96), True)


DOWN = """
Ann is dealt {}
Ben draws, melds [9s 9h 9d] [4h JK 6h 7h], discards Kc
Cat draws, discards Kd
"""


def test_a_card_that_swaps_for_a_joker_may_bring_the_contract():
    text = DOWN.format("7s 7c 7d 4c 5c 6c Kh 10d 2s Jh As")
    assert "5h" in odds_of(shanghai(text, round=2)).outs
    assert "5h" not in odds_of(shanghai(text, round=2, wild_swap="never")).outs


def test_a_player_who_is_down_goes_out_by_laying_off():
    text = """
        Ann is dealt 7s 7h 7d Qs Qh Qd 2c
        Ann draws 3c, melds [7s 7h 7d] [Qs Qh Qd], discards 3c
        Ben draws, discards 4c
        Cat draws, discards 4d
        """
    assert odds_of(shanghai(text, deal=7)).chance == 0
    assert {card.rank for card in odds_of(shanghai(text, deal=7, going_out="either")).outs} == {0, 7, 12}


@pytest.mark.parametrize(
    ("text", "line", "player", "message"),
    [
        (three(ben="? ? ?"), None, "Ben", "Ben's hand is not recorded"),
        (three(ben="? 5s ?"), None, "Ben", "2 of its 3 cards are unknown"),
        (three(), 2, None, "line 2 is out of range: this game's rounds are on lines 3 to 8"),
        (three(), 9, None, "line 9 is out of range"),
        (three(), None, "Dev", "`Dev` does not play in this game"),
        (three("Ann draws 5d, melds [5h 5c 5d], discards 9d"), 9, "ann", "Ann has no draw left"),
        (three("Ann draws 5d, discards Kd"), 9, "Ann", "leaves Ann's hand in doubt"),
        (crowns("", round=None), None, None, "no round yet"),
    ],
)
def test_a_moment_without_odds_is_refused_with_the_reason(text, line, player, message):
    with pytest.raises(UpcardError) as error:
        odds_at(game_of(text), line, player)
    assert message in str(error.value)


def test_a_round_of_scores_alone_has_no_odds():
    with pytest.raises(UpcardError, match="records only scores"):
        odds_of(crowns("scores: Ann 0, Ben 12"))
