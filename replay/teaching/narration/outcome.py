"""How a game came out, in words."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from notation import message as m
from notation.message import Message
from notation.words import counted
from replay.referee.codes import Code
from replay.referee.report import GameReport

_MOST_STOOD = 5
_MOST_CARDS = 30


class OutcomeLine(NamedTuple):
    heading: Literal["winner", "winners", "so far", "changed", "same", "stood", "what if"]
    words: Message


def verdict_in_words(report: GameReport) -> str:
    if report.verdict == "legal":
        return "every card is recorded, and no rule is broken"
    if report.verdict == "consistent":
        return "no rule is broken in what was recorded"
    errors = counted(len(report.errors), "error")
    if ignored := sum(error.ignored for error in report.errors):
        return f"{errors}, {ignored} ignored"
    return errors if report.verdict == "illegal" else f"{errors}; the game is judged once it can be read"


def totals_in_words(totals: Mapping[str, int | None]) -> Message:
    """`Ann 0, Ben 12`"""
    return m.joined(
        (Message(m.player(name), f" {'?' if n is None else n}") for name, n in totals.items()), ", "
    )


def tiebreak_winner(report: GameReport) -> str | None:
    """The winner, if a tiebreak made them so."""
    outs = [round_.out for round_ in report.rounds if round_.tiebreak and round_.out]
    return outs[-1] if outs and report.winners == (outs[-1],) else None


def outcome_lines(report: GameReport) -> list[OutcomeLine]:
    """Who won or leads, and whether the faults change that."""
    lines = []
    if report.winners:
        names = Message(m.players(report.winners), ", by the tiebreak" if tiebreak_winner(report) else "")
        lines.append(OutcomeLine("winner" if len(report.winners) == 1 else "winners", names))
    elif report.leaders:
        verb = "leads" if len(report.leaders) == 1 else "lead"
        words = Message(m.players(report.leaders), f" {verb}; the game is not finished")
        lines.append(OutcomeLine("so far", words))
    return lines + _corrections(report) + _stood(report)


def _corrections(report: GameReport) -> list[OutcomeLine]:
    what = f"the corrections change who {'won' if report.finished else 'leads'}"
    named = [fault.player for fault in report.errors if fault.code == Code.WRONG_WINNER and fault.player]
    if report.leaders and report.recorded_leaders and report.leaders != report.recorded_leaders:
        return [
            OutcomeLine(
                "changed", Message(f"{what}: by the sheet it is ", m.players(report.recorded_leaders))
            )
        ]
    if report.leaders and named:
        return [OutcomeLine("changed", Message(f"{what}: the record names ", m.player(named[0])))]
    if report.winners and report.recorded_leaders and report.recorded_totals != report.totals:
        return [OutcomeLine("same", Message("the corrections do not change who won"))]
    return []


def _stood(report: GameReport) -> list[OutcomeLine]:
    """Cards that were laid against a rule cost nothing, which may decide the game."""
    if not (stood := report.stood):
        return []
    rounds = {round_.round: round_ for round_ in report.rounds}
    lines = []
    for each in stood.laid[:_MOST_STOOD]:
        who, score = m.player(each.player), rounds[each.round].counted(each.player) or 0
        move = Message(f"in round {each.round} ", who, " laid ", m.cards(each.cards[:_MOST_CARDS]))
        result = Message(who, f" scores {score}, and not {score + each.points}")
        lines.append(OutcomeLine("stood", Message(move, " against the rules, and it stood: ", result)))
    if more := len(stood.laid[_MOST_STOOD:]):
        lines.append(OutcomeLine("stood", Message(f"so did {counted(more, 'more move')} of that kind")))
    if stood.leaders:
        still, verb = "still " * (stood.leaders == report.leaders), "have won" if report.finished else "lead"
        result = Message(m.players(stood.leaders), f" would {still}{verb}: ", totals_in_words(stood.totals))
        lines.append(OutcomeLine("what if", Message("had those cards counted, ", result)))
    return lines


def result_sentence(report: GameReport) -> Message:
    """Who won, or who leads."""
    if report.verdict == "unreadable":
        return Message("This game cannot be read.")
    if not (names := report.winners or report.leaders):
        unknown = "Some scores are missing, so the winner is not known."
        return Message(unknown if report.finished else "The game is not finished.")
    total = report.totals[names[0]]
    if tiebreak_winner(report):
        tie = "" if total is None else f", after a tie on {counted(total, 'point')}"
        return Message(m.players(names), f" wins the tiebreak{tie}.")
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


def stood_sentences(report: GameReport) -> Message:
    """Which forbidden moves stood, and the result had their cards counted."""
    return m.sentences(*(line.words for line in _stood(report)))
