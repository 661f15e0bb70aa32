"""One meaning of a meld, and what a card would be in it.

A reading keeps only what later moves depend on: the meld's extent, and where its wilds are.
"""

from typing import NamedTuple

from notation.cards import KING, Card, Known, Laid, Pinned, Rank, card_of, may_be
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind

NATURAL, UNSEEN, SOME_WILD = "", "?", "*"
Occupant = str
"""What fills a place in a meld: the wild card that stands there, `NATURAL`, `UNSEEN`, or `SOME_WILD`
where the meld has different wilds and it is open which is where."""


class Set(NamedTuple):
    rank: int
    cells: tuple[Occupant, ...]
    """Only those that are not natural, sorted."""

    @property
    def kind(self) -> Kind:
        return "set"


class Run(NamedTuple):
    suit: str
    low: int
    cells: tuple[Occupant, ...]
    """From the lowest card up."""

    @property
    def kind(self) -> Kind:
        return "run"

    @property
    def high(self) -> int:
        return self.low + len(self.cells) - 1


Reading = Set | Run
Readings = frozenset[Reading]


def _as_a_wild(card: Known, rules: RoundRules) -> Occupant | None:
    if card in rules.wilds:
        return card
    return SOME_WILD if card.rank in rules.wild_ranks else None


def in_run(card: Laid, rank: int, suit: str, rules: RoundRules) -> Occupant | None:
    """What a card would be at this place in a run, or `None` if it cannot stand there."""
    if card is None:
        return UNSEEN
    wanted = card_of(rank, suit)
    if isinstance(card, Pinned):
        if not may_be(card.stands_for, wanted):
            return None
        card = card.card
    if card is wanted:
        return NATURAL
    if type(card) is Rank and card.rank == wanted.rank:
        return UNSEEN if card.rank in rules.wild_ranks else NATURAL
    return _as_a_wild(card, rules)


def in_set(card: Laid, rank: int, rules: RoundRules) -> Occupant | None:
    if card is None:
        return UNSEEN
    if isinstance(card, Pinned):
        stands_for, card = card.stands_for, card.card
        if stands_for.rank != rank or (type(stands_for) is Card and stands_for.suit not in rules.game.suits):
            return None
        if not (may_be(card, stands_for) or rules.is_wild(card)):
            return None
    return NATURAL if card.rank == rank else _as_a_wild(card, rules)


def is_wild(cell: Occupant) -> bool:
    return cell not in (NATURAL, UNSEEN)


def has_grown_from(reading: Reading, first: Reading) -> bool:
    """Whether lay-offs and swaps can have made one reading of another."""
    if isinstance(reading, Set) or isinstance(first, Set):
        return isinstance(reading, Set) and isinstance(first, Set) and reading.rank == first.rank
    return reading.suit == first.suit and (first.low - reading.low) % KING + len(first.cells) <= len(
        reading.cells
    )
