"""Holds the `winner:` line against the totals."""

from collections.abc import Iterator

from notation import message as m
from notation.events import Winner
from notation.log import Line
from notation.message import Fragment, Message
from replay.referee.codes import Code
from replay.referee.fault import Fault, Finding
from replay.referee.match.standing import Match


def wrong_winner(match: Match, named: tuple[str, ...]) -> Fault | None:
    """The lowest total wins, and a tie is shared."""
    leaders = match.leaders()
    if gone := next((name for name in named if name in match.away), None):
        message = Message(m.player(gone), " has left the game, and cannot win")
        return Fault(Code.WRONG_WINNER, message, part=gone, player=gone)
    if not leaders or set(named) == set(leaders):
        return None
    if wrong := next((name for name in named if name not in leaders), None):
        return _not_a_leader(match, wrong, leaders)
    return Fault(
        Code.WRONG_WINNER,
        Message(m.players(leaders), f" are tied on {match.accounts[leaders[0]].true}, and a tie is shared"),
        repair=f"write `winner: {', '.join(leaders)}`",
        severity="warning",
    )


def _not_a_leader(match: Match, name: str, leaders: tuple[str, ...]) -> Fault:
    totals = (Message(m.player(each), f" has {match.accounts[each].true}") for each in (*leaders, name))
    label = m.joined(totals, ", ")
    if leaders == (match.tiebreak_winner,):
        label = Message(m.player(leaders[0]), " went out in the tiebreak")
    reason: Fragment = (
        "who goes out in the tiebreak wins" if match.tiebreak_winner else "the lowest total wins"
    )
    if name in match.sheet_leaders():
        reason = Message(m.player(name), " leads only by the numbers that are marked as wrong")
    message = Message(m.players(leaders), " won, not ", m.player(name))
    return Fault(Code.WRONG_WINNER, message, label, reason, part=name, player=name)


def winner_findings(match: Match, sheet: list[Line], is_last: bool) -> Iterator[Finding]:
    for line in sheet:
        if isinstance(event := line.events[0], Winner):
            repair = "`winner:` is for the whole game; who won a round `goes out`"
            early = Fault(Code.MISPLACED, "a winner is named, but more rounds follow", repair=repair)
            if fault := wrong_winner(match, event.names) if is_last else early:
                yield Finding(fault, line)


def as_a_doubt(finding: Finding) -> Finding:
    """The table may have finished the round in which the log stops, and that may have changed the winner."""
    repair = "the last round has not ended in the log, so it adds nothing to the totals"
    return finding._replace(fault=finding.fault._replace(severity="warning", reason=None, repair=repair))
