"""What every bot has to go by, and the moves that are open to it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from notation import events as e
from notation.cards import Card
from notation.words import written
from replay.analysis.solver.arrangement import without
from replay.referee.live.snapshot import MeldView, Snapshot
from replay.rules import melds


class Move(NamedTuple):
    """One action. `Ask` or `Pass` answers the offer of a discard. `Pass` also keeps a last card."""

    action: e.Action
    reason: str


Bot = Callable[[Snapshot, str, Random], Move]
"""From what a player has seen, their name and a random source, to their next move."""

_DRAW = e.Draw()


def draw(reason: str) -> Move:
    return Move(_DRAW, reason)


def take(card: Card, reason: str) -> Move:
    return Move(e.Take(cards=(card,)), reason)


def discard(card: Card, reason: str) -> Move:
    return Move(e.Discard(cards=(card,)), reason)


def placed(view: Snapshot) -> list[Card]:
    """The cards that are known to be in a hand or a meld."""
    melded = [card for meld in view.melds for card in meld.cards if card]
    return [card for hand in view.hands.values() for card in hand.cards] + melded


def steps_apart(first: Card, second: Card) -> int:
    """How far two cards are from one another in a run, where an ace may stand at either end."""
    if first.suit != second.suit:
        return 99
    low, high = sorted((first.rank, second.rank))
    return min(high - low, 14 - high) if low == 1 else high - low


class Player:
    """One player at one moment. It remembers nothing, so it can take over any seat at any point."""

    def __init__(self, view: Snapshot, name: str, rng: Random) -> None:
        self.view, self.name, self.rng, self.rules = view, name, rng, view.rules
        self.hand = sorted(view.hands[name].cards)
        self.top = view.pile[-1] if view.live else None

    @property
    def can_draw(self) -> bool:
        return self.view.stock != 0 or len(self.view.pile) > 1

    @cached_property
    def unseen(self) -> Counter[Card]:
        """The copies of each card that could be drawn."""
        view = self.view
        if view.restocked:
            return Counter(view.restocked)
        seen = Counter([*view.pile, *placed(view)])
        return Counter({card: n - seen[card] for card, n in self.rules.game.pack.items() if n > seen[card]})

    def naturals(self, cards: Sequence[Card]) -> list[Card]:
        return [card for card in cards if card not in self.rules.wilds]

    def dearest(self, cards: Sequence[Card]) -> Card:
        return max(cards, key=self.rules.cost.__getitem__)

    def homes(self, card: Card) -> list[MeldView]:
        """The melds on the table that a card fits."""
        return [meld for meld in self.view.melds if melds.extend(meld.readings, card, self.rules)]

    def lay_off(self) -> Move | None:
        """Naturals go first, so that a wild is left to bridge a gap."""
        order = sorted(self.hand, key=lambda card: (card in self.rules.wilds, -self.rules.cost[card]))
        for card in order:
            if homes := self.homes(card):
                meld = max(homes, key=lambda meld: self._opens(meld, card))
                action = e.LayOff(cards=(card,), on=meld.owner, meld=meld.number)
                return Move(action, f"{card} fits [{written(meld.cards)}]")
        return None

    def _opens(self, meld: MeldView, card: Card) -> tuple[bool, bool]:
        """Whether another card of the hand fits after this one; then, whether it opens a place in a run."""
        longer = melds.extend(meld.readings, card, self.rules)
        others = self.naturals(without(self.hand, card))
        return any(melds.extend(longer, other, self.rules) for other in others), meld.kind == "run"

    def swaps(self) -> Iterator[e.Swap]:
        """Those that fit, whoever may swap."""
        rules = self.rules
        for meld in self.view.melds:
            wilds = [card for card in dict.fromkeys(meld.cards) if card in rules.wilds]
            if not wilds:
                continue
            readings = frozenset(r for r in meld.readings if r.kind == "run" or rules.game.wild_swap == "any")
            for card in self.naturals(self.hand):
                for wild in wilds:
                    if melds.swap(readings, card, wild, rules):
                        yield e.Swap(card=card, wild=wild, on=meld.owner, meld=meld.number)
