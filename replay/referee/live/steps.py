"""A game one event at a time, each with the table as it then stood."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from notation.diagnostics import Diagnostic
from notation.events import Event
from notation.log import Line, Round
from replay.referee.live.snapshot import Snapshot, as_seen_by, snapshot
from replay.referee.match.passes import Audit
from replay.referee.report import RoundReport
from replay.referee.state.table import Table
from replay.sources.games import Game


@dataclass(frozen=True, slots=True)
class Step:
    """An event and its outcome. Each round starts with its `RoundStart`, and ends with a step without one."""

    round: RoundReport
    """The round that it belongs to, with that round's scores."""
    line: Line
    index: int
    """Which of the line's events it is."""
    event: Event | None
    """`None` for the step that closes a round."""
    table: Snapshot
    """After the event."""
    faults: tuple[Diagnostic, ...]

    @property
    def player(self) -> str | None:
        return self.line.player if self.event else None


def steps(game: Game, viewer: str | None = None) -> Iterator[Step]:
    """The steps of a readable game. With a viewer, events and tables hold only what that player saw.

    Scores and faults are always those of the whole record, and every viewer gets the same number of steps.
    """
    if game.rules is None:
        return
    audit = Audit(game, game.rules)
    shadow = Audit(_as_seen(game, viewer), game.rules) if viewer else None
    for index, round_ in enumerate(game.log.rounds):
        moments = _Moments()
        played, findings = audit.play(index, None if shadow else moments.take)
        last_table = (shadow.play(index, moments.take)[0] if shadow else played).opening.table
        if index == 0:
            findings = audit.match.player_count() + audit.match.findings + findings
        spots = {(line.number, event) for line, event, _ in moments}
        faults: dict[tuple[int, int] | None, list[Diagnostic]] = {}
        for finding in findings:
            spot = max((finding.line.number, finding.event), (round_.heading.number, 0))
            diagnostic = finding.diagnostic(game.log.source, played.report.round)
            faults.setdefault(spot if spot in spots else None, []).append(diagnostic)
        for line, event, table in moments:
            found = tuple(faults.get((line.number, event), ()))
            yield Step(played.report, line, event, line.events[event], table, found)
        closing = snapshot(last_table) if played.report.ended else moments[-1][2]
        yield Step(played.report, moments[-1][0], moments[-1][1], None, closing, tuple(faults.get(None, ())))


class _Moments(list[tuple[Line, int, Snapshot]]):
    def take(self, table: Table, line: Line, event: int) -> None:
        self.append((line, event, snapshot(table)))


def _as_seen(game: Game, viewer: str) -> Game:
    rounds = [Round(r.heading, [as_seen_by(viewer, line) for line in r.lines]) for r in game.log.rounds]
    return replace(game, log=replace(game.log, rounds=rounds))
