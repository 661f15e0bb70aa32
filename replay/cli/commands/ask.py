"""`upcard ask`"""

import sys
from typing import Annotated

import typer

from replay.cli import arguments
from replay.rules.presets import USUAL_GAME


def command(
    cards: Annotated[
        list[str],
        typer.Argument(
            metavar="CARD",
            help="The cards: 7h, ranks alone, or JK=8h for a wild's meaning.",
            show_default=False,
        ),
    ],
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="The game.")] = USUAL_GAME,
    round: arguments.HandRound = None,
    players: arguments.TableSize = None,
    format: Annotated[
        arguments.Format, typer.Option("--format", help="How to print the answer.")
    ] = arguments.Format.TEXT,
    rule: arguments.Rule = None,
    rules: arguments.RulesFile = None,
) -> None:
    """Settle a dispute: are these cards a meld, what do they cost, can they go out?

    Example: upcard ask --round 3 7s 8s 4d
    """
    import json

    from replay.teaching.disputes.settlement import settle
    from replay.teaching.rulebook.tables import rulebook_for
    from replay.views.terminal.cards import CardInk
    from replay.views.terminal.progress import Progress
    from replay.views.terminal.settlement import settlement_lines

    book = rulebook_for(game, arguments.house(rule, rules), players)
    with Progress("hands"):
        settlement = settle(arguments.as_typed(" ".join(cards)), book, round)
    if format is arguments.Format.JSON:
        print(json.dumps(settlement.model_dump(mode="json")))
    else:
        print(*settlement_lines(settlement, CardInk.of(sys.stdout)), sep="\n")
