"""One player's score in a round, with what it is made of."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from notation import message as m
from notation.cards import RANK_SIGNS, Card, Rank
from notation.message import Fragment, Message
from replay.referee.report import RoundReport
from replay.rules.points import cost
from replay.rules.rounds import RoundRules


class HandScore(NamedTuple):
    cards: Sequence[Card | Rank]
    """Those left in the hand."""
    extra: int
    """Penalties, less bonuses."""
    rules: RoundRules

    @classmethod
    def reported(cls, report: RoundReport, player: str, rules: RoundRules) -> Self | None:
        """`None` unless the report knows the player's cards."""
        if (points := report.scores[player]) is None:
            return None
        cards = [Rank(card) if card in RANK_SIGNS else Card(card) for card in report.left[player]]
        return cls(cards, points - cost(cards, rules), rules)

    @property
    def points(self) -> int:
        return cost(self.cards, self.rules) + self.extra

    @property
    def working(self) -> Message:
        """`Qh 12 + Qd 12 + Kt 13 = 37`"""
        cards, extra = self.cards, self.extra
        if len(cards) == 1 and not extra:
            return Message(cards[0], f" costs {self.points}")
        terms = m.joined(map(self._term, cards), " + ") or "no cards left"
        agreed = f" + {extra} penalty" if extra > 0 else f" - {-extra} bonus" if extra else ""
        return Message(terms, f"{agreed} = {self.points}")

    def _term(self, card: Card | Rank) -> Fragment:
        price = self.rules.cost[card]
        if isinstance(card, Card):
            return m.priced(card, price)
        return card if card == str(price) else Message(card, f" ({price})")
