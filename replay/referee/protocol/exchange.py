"""Answers the requests of one program, a line at a time."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO, get_args

from pydantic import BaseModel, ValidationError

from notation.diagnostics import Diagnostic, ReadCode, UpcardError
from notation.json.loading import load
from notation.json.mistakes import need_in_words, syntax_mistake, unknown_key
from notation.json.text import NotANumberError
from notation.json.values import described
from notation.json.writer import move_events
from notation.safe import safe_json
from notation.text.names import Names
from notation.text.reader import read_line, read_plain_line
from notation.words import listed, nearest, quoted
from replay.referee.live.referee import IllegalMoveError, Referee
from replay.referee.protocol import messages as m

_LONGEST_REQUEST = 1_000_000

_REQUESTS: dict[str, type[m.AnyRequest]] = {
    word: model for model in get_args(m.AnyRequest) for word in get_args(model.model_fields["do"].annotation)
}

_Answer = dict[str, object]


class _BadLineError(UpcardError):
    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.help = help


class Exchange:
    def __init__(self) -> None:
        self._referee: Referee | None = None
        self._names, self._ignores = Names(), False

    def answers(self, requests: BinaryIO) -> Iterator[str]:
        """One for each line that is not blank, as soon as that has come."""
        while line := requests.readline(_LONGEST_REQUEST + len(b"\r\n")):
            rest = line
            while rest and not rest.endswith(b"\n"):
                rest = requests.readline(_LONGEST_REQUEST)
            if line.strip() or len(line) > _LONGEST_REQUEST:
                yield self._answer(line.rstrip(b"\r\n"))

    def _answer(self, line: bytes) -> str:
        """One line of JSON. After an error the game is as it was."""
        data: dict[str, Any] = {}
        try:
            data = _object(_text(line))
            answer = self._do(_request(data))
        except IllegalMoveError as error:
            answer = _verdict(error.faults)
        except UpcardError as error:
            answer = {"ok": False, "error": _with_help(str(error), getattr(error, "help", None))}
        echo = {"id": data["id"]} if type(data.get("id")) in (str, int) else {}
        return safe_json(json.dumps({"ok": True, **echo, **answer}, ensure_ascii=False, default=_as_json))

    def _do(self, request: m.AnyRequest) -> _Answer:
        if request.do == "start":
            return self._start(request)
        if (referee := self._referee) is None:
            raise _BadLineError(
                "there is no game yet", 'send `{"do": "start", "game": …, "players": […]}` first'
            )
        if isinstance(request, m.MoveRequest):
            return self._move(referee, request)
        if request.do == "legal-moves":
            moves = referee.legal_moves(request.player)
            lines = (read_plain_line(move, self._names) or read_line(move, self._names) for move in moves)
            return {"moves": moves, "events": [event for line in lines for event in move_events(line)]}
        if request.do == "table":
            return {"table": m.TableNow.of(referee.table(request.viewer))}
        return {"report": referee.report()} if request.do == "report" else {"log": referee.log()}

    def _start(self, request: m.StartRequest) -> _Answer:
        first_round, ignore = 1 if request.first_round is None else request.first_round, request.ignore or ()
        rules = {name: value for name, value in (request.rules or {}).items() if value is not None}
        for name in (name for name, value in rules.items() if isinstance(value, dict)):
            raise _BadLineError(f"the rule {quoted(name)} is an object", "give text, a number or a list")
        self._referee = Referee(request.game, request.players, rules, first_round, ignore=ignore)
        self._names, self._ignores = Names(request.players), bool(ignore)
        return {}

    def _move(self, referee: Referee, request: m.MoveRequest) -> _Answer:
        move: Any = request.move
        faults = referee.why_not(move) if request.do == "why-not" or self._ignores else []
        if request.do == "apply":
            referee.apply(move)
        return _verdict(faults)


def _as_json(model: BaseModel) -> object:
    return model.model_dump(mode="json")


def _with_help(message: str, help: str | None) -> str:
    return f"{message}; {help}" if help else message


def _verdict(faults: Sequence[Diagnostic]) -> _Answer:
    """A move that cannot be read is a bad line too."""
    answer: _Answer = {"ok": all(fault.ignored for fault in faults)}
    for fault in faults:
        if fault.code in list(ReadCode):
            answer["error"] = _with_help(fault.message, fault.help)
    return answer | {"faults": faults} if faults else answer


def _text(line: bytes) -> str:
    if len(line) > _LONGEST_REQUEST:
        raise _BadLineError(f"this line is longer than {_LONGEST_REQUEST:,} bytes")
    try:
        return line.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        help = "send UTF-8, or escapes such as `\\u00e9`"
        raise _BadLineError(f"this line is not UTF-8 (byte {error.start + 1})", help) from None


def _object(line: str) -> dict[str, Any]:
    try:
        data, _, hidden = load(line)
    except json.JSONDecodeError as error:
        message, _ = syntax_mistake(error.msg, line, error.pos)
        raise _BadLineError(f"{message} (column {error.pos + 1})", "each request is one line") from None
    except NotANumberError as error:
        raise _BadLineError(*syntax_mistake("", str(error).lstrip("-"), 0)) from None
    except (ValueError, RecursionError):
        raise _BadLineError("this JSON is nested too deeply, or has too long a number") from None
    for mistake in hidden:
        raise _BadLineError(mistake.message, mistake.help)
    if not isinstance(data, dict):
        raise _BadLineError(f"a request is an object, but this is {described(data)}")
    return data


def _request(data: dict[str, Any]) -> m.AnyRequest:
    word, words = data.get("do"), f"`do` is {listed(map(quoted, _REQUESTS), 'or')}"
    if not isinstance(word, str) or word not in _REQUESTS:
        meant = nearest(word, _REQUESTS) if isinstance(word, str) else None
        named = quoted(word) if isinstance(word, str) else described(word)
        message = "a request needs the key `do`" if word is None else f"{named} is not a request"
        raise _BadLineError(message, f"did you mean `{meant}`?" if meant else words)
    model = _REQUESTS[word]
    for key in (key for key in data if key not in model.model_fields):
        raise _BadLineError(*unknown_key(key, quoted(word), model.model_fields))
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "missing":
            raise _BadLineError(f"{quoted(word)} needs the key `{first['loc'][0]}`") from None
        if first["loc"][0] == "id":
            message = f"`id` must be text or a whole number, but this is {described(data['id'])}"
            raise _BadLineError(message) from None
        raise _BadLineError(need_in_words(first, first["loc"][:2])) from None
