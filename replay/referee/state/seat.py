"""What is known about one player: their cards, and how far they have come in the round."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from notation import message as m
from notation.cards import Held, Known, Rank, may_be, without
from notation.log import Line
from notation.message import Part
from replay.rules.contracts import Offer


@dataclass(slots=True)
class Hand:
    """The cards in `sure`, and `unknown` more.

    Each unknown card is one of `maybe` or `strayed`, or one of `fresh` cards that nobody has seen. There
    are more candidates than unknown cards once a card has left the hand unseen. Any card in these lists may
    be known by its rank alone.
    """

    unknown: int = 0
    fresh: int = 0
    sure: list[Known] = field(default_factory=list)
    maybe: list[Known] = field(default_factory=list)
    """Cards that were in the hand when one left it unseen."""
    strayed: list[Known] = field(default_factory=list)
    """Cards like those of `maybe`, once that unseen card has moved on and may turn up anywhere."""
    recycled: bool = False
    """Whether an unknown card may be a copy that was seen before, such as one from a reshuffled stock."""
    doubt: bool = False
    """After a slip in the record nothing is known, not even the size."""

    @property
    def size(self) -> int:
        return len(self.sure) + self.unknown

    def cards(self) -> "Hand":
        """A copy of what is known of the cards."""
        return Hand(self.unknown, self.fresh, [*self.sure], [*self.maybe], [*self.strayed])

    def take_up(self, other: "Hand") -> None:
        self.unknown, self.fresh = other.unknown, other.fresh
        self.sure, self.maybe, self.strayed = [*other.sure], [*other.maybe], [*other.strayed]

    def add_unseen(self) -> None:
        self.unknown += 1
        self.fresh += 1

    def lose(self, count: int, perhaps: Sequence[Known]) -> None:
        """So many cards leave the hand. Each is one of these sure cards, or an unknown one."""
        self.maybe += perhaps
        self.unknown += len(perhaps) - count
        self.sure = list(without(self.sure, *perhaps))

    def lose_unseen(self) -> None:
        self.lose(1, self.sure)

    def lose_one_like(self, card: Rank) -> None:
        """A card of this rank leaves. Those that are known by rank alone can stand for any that stay."""
        whole = [held for held in self.sure if held.rank == card.rank and held is not card]
        self.maybe += [card] * bool(whole and card in self.sure)
        self.lose(1, whole or [card] * (card in self.sure))

    def as_held(self, card: Held) -> Held:
        """The whole card, where only one in the hand has its rank."""
        if type(card) is not Rank or self.doubt or (self.unknown > 0 and self.is_candidate(card)):
            return card
        alike = {held for held in self.sure if held.rank == card.rank}
        return alike.pop() if len(alike) == 1 else card

    def could_hold(self, card: Known) -> bool:
        is_there = any(may_be(held, card) for held in self.sure)
        return self.doubt or is_there or (self.unknown > 0 and self.is_candidate(card))

    def is_candidate(self, card: Known) -> bool:
        return self.fresh > 0 or any(may_be(held, card) for held in (*self.maybe, *self.strayed))

    @property
    def candidates(self) -> list[Held]:
        """What the unknown cards may be. `None` is any card."""
        fresh: list[Held] = [None] * min(self.fresh, self.unknown)
        return [*self.maybe, *self.strayed, *fresh] if self.fresh < self.unknown else fresh

    def forget(self, card: Known) -> None:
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
    proven_buys: int = 0
    """In an ending that does not count them: the fewest that their cards take."""
    earlier_buys: int = 0
    """In the rounds before this one."""
    buy_count: int | None = None
    buy_count_line: Line | None = None
    """What a `buys:` line says of them, and where."""
    penalty_cards: int = 0
    held: Line | None = None
    shown: Line | None = None
    wrote_melds: bool = False
    """Whether the record has their melds, and does not only say `goes down` or `goes out`."""
    claim: Line | None = None
    """Where they went out without written melds."""
    claimed_with: Hand | None = None
    """The hand that they had then."""
    had_last_turn: bool = False
    done: bool = False
    """Whether their play in this round is over."""
    lost_turn: bool = False
    """Whether a turn of theirs is missing from the record, in which they may have gone down."""
    gap_shown_by: Line | None = None
    """A faulty buy or reshuffle, which would be right if this turn of theirs, or its end, were missing."""
    excused: bool = False
    """Whether a fault was reported for their present or next turn, so that it may lack anything."""

    @property
    def who(self) -> Part:
        """Their name, for a message."""
        return m.player(self.name)
