"""How a meld of an ending may have come about.

It may be written as it lay at any moment. Its *core* is what its owner first laid. Every other card was laid
off, and such a lay-off may be written, or not.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from notation.cards import (
    JOKER,
    KING,
    Card,
    Held,
    Known,
    Laid,
    LaidCards,
    Pinned,
    Rank,
    card_of,
    may_be,
    physical,
)
from replay.rules import meld_changes, melds
from replay.rules.contracts import Offer
from replay.rules.meld_changes import may_hold
from replay.rules.melds import SHORTEST
from replay.rules.readings import NATURAL, UNSEEN, Reading, Run, Set
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind
from replay.rules.wild_limits import holds_wilds, may_lie, most_wilds


class Added(NamedTuple):
    """A card of a written lay-off or swap, on one meld."""

    card: Laid
    is_swap: bool
    wild: Held
    """The one that a swap takes, if it is known."""
    is_listed: bool
    """Whether it was played before the moment at which the meld is written."""


class Core(NamedTuple):
    offer: Offer
    unwritten: int
    """How many lay-offs that nobody wrote down the meld needs besides."""


def may_grow(rules: RoundRules) -> bool:
    return rules.game.lay_off != "never" and (rules.lays_off_at_once or not rules.all_at_once)


def gives_up_wilds(kind: Kind, rules: RoundRules) -> bool:
    return rules.game.wild_swap == "any" or (rules.game.wild_swap == "runs" and kind == "run")


def core_sizes(size: int, kind: Kind, rules: RoundRules) -> list[int]:
    """How long a meld that is written with so many cards may have been when it was laid."""
    needed = [] if rules.game.more_melds else [need.size for need in rules.contract if need.kind == kind]
    if not may_grow(rules) or size <= min(needed, default=SHORTEST):
        return [size]
    if not rules.game.goes_down or rules.melds_may_be_longer or rules.game.more_melds:
        return list(range(min(needed, default=SHORTEST), size + 1))
    return sorted({each for each in needed if each <= size}) or [size]


@lru_cache(maxsize=4096)
def cores(cards: LaidCards, added: tuple[Added, ...], rules: RoundRules) -> tuple[Core, ...]:
    """Each core within the wild limit from which these moves can have been made. None, if they cannot."""
    found: dict[tuple[Kind, int, int], set[Reading]] = {}
    as_written = melds.read_meld(cards, rules).readings
    # The order in which a grown meld is written may be that in which its cards came.
    for reading in as_written | melds.in_any_order(cards, rules):
        needs_a_wild = any(each.is_swap or physical(each.card) is JOKER for each in added)
        if not may_lie(reading, rules) or (needs_a_wild and not holds_wilds(reading.kind, rules)):
            continue
        if any(each.is_swap for each in added) and not gives_up_wilds(reading.kind, rules):
            continue
        sizes = [
            size
            for size in core_sizes(len(cards), reading.kind, rules)
            if size < len(cards) or reading in as_written
        ]
        if isinstance(reading, Set):
            ways = _of_a_set(reading, cards, added, sizes, rules)
        else:
            ways = _of_a_run(reading, added, sizes, rules)
        for core, size, unwritten in ways:
            found.setdefault((core.kind, size, unwritten), set()).add(core)
    return tuple(
        Core(Offer(frozenset(readings), size), unwritten)
        for (_, size, unwritten), readings in sorted(found.items())
    )


class _Way(NamedTuple):
    core: Reading
    size: int
    unwritten: int


def _may_be_wild(card: Laid, rules: RoundRules) -> bool:
    return card is None or rules.is_wild(physical(card))


def _unpaired(written: Sequence[Held], others: Sequence[Held]) -> tuple[list[Held], list[Held]]:
    """What is left of each, once cards that may be the same are paired. A `?` pairs with nothing."""
    rest, unmatched = list(written), []
    for card in sorted(others, key=lambda card: isinstance(card, Rank)):
        if alike := [each for each in rest if each and card and may_be(each, card)]:
            rest.remove(min(alike, key=lambda each: isinstance(each, Rank)))
        else:
            unmatched.append(card)
    return rest, unmatched


def _of_a_set(
    reading: Set, cards: LaidCards, added: Sequence[Added], sizes: Sequence[int], rules: RoundRules
) -> Iterator[_Way]:
    lay_offs = [each for each in added if not each.is_swap]
    swaps = [each for each in added if each.is_swap]
    if not all(meld_changes.extend(frozenset([reading]), each.card, rules) for each in lay_offs):
        return
    if any(isinstance(each.card, Card | Rank) and each.card.rank != reading.rank for each in swaps):
        return
    written = tuple(map(physical, cards))
    listed = [physical(each.card) for each in lay_offs if each.is_listed]
    rest, unmatched = _unpaired(written, listed)
    for card in unmatched:  # it is an unseen card of the meld, or a wild that has been swapped out again
        is_loose = card is None or (rules.is_wild(card) and gives_up_wilds("set", rules))
        if not (rest if is_loose else None in rest):
            return
    swapped_in = [physical(each.card) for each in swaps if each.is_listed]
    naturals = [card for card in (*swapped_in, *listed) if card and not rules.is_wild(card)]
    if len(_unpaired(written, naturals)[1]) > written.count(None):
        return
    # Each swap needs a wild: one of the meld's, one that a written lay-off brought, or else an unwritten one.
    wilds = len(reading.cells) + sum(
        1 for each in lay_offs if not each.is_listed and _may_be_wild(each.card, rules)
    )
    unwritten = max(len(swaps) - len(swapped_in) - wilds, 0)
    first_wild = max(len(swapped_in) - len(unmatched), 0)
    plain = sum(1 for card in rest if card is None or card.rank == reading.rank) - first_wild
    for size in sizes:
        if size <= len(cards) - len(listed) and size - plain <= most_wilds("set", size, rules):
            yield _Way(Set(reading.rank, ()), size, len(cards) - len(listed) - size + unwritten)


def _ranks_for(card: Known, reading: Run, rules: RoundRules) -> list[int]:
    """A run that wraps may grow below its first ace."""
    if isinstance(card, Card) and card.suit != reading.suit:
        return []
    lowest = rules.lowest - KING if rules.game.runs_wrap else rules.lowest
    return [rank for rank in range(card.rank - KING, rules.highest + 1, KING) if rank >= lowest]


def _places(move: Added, card: Known, reading: Run, rules: RoundRules) -> Iterator[int]:
    """Where in a run a natural card can have gone."""
    for rank in _ranks_for(card, reading, rules):
        cell = reading.cells[rank - reading.low] if reading.low <= rank <= reading.high else None
        if move.is_listed:
            fits = cell in (NATURAL, UNSEEN)
        elif move.is_swap:
            fits = cell is None or may_hold(cell, move.wild)
        else:
            fits = cell is None
        if fits:
            yield rank


def _of_a_run(
    reading: Run, added: Sequence[Added], sizes: Sequence[int], rules: RoundRules
) -> Iterator[_Way]:
    wilds = [each for each in added if not each.is_swap and _may_be_wild(each.card, rules)]
    if any(
        isinstance(each.card, Pinned) and not _ranks_for(each.card.stands_for, reading, rules)
        for each in wilds
    ):
        return
    naturals = [(each, card) for each in added if each not in wilds and (card := physical(each.card))]
    listed = [physical(each.card) for each in wilds if each.is_listed]
    for ranks in product(*(_places(each, card, reading, rules) for each, card in naturals)):
        if len(set(ranks)) < len(ranks):
            continue
        placed = {rank: each for rank, (each, _) in zip(ranks, naturals, strict=True)}
        laid_off = {rank for rank, each in placed.items() if not each.is_swap}
        low, high = min((reading.low, *ranks)), max((reading.high, *ranks))
        gaps = sum(
            1
            for rank in range(low, high + 1)
            if rank not in laid_off and not reading.low <= rank <= reading.high
        )
        beyond = len(wilds) - len(listed) - gaps
        if high - low + max(beyond, 0) < rules.longest_run:
            yield from _stretches(reading, placed, listed, sizes, max(-beyond, 0), rules)


def _stretches(
    reading: Run,
    placed: dict[int, Added],
    listed_wilds: Sequence[Held],
    sizes: Sequence[int],
    gaps: int,
    rules: RoundRules,
) -> Iterator[_Way]:
    """Each stretch of a run that may be its core, where `gaps` lie between the run and its later cards."""
    cells = dict(enumerate(reading.cells, reading.low))
    laid_off = {rank for rank, each in placed.items() if not each.is_swap}
    swapped_in = {rank for rank, each in placed.items() if each.is_swap and each.is_listed}
    may_look_natural = None in listed_wilds or gives_up_wilds("run", rules)
    for size in sizes:
        for low in range(reading.low, reading.high - size + 2):
            core = range(low, low + size)
            grown = [rank for rank in cells if rank not in core and rank not in laid_off]
            room = sum(
                1
                for rank in grown
                if may_look_natural
                or cells[rank] != NATURAL
                or any(may_be(card_of(rank, reading.suit), wild) for wild in listed_wilds)
            )
            wilds = sum(1 for rank in core if rank in swapped_in or cells[rank] not in (NATURAL, UNSEEN))
            if (
                laid_off.isdisjoint(core)
                and len(listed_wilds) <= room
                and wilds <= most_wilds("run", size, rules)
            ):
                yield _Way(
                    Run(reading.suit, low, (NATURAL,) * size), size, len(grown) - len(listed_wilds) + gaps
                )
