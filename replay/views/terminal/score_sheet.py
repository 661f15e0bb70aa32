"""A game's scores as a sheet: recomputed beside recorded."""

import csv
import io
import re
from collections.abc import Iterator

from notation.words import rank_plural
from replay.referee.report import GameReport, RoundReport
from replay.rules.ruleset import Rules, in_round
from replay.views.safe import printable, spreadsheet_text
from replay.views.terminal.faults import width
from replay.views.terminal.ink import Ink
from replay.views.terminal.verdicts import outcome

_KEY = "a recorded number that differs stands in brackets"
_ON_TRUST = "* as recorded: the cards are not known"


def _rounds(report: GameReport) -> list[RoundReport]:
    return [round_ for round_ in report.rounds if round_.ended and not round_.tiebreak]


def _cell(true: int | None, recorded: int | None) -> str:
    if true is None:
        return "?" if recorded is None else str(recorded)
    return str(true) if recorded in (None, true) else f"{true} ({recorded})"


def _about(round_: RoundReport, rules: Rules) -> str:
    if not 1 <= round_.round <= rules.rounds:
        return ""
    if rules.has_contracts:
        return " ".join(map(str, in_round(rules.contracts, round_.round)))
    return rank_plural(in_round(rules.deal, round_.round))


def _rows(report: GameReport, rules: Rules) -> Iterator[list[str]]:
    """With a star on the scores that are taken on trust, unless they all are."""
    has_cards = any(round_.left for round_ in report.rounds)
    yield ["Round", "Contract" if rules.has_contracts else "Wild", *map(printable, report.players)]
    for round_ in _rounds(report):
        cells = []
        for name in report.players:
            true, recorded = round_.scores[name], round_.recorded[name]
            star = "*" * (has_cards and true is None and recorded is not None)
            cells.append("" if name in round_.absent else star + _cell(true, recorded))
        yield [str(round_.round), _about(round_, rules), *cells]
    yield [
        "Total",
        "",
        *(_cell(report.totals[name], report.recorded_totals[name]) for name in report.players),
    ]


def _notes(report: GameReport, rows: list[list[str]]) -> list[str]:
    cells = "".join(cell for row in rows[1:] for cell in row)
    notes = [
        f"{heading}: {printable(words)}" if heading.startswith("winner") else printable(words)
        for heading, words in outcome(report)
    ]
    notes += [_KEY] * ("(" in cells) + [_ON_TRUST] * ("*" in cells)
    if cells and not any(round_.left for round_ in report.rounds):
        notes.append("no cards are recorded, so each round's score is as it was written")
    if errors := len(report.errors):
        notes.append(f"`upcard check` explains this game's {f'{errors} errors' if errors > 1 else 'error'}")
    return notes


def as_text(report: GameReport, rules: Rules, ink: Ink) -> str:
    rows = list(_rows(report, rules))
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def drawn(row: list[str]) -> str:
        gaps = [" " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
        cells = [ink(cell, "bold red") if "(" in cell and row is not rows[0] else cell for cell in row]
        return "  ".join(
            c + gap if n < 2 else gap + c for n, (c, gap) in enumerate(zip(cells, gaps, strict=True))
        )

    rule = "  ".join("-" * room for room in widths)
    title = ink(printable(f"{rules.title} ({report.file}:{report.line})"), "bold")
    body = [title, "", drawn(rows[0]), rule, *map(drawn, rows[1:-1]), rule, drawn(rows[-1])]
    notes = _notes(report, rows)
    return "".join(line.rstrip() + "\n" for line in body + [""] * bool(notes) + notes)


def _markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_{}\[\]<>|&~!#$])", r"\\\1", text)


def as_markdown(report: GameReport, rules: Rules) -> str:
    rows = list(_rows(report, rules))
    lines = ["| " + " | ".join(map(_markdown_text, row)) + " |" for row in rows]
    lines.insert(1, "|---|---|" + "---:|" * len(report.players))
    return "\n".join(lines) + "\n" + "".join(f"\n{_markdown_text(note)}\n" for note in _notes(report, rows))


def as_csv(report: GameReport) -> str:
    """The scores that count, with a further column for each player whose recorded numbers differ."""
    rounds, names = _rounds(report), report.players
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
