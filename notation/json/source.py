"""Where the lines of a game stand in its JSON."""

from dataclasses import dataclass, field
from typing import NamedTuple

from notation.diagnostics import Diagnostic, Place
from notation.json.mistakes import Mistake
from notation.json.text import JsonPath, JsonText
from notation.log import EventPart, Line
from notation.text.names import Names
from notation.text.parser import TextSource

_ITEMS = {"rules": "rule", "tags": "tag", "comments": "comment"}


class Origin(NamedTuple):
    """Where a `Line` came from."""

    path: JsonPath
    """The path of its first event. The others follow it in the same list."""
    line: int | None
    """The `line` that it gave."""


@dataclass(slots=True)
class JsonSource:
    """One game's JSON. A fault stands on the event's `line` if it has one, or else where the event is."""

    name: str
    json: JsonText
    game: int
    """The game's position in its file, from 1."""
    names: Names = field(default_factory=Names)
    rounds: list[str] = field(default_factory=list)
    """What each round is called."""
    origins: dict[int, Origin] = field(default_factory=dict)
    """Where each line came from, by `Line.number`."""

    def place(self, line: Line, index: int = 0, part: EventPart = None) -> Place:
        try:
            written = TextSource(self.name, self.names).place(line, index, part)
        except IndexError:  # names such as `Ann` and `Ann asks` make the written line read otherwise
            written = Place(line.number, 1, len(line.text) + 1, line.text)
        path, given = self.origins.get(line.number, Origin((), line.number))
        if index and isinstance(last := path[-1] if path else None, int):
            path = (*path[:-1], last + index)
        if given is not None:
            return self._at(path, written._replace(line=given))
        number, column = self.json.position(self.json.find(path).key)
        underline = written.column, written.end_column
        return self._at(path, Place(number, column, column + 1, written.excerpt, underline=underline))

    def _at(self, path: JsonPath, place: Place) -> Place:
        match path:
            case ("rounds", int(round_), "events", int(event), *_):
                return place._replace(
                    where=self.where(path), where_round=self.rounds[round_], event=event + 1
                )
        return place._replace(where=self.where(path))

    def where(self, path: JsonPath) -> str:
        """`game 2, round 3, event 14`"""
        words = [f"game {self.game}"]
        match path:
            case ("rounds", int(round_), "events", int(event), *_):
                words += [f"round {self.rounds[round_]}", f"event {event + 1}"]
            case ("rounds", int(round_), *_):
                words.append(f"round {self.rounds[round_]}")
            case (str(key), int(item), *_) if key in _ITEMS:
                words.append(f"{_ITEMS[key]} {item + 1}")
        return ", ".join(words)

    def diagnostic(self, mistake: Mistake) -> Diagnostic:
        found = self.json.find(mistake.path)
        offset = found.key if mistake.in_key else found.value
        place = self._at(mistake.path, self.json.place(offset, self.json.length(offset)))
        return Diagnostic.at(place, mistake.message, code=mistake.code, help=mistake.help)
