"""From a game's JSON models to the lines of its `Log`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from notation import events as e
from notation.diagnostics import Diagnostic, ReadCode, UnreadableError
from notation.json import models as m
from notation.json.mistakes import Mistake
from notation.json.source import JsonSource, Origin
from notation.json.stream import MOST_JSON_CHARACTERS
from notation.json.text import JsonPath
from notation.json.values import LARGEST_NUMBER
from notation.log import Line, Log, Round
from notation.text.names import Names, check_names
from notation.text.reader import read_text
from notation.text.writer import in_seat_order, write_line
from notation.words import listed, nearest, quoted

_MOST_STRANGERS = 2000
_HIGHEST_LINE = LARGEST_NUMBER - MOST_JSON_CHARACTERS
"""Leaves room to number the lines that follow, so that what `convert` writes can be read again."""
_MOST_ON_A_LINE = 50
"""More actions go on another line, since a log's lines are short and placing a fault parses a whole one."""
_PLAYS = (e.Meld, e.GoDown, e.LayOff, e.Swap, e.Discard, e.GoOut, e.Show)
_FOLLOWERS: dict[type[e.Event], tuple[type[e.Event], ...]] = {
    **dict.fromkeys((e.Draw, e.Take, e.Meld, e.GoDown, e.LayOff, e.Swap, e.GoOut), _PLAYS),
    e.Discard: (e.GoOut, e.Show),
}


def goes_on(before: e.Event, event: e.Event) -> bool:
    """Whether a player's event goes on the line of the one before it, where no `line` says."""
    return type(event) in _FOLLOWERS.get(type(before), ())


@dataclass(slots=True)
class _DraftLine:
    """A line that has no number yet."""

    path: JsonPath
    line: int | None
    events: list[e.Event]
    player: str | None = None
    comment: str | None = None

    def takes(self, event: e.Event, line: int | None) -> bool:
        """Whether its player's next action belongs to it."""
        if len(self.events) >= _MOST_ON_A_LINE:
            return False
        if line is None or self.line is None:
            return goes_on(self.events[-1], event)
        return line == self.line

    def remark(self, comment: str | None) -> None:
        if comment is not None:
            self.comment = comment if self.comment is None else f"{self.comment};{comment}"


def assemble(game: m.Game, source: JsonSource) -> tuple[Log, list[Mistake]]:
    """The log, and what is wrong with it that the models cannot know."""
    log = Log(source, source.json.line if game.line is None else game.line)
    players = [" ".join(name.split()) for name in game.players]
    try:
        check_names(players)
    except UnreadableError as error:
        return log, [Mistake(("players",), str(error), error.help, error.code)]
    source.names = Names(players)
    assembler = _Assembler(source.names, source.origins)
    log.header = assembler.numbered(assembler.header(game))
    for index, round_ in enumerate(game.rounds or ()):
        heading, *lines = assembler.numbered(assembler.round(round_, ("rounds", index)))
        log.rounds.append(Round(heading, lines))
    log.problems += _doubtful_tags(log)
    return log, assembler.mistakes


def lines_of(round_: m.Round, names: Names) -> tuple[list[Line], list[Mistake]]:
    """A round on its own: its heading, and then its lines, all without numbers and text."""
    assembler = _Assembler(names, {})
    drafts = assembler.round(round_, ())
    return [Line(0, each.player, tuple(each.events), "", each.comment) for each in drafts], assembler.mistakes


class _Assembler:
    def __init__(self, names: Names, origins: dict[int, Origin]) -> None:
        self.names, self.origins = names, origins
        self.declared = set(self.names.players)
        self.mistakes: list[Mistake] = []
        self.path: JsonPath = ()
        self.last = 0

    def numbered(self, drafts: Iterable[_DraftLine]) -> list[Line]:
        """Numbers rise. Without a `line` they are those of the game when it is written alone as a log."""
        lines = []
        for draft in drafts:
            self.last = max(self.last + 1, min(draft.line or 0, _HIGHEST_LINE))
            self.origins[self.last] = Origin(draft.path, draft.line)
            line = Line(self.last, draft.player, tuple(draft.events), "", draft.comment)
            lines.append(Line(self.last, draft.player, line.events, write_line(line), draft.comment))
        return lines

    def declared_name(self, name: str) -> str:
        if name in self.declared:
            return name
        if (found := self.names.find(name)) is None and len(self.mistakes) < _MOST_STRANGERS:
            meant = nearest(name, self.names.players)
            help = f"did you mean {meant}?" if meant else f"`players` has {listed(self.names.players)}"
            message = f"{quoted(name)} is not a player in this game"
            self.mistakes.append(Mistake(self.path, message, help, ReadCode.UNKNOWN_PLAYER))
        return found or name

    def _once_each(self, names: Iterable[str]) -> None:
        for name, count in Counter(names).items():
            if count > 1:
                self.mistakes.append(
                    Mistake(self.path, f"{name} is listed twice", None, ReadCode.DUPLICATE_PLAYER)
                )

    def header(self, game: m.Game) -> list[_DraftLine]:
        drafts = [
            _DraftLine(("game",), game.line, [e.GameName(name=" ".join(game.game.split()))]),
            _DraftLine(("players",), game.players_line, [e.Players(names=self.names.players)]),
        ]
        for path, line, name, value in _settings("rules", game.rules):
            drafts.append(_DraftLine(path, line, [e.HouseRule(name=" ".join(name.split()), value=value)]))
        drafts += self._cuts(game.cut or [])
        for path, line, name, value in _settings("tags", game.tags):
            drafts.append(_DraftLine(path, line, [e.Tag(key=name.strip(), value=value)]))
        return _in_order(drafts, game.comments or [])

    def _cuts(self, cut: list[m.CutCard]) -> Iterator[_DraftLine]:
        self.path = ("cut",)
        for line, group in groupby(cut, lambda each: each.line):
            cards = tuple(
                (self.declared_name(each.player), each.cards[0] if each.cards else None) for each in group
            )
            self._once_each(name for name, _ in cards)
            yield _DraftLine(self.path, line, [e.Cut(cards=cards)])

    def round(self, round_: m.Round, path: JsonPath) -> list[_DraftLine]:
        if round_.line is None:
            self.last += 1  # a log has a blank line above each round
        drafts = [_DraftLine(path, round_.line, [round_.round], None, round_.comment)]
        for index, entry in enumerate(round_.events or ()):
            self.path = (*path, "events", index)
            player = self.declared_name(entry.player) if isinstance(entry, m.PlayerEntry) else None
            event = self._event(entry)
            if player and player == drafts[-1].player and event and drafts[-1].takes(event, entry.line):
                drafts[-1].events.append(event)
            elif event:
                drafts.append(_DraftLine(self.path, entry.line, [event], player))
            elif isinstance(entry, m.Note):
                drafts.append(_DraftLine(self.path, entry.line, [], None, entry.text))
            drafts[-1].remark(entry.comment)
        return drafts

    def _event(self, entry: m.RoundEntry) -> e.Event | None:
        """An entry's event; `None` if it says nothing about the play."""
        if entry.type == "comment":
            return None
        event = entry.event(self.declared_name)
        if entry.type in ("lay-off", "swap"):
            assert isinstance(entry, m.Aimed)
            if entry.on is None and entry.meld is not None:
                help = "add `on`, the player whose meld it is"
                self.mistakes.append(Mistake((*self.path, "meld"), "`meld` does not say whose meld", help))
        elif entry.type in ("scores", "totals"):
            assert isinstance(event, e.Scores | e.Totals)
            self._once_each(name for name, _ in event.points)
            return in_seat_order(event, self.names.players) if event.points else None
        elif type(event) is e.BuyCounts:
            self._once_each(name for name, _ in event.counts)
            return in_seat_order(event, self.names.players) if event.counts else None
        elif type(event) is e.Winner:
            self._once_each(event.names)
        return event


def _settings(
    key: str, given: list[m.HouseRule] | list[m.GameTag] | dict[str, str | None] | None
) -> list[tuple[JsonPath, int | None, str, str]]:
    if isinstance(given, dict):  # the order of an object's keys means nothing
        return [
            ((key, name), None, name, value) for name, value in sorted(given.items()) if value is not None
        ]
    items: list[m.HouseRule | m.GameTag] = [*(given or ())]
    return [((key, index), each.line, each.name, each.value) for index, each in enumerate(items)]


class _SortedLine(NamedTuple):
    position: int
    draft: _DraftLine


def _in_order(drafts: list[_DraftLine], comments: list[m.HeaderComment]) -> list[_DraftLine]:
    """The header by its `line`s. No list changes its order, since the later of two rules wins."""
    by_line = {draft.line: draft for draft in drafts if draft.line is not None}
    keyed: list[_SortedLine] = []
    for index, comment in enumerate(comments):
        if comment.line is not None and comment.line in by_line:
            by_line[comment.line].remark(comment.text)
        else:
            draft = _DraftLine(("comments", index), comment.line, [], None, comment.text)
            keyed.append(_SortedLine(comment.line or 0, draft))
    last = 0
    for _, group in groupby(drafts, lambda draft: draft.path[0]):
        floor = 0
        for draft in group:
            floor = max(floor, last if draft.line is None else draft.line)
            last = max(last, floor)
            keyed.append(_SortedLine(floor, draft))
    return [each.draft for each in sorted(keyed, key=lambda each: each.position)]


@lru_cache(maxsize=256)
def _tag_warnings(key: str) -> list[Diagnostic]:
    log = read_text(f"game: any\nplayers: Ann\n{key}:")[0]
    return [problem for problem in log.problems if problem.code == ReadCode.DOUBTFUL_TAG][:1]


def _doubtful_tags(log: Log) -> Iterator[Diagnostic]:
    """The warnings that the same tags get in a log."""
    for line, tag in log.find(e.Tag):
        for warning in _tag_warnings(tag.key):
            place = log.source.place(line)
            yield Diagnostic.at(
                place, warning.message, code=warning.code, severity="warning", help=warning.help
            )
