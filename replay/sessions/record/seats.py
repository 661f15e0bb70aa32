"""Who sits at the table: a player's name, the order of the seats, and a newcomer."""

import re
from collections.abc import Callable, Sequence

from notation import events as e
from notation import message as m
from notation.diagnostics import UnreadableError, UpcardError
from notation.log import Line
from notation.message import Message
from notation.text.names import Names
from notation.text.parser import names_in
from notation.text.reader import read_line
from notation.text.writer import write_line
from notation.words import listed, quoted
from replay.sessions.draft import Draft
from replay.sessions.record.hands import score_in
from replay.sessions.record.header import split_names, with_players
from replay.sessions.record.understood import FollowUp, Understood
from replay.sessions.record.wanted import next_wanted
from replay.sessions.screen import Choice, Question

_JOINS = re.compile(r"(.+?)\s+join(?:s|ed)?\b", re.IGNORECASE)
_AS = re.compile(r"[\s:,=]*(?:(?:to|as)\s|->)?", re.IGNORECASE)
_BESIDE = re.compile(r"\s+(after|before|between)\s+", re.IGNORECASE)
_STARTS: tuple[e.Start, ...] = ("highest", "lowest", "average")


def player_named(name: str, saved: Draft) -> str:
    """Raises `UpcardError`."""
    if player := saved.names.find(name.strip() or "?"):
        return player
    raise UpcardError(f"{quoted(name.strip())} is not a player; the players are {listed(saved.log.players)}")


def typed_rename(text: str, saved: Draft) -> Understood:
    """`text` is what follows `rename`. Raises `UpcardError`."""
    named = saved.names.match(text, 0)
    if not named or not (name := _AS.sub("", text[named.end :], count=1).strip()):
        raise UpcardError(f"type `rename OLD to NEW`, where OLD is {listed(saved.log.players, 'or')}")
    return renamed(saved, named.name, name)


def renamed(saved: Draft, player: str, name: str) -> Understood:
    """Only the name changes in each line of the game. Comments, notes and tags stay as they are."""
    name, lines = " ".join(name.split()), list(saved.lines)
    for line in saved.log.lines():
        for named, (start, end) in reversed(names_in(line, saved.names) if _may_name_one(line) else []):
            text = lines[line.number - 1]
            lines[line.number - 1] = (
                f"{text[: start - 1]}{name}{text[end - 1 :]}" if named == player else text
            )
    players = [name if each == player else each for each in saved.log.players]
    draft = Draft(saved.name, tuple(lines))
    draft = with_players(draft, players).draft
    if draft.unreadable or _outline(draft) != _outline(saved):
        raise UpcardError(
            f"with the name {quoted(name)} some lines would mean something else; choose another"
        )
    return Understood(draft, f"{player} is now {name}", amendment=f"the name {name}", is_respelling=True)


def _may_name_one(line: Line) -> bool:
    return bool(line.events) and not isinstance(line.events[0], e.Tag | e.Note)


def _outline(draft: Draft) -> list[object]:
    players = (None, *draft.log.players)
    return [(players.index(line.player), *map(type, line.events)) for line in draft.log.lines()]


def typed_seats(text: str, saved: Draft) -> Understood:
    """`text` is what follows `seat`: all the names, or `Dev after Ann`. Raises `UpcardError`."""
    if not (beside := _BESIDE.search(text)):
        return reseated(saved, split_names(text))
    player, rest = player_named(text[: beside.start()], saved), text[beside.end() :]
    others = [name for name in saved.log.players if name != player]
    neighbours = [
        player_named(name, saved)
        for name in (split_names(rest) if beside[1].casefold() == "between" else [rest])
    ]
    if player in neighbours or not neighbours:
        raise UpcardError(f"name another player beside {player}")
    seats = [others.index(name) for name in neighbours]
    if beside[1].casefold() == "between":
        after = [seat for seat in seats if (seat + 1) % len(others) in seats]
        if len(seats) != 2 or not after:
            raise UpcardError(
                f"name two players who sit side by side, or type `seat {player} after {others[0]}`"
            )
        seats = after
    others.insert(seats[0] + (beside[1].casefold() != "before"), player)
    return reseated(saved, others)


def reseated(saved: Draft, names: Sequence[str]) -> Understood:
    """Raises `UpcardError` unless each player is named once."""
    players = [player_named(name, saved) for name in names]
    if sorted(players) != sorted(saved.log.players):
        first, *_, last = saved.log.players * 2
        how = f"`seats: {', '.join(saved.log.players)}`, or move one: `seat {first} after {last}`"
        raise UpcardError(f"name each player once, as in {how}")
    echo = Message("The seats, clockwise: ", m.players(players))
    return Understood(with_players(saved, players).draft, echo, amendment="the new seats")


def newcomer(text: str, saved: Draft) -> Understood | FollowUp | None:
    """`None` unless the answer says that somebody joins, and no more."""
    if not (joins := _JOINS.match(text)) or not saved.log.players:
        return None
    name = saved.names.find(joins[1]) or " ".join(joins[1].split())
    if name not in saved.log.players and saved.names.match(text, 0):
        return None
    try:
        line = read_line(text, Names(dict.fromkeys([*saved.log.players, name])))
    except UnreadableError:
        return None
    if line.events != (e.Join(),) or not any(round_.ended for round_ in saved.report.rounds):
        return _joined(saved, line)
    return _ask_for_the_start(saved, name, lambda join: _joined(saved, line._replace(events=(join,))))


def _joined(saved: Draft, line: Line) -> Understood:
    draft, name, echo = next_wanted(saved).draft, line.player or "", []
    if name not in (players := saved.log.players):
        draft = with_players(draft, [*players, name]).draft
        echo = [f"{name} sits between {listed([players[-1], players[0]])}; `seat` changes that"]
    draft = draft.plus(write_line(line))
    total = None if draft.unreadable else draft.report.totals[name]
    return Understood(draft, ". ".join([*([] if total is None else [f"{name} starts with {total}"]), *echo]))


def _ask_for_the_start(saved: Draft, name: str, joined: Callable[[e.Join], Understood]) -> FollowUp:
    def read(answer: str) -> Understood:
        if (points := score_in(answer or "0")) is not None:
            return joined(e.Join(points=points))
        word = answer.removeprefix("the ").removesuffix(" score")
        if start := next((start for start in _STARTS if start.startswith(word)), None):
            return joined(e.Join(start=start))
        raise UpcardError("type a number, or `highest`, `lowest` or `average`; `undo` drops the newcomer")

    highest = joined(e.Join(start="highest")).draft.report.totals.get(name)
    choices = (
        Choice(id="0", label=Message("0 points")),
        Choice(id="h", label=Message("the highest score", "" if highest is None else f", {highest}")),
    )
    question = Question(
        topic="starting-total",
        prompt=f"{name} starts with (0, h, or a number)> ",
        player=name,
        choices=choices,
        words=_STARTS,
    )
    return FollowUp(Message("What total does ", m.player(name), " start with?"), question, read)
