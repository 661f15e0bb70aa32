"""`upcard rules`"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from replay.cli import arguments

if TYPE_CHECKING:
    from replay.cli.outputs import Output
    from replay.teaching.rulebook.book import Rulebook
    from replay.views.terminal.cards import CardInk

_EXAMPLE = "wrong.rummy"


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help="Without one, the games are listed.", show_default=False),
    ] = None,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="How many play; the pack depends on it.")
    ] = None,
    html: Annotated[
        str | None, typer.Option("--html", metavar="FILE", help="Write a one-page card to print.")
    ] = None,
    force: arguments.Force = False,
    explain: Annotated[
        str | None,
        typer.Option("--explain", metavar="CODE", help="One fault, with a wrong and a right example."),
    ] = None,
    about: Annotated[
        str | None,
        typer.Option("--about", metavar="TOPIC", help="One topic: buying, jokers, scoring, aces, ties, …"),
    ] = None,
    rule: arguments.Rule = None,
    rules: arguments.RulesFile = None,
) -> None:
    """Print a game's rules in words, with house rules applied, and its options.

    Example: upcard rules shanghai --rule buys=2 --html card.html
    """
    from notation.diagnostics import UpcardError
    from replay.cli.outputs import Output
    from replay.teaching.rulebook.tables import other_packs, rulebook_for
    from replay.views.terminal.cards import CardInk

    ink = CardInk.of(sys.stdout).narrowed(80)
    is_for_a_game = bool(html or rule or rules or players is not None or about is not None)
    if explain is not None and is_for_a_game:
        raise UpcardError("--explain takes only the code of a fault: upcard rules --explain invalid-meld")
    if about is not None and html:
        raise UpcardError("--html writes all the rules; leave out either it or --about")
    if explain is not None:
        print(*_explanation(explain, ink), sep="\n")
    elif game is None and is_for_a_game:
        raise UpcardError(
            "name the game too, as in `upcard rules shanghai ...`; `upcard rules` lists the games"
        )
    elif game is None:
        print(*_games(ink), sep="\n")
    else:
        house = arguments.house(rule, rules)
        book = rulebook_for(game, house, players)
        packs = other_packs(book, house) if players is None else ""
        if html:
            _write_card(book, packs, Output(html, "a page", [rules], force))
        elif about is not None:
            print(*_subject(book, arguments.as_typed(about), packs, ink), sep="\n")
        else:
            print(*_book(book, packs, ink), sep="\n")


def _games(ink: "CardInk") -> list[str]:
    from replay.rules.presets import preset_names
    from replay.teaching.rulebook.tables import rulebook_for
    from replay.views.terminal.rulebook import games_lines

    return games_lines([rulebook_for(name).rules for name in preset_names()], ink)


def _book(book: "Rulebook", packs: str, ink: "CardInk") -> list[str]:
    from replay.rules.options import OPTIONS
    from replay.views.terminal.rulebook import options_lines, rules_lines

    return [*rules_lines(book.page(packs), ink), "", *options_lines(OPTIONS.values(), book, ink)]


def _subject(book: "Rulebook", word: str, packs: str, ink: "CardInk") -> list[str]:
    from replay.teaching.rulebook.subjects import subject_page
    from replay.views.terminal.rulebook import subject_lines

    return subject_lines(subject_page(book, word, packs), book, ink)


def _explanation(code: str, ink: "CardInk") -> list[str]:
    from replay.analysis.advice.review import advise
    from replay.referee.match.audit import judge
    from replay.sources.paths import read_bytes
    from replay.sources.settings import AS_WRITTEN
    from replay.teaching.rulebook.faults import explain
    from replay.views.terminal.rulebook import explanation_lines

    explanation = explain(code)
    games = read_bytes(explanation.wrong.encode(), _EXAMPLE, AS_WRITTEN) if explanation.wrong else ()
    found = [d for game in games for d in (*judge(game).diagnostics, *advise(game).diagnostics)]
    return explanation_lines(explanation, _EXAMPLE, [d for d in found if d.code == explanation.code], ink)


def _write_card(book: "Rulebook", packs: str, html: "Output") -> None:
    from replay.views.html.rules_card import rules_card

    html.write_page(rules_card(book, packs), "open it in a browser, and print it")
