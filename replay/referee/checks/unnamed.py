"""A `?` or a `9?` that is played from a hand is one of its cards, and must make the move legal."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from notation import events as e
from notation import message as m
from notation.cards import (
    WHOLE_CARDS,
    Card,
    Held,
    Laid,
    LaidCards,
    Pinned,
    Rank,
    card_of,
    less,
    may_be,
    physical,
    pinned,
    wholly_seen,
)
from notation.events import cards_played
from notation.message import Fragment, Message
from replay.referee.checks import cards
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.referee.state.hand_searches import all_it_may_hold, can_give, in_common, within_steps
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.rules.hand_melds import choices
from replay.rules.hand_search import HandSearch, Part
from replay.rules.melds import in_any_order, is_meld, read_meld, ways_to_lay
from replay.rules.readings import Readings, Run, has_grown_from

_STEPS_A_TRY = 50
_KEEP_THE_HAND = (e.Meld, e.LayOff, e.Discard, e.GoOut)


class Resolved(NamedTuple):
    """A meld, with its unnamed cards filled in where only one choice is left."""

    cards: LaidCards
    readings: Readings
    fault: Fault | None = None


def _blanks(laid: Sequence[Laid]) -> list[Held]:
    return [card for card in map(physical, laid) if not isinstance(card, Card)]


def has_blanks(laid: Sequence[Laid]) -> bool:
    return not WHOLE_CARDS.issuperset(laid) and bool(_blanks(laid))


def with_forced_suits(table: Table, meld: LaidCards) -> LaidCards:
    """A natural card of unknown suit is named, where the meld can only be a run of one suit."""
    rules = table.rules
    readings = in_any_order(meld, rules) if Rank in map(type, meld) else ()
    suits = {reading.suit if isinstance(reading, Run) else "" for reading in readings}
    if len(suits) != 1 or not (suit := suits.pop()):
        return meld
    table.note_unseen()
    return tuple(
        card_of(card.rank, suit) if isinstance(card, Rank) and not rules.is_wild(card) else card
        for card in meld
    )


def _tells_something(seat: Seat, blanks: Sequence[Held]) -> bool:
    """Whether the hand has such cards, and so much of it is known that they cannot be just any."""
    is_known = not seat.doubt and min(seat.fresh, seat.unknown) < len(blanks) <= seat.size
    return is_known and _filled(blanks, all_it_may_hold(seat)) is not None


def _pool(table: Table, seat: Seat) -> tuple[Held, ...]:
    """What the hand may give now: not the cards that the rest of the line names."""
    later: list[Held] = []
    for event in table.line.events[table.event + 1 :]:
        if not isinstance(event, _KEEP_THE_HAND):
            break
        later += wholly_seen(cards_played(event))
    return less(all_it_may_hold(seat), later)


def _filled(laid: Sequence[Laid], fillers: Sequence[Held]) -> LaidCards | None:
    """The written cards with these in place of the unnamed ones; `None` if the ranks do not agree."""
    spare, filled = list(fillers), list(laid)
    for index, card in enumerate(laid):
        if isinstance(half := physical(card), Rank):
            alike = sorted((each for each in spare if may_be(each, half)), key=lambda each: each is None)
            if not alike:
                return None
            spare.remove(alike[0])
            found = alike[0] or half
            filled[index] = pinned(found, card.stands_for) if isinstance(card, Pinned) else found
    return tuple([card or spare.pop(0) for card in filled])


def take_out(table: Table, seat: Seat, ways: Sequence[Sequence[Held]]) -> None:
    """The cards of one of these ways, which are equally many, leave the hand."""
    always, ever = in_common(ways)
    certain = [card for card in always.elements() if isinstance(card, Card)]
    for card in certain:
        table.report(cards.play(table, seat, card))
    if rest := len(ways[0]) - len(certain):
        perhaps = (ever - Counter(certain)) & Counter[Held](seat.sure)
        seat.lose(rest, [card for card in perhaps.elements() if card])
        cards.forget_old_candidates(table, seat)
        table.note_unseen()


def _note(table: Table, seat: Seat, blanks: Sequence[Held]) -> None:
    table.note_unseen()
    for card in filter(None, blanks):
        table.report(cards.see(table, card, seat))


def _nothing_fits(table: Table, seat: Seat, code: Code, what: Fragment) -> Fault:
    fault = Fault(
        code,
        Message(seat.who, " holds no ", what),
        "a card that is not named is still one of the hand",
        repair=Message("check this move, and the cards that ", seat.who, " picked up"),
        related=cards.with_the_hand(seat),
    )
    table.doubt(seat)
    return fault


def play_fitting(
    table: Table, seat: Seat, laid: LaidCards, fits: Callable[[LaidCards], bool]
) -> tuple[LaidCards, Fault | None]:
    """Takes the cards of a lay-off or a swap out of a hand. Gives them, named as far as that can be told."""
    if len(laid) == 1 and type(laid[0]) is Card:
        return laid, cards.play(table, seat, laid[0])
    if not has_blanks(laid):
        return laid, cards.play_all(table, seat, laid)
    blanks = _blanks(laid)
    if (fault := cards.play_all(table, seat, wholly_seen(laid))) or not (
        _tells_something(seat, blanks) and fits(laid)
    ):
        return laid, fault or cards.play_all(table, seat, tuple(blanks))
    with within_steps(table) as spend:
        ways = {}
        for fillers in choices(_pool(table, seat), len(blanks)):
            spend(_STEPS_A_TRY)
            if can_give(seat, fillers) and (filled := _filled(laid, fillers)) and fits(filled):
                ways[fillers] = filled
        if not ways:
            return laid, _nothing_fits(
                table,
                seat,
                Code.DOES_NOT_FIT,
                "card that fits there" if len(blanks) == 1 else "cards that fit there",
            )
        take_out(table, seat, list(ways))
        _note(table, seat, blanks)
        return next(iter(ways.values())) if len(ways) == 1 else laid, None
    return laid, cards.play_all(table, seat, tuple(blanks))


def _fillings(search: HandSearch[Held], meld: LaidCards) -> Iterator[tuple[Part, Resolved]]:
    """Each choice of a search's cards that makes a written meld legal."""
    rules, named = search.rules, search.part(wholly_seen(meld))
    written = read_meld(meld, rules).readings
    for part in search.melds(len(meld)):
        search.spend(1)
        if search.holds(part, named) and (filled := _filled(meld, search.cards_of(part - named))):
            search.spend(_STEPS_A_TRY)
            readings = [r for r in ways_to_lay(filled, rules) if any(has_grown_from(r, w) for w in written)]
            if readings:
                yield part - named, Resolved(filled, frozenset(readings))


def _resolve(table: Table, seat: Seat, melds: Sequence[LaidCards]) -> list[Resolved] | None:
    """For melds whose named cards have left the hand. `None` if the search was too long."""
    pool = _pool(table, seat)
    with within_steps(table) as spend:
        search = HandSearch(
            [*pool, *(card for meld in melds for card in wholly_seen(meld))], table.rules, spend
        )
        options = {meld: dict(_fillings(search, meld)) for meld in melds}
        parts = {meld: list(found) for meld, found in options.items()}
        every_way = search.one_of_each(search.part(pool), [parts[meld] for meld in melds])
        ways = [way for way in every_way if can_give(seat, search.cards_of(sum(way)))]
        if not ways:
            worst = min(melds, key=lambda meld: len(options[meld]))
            what = (
                "cards for all of these melds"
                if options[worst]
                else Message("cards that make a meld of ", m.meld(worst))
            )
            fault = _nothing_fits(table, seat, Code.INVALID_MELD, what)
            first = melds.index(worst)
            return [
                Resolved(meld, frozenset(), fault if n == first else None) for n, meld in enumerate(melds)
            ]
        take_out(table, seat, [search.cards_of(part) for part in {sum(way) for way in ways}])
        _note(table, seat, [card for meld in melds for card in _blanks(meld)])
        resolved = []
        for meld in melds:  # melds that are written alike may be any of them
            used = {part for way in ways for other, part in zip(melds, way, strict=True) if other == meld}
            found = [options[meld][part] for part in used]
            readings = frozenset().union(*(each.readings for each in found))
            resolved.append(Resolved(found[0].cards if len(found) == 1 else meld, readings))
        return resolved
    return None


def play_melds(table: Table, seat: Seat, melds: Sequence[LaidCards]) -> list[Resolved]:
    """Takes melds with unnamed cards out of a hand."""
    melds = [with_forced_suits(table, meld) for meld in melds]
    faults = [cards.play_all(table, seat, wholly_seen(meld)) for meld in melds]
    blanks = [card for meld in melds for card in _blanks(meld)]
    is_sound = not any(faults) and all(is_meld(meld, table.rules) for meld in melds)
    if is_sound and _tells_something(seat, blanks) and (resolved := _resolve(table, seat, melds)):
        return resolved
    ranks_first = sorted(
        ((card, n) for n, meld in enumerate(melds) for card in _blanks(meld)), key=lambda x: not x[0]
    )
    for card, index in ranks_first:
        fault = cards.play(table, seat, card)
        faults[index] = faults[index] or fault
    return [
        Resolved(meld, read_meld(meld, table.rules).readings, fault)
        for meld, fault in zip(melds, faults, strict=True)
    ]
