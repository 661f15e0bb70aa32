"""The solvers against a search over all subsets, under random house rules."""

import random
from collections import Counter
from itertools import product

import pytest

from replay.analysis.solver.arrangement import Arrangement
from replay.analysis.solver.best import best_melds, best_turn
from replay.families.contract.solver.gap import missing, spare, wanted
from replay.families.contract.solver.lay import lay_and_discard, lay_contract
from replay.families.crowns.solver.any_wilds import best_free
from replay.families.crowns.solver.limited_wilds import best_limited
from replay.rules.hand_search import Costs, HandSearch
from replay.rules.melds import is_meld
from replay.rules.points import cost
from replay.rules.table_moves import discards
from tests.families.exhaustive import (
    close_hand,
    every_left,
    is_contract,
    least_penalty,
    leftovers,
    rules_of,
    without,
)

POINTS = ["JK=50", "JK=0, wild=1", "3-9=0, wild=0, JK=2", "3-7=30, 8-K=2, wild=face, JK=7", "JK=5, wild=40"]
ACES = ["low", "high", "either", "wrap"]
LIMITS = ["none", "none", "half", "minority", "0", "1", "3"]


def common_house(rng):
    return {
        "points": rng.choice(POINTS),
        "wild_limit": rng.choice(LIMITS),
        "wild_ranks": rng.choice(["none", "none", "5", "4 K"]),
        "decks": rng.choice("223"),
        "jokers": "6",
        "wilds_in": rng.choice(["any", "any", "any", "sets", "runs"]),
        "wilds_touch": rng.choice(["yes", "yes", "no"]),
        "run_ranks": rng.choice(["all", "all", "all", "4-A"]),
        "discard_wild": rng.choice(["yes", "no"]),
    }


def crowns_rules(rng):
    if rng.random() < 0.5:
        return rules_of("five-crowns", rng.randint(1, 11), **common_house(rng))
    house = common_house(rng) | {"ace": rng.choice(ACES), "going_out": rng.choice(["discard", "either"])}
    if rng.random() < 0.2:
        house["wild_ranks"] = "A"
    return rules_of("three-thirteen", rng.randint(1, 11), **house)


def contract_rules(rng, **fixed):
    house = common_house(rng) | {
        "contracts": rng.choice(["S3 S3", "S3 R4", "R3 R4", "R3 R3", "R5", "R6", "S4 S3", "S3 R3 R3", "S5"]),
        "ace": rng.choice(ACES),
        "meld_size": rng.choice(["exact", "at-least"]),
        "run_gap": rng.choice(["none", "none", "0", "1"]),
        "same_rank_sets": rng.choice(["yes", "no"]),
        "going_out": rng.choice(["no-discard", "discard", "either", "keep-last", "all-at-once"]),
    }
    return rules_of("shanghai", 1, **house | fixed)


def assert_uses_each_card_once(way, hand, rules):
    assert Counter([*sum(way.melds, ()), *way.left, *filter(None, [way.discard])]) == Counter(hand)
    assert way.penalty == cost(way.left, rules)
    assert all(is_meld(meld, rules) for meld in way.melds)


@pytest.mark.parametrize("seed", range(60))
def test_the_solver_finds_the_least_penalty(seed):
    rng = random.Random(seed)
    rules = crowns_rules(rng)
    for size in (2, 4, 5, 6, 7, 8, 9):
        hand = close_hand(rng, rules, size)
        way, turn = best_melds(hand, rules), best_turn(hand, rules)
        assert_uses_each_card_once(way, hand, rules)
        assert_uses_each_card_once(turn, hand, rules)
        assert (way.penalty, way.discard) == (least_penalty(hand, rules), None), hand
        lefts = every_left(hand, rules)
        assert turn.penalty == min({after_a_turn(left, rules) for left in lefts} - {None}), hand
        assert turn.discard or (rules.going_out == "either" and not turn.left)
        assert not turn.discard or turn.discard in discards([*turn.left, turn.discard], rules)


def after_a_turn(left, rules):
    """What a turn costs that has melded all but these, or `None` if it cannot end."""
    if not left:
        return None if rules.going_out == "discard" else 0
    if len(left) == 1 and rules.going_out == "keep-last":
        return cost(left, rules)
    return cost(left, rules) - max(rules.cost[card] for card in discards(left, rules))


@pytest.mark.parametrize("seed", range(60))
def test_the_solver_lays_the_contract_that_leaves_least(seed):
    rng = random.Random(seed)
    rules = contract_rules(rng)
    for size in (6, 7, 8, 9):
        hand = close_hand(rng, rules, size)
        lefts = leftovers(hand, rules)
        way, turn = lay_contract(hand, rules), lay_and_discard(hand, rules)
        assert (missing(hand, rules) == 0) == bool(lefts), hand
        assert (way and way.penalty) == min((cost(left, rules) for left in lefts), default=None), hand
        turns = {after_a_turn(left, rules) for left in lefts} - {None}
        assert (turn and turn.penalty) == min(turns, default=None), hand
        for found in filter(None, (way, turn)):
            assert_uses_each_card_once(found, hand, rules)
            assert is_contract(found.melds, rules)


@pytest.mark.parametrize("seed", range(40))
def test_the_cards_missing_are_the_shortest_way_to_the_contract(seed):
    """With the test above for 0, this proves each count: no card takes off two, and some card takes one."""
    rng = random.Random(seed)
    rules = contract_rules(rng, going_out="either", decks="4")
    hand = close_hand(rng, rules, rng.randint(2, 8))
    while count := missing(hand, rules):
        after = {card: missing([*hand, card], rules) for card in rules.game.pack}
        assert min(after.values()) == count - 1 and max(after.values()) <= count, hand
        helpful = [card for card in after if after[card] < count and hand.count(card) < rules.game.pack[card]]
        assert wanted(hand, rules) == helpful
        assert set(spare(hand, rules)) == {c for c in hand if missing(without(hand, [c]), rules) == count}
        hand.append(rng.choice(helpful))
    assert is_contract(lay_contract(hand, rules).melds, rules)


@pytest.mark.parametrize("seed", range(8))
def test_the_two_solvers_agree_on_hands_too_large_to_search(seed):
    rng = random.Random(seed)
    rules = rules_of(
        rng.choice(["five-crowns", "three-thirteen"]), rng.randint(1, 11), points=rng.choice(POINTS)
    )
    for size, count in product((11, 12, 13, 14), (0, 1, 1)):
        hand = close_hand(rng, rules, size)
        fast = best_free(hand, rules, count)
        assert_uses_each_card_once(fast, hand, rules)
        assert fast.penalty == best_limited(hand, rules, count).penalty, hand


@pytest.mark.parametrize("seed", range(30))
def test_the_solver_lays_no_run_whose_spare_card_stays(seed):
    rng = random.Random(seed)
    rules = contract_rules(
        rng, spare_card="must-go", contracts=rng.choice(["R4", "S3 R4", "R4 R4"]), wild_limit="half"
    )
    for size in (6, 8, 9):
        hand = close_hand(rng, rules, size)
        lefts, way, turn = leftovers(hand, rules), lay_contract(hand, rules), lay_and_discard(hand, rules)
        assert (way and way.penalty) == min((cost(left, rules) for left in lefts), default=None), hand
        assert (turn and turn.penalty) == min(
            {after_a_turn(left, rules) for left in lefts} - {None}, default=None
        ), hand


@pytest.mark.parametrize("seed", range(30))
def test_the_solver_finds_the_melds_that_may_follow_a_contract(seed):
    rng = random.Random(seed)
    rules = contract_rules(
        rng, more_melds="yes", contracts=rng.choice(["S3", "R4", "S3 R3"]), going_out="discard"
    )
    for size in (7, 9):
        hand = close_hand(rng, rules, size)
        lefts = {left for rest in leftovers(hand, rules) for left in every_left(rest, rules)}
        way, turn = best_melds(hand, rules), best_turn(hand, rules)
        assert_uses_each_card_once(turn, hand, rules)
        assert way.penalty == min((cost(left, rules) for left in lefts), default=cost(hand, rules)), hand
        turns = {after_a_turn(left, rules) for left in lefts} - {None}
        assert turn.penalty == min(turns) if turns else not turn.melds, hand


@pytest.mark.parametrize("seed", range(40))
def test_the_referees_search_finds_every_cost_of_a_hand(seed):
    rng = random.Random(seed)
    rules = crowns_rules(rng)
    hand = close_hand(rng, rules, rng.randint(3, 9))
    search = HandSearch(hand, rules, lambda steps: None)
    costs, expected = (
        Costs(search, rules.cost.__getitem__),
        {cost(left, rules) for left in every_left(hand, rules)},
    )
    assert costs.of(search.whole) == sum(1 << points for points in expected), hand
    for points in expected:
        way = costs.way(search.whole, points)
        assert_uses_each_card_once(Arrangement(points, way.melds, way.left), hand, rules)
