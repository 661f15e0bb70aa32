"""One pass through a game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from notation.events import Join, Winner
from notation.log import Line
from replay.referee.checks.handlers import Watch
from replay.referee.fault import Finding
from replay.referee.match.rounds import RECORDS_PLAY, Played, kinds_in, play_round
from replay.referee.match.seating import late_joiners
from replay.referee.match.standing import Match
from replay.referee.match.winner import as_a_doubt, winner_findings
from replay.referee.recovery.search import Trials
from replay.referee.state.answers import MOST_ERRORS, Budget, Recovery
from replay.rules.games import Game
from replay.rules.ruleset import Rules


class InRound(NamedTuple):
    finding: Finding
    round: int | None


class _Judged(NamedTuple):
    grounds: object
    """All that the round's result rests on, besides the rounds before it."""
    played: Played
    findings: list[Finding]
    match: Match
    """As the round left it."""


class RoundMemory:
    """The rounds of earlier passes. A game that is judged after each entry need not start from round 1."""

    def __init__(self) -> None:
        self.rounds: list[_Judged] = []

    def copy(self) -> "RoundMemory":
        twin = RoundMemory()
        twin.rounds = [*self.rounds]
        return twin


class Audit:
    """One pass through a game, round by round."""

    def __init__(
        self, game: Game, rules: Rules, budget: Budget | None = None, memory: RoundMemory | None = None
    ) -> None:
        self.memory = memory
        self.game, self.rounds = game, game.log.rounds
        self.kinds = [kinds_in(round_.lines) for round_ in self.rounds]
        has_joiners = any(Join in kinds for kinds in self.kinds)
        self.match = Match.of(game, rules, late_joiners(self.rounds) if has_joiners else frozenset())
        self.last_recorded = max(
            (n for n, kinds in enumerate(self.kinds) if kinds & RECORDS_PLAY), default=-1
        )
        self.trials = Trials(budget or Budget())

    def play(self, index: int, watch: Watch | None = None) -> tuple[Played, list[Finding]]:
        """Judges the next round, whose index must be given.

        A watch may be shown it twice, each time from its heading. The last showing stands.
        """
        if self.memory is None or watch:
            return self._judge(index, watch)
        known, round_ = self.memory.rounds, self.rounds[index]
        opening = (self.match.rules, [*self.game.log.header], self.match.away) if not index else ()
        names_the_winner = Winner in self.kinds[index] and self._is_last(index)
        grounds = opening, round_.heading, [*round_.lines], self._following(index), names_the_winner
        if index < len(known) and known[index].grounds == grounds:
            self.match.go_on_from(known[index].match)
        else:
            known[index:] = [_Judged(grounds, *self._judge(index, None), self.match.copy())]
        return known[index].played, known[index].findings

    def _following(self, index: int) -> Line | None:
        """The heading of the next round, unless nothing is recorded from this one on."""
        is_recorded = index < self.last_recorded or self.kinds[index] & RECORDS_PLAY
        return self.rounds[index + 1].heading if is_recorded and index + 1 < len(self.rounds) else None

    def _is_last(self, index: int) -> bool:
        return index >= self.last_recorded or self.rounds[index + 1].start.tiebreak

    def _judge(self, index: int, watch: Watch | None) -> tuple[Played, list[Finding]]:
        round_, kinds = self.rounds[index], self.kinds[index]
        play = partial(play_round, self.match, round_, kinds, self._following(index))
        played, recovery = self.trials.kindest(
            lambda run: play(run, None if run.answers else watch), len(round_.lines) + 10
        )
        if watch and (recovery.answers or min(recovery.budget.readings, recovery.budget.steps) < 0):
            play(Recovery(recovery.answers), watch)
        table = played.opening.table
        self.match.close_round(played.opening, played.accounts, played.report.out)
        findings = list(table.findings.values())
        if Winner in kinds and not table.doubts.cut_short:
            is_last = self._is_last(index)
            is_open = played.report.level != "nothing" and not (
                played.report.ended or self.match.tiebreak_winner
            )
            named = winner_findings(self.match, table.finish.sheet, is_last)
            findings += map(as_a_doubt, named) if is_open and is_last else named
        return played, findings

    def play_all(self, see: Callable[[Played], None] | None = None, most: int = MOST_ERRORS) -> list[InRound]:
        """What is wrong with the whole game. `see` is shown each round. It stops after `most` faults."""
        found: list[InRound] = []
        for index in range(len(self.rounds)):
            played, findings = self.play(index)
            if see:
                see(played)
            found += [InRound(finding, played.report.round) for finding in findings]
            if len(found) > most and any(finding.fault.severity == "error" for finding in findings):
                break
        return found + [InRound(finding, None) for finding in self.match.player_count() + self.match.findings]
