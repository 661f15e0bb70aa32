"""`upcard infer`"""

from typing import Annotated

import typer

from replay.cli import arguments

OneGame = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="The game to find rules for, and that of a score sheet."),
]


def command(
    paths: arguments.Paths,
    rule: arguments.Rule = None,
    rules: arguments.RulesFile = None,
    game: OneGame = None,
    sheet: arguments.Sheet = None,
) -> None:
    """Find the house rules that explain the games' faults, as a file for --rules."""
    from dataclasses import replace

    from notation.diagnostics import UpcardError
    from replay.analysis.infer.inference import infer
    from replay.sources.paths import find_games
    from replay.views.terminal.inferred import rules_file
    from replay.views.terminal.problems import Problems
    from replay.views.terminal.progress import Progress

    settings = replace(arguments.settings(rule, rules, game, sheet), expects_faults=True)
    with Progress("games read; trying rules", paths) as progress:
        found = infer(progress.counted(find_games(paths, settings)), settings)
    problems = Problems()
    for file, problem in found.unreadable.first:
        problems.tell(file, problem)
    if not found.games:
        raise UpcardError(f"there is no game {f'of {game} ' if game else ''}that can be read")
    print(rules_file(found), end="")
    raise typer.Exit(2 if problems.errors else 1 if found.remaining.faults else 0)
