"""Plain searches over all subsets of a hand, which ask only the rules what a meld and a contract are."""

import random
from functools import cache
from itertools import combinations

from notation.cards import Card
from replay.rules.contracts import Offer, clash, fillings
from replay.rules.meld_changes import spare_card
from replay.rules.melds import is_meld, read_meld
from replay.rules.points import cost
from replay.rules.presets import make_rules
from replay.rules.rounds import round_rules


def cards(text):
    return [Card(word) for word in text.split()]


def rules_of(game, number, **house):
    house = tuple((name.replace("_", "-"), value) for name, value in house.items())
    return round_rules(make_rules(game, 3, house), number)


def without(hand, some):
    rest = list(hand)
    for card in some:
        rest.remove(card)
    return tuple(rest)


def every_left(hand, rules):
    """What any melds can leave."""

    @cache
    def lefts(rest):
        if not rest:
            return {()}
        first, others = rest[0], rest[1:]
        found = {(first, *left) for left in lefts(others)}
        for size in range(2, len(rest)):
            for more in set(combinations(others, size)):
                found |= lefts(without(others, more)) if is_meld((first, *more), rules) else set()
        return found

    return lefts(tuple(sorted(hand)))


def least_penalty(hand, rules):
    return min(cost(left, rules) for left in every_left(hand, rules))


def is_contract(melds, rules):
    offers = [Offer(read_meld(meld, rules).readings, len(meld)) for meld in melds]
    longer = rules.meld_size == "at-least" or rules.going_out == "all-at-once"
    return (
        len(melds) == len(rules.contract)
        and all(is_meld(meld, rules) for meld in melds)
        and any(
            not clash(offers, kinds, rules.game) for kinds in fillings(offers, rules.contract, longer=longer)
        )
    )


def _writings(meld, rules):
    """The order places a run's wilds, which matters to a run gap and to a spare card."""
    if rules.game.run_gap is None and rules.game.spare_card == "may-stay":
        return {meld}
    naturals = [card for card in meld if card not in rules.wilds]
    found = {meld}
    for first in range(1, 14) if rules.game.runs_wrap else (1, 2):
        ordered = sorted(naturals, key=lambda card, first=first: (card.rank - first) % 13)
        for places in combinations(range(len(meld)), len(naturals)):
            wilds, plain = iter(without(meld, naturals)), iter(ordered)
            found.add(tuple(next(plain if place in places else wilds) for place in range(len(meld))))
    return {writing for writing in found if is_meld(writing, rules)}


def leftovers(hand, rules):
    """What each way to lay the contract leaves."""
    hand = tuple(sorted(hand))
    melds = [
        m for size in range(3, len(hand) + 1) for m in set(combinations(hand, size)) if is_meld(m, rules)
    ]

    def ways(start, rest, chosen):
        if len(chosen) == len(rules.contract):
            is_spare = any(spare_card(read_meld(meld, rules).readings, rest, rules) for meld in chosen)
            if is_contract(chosen, rules) and not (is_spare or (rest and rules.going_out == "all-at-once")):
                yield rest
            return
        for index, meld in enumerate(melds[start:], start):
            if all(meld.count(card) <= rest.count(card) for card in meld):
                for writing in _writings(meld, rules):
                    yield from ways(index, without(rest, meld), [*chosen, writing])

    return set(ways(0, hand, []))


def least_left(hand, rules):
    return min((cost(left, rules) for left in leftovers(hand, rules)), default=None)


def close_hand(rng: random.Random, rules, size):
    """Cards from a corner of the pack, so that melds compete for them."""
    ranks = list(rules.game.ranks)
    start, width = rng.randrange(len(ranks)), rng.choice([3, 4, 6, 9])
    near = {ranks[(start + step) % len(ranks)] for step in range(width)}
    suits = rng.sample(rules.game.suits, rng.choice([1, 2, 2, 3]))
    pack = [card for card, copies in rules.game.pack.items() for _ in range(copies)]
    plain = [card for card in pack if card.rank in near and card.suit in suits]
    wilds = [card for card in pack if card in rules.wilds and card not in plain]
    pool = plain + rng.sample(wilds, min(len(wilds), rng.choice([0, 1, 2, 3, 6])))
    return rng.sample(pool, min(size, len(pool)))
