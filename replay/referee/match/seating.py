"""Who is at the table: late joiners, leavers, and those who sit a round out."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from notation import events as e
from notation import message as m
from notation.log import Line, Round
from notation.message import Fragment, Message
from replay.referee.codes import Code
from replay.referee.fault import Fault, Finding

SEAT_EVENTS = frozenset({e.Join, e.SitOut, e.Leave})
_BEFORE_PLAY = (e.Join, e.SitOut, e.Leave, e.Dealer, e.Deal, e.Upcard, e.Note, e.Adjust)


class Seating(NamedTuple):
    """The seats in one round."""

    away: frozenset[str]
    """Who has not joined yet, or has left."""
    sitting_out: frozenset[str] = frozenset()
    joined: tuple[tuple[str, e.Join], ...] = ()
    findings: tuple[Finding, ...] = ()


def _takes_part(line: Line) -> Iterator[str]:
    if line.player and any(type(event) not in (*SEAT_EVENTS, e.Adjust) for event in line.events):
        yield line.player
    for event in line.events:
        if isinstance(event, e.Scores | e.Totals):
            yield from (name for name, points in event.points if points)


def late_joiners(rounds: Sequence[Round]) -> frozenset[str]:
    """The players of whom the first thing that the log says is that they join."""
    seen: set[str] = set()
    late: set[str] = set()
    for round_ in rounds:
        for line in round_.lines:
            if (
                line.player
                and line.player not in seen
                and any(type(event) is e.Join for event in line.events)
            ):
                late.add(line.player)
            if any(type(event) is e.Leave for event in line.events):
                seen.add(line.player or "")
        seen.update(name for line in round_.lines for name in _takes_part(line))
    return frozenset(late)


def seat_players(away: frozenset[str], lines: Sequence[Line]) -> Seating:
    """Applies the joining, leaving and sitting out of a round, which belong at its start."""
    seating, began = Seating(away), False
    for line in lines:
        for index, event in enumerate(line.events):
            if line.player and type(event) in SEAT_EVENTS:
                fault = _misplaced(line.player, event, seating, began)
                found = (Finding(fault, line, index),) if fault else ()
                seating = _changed(seating, line.player, event, began)._replace(
                    findings=seating.findings + found
                )
            began = began or not isinstance(event, _BEFORE_PLAY)
    return seating


def leaving_late(seating: Seating) -> frozenset[str]:
    """Those who leave after the round's start. They play it, and are gone from the next."""
    late = (finding for finding in seating.findings if type(finding.line.events[finding.event]) is e.Leave)
    return frozenset(finding.line.player or "" for finding in late)


def _misplaced(name: str, event: e.Event, seating: Seating, began: bool) -> Fault | None:
    if began:
        repair: Fragment = "move this line straight under the `round` line from which it holds"
        return Fault(
            Code.MISPLACED, Message(m.player(name), " changes seats in the middle of a round"), repair=repair
        )
    if isinstance(event, e.Join) and name not in seating.away:
        repair = Message("remove this line, or what the log says of ", m.player(name), " before it")
        return Fault(Code.MISPLACED, Message(m.player(name), " joins, but is already playing"), repair=repair)
    return None


def _changed(seating: Seating, name: str, event: e.Event, began: bool) -> Seating:
    if isinstance(event, e.Join) and name in seating.away:
        return seating._replace(away=seating.away - {name}, joined=(*seating.joined, (name, event)))
    if began or isinstance(event, e.Join):
        return seating
    if isinstance(event, e.Leave):
        return seating._replace(away=seating.away | {name})
    return seating._replace(sitting_out=seating.sitting_out | {name})


def takes_no_part(name: str) -> Fault:
    """Only those who are at the table play."""
    message = Message(m.player(name), " plays, but takes no part in this round")
    return Fault(Code.OUT_OF_TURN, message, repair="check the lines on joining, sitting out and leaving")


def not_in_the_tie(name: str) -> Fault:
    """A tiebreak is between the tied leaders."""
    return takes_no_part(name)._replace(reason="only the tied leaders play the tiebreak", repair=None)


def intrusions(
    absent: frozenset[str], lines: Sequence[Line], fault_of: Callable[[str], Fault]
) -> dict[str, list[Finding]]:
    """The lines on which absent players play all the same, by player."""
    found: dict[str, list[Finding]] = {}
    for line in lines if absent else ():
        if line.player in absent and line.player in _takes_part(line):
            found.setdefault(line.player, []).append(Finding(fault_of(line.player), line))
    return found
