"""Melds and scores against their definitions, tried in every order and combination."""

import random
from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest

from notation.cards import Card, card_of
from replay.rules.meld_changes import naturals_that_fit
from replay.rules.melds import is_meld, read_meld
from replay.rules.points import cost, possible_costs, sizes_left
from replay.rules.presets import make_rules
from replay.rules.rounds import round_rules
from replay.rules.wild_limits import wild_limit
from tests.properties.edits import half_seen


def rules_of(game, round=1, **house):
    return round_rules(make_rules(game, 3, tuple((k.replace("_", "-"), v) for k, v in house.items())), round)


def cards(text):
    return tuple(map(Card, text.split()))


def placings(hand, rules):
    """By trying every set, and every order against every run: its kind, and which of its cards are wild."""
    for rank in rules.game.ranks:
        if all(card.rank == rank or card in rules.wilds for card in hand):
            yield "sets", [card.rank != rank for card in hand]
    for suit in rules.game.suits:
        for low in range(rules.lowest, min(rules.highest - len(hand) + 2, 14)):
            run = [card_of(low + n, suit) for n in range(len(hand))]
            if all(card in run or card in rules.wilds for card in hand):
                for order in permutations(hand):
                    if all(
                        card is place or card in rules.wilds for card, place in zip(order, run, strict=True)
                    ):
                        yield "runs", [card is not place for card, place in zip(order, run, strict=True)]


def is_allowed(kind, wilds, rules):
    touch = kind == "runs" and (True, True) in pairwise(wilds)
    is_placed = (rules.game.wilds_in in ("any", kind) or not any(wilds)) and (
        rules.game.wilds_touch or not touch
    )
    return is_placed and sum(wilds) <= wild_limit(len(wilds), rules)


@pytest.mark.parametrize(
    "rules",
    [
        rules_of("five-crowns", 2),
        rules_of("five-crowns", 11, wild_limit="1"),
        rules_of("three-thirteen"),
        rules_of("shanghai", wild_ranks="2"),
        rules_of("shanghai", wild_ranks="A", wild_limit="minority"),
        rules_of("shanghai", ace="high", wild_ranks="2 3"),
        rules_of("shanghai", ace="wrap", wild_ranks="3", wilds_touch="no", wild_limit="none"),
        rules_of("five-crowns", 2, wilds_in="runs", wilds_touch="no"),
        rules_of("three-thirteen", 9, wilds_in="sets", run_ranks="3-A"),
    ],
)
def test_a_meld_is_what_the_definition_says_in_any_written_order(rules):
    chance = random.Random(1)
    pool = [c for c in rules.game.pack if c.suit in "hs" and c.rank not in (7, 8, 9)]
    pool += [c for c in pool if c.suit == "h" or c in rules.wilds] * 4
    seen = Counter()
    for _ in range(2500):
        hand = tuple(chance.choices(pool, k=chance.choice([3, 3, 4, 5])))
        ways = list(placings(hand, rules))
        expected = any(is_allowed(kind, wilds, rules) for kind, wilds in ways)
        assert (bool(read_meld(hand, rules).readings), is_meld(hand, rules)) == (bool(ways), expected), hand
        if expected:
            assert is_meld(tuple(chance.choice([card, half_seen(card)]) for card in hand), rules), hand
        seen[expected] += 1
    assert min(seen[True], seen[False]) > 30


@pytest.mark.parametrize(
    ("limit", "most"), [("none", [3, 4, 5]), ("half", [1, 2, 2]), ("minority", [1, 1, 2]), ("2", [2, 2, 2])]
)
def test_the_wild_limit_gives_the_most_wilds_for_each_size(limit, most):
    assert [wild_limit(size, rules_of("shanghai", wild_limit=limit)) for size in (3, 4, 5)] == most


@pytest.mark.parametrize(
    ("meld", "takes"),
    [
        ("5h 6h 7h JK", "4h 9h"),
        ("JK 5h 6h 7h", "3h 8h"),
        ("7h 6h 5h JK", "3h 8h"),
        ("7h 5h 6h JK", "3h 4h 8h 9h"),
        ("Qh Kh Ah JK", "10h"),
        ("2h 3h 4h", "Ah 5h"),
        ("Jh Qh Kh", "Ah 10h"),
        ("9h 9s JK", "9s 9h 9d 9c"),
    ],
)
def test_what_a_meld_takes(meld, takes):
    rules = rules_of("shanghai")
    assert naturals_that_fit(read_meld(cards(meld), rules).readings, rules) == list(cards(takes))


def test_how_many_cards_can_be_left():
    assert sizes_left(rules_of("five-crowns", 3)) == (0, 1, 2, 5)
    assert sizes_left(rules_of("five-crowns", 1), extra=1) == (0, 1, 4)
    assert sizes_left(rules_of("five-crowns", 1, lay_off="last-turn")) == (0, 1, 2, 3)
    assert sizes_left(rules_of("shanghai", buy_penalty="2")) == tuple(range(21))
    assert sizes_left(rules_of("contract-rummy")) == tuple(range(107))


@pytest.mark.parametrize("sizes", [(0,), (1,), (2, 5), (0, 1, 2, 3), tuple(range(11)), tuple(range(12))])
def test_possible_costs_are_those_of_some_hand(sizes):
    rules, pile = rules_of("five-crowns"), cards("4h 4h 4s 4c 4d 4t 4t Kh 3h JK JK")
    expected = {cost(hand, rules) for size in sizes for hand in combinations(pile, size)}
    possible = possible_costs(Counter(pile), sizes, rules)
    assert {n for n in range(300) if possible >> n & 1} == expected
