"""How a game came out, in words."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from notation import message as m
from notation.message import Message
from notation.words import counted, listed
from replay.referee.report import GameReport


class OutcomeLine(NamedTuple):
    heading: Literal["winner", "winners", "so far", "changed", "same"]
    words: str


def verdict_in_words(report: GameReport) -> str:
    if report.verdict == "legal":
        return "every card is recorded, and no rule is broken"
    if report.verdict == "consistent":
        return "no rule is broken in what was recorded"
    errors = counted(len(report.errors), "error")
    return errors if report.verdict == "illegal" else f"{errors}; the game is judged once it can be read"


def totals_in_words(totals: Mapping[str, int | None]) -> Message:
    """`Ann 0, Ben 12`"""
    return m.joined(
        (Message(m.player(name), f" {'?' if n is None else n}") for name, n in totals.items()), ", "
    )


def outcome_lines(report: GameReport) -> list[OutcomeLine]:
    """Who won or leads, and whether the corrections change that."""
    lines = []
    if report.winners:
        lines.append(OutcomeLine("winner" if len(report.winners) == 1 else "winners", listed(report.winners)))
    elif report.leaders:
        verb = "leads" if len(report.leaders) == 1 else "lead"
        lines.append(OutcomeLine("so far", f"{listed(report.leaders)} {verb}; the game is not finished"))
    return lines + _corrections(report)


def _corrections(report: GameReport) -> list[OutcomeLine]:
    if report.leaders and report.recorded_leaders and report.leaders != report.recorded_leaders:
        what, sheet = "won" if report.finished else "leads", listed(report.recorded_leaders)
        return [OutcomeLine("changed", f"the corrections change who {what}: by the sheet it is {sheet}")]
    if report.winners and report.recorded_leaders and report.recorded_totals != report.totals:
        return [OutcomeLine("same", "the corrections do not change who won")]
    return []


def result_sentence(report: GameReport) -> Message:
    """Who won, or who leads."""
    if report.verdict == "unreadable":
        return Message("This game cannot be read.")
    if not (names := report.winners or report.leaders):
        unknown = "Some scores are missing, so the winner is not known."
        return Message(unknown if report.finished else "The game is not finished.")
    total = report.totals[names[0]]
    points = "" if total is None else f" with {counted(total, 'point')}"
    one, several = ("wins", "share the win") if report.winners else ("leads so far", "lead so far")
    return Message(m.players(names), f" {one if len(names) == 1 else several}{points}.")


def verdict_sentence(report: GameReport) -> Message:
    if report.errors:
        return Message(f"The referee finds {counted(len(report.errors), 'fault')} in this game.")
    return m.sentence(verdict_in_words(report))


def correction_sentence(report: GameReport) -> Message:
    """Whether mending the scores changes the result, if any were mended."""
    return m.sentences(*(line.words for line in _corrections(report)))
