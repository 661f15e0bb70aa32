"""A game as it was written down: a header and rounds, each made of lines."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple, Protocol, TypeVar

from notation.cards import Card, Rank
from notation.diagnostics import Diagnostic, Place
from notation.events import Event, GameName, Players, RoundStart, Tag

E = TypeVar("E", bound=Event)

EventPart = Card | Rank | int | str | None
"""A part of an event: a card, the index of a meld, a player's entry in a list, or all of it."""


class Line(NamedTuple):
    """One statement: a player's actions, one other event, or only a comment."""

    number: int
    player: str | None
    events: tuple[Event, ...]
    text: str = ""
    comment: str | None = None
    """What follows the `#`, exactly as written."""


class Source(Protocol):
    """Where a game came from. Columns are worked out on demand, since a legal game needs none."""

    @property
    def name(self) -> str: ...

    def place(self, line: Line, index: int = 0, part: EventPart = None) -> Place:
        """Where event `index` of the line stands, or one part of it."""


@dataclass(slots=True)
class Round:
    """A `round` line and the lines under it."""

    heading: Line
    lines: list[Line] = field(default_factory=list)

    @property
    def start(self) -> RoundStart:
        start = self.heading.events[0]
        assert isinstance(start, RoundStart)
        return start


@dataclass(slots=True)
class Log:
    """One game's record. Names in its lines are spelt as in `players`."""

    source: Source
    line: int = 1
    """The line on which the game starts."""
    header: list[Line] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    problems: list[Diagnostic] = field(default_factory=list)
    """What reading found. With an error among them the log is incomplete, and is not judged."""
    faults: list[Diagnostic] = field(default_factory=list)
    """Where a sheet or a note contradicts itself in a way that its lines cannot say."""
    spoken: dict[int, bool] = field(default_factory=dict)
    """The lines whose words may mean more once the rules are known, and whether each is surely speech."""
    _first_events: dict[int, int] = field(default_factory=dict, init=False, repr=False, compare=False)

    def place(self, line: Line, index: int = 0, part: EventPart = None) -> Place:
        """As the source has it. A log's events are numbered as in its JSON form, where a comment is one."""
        place = self.source.place(line, index, part)
        if place.where or place.is_cell or not self.rounds or line.number < self.rounds[0].heading.number:
            return place
        if line.number not in self._first_events:
            for round_ in self.rounds:
                firsts = accumulate((len(each.events) or 1 for each in round_.lines), initial=1)
                self._first_events.update(zip((each.number for each in round_.lines), firsts, strict=False))
                self._first_events[round_.heading.number] = 0
        first = self._first_events.get(line.number)
        return place._replace(event=first + index) if first else place

    def find(self, kind: type[E]) -> list[tuple[Line, E]]:
        """The header's events of one kind."""
        return [(line, event) for line in self.header for event in line.events if type(event) is kind]

    def _first(self, kind: type[E]) -> E | None:
        for line in self.header:
            for event in line.events:
                if type(event) is kind:
                    return event
        return None

    def line_of(self, kind: type[Event]) -> Line:
        """The header's first line with an event of this kind. There must be one."""
        return next(line for line, _ in self.find(kind))

    def lines(self) -> Iterator[Line]:
        yield from self.header
        for round_ in self.rounds:
            yield round_.heading
            yield from round_.lines

    @property
    def game(self) -> str | None:
        event = self._first(GameName)
        return event.name if event else None

    @property
    def players(self) -> tuple[str, ...]:
        event = self._first(Players)
        return event.names if event else ()

    @property
    def tags(self) -> dict[str, str]:
        """The tags, by their key in lower case."""
        return {tag.key.casefold(): tag.value for _, tag in self.find(Tag)}

    @property
    def tags_as_written(self) -> dict[str, str]:
        """A key that is given again gets a further line."""
        values: dict[str, list[str]] = {}
        for _, tag in self.find(Tag):
            values.setdefault(tag.key, []).append(tag.value)
        return {key: "\n".join(each) for key, each in values.items()}

    @property
    def readable(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)
