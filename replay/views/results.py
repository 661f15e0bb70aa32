"""How a game came out, in sentences."""

from notation.words import counted, listed
from replay.referee.report import GameReport
from replay.teaching.card_signs import full_stopped
from replay.views.terminal.verdicts import outcome, verdict_in_words


def result(report: GameReport) -> str:
    """Who won, or who leads."""
    if report.verdict == "unreadable":
        return "This game cannot be read."
    if not (names := report.winners or report.leaders):
        unknown = "Some scores are missing, so the winner is not known."
        return unknown if report.finished else "The game is not finished."
    total = report.totals[names[0]]
    points = "" if total is None else f" with {counted(total, 'point')}"
    verbs = ("wins", "share the win") if report.winners else ("leads so far", "lead so far")
    return f"{listed(names)} {verbs[len(names) > 1]}{points}."


def verdict(report: GameReport) -> str:
    if report.errors:
        return f"The referee finds {counted(len(report.errors), 'fault')} in this game."
    return full_stopped(verdict_in_words(report))


def corrections(report: GameReport) -> list[str]:
    """Whether mending the scores changes the result, if any were mended."""
    return [full_stopped(words) for heading, words in outcome(report) if heading in ("changed", "same")]
