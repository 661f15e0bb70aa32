"""`upcard stats`"""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from replay.cli import arguments


class DatesFlag(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


Aliases = Annotated[
    list[str] | None,
    typer.Option(
        "--alias", metavar="OTHER=NAME", help="Count one name as another: Mum=Mom. May be repeated."
    ),
]
Dates = Annotated[DatesFlag | None, typer.Option("--dates", help="How to read a date such as 3/4/2026.")]
Since = Annotated[
    str | None,
    typer.Option(
        "--since",
        metavar="DATE",
        help="Count games from this day, month or year on: 2026-03-14, 2026-03, 2026.",
    ),
]
Until = Annotated[
    str | None,
    typer.Option("--until", metavar="DATE", help="Count games up to the end of this day, month or year."),
]
Page = Annotated[str | None, typer.Option("--html", metavar="FILE", help="Also write the book as one page.")]


def command(
    paths: arguments.Paths,
    format: Annotated[
        arguments.Format, typer.Option("--format", help="How to print the book.")
    ] = arguments.Format.TEXT,
    html: Page = None,
    force: arguments.Force = False,
    since: Since = None,
    until: Until = None,
    alias: Aliases = None,
    dates: Dates = None,
    rule: arguments.Rule = None,
    rules: arguments.RulesFile = None,
    game: arguments.SheetGame = None,
    sheet: arguments.Sheet = None,
) -> None:
    """The record book of many games: wins, averages, head to head, streaks and form.

    Exit status: 0 no fault, 1 some game has one, 2 something could not be read. The rest is still counted.
    """
    import datetime
    import json

    from notation.diagnostics import UpcardError
    from replay.analysis.record_book.book import record_book
    from replay.analysis.record_book.season import season_of
    from replay.cli.outputs import Output
    from replay.sources.paths import read_games
    from replay.sources.sheets.dates import DateOrder
    from replay.views.record_book_words import why_empty
    from replay.views.terminal.ink import Ink
    from replay.views.terminal.problems import say
    from replay.views.terminal.progress import Progress
    from replay.views.terminal.record_book import record_book_text

    page = Output(html, "a page", [*paths, rules], force) if html else None
    is_only_a_page = page is not None and page.is_standard
    if is_only_a_page and format is arguments.Format.JSON:
        raise UpcardError("the page and the JSON cannot both go to standard output; give --html a file")
    aliases = [arguments.as_typed(each) for each in alias or ()]
    order: DateOrder | None = dates.value if dates else None
    season = season_of(since, until, order, datetime.date.today())
    games = read_games(paths, arguments.settings(rule, rules, game, sheet))
    with Progress("games read", paths) as progress:
        records = record_book(progress.counted(games), aliases, order, season)
    for each in records.unreadable:
        say(f"{each.file}:{each.line}: {each.message}" + (f"; {each.help}" if each.help else ""))
    if format is arguments.Format.JSON:
        print(json.dumps(records.model_dump(mode="json")))
    if not records.games:
        raise UpcardError(why_empty(records))
    if format is arguments.Format.TEXT and not is_only_a_page:
        sys.stdout.write(record_book_text(records, Ink.of(sys.stdout)))
    if page:
        from replay.views.html.record_book import record_book_page

        page.write_page(record_book_page(records), "open it in a browser")
    raise typer.Exit(records.exit_status)
