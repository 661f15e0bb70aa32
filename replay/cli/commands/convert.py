"""`upcard convert`"""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from replay.cli import arguments

if TYPE_CHECKING:
    from replay.cli.outputs import Content


class Form(StrEnum):
    JSON = "json"
    JSONL = "jsonl"
    RUMMY = "rummy"
    CSV = "csv"


_CONTENT: dict[Form, "Content"] = {
    Form.JSON: "games as JSON",
    Form.JSONL: "games as JSON",
    Form.RUMMY: "a log",
    Form.CSV: "a table of events",
}

To = Annotated[
    Form | None,
    typer.Option("--to", help="The form to write. Without it: that of the -o file's suffix, or else json."),
]
OutputFile = Annotated[
    str,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write this file, and only if every game is converted.",
        show_default=False,
    ),
]


def command(
    paths: arguments.Paths,
    to: To = None,
    output: OutputFile = "-",
    force: arguments.Force = False,
    rule: arguments.Rule = None,
    rules: arguments.RulesFile = None,
    game: arguments.SheetGame = None,
    sheet: arguments.Sheet = None,
) -> None:
    """Convert games to JSON, JSON Lines, the notation or a table of events, legal or not."""
    from notation.diagnostics import UpcardError
    from replay.cli.outputs import Output
    from replay.sources.conversion import convert
    from replay.sources.paths import read_games
    from replay.views.terminal.problems import Problems
    from replay.views.terminal.progress import Progress

    form, problems = to or _form_of(output), Problems()
    target = Output(output, _CONTENT[form], [*paths, rules], force)
    games = read_games(paths, arguments.settings(rule, rules, game, sheet))

    def pieces() -> Iterator[str]:
        yield from convert(progress.counted(games), form.value, problems.tell)
        if problems.errors and not target.is_standard:
            raise UpcardError(f"{output} was not written, because not every game could be converted")

    with Progress("games converted", paths) as progress:
        (target.write_csv if form is Form.CSV else target.write)(pieces())
    raise typer.Exit(2 if problems.errors else 0)


def _form_of(output: str) -> Form:
    suffix = Path(output).suffix.lower()
    return next((form for form in Form if suffix == f".{form}"), Form.JSON)
