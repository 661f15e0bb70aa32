"""Which of a record's tables are games. A table of anything else is named, and never judged."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from notation.cards import rank_named
from notation.log import Log
from replay.sources.settings import Pending, Settings
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.companions import continued, continues, counts_buys, joined, part_of
from replay.sources.sheets.findings import SheetCode, SheetFinding
from replay.sources.sheets.game import named_games
from replay.sources.sheets.log import read_table
from replay.sources.sheets.names import meant_by
from replay.sources.sheets.results import lists_results, results_in, summed_up, wrong_winners
from replay.sources.sheets.row_kinds import round_rows
from replay.sources.sheets.source import SheetSource
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.words import Meaning, may_be_name, meaning_of, names_a_round, words_in

_MOST_ROWS = 200
_MOST_COMPARED = 200
_HIGHEST_SCORE = 350


class Found(NamedTuple):
    """A table, and where its cells are."""

    table: ScoreTable
    source: SheetSource


def doubt_about(table: ScoreTable) -> str | None:
    """Why a table of names and numbers is neither the rounds of a game nor a list of games."""
    rows = [row for row in round_rows(table) if table.scores(row)]
    if lists_results(table) or (rows and counts_buys(table)):
        return None
    if not rows:
        return "it has no round with scores"
    if len(table.body) > _MOST_ROWS:
        return f"it has {len(table.body):,} rows, too many for the rounds of one game"
    numbers = [[value_of(row[seat.column].text).points for seat in table.columns.seats] for row in rows]
    if _prices_cards(table, numbers):
        return "it gives the values of cards"
    headings = {meaning_of(table.header[at].text) for at in table.columns.labels}
    labelled = [
        row for row in rows if table.label(row) or any(names_a_round(c.text) for c in table.beside(row))
    ]
    is_labelled = len(labelled) > len(rows) / 2
    is_named = any(names_a_round(cell.text) for row in rows for cell in table.beside(row))
    if is_labelled and (headings & {Meaning.ROUND, Meaning.CONTRACT} or (is_named and len(rows) < 3)):
        return None
    is_empty = [
        len(rows) > 1 and not all(row[seat.column].text for seat in table.columns.seats) for row in rows
    ]
    is_out = [_somebody_out(row, before) for before, row in pairwise([[], *numbers])]
    if sum(map(max, is_empty, is_out)) < len(rows) / 2:
        return "in most rows nobody scores 0" + ("" if is_labelled else ", and no rounds are labelled")
    return None if is_labelled or _are_like_scores(numbers) else "its numbers are not like a game's scores"


def _prices_cards(table: ScoreTable, numbers: list[list[int | None]]) -> bool:
    labels = [cell.text for row in table.body for cell in table.beside(row)]
    has_jokers = any(word in ("joker", "jokers") for text in labels for word in words_in(text))
    are_cards = sum(
        rank_named(name) is not None or name.casefold() == "joker" for name in table.names if len(name) > 1
    )
    is_priced = all(points != 0 for row in numbers for points in row) and (has_jokers or are_cards > 2)
    return is_priced or all(named_games([name]) for name in table.names)


def _are_like_scores(numbers: list[list[int | None]]) -> bool:
    """Counts of wins are lower, and prices often higher than any hand or the first running totals."""
    first = [points for row in numbers[:2] for points in row if points]
    return (
        bool(first) and max(first) <= _HIGHEST_SCORE and max(max(n or 0 for n in row) for row in numbers) > 3
    )


def _somebody_out(row: list[int | None], before: list[int | None]) -> bool:
    unchanged = any(now and now == earlier for now, earlier in zip(row, before, strict=False))
    return unchanged or any(points is not None and points <= 0 for points in row)


def left_out(table: ScoreTable, reason: str) -> SheetFinding:
    return SheetFinding(table.corner, f"the table at {table.corner.place} is left out: {reason}")


def guessed_encoding(table: ScoreTable) -> SheetFinding:
    message = "this file is not UTF-8, so its encoding is guessed to be Windows-1252"
    return SheetFinding(table.corner, message, help="if a name looks wrong, save it as UTF-8")


def _is_of_something_else(table: ScoreTable) -> bool:
    """Rows that are called `Petrol` and `Ice` could be rounds in another language, if nothing else were."""
    rows = [row for row in round_rows(table) if table.scores(row)]
    beside = [cell.text for row in rows if not table.label(row) for cell in table.beside(row)[:1]]
    things = [
        text for text in beside if text[0].isalpha() and may_be_name(text) and not meant_by(text, table.names)
    ]
    return counts_buys(table) or (len(things) > len(rows) / 2 and not lists_results(table))


def _without_other_tables(found: list[Found]) -> list[Found]:
    others = [each for each in found if _is_of_something_else(each.table)]
    games = [each for each in found if not _is_of_something_else(each.table)]
    for table, source in others if games else ():
        message = (
            f"the table at {source.where(table.corner)} is left out: its rows are not the rounds of a game"
        )
        games[0].table.columns.findings.append(SheetFinding(games[0].table.corner, message))
    return games or found


def games_of(found: list[Found], settings: Settings) -> Iterator[Pending]:
    """A game for each table of rounds, and for each row of a list that sums up none of those."""
    wholes = _without_other_tables(_joined(found))
    played = [each.table for each in wholes if not lists_results(each.table)][:_MOST_COMPARED]
    games: list[Found] = []
    for table, source in wholes:
        for each in results_in(table) if lists_results(table) else [table]:
            if not (each.is_result and any(_sums_up(Found(each, source), game) for game in played)):
                games.append(Found(each, source))
    return (partial(read_table, table, source.narrowed(table), settings) for table, source in games)


def _joined(found: list[Found]) -> list[Found]:
    """A table may hold the buys, the running totals or the later rounds of the one before it."""
    wholes = found[:1]
    for table, source in found[1:]:
        game = wholes[-1].table
        if part := part_of(game, table):
            wholes[-1] = wholes[-1]._replace(table=joined(game, table, part))
        elif source is wholes[-1].source and continues(game, table):
            wholes[-1] = Found(continued(game, table), source)
        else:
            wholes.append(Found(table, source))
    return wholes


def _sums_up(result: Found, game: ScoreTable) -> bool:
    """Says whether a row of a list is this game's totals, and tells the game what is wrong with them."""
    if (others := summed_up(result.table, game)) is None:
        return False
    where = result.source.where(result.table.corner)
    game.columns.findings.append(SheetFinding(game.corner, f"the totals in {where} are those of this game"))
    for name, entry in others.items():
        place = result.source.where(entry.cell)
        message = f"{name}'s total in {place} is {entry.points}, which the rounds do not give"
        game.columns.findings.append(SheetFinding(game.corner, message, SheetCode.CONTRADICTION, player=name))
    for name, cell in wrong_winners(result.table).items():
        message = (
            f"{name} is named as the winner in {result.source.where(cell)}, but has not the lowest total"
        )
        game.columns.findings.append(SheetFinding(game.corner, message, SheetCode.CONTRADICTION, player=name))
    return True


def refused(source: SheetSource, finding: SheetFinding) -> Log:
    return Log(source, finding.cell.row, problems=[source.diagnostic(finding)])
