"""The games that a guess is made from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from notation.diagnostics import Diagnostic
from notation.events import Event
from notation.log import Log, Round
from replay.rules.ruleset import Rules, in_round
from replay.rules.values import MOST_ROUNDS

E = TypeVar("E", bound=Event)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Evidence:
    """Some games, and the faults of one option's kinds that they have had."""

    logs: Sequence[Log]
    faults: Sequence[Diagnostic]
    preset: Rules
    """The rules before any was inferred."""
    rules: Rules
    """With those inferred so far."""

    @property
    def faulty_rounds(self) -> set[int]:
        return {fault.round for fault in self.faults if fault.round}

    @property
    def last_round(self) -> int:
        return max((number for number, _ in self.rounds()), default=self.preset.rounds)

    def rounds(self) -> Iterator[tuple[int, Round]]:
        rounds = (round_ for log in self.logs for round_ in log.rounds)
        numbered = ((round_.start.number or 0, round_) for round_ in rounds)
        return ((number, round_) for number, round_ in numbered if 0 < number <= MOST_ROUNDS)


def events_in(round_: Round, kind: type[E]) -> Iterator[E]:
    return (event for line in round_.lines for event in line.events if isinstance(event, kind))


def commonest(values: Iterable[T]) -> T:
    [(value, _)] = Counter(values).most_common(1)
    return value


def by_round(seen: Iterable[tuple[int, T]]) -> dict[int, list[T]]:
    grouped: dict[int, list[T]] = defaultdict(list)
    for number, value in seen:
        grouped[number].append(value)
    return grouped


def with_rounds_changed(usual: tuple[T, ...], rounds: int, changes: dict[int, T]) -> tuple[T, ...]:
    """A list with some rounds changed, and as much longer as rounds in a row need."""
    while rounds + 1 in changes:
        rounds += 1
    return tuple(changes.get(number, in_round(usual, number)) for number in range(1, rounds + 1))
