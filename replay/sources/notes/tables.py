"""A note's game as the table that a sheet would have."""

from collections.abc import Iterator
from dataclasses import replace

from notation.grid.cells import GridCell, tidy
from replay.sources.notes.amounts import Amounts
from replay.sources.notes.envelopes import NoteLine
from replay.sources.notes.headings import is_a_result
from replay.sources.notes.leftovers import unread_in
from replay.sources.notes.phrases import Kind
from replay.sources.notes.remarks import is_like_totals
from replay.sources.notes.rows import NoteGame, NoteRow
from replay.sources.sheets.dates import date_in
from replay.sources.sheets.findings import Unread
from replay.sources.sheets.table import Gathered, ScoreTable, tabulated, with_rows

_IN_A_TITLE = {Kind.TITLE, Kind.GAME, Kind.DATE, Kind.BUYING}
_LONGEST_TITLE = 6


def as_a_table(game: NoteGame, around: tuple[str, ...], lines: list[NoteLine]) -> ScoreTable:
    """`around` is what the note says elsewhere that may name the game."""
    if not game.table:
        _settle_totals(game)
    entries = [each for row in reversed(game.rows) for each in row.entries.items()]
    places = {name: entry.name._replace(text=name) for name, entry in entries}
    table = game.table or tabulated({name: places[name] for name in game.names}, [])
    strangers = [
        Unread(places[name], could_count=True, is_below=True) for name in places if name not in table.names
    ]
    rows = [*map(Amounts(game).gathered, game.rows)]
    if game.rows and not game.table and all(map(is_a_result, game.rows)):
        game.rows[-1].winners = game.rows[-1].winners or game.winners
        for row, own in zip(rows, game.rows, strict=True):
            row.labels |= _winners_of_a_result(own)
    else:
        rows += _winners(game)
    for row in rows:
        row.cells = {(name, part): cell for (name, part), cell in row.cells.items() if name in table.names}
    table = with_rows(table, rows)
    table.columns.findings += game.findings
    said = [clause.line.message.strip() for clause in game.above if not clause.entries]
    return replace(
        table,
        above=(*_titles(game, lines[table.corner.row - 1]), *table.above),
        around=(*said, *around),
        unread=(*table.unread, *strangers, *unread_in(game)),
    )


def _settle_totals(game: NoteGame) -> None:
    """Totals after a round without scores of its own are that round. With no round, they are a result."""
    labels, columns = {row.label for row in game.rounds}, game.columns()
    for row in game.rows:
        if row.kind == "Total" and (row.label is None or row.label not in labels):
            is_first = row is game.rows[0] and row.has_a_zero
            is_scored = row.has_a_zero and not is_like_totals(row, columns)
            if is_first or (row.label and (is_scored or not labels)):
                row.kind = "round"
        if (not labels or len(game.rows) == 1) and _is_a_result(row, game):
            row.kind, row.labels = "round", {"Game": row.start._replace(text="Final")} | row.labels


def _is_a_result(row: NoteRow, game: NoteGame) -> bool:
    """Totals that are only so far do not say after which round."""
    is_final = game.winners or "Game" in row.labels or any(Kind.RESULT in each.said for each in row.clauses)
    is_headed = any(Kind.GAME in clause.said for clause in game.above)
    return (
        row.kind in ("round", "Total") and not (row.label or row.has_a_zero) and bool(is_final or is_headed)
    )


def _winners(game: NoteGame) -> Iterator[Gathered]:
    """Straight after a round that Ann ended, `Ann wins` may be said of that."""
    last = game.rows[-1] if game.rows and game.rows[-1].kind == "round" and not game.is_long else None
    winners = {name: cell for name, cell in game.winners.items() if not last or last.scores.get(name, 0) > 0}
    for start in list(winners.values())[:1]:
        row = Gathered(start, {"Round": start._replace(text="Winner")})
        row.cells = {(name, "column"): cell._replace(text="winner") for name, cell in winners.items()}
        yield row


def _winners_of_a_result(row: NoteRow) -> dict[str, GridCell]:
    """As a list of games has them, in a column."""
    first = next(iter(row.winners.values()), None)
    return {"Winner": first._replace(text=", ".join(row.winners))} if first else {}


def _titles(game: NoteGame, first: NoteLine) -> Iterator[GridCell]:
    """The short lines over a game that name it or date it, and the day of its first message."""
    titles = [each for each in game.above if _IN_A_TITLE & each.said.keys() and not each.entries]
    for clause in titles[:2]:
        if clause.words <= _LONGEST_TITLE // (2 if clause.line.sender else 1):
            yield clause.cell._replace(text=tidy(clause.cell.text))
    if dated := date_in(first.stamp):
        yield GridCell(first.number, 1, dated.written, 2)
