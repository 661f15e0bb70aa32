"""The melds on the table, with every choice about them that is still open.

A *state* gives each meld its possible readings. Which end a wild took is open within one state; which
meld a card went on is open between states. Too many states are merged into one that allows whatever any
of them allows. That keeps the work bounded, and can only make the referee kinder.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from notation.cards import Card, Held, Laid, LaidCards, without
from notation.log import Line
from replay.referee.state.answers import Budget
from replay.referee.state.meld_cards import Change, Placed, changed_melds
from replay.rules import meld_changes
from replay.rules.readings import Reading, Readings, Set, has_grown_from
from replay.rules.rounds import RoundRules

MOST_STATES = 256
MOST_READINGS = 512
MOST_SPLITS = 128
_FREE_WORK = 100
_READING = 5
"""What trying a card on one reading costs, where a state costs 1."""
_FEW_CARDS = 3

State = tuple[Readings | None, ...]
"""`None` is a meld that accepts anything: it is invalid, or its record is in doubt."""

States = dict[State, Change | None]
Listed = tuple[tuple[State, Change | None], ...]
"""The same without the cost of hashing, for when no two states can be alike."""


class _TooOpenError(Exception):
    """A lay-off can be split among the melds in more ways than are worth trying."""


@dataclass(slots=True)
class Layout:
    rules: RoundRules
    budget: Budget
    melds: tuple[Placed, ...] = ()
    states: Listed = (((), None),)
    merged: bool = False
    is_spent: bool = False
    views: tuple[Listed | None, tuple[Any, ...]] = (None, ())
    """The melds of the last snapshot, and the states that they show."""
    owned: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The indexes of each player's melds."""

    def add(
        self, owner: str, cards: LaidCards, readings: Readings | None, line: Line, *, is_written: bool = True
    ) -> None:
        index = (len(self.melds),)
        theirs = self.owned[owner] = self.owned.get(owner, ()) + index
        self.melds += (Placed(owner, len(theirs), cards, line, is_written),)
        states, self.states, added = self.states, (), (readings or None,)
        for state, change in states:
            self.states += ((state + added, change),)

    def of(self, owner: str | None, number: int | None = None) -> list[int]:
        """The indexes of the melds that a target names. Those that are not written may be in any order."""
        melds = self.melds
        if owner is None:
            return [*range(len(melds))]
        theirs = self.owned.get(owner, ())
        named = theirs if number is None else theirs[number - 1 : number]
        if number and named and not melds[named[0]].is_written:
            return [index for index in theirs if not melds[index].is_written]
        return [*named]

    def readings(self, index: int) -> Readings | None:
        """All that one meld may be."""
        return _union([state[index] for state, _ in self.states])

    def take_as(self, indexes: Sequence[int], choices: Sequence[Sequence[Readings]]) -> None:
        """Keeps only the readings in which these melds were laid as in one of the choices."""
        states: States = {}
        for state, change in self.states:
            for choice in choices:
                narrowed = list(state)
                for index, firsts in zip(indexes, choice, strict=True):
                    narrowed[index] = _grown_from(state[index], firsts)
                if frozenset() not in narrowed:
                    states.setdefault(tuple(narrowed), change)
        self._keep(states)

    def lay_off(self, cards: LaidCards, targets: Sequence[int]) -> bool:
        """Adds the cards to the target melds in every way that fits, and says whether there is one."""
        if len(cards) <= _FEW_CARDS and (old := self._only_reading(targets)):
            return self._become(targets[0], _with_all(old, cards, self.rules), cards)
        if len(cards) == 1:
            return self._change(
                targets, lambda readings: meld_changes.extend(readings, cards[0], self.rules), cards
            )
        try:
            return self._keep(self._split(cards, targets))
        except _TooOpenError:
            self.merged = True
            self.doubt(targets, cards)
            return True

    def swap(
        self,
        card: Held,
        wild: Held,
        targets: Sequence[int],
        *,
        by_the_rules: bool = False,
    ) -> bool:
        """Puts a card in a wild's place. `by_the_rules` leaves out the readings that `wild-swap` bars."""

        def change(old: Readings) -> Readings:
            old = meld_changes.swappable(old, self.rules) if by_the_rules else old
            return meld_changes.swap(old, card, wild, self.rules)

        if old := self._only_reading(targets):
            return self._become(targets[0], change(old), (card,), (wild,))
        return self._change(targets, change, (card,), (wild,))

    def copy(self) -> "Layout":
        return Layout(
            self.rules, self.budget, self.melds, self.states, self.merged, False, self.views, {**self.owned}
        )

    def doubt(self, targets: Sequence[int], added: LaidCards = ()) -> None:
        """From now on these melds accept anything."""
        states: States = {}
        for state, change in self.states:
            unknown = tuple(None if index in targets else readings for index, readings in enumerate(state))
            states.setdefault(unknown, Change(change, targets[0], added, ()) if added and targets else change)
        self.states = (*states.items(),)

    def cards(self, index: int) -> LaidCards:
        """The cards of a meld, in one of the states."""
        last, laid = self.states[0][1], self.melds[index].cards
        return changed_melds(last, self.melds, self.rules).get(index, laid) if last else laid

    def _only_reading(self, targets: Sequence[int]) -> Readings | None:
        """That of the one target, where no choice is open. It is nearly always so."""
        if len(self.states) == len(targets) == 1:
            ((state, _),) = self.states
            if (readings := state[targets[0]]) and len(readings) == 1:
                return readings
        return None

    def _become(
        self, index: int, readings: Readings, added: LaidCards, removed: tuple[Held, ...] = ()
    ) -> bool:
        """`_change`, for a meld with only one reading."""
        if readings:
            ((state, before),) = self.states
            self.states = ((_with(state, index, readings), Change(before, index, added, removed)),)
        return bool(readings)

    def _change(
        self,
        targets: Sequence[int],
        change: Callable[[Readings], Readings],
        added: LaidCards,
        removed: tuple[Held, ...] = (),
    ) -> bool:
        states: States = {}
        for index in targets:
            outcomes = {old: old and change(old) for old in {state[index] for state, _ in self.states}}
            self._spend(len(self.states) + _READING * sum([len(old) for old in outcomes if old]))
            if any(outcomes.values()) or None in outcomes:
                for state, before in self.states:
                    if (new := outcomes[state[index]]) or new is None:
                        states.setdefault(_with(state, index, new), Change(before, index, added, removed))
        return self._keep(states)

    def _spend(self, work: int) -> None:
        """Counts states and readings against the game's budget. An ordinary move is free."""
        if work > _FREE_WORK:
            self.budget.readings -= work
            self.is_spent = self.budget.readings < 0

    def _split(self, cards: LaidCards, targets: Sequence[int]) -> States:
        """Lets each meld in turn take any of the cards that are still left."""
        if all(state[index] is None for state, _ in self.states for index in targets):
            return {state: Change(before, targets[0], cards, ()) for state, before in self.states if targets}
        last_chance = {card: index for index in targets for card in self._could_use(index, cards)}
        front: dict[LaidCards, States] = (
            {cards: dict(self.states)} if last_chance.keys() >= set(cards) else {}
        )
        for index in targets:
            after = {left: dict(states) for left, states in front.items()}
            for left, states in front.items():
                for state, before in states.items():
                    for rest, taken, new in _takes(state[index], left, self.rules):
                        change = Change(before, index, taken, ())
                        after.setdefault(rest, {}).setdefault(_with(state, index, new), change)
            tried = {(left, state[index]) for left, states in front.items() for state in states}
            self._spend(sum(map(len, after.values())) + _READING * sum(len(old or ()) for _, old in tried))
            front = {left: s for left, s in after.items() if all(last_chance[card] > index for card in left)}
            if len(front) > MOST_SPLITS:
                raise _TooOpenError
            if sum(map(len, front.values())) > MOST_STATES:
                front = {left: self._merge(states) for left, states in front.items()}
        return front.get((), {})

    def _could_use(self, index: int, cards: LaidCards) -> Iterator[Laid]:
        readings = self.readings(index)
        ranks = {reading.rank for reading in readings or () if isinstance(reading, Set)}
        suits = {reading.suit for reading in readings or () if not isinstance(reading, Set)}
        for card in cards:
            is_fixed = readings and isinstance(card, Card) and card not in self.rules.wilds
            if not is_fixed or (isinstance(card, Card) and (card.rank in ranks or card.suit in suits)):
                yield card

    def _keep(self, states: States) -> bool:
        if states:
            self.states = (*(self._merge(states) if len(states) > MOST_STATES else states).items(),)
        if self.is_spent:
            self.merged, self.is_spent = True, False
            self.doubt(range(len(self.melds)))
        return bool(states)

    def _merge(self, states: States) -> States:
        self.merged |= len(states) > 1
        return {tuple(map(_union, zip(*states, strict=True))): next(iter(states.values()))}


def _with(state: State, index: int, readings: Readings | None) -> State:
    changed = [*state]
    changed[index] = readings if readings and len(readings) <= MOST_READINGS else None
    return tuple(changed)


def _grown_from(readings: Readings | None, firsts: Readings) -> Readings | None:
    if not readings or not firsts:
        return readings
    return frozenset(
        [now for now in readings if now in firsts or any(has_grown_from(now, f) for f in firsts)]
    )


def _union(options: Sequence[Readings | None]) -> Readings | None:
    different = {readings for readings in options if readings}
    union: Readings = frozenset().union(*different)
    return None if None in options or len(union) > MOST_READINGS else union


@lru_cache(maxsize=1024)
def _takes(
    readings: Readings | None, cards: LaidCards, rules: RoundRules
) -> list[tuple[LaidCards, LaidCards, Readings | None]]:
    """Each choice of the cards that a meld can take in some order: those left, those taken, the result."""
    found: list[tuple[LaidCards, LaidCards, Readings | None]] = []
    level = {cards: readings}
    while level:
        following: dict[LaidCards, list[Readings | None]] = {}
        for left, old in level.items():
            for card in dict.fromkeys(left):
                if (new := old and meld_changes.extend(old, card, rules)) or old is None:
                    following.setdefault(without(left, card), []).append(new)
            if len(found) + len(following) > MOST_SPLITS:
                raise _TooOpenError
        level = {left: _union(options) for left, options in following.items()}
        found += [(left, without(cards, *left), new) for left, new in level.items()]
    return found


def _with_all(readings: Readings, cards: LaidCards, rules: RoundRules) -> Readings:
    """After all the cards are laid off, in any order."""
    if len(cards) == 1:
        return meld_changes.extend(readings, cards[0], rules)
    after: list[Reading] = []
    for card in dict.fromkeys(cards):
        if longer := meld_changes.extend(readings, card, rules):
            after += _with_all(longer, without(cards, card), rules)
    return frozenset(after)
