"""A second table that is no game, but the buys, running totals or later rounds of the one before it."""

from dataclasses import replace
from itertools import accumulate

from notation.text.names import fold
from replay.sources.sheets.cells import MOST_BUYS, value_of
from replay.sources.sheets.row_kinds import round_rows
from replay.sources.sheets.table import Gathered, ScoreTable, SeatPart, with_column, with_rows
from replay.sources.sheets.words import words_in


def _numbers(table: ScoreTable) -> dict[str, list[int]]:
    rows = round_rows(table)
    return {
        fold(s.name): [value_of(row[s.column].text).points or 0 for row in rows] for s in table.columns.seats
    }


def counts_buys(table: ScoreTable) -> bool:
    titles = [*table.around[:1], *(cell.text for cell in (*table.above, *table.header))]
    is_called_so = any(word in ("buy", "buys", "bought") for text in titles for word in words_in(text))
    return is_called_so and all(number <= MOST_BUYS for own in _numbers(table).values() for number in own)


def part_of(game: ScoreTable, table: ScoreTable) -> SeatPart | None:
    """What a table adds to a game of the same players, if it is no game itself."""
    scores, numbers = _numbers(game), _numbers(table)
    if not numbers.keys() <= scores.keys() or not any(map(any, numbers.values())):
        return None
    if counts_buys(table):
        return "buys"
    pairs = [
        pair for name, own in numbers.items() for pair in zip(accumulate(scores[name]), own, strict=False)
    ]
    later = [total == number for total, number in pairs if total and number]
    return (
        "totals"
        if len(later) > 2 * len(numbers) and sum(later) > len(later) / 2 and scores != numbers
        else None
    )


def joined(game: ScoreTable, table: ScoreTable, part: SeatPart) -> ScoreTable:
    """The game with the other table's columns, round by round."""
    others = {fold(seat.name): seat.column for seat in table.columns.seats}
    for name in (name for name in game.names if fold(name) in others):
        game = with_column(game, name, part)
    for row, twin in zip(round_rows(game), round_rows(table), strict=False):
        for seat in game.columns.seats:
            if fold(seat.name) in others:
                row[getattr(seat, part)] = twin[others[fold(seat.name)]]
    return replace(game, unread=(*game.unread, *table.unread))


def continues(game: ScoreTable, table: ScoreTable) -> bool:
    """Whether the names were only written out again, as at the top of a second page."""
    before, after = (
        [label for row in round_rows(each) if each.scores(row) and (label := each.label(row))]
        for each in (game, table)
    )
    is_alike = {*map(fold, game.names)} == {*map(fold, table.names)} and len(set(game.names)) == len(
        game.names
    )
    return is_alike and bool(before and after) and after[0].value == before[-1].value + 1


def continued(game: ScoreTable, table: ScoreTable) -> ScoreTable:
    """The game with the other table's rows under its own."""
    names, rows = {fold(name): name for name in game.names}, []
    for row in table.body:
        gathered = Gathered(row[table.columns.seats[0].column])
        own = [*table.columns.labels, *table.columns.naming.values()] or [table.columns.first]
        gathered.labels = {table.header[at].text or "Round": row[at] for at in own}
        for seat in table.columns.seats:
            parts: list[tuple[SeatPart, int | None]] = [
                ("column", seat.column),
                ("totals", seat.totals),
                ("buys", seat.buys),
            ]
            gathered.cells |= {
                (names[fold(seat.name)], part): row[at] for part, at in parts if at is not None
            }
        rows.append(gathered)
    game.columns.findings += table.columns.findings
    return replace(with_rows(game, rows), unread=(*game.unread, *table.unread))
