"""A game's scores as a sheet: recomputed beside recorded."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace

from notation.safe import printable, spreadsheet_text
from replay.referee.report import GameReport
from replay.rules.ruleset import Rules
from replay.teaching.narration.score_sheet import (
    ScoreSheet,
    SheetScore,
    closing_notes,
    error_notes,
    score_sheet,
    scored_rounds,
)
from replay.views.terminal.cards import CardInk
from replay.views.terminal.faults import width
from replay.views.terminal.ink import Ink
from replay.views.terminal.paragraphs import shown_width, wrapped

_KEY = "a recorded number that differs stands in brackets"
_ON_TRUST = "* as recorded: the cards are not known"


def _cell(score: SheetScore | None) -> str:
    if score is None:
        return ""
    if score.points is None:
        return "?"
    points = f"*{score.points}" if score.on_trust else str(score.points)
    return points if score.written is None else f"{points} ({score.written})"


def _rows(sheet: ScoreSheet) -> list[list[str]]:
    return [
        ["Round", sheet.label_heading, *map(printable, sheet.players)],
        *([str(round_.round), round_.label, *map(_cell, round_.scores)] for round_ in sheet.rounds),
        ["Total", "", *map(_cell, sheet.totals)],
    ]


def _key(sheet: ScoreSheet) -> list[str]:
    scores = [*(score for round_ in sheet.rounds for score in round_.scores if score), *sheet.totals]
    notes = {
        _KEY: any(score.written is not None for score in scores),
        _ON_TRUST: any(score.on_trust for score in scores),
        "no cards are recorded, so each round's score is as it was written": not sheet.has_cards,
    }
    return [note for note, applies in notes.items() if applies]


def _notes(report: GameReport, sheet: ScoreSheet) -> list[str]:
    return [*map(printable, closing_notes(report)), *_key(sheet), *error_notes(report)]


def _grid(sheet: ScoreSheet, ink: Ink) -> list[str]:
    rows = _rows(sheet)
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def drawn(row: list[str], scores: Sequence[SheetScore | None] = ()) -> str:
        is_wrong = {n for n, score in enumerate(scores, 2) if score and score.written is not None}
        cells = []
        for n, (cell, room) in enumerate(zip(row, widths, strict=True)):
            gap, cell = " " * (room - width(cell)), ink(cell, "bold red") if n in is_wrong else cell
            cells.append(cell + gap if n < 2 else gap + cell)
        return "  ".join(cells).rstrip()

    heading, *rounds, totals = rows
    rule = "  ".join("-" * room for room in widths)
    body = (drawn(row, round_.scores) for row, round_ in zip(rounds, sheet.rounds, strict=True))
    return [drawn(heading), rule, *body, rule, drawn(totals, sheet.totals)]


def _only(sheet: ScoreSheet, players: slice) -> ScoreSheet:
    rounds = tuple(replace(round_, scores=round_.scores[players]) for round_ in sheet.rounds)
    return replace(sheet, players=sheet.players[players], rounds=rounds, totals=sheet.totals[players])


def sheet_lines(sheet: ScoreSheet, ink: CardInk) -> list[str]:
    """For a session's screen. A wide sheet is drawn for a few players at a time."""
    heading, *rows = _grid(sheet, ink)
    if len(sheet.players) > 1 and max(map(shown_width, [heading, *rows])) > ink.columns:
        half = (len(sheet.players) + 1) // 2
        first, second = (sheet_lines(_only(sheet, part), ink) for part in (slice(half), slice(half, None)))
        return [*first, "", *second]
    return [ink.text(heading), *rows, *(line for note in _key(sheet) for line in wrapped(note, ink))]


def as_text(report: GameReport, rules: Rules, ink: Ink) -> str:
    sheet = score_sheet(report, rules)
    lines = [ink(printable(f"{rules.title} ({report.file}:{report.line})"), "bold"), "", *_grid(sheet, ink)]
    if notes := _notes(report, sheet):
        lines += ["", *notes]
    return "".join(line + "\n" for line in lines)


def _markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_{}\[\]<>|&~!#$])", r"\\\1", text)


def as_markdown(report: GameReport, rules: Rules) -> str:
    sheet = score_sheet(report, rules)
    lines = ["| " + " | ".join(map(_markdown_text, row)) + " |" for row in _rows(sheet)]
    lines.insert(1, "|---|---|" + "---:|" * len(report.players))
    return "\n".join(lines) + "\n" + "".join(f"\n{_markdown_text(note)}\n" for note in _notes(report, sheet))


def as_csv(report: GameReport) -> str:
    """The scores that count, with a further column for each player whose recorded numbers differ."""
    rounds, names = scored_rounds(report), report.players
    differing = [
        name
        for name in names
        if any(round_.recorded[name] not in (None, round_.counted(name)) for round_ in rounds)
        or report.recorded_totals[name] not in (None, report.totals[name])
    ]
    output = io.StringIO()
    sheet = csv.writer(output, lineterminator="\n")
    sheet.writerow(["Round", *map(spreadsheet_text, [*names, *(f"{name} (recorded)" for name in differing)])])
    for round_ in rounds:
        sheet.writerow([round_.round, *map(round_.counted, names), *map(round_.recorded.get, differing)])
    sheet.writerow(["Total", *map(report.totals.get, names), *map(report.recorded_totals.get, differing)])
    return output.getvalue()
