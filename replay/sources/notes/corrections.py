"""A score that a later message puts right: `sorry, Ben had 14, not 12`."""

from itertools import pairwise

from replay.sources.notes.clauses import Clause, Entry
from replay.sources.notes.headings import row_for
from replay.sources.notes.phrases import Kind, Phrase
from replay.sources.notes.rows import NoteGame, NoteRow, labels_of, score_in
from replay.sources.sheets.findings import SheetFinding


def corrects(clause: Clause) -> bool:
    """Whether a line says that a number was wrong, if only by an asterisk before it."""
    text, start = clause.line.text, clause.phrases[0].cell.column - 1
    is_starred = text.count("*") == 1 and text[:start].endswith("*")
    is_denied = any(a.kind is Kind.NOT and b.kind is Kind.SCORE for a, b in pairwise(clause.phrases))
    return Kind.CORRECTION in clause.said or is_starred or is_denied


def is_meant(clause: Clause, game: NoteGame) -> bool:
    """An apology may also come with the next round, or with the totals."""
    if not game.is_begun or not corrects(clause):
        return False
    row = row_for(clause)
    is_new = (row.label is not None and not game.twin_of(row)) or row.kind == "Total"
    return not (is_new and (len(row.entries) > 1 or not clause.has_values or len(clause.numbers) > 1))


def _replace(game: NoteGame, row: NoteRow, name: str, value: Phrase) -> None:
    old = row.entries[name]
    row.entries[name] = new = Entry(old.name, [value], old.total, buys=old.buys)
    if score_in(old) != score_in(new):
        message = f"{name}'s {score_in(old)} in {old.scores[0].cell.place} is corrected to {score_in(new)}"
        game.findings.append(SheetFinding(value.cell, f"{message} by {value.cell.place}", player=name))


def apply(clauses: list[Clause], game: NoteGame) -> bool:
    """Says whether it is plain which score is meant, and what it becomes."""
    phrases = [phrase for clause in clauses for phrase in clause.phrases]
    labels: dict[Kind, Phrase] = {
        phrase.kind: phrase for phrase in phrases if phrase.kind in (Kind.ROUND, Kind.WILD)
    }
    label = NoteRow(clauses[0].cell, labels=labels_of(labels)).label
    rows = [row for row in game.rounds if label in (None, row.label)]
    if not rows or any(phrase.kind is Kind.TOTAL for phrase in phrases):
        return False
    entries = [entry for clause in clauses for entry in clause.entries if len(entry.scores) == 1]
    old = [b for a, b in pairwise(phrases) if a.kind is Kind.NOT and b.kind is Kind.SCORE]
    new = [phrase for phrase in phrases if phrase.kind is Kind.SCORE and phrase not in old]
    if len(old) == 1 and len(new) > 1:  # the others are part of the excuse
        new = [each for each in new if each.cell < old[0].cell]
    if len(old) == len(new) == 1:
        named = {phrase.text for phrase in phrases if phrase.kind is Kind.NAME}
        names = {entry.name.text for entry in entries} or named - {clauses[0].line.sender} or named
        return _exchange(old[0], new[0], names or set(game.names), rows, game)
    is_placed = label is not None or len(entries) == len(rows[-1].entries)
    is_whole = entries and not old and len([each for each in entries if each.scores[0] in new]) == len(new)
    if not (is_placed and is_whole) or any(entry.name.text not in rows[-1].scores for entry in entries):
        return False
    for entry in entries:
        _replace(game, rows[-1], entry.name.text, entry.scores[0])
    return True


def _exchange(old: Phrase, new: Phrase, names: set[str], rows: list[NoteRow], game: NoteGame) -> bool:
    """`14, not 12` is said of the only 12 that it can be, or of the one in the last round."""
    places = [(row, name) for row in rows for name in names if row.scores.get(name) == old.number]
    if len(places) > 1:
        places = [(row, name) for row, name in places if row is game.rounds[-1]]
    if len(places) == 1:
        _replace(game, *places[0], new)
    return len(places) == 1
