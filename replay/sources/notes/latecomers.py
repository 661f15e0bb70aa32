"""The total with which a player joins a game: `Dev comes in on 140`."""

import re

from replay.sources.notes.clauses import Clause, Entry
from replay.sources.notes.phrases import Kind
from replay.sources.notes.rows import NoteGame, NoteRow

_STARTS_WITH = re.compile(
    r"(?i)\b(?:(?:start(?:s|ed|ing)?|join(?:s|ed|ing)|c[oa]mes? in)\b.{0,40}\b(?:with|on)"
    r"|start(?:s|ed|ing)? (?:off )?(?:at|from)) $"
)


def late_start(clause: Clause, game: NoteGame) -> NoteRow | None:
    """Its row, if the clause says that of somebody who has not scored yet."""
    names = [phrase for phrase in clause.phrases if phrase.kind is Kind.NAME]
    scores = [phrase for phrase in clause.phrases if phrase.kind is Kind.SCORE]
    if len(scores) != 1 or not names or not game.is_begun:
        return None
    before = clause.line.message[names[0].cell.end - 1 : scores[0].cell.column - 1]
    if not _STARTS_WITH.search(before[-80:]) or names[0].text in game.names:
        return None
    return NoteRow(clause.cell, "Start", entries={names[0].text: Entry(names[0].cell, scores)})
