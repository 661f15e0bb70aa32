"""`upcard record`"""

from typing import Annotated

import typer

from replay.cli import arguments as options


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The log to start or go on with.", show_default=False)
    ],
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="The game, instead of being asked.")
    ] = None,
    players: Annotated[
        str | None, typer.Option(metavar="NAMES", help="The players, such as 'Ann, Ben, Cat'.")
    ] = None,
    rule: options.Rule = None,
    rules_file: options.RulesFile = None,
) -> None:
    """Keep the score at the table: type the cards left in each hand, and upcard does the rest.

    Example: upcard record sunday.rummy
    """
    import sys

    from replay.cli.journal import Journal
    from replay.cli.prompts import asker
    from replay.interactive.record import Recorder
    from replay.sessions.record.opening import Opening
    from replay.views.terminal.ink import Ink

    opening = Opening(game, players and options.as_typed(players), options.house(rule, rules_file))
    Recorder(Journal(file), asker(), Ink.of(sys.stdout)).run(opening)
