"""All that a hand can become by several swaps, or several lay-offs, on the melds of a table."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from notation.cards import Card, Cards, without
from notation.events import LayOff
from replay.analysis.solver.arrangement import by_cost
from replay.analysis.solver.effort import effort
from replay.rules import table_moves
from replay.rules.meld_changes import extend
from replay.rules.readings import Readings, Run, Set, is_wild
from replay.rules.rounds import RoundRules
from replay.rules.table_moves import Fit, Target

_STEPS_A_MOVE = 4


def is_plain_set(target: Target) -> bool:
    """Whether a meld is a set of one rank and nothing else, so that what fits it never changes."""
    return len(target.readings) == 1 and isinstance(next(iter(target.readings)), Set)


Laying = tuple[tuple[Target, Cards], ...]
"""Lay-offs: melds, each with the cards that go on it in their order."""


def as_events(laying: Laying) -> tuple[LayOff, ...]:
    return tuple([LayOff(cards=cards, on=target.owner, meld=target.number) for target, cards in laying])


class Swapped(NamedTuple):
    hand: Cards
    targets: tuple[Target, ...]
    swaps: tuple[Fit, ...] = ()


def _swaps(state: Swapped, rules: RoundRules) -> Iterator[Fit]:
    for target in state.targets:
        if not (wanted := swappable_on(target, rules)).isdisjoint(state.hand):
            yield from table_moves.swaps(filter(wanted.__contains__, state.hand), [target], rules)


@lru_cache(maxsize=1024)
def swappable_on(target: Target, rules: RoundRules) -> frozenset[Card]:
    """The natural cards that would win a wild from a meld."""
    if rules.wilds.isdisjoint(target.cards):
        return frozenset()
    naturals = in_reach(target.readings, rules) - rules.wilds
    return frozenset([fit.card for fit in table_moves.swaps(naturals, [target], rules)])


def _one_swap(state: Swapped, rules: RoundRules) -> Iterator[Swapped]:
    for fit in _swaps(state, rules):
        changed = fit.target._replace(readings=fit.after, cards=without(fit.target.cards, fit.wild))
        yield Swapped(
            tuple(sorted([*without(state.hand, fit.card), *filter(None, [fit.wild])])),
            tuple([changed if target is fit.target else target for target in state.targets]),
            (*state.swaps, fit),
        )


def after_swaps(start: Swapped, rules: RoundRules) -> list[Swapped]:
    """Each hand that swaps can give, by the fewest of them. The first is the hand as it is."""
    found, known, spent = [start], {start.hand}, effort()
    for state in found:
        if not spent.allows(_STEPS_A_MOVE * len(state.targets)):
            break
        for after in _one_swap(state, rules):
            if after.hand not in known:
                known.add(after.hand)
                found.append(after)
    return found


@cache
def _of_suit(suit: str) -> frozenset[Card]:
    return frozenset([card for card in Card if card.suit == suit])


@lru_cache(maxsize=1024)
def in_reach(readings: Readings, rules: RoundRules) -> frozenset[Card]:
    """The cards that might ever go on a meld."""
    suits = {reading.suit for reading in readings if isinstance(reading, Run)}
    ranks = {reading.rank for reading in readings if isinstance(reading, Set)}
    alike = [card for card in Card if card.rank in ranks or card in rules.wilds] if ranks else []
    near = frozenset([card for card in alike if extend(readings, card, rules)]).union(*map(_of_suit, suits))
    return near | rules.wilds if suits else near


@lru_cache(maxsize=4096)  # most draws add nothing to the cards that are in reach of a meld
def _takings(cards: Cards, readings: Readings, rules: RoundRules) -> list[Cards]:
    """Each choice of the cards that one meld can take, in an order in which they fit."""
    # The dearest wild goes first, unless a wild limit may make it worth more as itself in a meld to come.
    are_alike = rules.wilds_go_anywhere or (
        rules.game.goes_down and rules.game.wilds_touch and rules.game.wilds_in == "any"
    )
    found: dict[Cards, Cards] = {}
    queue: list[tuple[Cards, Readings, Cards]] = [(cards, readings, ())]
    known, spent = set(), effort()
    for left, now, laid in queue:
        found.setdefault(left, laid)
        spent.allows(_STEPS_A_MOVE * len(now))
        wilds = by_cost({card for card in left if card in rules.wilds}, rules)
        plain = [card for card in dict.fromkeys(left) if card not in rules.wilds]
        for card in plain + (wilds[-1:] if are_alike else wilds):
            if after := extend(now, card, rules):
                rest = without(left, card)
                if (key := (rest, _ends(after))) not in known:
                    known.add(key)
                    queue.append((rest, after, (*laid, card)))
    return list(found.values())


def _ends(readings: Readings) -> frozenset[object]:
    """All that matters of a meld to the next lay-off."""
    return frozenset(
        [
            (r.suit, r.low, r.high, is_wild(r.cells[0]), is_wild(r.cells[-1]))
            if isinstance(r, Run)
            else r.rank
            for r in readings
        ]
    )


def after_lay_offs(hand: Cards, targets: Sequence[Target], rules: RoundRules) -> dict[Cards, Laying]:
    """What lay-offs can leave of a hand. A set takes all that fits it, after the runs have had their pick."""
    front: dict[Cards, Laying] = {tuple(sorted(hand)): ()}
    spent = effort()
    spent.allows(len(targets))
    useful = [target for target in targets if not in_reach(target.readings, rules).isdisjoint(hand)]
    for target in sorted(useful, key=is_plain_set):
        is_in_reach = in_reach(target.readings, rules).__contains__
        before, front, is_set = front, {}, is_plain_set(target)
        for cards, moves in before.items():
            near = tuple(filter(is_in_reach, cards))
            takings = [near] if is_set else _takings(near, target.readings, rules)
            if not spent.allows(2 * len(takings)):
                return before
            for laid in takings:
                if not laid:
                    front.setdefault(cards, moves)
                elif (left := without(cards, *laid)) not in front:
                    front[left] = (*moves, (target, laid))
    return front
