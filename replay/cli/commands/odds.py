"""`upcard odds`"""

from typing import Annotated

import typer

from replay.cli import arguments


def command(
    path: arguments.OnePath,
    line: Annotated[
        int | None,
        typer.Option("--line", metavar="N", help="After this line. Otherwise the last with a draw to come."),
    ] = None,
    player: Annotated[
        str | None, typer.Option("--player", metavar="NAME", help="Otherwise the player in turn.")
    ] = None,
    format: Annotated[
        arguments.Format, typer.Option("--format", help="How to print the odds.")
    ] = arguments.Format.TEXT,
    rule: arguments.Rule = None,
    rules_file: arguments.RulesFile = None,
) -> None:
    """Work out what a player could expect from a draw.

    It counts only what that player could have seen. Example: upcard odds sunday.rummy --line 10
    """
    from replay.analysis.odds.lookup import game_at, odds_at
    from replay.sources.paths import read_games
    from replay.views.terminal.odds import as_json, as_text
    from replay.views.terminal.progress import Progress

    player = player and arguments.as_typed(player)
    with Progress("games read", [path]) as progress:
        game = game_at(progress.counted(read_games([path], arguments.settings(rule, rules_file))), line)
        odds = odds_at(game, line, player)
    print((as_json if format == arguments.Format.JSON else as_text)(odds))
