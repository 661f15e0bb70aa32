"""The real cards of a round: what the referee only hears about."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Self

from notation import events as e
from notation.cards import Card, wholly_seen
from notation.diagnostics import UpcardError
from notation.events import cards_played
from replay.engine.bots import placed
from replay.referee.live.snapshot import Snapshot
from replay.rules.rounds import RoundRules


@dataclass(slots=True)
class RealCards:
    hands: dict[str, list[Card]]
    pile: list[Card]
    stock: list[Card]
    """The top card is the last."""
    rng: Random

    @classmethod
    def dealt(cls, rules: RoundRules, players: list[str], rng: Random) -> Self:
        stock = _shuffled(Counter(rules.game.pack), rng)
        if len(stock) <= len(players) * rules.deal:
            raise UpcardError(f"a pack of {len(stock)} cannot give {len(players)} players {rules.deal} cards")
        hands = {name: [stock.pop() for _ in range(rules.deal)] for name in players}
        return cls(hands, [stock.pop()] if rules.game.upcard else [], stock, rng)

    @classmethod
    def left_by(cls, table: Snapshot, rng: Random) -> Self:
        """Whatever is in no hand, meld or discard is the stock, in a new order."""
        hands = {name: list(hand.cards) for name, hand in table.hands.items()}
        pile = list(wholly_seen(table.pile))
        stock = Counter(table.rules.game.pack) - Counter(placed(table) + pile)
        return cls(hands, pile, _shuffled(stock, rng), rng)

    @property
    def drawable(self) -> int:
        """How many cards the stock can give, with a reshuffle."""
        return len(self.stock) + max(len(self.pile) - 1, 0)

    def reshuffle(self) -> None:
        self.stock, self.pile = self.pile[:-1], self.pile[-1:]
        self.rng.shuffle(self.stock)

    def draw(self, name: str) -> Card:
        if not self.stock:
            self.reshuffle()
        self.hands[name].append(card := self.stock.pop())
        return card

    def take(self, name: str) -> Card:
        self.hands[name].append(card := self.pile.pop())
        return card

    def play(self, name: str, action: e.Action) -> None:
        """Moves the cards of a meld, a lay-off, a swap or a discard."""
        hand = self.hands[name]
        for card in wholly_seen(cards_played(action)):
            hand.remove(card)
        if isinstance(action, e.Swap):
            hand += wholly_seen([action.wild])
        if isinstance(action, e.Discard):
            self.pile += wholly_seen(action.cards)


def _shuffled(cards: Counter[Card], rng: Random) -> list[Card]:
    pack = list(cards.elements())
    rng.shuffle(pack)
    return pack
