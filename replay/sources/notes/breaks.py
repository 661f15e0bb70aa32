"""Where one game of a note ends and the next begins."""

from enum import IntEnum

from replay.sources.notes.clauses import Clause
from replay.sources.notes.headings import is_a_date
from replay.sources.notes.phrases import Kind
from replay.sources.notes.rows import NoteGame, NoteRow

_TITLES = {Kind.TITLE, Kind.DATE, Kind.GAME}
_LONGEST_HEADING = 4


class Break(IntEnum):
    """How plainly a line ends the game above it."""

    TITLE = 1
    """A date, or a game's name."""
    HEADING = 2
    """`Game 2`"""


def break_in(clause: Clause) -> Break | None:
    is_chatter = clause.phrases[-1].text == "?" or Kind.WINS in clause.said
    is_short = clause.words <= _LONGEST_HEADING or clause.phrases[0].kind is Kind.GAME
    if Kind.GAME in clause.said and is_short and not is_chatter:
        return Break.HEADING
    is_of_buys = Kind.BUYING in clause.said and clause.words < 3 and not clause.entries
    return Break.TITLE if _TITLES & clause.said.keys() or is_of_buys or is_a_date(clause) else None


def starts_a_game(row: NoteRow, game: NoteGame, gap: Break | None) -> bool:
    """`gap` is what stands between the game's last row and this one."""
    if not game.is_begun:
        return False
    is_closed = bool(game.winners) or any(each.kind == "Total" for each in game.rows[-1:])
    if row.kind != "round":
        return row.kind == "Total" and gap is Break.HEADING and (is_closed or not game.rows)
    if twin := game.twin_of(row):
        return _starts_again(row, twin, game, gap)
    if len(row.entries) > 1 and row.entries.keys().isdisjoint(game.names) and (gap or not row.label):
        return True
    if row.number and (last := game.last_number):
        return row.number.value <= last and (gap is not None or not game.rounds)
    is_a_result = "Game" in row.labels and game.last_number is not None
    return is_a_result or gap is Break.HEADING or (gap is Break.TITLE and (is_closed or game.is_long))


def _starts_again(row: NoteRow, twin: NoteRow, game: NoteGame, gap: Break | None) -> bool:
    """The first round's label, unless that round is only quoted, completed or talked about."""
    is_quoted = len(row.entries) > 1 and row.scores == twin.scores and gap is not Break.HEADING
    is_a_remark = len(row.entries) == 1 and len(row.clauses) == 1 and not gap
    is_first = twin is game.rounds[0] and (len(game.rounds) > 1 or gap is not None)
    return is_first and not (is_quoted or is_a_remark)
