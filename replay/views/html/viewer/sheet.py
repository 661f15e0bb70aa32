"""The viewer's score sheet, recorded beside recomputed, and its chart of running totals."""

from collections.abc import Sequence
from typing import NamedTuple

from notation.diagnostics import Diagnostic
from notation.events import Totals
from replay.referee.codes import Code
from replay.referee.report import GameReport, RoundReport
from replay.rules import round_words
from replay.rules.games import Game
from replay.rules.rounds import round_rules
from replay.rules.ruleset import Rules
from replay.teaching.narration.score_sheet import scored_rounds, sheet_score
from replay.views.html.charts import Series, line_chart

_SCORE_FAULTS = (Code.WRONG_SCORE, Code.IMPOSSIBLE_SCORE, Code.WRONG_TOTAL)


class ViewerCell(NamedTuple):
    kind: str
    points: str
    written: int | None = None
    """What the scorekeeper wrote, where that differs."""
    total: str = ""
    written_total: int | None = None


class ViewerRow(NamedTuple):
    position: int
    name: str
    about: str
    step: int | None
    cells: list[ViewerCell]


class ViewerSheet(NamedTuple):
    rows: list[ViewerRow]
    totals: list[ViewerCell]
    key: list[str]


def _shown(points: int | None) -> str:
    return "?" if points is None else str(points)


def _about(round_: RoundReport, rules: Rules) -> str:
    if round_.tiebreak:
        return "tiebreak"
    return round_words.caption(round_rules(rules, round_.round)) if 1 <= round_.round <= rules.rounds else ""


def cell_of(fault: Diagnostic, report: GameReport) -> str | None:
    """The id of the cell that a fault spoils, or else of its round's row."""
    rows = [n for n, round_ in enumerate(report.rounds) if round_.ended]
    row = next((n for n in rows if report.rounds[n].round == fault.round), None)
    if row is None or fault.player not in report.players:
        return None if row is None else f"row-{row}"
    is_final = fault.code == Code.WRONG_WINNER or (fault.code == Code.WRONG_TOTAL and row == rows[-1])
    return f"cell-{'total' if is_final else row}-{report.players.index(fault.player)}"


def _cell(name: str, round_: RoundReport, report: GameReport, written_total: int | None) -> ViewerCell:
    if round_.tiebreak:
        return ViewerCell("out", "out") if name == round_.out else ViewerCell("absent", "–")
    if name in round_.absent:
        return ViewerCell("absent", "–", None, _shown(round_.totals[name]))
    score, recorded = round_.scores[name], round_.recorded[name]
    is_blamed = any(
        (fault.round, fault.player) == (round_.round, name) and fault.code in _SCORE_FAULTS
        for fault in report.errors
    )
    is_trusted = score is None and recorded is not None and any(each.left for each in report.rounds)
    kind = "wrong" if is_blamed else "out" if name == round_.out else "trusted" if is_trusted else ""
    total = round_.totals[name]
    points = _shown(round_.counted(name))
    return ViewerCell(
        kind,
        points,
        sheet_score(score, recorded).written,
        _shown(total),
        sheet_score(total, written_total).written,
    )


def _total(name: str, report: GameReport) -> ViewerCell:
    written = sheet_score(report.totals[name], report.recorded_totals[name]).written
    kind = "winner" if name in report.winners else "" if written is None else "wrong"
    return ViewerCell(kind, _shown(report.totals[name]), written)


def _key(cells: list[ViewerCell], report: GameReport) -> list[str]:
    pairs = ((r.scores[name], r.recorded[name]) for r in report.rounds for name in report.players)
    is_compared = any(None not in pair for pair in pairs)
    kinds = {cell.kind for cell in cells}
    is_corrected = any(cell.written is not None or cell.written_total is not None for cell in cells)
    struck = "A number that is struck out is what the scorekeeper wrote; beside it stands the right one."
    notes = {
        "Small numbers are running totals.": True,
        "A ring marks who went out.": "out" in kinds,
        struck: is_corrected,
        "Scores in italics are taken as written, since the cards are not known.": "trusted" in kinds,
        "The recorded and the recomputed numbers agree.": is_compared
        and not is_corrected
        and "wrong" not in kinds,
    }
    return [note for note, applies in notes.items() if applies]


def sheet(game: Game, report: GameReport, round_ends: Sequence[int]) -> ViewerSheet | None:
    """`round_ends` are the steps to link the rounds to, if there is a table."""
    rows = []
    for position, (round_, recorded) in enumerate(zip(report.rounds, game.log.rounds, strict=False)):
        if game.rules and round_.ended:
            events = (event for line in recorded.lines for event in line.events if isinstance(event, Totals))
            written = dict(entry for event in events for entry in event.points)
            cells = [_cell(name, round_, report, written.get(name)) for name in report.players]
            step = round_ends[position] if round_ends else None
            rows.append(ViewerRow(position, str(round_.round), _about(round_, game.rules), step, cells))
    if not rows:
        return None
    totals = [_total(name, report) for name in report.players]
    return ViewerSheet(rows, totals, _key([cell for row in rows for cell in row.cells] + totals, report))


def chart(report: GameReport) -> str:
    """Empty until there are two rounds to draw a line between."""
    rounds = scored_rounds(report)
    series = [
        Series(name, [r.totals[name] for r in rounds], seat) for seat, name in enumerate(report.players)
    ]
    description = "Each player's total after each round. The score sheet has the same numbers."
    return line_chart(series, [str(r.round) for r in rounds], description) if rounds[1:] else ""
