"""Which cards lie in each meld, in one state of the table. No check of what fits depends on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from notation.cards import Held, LaidCards, may_be, physical, without
from notation.log import Line
from replay.rules.rounds import RoundRules

_LONGEST_MELD = 300
"""Only a faulty record makes one longer. Its further cards are not kept."""


@dataclass(slots=True)
class Placed:
    """A meld as it was laid."""

    owner: str
    number: int
    cards: LaidCards
    line: Line
    is_written: bool = True
    """Otherwise its number is a guess."""


@dataclass(slots=True)
class Change:
    """One way that a state came about, last change first. Its cards are worked out on demand."""

    before: "Change | None"
    meld: int
    added: LaidCards
    taken: tuple[Held, ...]
    """The wild that a swap takes."""
    cards: dict[int, LaidCards] | None = None
    """Of each meld that has changed."""


def changed_melds(last: Change, as_laid: Sequence[Placed], rules: RoundRules) -> dict[int, LaidCards]:
    changes: list[Change] = []
    change: Change | None = last
    while change and change.cards is None:
        changes.append(change)
        change = change.before
    cards = change.cards or {} if change else {}
    if changes:
        cards = dict(cards)
        for each in reversed(changes):
            cards[each.meld] = _after(cards.get(each.meld, as_laid[each.meld].cards), each, rules)[
                :_LONGEST_MELD
            ]
        last.cards, last.before = cards, None
    return cards


def _after(cards: LaidCards, change: Change, rules: RoundRules) -> LaidCards:
    for wild in change.taken:
        wilds = [card for card in cards if rules.is_wild(physical(card)) and may_be(physical(card), wild)]
        if not (gone := wilds or [card for card in cards if card is None]):
            return cards
        cards = without(cards, gone[0])
    return (*cards, *change.added)
