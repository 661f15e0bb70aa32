"""Scores that can each happen, but that need more of the dearest cards than the pack holds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from notation import message as m
from notation.cards import Card
from notation.message import Message
from notation.words import counted
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.rules.points import LARGEST_COUNTED_HAND, fewest_dear_cards
from replay.rules.rounds import RoundRules

_DEAREST_PRICES = 3
"""Of cheaper cards a pack has so many that real scores never use them up."""


class UnseenHand(NamedTuple):
    player: str
    points: int
    """What its unknown cards cost."""
    sizes: tuple[int, ...]


def too_many_dear_cards(
    hands: Sequence[UnseenHand], spare: Mapping[Card, int], rules: RoundRules
) -> Fault | None:
    """All the hands come out of one pack."""
    hands = [hand for hand in hands if max(hand.sizes, default=0) <= LARGEST_COUNTED_HAND]
    for price in sorted({rules.cost[card] for card in spare} - {0}, reverse=True)[:_DEAREST_PRICES]:
        copies = sum(max(count, 0) for card, count in spare.items() if rules.cost[card] >= price)
        if sum(hand.points // price for hand in hands) <= copies:
            continue
        needs = {
            hand.player: fewest_dear_cards(spare, hand.sizes, hand.points, price, rules) for hand in hands
        }
        if sum(needs.values()) > copies:
            names = [name for name, need in needs.items() if need]
            return Fault(
                Code.IMPOSSIBLE_SCORE,
                Message("the scores of ", m.players(names), " cannot all happen in one round"),
                f"they take {counted(sum(needs.values()), 'card')} that cost {price} or more, "
                f"and the pack has {copies} for them",
                repair="check these scores",
                part=names[-1],
                player=names[-1],
            )
    return None
