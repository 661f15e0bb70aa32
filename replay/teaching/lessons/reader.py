"""Reads a lesson: a log whose notes are the teaching, and whose comments are the questions."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile

from notation import events as e
from notation.diagnostics import UpcardError
from notation.log import Line
from notation.text.reader import read_text
from notation.words import listed, quoted
from replay.referee.live.snapshot import as_seen_by
from replay.referee.match.passes import judge
from replay.sources.games import Game, with_rules
from replay.teaching.card_signs import with_suits
from replay.teaching.lessons.melds import MELD_GOALS, Melds
from replay.teaching.lessons.moves import GOALS, Allowed, Forbidden, Move, Position
from replay.teaching.lessons.numbers import COUNTS, Count, Score
from replay.teaching.lessons.quiz import Choice, Judge, Page, Question
from replay.teaching.lessons.words import LEARNER, move_in_words

_ASK = re.compile(r"ask ([\w-]+): (.+)")
_PART = re.compile(r"(-|hint:|then:) (.+)")
_PLAIN_GOALS: dict[str, Callable[[Position], Judge]] = {
    "allowed": Allowed,
    "forbidden": Forbidden,
    "score": Score,
}


class LessonError(UpcardError):
    """A lesson's file is wrong. The text names the line."""


def read_lesson(text: str, name: str) -> list[Page]:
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


def _pages(game: Game) -> Iterator[Page]:
    """A page ends with its question. Moves above the first note only set the table, and are not told."""
    lines, index = game.log.rounds[0].lines, 0
    told: list[Line] = []
    has_begun = False
    while index < len(lines):
        line = lines[index]
        has_begun = has_begun or not line.events or isinstance(line.events[0], e.Note)
        if line.events:
            told += [line] * has_begun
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


def _paragraphs(lines: Sequence[Line]) -> Iterator[str]:
    """A note is a paragraph, and so are the moves between two notes."""
    moves: list[str] = []
    for line in lines:
        if isinstance(event := line.events[0], e.Note):
            yield from [" ".join(moves)] * bool(moves)
            yield with_suits(event.text)
            moves = []
        elif line.player or isinstance(event, e.Totals):
            words = move_in_words(as_seen_by(LEARNER, line))
            moves.append(words if words.endswith('"') else f"{words}.")
    yield from [" ".join(moves)] * bool(moves)


def _page(position: Position, told: Sequence[Line], question: Question | None) -> Page:
    table = position.live().table(LEARNER)
    is_at_the_table = question and not table.over and not table.hands[LEARNER].hidden and table.dealer
    return Page(table.rules, tuple(_paragraphs(told)), question, table if is_at_the_table else None)


def _judge(position: Position, goal: str) -> Judge:
    if goal in _PLAIN_GOALS:
        return _PLAIN_GOALS[goal](position)
    if goal in MELD_GOALS:
        return Melds(position.live().table().rules, goal)
    if goal in GOALS or goal in COUNTS:
        return (Move if goal in GOALS else Count)(position, goal)
    goals = listed([*GOALS, *_PLAIN_GOALS, *MELD_GOALS, *COUNTS])
    raise UpcardError(f"{quoted(goal)} is not a goal; the goals are {goals}")


def _choice(judge: Judge, text: str) -> Choice:
    answer, _, label = text.partition(" | ")
    choice = judge.choice(answer)
    return choice._replace(label=with_suits(label)) if label else choice


def _question(position: Position, ask: Line, parts: Sequence[Line], rest: Sequence[Line]) -> Question:
    if not (asked := _ASK.fullmatch(_comment(ask))):
        raise UpcardError("a comment here is `# ask GOAL: QUESTION`, with `# - CHOICE` lines under it")
    question = Question(with_suits(asked[2]), (), _judge(position, asked[1]))
    for part in parts:
        key, _, text = _comment(part).partition(" ")
        with _blaming(position.game, part):
            question = _with_part(question, key, text)
    if not 0 < len(question.right_choices()) < len(question.choices):
        raise UpcardError("a question needs a right choice and a wrong one")
    if isinstance(question.judge, Move) and rest and rest[0].player == LEARNER:
        return replace(question, sequel=question.judge.choice(rest[0].text))
    return question


def _with_part(question: Question, key: str, text: str) -> Question:
    if key == "-":
        return replace(question, choices=(*question.choices, _choice(question.judge, text)))
    if key == "hint:":
        return replace(question, hint=with_suits(text))
    return replace(question, then=with_suits(text))
