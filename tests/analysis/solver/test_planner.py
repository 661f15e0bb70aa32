"""The planner against every sequence of moves that the referee allows."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from notation import events as e
from notation.log import Round
from replay.analysis.solver.best import planner_for
from replay.referee.live.game import LiveGame
from replay.rules.meld_changes import extend
from replay.rules.points import cost
from tests.analysis.random_play import careless_round
from tests.families.exhaustive import least_penalty, without
from tests.tables import crowns, game_of


def endings(live, player, known):
    """Whether the player is out, and what their cards cost, for each way to end the turn."""
    table = live.table()
    hand = table.hands[player].cards
    key = tuple(sorted(hand)), tuple(meld.readings for meld in table.melds), table.has_drawn
    if key in known:
        return
    known.add(key)
    keeps_last = table.rules.going_out == "keep-last" and len(hand) == 1
    if table.turn != player or keeps_last:
        yield table.out == player, cost(hand, table.rules)
    for line in live.legal_moves(player) if table.turn == player else ():
        if isinstance(line.events[0], e.Meld | e.LayOff | e.Swap | e.Discard):
            (round_,) = live.log.rounds
            log = replace(live.log, rounds=[Round(round_.heading, [*round_.lines, line])])
            yield from endings(LiveGame(replace(live.game, log=log)), player, known)


def test_no_legal_turn_of_a_player_who_is_down_is_better():
    compared = []

    def compare(live, player):
        table = live.table(player)
        if table.hands[player].down and len(table.hands[player].cards) <= 3:
            play, ends = (
                planner_for(table, player).best(table.hands[player].cards),
                set(endings(live, player, set())),
            )
            assert play.is_out == any(is_out for is_out, _ in ends), live.log.rounds[0].lines[-1]
            assert play.penalty == min(penalty for _, penalty in ends)
            compared.append(play)

    for seed in range(60):
        careless_round(seed, compare)
    assert any(play.swaps for play in compared) and any(len(play.lay_offs) > 1 for play in compared)


MELDS = ["[4s 5s 6s]", "[10s Js Qs]", "[6h 7h 8h]", "[Qs Qh Qd]", "[3d 3c 3t]", "[5h 9d 9c]", "[9h 9t JK]"]


def least_with_lay_offs(hand, melds, rules):
    """Tries every card on every meld, in every order."""

    @cache
    def least(hand, melds):
        ways = [least_penalty(without(hand, [card]), rules) for card in set(hand)]
        for card in set(hand) if len(hand) > 1 else ():
            for index, meld in enumerate(melds):
                if longer := extend(meld, card, rules):
                    ways.append(
                        least(tuple(without(hand, [card])), (*melds[:index], longer, *melds[index + 1 :]))
                    )
        return min(ways)

    return least(tuple(sorted(hand)), tuple(meld.readings for meld in melds))


@pytest.mark.parametrize("seed", range(40))
def test_no_last_turn_with_lay_offs_costs_less(seed):
    rng = random.Random(seed)
    house = {
        "points": rng.choice(["JK=50", "3-7=0, wild=1"]),
        "wild_limit": rng.choice(["none", "none", "2"]),
    }
    text = f"Ann draws, melds {' '.join(rng.sample(MELDS, 3))}, discards Kc"
    table = LiveGame(game_of(crowns(text, round=7, lay_off="last-turn", **house))).table("Ben")
    rules = table.rules
    hand = rng.sample([card for card in rules.game.pack if card.suit in "sh" or card.rank in (0, 3, 12)], 6)
    play = planner_for(table, "Ben").best(hand)
    assert table.out == "Ann" and play.penalty == least_with_lay_offs(hand, table.melds, rules), hand
    laid = [card for lay_off in play.lay_offs for card in lay_off.cards]
    assert Counter([*sum(play.melds, ()), *laid, *play.left, play.discard]) == Counter(hand)


@pytest.mark.parametrize("seed", range(25))
def test_draws_that_are_planned_as_one_have_the_same_prospect(seed):
    turns = []
    careless_round(seed, lambda live, player: turns.append((live.table(player), player)))
    for table, player in turns[:: len(turns) // 4 + 1]:
        planner, hand, pack = (
            planner_for(table, player),
            table.hands[player].cards[1:],
            list(table.rules.game.pack),
        )
        plays = {card: planner.best((*hand, card)) for card in pack}
        expected = {card: (play.penalty, planner.reaches_goal(play)) for card, play in plays.items()}
        assert planner.prospects(hand, pack) == expected


def test_a_hand_that_is_passed_over_unplanned_has_nothing_to_play():
    passed_over = Counter()

    def compare(live, player):
        table = live.table(player)
        planner, hand = planner_for(table, player), table.hands[player].cards
        best = planner.best(hand)
        if not planner.may_go_out(hand):
            passed_over["going out"] += 1
            assert not best.is_out
        if not planner.may_play(hand):
            passed_over["playing"] += 1
            assert not (best.melds or best.laying or best.swaps)

    for seed in range(60):
        careless_round(seed, compare)
    assert len(passed_over) == 2
