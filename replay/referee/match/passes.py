"""Judges a whole game."""

from collections.abc import Iterator
from functools import partial

from notation.diagnostics import Diagnostic
from notation.events import Join, Winner
from notation.log import Line
from notation.words import listed
from replay.referee.checks.handlers import Watch
from replay.referee.codes import Code
from replay.referee.fault import Fault, Finding
from replay.referee.match.rounds import RECORDS_PLAY, Played, kinds_in, play_round
from replay.referee.match.seating import late_joiners
from replay.referee.match.standing import Match
from replay.referee.match.unchecked import Gap, unchecked
from replay.referee.recovery.search import MOST_ERRORS, Recovery, Search
from replay.referee.report import GameReport, Verdict
from replay.rules.ruleset import Rules
from replay.sources.games import Game


def wrong_winner(match: Match, named: tuple[str, ...]) -> Fault | None:
    """The lowest total wins, and a tie is shared."""
    leaders = match.leaders()
    if gone := [name for name in named if name in match.away]:
        return Fault(
            Code.WRONG_WINNER, f"{gone[0]} has left the game, and cannot win", part=gone[0], player=gone[0]
        )
    if not leaders or set(named) == set(leaders):
        return None
    best = match.accounts[leaders[0]].true
    wrong = [name for name in named if name not in leaders]
    if not wrong:
        message = f"{listed(leaders)} are tied on {best}, and a tie is shared"
        return Fault(
            Code.WRONG_WINNER, message, None, f"write `winner: {', '.join(leaders)}`", severity="warning"
        )
    label = ", ".join(f"{name} has {match.accounts[name].true}" for name in (*leaders, wrong[0]))
    if leaders == (match.tiebreak_winner,):
        label = f"{leaders[0]} went out in the tiebreak"
    help = "who goes out in the tiebreak wins" if match.tiebreak_winner else "the lowest total wins"
    if wrong[0] in match.sheet_leaders():
        help = f"{wrong[0]} leads only by the numbers that are marked as wrong"
    return Fault(
        Code.WRONG_WINNER, f"{listed(leaders)} won, not {wrong[0]}", label, help, wrong[0], player=wrong[0]
    )


def winner_findings(match: Match, sheet: list[Line], is_last: bool) -> Iterator[Finding]:
    for line in sheet:
        if isinstance(event := line.events[0], Winner):
            help = "`winner:` is for the whole game; who won a round `goes out`"
            early = Fault(Code.MISPLACED, "a winner is named, but more rounds follow", None, help)
            if fault := wrong_winner(match, event.names) if is_last else early:
                yield Finding(fault, line)


def _as_a_doubt(finding: Finding) -> Finding:
    """The table may have finished the round in which the log stops, and that may have changed the winner."""
    help = "the last round has not ended in the log, so it adds nothing to the totals"
    return finding._replace(fault=finding.fault._replace(severity="warning", help=help))


class Audit:
    """One pass through a game, round by round."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self.game, self.rounds = game, game.log.rounds
        self.kinds = [kinds_in(round_.lines) for round_ in self.rounds]
        has_joiners = any(Join in kinds for kinds in self.kinds)
        self.match = Match.of(game, rules, late_joiners(self.rounds) if has_joiners else frozenset())
        self.last_recorded = max(
            (n for n, kinds in enumerate(self.kinds) if kinds & RECORDS_PLAY), default=-1
        )
        self.search = Search()

    def play(self, index: int, watch: Watch | None = None) -> tuple[Played, list[Finding]]:
        """Judges the next round, whose index must be given."""
        round_, kinds = self.rounds[index], self.kinds[index]
        is_followed = index + 1 < len(self.rounds) and (index < self.last_recorded or kinds & RECORDS_PLAY)
        following = self.rounds[index + 1].heading if is_followed else None
        play = partial(play_round, self.match, round_, kinds, following)
        played, recovery = self.search.kindest(play, len(round_.lines) + 10)
        if watch:
            play(Recovery(recovery.answers), watch)
        table = played.opening.table
        self.match.close_round(played.opening, played.accounts, played.report.out)
        findings = list(table.findings.values())
        if Winner in kinds and not table.cut_short:
            is_last = index >= self.last_recorded or self.rounds[index + 1].start.tiebreak
            is_open = played.report.level != "nothing" and not (
                played.report.ended or self.match.tiebreak_winner
            )
            named = winner_findings(self.match, table.sheet, is_last)
            findings += map(_as_a_doubt, named) if is_open and is_last else named
        return played, findings


def judge(game: Game) -> GameReport:
    """Checks every move of a game and re-scores it."""
    log, rules = game.log, game.rules
    about = {"file": log.source.name, "line": log.line, "players": log.players}
    if rules is None:
        return GameReport(**about, game=log.game, verdict="unreadable", diagnostics=log.problems)
    audit = Audit(game, rules)
    match, reports, gaps = audit.match, [], []
    found: list[tuple[Finding, int | None]] = []
    for index in range(len(log.rounds)):
        played, findings = audit.play(index)
        reports.append(played.report)
        gaps.append(Gap.of(played, log.source))
        found += [(finding, played.report.round) for finding in findings]
        if len(found) > MOST_ERRORS and any(finding.fault.severity == "error" for finding in findings):
            break
    found += [(finding, None) for finding in match.player_count() + match.findings]
    finished = match.order.is_complete and all(
        r.ended for r in reports if not r.tiebreak and r.round <= rules.rounds
    )
    levels = {report.level for report in reports if report.ended or report.level != "nothing"}
    verdict: Verdict = "legal" if levels == {"cards"} else "consistent"
    has_scores = any(score is not None for report in reports for score in report.recorded.values())
    return GameReport(
        **about,
        game=rules.name,
        verdict="illegal" if any(finding.fault.severity == "error" for finding, _ in found) else verdict,
        finished=finished,
        rounds=reports,
        totals={name: account.true for name, account in match.accounts.items()},
        winners=match.leaders() if finished else (),
        leaders=match.leaders() if any(report.ended for report in reports) else (),
        recorded_totals={
            name: account.sheet if has_scores else None for name, account in match.accounts.items()
        },
        recorded_leaders=match.sheet_leaders() if has_scores else (),
        unchecked=unchecked(reports, gaps, match, len(found) > MOST_ERRORS),
        diagnostics=_diagnostics(game, found),
    )


def _diagnostics(game: Game, found: list[tuple[Finding, int | None]]) -> list[Diagnostic]:
    if len(found) > MOST_ERRORS:
        found = sorted(found, key=lambda pair: pair[0].fault.severity != "error")[:MOST_ERRORS]
    found.sort(key=lambda pair: (pair[0].line.number, pair[0].event))
    judged = [finding.diagnostic(game.log.source, number) for finding, number in found]
    return game.log.problems + judged
