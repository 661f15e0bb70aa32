"""`upcard play`"""

from typing import Annotated

import typer

from replay.cli import arguments


def command(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME",
            help="The game, or a saved game's file to go on with. Otherwise five-crowns.",
            show_default=False,
        ),
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Your name.")] = None,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="The players, with you. Otherwise 4.")
    ] = None,
    round: Annotated[int | None, typer.Option("--round", metavar="N", help="The round to start at.")] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            "--bots", metavar="BOT,...", help="`casual` or `careful` for each bot. A short list repeats."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same deal.")
    ] = None,
    file: Annotated[
        str | None,
        typer.Option(
            "--file",
            metavar="FILE",
            help="Where to save. A game that is there goes on. Otherwise a new file.",
        ),
    ] = None,
    rule: arguments.Rule = None,
    rules_file: arguments.RulesFile = None,
) -> None:
    """Play against bots, with a tutor that explains the rules and gives hints.

    Example: upcard play shanghai --name Ann
    """
    import sys
    from pathlib import Path

    from notation.diagnostics import UpcardError
    from replay.cli.loop import Terminal
    from replay.cli.playing import play_in
    from replay.cli.prompts import asker
    from replay.sessions.play.setup import PlayOptions
    from replay.views.terminal.cards import CardInk

    if game and not file and (Path(game).suffix or Path(game).is_file()):
        if not Path(game).exists():
            raise UpcardError(f"{game}: there is no such file; `--file {game}` starts a new game in it")
        game, file = None, game
    kinds = tuple(kind.strip().casefold() for kind in bots.split(",")) if bots else None
    name = name and arguments.as_typed(name)
    wanted = PlayOptions(game, name, players, round, seed, kinds, arguments.house(rule, rules_file))
    play_in(file, wanted, Terminal(asker(), CardInk.of(sys.stdout).narrowed(100)))
