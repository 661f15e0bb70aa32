"""A list with one game a row, of which only the final totals are known."""

import re
from dataclasses import replace
from statistics import median

from notation.grid.cells import GridCell, GridRow
from notation.text.names import fold
from notation.words import quoted
from replay.rules.ruleset import Rules
from replay.sources.sheets.body import Body, SheetEntry, SheetRound
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.findings import SheetCode, SheetFinding, Unread
from replay.sources.sheets.groups import key_title
from replay.sources.sheets.row_kinds import row_meaning
from replay.sources.sheets.standings import possible_totals
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.winners import players_named, winners_under
from replay.sources.sheets.words import ROUND_HEADINGS, Meaning, meaning_of, names_a_round

_LOWEST_USUAL_TOTAL = 40
_SAYS_SO = re.compile(r"(?i)\bfinal (?:score|total|result)s\b|\bseason\b|\bleague\b")
_NO_POINTS = re.compile(r"(?i)[$£€]|\b(?:dues|paid|owe[sd]?|kitty|money|expenses?|costs?|fees?|averages?)\b")


def _totals(table: ScoreTable, row: GridRow) -> dict[str, SheetEntry]:
    """Nobody ends a game with no points, so a dash or a 0 is a player who was not there."""
    cells = {seat.name: row[seat.column] for seat in table.columns.seats}
    return {name: SheetEntry(cell, n) for name, cell in cells.items() if (n := value_of(cell.text).points)}


def _rows(table: ScoreTable) -> list[GridRow]:
    return [row for row in table.body if len(_totals(table, row)) > 1 and not _sums_up(table, row)]


def _sums_up(table: ScoreTable, row: GridRow) -> bool:
    has_key = any(row[at].text for at in table.columns.keys) or table.beside(row)
    return bool(row_meaning(table, row) or (not has_key and row is not table.body[0] and table.columns.keys))


def lists_results(table: ScoreTable) -> bool:
    """Whether the rows are dated or numbered as games, and their numbers are as high as totals."""
    rows, titles = _rows(table), " ".join(cell.text for cell in (*table.above, *table.header))
    beside = [cell.text for row in rows for cell in table.beside(row)]
    is_keyed = table.columns.keys or _SAYS_SO.search(titles) or Meaning.GAME in map(meaning_of, beside)
    if not rows or not is_keyed or _NO_POINTS.search(titles) or any(map(names_a_round, beside)):
        return False
    headings = [
        meaning_of(table.header[at].text) for at in table.columns.labels if table.header[at].text != "#"
    ]
    numbers = [[value_of(cell.text).points or 0 for cell in table.scores(row)] for row in rows]
    lowest = [min(filter(None, row)) for row in numbers]
    somebody_out = sum(len(_totals(table, row)) < len(table.names) for row in rows) == len(rows)
    least = _LOWEST_USUAL_TOTAL * (1.5 if somebody_out else 1)
    return median(lowest) >= least and not any(meaning in ROUND_HEADINGS for meaning in headings)


def results_in(table: ScoreTable) -> list[ScoreTable]:
    """A table for each game of such a list."""
    rows, games = _rows(table), list[ScoreTable]()
    for row in rows:
        keys = [key_title(table.header[at], row[at]) for at in table.columns.keys if row[at].text]
        keys = keys or table.beside(row)
        seats = [
            seat._replace(cell=row[seat.column])
            for seat in table.columns.seats
            if seat.name in _totals(table, row) or re.search(r"[1-9#]", row[seat.column].text)
        ]
        columns = replace(table.columns, seats=seats, findings=[] if games else table.columns.findings)
        above = (*keys, *table.above)
        games.append(replace(table, body=[row], columns=columns, above=above, unread=(), is_result=True))
    others = [
        [*table.beside(row), *table.scores(row)]
        for row in table.body
        if table.scores(row) and row not in rows
    ]
    unread = [Unread(cells[0]._replace(text=" ".join(cell.text for cell in cells))) for cells in others]
    return [*games[:-1], replace(games[-1], unread=(*table.unread, *unread))]


def summed_up(result: ScoreTable, game: ScoreTable) -> dict[str, SheetEntry] | None:
    """If a row of a list only sums up a game whose rounds are there too: those of its totals that differ."""
    known = {fold(name): totals for name, totals in possible_totals(game).items()}
    for seat in game.columns.seats:
        rows = [row for row in game.body if row_meaning(game, row) is Meaning.TOTAL]
        known[fold(seat.name)] |= {value_of(row[seat.totals or seat.column].text).points or 0 for row in rows}
    totals = _totals(result, result.body[0])
    others = {name: entry for name, entry in totals.items() if entry.points not in known.get(fold(name), ())}
    return others if len(others) <= len(totals) / 2 and all(fold(name) in known for name in totals) else None


def read_result(table: ScoreTable, rules: Rules) -> Body:
    """A game whose only round is the last, with the totals after it."""
    (row,) = table.body
    cells, totals = {seat.name: row[seat.column] for seat in table.columns.seats}, _totals(table, row)
    body = Body([SheetRound(rules.rounds, table.corner, cells, totals)])
    for name, cell in cells.items():
        if name not in totals:
            message = f"{name} has {quoted(cell.text)} in {cell.place}, which is no total"
            body.findings.append(
                SheetFinding(cell, message, SheetCode.BAD_CELL, "write a whole number", player=name)
            )
    body.winners = _winners(table)
    return body


def _winners(result: ScoreTable) -> dict[str, GridCell]:
    naming = result.columns.naming
    cells = [result.body[0][naming[each]] for each in (Meaning.WINNER, Meaning.OUT) if each in naming]
    return players_named(result, cells) or winners_under(result)


def wrong_winners(result: ScoreTable) -> dict[str, GridCell]:
    """Those whom a row of a list names as its winners, against its own totals."""
    totals = {name: entry.points for name, entry in _totals(result, result.body[0]).items()}
    return {name: cell for name, cell in _winners(result).items() if totals.get(name) != min(totals.values())}
