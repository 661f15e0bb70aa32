"""A game one event at a time, each with the table as it then stood."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple, cast

from notation.diagnostics import Diagnostic
from notation.events import RoundEvent
from notation.log import Line, Round
from replay.referee.checks.handlers import Watch
from replay.referee.fault import Finding
from replay.referee.live.secrets import round_as_seen_by
from replay.referee.live.snapshot import Snapshot, snapshot
from replay.referee.match.hints import true_hints
from replay.referee.match.passes import Audit
from replay.referee.match.rounds import Played
from replay.referee.match.standing import Match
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
    views = Views(game, game.rules)
    for index in range(len(game.log.rounds)):
        if viewer:
            views.judge(index)
            yield from views.seen_by(viewer)
        else:
            yield from views.whole(index)


_Spot = tuple[int, int]
_Fault = tuple[_Spot, Diagnostic]
Focus = Mapping[_Spot, Collection[str]]
"""The events after which the table is wanted, by line number and index, each with the players for `may`.

Any other step keeps the table of the step before it, unless the round is ending or a hand is in doubt.
"""


class Views:
    """A game that is judged once, round by round, and seen from any side. No `Focus` gives every table."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self._game, self._rules, self._audit = game, rules, Audit(game, rules)
        self._hints = cache(partial(true_hints, game))
        self._shadows: dict[str, Audit] = {}
        self._judged: _Judged

    def judge(self, index: int, watch: Watch | None = None) -> Played:
        """Goes on to the next round, whose index must be given."""
        round_, match = self._game.log.rounds[index], self._audit.match
        before = match.copy()
        played, findings = self._audit.play(index, watch)
        if index == 0:
            findings = match.player_count() + match.findings + findings
        faults = [self._fault(finding, round_, played.report) for finding in findings]
        self._judged = _Judged(index, before, played.report, faults)
        return played

    def whole(self, index: int, focus: Focus | None = None) -> list[Step]:
        """Judges the next round, and gives its steps with every card that is recorded."""
        film = _Film(self._game.log.rounds[index], focus)
        played = self.judge(index, film.take)
        return film.steps(played, self._judged)

    def seen_by(self, viewer: str, focus: Focus | None = None) -> list[Step]:
        """The round that was last judged, played again without the cards that the viewer could not see."""
        log, index = self._game.log, self._judged.number
        if viewer not in self._shadows:
            own = replace(self._game, log=replace(log, rounds=[*log.rounds]))
            self._shadows[viewer] = Audit(own, self._rules)
        shadow = self._shadows[viewer]
        shadow.rounds[index] = round_as_seen_by(viewer, log.rounds[index])
        shadow.match.go_on_from(self._judged.before)
        played, _ = shadow.play(index, (film := _Film(shadow.rounds[index], focus)).take)
        return film.steps(played, self._judged)

    def _fault(self, finding: Finding, round_: Round, report: RoundReport) -> _Fault:
        spot = max((finding.line.number, finding.event), (round_.heading.number, 0))
        true = self._hints().applied_to(finding) if finding.fault.allowed_by else finding
        return spot, true.diagnostic(self._game.log, report.round)


class _Judged(NamedTuple):
    number: int
    """Of the rounds before it."""
    before: Match
    """The seats, the deal and the totals, which everybody knows."""
    report: RoundReport
    faults: list[_Fault]


class _Film:
    """The tables of one round."""

    def __init__(self, round_: Round, focus: Focus | None) -> None:
        self._heading, self._focus = round_.heading, focus
        self._moments: list[tuple[Line, int, Snapshot]] = []

    def take(self, table: Table, line: Line, event: int) -> None:
        moments, focus = self._moments, self._focus
        if line is self._heading:
            moments.clear()
        if focus is None:
            seen = snapshot(table)
        elif (spot := (line.number, event)) in focus or not moments or _is_eventful(table):
            seen = snapshot(table, focus.get(spot, ()))
        else:
            seen = moments[-1][2]
        moments.append((line, event, seen))

    def steps(self, played: Played, judged: _Judged) -> list[Step]:
        report, faults = judged.report, self._placed(judged.faults)
        found = [
            Step(
                report,
                line,
                event,
                cast(RoundEvent, line.events[event]),
                table,
                faults.get((line.number, event), ()),
            )
            for line, event, table in self._moments
        ]
        last, asked = found[-1], None if self._focus is None else ()
        closing = snapshot(played.opening.table, asked) if report.ended else last.table
        return [*found, Step(report, last.line, last.index, None, closing, faults.get(None, ()))]

    def _placed(self, faults: list[_Fault]) -> dict[_Spot | None, tuple[Diagnostic, ...]]:
        """A fault that is at none of the events goes to the closing step, under `None`."""
        spots = {(line.number, event) for line, event, _ in self._moments} if faults else set()
        placed: dict[_Spot | None, list[Diagnostic]] = {}
        for spot, fault in faults:
            placed.setdefault(spot if spot in spots else None, []).append(fault)
        return {spot: tuple(found) for spot, found in placed.items()}


def _is_eventful(table: Table) -> bool:
    """The pack is no longer counted once a hand is in doubt."""
    return bool(table.finish.out or table.finish.over) or not table.pack.counted


def last_table(game: Game, rules: Rules) -> Snapshot:
    """The table after a game's last line, with every fault on the way recovered from."""
    audit = Audit(game, rules)
    rounds = [audit.play(index) for index in range(len(game.log.rounds))]
    played, _ = rounds[-1]
    return snapshot(played.opening.table)
