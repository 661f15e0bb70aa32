"""From a note's clauses to its games, line by line."""

from itertools import pairwise

from replay.sources.notes import corrections
from replay.sources.notes.breaks import Break, break_in, starts_a_game
from replay.sources.notes.clauses import Clause, Entry
from replay.sources.notes.headings import heading_in, is_a_result, is_ranked, row_for, run_of_labels, under
from replay.sources.notes.latecomers import late_start
from replay.sources.notes.phrases import Kind, Phrase
from replay.sources.notes.rosters import name_the_numbers
from replay.sources.notes.rows import MOST_ABOVE, MOST_ROWS, NoteGame, NoteRow
from replay.sources.notes.series import PlayerLines, is_a_series
from replay.sources.notes.winners import announced
from replay.sources.notes.words import may_name
from replay.sources.sheets.findings import SheetFinding
from replay.sources.sheets.table import ScoreTable

_MOST_WORDS = 4
"""With more than these beside it, one player's number is a remark."""


class Assembly:
    """The games so far. Every clause ends in a row, or among those that a game has not used."""

    def __init__(self) -> None:
        self.games = [NoteGame()]
        self.since: list[Clause] = []
        """The clauses after the last score."""
        self.gap: Break | None = None
        """What those hold that may end the game."""
        self.heading: NoteRow | None = None
        """What those say of the next row."""
        self.label_run: list[dict[Kind, Phrase]] = []
        self.open: NoteRow | None = None
        """The last row, while more entries may join it."""
        self.series: PlayerLines | None = None

    @property
    def game(self) -> NoteGame:
        return self.games[-1]

    def finish(self) -> list[NoteGame]:
        self._scored()
        self._end_series()
        return self.games

    def add_table(self, table: ScoreTable) -> None:
        if self.game.is_begun:
            self._next_game()
        self._scored()
        self.game.table, self.open = table, None
        self.game.roster = [seat.cell._replace(text=seat.name) for seat in table.columns.seats]

    def add_line(self, clauses: list[Clause]) -> None:
        if clauses and corrections.is_meant(clauses[0], self.game):
            if not corrections.apply(clauses, self.game):
                self.since += clauses
            return
        for clause in clauses:
            if labels := run_of_labels(clause):
                self.label_run = labels
            elif not self._take(clause):
                self._aside(clause)
            elif self.open and (self.open.kind != "round" or is_a_result(self.open)):
                self._announce(clause)

    def add_owned(self, clauses: list[Clause]) -> None:
        """A line of numbers under a player's name."""
        for clause in clauses:
            if clause.entries:
                self._add_series(clause)
            else:
                self._aside(clause)

    # ---- Between the scores

    def _aside(self, clause: Clause) -> None:
        self.since.append(clause)
        if self.gap is not Break.HEADING:
            self._announce(clause)
        if gap := break_in(clause):
            self.gap, self.heading, self.open = max(gap, self.gap or gap), None, None
        if heading := heading_in(clause):
            is_more = self.heading and not self.heading.labels.keys() & heading.labels.keys()
            heading.labels |= self.heading.labels if self.heading and is_more else {}
            self.heading, self.open = heading, None
        elif clause.dealer and not clause.words and (row := self.heading or self.open):
            row.dealer = clause.dealer

    def _announce(self, clause: Clause) -> None:
        game = self.game
        if Kind.WINS not in clause.said or not game.is_begun or game.winners:
            return
        if game.rows and not game.table and is_a_result(game.rows[0]) and is_a_result(game.rows[-1]):
            game.rows[-1].winners = game.rows[-1].winners or announced(clause)
        else:
            game.winners = announced(clause)

    def _scored(self) -> None:
        """What was said since the last score is settled as part of this game."""
        if not self.game.is_begun:
            self.game.above = [*self.game.above, *self.since][-MOST_ABOVE:]
        self.game.unused += self.since
        self.since, self.gap, self.heading = [], None, None

    def _next_game(self) -> None:
        self._end_series()
        start = next((at for at, clause in enumerate(self.since) if break_in(clause)), len(self.since))
        self.game.unused += self.since[:start]
        self.games.append(NoteGame(above=self.since[max(start - 2, 0) : start], roster=self.game.roster))
        self.since = self.since[start:]

    def _end_series(self) -> None:
        if self.series:
            self.series.close()
        self.series = None

    # ---- Scores

    def _take(self, clause: Clause) -> bool:
        """Says whether the clause is part of the scores."""
        if not clause.has_values or (Kind.ELSEWHERE in clause.said and not clause.labels):
            return False
        if self.series and self._is_a_players_total(clause, self.series):
            self.series.add(clause.entries[0], clause)
            return True
        if start := late_start(clause, self.game):
            self.game.rows.append(start)
            self.open = None
            return True
        is_named = clause.entries or clause.others
        if not is_named and not name_the_numbers(clause, self.game, self.since[-MOST_ABOVE:], self.gap):
            return False
        row, round_ = row_for(clause), self.heading or self.open
        if not row.label and not clause.others and is_a_series(clause, round_):
            self._add_series(clause)
            return True
        if self.open and self._joins(row, self.open):
            self.open.join(row)
            return True
        row = under(self.heading, row) if self.heading else row
        if row.kind == "Buys":
            return self._add_buys(row)
        return not self._is_a_remark(row) and self._add_row(row)

    def _is_a_players_total(self, clause: Clause, series: PlayerLines) -> bool:
        """`Total 86`, under a player's line."""
        if Kind.TOTAL in clause.said and not clause.entries and series.last and len(clause.numbers) == 1:
            clause.entries, clause.bare = [Entry(series.last.name, clause.numbers)], []
        return (
            Kind.TOTAL in clause.said
            and len(clause.entries) == 1
            and clause.entries[0].name.text in series.filled
        )

    def _joins(self, row: NoteRow, last: NoteRow) -> bool:
        """Whether these entries go on with a list, or with a line that was broken in two."""
        (clause,) = row.clauses
        if row.entries.keys() & last.entries.keys() or row.kind not in ("round", last.kind):
            return False
        is_numbered = is_ranked(row) and (
            last.kind == "Total" or not (last.clauses[0].entries or last.others)
        )
        if row.label not in (None, last.label) and not is_numbered:
            return False
        if len(row.entries) > 1 or len(last.clauses[-1].entries) > 1:
            return not self.since and not clause.words
        return clause.words <= _MOST_WORDS and (Kind.WINS not in clause.said or last.kind == "Total")

    def _is_a_remark(self, row: NoteRow) -> bool:
        """One player's number starts a row only if little else is said. A ranking is a row of totals."""
        clause = row.clauses[-1]
        if len(row.entries) > 1 or row.others:
            return False
        is_first = is_ranked(row) and (row.number is None or row.number.value == 1) and not row.has_a_zero
        is_in_place = (self.game.is_begun and not self.gap) or Kind.MEDAL in clause.said
        if is_first and is_in_place and len(row.clauses) == 1:
            row.kind, row.labels = "Total", {}
        if row.kind == "round" and Kind.WINS in clause.said:
            return True
        if row.kind in ("Bonus", "Penalty") and clause.phrases[0].kind is Kind.ADJUSTMENT:
            counts_things = (a.kind is Kind.SCORE and may_name(b) for a, b in pairwise(clause.phrases))
            return any(counts_things)
        return clause.words > (_MOST_WORDS if row.label or row.kind != "round" else 1)

    def _add_buys(self, row: NoteRow) -> bool:
        last = next((each for each in reversed(self.game.rows) if row.label in (None, each.label)), None)
        if not last or last.kind != "round" or not row.entries.keys() <= last.entries.keys():
            return False
        for name, entry in row.entries.items():
            last.entries[name].buys = entry.buys or next(iter(entry.scores), None)
        last.clauses += row.clauses
        return True

    def _add_series(self, clause: Clause) -> None:
        for entry in clause.entries:
            if not self.series or not self.series.takes(entry.name.text) or self.gap:
                if self.game.is_begun and (self.gap or self.game.is_long or self.game.table):
                    self._next_game()
                self._end_series()
                self.series = PlayerLines(self.game, self.label_run)
            self._scored()
            self.series.add(entry, clause)
        self.open, self.label_run = None, []

    def _add_row(self, row: NoteRow) -> bool:
        self.game.continue_wilds(row)
        twin = self.game.twin_of(row)
        if starts_a_game(row, self.game, self.gap) or len(self.game.rows) > MOST_ROWS:
            self._next_game()
        elif twin and twin.label and twin.label[0] != "Contract":  # a game may have one contract twice
            return self._repeat(row, twin)
        self._end_series()
        self._scored()
        self.game.add(row)
        self.open = row
        return True

    def _repeat(self, row: NoteRow, twin: NoteRow) -> bool:
        """A round may be quoted, or be completed later. With other scores it is left unused."""
        if any(twin.scores.get(name, score) != score for name, score in row.scores.items()):
            return False
        if row.entries.keys() <= twin.entries.keys():
            message = f"{row.start.place} repeats {twin.start.place}, and is counted once"
            self.game.findings.append(SheetFinding(row.start, message))
        twin.entries, self.open, self.heading = row.entries | twin.entries, twin, None
        twin.clauses += row.clauses
        return True
