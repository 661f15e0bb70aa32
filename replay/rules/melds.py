"""Which cards make a meld. Wilds let the same cards mean several things, so a meld is a set of readings."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse, repeat
from typing import Any, NamedTuple

from notation.cards import (
    ACE,
    HIGH_ACE,
    JOKER,
    KING,
    Card,
    Held,
    Known,
    Laid,
    Pinned,
    Rank,
    card_of,
    physical,
    rank_of,
    run_of,
)
from notation.memo import memo
from replay.rules.readings import (
    NATURAL,
    SOME_WILD,
    UNSEEN,
    Occupant,
    Reading,
    Readings,
    Run,
    Set,
    in_run,
    in_set,
)
from replay.rules.rounds import RoundRules
from replay.rules.wild_limits import may_be_laid_as

SHORTEST = 3
_OF_RANK = [{card for card in Card if card.rank == rank} for rank in range(KING + 1)]


def _is_free(card: Laid, rules: RoundRules) -> bool:
    """Whether a card can stand anywhere."""
    return card is None or (not isinstance(card, Pinned) and rules.is_wild(card))


def _fixed(cards: Sequence[Laid], rules: RoundRules) -> list[Known]:
    """What the cards that can mean only one rank mean."""
    return [
        card.stands_for if isinstance(card, Pinned) else card
        for card in cards
        if card and not _is_free(card, rules)
    ]


def _sets(cards: Sequence[Laid], fixed: list[Known], rules: RoundRules) -> Iterator[Set]:
    for rank in [fixed[0].rank] if fixed else rules.game.ranks:
        cells = [in_set(card, rank, rules) for card in cards]
        if None not in cells and rank:
            yield Set(rank, tuple(sorted(filter(None, cells))))


def _spans(size: int, fixed: list[Known], rules: RoundRules) -> Iterator[tuple[str, range]]:
    """The suits and stretches of ranks that could hold all the fixed cards."""
    suits = {card.suit for card in fixed if isinstance(card, Card)}
    if len(suits) > 1 or JOKER in fixed:
        return
    lows: Sequence[int] = rules.lows(size)
    for rank in {card.rank for card in fixed}:
        lows = [low for low in lows if (rank - low) % KING < size]
    for suit in suits or rules.game.suits:
        for low in lows:
            yield suit, range(low, low + size)


def _as_written(cards: Sequence[Laid], suit: str, span: range, rules: RoundRules) -> Iterator[Run]:
    may_be_natural = [card for card in cards if type(card) is not Card or card.suit == suit]
    for order in (cards, cards[::-1]) if len(may_be_natural) >= 2 else ():
        cells = [in_run(card, rank, suit, rules) for card, rank in zip(order, span, strict=True)]
        if None not in cells and UNSEEN not in cells and cells.count(NATURAL) >= 2:
            yield Run(suit, span.start, tuple([cell or NATURAL for cell in cells]))


def _in_any_order(
    cards: Sequence[Laid], spans: Iterable[tuple[str, range]], rules: RoundRules
) -> Iterator[Run]:
    free = [physical(card) for card in cards if _is_free(card, rules)]
    fixed = [card for card in cards if not _is_free(card, rules)]
    for suit, span in spans:
        for places in (span, span[::-1]) if len(span) == HIGH_ACE else (span,):  # an ace fits both ends
            if (cells := _placed(fixed, places, suit, rules)) is None:
                break
            yield from _filled(cells, free, suit, span)


def _placed(cards: Sequence[Laid], places: range, suit: str, rules: RoundRules) -> dict[int, Occupant] | None:
    """Each card at the first place that is left for it."""
    cells: dict[int, Occupant] = {}
    for card in cards:
        for rank in places:
            if rank not in cells and (cell := in_run(card, rank, suit, rules)) is not None:
                cells[rank] = cell
                break
        else:
            return None
    return cells


def _filled(cells: dict[int, Occupant], free: Sequence[Held], suit: str, span: range) -> Iterator[Run]:
    gaps = [rank for rank in span if rank not in cells]
    kinds = {SOME_WILD if type(card) is Rank else card or UNSEEN for card in free}
    filler = kinds.pop() if len(kinds) == 1 else SOME_WILD if None not in free else UNSEEN
    themselves = {rank: NATURAL for rank in gaps if card_of(rank, suit) in free or rank_of(rank) in free}
    aces = free.count(card_of(ACE, suit)) + free.count(Rank.ACE)
    if ACE in themselves and HIGH_ACE in themselves and aces == 1:
        del themselves[HIGH_ACE]
    for chosen in ({}, themselves) if themselves else ({},):
        yield Run(suit, span.start, tuple(map((cells | chosen).get, span, repeat(filler))))


class Judged(NamedTuple):
    """The ways to read some cards as a meld."""

    readings: Readings
    """Empty if they are no meld."""
    may_be_laid: bool
    """Whether their wilds are few enough, and in places that they may have."""


def _plain(cards: tuple[Any, ...], rules: RoundRules) -> Judged | None:
    """The one reading of most melds: a set, or a rising run, with two cards that are not wild."""
    wilds, size = rules.wilds, len(cards)
    naturals = cards if wilds.isdisjoint(cards) else [*filterfalse(wilds.__contains__, cards)]
    if len(naturals) < 2 or size >= KING or type(first := naturals[0]) is not Card:
        return None
    rank = first.rank
    if naturals[1] in _OF_RANK[rank]:
        cells = () if naturals is cards else sorted(filter(wilds.__contains__, cards))
        return _only_set(rank, *cells) if _OF_RANK[rank].issuperset(naturals) else None
    low = rank - cards.index(first)
    if not (first.suit and rules.lowest <= low <= rules.highest - size + 1):
        return None
    if (places := run_of(first.suit, low, size)) == cards:
        return _only_run(first.suit, low, *[NATURAL] * size)
    cells = [NATURAL if card is place else card for card, place in zip(cards, places, strict=True)]
    is_run = None not in cards and wilds.issuperset(filter(None, cells))
    return _only_run(first.suit, low, *cells) if is_run else None


# Many melds have the same reading. Sharing it saves making it, and comparing it in other caches.
@memo(2048)
def _only_set(rank: int, *cells: Occupant) -> Judged:
    return Judged(frozenset([Set(rank, cells)]), True)


@memo(2048)
def _only_run(suit: str, low: int, *cells: Occupant) -> Judged:
    return Judged(frozenset([Run(suit, low, cells)]), True)


def _order_may_mislead(cards: Sequence[Laid], rules: RoundRules) -> bool:
    """Whether a card of a wild rank stands for itself depends on suits, and some may be unknown."""
    return Rank in map(type, cards) and any(
        card and card.rank in rules.wild_ranks for card in map(physical, cards)
    )


@memo(4096)
def read_meld(cards: tuple[Laid, ...], rules: RoundRules) -> Judged:
    """The readings that may be laid, or all of them if none may. The written order places the wilds."""
    if len(cards) < SHORTEST:
        return Judged(frozenset(), False)
    if plain := _plain(cards, rules):
        (reading,) = plain.readings
        if rules.wilds_go_anywhere or not any(reading.cells) or may_be_laid_as(reading, cards, rules):
            return plain
    fixed = _fixed(cards, rules)
    sets: list[Reading] = list(_sets(cards, fixed, rules))
    spans = [] if sets and len(fixed) > 1 and fixed[0].rank != ACE else list(_spans(len(cards), fixed, rules))
    runs = [run for suit, span in spans for run in _as_written(cards, suit, span, rules)]
    if _order_may_mislead(cards, rules) or not any(may_be_laid_as(run, cards, rules) for run in runs):
        runs += _in_any_order(cards, spans, rules)
    allowed = [reading for reading in sets + runs if may_be_laid_as(reading, cards, rules)]
    return Judged(frozenset(allowed or sets + runs), bool(allowed))


@lru_cache(maxsize=256)
def in_any_order(cards: tuple[Laid, ...], rules: RoundRules) -> Readings:
    """Every reading, whatever the order of the cards and the wild limit."""
    if len(cards) < SHORTEST:
        return frozenset()
    fixed = _fixed(cards, rules)
    runs = _in_any_order(cards, _spans(len(cards), fixed, rules), rules)
    return frozenset([*_sets(cards, fixed, rules), *runs])


def is_meld(cards: tuple[Laid, ...], rules: RoundRules) -> bool:
    """Whether these cards may be laid as a meld."""
    return read_meld(cards, rules).may_be_laid


def ways_to_lay(cards: tuple[Laid, ...], rules: RoundRules) -> Readings:
    """The readings that may be laid, whatever the order of the cards."""
    return frozenset(
        [reading for reading in in_any_order(cards, rules) if may_be_laid_as(reading, cards, rules)]
    )
