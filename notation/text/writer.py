"""From events to text, in the written spelling."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from notation import events as e
from notation.log import Line, Log
from notation.text.builder import lists_penalty, without_stop
from notation.words import rank_plural, written

T = TypeVar("T")
Points = TypeVar("Points", bound=e.Scores | e.Totals)

_REMEMBERED = 4096


def _optional(verb: str, cards: tuple[str | None, ...]) -> str:
    return verb if cards == (None,) else f"{verb} {written(cards)}"


def _target(event: e.LayOff | e.Swap) -> str:
    if event.on is None:
        return ""
    return f" on {event.on}" if event.meld is None else f" on {event.on}'s meld {event.meld}"


def _entries(entries: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{name} {'?' if value is None else value}" for name, value in entries)


def _players(event: e.Players) -> str:
    last = event.names[-1]
    return f"players: {', '.join(event.names)}{'' if without_stop(last) == last else '.'}"


def _round(event: e.RoundStart) -> str:
    return (
        f"round {'tiebreak' if event.tiebreak else rank_plural(event.wild) if event.wild else event.number}"
    )


_SPELLINGS: dict[type[e.Event], Callable[[Any], str]] = {
    e.GameName: lambda x: f"game: {x.name}",
    e.Players: _players,
    e.HouseRule: lambda x: f"rule {x.name}: {x.value}",
    e.Cut: lambda x: f"cut: {_entries(x.cards)}",
    e.Tag: lambda x: f"{x.key}: {x.value}".rstrip(),
    e.RoundStart: _round,
    e.Dealer: lambda x: f"dealer {x.name}",
    e.Upcard: lambda x: f"upcard {x.card or '?'}",
    e.Reshuffle: lambda _: "reshuffle",
    e.Stalemate: lambda _: "stalemate",
    e.Misdeal: lambda _: "misdeal",
    e.Scores: lambda x: f"scores: {_entries(x.points)}",
    e.Totals: lambda x: f"totals: {_entries(x.points)}",
    e.Winner: lambda x: f"winner: {', '.join(x.names)}",
    e.Note: lambda x: f"note: {x.text}".rstrip(),
    e.Deal: lambda x: f"is dealt {written(x.cards)}",
    e.Draw: lambda x: _optional("draws", x.cards),
    e.Penalty: lambda x: f"draws {written(x.cards)} as a penalty",
    e.Take: lambda x: _optional("takes", x.cards),
    e.Discard: lambda x: _optional("discards", x.cards),
    e.Meld: lambda x: "melds " + " ".join(f"[{written(meld)}]" for meld in x.melds),
    e.LayOff: lambda x: f"lays off {written(x.cards)}{_target(x)}",
    e.Swap: lambda x: f"swaps {x.card or '?'} for {x.wild or '?'}{_target(x)}",
    e.Ask: lambda _: "asks",
    e.Pass: lambda _: "passes",
    e.Buy: lambda x: _optional("buys", (x.card,)) + (f", draws {written(x.penalty)}" if x.penalty else ""),
    e.GoOut: lambda _: "goes out",
    e.Show: lambda x: f"shows {written(x.cards) or 'nothing'}",
    e.Hold: lambda x: f"holds {written(x.cards) or 'nothing'}",
    e.TakeBack: lambda _: "takes it back",
    e.Adjust: lambda x: f"gets {x.points:+}",
    e.Join: lambda x: "joins" if x.points is None else f"joins with {x.points}",
    e.SitOut: lambda _: "sits out",
    e.Leave: lambda _: "leaves",
}


def remembered(spell: Callable[[e.Event], T]) -> Callable[[e.Event], T]:
    """A bounded cache by identity: lines share their events, and a model is slow to hash."""
    known: dict[int, tuple[T, e.Event]] = {}

    def recall(event: e.Event) -> T:
        if (entry := known.get(id(event))) is None:
            if len(known) >= _REMEMBERED:
                known.clear()
            # Holding the event keeps its id from passing to another.
            entry = known[id(event)] = spell(event), event
        return entry[0]

    return recall


@remembered
def write_event(event: e.Event) -> str:
    return _SPELLINGS[type(event)](event)


def _phrases(events: tuple[e.Event, ...]) -> list[str]:
    phrases = [write_event(event) for event in events]
    if e.Buy in map(type, events):
        for index, (event, after) in enumerate(pairwise(events)):
            if isinstance(event, e.Buy) and event.penalty is None and lists_penalty(event, after):
                phrases[index] += ", draws"  # or the next draw would read as the penalty
    return phrases


def write_line(line: Line) -> str:
    text = ", ".join(_phrases(line.events))
    if line.player:
        text = f"{line.player} {text}"
    if line.comment is None:
        return text
    return f"{text}  #{line.comment}".strip()


def in_seat_order(event: Points, players: Sequence[str]) -> Points:
    """Scores are listed as the players sit, since the keys of a JSON object have no order."""
    seats = {name: seat for seat, name in enumerate(players)}
    points = tuple(sorted(event.points, key=lambda entry: seats.get(entry[0], len(seats))))
    return event if points == event.points else type(event)(points=points)


def _header(lines: list[Line]) -> list[Line]:
    """Only comments stay above `game:`. After another game, anything else there would belong to that one."""
    start = next((n for n, line in enumerate(lines) if e.GameName in map(type, line.events)), 0)
    comments = [line for line in lines[:start] if not line.events]
    above = [line for line in lines[:start] if line.events]
    last_rule = max((n for n, line in enumerate(lines) if e.HouseRule in map(type, line.events)), default=0)
    if last_rule > start and any(e.HouseRule in map(type, line.events) for line in above):
        return [*comments, lines[start], *above, *lines[start + 1 :]]  # the later of two rules wins
    return [*comments, *lines[start:], *above]


def _seated(line: Line, players: Sequence[str]) -> Line:
    if line.player is None and line.events and isinstance(event := line.events[0], e.Scores | e.Totals):
        return line._replace(events=(in_seat_order(event, players), *line.events[1:]))
    return line


def blocks(log: Log) -> list[list[Line]]:
    """The header and each round, as they are written."""
    players = log.players
    rounds = ([each.heading, *(_seated(line, players) for line in each.lines)] for each in log.rounds)
    return [_header(log.header), *rounds]


def write_log(log: Log) -> str:
    """A whole game, with a blank line above each round. See `notation.text.formatter` for text from elsewhere."""
    return "\n".join("".join(write_line(line) + "\n" for line in block) for block in blocks(log))
