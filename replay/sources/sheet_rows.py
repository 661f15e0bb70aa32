"""What each row of a table is: a round, totals, the winner, or something beside the game."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from notation.grid import Cell
from notation.names import Names
from notation.words import quoted
from replay.rules.ruleset import Rules
from replay.sources.sheet_cells import value_of
from replay.sources.sheet_columns import Row
from replay.sources.sheet_labels import round_numbers
from replay.sources.sheet_notes import Finding, SheetCode
from replay.sources.sheet_tables import Table
from replay.sources.sheet_words import Label, Topic, names_a_round, topic_of

_NOT_ROUNDS = (Topic.TIEBREAK, Topic.CARRIED, Topic.ASIDE, Topic.WINNER, Topic.BONUS, Topic.PENALTY)
_STALEMATE = re.compile(r"stalemate|no ?(?:body|one) (?:went )?out", re.IGNORECASE)
_WINNER_MARK = re.compile(r"winner\W*|[xw✓✔★⭐👑🏆*]\ufe0f?|yes", re.IGNORECASE)


class Entry(NamedTuple):
    cell: Cell
    points: int
    is_dash: bool = False


Entries = dict[str, Entry]


@dataclass
class SheetRound:
    """A round's row, with the rows that belong to it."""

    number: int
    label: Cell
    cells: dict[str, Cell]
    values: Entries
    """Round scores or running totals: which, is decided later."""
    beside: Entries = field(default_factory=dict)
    """Running totals written next to the scores."""
    totals: list[Entries] = field(default_factory=list)
    adjustments: list[Entries] = field(default_factory=list)
    stalemate: Cell | None = None


@dataclass
class Body:
    rounds: list[SheetRound] = field(default_factory=list)
    carried: Entries = field(default_factory=dict)
    tiebreak: SheetRound | None = None
    winners: dict[str, Cell] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)


def row_topic(table: Table, row: Row) -> Topic | None:
    """What a row is, if its label says that it is no round."""
    topics = [topic_of(cell.text) or topic_of(cell.text.partition(":")[0]) for cell in table.beside(row)]
    if Topic.TOTAL in topics:
        return Topic.TOTAL
    return None if table.label(row) else next((topic for topic in topics if topic in _NOT_ROUNDS), None)


def round_rows(table: Table) -> list[Row]:
    """The rows that may be rounds, played or not."""
    rows = [
        row
        for row in table.body
        if not row_topic(table, row)
        and (table.scores(row) or table.label(row) or any(names_a_round(c.text) for c in table.beside(row)))
    ]
    full = [at for at, row in enumerate(rows) if table.label(row) and len(table.scores(row)) > 1]
    end = full[-1] + 1 if full else len(rows)
    while end < len(rows) and _follows(table.label(rows[end - 1]), table.label(rows[end])):
        end += 1
    return rows[:end] + [row for row in rows[end:] if not _is_footnote(table, row)]


def _follows(earlier: Label | None, later: Label | None) -> bool:
    return bool(earlier and later and abs(later.value - earlier.value) == 1)


def _is_footnote(table: Table, row: Row) -> bool:
    """Under the rounds people note what a joker costs, or list the players by their totals."""
    names = {seat.name for seat in table.columns.seats}
    return len(table.scores(row)) < 2 or any(cell.text in names for cell in table.beside(row))


def read_rows(table: Table, rules: Rules) -> Body:
    return _Reader(table, rules).read()


class _Reader:
    def __init__(self, table: Table, rules: Rules) -> None:
        self.table, self.rules, self.body = table, rules, Body()
        rows = round_rows(table)
        self.numbers = dict(
            zip(map(id, rows), round_numbers(table, rows, rules, self.body.findings), strict=True)
        )
        self.rises = _rises([self._entries(row) for row in rows])
        self.early_totals: list[Entries] = []

    def read(self) -> Body:
        rows = self.table.body
        for at, row in enumerate(rows):
            if id(row) not in self.numbers:
                self._other_row(row)
            elif (number := self.numbers[id(row)]) is not None:
                self._add_round(row, number)
            else:
                self._unlabelled_row(row, rows[:at], rows[at + 1 :])
        rounds = self.body.rounds
        played = [at for at, round_ in enumerate(rounds) if round_.values]
        self.body.rounds = rounds[played[0] : played[-1] + 1] if played else []
        if played:
            self.body.rounds[-1].totals += self.early_totals
        return self.body

    @property
    def _played(self) -> list[SheetRound]:
        return [round_ for round_ in self.body.rounds if round_.values]

    def _entries(self, row: Row) -> Entries:
        values = [
            (seat.name, row[seat.column], value_of(row[seat.column].text))
            for seat in self.table.columns.seats
        ]
        return {
            name: Entry(cell, v.points, v.kind == "out") for name, cell, v in values if v.points is not None
        }

    def _beside(self, row: Row) -> Entries:
        found = {}
        for seat in self.table.columns.seats:
            if seat.totals is not None and (value := value_of(row[seat.totals].text)).kind == "number":
                found[seat.name] = Entry(row[seat.totals], value.points or 0)
            elif (total := value_of(row[seat.column].text).total) is not None:
                found[seat.name] = Entry(row[seat.column], total)
        return found

    def _round(self, row: Row, number: int) -> SheetRound:
        cells = {seat.name: row[seat.column] for seat in self.table.columns.seats}
        label = (self.table.beside(row) or list(cells.values()))[0]
        remarks = (cell for cell in row if self.rules.has_contracts and _STALEMATE.search(cell.text))
        return SheetRound(
            number, label, cells, self._entries(row), self._beside(row), stalemate=next(remarks, None)
        )

    def _add_round(self, row: Row, number: int) -> None:
        self.body.rounds.append(self._round(row, number))
        self._refuse_text(row, number)

    def _refuse_text(self, row: Row, number: int | None) -> None:
        for seat in self.table.columns.seats:
            for cell in [row[at] for at in (seat.column, seat.totals) if at is not None]:
                if value_of(cell.text).kind == "text":
                    message = (
                        f"{seat.name}'s cell {cell.address} holds {quoted(cell.text)}, which is no score"
                    )
                    help = "write a whole number, a dash for 0, or nothing if the score is not known"
                    self.body.findings.append(
                        Finding(cell, message, SheetCode.BAD_CELL, help, number, seat.name)
                    )

    def _other_row(self, row: Row) -> None:
        topic, entries, played = row_topic(self.table, row), self._entries(row), self._played
        if topic is Topic.TOTAL:
            self._add_totals(row)
        elif topic is Topic.CARRIED and not played:
            self.body.carried = entries | self._beside(row)
        elif topic is Topic.TIEBREAK and entries:
            self.body.tiebreak = self._round(row, 0)
        elif topic in (Topic.BONUS, Topic.PENALTY) and played and not self.rises:
            signed = {
                n: e._replace(points=-abs(e.points)) if topic is Topic.BONUS else e
                for n, e in entries.items()
            }
            played[-1].adjustments.append({name: entry for name, entry in signed.items() if entry.points})
        elif topic in (Topic.WINNER, None) and played and (winners := self._winners(row)):
            self.body.winners = winners
        elif topic not in (Topic.ASIDE, Topic.WINNER) and any(
            not entry.is_dash for entry in entries.values()
        ):
            self._leave_out(row)

    def _add_totals(self, row: Row) -> None:
        totals = {
            name: entry for name, entry in self._entries(row).items() if not entry.is_dash
        } | self._beside(row)
        played = self._played
        if totals:
            self._refuse_text(row, played[-1].number if played else None)
        if (
            played and played[-1].totals and _agreement(totals, played * 2) > 0.5
        ):  # a sum over the total row too
            self._leave_out(row)
        elif totals and not self._sums_one_part(totals):
            (played[-1].totals if played else self.early_totals).append(totals)

    def _sums_one_part(self, totals: Entries) -> bool:
        """Whether a subtotal adds up only the rounds since the last one."""
        played = self._played
        start = max((at + 1 for at, round_ in enumerate(played[:-1]) if round_.totals), default=0)
        return _agreement(totals, played[start:]) > max(_agreement(totals, played), 0.5)

    def _winners(self, row: Row) -> dict[str, Cell]:
        seats = self.table.columns.seats
        names = Names(seat.name for seat in seats)
        filled = [cell for cell in row[self.table.columns.first : seats[-1].column + 2] if cell.text]
        if not any(topic_of(re.split("[:!]", cell.text)[0]) is Topic.WINNER for cell in filled):
            return {}
        parts = [(part, cell) for cell in filled for part in re.split(r"[:,&/!]| and ", cell.text)]
        named = {name: cell for part, cell in parts if (name := names.find(part))}
        return named or {s.name: row[s.column] for s in seats if _WINNER_MARK.fullmatch(row[s.column].text)}

    def _unlabelled_row(self, row: Row, before: list[Row], after: list[Row]) -> None:
        rounds, entries = self.body.rounds, self._entries(row)
        ahead = next((number for each in after if (number := self.numbers.get(id(each))) is not None), None)
        number = rounds[-1].number + 1 if rounds else max((ahead or 1) - 1, 1)
        is_over = ahead is None and number > self.rules.rounds
        if entries and self._looks_like_totals(entries):
            self._add_totals(row)
        elif (
            number == ahead or self._is_ranking(entries) or (ahead is None and self._is_closed(before, after))
        ):
            self._leave_out(row)
        elif is_over and not self.rises and all(entry.points > 0 for entry in entries.values()):
            self._add_totals(row)
        else:
            self._add_round(row, number)

    def _looks_like_totals(self, entries: Entries) -> bool:
        played = self._played
        if len(played) < (1 if any(self.numbers.values()) else 2):
            return False
        if self.rises and len(played) > 1:
            return _agreement(entries, played[-1:]) == 1 or (
                _agreement(entries, played) == 1 and len(played) > 2
            )
        return _agreement(entries, played) > (0.5 if any(e.points == 0 for e in entries.values()) else 0.3)

    def _is_ranking(self, entries: Entries) -> bool:
        places = [entry.points for entry in entries.values()]
        return bool(self._played) and 1 in places and all(1 <= place <= len(places) for place in places)

    def _is_closed(self, before: list[Row], after: list[Row]) -> bool:
        """Whether the game's only total row stands above, so that what follows is no round."""
        played = self._played
        totalled = [round_ for round_ in played if round_.totals]
        labels = [cell.text.casefold() for row in before for cell in self.table.beside(row)]
        goes_on = any(re.match("sub|half|running|zwischen", label) for label in labels)
        more_totals = any(row_topic(self.table, row) is Topic.TOTAL for row in after)
        is_labelled = any(self.numbers.values()) or any(row_topic(self.table, row) for row in before)
        return is_labelled and bool(played) and totalled == played[-1:] and not goes_on and not more_totals

    def _leave_out(self, row: Row) -> None:
        if scores := self.table.scores(row):
            cell = (self.table.beside(row) or scores)[0]
            message = f"the numbers from cell {scores[0].address} on are not a round, and are left out"
            self.body.findings.append(Finding(cell, message))


def _agreement(totals: Entries, rounds: list[SheetRound]) -> float:
    """The share of the totals that are the sums of these rounds. Zeros prove nothing."""
    sums = {name: sum(r.values[name].points for r in rounds if name in r.values) for name in totals}
    telling = [entry.points == sums[name] for name, entry in totals.items() if entry.points or sums[name]]
    return sum(telling) / len(telling) if telling else 0


def _rises(rows: list[Entries]) -> bool:
    """Whether the numbers only go up, but for a rare slip."""
    names = {name for row in rows for name in row}
    columns = [[row[name].points for row in rows if name in row and not row[name].is_dash] for name in names]
    falls = [later < earlier for column in columns for earlier, later in pairwise(column)]
    return sum(falls) <= len(falls) // 12
