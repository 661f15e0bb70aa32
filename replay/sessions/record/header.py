"""The answers that go into a game's header: its name, its players, house rules and tags."""

import re
from datetime import date

from notation import events as e
from notation.diagnostics import UpcardError
from notation.log import Line
from notation.safe import printable
from notation.text.names import ROUND_WORDS, check_names
from notation.text.parser import parse
from notation.text.writer import write_event, write_line
from replay.rules.presets import preset_named, read_option, slug
from replay.sessions.draft import Draft
from replay.sessions.record.understood import Understood
from replay.sessions.record.wanted import Wanted
from replay.sessions.record.words import HOW_TO_ANSWER, menu_of_games
from replay.sources.house import read_rule

_USUAL_TAGS = ("date", "place", "title")


def edit(text: str, wanted: Wanted, saved: Draft) -> Understood | None:
    """None if the answer is not for the header. Raises `UpcardError`."""
    key, colon, value = (part.strip() for part in text.partition(":"))
    key = key.casefold() if colon else ""
    if key == "game" or wanted.subject == "game":
        return new_game(saved, (value if key == "game" else text).partition("#")[0].strip())
    if re.match(r"rule(?:\s|$)", text, re.IGNORECASE) and not saved.names.match(text, 0):
        return with_rule(saved, *read_rule(text.partition("#")[0]))
    if key == "players" or (wanted.subject == "players" and not key):
        names = split_names((value if key else text).partition("#")[0])
        return with_players(saved, names if text else list(saved.earlier_players))
    if key and _is_for_the_header(key, saved):
        return _with_tag(saved, text)
    return None


def new_game(saved: Draft, answer: str) -> Understood:
    games = menu_of_games()
    if not answer or (answer.isdecimal() and not 1 <= int(answer[:9]) <= len(games)):
        raise UpcardError(HOW_TO_ANSWER["game"])
    name = games[int(answer) - 1] if answer.isdecimal() else preset_named(answer)
    if saved.log.game is not None and not saved.log.players:
        return Understood(saved.replaced(saved.log.line, [f"game: {name}"]))
    return Understood(saved.plus_block(f"game: {name}"))


def split_names(text: str) -> list[str]:
    """`Ann, Ben and Cat`. With no comma at all, each word is a name."""
    names = [" ".join(name.split()) for name in re.split(r"[,;&]|\sand\s", text, flags=re.IGNORECASE)]
    names = [name for name in names if name]
    return names[0].split() if len(names) == 1 else names


def with_players(saved: Draft, names: list[str]) -> Understood:
    if not names:
        raise UpcardError(HOW_TO_ANSWER["players"])
    check_names(names)
    if any(printable(name) != name for name in names):
        raise UpcardError("a name has a character that cannot be shown")
    players, echo = e.Players(names=tuple(names)), f"players: {', '.join(names)}"
    for line, _ in saved.log.find(e.Players):
        return Understood(_rewritten(saved, line, players), echo)
    dated = [] if "date" in saved.log.tags else [f"date: {date.today().isoformat()}"]
    game = saved.log.line
    return Understood(saved.replaced(game, [saved.lines[game - 1], write_event(players), *dated]), echo)


def with_rule(saved: Draft, name: str, value: str) -> Understood:
    read_option(saved.log.game or "", name, value)
    text = write_event(e.HouseRule(name=slug(name), value=value))
    return Understood(_inserted(saved, text), f"{text} (for the whole game)")


def _is_for_the_header(key: str, saved: Draft) -> bool:
    """Once play has begun, an unknown key is more likely a mistyped `scores:` than a tag."""
    if key.split()[0] in ROUND_WORDS or saved.names.match(key, 0):
        return False
    return key in (*_USUAL_TAGS, "cut") or not saved.log.rounds


def _with_tag(saved: Draft, text: str) -> Understood:
    (event,) = parse(text.partition("#")[0], "header", saved.names).events
    if isinstance(event, e.Tag) and event.key.casefold() in _USUAL_TAGS:
        for line, tag in saved.log.find(e.Tag):
            if tag.key.casefold() == event.key.casefold():
                return Understood(
                    _rewritten(saved, line, event), f"{write_event(event)} (in place of {tag.value})"
                )
    return Understood(_inserted(saved, text))


def _rewritten(draft: Draft, line: Line, event: e.Event) -> Draft:
    return draft.replaced(line.number, [write_line(line._replace(events=(event,)))])


def _inserted(draft: Draft, text: str) -> Draft:
    last = max(line.number for line in draft.log.header if line.events)
    return draft.replaced(last, [draft.lines[last - 1], text])
