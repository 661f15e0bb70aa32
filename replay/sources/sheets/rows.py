"""What each row of a table is: a round, totals, the winner, or something beside the game."""

import re
from itertools import product

from notation.grid.cells import GridCell, GridRow
from notation.words import quoted
from replay.rules.ruleset import Rules
from replay.sources.sheets.asides import buys_in, read_asides, settle_brackets
from replay.sources.sheets.body import Body, SheetEntries, SheetEntry, SheetRound
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.findings import SheetCode, SheetFinding, Unread
from replay.sources.sheets.labels import round_numbers
from replay.sources.sheets.row_kinds import round_rows, row_meaning, rows_apart
from replay.sources.sheets.sums import (
    adds_up,
    is_ranking,
    only_rise,
    share_of_sums,
    share_repeated,
    tied_leaders,
)
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.winners import ranked_first, winners_in, winners_under
from replay.sources.sheets.words import ASIDES, Meaning, leading_meaning

_STALEMATE = re.compile(r"stalemate|no ?(?:body|one) (?:went )?out", re.IGNORECASE)
_MOST_WINS = 9


def read_rows(table: ScoreTable, rules: Rules) -> Body:
    return _RowReader(table, rules).read()


class _RowReader:
    def __init__(self, table: ScoreTable, rules: Rules) -> None:
        self.table, self.rules, self.body = table, rules, Body()
        rows = round_rows(table)
        self.numbers = dict(
            zip(map(id, rows), round_numbers(table, rows, rules, self.body.findings), strict=True)
        )
        self.rises = only_rise([self._entries(row) for row in rows])
        self.is_labelled = any(self.numbers.values())
        self.footnotes = {id(row) for row in rows_apart(table, rows)}
        self.early_totals: list[SheetEntries] = []
        self.ranked_first: dict[str, GridCell] = {}
        self.has_rows_of_buys = sum(row_meaning(table, row) is Meaning.BUYS for row in table.body) > 1

    def read(self) -> Body:
        rows = self.table.body
        for at, row in enumerate(rows):
            if self._is_tiebreak(row):
                self.body.tiebreak = self._round(row, 0)
                self._refuse_text(row, None)
            elif id(row) not in self.numbers:
                self._other_row(row)
            elif self._has_the_wrong_label(row):
                self._add_unlabelled_totals(row)
            elif (number := self.numbers[id(row)]) is not None:
                self._add_round(row, number)
            else:
                self._unlabelled_row(row, rows[:at], rows[at + 1 :])
        rounds = self.body.rounds
        played = [at for at, round_ in enumerate(rounds) if round_.values]
        self.body.rounds = rounds[played[0] : played[-1] + 1] if played else []
        settle_brackets(self.table, self.body.rounds)
        if played:
            self.body.rounds[-1].totals += self.early_totals
        self.body.winners = self.body.winners or winners_under(self.table) or self.ranked_first
        return self.body

    @property
    def _played(self) -> list[SheetRound]:
        return [round_ for round_ in self.body.rounds if round_.values]

    def _entries(self, row: GridRow) -> SheetEntries:
        values = [
            (seat.name, row[seat.column], value_of(row[seat.column].text))
            for seat in self.table.columns.seats
        ]
        return {
            name: SheetEntry(cell, v.points or 0, v.kind == "out")
            for name, cell, v in values
            if v.kind in ("number", "out")
        }

    def _beside(self, row: GridRow) -> SheetEntries:
        found = {}
        for seat in self.table.columns.seats:
            if seat.totals is not None and (value := value_of(row[seat.totals].text)).kind == "number":
                found[seat.name] = SheetEntry(row[seat.totals], value.points or 0)
            elif (total := value_of(row[seat.column].text).total) is not None:
                found[seat.name] = SheetEntry(row[seat.column], total)
        return found

    def _round(self, row: GridRow, number: int) -> SheetRound:
        cells = {seat.name: row[seat.column] for seat in self.table.columns.seats}
        label = (self.table.beside(row) or list(cells.values()))[0]
        remarks = (
            cell
            for cell in row
            if (self.rules.stalemates or self.rules.empty_stock == "ends") and _STALEMATE.search(cell.text)
        )
        round_ = SheetRound(
            number, label, cells, self._entries(row), self._beside(row), stalemate=next(remarks, None)
        )
        read_asides(self.table, row, round_, self.body)
        return round_

    def _is_tiebreak(self, row: GridRow) -> bool:
        """Whether a row is called a tiebreak, or follows the last round and has only the tied leaders."""
        played, entries = self._played, self._entries(row)
        if not played or not entries:
            return False
        labels = [leading_meaning(cell.text) for cell in self.table.beside(row)]
        is_over = played[-1].number == self.rules.rounds
        if Meaning.TIEBREAK in labels:
            return is_over or not self.table.label(row)
        if not is_over or id(row) not in self.numbers or is_ranking(entries) or self.body.tiebreak:
            return False
        tied = tied_leaders(played, lambda numbers: numbers[-1] if self.rises else sum(numbers))
        is_totals = max(share_of_sums(entries, played), share_repeated(entries, played) * self.rises) > 0.5
        return (
            len(tied) > 1 and {name for name, e in entries.items() if not e.is_dash} <= tied and not is_totals
        )

    def _has_the_wrong_label(self, row: GridRow) -> bool:
        """Totals may stand in the row of a round that was never played."""
        entries, played = self._entries(row), self._played
        is_whole = len(entries) == len(self.table.names) and _nobody_out(entries)
        is_labelled = self.numbers[id(row)] is not None and len(played) > 2 and not self.rises
        return is_labelled and is_whole and share_of_sums(entries, played) > 0.5

    def _add_round(self, row: GridRow, number: int) -> None:
        self.body.rounds.append(self._round(row, number))
        self.ranked_first = {} if self.table.scores(row) else self.ranked_first
        self._refuse_text(row, number)

    def _refuse_text(self, row: GridRow, number: int | None) -> None:
        for seat in self.table.columns.seats:
            for cell in [row[at] for at in (seat.column, seat.totals) if at is not None]:
                if value_of(cell.text).kind == "text":
                    message = f"{seat.name} has {quoted(cell.text)} in {cell.place}, which is no score"
                    help = "write a whole number, a dash for 0, `sat out`, `left`, or nothing if not known"
                    self.body.findings.append(
                        SheetFinding(cell, message, SheetCode.BAD_CELL, help, number, seat.name)
                    )

    def _other_row(self, row: GridRow) -> None:
        meaning, entries, played = row_meaning(self.table, row), self._entries(row), self._played
        has_numbers = any(not entry.is_dash for entry in entries.values())
        may_announce = meaning in (Meaning.WINNER, Meaning.ASIDE, None) or (
            meaning is Meaning.TOTAL and not has_numbers  # `Result`
        )
        if may_announce and played and (winners := winners_in(self.table, row)):
            self.body.winners = winners
        elif (
            meaning is Meaning.CARRIED and played and all(entries.keys().isdisjoint(r.values) for r in played)
        ):
            played[-1].starts |= entries
        elif meaning is Meaning.TOTAL or (meaning is Meaning.CARRIED and played):
            self._add_totals(row)
        elif meaning is Meaning.CARRIED:
            self.body.carried = entries | self._beside(row)
        elif meaning is Meaning.BUYS and played and self.has_rows_of_buys:
            played[-1].buys |= buys_in({seat.name: row[seat.column] for seat in self.table.columns.seats})
        elif meaning is Meaning.RANK and played:
            self.ranked_first = ranked_first(self.table, row)
        elif meaning in (Meaning.BONUS, Meaning.PENALTY) and played and not self.rises:
            signed = {
                n: e._replace(points=-abs(e.points)) if meaning is Meaning.BONUS else e
                for n, e in entries.items()
            }
            self._adjust({name: entry for name, entry in signed.items() if entry.points})
        elif has_numbers:
            self._leave_out(row)

    def _adjust(self, extras: SheetEntries) -> None:
        """A total that stands above a bonus need not have it in it."""
        played = self._played
        rows = [row for round_ in played for row in (round_.values, *round_.adjustments)]
        for totals, name in product(played[-1].totals, extras):
            if name in totals and totals[name].points == sum(row[name].points for row in rows if name in row):
                del totals[name]
        played[-1].adjustments.append(extras)

    def _add_totals(self, row: GridRow) -> None:
        totals = {
            name: entry for name, entry in self._entries(row).items() if not entry.is_dash
        } | self._beside(row)
        played = self._played
        if totals:
            self._refuse_text(row, played[-1].number if played else None)
        if tiebreak := self.body.tiebreak:  # the table may have added its points, which decide nothing
            totals = {n: e for n, e in totals.items() if share_of_sums({n: e}, [*played, tiebreak]) < 1}
        # A formula that takes in the total row above it gives twice the sums.
        if played and played[-1].totals and share_of_sums(totals, played * 2) > 0.5:
            self._leave_out(row)
        elif totals and not self._sums_one_part(totals):
            (played[-1].totals if played else self.early_totals).append(totals)

    def _sums_one_part(self, totals: SheetEntries) -> bool:
        """Whether a subtotal adds up only the rounds since the last one."""
        played = self._played
        start = max((at + 1 for at, round_ in enumerate(played[:-1]) if round_.totals), default=0)
        return share_of_sums(totals, played[start:]) > max(share_of_sums(totals, played), 0.5)

    def _unlabelled_row(self, row: GridRow, before: list[GridRow], after: list[GridRow]) -> None:
        rounds, entries = self.body.rounds, self._entries(row)
        later = [each for each in after if id(each) in self.numbers]
        ahead = next(filter(None, (self.numbers[id(each)] for each in later)), None)
        number = rounds[-1].number + 1 if rounds else max((ahead or 1) - 1, 1)
        is_last = not any(self.table.scores(each) and not is_ranking(self._entries(each)) for each in later)
        goes_on = number <= self.rules.rounds and _is_like_a_round(entries) and not self.table.beside(row)
        has_no_place = number == ahead or (ahead is None and not goes_on and self._is_closed(before, after))
        if self._ends_with_totals(entries, number) if is_last else self._is_subtotal(entries):
            self._add_unlabelled_totals(row)
        elif has_no_place or (self._played and is_ranking(entries)):
            self._leave_out(row)
        elif ahead is None and number > self.rules.rounds and not self.rises and _nobody_out(entries):
            self._add_unlabelled_totals(row)
        elif ahead is None and number > self.rules.rounds and self.is_labelled:
            self._leave_out(row)
        else:
            self._add_round(row, number)
            if self.is_labelled and ahead is None:
                self._say(row, f"have no label, and are read as round {number}")

    def _is_subtotal(self, entries: SheetEntries) -> bool:
        """A round may repeat or add up those above it by chance, so between rounds it takes more."""
        played = self._played
        if self.is_labelled:
            return share_of_sums(entries, played) > 0.5 or share_repeated(entries, played) == 1
        if self.rises or len(played) < 2:
            return False
        has_spare_rows = len(self.numbers) > self.rules.rounds
        return (has_spare_rows or _nobody_out(entries)) and share_of_sums(entries, played) > 0.5

    def _ends_with_totals(self, entries: SheetEntries, number: int) -> bool:
        """Whether the last row holds totals, and is not round `number`."""
        played = self._played
        if len(played) < (1 if self.is_labelled else 2):
            return False
        repeated = share_repeated(entries, played)
        if number > self.rules.rounds and repeated >= 0.5:
            return True
        if self.is_labelled and repeated > 0.5:
            return True
        if len(played) > 1 and only_rise([round_.values for round_ in played]):
            all_may_go_out = number == self.rules.rounds and self.rules.holds_melds
            if repeated == 1 and not all_may_go_out:
                return True
            if self.rises:
                return share_of_sums(entries, played) == 1 and (self.is_labelled or len(played) > 2)
        return adds_up(entries, played)

    def _add_unlabelled_totals(self, row: GridRow) -> None:
        if not any(round_.totals for round_ in self.body.rounds):
            self._say(row, "are read as totals, not as a round")
        self._add_totals(row)

    def _is_closed(self, before: list[GridRow], after: list[GridRow]) -> bool:
        """Whether the game's only total row stands above, so that what follows is no round."""
        played = self._played
        if not played or not played[-1].totals or any(round_.totals for round_ in played[:-1]):
            return False
        labels = [cell.text.casefold() for row in before for cell in self.table.beside(row)]
        goes_on = any(re.match("sub|half|running|zwischen", label) for label in labels)
        more_totals = any(row_meaning(self.table, row) is Meaning.TOTAL for row in after)
        is_labelled = self.is_labelled or any(row_meaning(self.table, row) for row in before)
        return is_labelled and not goes_on and not more_totals

    def _leave_out(self, row: GridRow) -> None:
        """Numbers that are neither a round nor totals. Above the last totals they may belong in them."""
        entries = self._entries(row)
        is_aside = row_meaning(self.table, row) in (*ASIDES, Meaning.WINNER, Meaning.TOTAL)
        is_harmless = is_aside and not _is_like_a_round(entries)
        is_closed = bool(self._played and self._played[-1].totals) or id(row) in self.footnotes
        could_count = not (is_harmless or is_closed or is_ranking(entries))
        names = tuple(name for name, entry in entries.items() if entry.points)
        first, *_ = cells = [*self.table.beside(row), *self.table.scores(row)]
        whole = first._replace(text=" ".join(cell.text for cell in cells))
        self.body.unread.append(Unread(whole, could_count and bool(names), names))

    def _say(self, row: GridRow, reading: str) -> None:
        if scores := self.table.scores(row):
            cell = (self.table.beside(row) or scores)[0]
            self.body.findings.append(SheetFinding(cell, f"the numbers from {scores[0].place} on {reading}"))


def _nobody_out(entries: SheetEntries) -> bool:
    return all(entry.points > 0 for entry in entries.values())


def _is_like_a_round(entries: SheetEntries) -> bool:
    """Somebody goes out, and somebody has more points than a count of wins would be."""
    return not _nobody_out(entries) and max(entry.points for entry in entries.values()) > _MOST_WINS
