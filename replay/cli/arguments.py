"""The arguments that several commands share."""

import os
import re
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from replay.rules.presets import House
    from replay.sources.paths import Settings


class Cells(StrEnum):
    SCORES = "scores"
    TOTALS = "totals"


def as_typed(text: str) -> str:
    """An argument that is no path. Bytes that the locale could not decode are read as UTF-8."""
    return os.fsencode(text).decode("utf-8", "replace") if re.search("[\udc80-\udcff]", text) else text


_SOURCES = "Logs, their JSON form or score sheets: files, folders, - for standard input, or sample:NAME."

Paths = Annotated[list[str], typer.Argument(metavar="PATH", help=_SOURCES, show_default=False)]
OnePath = Annotated[str, typer.Argument(metavar="PATH", help=_SOURCES, show_default=False)]
Rule = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="A house rule, over those in a log. May be repeated."),
]
RulesFile = Annotated[str | None, typer.Option("--rules", metavar="FILE", help="A file of `rule` lines.")]
SheetGame = Annotated[str | None, typer.Option("--game", metavar="GAME", help="The game of a score sheet.")]
Sheet = Annotated[
    Cells | None, typer.Option("--sheet", help="Whether a sheet's cells hold round scores or running totals.")
]


def house(rule: list[str] | None, rules_file: str | None) -> "House":
    """The house rules of `--rules`, then those of `--rule`."""
    from replay.sources.house import read_rule, read_rules_file

    return (*(read_rules_file(rules_file) if rules_file else ()), *map(read_rule, map(as_typed, rule or ())))


def settings(
    rule: list[str] | None, rules_file: str | None, game: str | None = None, sheet: Cells | None = None
) -> "Settings":
    from replay.rules.presets import preset_named
    from replay.sources.paths import Settings

    return Settings(house(rule, rules_file), game and preset_named(game), sheet.value if sheet else None)
