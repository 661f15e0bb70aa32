"""What a line says of the scores in it or under it: which round they are, or that they are totals."""

import re
from dataclasses import replace
from itertools import pairwise

from replay.sources.notes.clauses import Clause
from replay.sources.notes.phrases import LABELS, PUNCTUATION, Kind, Phrase, span
from replay.sources.notes.rows import LAST_LABEL, NoteRow, RowKind, labels_of

_DATE = re.compile(r"(?:0?[1-9]|[12]\d|3[01])([/.-])(?:0?[1-9]|[12]\d|3[01])(?:\1[12]\d)?")
_RANK = re.compile(r"#?\d\d?(?:st|nd|rd|th)?", re.IGNORECASE)
_BEFORE_A_LABEL = ("ok", "okay", "so", "no", "number", "r", "h")
_LONGEST_HEADING = 3


def is_a_date(clause: Clause) -> bool:
    """Whether a line's bare numbers are such as `10/19`."""
    return bool(clause.numbers and _DATE.fullmatch(span(clause.numbers, clause.line.text).text))


def is_ranked(row: NoteRow) -> bool:
    """Whether a row's label may as well be a place in a ranking."""
    has_a_medal = any(Kind.MEDAL in clause.said for clause in row.clauses)
    return len(row.entries) == 1 and (
        has_a_medal or any(_RANK.fullmatch(c.text) for c in row.labels.values())
    )


def is_a_result(row: NoteRow) -> bool:
    """Whether a dated row may as well be the totals of a whole game."""
    return "Game" in row.labels and not (row.label or row.has_a_zero)


def _kind(clause: Clause) -> RowKind:
    said, scores = clause.said, [value for entry in clause.entries for value in entry.scores]
    if Kind.TIEBREAK in said:
        return "Tiebreak"
    if Kind.TOTAL in said:
        return "Total"
    is_of_buys = Kind.BUYING in said and all((value.number or 0) < 10 for value in scores)
    if clause.words <= _LONGEST_HEADING and (is_of_buys or (clause.entries and not scores)):
        return "Buys"
    if clause.labels or Kind.NEXT in said:
        return "round"
    if Kind.ADJUSTMENT in said and len(clause.entries) < 3:
        is_raised = any(value.text.startswith("+") for value in scores)
        return "Penalty" if is_raised or said[Kind.ADJUSTMENT].word.startswith(("pen", "fin")) else "Bonus"
    has_a_zero = any(value.number == 0 or value.kind is not Kind.SCORE for value in scores)
    is_a_result = (Kind.RESULT in said or Kind.WINS in said) and len(clause.entries) != 1
    return "Total" if is_a_result and not has_a_zero else "round"


def labels_in(clause: Clause) -> dict[Kind, Phrase]:
    """A small number before the first name or word is a label too."""
    labels, numbers = clause.labels, clause.numbers
    words = (
        phrase.cell
        for phrase in clause.phrases
        if phrase.kind is Kind.WORD and phrase.word not in _BEFORE_A_LABEL
    )
    first_word = next(words, None)
    is_small = all(0 < (each.number or 0) <= LAST_LABEL for each in numbers)
    if (
        not numbers
        or len(numbers) > 2
        or not is_small
        or is_a_date(clause)
        or (first_word and first_word < numbers[0].cell)
    ):
        return labels
    free = [kind for kind in (Kind.ROUND, Kind.WILD) if kind not in labels]
    plain = [each._replace(cell=(each.terms + each.then)[0].as_cell) for each in numbers]
    return labels | dict(zip(free, plain, strict=False))


def row_for(clause: Clause) -> NoteRow:
    """The row that a clause would make by itself."""
    labels = labels_of(labels_in(clause))
    if is_a_date(clause):
        labels["Game"] = span(clause.numbers, clause.line.text)
    elif key := clause.said.get(Kind.GAME) or clause.said.get(Kind.DATE):
        labels["Game"] = key.cell
    entries = {entry.name.text: entry for entry in clause.entries}
    return NoteRow(clause.cell, _kind(clause), labels, entries, clause.dealer, [clause])


def heading_in(clause: Clause) -> NoteRow | None:
    """What a line without scores says of the next row."""
    first = next((phrase for phrase in clause.phrases if phrase.kind not in PUNCTUATION), clause.phrases[0])
    is_short = clause.words <= _LONGEST_HEADING or first.kind in (*LABELS, Kind.TOTAL)
    is_a_figure = clause.numbers and (clause.words or len(clause.numbers) > 1) and not clause.labels
    words = {phrase.word for phrase in clause.phrases}
    if clause.entries or is_a_figure or Kind.WINS in clause.said or "?" in words:
        return None
    is_denied = bool(words & {"no", "not", "without", "left"})
    if is_denied or (not is_short and clause.phrases[-1].kind is not Kind.COLON):
        return None
    row = row_for(clause)
    row.labels.pop("Game", None)
    if row.kind == "Total" and words & {"score", "hand", "round", "points"} and words & {"|", "/", ",", "("}:
        row.kind = "round"  # the headings of two columns
    return row if row.label or row.kind in ("Total", "Tiebreak", "Buys") or Kind.NEXT in clause.said else None


def under(heading: NoteRow, row: NoteRow) -> NoteRow:
    """A row as its heading makes it. A label of its own goes before the heading's."""
    clauses, dealer = [*heading.clauses, *row.clauses], row.dealer or heading.dealer
    if row.label is None or is_ranked(row):
        kind = heading.kind if row.kind == "round" else row.kind
        keys = {key: cell for key, cell in row.labels.items() if key == "Game"}
        return replace(row, kind=kind, labels=heading.labels | keys, dealer=dealer, clauses=clauses)
    is_the_same = row.label == heading.label or heading.labels.keys().isdisjoint(row.labels)
    if heading.kind == "round" and is_the_same and heading.clauses[0].labels and not heading.clauses[0].words:
        return replace(row, labels=heading.labels | row.labels, dealer=dealer, clauses=clauses)
    return row


def run_of_labels(clause: Clause) -> list[dict[Kind, Phrase]]:
    """`3s 4s 5s` or `1 2 3 4`, over a line for each player."""
    items = [phrase for phrase in clause.phrases if phrase.kind in (*LABELS, Kind.SCORE)]
    numbers = [each.number or 0 for each in items if each.kind is Kind.SCORE]
    if len(items) < 3 or clause.entries:
        return []
    is_counted = len(numbers) == len(items) > 3 and all(b == a + 1 for a, b in pairwise(numbers))
    if is_counted and numbers[0] in (1, 3):
        return [{Kind.ROUND: each} for each in items]
    return [] if numbers or clause.words > 2 else [{each.kind: each} for each in items]
