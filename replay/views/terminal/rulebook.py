"""The rule book, the options and the explanation of a fault, as lines for a terminal."""

from collections.abc import Iterable, Sequence

from notation import message as m
from notation.diagnostics import Diagnostic
from notation.message import Fragment
from notation.words import counted
from replay.rules import round_words
from replay.rules.options import Option
from replay.rules.ruleset import Rules
from replay.teaching.family import teacher_of
from replay.teaching.rulebook.book import RoundRow, Rulebook, RulesPage
from replay.teaching.rulebook.faults import Explanation
from replay.teaching.rulebook.subjects import SubjectPage
from replay.views.terminal import faults
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import led_by, wrapped

_HOUSE = "[house rule]"


def _item(words: Fragment, is_house: bool, ink: CardInk, first: str = "  - ") -> list[str]:
    if not is_house:
        return wrapped(words, ink, first)
    *lines, last = wrapped(m.joined([words, _HOUSE]), ink, first)
    return [*lines, last[: -len(_HOUSE)] + ink(last[-len(_HOUSE) :], "bold yellow")]


def games_lines(games: Sequence[Rules], ink: CardInk) -> list[str]:
    lines = [ink("The games that upcard knows", "bold")]
    for game in games:
        about = "{}. {}-{} players; {}, {}.".format(
            game.title, *game.player_range, counted(game.rounds, "round"), teacher_of(game).rounds
        )
        lines += wrapped(about, ink, f"  {game.name:17}")
    return [
        *lines,
        "",
        "upcard rules GAME                the rules in words, and the options",
        "upcard rules GAME --about TOPIC  one topic, such as buying or jokers",
        "upcard rules GAME --html FILE    a one-page card to print",
        "upcard rules --explain CODE      one fault, with a wrong and a right example",
    ]


def rules_lines(page: RulesPage, ink: CardInk) -> list[str]:
    lines = [ink(page.title, "bold")]
    for section in page.sections:
        lines += ["", ink(section.heading, "bold")]
        for rule in section.rules:
            lines += _item(rule.full, rule.is_house, ink)
    return [*lines, "", *_rounds_lines(page.rounds, page.label_heading, ink)]


def subject_lines(page: SubjectPage, book: Rulebook, ink: CardInk) -> list[str]:
    lines = [ink(page.title, "bold"), *(wrapped(page.lack, ink, "  ") if page.lack else ())]
    for rule in page.rules:
        lines += _item(rule.full, rule.is_house, ink)
    if page.rounds:
        lines += ["", *_rounds_lines(page.rounds, round_words.label_heading(book.rules), ink)]
    return [*lines, "", *options_lines(page.options, book, ink)] if page.options else lines


def _rounds_lines(rows: Sequence[RoundRow], label_heading: str, ink: CardInk) -> list[str]:
    lines = [ink("The rounds", "bold"), f"  Round  Cards  {label_heading}"]
    for row in rows:
        lines += _item(row.label, row.is_house, ink, f"  {row.number:5}  {row.deal:5}  ")
    return lines


def options_lines(options: Iterable[Option], book: Rulebook, ink: CardInk) -> list[str]:
    rules = book.rules
    how = (
        "Set one with a line `rule NAME: VALUE` in a log, or with --rule NAME=VALUE. "
        "A list gives one value a round, and repeats its last."
    )
    lines = [ink("Options", "bold"), *wrapped(how, ink, "  "), ""]
    for option in options:
        if values := option.values(rules):
            own, usual = option.written(rules), option.written(book.usual)
            value = f"{own} {_HOUSE} (usually {usual})" if own != usual else own
            lines += led_by(
                f"{option.name}:", "bold" if own == usual else "bold yellow", value or "", ink, "  ", "    "
            )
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
