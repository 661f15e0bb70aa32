"""The screen of a replay: a title, a page that scrolls, and the keys."""

from collections.abc import Sequence
from typing import NamedTuple

from notation.words import counted
from replay.referee.live.steps import Step
from replay.referee.report import RoundReport
from replay.teaching.narration.narrator import Told
from replay.views.terminal.cards import CardInk
from replay.views.terminal.narration import told_lines
from replay.views.terminal.paragraphs import shortened, shown_width, wrapped
from replay.views.terminal.table import heading_lines, table_lines
from replay.views.terminal.verdicts import totals_in_words

_KEYS = (
    ("Right, Space", "the next step"),
    ("Left, b", "back a step"),
    ("n, p", "the next round, the previous round"),
    ("f, F", "the next fault, the previous fault"),
    ("Home, End", "the start, the end"),
    ("v", "the game as one player saw it; again for the next player"),
    ("s", "the scores so far"),
    ("r", "the rules of this game"),
    ("g", "another game of the file"),
    ("Up, Down", "scroll, where a page is longer than the screen"),
    ("q", "quit"),
)
_SIGNS = (
    ("7♠ 7♥ 7♦ 7♣ 7★", "spades, hearts, diamonds, clubs, stars"),
    ("A J Q K JK", "ace, jack, queen, king, joker"),
    ("(JK) (JK=8♥)", "a wild card; one that stands for the 8 of hearts"),
    ("2[7♥ 8♥ 9♥]", "a meld on the table: its owner's second"),
    ("<7♥>", "the card that has just moved; with colour it is highlighted"),
    ("?", "a card that is hidden, or was not recorded"),
    (">", "whose turn it is"),
    ("hand in doubt", "after a slip in the record, its cards cannot be trusted"),
)


class Page(NamedTuple):
    lines: list[str]
    must_show: int = 0
    """How many of the first lines it takes to get the news. The screen scrolls that far by itself."""
    spare: Sequence[str] = ()
    """Shown below, as far as there is room."""


def help_page(ink: CardInk) -> Page:
    lines = []
    for title, rows in ("Keys", _KEYS), ("On the table", _SIGNS):
        lines.append(ink(title, "bold"))
        for sign, meaning in rows:
            lines += wrapped(meaning, ink, f"  {ink.text(sign):16}")
    return Page(lines)


def _totals_before(report: RoundReport) -> dict[str, int | None]:
    if not report.ended or report.tiebreak:
        return report.totals
    return {
        name: None if total is None else total - (report.counted(name) or 0)
        for name, total in report.totals.items()
    }


def _table(step: Step, told: Told, earlier: RoundReport | None, ink: CardInk) -> list[str]:
    totals = step.round.totals if step.event is None else _totals_before(step.round)
    if step.event and earlier:  # a total that this round makes unknown was known before it
        totals = {name: earlier.totals[name] if total is None else total for name, total in totals.items()}
    if step.round.level in ("scores", "nothing"):
        return heading_lines(step.table.rules, ink) + wrapped(f"Totals: {totals_in_words(totals)}", ink)
    return table_lines(step.table, ink, totals, (step.player, told.cards))


def step_page(
    step: Step, told: Told, earlier: RoundReport | None, before: Sequence[Told], ink: CardInk
) -> Page:
    """The table and the narration. `earlier` is the last round, `before` the last steps, latest first."""
    table = [*_table(step, told, earlier, ink), ink(ink.text("─" * ink.columns), "dim")]
    lines = table + told_lines(told, ink)
    news = len(table) + len(told_lines(Told(told.sentence, told.details, (), told.faults), ink))
    recalled = [ink("  " + shortened(each.sentence, ink.columns - 2, ink), "dim") for each in before]
    spare = ["", ink("Before that:", "dim"), *recalled] if recalled else []
    return Page(lines, min(news, len(table) + 12), spare)


def furthest(page: Page, rows: int) -> int:
    """How far a page can be scrolled on a screen of so many rows."""
    return max(len(page.lines) - _room(rows), 0)


def first_scroll(page: Page, rows: int) -> int:
    if not furthest(page, rows):
        return 0
    return min(max(page.must_show + 1 - _room(rows), 0), furthest(page, rows))


def _room(rows: int) -> int:
    return max(rows - 2, 3)


def _bar(text: str, ink: CardInk) -> str:
    text = shortened(text, ink.columns, ink)
    return ink(text + " " * (ink.columns - shown_width(text)), "reverse")


def screen(title: str, page: Page, scroll: int, foot: str, rows: int, ink: CardInk) -> list[str]:
    room, below = _room(rows), furthest(page, rows) - scroll
    body = page.lines[scroll : scroll + room]
    if scroll:
        body[0] = ink(f"... {counted(scroll + 1, 'line')} above: press Up", "bold")
    if below:
        body[-1] = ink(f"... {below + 1} more lines: press Down", "bold")
    if len(body) + 3 <= room:
        body += page.spare[: room - len(body)]
    return [_bar(title, ink), *body, *[""] * (room - len(body)), _bar(foot, ink)]
