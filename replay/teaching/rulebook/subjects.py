"""One subject of the rule book, asked for by an everyday word. `subjects.toml` lists them."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from notation.cards import ACE
from notation.diagnostics import UpcardError
from notation.words import listed, nearest, quoted
from replay.rules.options import OPTIONS, Option, can_set
from replay.rules.presets import slug
from replay.rules.ruleset import Rules
from replay.teaching.rulebook.book import RoundRow, Rulebook, Wording
from replay.teaching.rulebook.topics import Topic

_LONGEST_QUESTION = 200


class Subject(NamedTuple):
    name: str
    words: tuple[str, ...]
    topics: tuple[Topic, ...]
    options: tuple[str, ...]
    has_rounds: bool


class SubjectPage(NamedTuple):
    title: str
    lack: str
    """That the game has no such thing, if so."""
    rules: list[Wording]
    rounds: list[RoundRow]
    options: list[Option]


class _Feature(NamedTuple):
    is_in: Callable[[Rules], bool]
    instead: tuple[Topic, ...]
    """The rules to tell of a game without it."""


_FEATURES = {
    "buying": _Feature(lambda game: game.buying, (Topic.DRAW, Topic.TAKE)),
    "aces": _Feature(lambda game: game.lowest_rank == ACE, (Topic.PACK, Topic.RUN)),
    "contracts": _Feature(lambda game: game.goes_down, (Topic.LAY_DOWN, Topic.GOING_OUT)),
    "swapping": _Feature(lambda game: can_set("wild-swap", game), (Topic.LAY_DOWN, Topic.LAY_OFF)),
}


@cache
def subjects() -> list[Subject]:
    text = (files("replay.teaching.rulebook") / "subjects.toml").read_text(encoding="utf-8")
    return [
        Subject(
            name.replace("-", " "),
            (name, *map(slug, entry["words"].split(","))),
            tuple(map(Topic, entry["topics"].split())),
            tuple(entry["options"].split()),
            entry.get("rounds", False),
        )
        for name, entry in tomllib.loads(text).items()
    ]


def _by_word() -> dict[str, Subject]:
    last_first = subjects()[::-1]
    options = {option: subject for subject in last_first for option in subject.options}
    words = {word + end: subject for end in ("s", "") for subject in last_first for word in subject.words}
    return options | words


def subject_named(question: str) -> Subject:
    """Of several words, the longest stretch that names one counts, and the first. Raises `UpcardError`."""
    known, key = _by_word(), slug(question[:_LONGEST_QUESTION].strip("?!. "))
    words = key.split("-")
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            if subject := known.get("-".join(words[start : start + length])):
                return subject
    meant = nearest(key, known, 0.7)
    guess = f"did you mean `{meant}`? The" if meant else "the"
    names = listed(subject.name for subject in subjects())
    raise UpcardError(f"the rules have no topic {quoted(question)}; {guess} topics are {names}")


def subject_page(book: Rulebook, question: str, packs: str = "") -> SubjectPage:
    """`packs` says what other tables use. Raises `UpcardError`."""
    subject, game = subject_named(question), book.rules
    title = f"{game.title}: {subject.name}"
    if (feature := _FEATURES.get(subject.name)) and not feature.is_in(game):
        return SubjectPage(title, f"{game.title} has no {subject.name}.", book.told(feature.instead), [], [])
    options = [OPTIONS[name] for name in subject.options if can_set(name, game)]
    rounds = book.rounds() if subject.has_rounds else []
    lack = f"{game.title} has no jokers." if subject.name == "wilds" and not game.jokers else ""
    return SubjectPage(title, lack, book.told(subject.topics, packs), rounds, options)
