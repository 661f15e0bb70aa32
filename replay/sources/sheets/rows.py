"""What each row of a table is: a round, totals, the winner, or something beside the game."""

import re

from notation.words import quoted
from replay.rules.ruleset import Rules
from replay.sources.sheets.body import Body, Entries, Entry, SheetRound
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.findings import Finding, SheetCode
from replay.sources.sheets.labels import round_numbers
from replay.sources.sheets.seats import Row
from replay.sources.sheets.sums import adds_up, is_ranking, only_rise, share_of_sums, share_repeated
from replay.sources.sheets.tables import Table
from replay.sources.sheets.winners import winners_in, winners_under
from replay.sources.sheets.words import Label, Topic, names_a_round, topic_of

_NOT_ROUNDS = (Topic.TIEBREAK, Topic.CARRIED, Topic.ASIDE, Topic.WINNER, Topic.BONUS, Topic.PENALTY)
_FINAL = re.compile(
    r"final(?: round| hand)?", re.IGNORECASE
)  # the last round or the totals: the numbers tell
_STALEMATE = re.compile(r"stalemate|no ?(?:body|one) (?:went )?out", re.IGNORECASE)


def row_topic(table: Table, row: Row) -> Topic | None:
    """What a row is, if its label says that it is no round."""
    texts = [cell.text for cell in table.beside(row) if not _FINAL.fullmatch(cell.text)]
    topics = [topic_of(text) or topic_of(text.partition(":")[0]) for text in texts]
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
        self.rises = only_rise([self._entries(row) for row in rows])
        self.is_labelled = any(self.numbers.values())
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
        self.body.winners = self.body.winners or winners_under(self.table)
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
                    help = "write a whole number, a dash for 0, `sat out`, `left`, or nothing if not known"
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
        elif topic in (Topic.WINNER, None) and played and (winners := winners_in(self.table, row)):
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
        # A formula that takes in the total row above it gives twice the sums.
        if played and played[-1].totals and share_of_sums(totals, played * 2) > 0.5:
            self._leave_out(row)
        elif totals and not self._sums_one_part(totals):
            (played[-1].totals if played else self.early_totals).append(totals)

    def _sums_one_part(self, totals: Entries) -> bool:
        """Whether a subtotal adds up only the rounds since the last one."""
        played = self._played
        start = max((at + 1 for at, round_ in enumerate(played[:-1]) if round_.totals), default=0)
        return share_of_sums(totals, played[start:]) > max(share_of_sums(totals, played), 0.5)

    def _unlabelled_row(self, row: Row, before: list[Row], after: list[Row]) -> None:
        rounds, entries = self.body.rounds, self._entries(row)
        later = [each for each in after if id(each) in self.numbers]
        ahead = next(filter(None, (self.numbers[id(each)] for each in later)), None)
        number = rounds[-1].number + 1 if rounds else max((ahead or 1) - 1, 1)
        is_last = not any(self.table.scores(each) and not is_ranking(self._entries(each)) for each in later)
        has_no_place = number == ahead or (ahead is None and self._is_closed(before, after))
        if self._ends_with_totals(entries, number) if is_last else self._is_subtotal(entries):
            self._add_unlabelled_totals(row)
        elif has_no_place or (self._played and is_ranking(entries)):
            self._leave_out(row)
        elif ahead is None and number > self.rules.rounds and not self.rises and _nobody_out(entries):
            self._add_unlabelled_totals(row)
        else:
            self._add_round(row, number)
            if self.is_labelled and ahead is None:
                self._say(row, f"have no label, and are read as round {number}")

    def _is_subtotal(self, entries: Entries) -> bool:
        """A round may repeat or add up those above it by chance, so between rounds it takes more."""
        played = self._played
        if self.is_labelled:
            return share_of_sums(entries, played) > 0.5 or share_repeated(entries, played) == 1
        if self.rises or len(played) < 2:
            return False
        has_spare_rows = len(self.numbers) > self.rules.rounds
        return (has_spare_rows or _nobody_out(entries)) and share_of_sums(entries, played) > 0.5

    def _ends_with_totals(self, entries: Entries, number: int) -> bool:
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
            all_may_go_out = number == self.rules.rounds and not self.rules.has_contracts
            if repeated == 1 and not all_may_go_out:
                return True
            if self.rises:
                return share_of_sums(entries, played) == 1 and (self.is_labelled or len(played) > 2)
        return adds_up(entries, played)

    def _add_unlabelled_totals(self, row: Row) -> None:
        if not any(round_.totals for round_ in self.body.rounds):
            self._say(row, "are read as totals, not as a round")
        self._add_totals(row)

    def _is_closed(self, before: list[Row], after: list[Row]) -> bool:
        """Whether the game's only total row stands above, so that what follows is no round."""
        played = self._played
        totalled = [round_ for round_ in played if round_.totals]
        labels = [cell.text.casefold() for row in before for cell in self.table.beside(row)]
        goes_on = any(re.match("sub|half|running|zwischen", label) for label in labels)
        more_totals = any(row_topic(self.table, row) is Topic.TOTAL for row in after)
        is_labelled = self.is_labelled or any(row_topic(self.table, row) for row in before)
        return is_labelled and bool(played) and totalled == played[-1:] and not goes_on and not more_totals

    def _leave_out(self, row: Row) -> None:
        self._say(row, "are not a round, and are left out")

    def _say(self, row: Row, reading: str) -> None:
        if scores := self.table.scores(row):
            cell = (self.table.beside(row) or scores)[0]
            self.body.findings.append(
                Finding(cell, f"the numbers from cell {scores[0].address} on {reading}")
            )


def _nobody_out(entries: Entries) -> bool:
    return all(entry.points > 0 for entry in entries.values())
