"""`upcard stats`"""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from replay.cli import arguments as options


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


Aliases = Annotated[
    list[str] | None,
    typer.Option(
        "--alias", metavar="OTHER=NAME", help="Count one name as another: Mum=Mom. May be repeated."
    ),
]
Dates = Annotated[DateOrder | None, typer.Option("--dates", help="How to read a date such as 3/4/2026.")]
Page = Annotated[str | None, typer.Option("--html", metavar="FILE", help="Also write the book as one page.")]


def command(
    paths: options.Paths,
    format: Annotated[Format, typer.Option("--format", help="How to print the book.")] = Format.TEXT,
    html: Page = None,
    alias: Aliases = None,
    dates: Dates = None,
    rule: options.Rule = None,
    rules: options.RulesFile = None,
    game: options.SheetGame = None,
    sheet: options.Sheet = None,
) -> None:
    """The record book of many games: wins, averages, head to head, streaks and form.

    Exit status: 0 no fault, 1 some game has one, 2 something could not be read. The rest is still counted.
    """
    import json
    from pathlib import Path

    from notation.diagnostics import UpcardError
    from notation.files import replacing
    from replay.analysis.record_book.book import record_book
    from replay.cli.pages import refuse_to_replace
    from replay.sources.paths import read_games
    from replay.views.terminal.ink import Ink
    from replay.views.terminal.problems import say
    from replay.views.terminal.record_book import record_book_text

    if html:
        refuse_to_replace(Path(html), [*paths, rules])
    aliases = [options.as_typed(each) for each in alias or ()]
    games = read_games(paths, options.settings(rule, rules, game, sheet))
    records = record_book(games, aliases, dates.value if dates else None)
    for each in records.unreadable:
        say(f"{each.file}:{each.line}: {each.message}" + (f"; {each.help}" if each.help else ""))
    if format is Format.JSON:
        print(json.dumps(records.model_dump(mode="json")))
    if not records.games:
        raise UpcardError("there is no game that can be read")
    if format is Format.TEXT:
        sys.stdout.write(record_book_text(records, Ink.of(sys.stdout)))
    if html:
        from replay.views.html.record_book import record_book_page

        with replacing(html) as page:
            page.write(record_book_page(records))
        say(f"wrote {html}")
    raise typer.Exit(records.exit_status)
