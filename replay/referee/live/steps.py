"""A game one event at a time, each with the table as it then stood."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple, cast

from notation.diagnostics import Diagnostic
from notation.events import RoundEvent
from notation.log import Line
from replay.referee.live.secrets import round_as_seen_by
from replay.referee.live.snapshot import Snapshot, snapshot
from replay.referee.match.hints import true_hints
from replay.referee.match.passes import Audit
from replay.referee.report import RoundReport
from replay.referee.state.table import Table
from replay.rules.games import Game
from replay.rules.ruleset import Rules


@dataclass(frozen=True, slots=True)
class Step:
    """An event and its outcome. Each round starts with its `RoundStart`, and ends with a step without one."""

    round: RoundReport
    """The round that it belongs to, with that round's scores."""
    line: Line
    index: int
    """Which of the line's events it is."""
    event: RoundEvent | None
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
    hints = cache(partial(true_hints, game))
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
            true = hints().applied_to(finding) if finding.fault.allowed_by else finding
            diagnostic = true.diagnostic(game.log, played.report.round)
            faults.setdefault(spot if spot in spots else None, []).append(diagnostic)
        for line, event, table in moments:
            found = tuple(faults.get((line.number, event), ()))
            yield Step(played.report, line, event, cast(RoundEvent, line.events[event]), table, found)
        last = moments[-1]
        closing = snapshot(last_table) if played.report.ended else last.table
        yield Step(played.report, last.line, last.event, None, closing, tuple(faults.get(None, ())))


class _Moment(NamedTuple):
    line: Line
    event: int
    table: Snapshot


class _Moments(list[_Moment]):
    def take(self, table: Table, line: Line, event: int) -> None:
        self.append(_Moment(line, event, snapshot(table)))


def _as_seen(game: Game, viewer: str) -> Game:
    rounds = [round_as_seen_by(viewer, round_) for round_ in game.log.rounds]
    return replace(game, log=replace(game.log, rounds=rounds))


def last_table(game: Game, rules: Rules) -> Snapshot:
    """The table after a game's last line, with every fault on the way recovered from."""
    audit = Audit(game, rules)
    rounds = [audit.play(index) for index in range(len(game.log.rounds))]
    played, _ = rounds[-1]
    return snapshot(played.opening.table)
