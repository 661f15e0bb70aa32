"""The games in a score note. Its rows get their meaning from the same code as a sheet's."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import BinaryIO, NamedTuple

from notation.diagnostics import ReadCode, UnreadableError
from notation.grid.cells import GridCell
from notation.grid.reader import MOST_SHEET_CHARACTERS
from notation.text.chunks import LONGEST_LINE, MOST_LINES
from notation.text.decoding import read_whole
from replay.sources.notes.aliases import settle_names
from replay.sources.notes.assembly import Assembly
from replay.sources.notes.blocks import Block, typed_tables
from replay.sources.notes.clauses import Clause, clauses_in
from replay.sources.notes.envelopes import NoteLine, opened
from replay.sources.notes.habits import parsed_note
from replay.sources.notes.leftovers import unread_in
from replay.sources.notes.phrases import Kind
from replay.sources.notes.players import NotePlayers
from replay.sources.notes.remarks import drop_remarks
from replay.sources.notes.rows import LAST_LABEL, MOST_ABOVE, NoteGame
from replay.sources.notes.story import is_a_story, refusal_of_story
from replay.sources.notes.tables import as_a_table
from replay.sources.notes.winners import announced_ahead, ranked_first
from replay.sources.settings import Pending, Settings
from replay.sources.sheets.findings import RefusalError, SheetCode, SheetFinding
from replay.sources.sheets.games import Found, doubt_about, games_of, guessed_encoding, left_out, refused
from replay.sources.sheets.leftovers import with_leftovers
from replay.sources.sheets.source import SheetSource
from replay.sources.sheets.table import ScoreTable

_LAYOUT = "a note has a line for each round, such as `3s: Ann 0, Ben 12`, or for each player: `Ann: 0, 9, 14`"


class _Note(NamedTuple):
    clauses: list[Clause]
    """Those outside its typed tables."""
    games: list[NoteGame]
    passed: list[SheetFinding]
    """One for each table that is no game."""


def note_games(stream: BinaryIO, name: str, settings: Settings) -> Iterator[Pending]:
    """Raises `UnreadableError` if the file is no text, or too large."""
    text, is_guessed = read_whole(stream, MOST_SHEET_CHARACTERS + 1)
    lines = list(opened(_lines(text)))
    source = SheetSource(name, None, {line.number: [_whole(line)] for line in lines})
    try:
        tables = _tables(lines, settings)
    except RefusalError as refusal:
        return iter([partial(refused, source, refusal.finding)])
    if is_guessed:
        tables[0].columns.findings.append(guessed_encoding(tables[0]))
    return games_of([Found(table, source) for table in tables], settings)


def _whole(line: NoteLine) -> GridCell:
    return GridCell(line.number, 1, line.text, len(line.text) + 1)


def _lines(text: str) -> list[str]:
    lines = text.split("\n")
    if len(lines) > MOST_LINES or len(text) > MOST_SHEET_CHARACTERS:
        message = f"this note is longer than {MOST_LINES:,} lines or {MOST_SHEET_CHARACTERS:,} characters"
        raise UnreadableError(ReadCode.TOO_LARGE, message, help="paste only the part that has the scores")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            message = f"line {number} is longer than {LONGEST_LINE:,} characters"
            raise UnreadableError(ReadCode.TOO_LARGE, message)
    return lines


def _tables(lines: list[NoteLine], settings: Settings) -> list[ScoreTable]:
    """Raises `RefusalError` if the note has no game."""
    clauses, games, passed = _assembled(lines)
    earlier: list[str] = []
    for game in games:
        settle_names(game, games[0].above, earlier)
        game.share_out()
        drop_remarks(game)
        earlier = game.names or earlier
    played, start = _played(games), _whole(next((line for line in lines if line.text.strip()), lines[0]))
    if is_a_story(clauses, played):
        raise refusal_of_story(clauses, settings.game, start)
    for game in played:
        game.winners = (
            game.winners or ranked_first(game) or (announced_ahead(game) if len(played) == 1 else {})
        )
    titles = [*games[0].above[:3], *(clause for clause in clauses if Kind.TITLE in clause.said)]
    around = tuple(dict.fromkeys(clause.line.message.strip() for clause in titles))[:MOST_ABOVE]
    tables = [as_a_table(game, around, lines) for game in played]
    doubts = [doubt_about(table) for table in tables]
    kept = [table for table, doubt in zip(tables, doubts, strict=True) if not doubt]
    others = [(table, doubt) for table, doubt in zip(tables, doubts, strict=True) if doubt]
    if not kept:
        raise _no_game(games, others, start)
    kept[0].columns.findings += [*passed, *(left_out(*each) for each in others)]
    strays = [each for table, _ in others for each in table.unread]
    return [replace(kept[0], unread=(*kept[0].unread, *strays)), *kept[1:]]


def _assembled(lines: list[NoteLine]) -> _Note:
    blocks = {block.lines[0]: block for block in typed_tables(lines)}
    typed = {number for block in blocks.values() for number in block.lines}
    note = parsed_note([line._replace(message="") if line.number in typed else line for line in lines])
    players = NotePlayers(
        note, [name for each in blocks.values() for table in each.tables for name in table.names]
    )
    assembly, clauses, passed = Assembly(), list[Clause](), list[SheetFinding]()
    for each in note:
        if block := blocks.get(each.line.number):
            passed += _add_block(block, assembly)
        clauses += (own := clauses_in(each.line, players.marked(each)))
        if each.is_owned:
            assembly.add_owned(own)
        elif own:
            assembly.add_line(own)
            players.add(name.text for name in assembly.game.roster)
    return _Note(clauses, assembly.finish(), passed)


def _add_block(block: Block, assembly: Assembly) -> list[SheetFinding]:
    doubts = [(table, doubt_about(table)) for table in block.tables]
    games, others = (
        [table for table, doubt in doubts if not doubt],
        [table for table, doubt in doubts if doubt],
    )
    for table in with_leftovers(games, block.rows, others) if games else ():
        assembly.add_table(table)
    return [left_out(table, doubt) for table, doubt in doubts if doubt]


def _played(games: list[NoteGame]) -> list[NoteGame]:
    """The games that have scores. What stands in the others goes with the nearest of them."""
    has_scores = {game: len(game.names) > 1 for game in games}
    played = [game for game in games if has_scores[game]]
    nearest = played[:1]
    for game in games:
        nearest = [game] if has_scores[game] else nearest
        for each in () if has_scores[game] else nearest:
            each.unused += [*game.unused, *(clause for row in game.rows for clause in row.clauses)]
    if 2 < len(played) <= LAST_LABEL and all(
        len(each.rounds) == 1 and each.rounds[0].has_a_zero for each in played
    ):
        first, *others = played  # `Game 2` is what they call round 2
        first.rows += [row for game in others for row in game.rows]
        first.unused += [clause for game in others for clause in game.unused]
        return [first]
    return played


def _no_game(games: list[NoteGame], doubted: list[tuple[ScoreTable, str]], start: GridCell) -> RefusalError:
    for unread in (unread for game in games for unread in unread_in(game) if unread.is_below):
        message = "these look like scores, but it is not plain whose they are"
        return RefusalError(unread.cell, SheetCode.UNCLEAR_SHEET, message, _LAYOUT)
    for table, doubt in doubted:
        return RefusalError(
            table.corner, SheetCode.NOT_A_SHEET, f"these numbers are no game: {doubt}", _LAYOUT
        )
    return RefusalError(start, SheetCode.NOT_A_SHEET, "there is no game in this file", _LAYOUT)
