"""Judges a whole game."""

from collections.abc import Iterable

from notation.diagnostics import Diagnostic
from replay.referee.match.hints import Hints
from replay.referee.match.passes import Audit, InRound, RoundMemory
from replay.referee.match.rounds import Played
from replay.referee.match.stood import had_they_counted, stood_in
from replay.referee.match.tallies import with_tallies_in_doubt
from replay.referee.match.unchecked import LeftOpen, Unchecked, unchecked
from replay.referee.report import GameReport, RoundReport, StoodCards, Verdict
from replay.referee.state.answers import MOST_ERRORS
from replay.rules.games import Game
from replay.rules.ruleset import Rules


def judge(game: Game) -> GameReport:
    """Checks every move of a game and re-scores it."""
    report, _ = judge_with_notes(game)
    return report


def untried_errors(game: Game, rules: Rules) -> list[Diagnostic]:
    """A game's errors with each house rule that they suggest, whether or not it would cure them."""
    diagnostics = _diagnostics(game, Audit(game, rules).play_all())
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]


def has_every_card(rounds: Iterable[RoundReport]) -> bool:
    return {round_.level for round_ in rounds if round_.ended or round_.level != "nothing"} == {"cards"}


def judge_with_notes(game: Game, memory: RoundMemory | None = None) -> tuple[GameReport, list[Unchecked]]:
    """A game's report, and what its `unchecked` says in words."""
    log, rules = game.log, game.rules
    about = {"file": log.source.name, "line": log.line, "players": log.players, "tags": log.tags_as_written}
    if rules is None:
        return GameReport(**about, game=log.game, verdict="unreadable", diagnostics=log.problems), []
    audit = Audit(game, rules, memory=memory)
    match, reports, gaps = audit.match, list[RoundReport](), list[LeftOpen]()
    stood: list[StoodCards] = []

    def note(played: Played) -> None:
        reports.append(played.report)
        gaps.append(LeftOpen.of(played, log.source))
        if played.opening.table.findings:
            stood.extend(stood_in(played))

    found = with_tallies_in_doubt(game, rules, audit.play_all(note))
    hints = Hints(game, [finding for finding, _ in found])
    found = [InRound(hints.applied_to(finding), number) for finding, number in found]
    finished = match.order.is_complete and all(
        r.ended for r in reports if not r.tiebreak and r.round <= rules.rounds
    )
    verdict: Verdict = "legal" if has_every_card(reports) else "consistent"
    is_faulty = log.faults or any(finding.fault.severity == "error" for finding, _ in found)
    has_scores = any(score is not None for report in reports for score in report.recorded.values())
    notes = unchecked(reports, gaps, match, len(found) > MOST_ERRORS)
    if hints.is_cut_short:
        notes.append(Unchecked("not every house rule that might allow a fault was tried"))
    report = GameReport(
        **about,
        game=rules.name,
        verdict="illegal" if is_faulty else verdict,
        finished=finished,
        rounds=reports,
        totals={name: account.true for name, account in match.accounts.items()},
        winners=match.leaders() if finished else (),
        leaders=match.leaders() if any(report.ended for report in reports) else (),
        recorded_totals={
            name: account.sheet if has_scores else None for name, account in match.accounts.items()
        },
        recorded_leaders=match.sheet_leaders() if has_scores else (),
        unchecked=[note.in_words for note in notes],
        diagnostics=_diagnostics(game, found),
        stood=had_they_counted(stood, match),
    )
    return report, notes


def _diagnostics(game: Game, found: list[InRound]) -> list[Diagnostic]:
    if len(found) > MOST_ERRORS:
        found = sorted(found, key=lambda each: each.finding.fault.severity != "error")[:MOST_ERRORS]
    found.sort(key=lambda each: (each.finding.line.number, each.finding.event))
    judged = [finding.diagnostic(game.log, number) for finding, number in found]
    return game.log.problems + game.log.faults + judged
