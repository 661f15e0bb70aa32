"""The rule book, the options and the explanation of a fault, as lines for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from notation.diagnostics import Diagnostic
from notation.words import counted, rank_plural
from replay.rules.contracts import in_words
from replay.rules.options import OPTIONS
from replay.rules.ruleset import Rules
from replay.teaching.rulebook.book import Rulebook
from replay.teaching.rulebook.faults import Explanation
from replay.views.terminal import faults
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import wrapped

_HOUSE = "[house rule]"


def _marked(lines: Iterable[str], ink: CardInk) -> list[str]:
    return [line.replace(_HOUSE, ink(_HOUSE, "bold yellow")) for line in lines]


def _item(text: str, is_house: bool, ink: CardInk, first: str = "  - ") -> list[str]:
    return _marked(wrapped(text + f" {_HOUSE}" * is_house, ink, first), ink)


def games_lines(games: Sequence[Rules], ink: CardInk) -> list[str]:
    lines = [ink("The games that upcard knows", "bold")]
    for game in games:
        kind = (
            "each with a contract of melds to lay down"
            if game.has_contracts
            else "each with its own wild rank"
        )
        about = "{}. {}-{} players; {}, {}.".format(
            game.title, *game.player_range, counted(game.rounds, "round"), kind
        )
        lines += wrapped(about, ink, f"  {game.name:17}")
    return [
        *lines,
        "",
        "upcard rules GAME              the rules in words, and the options",
        "upcard rules GAME --html FILE  a one-page card to print",
        "upcard rules --explain CODE    one fault, with a wrong and a right example",
    ]


def _rounds_lines(book: Rulebook, ink: CardInk) -> Iterator[str]:
    has_contracts = book.rules.has_contracts
    yield from (
        "",
        ink("The rounds", "bold"),
        f"  Round  Cards  {'Contract' if has_contracts else 'Wild rank'}",
    )
    for round_, is_house in book.rounds():
        about = in_words(round_.contract) if has_contracts else rank_plural(round_.deal)
        yield from _item(about, is_house, ink, f"  {round_.number:5}  {round_.deal:5}  ")


def rules_lines(book: Rulebook, ink: CardInk, packs: str = "") -> list[str]:
    lines = [ink(f"{book.rules.title}, for {counted(book.players, 'player')}", "bold")]
    for section in book.sections(packs):
        lines += ["", ink(section.heading, "bold")]
        for rule in section.rules:
            lines += _item(rule.full, rule.is_house, ink)
    return [*lines, *_rounds_lines(book, ink)]


def options_lines(book: Rulebook, ink: CardInk) -> list[str]:
    rules = book.rules
    how = (
        "Set one with a line `rule NAME: VALUE` in a log, or with --rule NAME=VALUE. "
        "A list gives one value a round, and repeats its last."
    )
    lines = [ink("Options", "bold"), *wrapped(how, ink, "  "), ""]
    for option in OPTIONS.values():
        if values := option.values(rules.family, rules.lowest_rank):
            own, usual = option.written(rules), option.written(book.usual)
            value = f"{own} {_HOUSE} (usually {usual})" if own != usual else own
            first, *rest = _marked(wrapped(f"{option.name}: {value}", ink, "  ", "    "), ink)
            lines += [first.replace(option.name, ink(option.name, "bold"), 1), *rest]
            about = wrapped(f"{option.about} Takes {values.described}.", ink, " " * 6)
            lines += [ink(line, "dim") for line in about]
    return lines


def _example_lines(title: str, log: str, other: str, ink: CardInk) -> list[str]:
    """A whole log, with a mark on the lines that the other one lacks."""
    shared = set(other.splitlines())
    lines = (f"{'    ' if line in shared else '  > '}{ink.text(line)}".rstrip() for line in log.splitlines())
    return ["", ink(title, "bold"), *lines]


def explanation_lines(
    explanation: Explanation, file: str, found: Sequence[Diagnostic], ink: CardInk
) -> list[str]:
    """`found` is what the referee says of the wrong example, read under the name `file`."""
    code, summary, text, wrong, right = explanation
    lines = [*(ink(line, "bold") for line in wrapped(f"{code}: {summary}", ink)), "", *wrapped(text, ink)]
    if not wrong:
        return lines
    report = "".join(faults.render(file, diagnostic, ink) for diagnostic in found).rstrip().splitlines()
    return [
        *lines,
        *_example_lines("Wrong:", wrong, right, ink),
        *(["", ink("What upcard says of it:", "bold"), *report] if report else []),
        *_example_lines("Right:", right, wrong, ink),
    ]
