"""What a meld is, and what can be done to one.

Wilds let the same cards mean several things, so a meld is a set of *readings*. A reading keeps only
what later moves depend on: its extent, and where its wilds are.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from notation.cards import ACE, HIGH_ACE, JOKER, KING, Card, Laid, Pinned, card_of
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind

SHORTEST = 3

NATURAL, UNSEEN, SOME_WILD = "", "?", "*"
Cell = str
"""What fills a place in a meld: the wild card that stands there, `NATURAL`, `UNSEEN`, or `SOME_WILD`
where the meld has different wilds and it is open which is where."""


class Set(NamedTuple):
    rank: int
    cells: tuple[Cell, ...]
    """Only those that are not natural, sorted."""

    @property
    def kind(self) -> Kind:
        return "set"


class Run(NamedTuple):
    suit: str
    low: int
    cells: tuple[Cell, ...]
    """From the lowest card up."""

    @property
    def kind(self) -> Kind:
        return "run"

    @property
    def high(self) -> int:
        return self.low + len(self.cells) - 1


Reading = Set | Run
Readings = frozenset[Reading]


def _in_run(card: Laid, rank: int, suit: str, rules: RoundRules) -> Cell | None:
    """What a card would be at this place in a run, or `None` if it cannot stand there."""
    if card is None:
        return UNSEEN
    wanted = card_of(rank, suit)
    if isinstance(card, Pinned):
        if card.stands_for is not wanted:
            return None
        card = card.card
    return NATURAL if card is wanted else card if card in rules.wilds else None


def _in_set(card: Laid, rank: int, rules: RoundRules) -> Cell | None:
    if card is None:
        return UNSEEN
    if isinstance(card, Pinned):
        if card.stands_for.rank != rank or card.stands_for.suit not in rules.game.suits:
            return None
        if card.card is not card.stands_for and card.card not in rules.wilds:
            return None
        card = card.card
    return NATURAL if card.rank == rank else card if card in rules.wilds else None


def _fixed(cards: Sequence[Laid], rules: RoundRules) -> list[Card]:
    """What the cards that can mean only one thing mean."""
    return [
        card.stands_for if isinstance(card, Pinned) else card
        for card in cards
        if card is not None and card not in rules.wilds
    ]


def _sets(cards: Sequence[Laid], fixed: list[Card], rules: RoundRules) -> Iterator[Set]:
    for rank in [fixed[0].rank] if fixed else rules.game.ranks:
        cells = [_in_set(card, rank, rules) for card in cards]
        if None not in cells and rank:
            yield Set(rank, tuple(sorted(filter(None, cells))))


def _spans(size: int, fixed: list[Card], rules: RoundRules) -> Iterator[tuple[str, range]]:
    """The suits and stretches of ranks that could hold all the fixed cards."""
    suits = {card.suit for card in fixed}
    if len(suits) > 1 or JOKER in fixed:
        return
    ranks = [card.rank for card in fixed if card.rank != ACE]
    first = max(rules.lowest, max(ranks, default=0) - size + 1)
    last = min(rules.highest - size + 1, min(ranks, default=HIGH_ACE))
    for suit in suits or rules.game.suits:
        for low in range(first, last + 1):
            yield suit, range(low, low + size)


def _as_written(cards: Sequence[Laid], suit: str, span: range, rules: RoundRules) -> Iterator[Run]:
    for order in cards, cards[::-1]:
        cells = [_in_run(card, rank, suit, rules) for card, rank in zip(order, span, strict=True)]
        if None not in cells and UNSEEN not in cells and cells.count(NATURAL) >= 2:
            yield Run(suit, span.start, tuple([cell or NATURAL for cell in cells]))


def _in_any_order(cards: Sequence[Laid], suit: str, span: range, rules: RoundRules) -> Iterator[Run]:
    free = [card for card in cards if card is None or card in rules.wilds]
    fixed = [card for card in cards if card is not None and card not in rules.wilds]
    for places in (span, span[::-1]) if len(span) == HIGH_ACE else (span,):  # an ace fits both ends
        cells: dict[int, Cell] = {}
        for card in fixed:
            fits = ((rank, _in_run(card, rank, suit, rules)) for rank in places if rank not in cells)
            if not (fit := next(((rank, cell) for rank, cell in fits if cell is not None), None)):
                return
            cells[fit[0]] = fit[1]
        yield from _filled(cells, free, suit, span)


def _filled(cells: dict[int, Cell], free: Sequence[Laid], suit: str, span: range) -> Iterator[Run]:
    gaps = [rank for rank in span if rank not in cells]
    kinds = {card or UNSEEN for card in free}
    filler = kinds.pop() if len(kinds) == 1 else SOME_WILD if None not in free else UNSEEN
    themselves = {rank: NATURAL for rank in gaps if card_of(rank, suit) in free}
    if ACE in themselves and HIGH_ACE in themselves and free.count(card_of(ACE, suit)) == 1:
        del themselves[HIGH_ACE]
    for chosen in ({}, themselves) if themselves else ({},):
        yield Run(suit, span.start, tuple([(cells | chosen).get(rank, filler) for rank in span]))


def _wilds_in(reading: Reading, cards: Sequence[Laid]) -> int:
    """The fewest wilds that these cards hold under this reading."""
    if UNSEEN not in reading.cells or isinstance(reading, Set):
        return sum(cell not in (NATURAL, UNSEEN) for cell in reading.cells)
    return len(cards) - reading.cells.count(NATURAL) - cards.count(None)


def most_wilds(size: int, rules: RoundRules) -> int:
    """How many wilds a meld of this size may hold when it is laid."""
    limit = rules.game.wild_limit
    if isinstance(limit, int):
        return limit
    return size if limit == "none" else size // 2 if limit == "half" else (size - 1) // 2


class Judged(NamedTuple):
    """The ways to read some cards as a meld."""

    readings: Readings
    """Empty if they are no meld."""
    wilds: int
    """The wilds that they hold under their kindest reading."""


def _plain(cards: tuple[Any, ...], rules: RoundRules) -> Reading | None:
    """The one reading of most melds: a set, or a rising run, with two cards that are not wild."""
    wilds = rules.wilds
    naturals = [card for card in cards if card not in wilds]
    if len(naturals) < 2 or set(map(type, naturals)) != {Card}:
        return None
    rank, suit = naturals[0].rank, naturals[0].suit
    if rank == naturals[1].rank:
        is_set = {card.rank for card in naturals} == {rank} and len(cards) < HIGH_ACE
        return Set(rank, tuple(sorted([card for card in cards if card in wilds]))) if is_set else None
    low = rank - cards.index(naturals[0])
    if low < rules.lowest or low + len(cards) - 1 > rules.highest or len(cards) >= KING:
        return None
    places = [card_of(rank, suit) for rank in range(low, low + len(cards))]
    cells = [NATURAL if card is place else card for card, place in zip(cards, places, strict=True)]
    return Run(suit, low, tuple(cells)) if wilds.issuperset(filter(None, cells)) else None


@lru_cache(maxsize=1024)
def read_meld(cards: tuple[Laid, ...], rules: RoundRules) -> Judged:
    """The readings within the wild limit, or all of them if none is. The written order places the wilds."""
    if len(cards) < SHORTEST:
        return Judged(frozenset(), 0)
    if reading := _plain(cards, rules):
        wilds = len(reading.cells) - reading.cells.count(NATURAL)
        if wilds <= most_wilds(len(cards), rules):
            return Judged(frozenset((reading,)), wilds)
    fixed = _fixed(cards, rules)
    sets: list[Reading] = list(_sets(cards, fixed, rules))
    spans = [] if sets and len(fixed) > 1 and fixed[0].rank != ACE else list(_spans(len(cards), fixed, rules))
    limit = most_wilds(len(cards), rules)
    runs = [run for suit, span in spans for run in _as_written(cards, suit, span, rules)]
    if not any(_wilds_in(run, cards) <= limit for run in runs):
        runs += [run for suit, span in spans for run in _in_any_order(cards, suit, span, rules)]
    counts = {reading: _wilds_in(reading, cards) for reading in sets + runs}
    within = [reading for reading, wilds in counts.items() if wilds <= limit]
    return Judged(frozenset(within or counts), min(counts.values(), default=0))


def is_meld(cards: tuple[Laid, ...], rules: RoundRules) -> bool:
    """Whether these cards may be laid as a meld."""
    readings, wilds = read_meld(cards, rules)
    return bool(readings) and wilds <= most_wilds(len(cards), rules)


def _extended(reading: Reading, card: Laid, rules: RoundRules) -> Iterator[Reading]:
    if isinstance(reading, Set):
        if (cell := _in_set(card, reading.rank, rules)) is not None:
            yield Set(reading.rank, tuple(sorted((*reading.cells, cell)))) if cell else reading
        return
    suit, low, cells = reading
    if low > rules.lowest and (cell := _in_run(card, low - 1, suit, rules)) is not None:
        yield Run(suit, low - 1, (cell, *cells))
    if reading.high < rules.highest and (cell := _in_run(card, reading.high + 1, suit, rules)) is not None:
        yield Run(suit, low, (*cells, cell))


@lru_cache(maxsize=2048)
def extend(readings: Readings, card: Laid, rules: RoundRules) -> Readings:
    """The readings after a card is laid off; empty if it does not fit."""
    return frozenset([longer for reading in readings for longer in _extended(reading, card, rules)])


def _swapped(reading: Reading, card: Card | None, wild: Card | None) -> Iterator[Reading]:
    for index, cell in enumerate(reading.cells):
        if cell == NATURAL or not (wild is None or cell in (wild, UNSEEN, SOME_WILD)):
            continue
        before, after = reading.cells[:index], reading.cells[index + 1 :]
        if isinstance(reading, Set):
            if card is None or card.rank == reading.rank:
                yield Set(reading.rank, before + after)
        elif card in (None, card_of(reading.low + index, reading.suit)):
            yield Run(reading.suit, reading.low, (*before, NATURAL, *after))


@lru_cache(maxsize=1024)
def swap(readings: Readings, card: Card | None, wild: Card | None, rules: RoundRules) -> Readings:
    """The readings after a card takes a wild's place; empty if the wild does not stand for it."""
    if wild is not None and wild not in rules.wilds:
        return frozenset()
    return frozenset([changed for reading in readings for changed in _swapped(reading, card, wild)])


def wanted(readings: Readings, rules: RoundRules) -> list[Card]:
    """The natural cards that could be laid off on a meld."""
    return [card for card in rules.game.pack if card not in rules.wilds and extend(readings, card, rules)]
