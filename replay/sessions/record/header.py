"""The answers that go into a game's header: its name, its players, house rules and tags."""

import re
from datetime import date

from notation import events as e
from notation.diagnostics import UnreadableError, UpcardError
from notation.log import Line
from notation.text.names import ROUND_WORDS, Names, check_names
from notation.text.parser import parse
from notation.text.reader import read_line
from notation.text.writer import write_event, write_line
from notation.words import listed
from replay.rules.presets import preset_named, read_option, slug
from replay.sessions.draft import Draft
from replay.sessions.record.wanted import Question, next_question
from replay.sources.house import read_rule
from replay.views import record_screen
from replay.views.safe import printable

Edit = tuple[Draft, str]
"""The draft after an answer, and how the answer was understood."""

_USUAL_TAGS = ("date", "place", "title")
_JOINS = re.compile(r"(.+?)\s+join(?:s|ed)?\b", re.IGNORECASE)


def edit(text: str, question: Question, saved: Draft) -> Edit | None:
    """None if the answer is not for the header. Raises `UpcardError`."""
    key, colon, value = (part.strip() for part in text.partition(":"))
    key = key.casefold() if colon else ""
    if key == "game" or question.topic == "game":
        return new_game(saved, (value if key == "game" else text).partition("#")[0].strip())
    if re.match(r"rule(?:\s|$)", text, re.IGNORECASE) and not saved.names.match(text, 0):
        return with_rule(saved, *read_rule(text.partition("#")[0]))
    if key == "players" or (question.topic == "players" and not key):
        names = split_names((value if key else text).partition("#")[0])
        return with_players(saved, names if text else list(saved.earlier_players))
    if key and _is_for_the_header(key, saved):
        return _with_tag(saved, text)
    if (joins := _JOINS.match(text)) and saved.log.players and not saved.names.match(text, 0):
        return _with_newcomer(saved, joins[1], text)
    return None


def new_game(saved: Draft, answer: str) -> Edit:
    games = record_screen.games()
    if not answer or (answer.isdecimal() and not 1 <= int(answer[:9]) <= len(games)):
        raise UpcardError(record_screen.WANTED["game"])
    name = games[int(answer) - 1] if answer.isdecimal() else preset_named(answer)
    if saved.log.game is not None and not saved.log.players:
        return saved.replaced(saved.log.line, [f"game: {name}"]), ""
    return saved.plus_block(f"game: {name}"), ""


def split_names(text: str) -> list[str]:
    """`Ann, Ben and Cat`. With no comma at all, each word is a name."""
    names = [" ".join(name.split()) for name in re.split(r"[,;&]|\sand\s", text, flags=re.IGNORECASE)]
    names = [name for name in names if name]
    return names[0].split() if len(names) == 1 else names


def with_players(saved: Draft, names: list[str]) -> Edit:
    if not names:
        raise UpcardError(record_screen.WANTED["players"])
    check_names(names)
    if any(printable(name) != name for name in names):
        raise UpcardError("a name has a character that cannot be shown")
    players, echo = e.Players(names=tuple(names)), f"players: {', '.join(names)}"
    if found := saved.log.find(e.Players):
        return _rewritten(saved, found[0][0], players), echo
    dated = [] if "date" in saved.log.tags else [f"date: {date.today().isoformat()}"]
    game = saved.log.line
    return saved.replaced(game, [saved.lines[game - 1], write_event(players), *dated]), echo


def with_rule(saved: Draft, name: str, value: str) -> Edit:
    read_option(saved.log.game or "", name, value)
    text = write_event(e.HouseRule(name=slug(name), value=value))
    return _inserted(saved, text), f"{text} (for the whole game)"


def _is_for_the_header(key: str, saved: Draft) -> bool:
    """Once play has begun, an unknown key is more likely a mistyped `scores:` than a tag."""
    if key.split()[0] in ROUND_WORDS or saved.names.match(key, 0):
        return False
    return key in (*_USUAL_TAGS, "cut") or not saved.log.rounds


def _with_tag(saved: Draft, text: str) -> Edit:
    (event,) = parse(text.partition("#")[0], "header", saved.names).events
    if isinstance(event, e.Tag) and event.key.casefold() in _USUAL_TAGS:
        for line, tag in saved.log.find(e.Tag):
            if tag.key.casefold() == event.key.casefold():
                return _rewritten(saved, line, event), f"{write_event(event)} (in place of {tag.value})"
    return _inserted(saved, text), ""


def _with_newcomer(saved: Draft, name: str, text: str) -> Edit | None:
    players = [*saved.log.players, name]
    try:
        line = read_line(text, Names(players))
    except UnreadableError:
        return None
    seated = with_players(next_question(saved).draft, players)[0]
    echo = f"{name} sits between {listed([players[-2], players[0]])}; a `players:` line changes the seats"
    return seated.plus(write_line(line)), echo


def _rewritten(draft: Draft, line: Line, event: e.Event) -> Draft:
    return draft.replaced(line.number, [write_line(line._replace(events=(event,)))])


def _inserted(draft: Draft, text: str) -> Draft:
    last = max(line.number for line in draft.log.header if line.events)
    return draft.replaced(last, [draft.lines[last - 1], text])
