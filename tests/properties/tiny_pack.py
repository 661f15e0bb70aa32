"""Every ending of a two-player game with nine cards, by trying all plays. No code is the referee's.

A player may draw any card that is not in a hand or a meld, as they can once the discards have been shuffled.
"""

from itertools import combinations
from typing import NamedTuple

JOKER, DEAL = "JK", 3
RANKS = {sign: rank for rank, sign in enumerate(["6", "7", "8", "9", "10", "J", "Q", "K"], 6)}
SETS = (*(sign + suit for sign in "QK" for suit in "shdc"), JOKER)
RUNS = (*(sign + "s" for sign in RANKS), JOKER)


class Variant(NamedTuple):
    pack: tuple
    going_out: str
    """`no-discard`, `discard` or `either`; or `last-turn`, as in Five Crowns with laying off."""


class Position(NamedTuple):
    hands: tuple
    melds: tuple = ((), ())
    """Each player's one meld, as pairs of a rank and the card that stands for it."""
    first_laid: tuple = ((), ())
    noted: tuple = ()
    """The one lay-off or swap that the record has: its player, verb and card, and whose meld it was on."""


class Ending(NamedTuple):
    out: int
    hands: tuple
    melds: tuple
    noted: tuple


def _put(pair, index, value):
    return (value, pair[1]) if index == 0 else (pair[0], value)


def _may_stand_for(card, rank):
    return card == JOKER or RANKS[card[:-1]] == rank


def _melds_of(cards, pack):
    naturals = [card for card in cards if card != JOKER]
    for low in RANKS.values():
        ranks = [low] * len(cards) if pack is SETS else list(range(low, low + len(cards)))
        spare = list(ranks)
        for card in naturals:
            if RANKS[card[:-1]] in spare:
                spare.remove(RANKS[card[:-1]])
        if len(spare) == len(cards) - len(naturals) and ranks[-1] <= 13:
            yield tuple(
                sorted([*((RANKS[card[:-1]], card) for card in naturals), *((rank, JOKER) for rank in spare)])
            )


def _played(position, player, card, owner, meld, verb, gained=()):
    hand = position.hands[player] - {card} | set(gained)
    after = position._replace(
        hands=_put(position.hands, player, hand), melds=_put(position.melds, owner, tuple(sorted(meld)))
    )
    yield after
    if not position.noted:
        yield after._replace(noted=(player, verb, card, owner))


def _moves(position, player, variant, may_lay_off):
    hand, is_crowns = position.hands[player], variant.going_out == "last-turn"
    for cards in combinations(sorted(hand), DEAL) if not position.melds[player] else ():
        for meld in _melds_of(cards, variant.pack):
            yield position._replace(
                hands=_put(position.hands, player, hand - set(cards)),
                melds=_put(position.melds, player, meld),
                first_laid=_put(position.first_laid, player, meld),
            )
    for owner, meld in enumerate(position.melds):
        ranks = [rank for rank, _ in meld]
        for card in hand if meld else ():
            ends = ranks[:1] if variant.pack is SETS else [ranks[0] - 1, ranks[-1] + 1]
            for rank in ends if may_lay_off else ():
                if 6 <= rank <= 13 and _may_stand_for(card, rank):
                    yield from _played(position, player, card, owner, [*meld, (rank, card)], "lays off")
            for rank, there in meld if not is_crowns and card != JOKER else ():
                if there == JOKER and _may_stand_for(card, rank):
                    swapped = [(rank, card), *(pair for pair in meld if pair[1] != JOKER)]
                    yield from _played(position, player, card, owner, swapped, "swaps", [JOKER])


def _turns(position, player, variant, may_lay_off):
    """Each position after a turn, and whether it ended with a discard."""
    seen = {card for hand in position.hands for card in hand} | {
        card for meld in position.melds for _, card in meld
    }
    waiting = [
        position._replace(hands=_put(position.hands, player, position.hands[player] | {card}))
        for card in variant.pack
        if card not in seen
    ]
    tried = set(waiting)
    while waiting:
        now = waiting.pop()
        if not now.hands[player]:
            yield now, False
        for card in now.hands[player]:
            yield now._replace(hands=_put(now.hands, player, now.hands[player] - {card})), True
        new = set(_moves(now, player, variant, may_lay_off)) - tried
        tried |= new
        waiting += new


def _last_positions(variant):
    deals = (
        Position((frozenset(first), frozenset(second)))
        for first in combinations(variant.pack, DEAL)
        for second in combinations([card for card in variant.pack if card not in first], DEAL)
    )
    waiting = [(deal, player) for deal in deals for player in (0, 1)]
    tried = set(waiting)
    wins = {"no-discard": [False], "either": [False, True]}.get(variant.going_out, [True])
    while waiting:
        position, player = waiting.pop()
        for after, discarded in _turns(position, player, variant, bool(position.melds[player])):
            if after.hands[player] or (discarded and discarded not in wins):
                if (after, 1 - player) not in tried:
                    tried.add((after, 1 - player))
                    waiting.append((after, 1 - player))
            elif discarded in wins and variant.going_out == "last-turn":
                yield from (
                    (last, player) for last, ended in _turns(after, 1 - player, variant, True) if ended
                )
            elif discarded in wins:
                yield after, player


def legal_endings(variant):
    """With each meld as it was first laid, and as it lay at the end."""
    return {
        Ending(
            out, last.hands, (tuple(card for _, card in first), tuple(card for _, card in second)), last.noted
        )
        for last, out in set(_last_positions(variant))
        for first in (last.first_laid[0], last.melds[0])
        for second in (last.first_laid[1], last.melds[1])
    }
