"""`upcard convert`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from replay.cli import arguments


class Form(StrEnum):
    JSON = "json"
    JSONL = "jsonl"
    RUMMY = "rummy"


To = Annotated[
    Form | None,
    typer.Option("--to", help="The form to write. Without it: that of the -o file's suffix, or else json."),
]
Output = Annotated[
    str | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Write this file, and only if every game is converted."
    ),
]


def command(
    paths: arguments.Paths,
    to: To = None,
    output: Output = None,
    rule: arguments.Rule = None,
    rules: arguments.RulesFile = None,
    game: arguments.SheetGame = None,
    sheet: arguments.Sheet = None,
) -> None:
    """Convert games to JSON, JSON Lines or the notation, legal or not."""
    from notation.diagnostics import UpcardError
    from notation.files import replacing
    from replay.sources.conversion import convert
    from replay.sources.paths import file_names, read_games
    from replay.views.terminal.problems import Problems, print_text

    names, problems = list(file_names(paths)), Problems()
    games = read_games(paths, arguments.settings(rule, rules, game, sheet))
    pieces = convert(games, (to or _form_of(output)).value, problems.tell)
    if output is None or output == "-":
        print_text(pieces)
        raise typer.Exit(2 if problems.errors else 0)
    if _is_among(Path(output), names):
        raise UpcardError(f"{output} is also being read; write to another file")
    with replacing(output) as stream:
        stream.writelines(pieces)
        if problems.errors:
            raise UpcardError(f"{output} was not written, because not every game could be converted")


def _form_of(output: str | None) -> Form:
    suffix = Path(output or "").suffix.lower()
    return next((form for form in Form if suffix == f".{form}"), Form.JSON)


def _is_among(output: Path, names: list[str]) -> bool:
    return output.is_file() and any(Path(name).is_file() and output.samefile(name) for name in names)
