"""What is known about one player: their cards, and how far they have come in the round."""

from dataclasses import dataclass, field

from notation.cards import Card, Rank
from notation.log import Line
from replay.rules.contracts import Offer


@dataclass(slots=True)
class Hand:
    """The cards in `sure`, and `unknown` more.

    Each unknown card is one of `maybe` or `strayed`, or one of `fresh` cards that nobody has seen. There
    are more candidates than unknown cards once a card has left the hand unseen.
    """

    unknown: int = 0
    fresh: int = 0
    sure: list[Card] = field(default_factory=list)
    maybe: list[Card] = field(default_factory=list)
    """Cards that were in the hand when one left it unseen."""
    strayed: list[Card] = field(default_factory=list)
    """The same, once that unseen card has moved on and may turn up anywhere."""
    recycled: bool = False
    """Whether an unknown card may be a copy that was seen before, such as one from a reshuffled stock."""
    doubt: bool = False
    """After a slip in the record nothing is known, not even the size."""

    @property
    def size(self) -> int:
        return len(self.sure) + self.unknown

    def add_unseen(self) -> None:
        self.unknown += 1
        self.fresh += 1

    def lose_unseen(self) -> None:
        self.maybe += self.sure
        self.unknown += len(self.sure) - 1
        self.sure = []

    def could_hold(self, card: Card) -> bool:
        return self.doubt or card in self.sure or (self.unknown > 0 and self.is_candidate(card))

    def is_candidate(self, card: Card) -> bool:
        return self.fresh > 0 or card in self.maybe or card in self.strayed

    def forget(self, card: Card) -> None:
        """One copy of a card may have been written wrongly, so it could be any card."""
        if card in self.sure:
            self.sure.remove(card)
            self.add_unseen()

    def settle(self) -> None:
        """Once every card that left unseen is accounted for, the candidates are certain again."""
        if self.maybe and not self.strayed and len(self.maybe) + self.fresh == self.unknown:
            self.sure += self.maybe
            self.unknown, self.maybe = self.fresh, []


@dataclass(slots=True)
class Seat(Hand):
    """A player in one round. The lines are kept so that a fault can point back at them."""

    name: str = ""
    left: str = ""
    """Who plays next."""
    may_have_dealt: bool = False
    """For all that was known before the first turn."""
    dealt: Line | None = None
    offers: tuple[Offer, ...] = ()
    """Their melds, as they were laid."""
    down: Line | None = None
    buys: tuple[Line, ...] = ()
    penalty_cards: int = 0
    held: Line | None = None
    shown: Line | None = None
    ranks: tuple[Rank, ...] = ()
    """Those of the unknown cards that were shown by rank alone."""
    done: bool = False
    """Whether their play in this round is over."""
    lost_turn: bool = False
    """Whether a turn of theirs is missing from the record, in which they may have gone down."""
    outrun: Line | None = None
    """A faulty buy or reshuffle, which would be right if this turn of theirs, or its end, were missing."""
    excused: bool = False
    """Whether a fault was reported for their present or next turn, so that it may lack anything."""
