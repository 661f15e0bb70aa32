"""What a lay-off or a swap makes of a meld."""

from collections.abc import Iterable, Iterator

from notation.cards import ACE, KING, Card, Held, Laid, card_of, may_be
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
    is_wild,
)
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind
from replay.rules.wild_limits import holds_wilds


def _may_join(cell: Occupant, kind: Kind, neighbour: Occupant, rules: RoundRules) -> bool:
    if not is_wild(cell):
        return True
    return holds_wilds(kind, rules) and (rules.game.wilds_touch or not is_wild(neighbour))


def _extended(reading: Reading, card: Laid, rules: RoundRules) -> Iterator[Reading]:
    if isinstance(reading, Set):
        cell = in_set(card, reading.rank, rules)
        if cell is not None and _may_join(cell, "set", NATURAL, rules):
            yield Set(reading.rank, tuple(sorted((*reading.cells, cell)))) if cell else reading
        return
    suit, low, cells = reading
    lows = rules.lows(len(cells) + 1)
    below = KING if low == ACE and rules.game.runs_wrap else low - 1
    cell = in_run(card, below, suit, rules) if below in lows else None
    if cell is not None and _may_join(cell, "run", cells[0], rules):
        yield Run(suit, below, (cell, *cells))
    cell = in_run(card, low + len(cells), suit, rules) if low in lows else None
    if cell is not None and _may_join(cell, "run", cells[-1], rules):
        yield Run(suit, low, (*cells, cell))


@memo(4096)
def extend(readings: Readings, card: Laid, rules: RoundRules) -> Readings:
    """The readings after a card is laid off; empty if it does not fit."""
    return frozenset([longer for reading in readings for longer in _extended(reading, card, rules)])


def may_hold(cell: Occupant, wild: Held) -> bool:
    """Whether a place in a meld may have this wild in it."""
    if cell == NATURAL or cell is wild:
        return cell is wild
    return cell in (UNSEEN, SOME_WILD) or may_be(Card(cell), wild)


def _swapped(reading: Reading, card: Held, wild: Held) -> Iterator[Reading]:
    cells = reading.cells
    for index, cell in enumerate(cells):
        if cell == NATURAL or not may_hold(cell, wild):
            continue
        before, after = cells[:index], cells[index + 1 :]
        if isinstance(reading, Set):
            if card is None or card.rank == reading.rank:
                yield Set(reading.rank, before + after)
        elif may_be(card, card_of(reading.low + index, reading.suit)):
            yield Run(reading.suit, reading.low, (*before, NATURAL, *after))


@memo(2048)
def swap(readings: Readings, card: Held, wild: Held, rules: RoundRules) -> Readings:
    """The readings after a card takes a wild's place; empty if the wild does not stand for it."""
    if wild is not None and not rules.is_wild(wild):
        return frozenset()
    return frozenset([changed for reading in readings for changed in _swapped(reading, card, wild)])


def swappable(readings: Readings, rules: RoundRules) -> Readings:
    """The readings under which `wild-swap` lets a meld give up a wild."""
    if rules.game.wild_swap != "runs":
        return readings
    return frozenset([reading for reading in readings if isinstance(reading, Run)])


def naturals_that_fit(readings: Readings, rules: RoundRules) -> list[Card]:
    """The natural cards that could be laid off on a meld."""
    return [card for card in rules.game.pack if card not in rules.wilds and extend(readings, card, rules)]


def spare_card(readings: Readings, hand: Iterable[Held], rules: RoundRules) -> Card | None:
    """Under `spare-card: must-go`: a natural card that keeps a run from being laid, however that is read."""
    if rules.game.spare_card != "must-go" or any(isinstance(reading, Set) for reading in readings):
        return None
    naturals = [card for card in hand if isinstance(card, Card) and card not in rules.wilds]
    found = [
        next((card for card in naturals if any(_extended(reading, card, rules))), None)
        for reading in sorted(readings)
    ]
    return found[0] if found and all(found) else None
