"""From events to text, in the written spelling."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from notation import events as e
from notation import message as m
from notation.cards import Held, spelling
from notation.log import Line, Log
from notation.message import Message
from notation.text.actions import lists_penalty
from notation.text.builder import without_stop
from notation.words import written, written_hand

T = TypeVar("T")

_REMEMBERED = 4096


def _optional(verb: str, cards: tuple[Held, ...]) -> str:
    return verb if cards == (None,) else f"{verb} {written(cards)}"


def _hand(cards: tuple[Held, ...]) -> str:
    """`2 Ks` alone would be two kings in a game without 2s."""
    text = written_hand(cards)
    return written(cards) if re.fullmatch(r"2 \w+s", text) else text or "nothing"


def _target(event: e.LayOff | e.Swap) -> str:
    if event.on is None:
        return ""
    return f" on {event.on}" if event.meld is None else f" on {event.on}'s meld {event.meld}"


def _entries(entries: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{name} {value}" for name, value in entries)


def _players(event: e.Players) -> str:
    last = event.names[-1]
    return f"players: {', '.join(event.names)}{'' if without_stop(last) == last else '.'}"


def _join(event: e.Join) -> str:
    if event.start:
        return f"joins with the {event.start} score"
    return "joins" if event.points is None else f"joins with {event.points}"


_SPELLINGS: dict[type[e.Event], Callable[[Any], str]] = {
    e.GameName: lambda x: f"game: {x.name}",
    e.Players: _players,
    e.HouseRule: lambda x: f"rule {x.name}: {x.value}",
    e.Cut: lambda x: f"cut: {_entries((name, spelling(card)) for name, card in x.cards)}",
    e.Tag: lambda x: f"{x.key}: {x.value}".rstrip(),
    e.RoundStart: lambda x: f"round {x.name}",
    e.Dealer: lambda x: f"dealer {x.name}",
    e.Upcard: lambda x: f"upcard {spelling(x.card)}",
    e.Reshuffle: lambda _: "reshuffle",
    e.Stalemate: lambda _: "stalemate",
    e.Misdeal: lambda _: "misdeal",
    e.Scores: lambda x: f"scores: {_entries(x.points)}",
    e.BuyCounts: lambda x: f"buys: {_entries(x.counts)}",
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
    e.Swap: lambda x: f"swaps {spelling(x.card)} for {spelling(x.wild)}{_target(x)}",
    e.Ask: lambda _: "asks",
    e.Pass: lambda _: "passes",
    e.Buy: lambda x: _optional("buys", (x.card,)) + (f", draws {written(x.penalty)}" if x.penalty else ""),
    e.GoDown: lambda _: "goes down",
    e.GoOut: lambda _: "goes out",
    e.Show: lambda x: f"shows {_hand(x.cards)}",
    e.Hold: lambda x: f"holds {_hand(x.cards)}",
    e.TakeBack: lambda _: "takes it back",
    e.Adjust: lambda x: f"gets {x.points:+}",
    e.Join: _join,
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
        spelling, _ = entry
        return spelling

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


def moves_in_parts(player: str, moves: Iterable[e.Action]) -> Message:
    """A turn's line, with the cards that it plays kept apart for a view to draw."""

    def phrase(move: e.Action) -> Message:
        if isinstance(move, e.Meld):
            return Message("melds ", m.melds(move.melds))
        if isinstance(move, e.Swap):
            return Message("swaps ", m.card(move.card), " for ", m.card(move.wild), _target(move))
        if isinstance(move, e.LayOff):
            return Message("lays off ", m.joined(map(m.card, move.cards)), _target(move))
        if isinstance(move, e.Take | e.Discard) and any(move.cards):
            return Message(
                "takes " if isinstance(move, e.Take) else "discards ", m.joined(map(m.card, move.cards))
            )
        return Message(write_event(move))

    return Message(m.player(player), " ", m.joined(map(phrase, moves), ", "))


def in_seat_order(event: e.Event, players: Sequence[str]) -> e.Event:
    """Scores and buys are listed as the players sit, since the keys of a JSON object have no order."""
    seats = {name: seat for seat, name in enumerate(players)}

    def seat_of(entry: tuple[str, int]) -> int:
        name, _ = entry
        return seats.get(name, len(seats))

    if isinstance(event, e.BuyCounts):
        return e.BuyCounts(counts=tuple(sorted(event.counts, key=seat_of)))
    if (
        isinstance(event, e.Scores | e.Totals)
        and (points := tuple(sorted(event.points, key=seat_of))) != event.points
    ):
        return type(event)(points=points)
    return event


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
    if (
        line.player is None
        and line.events
        and isinstance(event := line.events[0], e.Scores | e.Totals | e.BuyCounts)
    ):
        return line._replace(events=(in_seat_order(event, players), *line.events[1:]))
    return line


def blocks(log: Log) -> list[list[Line]]:
    """The header and each round, as they are written."""
    players = log.players
    rounds = ([each.heading, *(_seated(line, players) for line in each.lines)] for each in log.rounds)
    return [_header(log.header), *rounds]


def write_log(log: Log) -> str:
    """A whole game, with a blank line above each round. Text from other sources needs `format_log`."""
    return "\n".join("".join(write_line(line) + "\n" for line in block) for block in blocks(log))
