"""The cards that are in nobody's hand: the count of the pack, the stock and the discard pile."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from notation.cards import Card, Held, Known, wholly_seen
from notation.log import Line


@dataclass(slots=True)
class Discarded:
    """A card of the discard pile, who put it there, and on which line."""

    card: Held
    by: str | None
    line: Line | None


UNKNOWN_TOP = Discarded(None, None, None)


@dataclass(slots=True)
class Pack:
    """How many different copies of each card have certainly been seen."""

    copies: dict[Card, int]
    unseen: dict[Card, int]
    """The other copies. Of a card that has been seen and is not in the pack there are -1."""
    seen: list[Card] = field(default_factory=list)
    seen_on: list[Line] = field(default_factory=list)
    """The line of each."""
    loose: dict[Card, int] = field(default_factory=dict)
    """Copies that were seen and then lost sight of. Seeing one again proves no further copy."""
    counted: bool = True
    has_halves: bool = False
    """Whether a card has been seen by its rank alone."""

    @classmethod
    def of(cls, copies: dict[Card, int]) -> Self:
        return cls(copies, copies.copy())

    def count_off(self, cards: tuple[Any, ...], line: Line) -> tuple[Card, ...]:
        """Notes cards as seen, as far as each is a copy that was unseen. Gives those that it noted."""
        unseen, count = self.unseen, 0
        for card in cards:
            if (left := unseen.get(card, 0)) <= 0:
                break
            unseen[card] = left - 1
            count += 1
        self.seen += cards[:count]
        self.seen_on += [line] * count
        return cards[:count]

    def lines_with(self, card: Card) -> tuple[Line, ...]:
        """Where each copy was first seen."""
        return tuple([line for each, line in zip(self.seen, self.seen_on, strict=True) if each is card])

    def lose_sight_of(self, cards: Iterable[Held]) -> None:
        for card in wholly_seen(cards):
            self.loose[card] = self.loose.get(card, 0) + 1

    def spare_copies(self, card: Card) -> int:
        """The most that could be among the unknown cards."""
        return (
            self.unseen.get(card, 0) + self.loose.get(card, 0) if self.counted else self.copies.get(card, 0)
        )

    def spare(self) -> Counter[Card]:
        return Counter({card: self.spare_copies(card) for card in self.unseen | self.loose})


@dataclass(slots=True)
class Pile:
    cards: list[Discarded] = field(default_factory=lambda: [UNKNOWN_TOP])
    """The top one is the last."""
    killed: Line | None = None
    """The take or buy that left no live discard."""
    asks: tuple[tuple[str, Line], ...] = ()
    """Who has asked for the top discard, and where."""

    def put(self, discarded: Discarded) -> None:
        self.cards.append(discarded)
        self.killed, self.asks = None, ()

    def is_second(self, card: Known) -> bool:
        """Whether this card lies straight under the top one."""
        return len(self.cards) > 1 and self.cards[-2].card is card


@dataclass(slots=True)
class Stock:
    size: int | None
    """`None` once it cannot be counted."""
    reshuffled: Line | None = None
    cards: list[Known] = field(default_factory=list)
    """After a reshuffle: the old discards that have not been drawn by name."""
    unknown: int = 0
    """How many of the old discards were never seen."""
    perhaps: Held = None
    """A dead discard that is in the stock if the table reshuffled a moment sooner than the log implies."""
    announced: Line | None = None
    """A `reshuffle` that is early, unless a buy follows that takes the stock's last cards."""
