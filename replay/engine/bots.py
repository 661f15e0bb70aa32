"""What every bot has to go by. Each family brings a careful and a casual one, for any house rules."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from notation import events as e
from notation import message as m
from notation.cards import Card, wholly_seen, without
from notation.message import Fragment, Message
from replay.referee.live.snapshot import Snapshot
from replay.rules import table_moves
from replay.rules.presets import family_module
from replay.rules.table_moves import Fit, Target


class Decision(NamedTuple):
    """One action. `Ask` or `Pass` answers the offer of a discard. `Pass` also keeps a last card."""

    action: e.Action
    reason: Fragment


Strategy = Callable[[Snapshot, str, Random], Decision]
"""From what a player has seen, their name and a random source, to their next move."""

_DRAW = e.Draw()


def draw(reason: Fragment) -> Decision:
    return Decision(_DRAW, reason)


def take(card: Card, reason: Fragment) -> Decision:
    return Decision(e.Take(cards=(card,)), reason)


def discard(card: Card, reason: Fragment) -> Decision:
    return Decision(e.Discard(cards=(card,)), reason)


def placed(view: Snapshot) -> list[Card]:
    """The cards that are known to be in a hand or a meld."""
    melded = [card for meld in view.melds for card in wholly_seen(meld.cards)]
    return [card for hand in view.hands.values() for card in hand.cards] + melded


class Bot(ABC):
    """One player at one moment. It remembers nothing, so it can take over any seat at any point."""

    def __init__(self, view: Snapshot, name: str, rng: Random) -> None:
        self.view, self.name, self.rng, self.rules = view, name, rng, view.rules
        self.hand = sorted(view.hands[name].cards)
        self.may = view.may[name]
        self.top = next(iter(wholly_seen(view.pile[-1:])), None) if view.live else None

    @abstractmethod
    def move(self) -> Decision: ...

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

    @property
    def discardable(self) -> Sequence[Card]:
        return table_moves.discards(self.hand, self.rules)

    def dearest(self, cards: Sequence[Card]) -> Card:
        return max(cards, key=self.rules.cost.__getitem__)

    def fits(self, card: Card) -> list[Fit]:
        """The ways to lay a card off."""
        return list(table_moves.lay_offs([card], self.targets, self.rules))

    @cached_property
    def targets(self) -> list[Target]:
        return self.view.targets

    def lay_off(self) -> Decision | None:
        """Naturals go first, so that a wild is left to bridge a gap."""
        order = sorted(self.hand, key=lambda card: (card in self.rules.wilds, -self.rules.cost[card]))
        for card in (*wholly_seen(self.may.must_play), *order):
            if fits := self.fits(card):
                fit = max(fits, key=self._opens)
                return Decision(fit.action, Message(card, " fits ", m.meld(fit.target.cards)))
        return None

    def _opens(self, fit: Fit) -> tuple[bool, bool]:
        """Whether another card of the hand fits after this one; then, whether it opens a place in a run."""
        others, longer = self.naturals(without(self.hand, fit.card)), fit.target._replace(readings=fit.after)
        return any(table_moves.lay_offs(others, [longer], self.rules)), self.view.meld(
            fit.target
        ).kind == "run"


class FamilyBots(NamedTuple):
    """What the engine needs of a family. It is `BOTS` in the family's `bots.py`."""

    careful: type[Bot]
    casual: type[Bot]


def _bots_for(view: Snapshot) -> FamilyBots:
    bots: FamilyBots = family_module(view.rules.game, "bots").BOTS
    return bots


def careful(view: Snapshot, name: str, rng: Random) -> Decision:
    return _bots_for(view).careful(view, name, rng).move()


def casual(view: Snapshot, name: str, rng: Random) -> Decision:
    return _bots_for(view).casual(view, name, rng).move()


BOTS: dict[str, Strategy] = {"careful": careful, "casual": casual}
