"""A game as a note has it, before its numbers are given their meaning."""

from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal

from notation.grid.cells import GridCell
from replay.sources.notes.clauses import Clause, Entry
from replay.sources.notes.phrases import Kind, Phrase
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.findings import SheetFinding
from replay.sources.sheets.row_kinds import round_rows
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.words import Label, contract_in, label_of

RowKind = Literal["round", "Total", "Tiebreak", "Bonus", "Penalty", "Buys", "Start"]
LAST_LABEL = 13
MOST_ROWS = 200
MOST_ABOVE = 40
LONG_GAME = 10

_HEADINGS = {Kind.ROUND: "Round", Kind.WILD: "Wild", Kind.CONTRACT: "Contract"}
_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬"


def labels_of(phrases: dict[Kind, Phrase]) -> dict[str, GridCell]:
    """Each as a sheet would have it, by its heading."""
    return {
        _HEADINGS[kind]: each.cell._replace(text=_as_a_label(each.text)) for kind, each in phrases.items()
    }


def _as_a_label(text: str) -> str:
    if text in _CIRCLED:
        return str(_CIRCLED.index(text) + 1)
    return text.replace("🔟", "10").replace("\ufe0f", "").replace("\u20e3", "")


def score_in(entry: Entry) -> int | None:
    """An entry's first score, as a plain reading gives it."""
    for value in entry.scores[:1]:
        if value.kind is not Kind.AWAY:
            return sum(number.value for number in value.terms or value.then[:1])
    return None


@dataclass(eq=False)
class NoteRow:
    """A round, or totals, with one value for each player."""

    start: GridCell
    kind: RowKind = "round"
    labels: dict[str, GridCell] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    dealer: GridCell | None = None
    clauses: list[Clause] = field(default_factory=list)
    """Those that it was made from."""
    winners: dict[str, GridCell] = field(default_factory=dict)
    """Of a row that is a whole game."""

    @property
    def others(self) -> Entry | None:
        return next((each.others for each in self.clauses if each.others and each.others.scores), None)

    @property
    def label(self) -> tuple[str, object] | None:
        """What tells its round from the others."""
        for heading in "Round", "Wild":
            if heading in self.labels and (label := label_of(self.labels[heading].text)):
                return heading, label.value
        return ("Contract", contract_in(cell.text)) if (cell := self.labels.get("Contract")) else None

    @property
    def number(self) -> Label | None:
        labels = (label_of(self.labels[each].text) for each in ("Round", "Wild") if each in self.labels)
        return next(labels, None)

    @property
    def scores(self) -> dict[str, int]:
        return {name: score for name, entry in self.entries.items() if (score := score_in(entry)) is not None}

    @property
    def has_a_zero(self) -> bool:
        return any(score <= 0 for score in self.scores.values())

    @property
    def is_paired(self) -> bool:
        """Whether the players have two numbers each, as in `Ann 12 45, Ben 0 30`."""
        pairs = sum(len(entry.scores) > 1 for entry in self.entries.values())
        return self.kind == "round" and pairs >= max(len(self.entries) - 1, 2)

    def join(self, other: "NoteRow") -> None:
        self.entries |= other.entries
        self.clauses += other.clauses
        self.dealer = self.dealer or other.dealer


@dataclass(eq=False)
class NoteGame:
    above: list[Clause] = field(default_factory=list)
    """What is said between the game before and this one."""
    table: ScoreTable | None = None
    """The part of it that is typed as a table. Its other rows follow that."""
    rows: list[NoteRow] = field(default_factory=list)
    roster: list[GridCell] = field(default_factory=list)
    """The players, in the order in which bare numbers are listed."""
    winners: dict[str, GridCell] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    """The name that each other spelling stands for."""
    player_lines: list[Clause] = field(default_factory=list)
    """The clauses that each hold several of its rounds."""
    unused: list[Clause] = field(default_factory=list)
    findings: list[SheetFinding] = field(default_factory=list)

    @property
    def rounds(self) -> list[NoteRow]:
        return [row for row in self.rows if row.kind == "round"]

    @property
    def is_begun(self) -> bool:
        return self.table is not None or bool(self.rows)

    @property
    def is_long(self) -> bool:
        return len(self.rounds) >= LONG_GAME

    @property
    def last_number(self) -> int | None:
        """That of the last label, which may be a round's or a wild rank."""
        typed = map(self.table.label, reversed(self.table.body)) if self.table else ()
        labels = chain((row.number for row in reversed(self.rows) if row.kind == "round"), typed)
        return next((label.value for label in labels if label), None)

    @property
    def names(self) -> list[str]:
        typed = self.table.names if self.table else []
        return list(dict.fromkeys([*typed, *(name for row in self.rows for name in row.entries)]))

    def continue_wilds(self, row: NoteRow) -> None:
        """A bare `8` after the `7s` is the eights' round."""
        is_after_a_wild = any(last.labels.keys() & {"Round", "Wild"} == {"Wild"} for last in self.rounds[-1:])
        if (
            is_after_a_wild
            and row.label == ("Round", (self.last_number or 0) + 1)
            and "Wild" not in row.labels
        ):
            row.labels["Wild"] = row.labels.pop("Round")

    def share_out(self) -> None:
        """Gives the players whom a round does not name what it says of the others."""
        names = self.names
        for row in self.rounds:
            if others := row.others:
                shared = {name: replace(others, name=others.name._replace(text=name)) for name in names}
                row.entries = shared | row.entries

    def twin_of(self, row: NoteRow) -> NoteRow | None:
        """The round that already has this row's label."""
        earlier = reversed(self.rounds) if row.kind == "round" and row.label else ()
        return next((each for each in earlier if each.label == row.label), None)

    def add(self, row: NoteRow) -> None:
        if row.kind == "round":  # whoever was announced before it did not win the game
            self.winners = {}
        is_full = row.kind == "round" and len(row.entries) >= len(self.roster)
        if len(row.entries) > 1 and (is_full or not self.is_begun):
            self.roster = [entry.name for entry in row.entries.values()]
        self.rows.append(row)

    def columns(self) -> dict[str, list[int]]:
        """Each player's numbers, round by round."""
        columns: dict[str, list[int]] = {name: [] for name in self.names}
        for typed in round_rows(self.table) if self.table else ():
            for seat in self.table.columns.seats if self.table else ():
                columns[seat.name].append(value_of(typed[seat.column].text).points or 0)
        for name, score in (each for row in self.rounds for each in row.scores.items()):
            columns[name].append(score)
        return columns
