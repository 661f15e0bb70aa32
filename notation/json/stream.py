"""Cuts JSON text into its games, holding little more than one of them at a time.

The text is any number of values, each a document, a list of games or one game. That covers JSON Lines,
of which each game is given as soon as its line has come.
"""

import io
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

from notation.diagnostics import Diagnostic, ReadCode
from notation.json.mistakes import syntax_mistake, unknown_key, version_mistake
from notation.json.text import DECODER, JsonText, NotANumberError

GameOrProblem = JsonText | Diagnostic
"""A game's text, or the reason why a part of the file is none."""

MOST_JSON_CHARACTERS = 40_000_000
"""The limit for one game. JSON takes several times the room of its log."""
MOST_VALUES = 3_000_000
"""The limit for one game, counted by its commas, since parsing values is what fills the memory."""

_BLOCK = 1 << 17
_HELD_BACK = 1 << 20
_MOST_BROKEN_LINES = 100
_DOCUMENT_KEYS = ("version", "games", "$schema")
_SPACE = re.compile(r"[ \t\n\r]*")
_GAP = re.compile(r"[\s\ufeff]*")
"""Between whole values, where files that were joined leave their byte order marks."""
_GAME_LINE = re.compile(r'\{.*"(?:game|cut|comments)"\s*:')
_CUT_OFF = "the JSON is cut off: it ends in the middle of a value"


class _Member(NamedTuple):
    """A key of an object, the offset at which it starts, and its value."""

    key: str
    start: int
    value: Any


class _BrokenError(Exception):
    def __init__(self, problem: Diagnostic) -> None:
        self.problem = problem


class _Cursor:
    """A window on the text. What stands before `at` has been dealt with."""

    def __init__(self, stream: TextIO) -> None:
        self.stream, self.ended = stream, False
        self.window = JsonText("")
        self.at = 0
        self.in_list = False

    def forget(self) -> None:
        """Moves the window's start to the cursor."""
        self.window = JsonText(self.window.text[self.at :], *self.window.position(self.at))
        self.at = 0
        if self.in_list and len(self.window.text) < _BLOCK // 2:
            self.grow()

    def grow(self) -> None:
        """Reads more of the text into the window, or finds that it has `ended`."""
        size = len(self.window.text)
        if size > MOST_JSON_CHARACTERS:
            message = f"this game is longer than {MOST_JSON_CHARACTERS:,} characters"
            raise self.broken(message, offset=0, code=ReadCode.TOO_LARGE)
        if size > MOST_VALUES and self.window.text.count(",") > MOST_VALUES:
            message = f"this game has more than {MOST_VALUES:,} values"
            raise self.broken(message, offset=0, code=ReadCode.TOO_LARGE)
        read = self.stream.read if self.in_list else self._read_lines
        more = "" if self.ended else read(min(max(_BLOCK, size), MOST_JSON_CHARACTERS + 1 - size))
        self.window.text += more
        self.ended = not more

    def _read_lines(self, most: int) -> str:
        """As many lines as the window holds: one for JSON Lines, whose next line may be long in coming."""
        wanted, lines = self.window.text.strip().count("\n") + 1, io.StringIO()
        while wanted and (line := self.stream.readline(most)):
            most -= lines.write(line)
            wanted -= not line.isspace()
        return lines.getvalue()

    def peek(self, spaces: re.Pattern[str] = _SPACE) -> str:
        """Skips white space, and gives the next character; none at the end."""
        while True:
            space = spaces.match(self.window.text, self.at)
            self.at = space.end() if space else self.at
            if self.at < len(self.window.text):
                return self.window.text[self.at]
            self.grow()
            if self.ended:
                return ""

    def take(self, signs: str, expected: str) -> str:
        sign = self.peek()
        if not sign or sign not in signs:
            raise self.mistake(expected, self.at)
        self.at += 1
        return sign

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self.window.text, self.at)
            except json.JSONDecodeError as error:
                near_end = error.msg.startswith("Unterminated") or len(error.doc) - error.pos < 10
                if near_end:
                    self.grow()
                if not near_end or self.ended:
                    raise self.mistake(error.msg, error.pos) from None
            except (RecursionError, ValueError) as error:
                raise self._refusal(error) from None
            else:
                near_end = len(self.window.text) - end <= 2 and not self.window.text.endswith("\n")
                if near_end:  # a number may go on
                    self.grow()
                if not near_end or self.ended:
                    self.at = end
                    return value

    def _refusal(self, error: RecursionError | ValueError) -> _BrokenError:
        if isinstance(error, NotANumberError):
            return self.mistake("Expecting value", self.window.not_a_number(self.at))
        if isinstance(error, RecursionError):
            return self.broken("the JSON is nested too deeply to be a game")
        return self.broken("a number in this value has too many digits")

    def members(self, closer: str) -> Iterator[None]:
        """Steps to each member of the list or object that opens here. The caller reads the member."""
        self.at += 1
        if self.peek() == closer:
            self.at += 1
            return
        yield
        while self.take("," + closer, "Expecting ','") == ",":
            yield

    def key(self) -> tuple[str, int]:
        if self.peek() != '"':
            raise self.mistake("Expecting property name", self.at)
        start, key = self.at, self.value()
        self.take(":", "Expecting ':'")
        return key, start

    def since(self, start: int) -> JsonText:
        return JsonText(self.window.text[start : self.at], *self.window.position(start))

    def line_end(self, offset: int) -> int:
        while (end := self.window.text.find("\n", offset)) < 0:
            if len(self.window.text) > MOST_JSON_CHARACTERS:
                return len(self.window.text)
            self.grow()
            if self.ended:
                return len(self.window.text)
        return end

    def mistake(self, expected: str, offset: int) -> _BrokenError:
        text = self.window.text.rstrip()
        if expected.startswith("Unterminated") or (
            self.ended and re.fullmatch(r"[a-z.\\0-9-]*", text[offset:])
        ):
            return self.broken(_CUT_OFF, "check that the whole file was written or copied", len(text))
        return self.broken(*syntax_mistake(expected, text, offset), offset)

    def broken(
        self, message: str, help: str | None = None, offset: int | None = None, code: str = ReadCode.SYNTAX
    ) -> _BrokenError:
        place = self.window.place(self.at if offset is None else offset)
        message = message.encode(errors="backslashreplace").decode()  # it may quote a lone `\ud800`
        return _BrokenError(Diagnostic.at(place, message, code=code, help=help))


class _Splitter:
    def __init__(self, stream: TextIO) -> None:
        self.cursor = _Cursor(stream)
        self.by_lines = False

    def pieces(self) -> Iterator[GameOrProblem]:
        broken_lines = 0
        while broken_lines < _MOST_BROKEN_LINES:
            try:
                self.cursor.in_list = False
                if not self.cursor.peek(_GAP):
                    return
                self.cursor.forget()
                yield from self._top_value()
                broken_lines = 0
            except _BrokenError as error:
                if self.cursor.in_list or error.problem.code == ReadCode.TOO_LARGE or not self._has_lines():
                    yield error.problem
                    return
                yield self._skip_line(error.problem)
                broken_lines += 1
        message = f"{_MOST_BROKEN_LINES} lines in a row are not JSON; reading stops here"
        yield self.cursor.broken(message, code=ReadCode.TOO_LARGE).problem

    def _has_lines(self) -> bool:
        """Whether this is JSON Lines, in which a broken line spoils no other."""
        if self.by_lines:
            return True
        start = self.cursor.line_end(0) + 1
        end = self.cursor.line_end(start)
        return bool(_GAME_LINE.match(self.cursor.window.text, start, end))

    def _skip_line(self, problem: Diagnostic) -> Diagnostic:
        cursor = self.cursor
        cursor.at, self.by_lines = cursor.line_end(0), True
        if (problem.line, problem.column) < cursor.window.position(cursor.at):
            return problem
        return cursor.broken(_CUT_OFF, "in JSON Lines, each line is a whole game").problem

    def _top_value(self) -> Iterator[GameOrProblem]:
        cursor = self.cursor
        if cursor.peek() == "[":
            yield from self._games()
        elif cursor.peek() == "{":
            yield from self._object()
        elif cursor.peek() in "/#`":
            raise cursor.mistake("Expecting value", cursor.at)
        else:
            message = "this is not a JSON object, so it is no game"
            raise cursor.broken(message, 'write one game a line, or `{"version": 1, "games": [...]}`')

    def _object(self) -> Iterator[GameOrProblem]:
        cursor = self.cursor
        members = cursor.members("}")
        before: list[_Member] = []
        for _ in members:
            key, start = cursor.key()
            if key == "games":
                yield from self._document(before, members)
                return
            before.append(_Member(key, start, cursor.value()))
        game = cursor.since(0)
        self.by_lines = "\n" not in game.text and cursor.window.text[cursor.at : cursor.at + 1] == "\n"
        yield game

    def _document(self, before: list[_Member], members: Iterator[None]) -> Iterator[GameOrProblem]:
        cursor = self.cursor
        cursor.in_list = True
        for member in sorted(before, key=lambda member: member.key != "version"):
            self._check(*member)
        if cursor.peek() != "[":
            raise (
                cursor.mistake("", cursor.at)
                if not cursor.peek()
                else cursor.broken("`games` must be a list")
            )
        # With sorted keys the version comes last. The games of a small file wait for it.
        room = 0 if any(member.key == "version" for member in before) else _HELD_BACK
        held: list[JsonText] = []
        try:
            for game in self._games():
                held.append(game)
                if (room := room - len(game.text)) < 0:
                    yield from held
                    held.clear()
        except _BrokenError:
            yield from held
            raise
        for _ in members:
            self._check(*cursor.key(), cursor.value())
        yield from held

    def _check(self, key: str, start: int, value: object) -> None:
        if key == "games":
            raise self.cursor.broken("the key `games` is given twice", "put all games in one list", start)
        if key not in _DOCUMENT_KEYS:
            raise self.cursor.broken(*unknown_key(key, "the document", _DOCUMENT_KEYS), start)
        if key == "version" and (mistake := version_mistake(value)):
            raise self.cursor.broken(*mistake, start)

    def _games(self) -> Iterator[JsonText]:
        cursor = self.cursor
        cursor.in_list = True
        for _ in cursor.members("]"):
            if cursor.peek() == "]":
                raise cursor.mistake("Expecting value", cursor.at)
            cursor.forget()
            cursor.value()
            yield cursor.since(0)


def pieces(stream: TextIO) -> Iterator[GameOrProblem]:
    """The games of a text. After a mistake in the JSON itself, only JSON Lines can be read on."""
    return _Splitter(stream).pieces()
