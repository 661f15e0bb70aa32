"""The dealer's record as people write it: a turn on one line."""

from dataclasses import replace

from notation import events as e
from notation.log import Line, Log, Round
from notation.text.writer import write_log

_STARTS_A_TURN = (e.Draw, e.Take)
_CARRIES_ON = (e.Meld, e.LayOff, e.Swap, e.Discard, e.GoOut)


def turn_by_turn(log: Log) -> str:
    return write_log(replace(log, rounds=[Round(each.heading, _joined(each.lines)) for each in log.rounds]))


def _joined(lines: list[Line]) -> list[Line]:
    joined: list[Line] = []
    for line in lines:
        if joined and _carries_on(joined[-1], line):
            joined[-1] = line._replace(events=_together(joined[-1].events, line.events))
        else:
            joined.append(line)
    return joined


def _carries_on(before: Line, line: Line) -> bool:
    if line.player is None or line.player != before.player or before.comment is not None:
        return False
    return isinstance(line.events[0], _CARRIES_ON) and isinstance(
        before.events[0], _STARTS_A_TURN + _CARRIES_ON
    )


def _together(first: tuple[e.Event, ...], second: tuple[e.Event, ...]) -> tuple[e.Event, ...]:
    """Two lay-offs on one meld become one."""
    last, following = first[-1], second[0]
    if isinstance(last, e.LayOff) and isinstance(following, e.LayOff):
        both = following.model_copy(update={"cards": last.cards + following.cards})
        if (last.on, last.meld) == (both.on, both.meld):
            return (*first[:-1], both, *second[1:])
    return first + second
