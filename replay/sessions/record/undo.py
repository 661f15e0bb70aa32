"""Taking the last statement out of a file that was written earlier."""

from notation import events as e
from notation.log import Line
from notation.text.writer import write_event
from replay.sessions.draft import Draft
from replay.sessions.record.header import with_players
from replay.sessions.record.wanted import next_wanted


def without_last_statement(draft: Draft) -> Draft | None:
    """Comments stay, and so does the header. None if no round is left to take anything from."""
    if not draft.log.rounds:
        return None
    line = _last_statement(draft)
    shorter = _without_the_seat(_without(draft, line), line)
    if shorter.log.rounds and (heading := _last_statement(shorter)) is shorter.log.rounds[-1].heading:
        bare = _without(shorter, heading)
        if next_wanted(bare).draft.lines[-1] == write_event(heading.events[0]):
            return bare  # that heading comes back by itself
    return shorter


def _last_statement(draft: Draft) -> Line:
    return [line for line in draft.log.lines() if line.events][-1]


def _without(draft: Draft, line: Line) -> Draft:
    return draft.replaced(line.number, [] if line.comment is None else [f"#{line.comment}"])


def _without_the_seat(draft: Draft, line: Line) -> Draft:
    """A newcomer who no longer joins would have been playing from the start."""
    if not isinstance(line.events[0], e.Join):
        return draft
    unseated = with_players(draft, [name for name in draft.log.players if name != line.player]).draft
    return draft if unseated.unreadable else unseated
