"""Counting buys in a round whose turns are not recorded. The counts are the round's `buys:` line."""

import re
from collections.abc import Mapping
from contextlib import suppress

from notation import events as e
from notation.diagnostics import UnreadableError, UpcardError
from notation.log import Line
from notation.text.reader import read_line
from notation.text.writer import in_seat_order, write_line
from notation.words import counted
from replay.referee.checks.handlers import TURN_EVENTS
from replay.sessions.draft import Draft
from replay.sessions.record.understood import Understood
from replay.sessions.record.wanted import Wanted

_SO_MANY = re.compile(
    r"[\s:]*(?:(?:buys|bought)\s+([0-9]{1,3})|(?:ha[sd]\s+)?([0-9]{1,3})\s+buys?)\.?", re.IGNORECASE
)


def _count_lines(draft: Draft) -> list[tuple[Line, e.BuyCounts]]:
    return [
        (line, event) for line in draft.round_lines for event in line.events if isinstance(event, e.BuyCounts)
    ]


def _counts(draft: Draft) -> dict[str, int]:
    return {name: count for _, event in _count_lines(draft) for name, count in event.counts}


def typed_buys(text: str, wanted: Wanted) -> Understood | None:
    """`Ben buys` adds one; `Ben bought 2` and `buys: Ben 2` give the count. `None` for any other answer."""
    draft = wanted.draft
    if wanted.subject not in ("hand", "score", "first") or draft.kinds & TURN_EVENTS or "#" in text:
        return None
    if (named := draft.names.match(text, 0)) and (so_many := _SO_MANY.fullmatch(text, named.end)):
        return with_buys(draft, {named.name: int(so_many[1] or so_many[2])})
    with suppress(UnreadableError):
        line = (
            read_line(text, draft.names)
            if re.search("b(?:uy|ought)", text, re.IGNORECASE)
            else Line(0, None, ())
        )
        if line.events and isinstance(counts := line.events[0], e.BuyCounts):
            return with_buys(draft, dict(counts.counts))
        if line.player and all(isinstance(event, e.Buy) and event.card is None for event in line.events):
            is_one_more = len(line.events) == 1 and not re.search(r"\b(?:once|time)\b", text, re.IGNORECASE)
            return (
                one_more_buy(draft, line.player)
                if is_one_more
                else with_buys(draft, {line.player: len(line.events)})
            )
    return None


def one_more_buy(draft: Draft, player: str) -> Understood:
    return with_buys(draft, {player: _counts(draft).get(player, 0) + 1})


def with_buys(draft: Draft, counts: Mapping[str, int]) -> Understood:
    """Raises `UpcardError` in a round with turns."""
    if draft.kinds & TURN_EVENTS:
        raise UpcardError("this round records its turns, so each buy is a move: `Ben buys 9s`")
    echo = "; ".join(_in_words(draft, player, count) for player, count in counts.items())
    lines = _count_lines(draft) or [(Line(len(draft.lines) + 1, None, ()), e.BuyCounts(counts=()))]
    uncounted = {name: count for name, count in counts.items() if name not in _counts(draft)}
    for line, event in lines:
        entries = {name: counts.get(name, count) for name, count in event.counts}
        entries |= uncounted if line is lines[-1][0] else {}
        event_now = in_seat_order(e.BuyCounts(counts=tuple(entries.items())), draft.log.players)
        draft = draft.replaced(line.number, [write_line(line._replace(events=(event_now,)))])
    return Understood(draft, echo, amendment=f"the count of buys for {', '.join(counts)}")


def _in_words(draft: Draft, player: str, count: int) -> str:
    limit = draft.table.rules.buys
    left = "" if limit is None or count > limit else f", {limit - count or 'none'} left"
    return f"{player}: {counted(count, 'buy')} this round{left}"


def as_the_first_move(draft: Draft) -> Draft:
    """A round's one counted buy was of the upcard, if its turns are recorded after all."""
    match [(line, event.counts) for line, event in _count_lines(draft)]:
        case [(line, ((player, 1),))] if draft.kinds == {e.BuyCounts}:
            return draft.replaced(line.number, [write_line(line._replace(player=player, events=(e.Buy(),)))])
    return draft
