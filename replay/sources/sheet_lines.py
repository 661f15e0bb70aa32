"""A sheet's rounds as the lines of a log."""

from collections.abc import Iterator

from notation.events import Adjust, Join, RoundStart, Scores, Totals, Winner
from notation.log import Line, Round
from replay.sources.sheet_rows import Body, Entries, Entry, SheetRound
from replay.sources.sheet_seats import Seating
from replay.sources.sheet_source import SheetSource


class RoundWriter:
    def __init__(self, source: SheetSource, body: Body, seating: Seating) -> None:
        self.source, self.body, self.seating = source, body, seating
        self.standing: dict[str, int | None] = {}
        """In running totals, what a dash repeats."""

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
        carried = {name: entry for name, entry in carried.items() if 0 in self.seating.present.get(name, ())}
        self.standing = {name: entry.points for name, entry in carried.items()}
        if carried and first.number > 1:
            heading = self.source.line(RoundStart(number=first.number - 1), next(iter(carried.values())).cell)
            yield Round(heading, [*self._listing(Totals, carried)])
        else:
            joins = [(name, Join(points=entry.points)) for name, entry in carried.items() if entry.points]
            self.seating.moves.setdefault(0, []).extend(joins)

    def _round(self, at: int, round_: SheetRound) -> Round:
        heading = self.source.line(RoundStart(number=round_.number), round_.label)
        moves = self.seating.moves.get(at, [])
        lines = [self.source.line(move, round_.cells[name], name) for name, move in moves]
        self.standing |= {name: move.points or 0 for name, move in moves if isinstance(move, Join)}
        values, beside = (self._present(at, entries) for entries in (round_.values, round_.beside))
        if self.seating.holds == "totals":
            beside = self._running(at, values)
        else:
            lines += self._scores(values, [self._present(at, row) for row in round_.adjustments])
            beside = {
                name: e for name, e in beside.items() if all(name not in row for row in round_.adjustments)
            }
        lines += self._totals(at, [beside, *round_.totals])
        return Round(heading, lines)

    def _present(self, at: int, entries: Entries) -> Entries:
        return {name: entry for name, entry in entries.items() if at in self.seating.present.get(name, ())}

    def _running(self, at: int, values: Entries) -> Entries:
        totals = {}
        for name in self._present(
            at, {name: Entry(cell, 0) for name, cell in self.body.rounds[at].cells.items()}
        ):
            entry = values.get(name)
            if entry is None:
                self.standing[name] = None
            elif not entry.is_dash:
                self.standing[name], totals[name] = entry.points, entry
            elif (
                total := self.standing.get(name, 0 if self.body.rounds[0].number <= 1 else None)
            ) is not None:
                totals[name] = entry._replace(points=total)
        return totals

    def _scores(self, scores: Entries, adjustments: list[Entries]) -> Iterator[Line]:
        for row in adjustments:
            for name, extra in row.items():
                yield self.source.line(Adjust(points=extra.points), extra.cell, name)
                if name in scores:
                    scores[name] = scores[name]._replace(points=scores[name].points + extra.points)
        yield from self._listing(Scores, scores)

    def _totals(self, at: int, rows: list[Entries]) -> Iterator[Line]:
        """A total that only repeats the one above it is said once."""
        seated = {name for name, span in self.seating.present.items() if span.start <= at}
        first: Entries = {}
        differing: Entries = {}
        for name, entry in ((name, entry) for row in rows for name, entry in row.items() if name in seated):
            if first.setdefault(name, entry).points != entry.points:
                differing[name] = entry
        yield from self._listing(Totals, first)
        yield from self._listing(Totals, differing)

    def _listing(self, kind: type[Scores] | type[Totals], entries: Entries) -> Iterator[Line]:
        if entries:
            event = kind(points=tuple((name, entry.points) for name, entry in entries.items()))
            yield self.source.listing(event, {name: entry.cell for name, entry in entries.items()})
