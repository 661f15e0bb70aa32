"""`upcard record`"""

from typing import TYPE_CHECKING, Annotated

import typer

from replay.cli import arguments

if TYPE_CHECKING:
    from replay.cli.loop import Terminal
    from replay.sessions.record.opening import RecordOptions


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
    rule: arguments.Rule = None,
    rules_file: arguments.RulesFile = None,
) -> None:
    """Keep the score at the table: type the cards left in each hand, and upcard does the rest.

    Example: upcard record sunday.rummy
    """
    import sys

    from replay.cli.loop import Terminal
    from replay.cli.prompts import asker
    from replay.sessions.record.opening import RecordOptions
    from replay.views.terminal.cards import CardInk

    given = RecordOptions(game, players and arguments.as_typed(players), arguments.house(rule, rules_file))
    keep_score(file, given, Terminal(asker(), CardInk.of(sys.stdout)))


def keep_score(file: str, given: "RecordOptions", terminal: "Terminal") -> None:
    """Runs the session, and adds each answer that it accepts to the file."""
    from replay.cli.journal import Journal
    from replay.cli.loop import converse
    from replay.sessions.commands import Reload
    from replay.sessions.draft import Draft
    from replay.sessions.record.session import RecordSession

    journal = Journal(file)
    session = RecordSession(file, journal.text, given)

    def store() -> None:
        if (lines := Draft.of(file, session.saved()).lines) != journal.lines:
            journal.save(lines)

    def outside_change() -> Reload | None:
        return Reload(text=journal.text) if journal.reload() else None

    converse(session, terminal, store, outside_change)
