"""A sheet's rounds as the lines of a log."""

from collections.abc import Iterator
from typing import TypeVar

from notation.events import Adjust, BuyCounts, Dealer, Join, RoundStart, Scores, Stalemate, Totals, Winner
from notation.log import Line, Round
from replay.sources.sheets.attendance import Attendance
from replay.sources.sheets.body import Body, SheetEntries, SheetEntry, SheetRound
from replay.sources.sheets.source import SheetSource

T = TypeVar("T")


class RoundWriter:
    def __init__(self, source: SheetSource, body: Body, attendance: Attendance) -> None:
        self.source, self.body, self.attendance = source, body, attendance
        start = 0 if body.rounds[0].number <= 1 else None
        self.standing: dict[str, int | None] = dict.fromkeys(attendance.present, start)
        """Each total so far, which in running totals is what a dash repeats."""

    def rounds(self) -> list[Round]:
        body = self.body
        rounds = [*self._carried(), *(self._round(at, round_) for at, round_ in enumerate(body.rounds))]
        if body.tiebreak:
            heading = self.source.line(RoundStart(tiebreak=True), body.tiebreak.label)
            rounds.append(Round(heading, [*self._listing(Scores, body.tiebreak.values)]))
        if body.winners:
            rounds[-1].lines.append(self.source.listing(Winner(names=tuple(body.winners)), body.winners))
        return rounds

    def _carried(self) -> Iterator[Round]:
        """Totals brought forward are those of the round before, or in round 1 a handicap."""
        carried, first = self.body.carried, self.body.rounds[0]
        carried = {
            name: entry for name, entry in carried.items() if 0 in self.attendance.present.get(name, ())
        }
        self.standing |= {name: entry.points for name, entry in carried.items()}
        if carried and first.number > 1:
            heading = self.source.line(RoundStart(number=first.number - 1), next(iter(carried.values())).cell)
            yield Round(heading, [*self._listing(Totals, carried)])
        else:
            joins = [(name, Join(points=entry.points)) for name, entry in carried.items() if entry.points]
            self.attendance.moves.setdefault(0, []).extend(joins)

    def _round(self, at: int, round_: SheetRound) -> Round:
        heading = self.source.line(RoundStart(number=round_.number), round_.label)
        moves = self.attendance.moves.get(at, [])
        lines = [self.source.line(move, round_.cells[name], name) for name, move in moves]
        self.standing |= {name: move.points or 0 for name, move in moves if isinstance(move, Join)}
        if round_.dealer:
            lines.append(self.source.line(Dealer(name=round_.dealer[0]), round_.dealer[1]))
        if buys := self._present(at, round_.buys):
            counts = BuyCounts(counts=tuple((name, entry.points) for name, entry in buys.items()))
            lines.append(self.source.listing(counts, {name: entry.cell for name, entry in buys.items()}))
        if round_.stalemate:
            lines.append(self.source.line(Stalemate(), round_.stalemate))
        seated = {name for name, span in self.attendance.present.items() if span.start <= at}
        below = {name: entry for row in round_.totals for name, entry in row.items() if name in seated}
        read = self._from_totals if self.attendance.holds == "totals" else self._from_scores
        return Round(heading, [*lines, *read(at, round_, below)])

    def _present(self, at: int, entries: dict[str, T]) -> dict[str, T]:
        return {name: entry for name, entry in entries.items() if at in self.attendance.present.get(name, ())}

    def _from_totals(self, at: int, round_: SheetRound, below: SheetEntries) -> Iterator[Line]:
        """Where the total row is not the last running total, the score between the two shows it up."""
        before, totals = dict(self.standing), {}
        for name, cell in self._present(at, round_.cells).items():
            entry = round_.values.get(name)
            if entry is None or not entry.is_dash:
                self.standing[name] = entry.points if entry else None
            if entry and (total := self.standing.get(name)) is not None:
                totals[name] = SheetEntry(cell, total)
        scores = {
            name: entry._replace(points=entry.points - earlier)
            for name, entry in totals.items()
            if below.get(name, entry).points != entry.points and (earlier := before.get(name)) is not None
        }
        yield from self._listing(Scores, scores)
        yield from self._listing(Totals, totals | _that_differ(below, totals))

    def _from_scores(self, at: int, round_: SheetRound, below: SheetEntries) -> Iterator[Line]:
        scores, beside = self._present(at, round_.values), self._present(at, round_.beside)
        for name, extra in (pair for row in round_.adjustments for pair in self._present(at, row).items()):
            yield self.source.line(Adjust(points=extra.points), extra.cell, name)
            beside.pop(name, None)
            if name in scores:
                scores[name] = scores[name]._replace(points=scores[name].points + extra.points)
        self.standing |= {name: (self.standing.get(name) or 0) + e.points for name, e in scores.items()}
        # A round has one total for each player: of two that differ, the one that may be wrong.
        doubtful = {n: e for n, e in below.items() if n not in beside or e.points != self.standing.get(n)}
        yield from self._listing(Scores, scores)
        yield from self._listing(Totals, beside | _that_differ(doubtful, beside))

    def _listing(self, kind: type[Scores] | type[Totals], entries: SheetEntries) -> Iterator[Line]:
        if entries:
            event = kind(points=tuple((name, entry.points) for name, entry in entries.items()))
            yield self.source.listing(event, {name: entry.cell for name, entry in entries.items()})


def _that_differ(entries: SheetEntries, others: SheetEntries) -> SheetEntries:
    return {name: e for name, e in entries.items() if name not in others or others[name].points != e.points}
