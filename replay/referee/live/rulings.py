"""What becomes of a move that a program sends.

A log's line is judged whole, so `goes down` may stand before its melds, and `goes out` before the last cards.
JSON events come one at a time, and must mean what they would in a file, where a turn is one line.
"""

from collections.abc import Collection
from typing import NamedTuple

from notation import events as e
from notation.diagnostics import Diagnostic
from notation.log import Line
from notation.text.writer import write_line
from replay.referee.codes import Code
from replay.referee.live.game import LiveGame
from replay.referee.match.requirements import marked

_PLAYS = (e.Meld, e.LayOff, e.Swap)


class Judgement(NamedTuple):
    live: LiveGame
    """The game to go on from."""
    line: Line | None
    """What to add to it."""
    faults: list[Diagnostic]
    claim: Line | None = None
    """The draw of a turn whose player has claimed to go out in it, and has yet to."""

    @property
    def refusals(self) -> list[str]:
        return [fault.code for fault in self.faults if not fault.ignored]


def rule_on_line(live: LiveGame, line: Line, ignored: Collection[str]) -> Judgement:
    ruling = _as_it_stands(live, line, ignored)
    if ruling.refusals and (kinder := live.reconsidered(line)):
        second = _as_it_stands(kinder, line, ignored)
        return ruling if second.refusals or not _stands(kinder, ignored) else second
    return ruling


def _as_it_stands(live: LiveGame, line: Line, ignored: Collection[str]) -> Judgement:
    faults = live.faults(line)
    return Judgement(
        live, line, faults and [each for each in marked(faults, ignored) if each.severity == "error"]
    )


def _stands(live: LiveGame, ignored: Collection[str]) -> bool:
    """Whether the moves that were let through still are."""
    return live.errors().issubset(ignored)


def rule_on_events(live: LiveGame, line: Line, ignored: Collection[str]) -> Judgement:
    """They join the line before them if they say more about its claim, or go on with its ignored fault."""
    lines = live.log.rounds[-1].lines
    if not (lines and line.player and line.player == lines[-1].player):
        return _with_patience(live, line, ignored)
    kinds = set(map(type, lines[-1].events))
    is_claimed = e.GoOut in kinds or (e.GoDown in kinds and isinstance(line.events[0], _PLAYS))
    if is_claimed and (joined := _joined(live, line, ignored)):
        return joined
    ruling = _with_patience(live, line, ignored)
    if ruling.refusals and live.errors() and (joined := _joined(live, line, ignored)):
        return ruling if joined.refusals else joined
    return ruling


def _joined(live: LiveGame, line: Line, ignored: Collection[str]) -> Judgement | None:
    from notation.json.assembly import goes_on
    from notation.json.moves import one_line

    last = live.log.rounds[-1].lines[-1]
    if not goes_on(last.events[-1], line.events[0]):
        return None
    before = live.without_the_last_line()
    return _with_patience(before, _next(before, one_line([last, line])), ignored)


def rule_after_a_claim(live: LiveGame, line: Line, ignored: Collection[str]) -> Judgement:
    """A claim that has had to wait goes on the line that makes it true."""
    is_theirs = live.draw and line.player == live.draw.player and line.events
    if not (is_theirs and any(isinstance(event, (*_PLAYS, e.GoDown, e.Discard)) for event in line.events)):
        return rule_on_line(live, line, ignored)
    return _with_patience(live, _next(live, line, (*_unclaimed(line), e.GoOut())), ignored)


def _with_patience(live: LiveGame, line: Line, ignored: Collection[str]) -> Judgement:
    """A claim to go out waits while the rest of the turn may make it true."""
    ruling = rule_on_line(live, line, ignored)
    if Code.NOT_OUT not in ruling.refusals:
        return ruling
    rest = _unclaimed(line)
    early = rule_on_line(live, _next(live, line, rest), ignored) if rest else Judgement(live, None, [])
    if early.refusals:
        return ruling
    after = early.live.copy()
    if early.line:
        after.play(early.line)
    return early._replace(claim=after.draw) if after.can_go_out(line.player or "") else ruling


def _unclaimed(line: Line) -> tuple[e.Event, ...]:
    return tuple(event for event in line.events if type(event) is not e.GoOut)


def _next(live: LiveGame, line: Line, events: tuple[e.Event, ...] | None = None) -> Line:
    line = line._replace(events=events or line.events)
    return live.numbered(line._replace(text=write_line(line)))
