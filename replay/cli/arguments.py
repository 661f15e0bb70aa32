"""The arguments that several commands share."""

import os
import re
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from replay.rules.presets import House
    from replay.sources.settings import Settings


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class Cells(StrEnum):
    SCORES = "scores"
    TOTALS = "totals"


def as_typed(text: str) -> str:
    """An argument that is no path. Bytes that the locale could not decode are read as UTF-8."""
    return os.fsencode(text).decode("utf-8", "replace") if re.search("[\udc80-\udcff]", text) else text


_SOURCES = "Logs, JSON, score sheets or notes: files, folders, - for standard input, or sample:NAME."

Paths = Annotated[list[str], typer.Argument(metavar="PATH", help=_SOURCES, show_default=False)]
OnePath = Annotated[str, typer.Argument(metavar="PATH", help=_SOURCES, show_default=False)]
Rule = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="A house rule, over those in a log. May be repeated."),
]
RulesFile = Annotated[str | None, typer.Option("--rules", metavar="FILE", help="A file of `rule` lines.")]
SheetGame = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="The game of a sheet or a note.")
]
Sheet = Annotated[
    Cells | None,
    typer.Option("--sheet", help="Whether a sheet or a note has round scores or running totals."),
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file even if it holds another kind of content.")
]
Ignore = Annotated[
    list[str] | None,
    typer.Option("--ignore", metavar="CODE,...", help="Faults that are still listed, but fail nothing."),
]
HandRound = Annotated[
    str | None,
    typer.Option(
        "--round",
        metavar="N",
        help="The round, or its wild rank: 5, 7s, kings. "
        "Otherwise the one that deals this many cards; with contracts, the first.",
    ),
]
TableSize = Annotated[
    int | None, typer.Option("--players", metavar="N", help="The players, who set the pack. Otherwise 4.")
]


def listed(lists: list[str] | None) -> list[str]:
    """The words of a flag that takes commas and may be repeated."""
    return [word.strip().lower() for text in lists or () for word in as_typed(text).split(",")]


def house(rule: list[str] | None, rules_file: str | None) -> "House":
    """The house rules of `--rules`, then those of `--rule`."""
    from replay.rules.presets import doubt_about
    from replay.sources.house import read_rule, read_rules_file
    from replay.views.terminal.problems import say

    rules = (*(read_rules_file(rules_file) if rules_file else ()), *map(read_rule, map(as_typed, rule or ())))
    for doubt in filter(None, (doubt_about(*each) for each in rules)):
        say(f"warning[{doubt.code}]: {doubt}; {doubt.help}")
    return rules


def settings(
    rule: list[str] | None, rules_file: str | None, game: str | None = None, sheet: Cells | None = None
) -> "Settings":
    from replay.rules.presets import preset_named
    from replay.sources.settings import Settings

    return Settings(
        house(rule, rules_file),
        game and preset_named(game),
        sheet.value if sheet else None,
        passed_over=_passed_over,
    )


def _passed_over(file: str, reason: str) -> None:
    from replay.views.terminal.problems import say

    say(f"note: {file} is passed over: {reason}")
