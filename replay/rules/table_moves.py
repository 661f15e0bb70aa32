"""Lists the lay-offs, swaps and discards that a hand has. Who may make them is for the referee."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from notation.cards import Card, Held
from notation.events import LayOff, Swap
from replay.rules import meld_changes
from replay.rules.hand_melds import C
from replay.rules.readings import Readings
from replay.rules.rounds import RoundRules


class Target(NamedTuple):
    """A meld on the table."""

    owner: str
    number: int
    readings: Readings
    """Empty for a meld in doubt, which accepts anything."""
    cards: tuple[Held, ...] = ()


class Fit(NamedTuple):
    """A card that can go on a meld: beside its cards, or in the place of a wild."""

    target: Target
    card: Card
    after: Readings
    wild: Card | None = None

    @property
    def action(self) -> LayOff | Swap:
        owner, number = self.target.owner, self.target.number
        if self.wild:
            return Swap(card=self.card, wild=self.wild, on=owner, meld=number)
        return LayOff(cards=(self.card,), on=owner, meld=number)


def lay_offs(hand: Iterable[Card], targets: Iterable[Target], rules: RoundRules) -> Iterator[Fit]:
    """Meld by meld, in the order of the hand."""
    cards = dict.fromkeys(hand)
    for target in targets:
        for card in cards:
            after = meld_changes.extend(target.readings, card, rules)
            if after or not target.readings:
                yield Fit(target, card, after)


def swaps(hand: Iterable[Card], targets: Iterable[Target], rules: RoundRules) -> Iterator[Fit]:
    """Meld by meld and wild by wild, in the order of the hand."""
    cards = dict.fromkeys(hand)
    for target in targets:
        for wild in dict.fromkeys(
            [card for card in target.cards if isinstance(card, Card) and card in rules.wilds]
        ):
            readings = meld_changes.swappable(target.readings, rules)
            for card in cards:
                after = meld_changes.swap(readings, card, wild, rules)
                if after or not target.readings:
                    yield Fit(target, card, after, wild)


def discards(hand: Sequence[C], rules: RoundRules) -> Sequence[C]:
    """Under `discard-wild: no`, wilds only if the hand holds nothing else."""
    return hand if rules.game.discard_wild else [card for card in hand if not rules.is_wild(card)] or hand
