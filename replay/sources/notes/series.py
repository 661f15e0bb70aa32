"""A line for each player: all their scores in a row, and perhaps their total."""

from dataclasses import dataclass, field
from itertools import pairwise

from notation.words import counted
from replay.sources.notes.clauses import Clause, Entry
from replay.sources.notes.headings import labels_in
from replay.sources.notes.phrases import LABELS, VALUES, Kind, Phrase
from replay.sources.notes.rows import MOST_ROWS, NoteGame, NoteRow, labels_of
from replay.sources.sheets.findings import SheetCode, SheetFinding


def is_a_series(clause: Clause, round_: NoteRow | None) -> bool:
    """Several numbers after a name are several rounds. Under a round's heading, a few are that round's."""
    if any(value.kind in LABELS for entry in clause.entries for value in entry.values):
        return True
    if len(clause.entries) > 1:
        return min(len(entry.scores) for entry in clause.entries) > 2
    scores = clause.entries[0].scores
    terms = sum(len(_spread(value)) for value in scores)
    if round_ and (round_.label or round_.kind != "round"):
        return len(scores) > 2 or (terms > 4 and any(term.value == 0 for term in scores[0].terms))
    return terms > 1 and (clause.words < 4 or terms > 5)


def _values(entry: Entry) -> list[Phrase]:
    """Its scores and labels. A dash is no points, unless there is one between any two numbers."""
    items = [*entry.values]
    if len(items) > 1 and items[0].then and not items[0].terms:  # `Ann → 0, 12`
        items[0] = items[0]._replace(terms=items[0].then[:1], then=items[0].then[1:])
    is_parted = any(a.kind is not Kind.DASH and b.kind is not Kind.DASH for a, b in pairwise(items))
    kept = [each._replace(kind=Kind.SIGN) if each.kind is Kind.DASH and is_parted else each for each in items]
    kept = [
        each
        for at, each in enumerate(kept)
        if items[at].kind is not Kind.DASH or items[at - 1].kind not in LABELS
    ]
    if entry.total and items and items[-1].kind is Kind.DASH and (len(items) < 2 or items[-2].kind in VALUES):
        kept = kept[:-1]
    values = [each for each in kept if each.kind in (*VALUES, *LABELS)]
    return _spread(values[0]) if len(values) == 1 else values


def _spread(value: Phrase) -> list[Phrase]:
    """A phrase for each round of `22+11+0 = 33` or `22 → 33 → 33`."""
    terms, then = ((*value.terms, *value.then), ()) if len(value.then) > 2 else (value.terms, value.then)
    rounds = [value._replace(cell=term.cell, terms=(term,), then=()) for term in terms]
    return [*rounds[:-1], rounds[-1]._replace(then=then)] if rounds else [value]


@dataclass
class PlayerLines:
    """The rounds that the players' lines fill side by side."""

    game: NoteGame
    labels: list[dict[Kind, Phrase]] = field(default_factory=list)
    """Those of a line over the scores."""
    rows: list[NoteRow] = field(default_factory=list)
    totals: NoteRow | None = None
    filled: dict[str, int] = field(default_factory=dict)
    """How many rounds each player has."""
    last: Entry | None = None

    def takes(self, name: str) -> bool:
        """A player's scores may go on in the next line."""
        return name not in self.filled or (self.last is not None and self.last.name.text == name)

    def add(self, entry: Entry, clause: Clause) -> None:
        values, name, self.last = _values(entry), entry.name.text, entry
        labels, total = labels_in(clause) if len(values) == 1 else {}, entry.total
        if Kind.TOTAL in clause.said and len(values) == 1:
            values, total = [], values[0]
        elif len(values) > 1 and values[-1].then and not any(value.then for value in values[:-1]):
            total = values[-1]._replace(terms=(), then=values[-1].then[:1])
            values[-1] = values[-1]._replace(then=())
        self.game.player_lines.append(clause)
        for value in values:
            if value.kind in LABELS:
                labels = {value.kind: value}
            elif value.terms or value.kind is not Kind.SCORE:
                self._row(name, labels, clause).entries[name] = Entry(entry.name, [value])
                labels = {}
            else:  # `… 5 0 = 45`, with a space that parts it from the last score
                total = value
        if total:
            self._totals(clause).entries[name] = Entry(entry.name, [total])

    def _row(self, name: str, labels: dict[Kind, Phrase], clause: Clause) -> NoteRow:
        at = self.filled.get(name, 0)
        labels = labels or (self.labels[at] if at < len(self.labels) else {})
        row = NoteRow(clause.cell, labels=labels_of(labels), clauses=[clause])
        label, later = row.label, range(at, min(len(self.rows), MOST_ROWS) if row.label else len(self.rows))
        at = next((n for n in later if label in (None, self.rows[n].label)), len(self.rows))
        if at == len(self.rows):
            self.rows.append(row)
            self.game.rows.insert(len(self.game.rows) - (self.totals is not None), row)
        self.filled[name] = at + 1
        return self.rows[at]

    def _totals(self, clause: Clause) -> NoteRow:
        if self.totals is None:
            self.totals = NoteRow(clause.cell, "Total", clauses=[clause])
            self.game.rows.append(self.totals)
        return self.totals

    def close(self) -> None:
        """Lines of different lengths do not say which round a score is missing from."""
        if len(set(self.filled.values())) > 1 and not all(row.label for row in self.rows):
            short, long = (
                min(self.filled, key=self.filled.__getitem__),
                max(self.filled, key=self.filled.__getitem__),
            )
            message = (
                f"{short} has {counted(self.filled[short], 'score')}, and {long} has {self.filled[long]}"
            )
            help = (
                "give everybody a score in each round: 0 for going out, or `n/a` for a round that they missed"
            )
            cell = self.rows[0].entries.get(short) or self.rows[0].entries[long]
            self.game.findings.append(SheetFinding(cell.name, message, SheetCode.UNCLEAR_SHEET, help))
