"""What to ask the scorekeeper next. It follows from the file, which is why a game resumes where it was."""

from typing import Literal, NamedTuple

from notation import events as e
from replay.referee.checks.handlers import TURN_EVENTS
from replay.referee.match.round_order import rounds_left
from replay.sessions.draft import Draft

_BEGINS_TURNS = TURN_EVENTS | {e.Deal, e.Upcard, e.Ask, e.Pass}


Subject = Literal["game", "players", "hand", "score", "first", "turn", "between", "over"]


class Wanted(NamedTuple):
    subject: Subject
    draft: Draft
    """The file's lines, and the heading of a new round, which is written along with its first line."""
    player: str | None = None


def next_wanted(draft: Draft, moved_on: bool = True) -> Wanted:
    """A round that was kept in the notation waits for its `scores:` line until the keeper has `moved_on`."""
    if draft.log.game is None:
        return Wanted("game", draft)
    if not draft.log.players:
        return Wanted("players", draft)
    if draft.log.rounds and (wanted := _in_the_round(draft)):
        return wanted
    played = [round_.round for round_ in draft.report.rounds]
    if draft.report.finished or not (left := rounds_left(draft.rules, played)):
        return Wanted("over", draft)
    if draft.log.rounds and not moved_on and not draft.kinds & {e.Scores, e.Totals}:
        return Wanted("between", draft)
    ahead = draft.plus_block(f"round {left[0]}")
    return _in_the_round(ahead) or Wanted("over", draft)


def _in_the_round(draft: Draft) -> Wanted | None:
    round_ = draft.round
    if draft.kinds & _BEGINS_TURNS and not round_.ended:
        return Wanted("turn", draft, draft.table.turn)
    present = [name for name in draft.log.players if name not in round_.absent]
    empty = empty_handed(draft)
    for name in present:
        if round_.counted(name) is None and name not in empty and not _has_a_total(draft, name):
            return Wanted("score" if draft.did(name, e.Show) else "hand", draft, name)
    matters = round_.tiebreak or draft.table.rules.out_bonus
    return Wanted("first", draft) if matters and round_.out is None and len(empty) > 1 else None


def empty_handed(draft: Draft) -> list[str]:
    """Who showed no cards at the end of the last round."""
    lines = (line for line in draft.round_lines if e.Show(cards=()) in line.events)
    return [line.player for line in lines if line.player]


def _has_a_total(draft: Draft, name: str) -> bool:
    totals = (event for line in draft.round_lines for event in line.events if isinstance(event, e.Totals))
    return any(name in dict(event.points) for event in totals)
