"""Checking a record: a paste, a file, or a paper sheet that was copied into a grid."""

import csv
import io
from itertools import islice
from typing import Literal

from pydantic import Base64Bytes

from notation import message as m
from notation.diagnostics import Diagnostic, UnreadableError, UpcardError
from notation.grid.reader import WORKBOOK_MARKS, read_grids
from notation.message import Message
from notation.text.decoding import read_whole
from replay.referee.codes import Code
from replay.referee.match.audit import judge
from replay.referee.report import GameReport
from replay.rules.games import Game
from replay.rules.presets import House
from replay.sessions.commands import Wire
from replay.sessions.pad.pad import PlainFault
from replay.sources.conversion import convert
from replay.sources.kinds import kind_of
from replay.sources.paths import read_bytes
from replay.sources.settings import Settings
from replay.sources.sheets.findings import SheetCode
from replay.teaching.narration import outcome
from replay.teaching.narration.score_sheet import ScoreSheet, score_sheet
from replay.teaching.rulebook.book import Rulebook

_MOST_GAMES = 50
_MOST_FAULTS = 100
_LONGEST_TO_MEND = 200_000
_SAMPLE = 4096


class SomeRecord(Wire):
    """Its text, or a file's bytes, or the rows of a grid. The rest are answers to what it does not say."""

    name: str
    text: str | None = None
    data: Base64Bytes | None = None
    rows: tuple[tuple[str, ...], ...] | None = None
    game: str | None = None
    sheet: Literal["scores", "totals"] | None = None
    house: House = ()

    def content(self) -> bytes:
        if self.rows is None:
            return self.data if self.data is not None else (self.text or "").encode(errors="replace")
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(self.rows)
        return text.getvalue().encode(errors="replace")

    def games(self) -> list[Game]:
        """One more than are shown, if there are more."""
        settings = Settings(self.house, self.game, self.sheet)
        return list(islice(read_bytes(self.content(), self.name, settings), _MOST_GAMES + 1))


class PlacedFault(Wire):
    fault: PlainFault
    repair: Message
    place: str
    line: int
    columns: tuple[int, int]
    is_in_a_cell: bool
    """Then `columns` count cells, and not characters."""
    quote: tuple[str, str, str] | None
    """What stands before the fault, what is at fault, and what follows."""
    round: int | None
    player: str | None
    is_of_a_score: bool


class TextCopy(Wire):
    name: str
    text: str


class CheckedGame(Wire):
    report: GameReport
    title: str
    result: Message
    verdict: Message
    stood: Message
    faults: tuple[PlacedFault, ...]
    assumed: tuple[Message, ...]
    unchecked: tuple[Message, ...]
    house_rules: tuple[Message, ...]
    sheet: ScoreSheet | None
    log: str | None
    """What was understood, in the notation."""
    wants_answers: bool
    """Whether naming the game, or saying what the numbers are, may make it readable."""


class CheckedRecord(Wire):
    games: tuple[CheckedGame, ...]
    has_more: bool
    takes_answers: bool
    """Whether it is a sheet or a note, which may leave its game and its numbers open."""


def _placed(fault: Diagnostic, game: Game) -> PlacedFault:
    start, end = (column - 1 for column in fault.underline or (fault.column, fault.end_column))
    text, repair = fault.excerpt.rstrip(), fault.words.repair
    return PlacedFault(
        fault=PlainFault.of(fault, game),
        repair=m.sentence(repair) if repair else repair,
        place=fault.where or f"line {fault.line}",
        line=fault.line,
        columns=(fault.column, fault.end_column),
        is_in_a_cell=fault.underline is not None and fault.where is not None,
        quote=(text[:start][-60:], text[start:end][:200], text[end:][:60]) if text else None,
        round=fault.round,
        player=fault.player,
        is_of_a_score=fault.code in (Code.WRONG_SCORE, Code.IMPOSSIBLE_SCORE),
    )


def as_a_log(game: Game) -> str | None:
    return "".join(convert([game], "rummy", lambda name, problem: None)) or None


def _checked(game: Game) -> CheckedGame:
    report, rules = judge(game), game.rules
    notes = [each for each in report.diagnostics if each.code == SheetCode.ASSUMED]
    faults = [each for each in report.diagnostics if each.code != SheetCode.ASSUMED]
    has_scores = any(round_.ended for round_ in report.rounds)
    return CheckedGame(
        report=report,
        title=", ".join(filter(None, [rules.title if rules else None, game.log.tags.get("date")])),
        result=outcome.result_sentence(report),
        verdict=m.joined(
            [outcome.verdict_sentence(report), outcome.correction_sentence(report)] if rules else []
        ),
        stood=outcome.stood_sentences(report),
        faults=tuple(_placed(fault, game) for fault in faults[:_MOST_FAULTS]),
        assumed=tuple(m.sentences(note.message, note.words.repair) for note in notes[:_MOST_FAULTS]),
        unchecked=tuple(map(m.sentence, report.unchecked)),
        house_rules=tuple(Rulebook(rules, len(report.players)).house_rules() if rules and game.house else ()),
        sheet=score_sheet(report, rules) if rules and has_scores else None,
        log=as_a_log(game),
        wants_answers=not rules and any(fault.words.cure for fault in faults),
    )


def check(record: SomeRecord) -> CheckedRecord:
    games = record.games()
    is_open = kind_of(record.name, record.content()[:_SAMPLE]) in ("sheet", "note")
    return CheckedRecord(
        games=tuple(map(_checked, games[:_MOST_GAMES])),
        has_more=len(games) > _MOST_GAMES,
        takes_answers=is_open,
    )


def text_of(record: SomeRecord) -> TextCopy:
    """A file as text that can be mended, a workbook as CSV. Raises `UpcardError`."""
    data = record.content()
    if data.startswith(WORKBOOK_MARKS):
        grids = [grid for grid in read_grids(io.BytesIO(data), record.name) if not grid.is_hidden]
        rows = (
            row
            for grid in grids
            for row in [[grid.worksheet or ""], *([c.text for c in r] for r in grid.rows), []]
        )
        text = SomeRecord(name="", rows=tuple(map(tuple, rows))).content().decode()
    else:
        try:
            text, _ = read_whole(io.BytesIO(data), _LONGEST_TO_MEND + 1)
        except UnreadableError:
            raise UpcardError("this file is not text") from None
    if len(text) > _LONGEST_TO_MEND:
        raise UpcardError("this file is too long to be mended here")
    return TextCopy(name=f"{record.name}.csv" if data.startswith(WORKBOOK_MARKS) else record.name, text=text)
