"""From a game's lines to a `Log`. Every line is understood or reported."""

import io
import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import BinaryIO, NamedTuple

from notation.diagnostics import Diagnostic, Place, ReadCode, UnreadableError
from notation.events import Event, GameName, Players, RoundStart, Tag
from notation.log import Line, Log, Round
from notation.text import caches
from notation.text.chunks import LONGEST_LINE, MOST_LINES, MOST_LOG_CHARACTERS, Chunk, chunks
from notation.text.decoding import decode
from notation.text.names import HEADER_WORDS, ROUND_WORDS, Names, fold, plain
from notation.text.parser import Parsed, TextSource, parse
from notation.words import nearest, quoted

_ROUND = re.compile(r"\s*round(?:\s*:?\s*\d|\s*:?\s+\w+[\s.:!]*$|[\s:]*$)", re.IGNORECASE)
_SPOKEN_ROUND = re.compile(r"\s*(?:round\s|hand\s+\w|(?:the\s+)?\w+\s+(?:round|hand)\b)", re.IGNORECASE)
_ALSO_TAGS = ("note", "dealer", "winner")
_MOST_PROBLEMS = 1000
# What `Line(...)` does, without its call through Python: this runs for every line of every game.
_new_line: Callable[[tuple[object, ...]], Line] = partial(tuple.__new__, Line)


def read_logs(stream: BinaryIO, name: str) -> Iterator[Log]:
    """The games of a file, one at a time. Raises `UnreadableError` if it is not text."""
    return (read_chunk(chunk, name) for chunk in chunks(decode(stream)))


def read_text(text: str, name: str = "<text>") -> list[Log]:
    """The games in a string."""
    return [read_chunk(chunk, name) for chunk in chunks(io.StringIO(text.removeprefix("\ufeff"), None))]


def read_line(text: str, names: Names, number: int = 1) -> Line:
    """One line of a round. Raises `UnreadableError`."""
    _check_length(text)
    line, _ = _read(text, names, number)
    return line


def read_plain_line(text: str, names: Names, number: int = 1) -> Line | None:
    """A line of a round, if it is in the written notation and the rules cannot change its meaning."""
    for name, opening in names.openers.get(text.partition(" ")[0], ()):
        rest = text.removeprefix(opening)
        if len(rest) < len(text) and (events := caches.turns.get(rest) or caches.actions(rest, names)):
            return _new_line((number, name, events, text, None))
    events = caches.statement(text, names)
    return _new_line((number, None, events, text, None)) if events else None


def _read(text: str, names: Names, number: int) -> tuple[Line, Parsed]:
    statement, mark, comment = text.partition("#")
    parsed = parse(statement, "statement", names) if plain(statement).strip() else Parsed(None, ())
    return Line(number, parsed.player, parsed.events, text, comment if mark else None), parsed


def unreadable(name: str, error: UnreadableError, line: int = 1) -> Log:
    """The log of a file or game of which nothing could be read."""
    return Log(TextSource(name, Names()), line, problems=[error.diagnostic(line)])


def read_chunk(chunk: Chunk, name: str) -> Log:
    """One game."""
    if chunk.too_large:
        limit = f"{MOST_LINES:,} lines or {MOST_LOG_CHARACTERS:,} characters"
        error = UnreadableError(ReadCode.TOO_LARGE, f"this game is longer than {limit}")
        return unreadable(name, error, chunk.start)
    reader = _GameReader(name, chunk.start)
    numbered = enumerate(chunk.lines, chunk.first)
    if reader.read_header(numbered):
        reader.read_rounds(numbered)
    reader.log.problems.sort(key=lambda problem: problem.line)
    return reader.log


class _RawLine(NamedTuple):
    number: int
    text: str


class _GameReader:
    def __init__(self, name: str, start: int) -> None:
        self.source = TextSource(name, Names())
        self.log = Log(self.source, start)
        self.has_bad_players = False
        self.kinds: set[type[Event]] = set()
        """The types of the header's events so far."""

    def read_header(self, numbered: Iterator[tuple[int, str]]) -> bool:
        """Reads up to and with the first `round` line, and says whether the rounds can be read."""
        header: list[_RawLine] = []
        first_round = None
        for number, text in numbered:
            if number >= self.log.line and _opens_a_round(plain(text.partition("#")[0])):
                first_round = _RawLine(number, text)
                break
            if plain(text).strip() or len(text) > LONGEST_LINE:
                header.append(_RawLine(number, text))
        # `cut:` may stand above `players:`, so the players are read first.
        for number, text in sorted(header, key=lambda line: _key(line.text) != "players"):
            if not self._header_line(number, text):
                return False
        self.log.header.sort(key=lambda line: line.number)
        is_complete = self._check_header(first_round)
        if not is_complete or first_round is None:
            return False
        number, text = first_round
        heading = read_plain_line(text, self.source.names, number) or self._statement(number, text)
        if heading is None or not isinstance(heading.events[0], RoundStart):
            heading = Line(number, None, (RoundStart(number=1),), text)
        self.log.rounds.append(Round(heading))
        return True

    def _check_header(self, first_round: _RawLine | None) -> bool:
        """Reports a missing `game:` or `players:` line, and says whether the players are known."""
        log = self.log
        has_game = log.game is not None or any(_key(p.excerpt) == "game" for p in log.problems)
        if has_game and (log.players or self.has_bad_players):
            return bool(self.source.names.players)
        if not has_game:
            log.problems = [p for p in log.problems if p.code == ReadCode.TOO_LARGE]
        if has_game or first_round or log.players:
            missing = "players" if has_game else "game"
            message = f"this game has no `{missing}:` line"
        else:
            message = "there is no game in this file" if log.header or log.problems else "the file is empty"
        help = "a log starts with `game: five-crowns`, then `players: Ann, Ben`, then `round 1`"
        number, text = first_round or (log.line, "")
        if has_game or first_round or not log.problems:
            error = UnreadableError(ReadCode.MISSING_HEADER, message, (1, len(text) + 1), help)
            log.problems.append(error.diagnostic(number, text))
        return False

    def _header_line(self, number: int, text: str) -> bool:
        statement, mark, comment = text.partition("#")
        try:
            _check_length(text)
            events = self._header_events(number, statement) if plain(statement).strip() else ()
        except UnreadableError as error:
            if _key(text) == "players" and Players not in self.kinds:
                self._salvage_players(error, statement)
            return self._report(error, number, text)
        self.kinds.update(map(type, events))
        self.log.header.append(Line(number, None, events, text, comment if mark else None))
        return True

    def _salvage_players(self, error: UnreadableError, text: str) -> None:
        """After a name that is given twice, the other lines can still be read."""
        self.has_bad_players = True
        if error.code == ReadCode.DUPLICATE_PLAYER:
            names = (name.strip() for name in re.split("[,;]", text.partition(":")[2]))
            self.source.names = Names({fold(name): name for name in names if fold(name)}.values())

    def _header_events(self, number: int, text: str) -> tuple[Event, ...]:
        key, span = _key(text), (1, len(text.rstrip()) + 1)
        has_game = number >= self.log.line and (GameName in self.kinds or key in HEADER_WORDS)
        if key == "cut" and Players not in self.kinds:
            return ()  # the missing players are what is reported
        if not has_game and not key:
            message = "this text above the `game:` line is kept as the title"
            self._warn(number, text, message, "write it as a tag: `title: …`")
            return (Tag(key="title", value=text.strip()),)
        if has_game and self._belongs_in_a_round(text):
            help = "add a line such as `round 1` above it"
            raise UnreadableError(ReadCode.SYNTAX, "this line stands above the first round", span, help)
        text = text.replace("\ufeff", " ")
        (event,) = caches.header(text, self.source.names) or parse(text, "header", self.source.names).events
        if isinstance(event, Players | GameName) and type(event) in self.kinds:
            help = "start another game with its own `game:` line"
            raise UnreadableError(ReadCode.SYNTAX, f"this game already has a `{key}:` line", span, help)
        if isinstance(event, Players):
            self.source.names = Names(event.names)
        if isinstance(event, Tag) and (meant := _reserved_word_near(event.key[:80])):
            message = f"{quoted(event.key)} is kept as a tag, and has no effect on the game"
            self._warn(number, text, message, _tag_help(event.key[:80], meant, key))
        return (event,)

    def _belongs_in_a_round(self, text: str) -> bool:
        key, names = _key(text), self.source.names
        if key in _ALSO_TAGS or (
            key and not (key.startswith(ROUND_WORDS) or names.starts_one(key.split()[0]))
        ):
            return False
        try:
            parse(text, "statement", names)
        except UnreadableError:
            return False
        return True

    def read_rounds(self, numbered: Iterator[tuple[int, str]]) -> None:
        names, rounds = self.source.names, self.log.rounds
        lines, turns, players = rounds[-1].lines, caches.turns, {name: name for name in names.unmistakable}
        for number, text in numbered:
            first, _, rest = text.partition(" ")
            if (name := players.get(first)) and (events := turns.get(rest) or caches.actions(rest, names)):
                lines.append(_new_line((number, name, events, text, None)))
                continue
            line = text and (read_plain_line(text, names, number) or self._statement(number, text))
            if not line:
                if len(self.log.problems) > _MOST_PROBLEMS:
                    return
            elif line.player is None and line.events and type(line.events[0]) is RoundStart:
                rounds.append(Round(line))
                lines = rounds[-1].lines
            elif line.events or line.comment is not None:
                lines.append(line)

    def _statement(self, number: int, text: str) -> Line | None:
        try:
            _check_length(text)
            line, parsed = _read(text, self.source.names, number)
        except UnreadableError as error:
            self._report(error, number, text)
            return None
        if parsed.is_spoken or parsed.is_in_doubt:
            self.log.spoken[number] = parsed.is_spoken
        return line

    def _report(self, error: UnreadableError, number: int, text: str) -> bool:
        """Notes an unreadable line, and says whether reading goes on."""
        if len(self.log.problems) >= _MOST_PROBLEMS:
            message = f"more than {_MOST_PROBLEMS:,} lines of this game cannot be read; reading stops here"
            error = UnreadableError(ReadCode.TOO_LARGE, message)
        self.log.problems.append(error.diagnostic(number, "" if error.columns == (1, 1) else text))
        return len(self.log.problems) <= _MOST_PROBLEMS

    def _warn(self, number: int, text: str, message: str, help: str) -> None:
        if len(self.log.problems) < _MOST_PROBLEMS:
            place = Place(number, 1, len(text.rstrip()) + 1, text)
            warning = Diagnostic.at(place, message, code=ReadCode.DOUBTFUL_TAG, severity="warning", help=help)
            self.log.problems.append(warning)


def _opens_a_round(text: str) -> bool:
    if _ROUND.match(text):
        return True
    try:
        return bool(_SPOKEN_ROUND.match(text) and parse(text[:LONGEST_LINE], "statement", Names()))
    except UnreadableError:
        return False


@lru_cache(maxsize=256)
def _reserved_word_near(key: str) -> str | None:
    first, _, rest = key.partition(" ")
    reserved = [word for word in (*HEADER_WORDS, *ROUND_WORDS) if word not in ("note", "round")]
    return nearest(first, ["rule"], 0.75) if rest else nearest(first, reserved, 0.78)


def _tag_help(written: str, meant: str, key: str) -> str:
    """The help for a tag whose key, as `written`, is near the reserved word `meant`."""
    if meant == "rule":
        _, _, option = written.partition(" ")
        return f"did you mean `rule {option or 'NAME'}: VALUE`?"
    return "this line belongs in a round" if meant == key else f"did you mean `{meant}:`?"


def _key(text: str) -> str:
    """What stands before a line's colon, in lower case."""
    key, colon, _ = plain(text).partition("#")[0].partition(":")
    return key.strip().casefold() if colon else ""


def _check_length(text: str) -> None:
    if len(text) > LONGEST_LINE:
        raise UnreadableError(ReadCode.TOO_LARGE, f"this line is longer than {LONGEST_LINE:,} characters")
