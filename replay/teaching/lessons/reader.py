"""Reads a lesson: a log whose notes are the teaching, and whose comments are the questions."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile

from notation import events as e
from notation import message as m
from notation.cards import Card
from notation.diagnostics import UpcardError
from notation.log import Line
from notation.message import Message
from notation.text.reader import read_text
from notation.words import listed, quoted
from replay.referee.live.secrets import as_seen_by
from replay.referee.match.audit import judge
from replay.rules.games import Game, with_rules
from replay.teaching.lessons.melds import MELD_GOALS, MeldMarker
from replay.teaching.lessons.moves import GOALS, AllowedMarker, ForbiddenMarker, MoveMarker, Position
from replay.teaching.lessons.numbers import COUNTS, CountMarker, ScoreMarker
from replay.teaching.lessons.quiz import Answer, LessonPage, Marker, Quiz
from replay.teaching.lessons.words import LEARNER, move_in_words

_ASK = re.compile(r"ask (?P<goal>[\w-]+): (?P<question>.+)")
_PART = re.compile(r"(-|hint:|then:) (.+)")
# No pack has an ace of stars, and `At` starts sentences.
_CARD = re.compile(r"\b(?!At)(JK|(?:10|[2-9AJQK])[shdct])\b")
_PLAIN_GOALS: dict[str, Callable[[Position], Marker]] = {
    "allowed": AllowedMarker,
    "forbidden": ForbiddenMarker,
    "score": ScoreMarker,
}


class LessonError(UpcardError):
    """A lesson's file is wrong. The text names the line."""


def read_lesson(text: str, name: str) -> list[LessonPage]:
    """Each game of the file is a scene of one round. Raises `LessonError`."""
    return [page for log in read_text(text, name) for page in _pages(_checked(with_rules(log)))]


def _checked(game: Game) -> Game:
    name = game.log.source.name
    for error in judge(game).errors:
        raise LessonError(f"{name}:{error.line}: {error.message}")
    if len(game.log.rounds) != 1 or LEARNER not in game.log.players:
        raise LessonError(f"{name}:{game.log.line}: a scene has one round, and a player called {LEARNER}")
    return game


@contextmanager
def _blaming(game: Game, line: Line) -> Iterator[None]:
    try:
        yield
    except LessonError:
        raise
    except UpcardError as error:
        raise LessonError(f"{game.log.source.name}:{line.number}: {error}") from None


def _comment(line: Line) -> str:
    return "" if line.events else (line.comment or "").strip()


def _pages(game: Game) -> Iterator[LessonPage]:
    """A page ends with its question. Moves above the first note only set the table, and are not told."""
    lines, index = game.log.rounds[0].lines, 0
    told: list[Line] = []
    has_begun = False
    while index < len(lines):
        line = lines[index]
        has_begun = has_begun or not line.events or isinstance(line.events[0], e.Note)
        if line.events:
            if has_begun:
                told.append(line)
            index += 1
            continue
        parts = list(takewhile(lambda part: _PART.fullmatch(_comment(part)), lines[index + 1 :]))
        position = Position(game, index)
        index += 1 + len(parts)
        with _blaming(game, line):
            yield _page(position, told, _question(position, line, parts, lines[index:]))
        told = []
    if any(isinstance(line.events[0], e.Note) for line in told):
        yield _page(Position(game, index), told, None)


def _prose(text: str) -> Message:
    """A lesson's author writes cards as a log does, and ranks in words: `7s` is always the card."""
    pieces = enumerate(_CARD.split(text))
    return Message(*[Card(piece) if place % 2 else piece for place, piece in pieces])


def _paragraphs(lines: Sequence[Line]) -> Iterator[Message]:
    """A note is a paragraph, and so are the moves between two notes."""
    moves: list[Message] = []
    for line in lines:
        if isinstance(event := line.events[0], e.Note):
            yield from filter(None, [m.sentences(*moves), _prose(event.text)])
            moves = []
        elif line.player or isinstance(event, e.Totals):
            moves.append(move_in_words(as_seen_by(LEARNER, line)))
    if moves:
        yield m.sentences(*moves)


def _page(position: Position, told: Sequence[Line], question: Quiz | None) -> LessonPage:
    table = position.live().table(LEARNER)
    is_at_the_table = question and not table.over and not table.hands[LEARNER].hidden and table.dealer
    return LessonPage(table.rules, tuple(_paragraphs(told)), question, table if is_at_the_table else None)


def _marker(position: Position, goal: str) -> Marker:
    if goal in _PLAIN_GOALS:
        return _PLAIN_GOALS[goal](position)
    if goal in MELD_GOALS:
        return MeldMarker(position.live().table().rules, goal)
    if goal in GOALS or goal in COUNTS:
        return (MoveMarker if goal in GOALS else CountMarker)(position, goal)
    goals = listed([*GOALS, *_PLAIN_GOALS, *MELD_GOALS, *COUNTS])
    raise UpcardError(f"{quoted(goal)} is not a goal; the goals are {goals}")


def _choice(marker: Marker, text: str) -> Answer:
    answer, _, label = text.partition(" | ")
    choice = marker.answer_of(answer)
    return choice._replace(label=_prose(label)) if label else choice


def _question(position: Position, ask: Line, parts: Sequence[Line], rest: Sequence[Line]) -> Quiz:
    if not (asked := _ASK.fullmatch(_comment(ask))):
        raise UpcardError("a comment here is `# ask GOAL: QUESTION`, with `# - CHOICE` lines under it")
    question = Quiz(_prose(asked["question"]), (), _marker(position, asked["goal"]))
    for part in parts:
        key, _, text = _comment(part).partition(" ")
        with _blaming(position.game, part):
            question = _with_part(question, key, text)
    if not 0 < len(question.right_choices()) < len(question.choices):
        raise UpcardError("a question needs a right choice and a wrong one")
    if isinstance(question.marker, MoveMarker) and rest and rest[0].player == LEARNER:
        return replace(question, sequel=question.marker.answer_of(rest[0].text))
    return question


def _with_part(question: Quiz, key: str, text: str) -> Quiz:
    if key == "-":
        return replace(question, choices=(*question.choices, _choice(question.marker, text)))
    if key == "hint:":
        return replace(question, hint=_prose(text))
    return replace(question, then=_prose(text))
