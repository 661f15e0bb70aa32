"""A game one event at a time, each with the table as it then stood."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from operator import attrgetter
from typing import NamedTuple

from notation.diagnostics import Diagnostic
from notation.events import Event
from notation.log import Line, Round
from replay.referee.fault import Finding
from replay.referee.live.secrets import round_as_seen_by
from replay.referee.live.snapshot import Snapshot, snapshot
from replay.referee.match.hints import true_hints
from replay.referee.match.passes import Audit
from replay.referee.match.rounds import Played
from replay.referee.report import RoundReport
from replay.referee.state.table import Table
from replay.rules.games import Game
from replay.rules.ruleset import Rules

_IN_DOUBT = attrgetter("doubt")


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
    views = Views(game, game.rules)
    for index in range(len(game.log.rounds)):
        whole = views.judge(index, {} if viewer else None)
        yield from views.seen_by(viewer, None) if viewer else whole


Focus = Mapping[tuple[int, int], Collection[str]]
"""The events after which the table is wanted, by line number and index, each with the players for `may`.

Any other step keeps the table of the step before it, unless somebody is out or a hand is in doubt.
"""


class Views:
    """A game that is judged once, round by round, and seen from any side. No `Focus` gives every table."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self._game, self._rules, self._audit = game, rules, Audit(game, rules)
        self._hints = cache(partial(true_hints, game))
        self._shadows: dict[str, Audit] = {}
        self._judged: _Judged

    def judge(self, index: int, focus: Focus | None) -> list[Step]:
        """The next round's steps, with every card that is recorded."""
        round_, match = self._game.log.rounds[index], self._audit.match
        played, findings = self._audit.play(index, (film := _Film(round_, focus)).take)
        if index == 0:
            findings = match.player_count() + match.findings + findings
        faults = [self._fault(finding, round_, played.report) for finding in findings]
        self._judged = _Judged(index, played.report, faults)
        return film.steps(played, self._judged)

    def seen_by(self, viewer: str, focus: Focus | None) -> list[Step]:
        """The round that was last judged. A viewer must be shown every round, and each once."""
        if viewer not in self._shadows:
            self._shadows[viewer] = Audit(_as_seen(self._game, viewer), self._rules)
        shadow, index = self._shadows[viewer], self._judged.number
        played, _ = shadow.play(index, (film := _Film(shadow.rounds[index], focus)).take)
        return film.steps(played, self._judged)

    def _fault(self, finding: Finding, round_: Round, report: RoundReport) -> "_Fault":
        spot = max((finding.line.number, finding.event), (round_.heading.number, 0))
        true = self._hints().applied_to(finding) if finding.fault.allowed_by else finding
        return spot, true.diagnostic(self._game.log.source, report.round)


_Fault = tuple[tuple[int, int], Diagnostic]


class _Judged(NamedTuple):
    number: int
    """Of the rounds before it."""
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
        report, spots = judged.report, {(line.number, event) for line, event, _ in self._moments}
        faults: dict[tuple[int, int] | None, list[Diagnostic]] = {}
        for spot, fault in judged.faults:
            faults.setdefault(spot if spot in spots else None, []).append(fault)
        found = [
            Step(report, line, event, line.events[event], table, tuple(faults.get((line.number, event), ())))
            for line, event, table in self._moments
        ]
        last, asked = found[-1], None if self._focus is None else ()
        closing = snapshot(played.opening.table, asked) if report.ended else last.table
        return [*found, Step(report, last.line, last.index, None, closing, tuple(faults.get(None, ())))]


def _is_eventful(table: Table) -> bool:
    return bool(table.finish.out) or any(map(_IN_DOUBT, table.seats.values()))


def _as_seen(game: Game, viewer: str) -> Game:
    rounds = [round_as_seen_by(viewer, round_) for round_ in game.log.rounds]
    return replace(game, log=replace(game.log, rounds=rounds))


def last_table(game: Game, rules: Rules) -> Snapshot:
    """The table after a game's last line, with every fault on the way recovered from."""
    audit = Audit(game, rules)
    rounds = [audit.play(index) for index in range(len(game.log.rounds))]
    played, _ = rounds[-1]
    return snapshot(played.opening.table)
