"""The melds on the table as they are shown: one of the ways to read each, with what its wilds stand for."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from notation import message as m
from notation.cards import Card, Held, LaidCards, Rank, card_of, physical, pinned, rank_of
from notation.message import Message
from replay.referee.state.table import Table
from replay.rules.readings import NATURAL, UNSEEN, Readings, Run, Set
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind


@dataclass(frozen=True, slots=True)
class MeldView:
    """A meld with what was laid off on it. Where choices are open, the cards show one of them."""

    owner: str
    number: int
    kind: Kind | None
    """`None` if it is invalid or in doubt; it then accepts anything."""
    cards: tuple[Held, ...]
    stands_for: tuple[Held, ...]
    """For each card, what it stands for if it is a wild."""
    readings: Readings
    """All that it may be. `replay.rules.meld_changes.extend` says what fits."""

    @property
    def shown(self) -> Message:
        """`5h JK=6h 7h`"""
        pairs = zip(self.cards, self.stands_for, strict=True)
        is_plain = len(self.readings) == 1
        return m.cards(pinned(c, to) if c and is_plain and isinstance(to, Card) else c for c, to in pairs)

    @property
    def written(self) -> str:
        return str(self.shown)


def meld_views(table: Table) -> tuple[MeldView, ...]:
    """Most events leave the melds alone, so their views are kept until the layout's states are replaced."""
    layout = table.layout
    states, views = layout.views
    if states is not layout.states:
        views = tuple([meld_view(table, index) for index in range(len(layout.melds))])
        layout.views = layout.states, views
    return views


def meld_view(table: Table, index: int) -> MeldView:
    layout = table.layout
    meld, options = layout.melds[index], layout.states[0][0][index]
    is_settled = len(layout.states) == 1 and options and len(options) == 1
    readings = options if is_settled else layout.readings(index)
    return _view(meld.owner, meld.number, layout.cards(index), options, readings, table.rules)


@lru_cache(maxsize=512)
def _view(
    owner: str,
    number: int,
    laid: LaidCards,
    options: Readings | None,
    readings: Readings | None,
    rules: RoundRules,
) -> MeldView:
    """`options` are the meld's readings in the state that is shown, and `readings` those in any state."""
    cards = [physical(card) for card in laid]
    if not options:
        return MeldView(owner, number, None, tuple(cards), (None,) * len(cards), frozenset())
    # Of the open readings: a set before a run, then the fewest wilds, then wilds at the top.
    reading = max(
        options, key=lambda r: (r.kind, r.cells.count(NATURAL) if r.kind == "run" else -len(r.cells), r)
    )
    pairs = _set_cards(reading, cards) if isinstance(reading, Set) else _run_cards(reading, cards, rules)
    if len({each.suit for each in options if isinstance(each, Run)}) > 1 and Rank in map(type, cards):
        pairs = [(card, to and rank_of(to.rank)) for card, to in pairs]
    if None in cards and len(options) > 1:  # a reading may name a card that only might lie there
        pairs = [(card, to) if card in cards else (None, None) for card, to in pairs]
    shown, stands_for = zip(*pairs, strict=True)
    return MeldView(owner, number, reading.kind, shown, stands_for, readings or frozenset())


_Pairs = list[tuple[Held, Held]]


def _set_cards(reading: Set, cards: list[Held]) -> _Pairs:
    rank = rank_of(reading.rank)
    return [(card, rank if card and card.rank != reading.rank else None) for card in cards]


def _run_cards(reading: Run, cards: list[Held], rules: RoundRules) -> _Pairs:
    wanted = [card_of(rank, reading.suit) for rank in range(reading.low, reading.high + 1)]
    halves = {card.rank: card for card in cards if isinstance(card, Rank)}
    naturals = [card if card in cards else halves.get(card.rank, card) for card in wanted]
    spare = Counter(card for card in cards if rules.is_wild(card))
    spare.subtract(
        card if cell == NATURAL else Card(cell)
        for card, cell in zip(naturals, reading.cells, strict=True)
        if cell == NATURAL or cell in rules.wilds
    )
    others = spare.elements()
    pairs: _Pairs = []
    for card, natural, cell in zip(wanted, naturals, reading.cells, strict=True):
        wild = Card(cell) if cell in rules.wilds else next(others, None) if cell != NATURAL else None
        pairs.append((natural, None) if cell == NATURAL else (wild, card if wild or cell != UNSEEN else None))
    return pairs
