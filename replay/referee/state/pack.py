"""The cards that are in nobody's hand: the count of the pack, the stock and the discard pile."""

from collections import Counter
from dataclasses import dataclass, field

from notation.cards import Card
from notation.log import Line

Discarded = tuple[Card | None, str | None, Line | None]
"""A card of the discard pile, who put it there, and on which line."""

UNKNOWN_TOP: Discarded = (None, None, None)


@dataclass(slots=True)
class Pack:
    """How many different copies of each card have certainly been seen."""

    copies: dict[Card, int]
    seen: dict[Card, tuple[Line, ...]] = field(default_factory=dict)
    loose: list[Card] = field(default_factory=list)
    """Copies that were seen and then lost sight of. Seeing one again proves no further copy."""
    counted: bool = True

    def spare(self) -> Counter[Card]:
        """The most copies of each card that could be among the unknown cards."""
        spare = Counter(self.copies)
        if self.counted:
            spare.subtract({card: len(lines) for card, lines in self.seen.items()})
            spare.update(self.loose)
        return spare


@dataclass(slots=True)
class Stock:
    size: int | None
    """`None` once it cannot be counted."""
    reshuffled: Line | None = None
    cards: list[Card] = field(default_factory=list)
    """After a reshuffle: the old discards that have not been drawn by name."""
    unknown: int = 0
    """How many of the old discards were never seen."""
    perhaps: Card | None = None
    """A dead discard that is in the stock if the table reshuffled a moment sooner than the log implies."""
