"""The screen of a replay: a title, a page that scrolls, and the keys."""

from collections.abc import Sequence
from typing import NamedTuple

from notation.words import counted
from replay.sessions.blocks import Block, EarlierSteps, Narration, Paragraph
from replay.sessions.screen import Choice, Screen
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import shortened, shown_width, wrapped
from replay.views.terminal.screens import block_lines, lines_of

_MOST_NEWS = 12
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


class ScrollingPage(NamedTuple):
    lines: list[str]
    must_show: int = 0
    """How many of the first lines it takes to get the news. The screen scrolls that far by itself."""
    spare: Sequence[str] = ()
    """Shown below, as far as there is room."""


def help_page(ink: CardInk) -> ScrollingPage:
    lines = []
    for title, rows in ("Keys", _KEYS), ("On the table", _SIGNS):
        lines.append(ink(title, "bold"))
        for sign, meaning in rows:
            lines += wrapped(meaning, ink, f"  {ink.text(sign):16}")
    return ScrollingPage(lines)


def page_of(screen: Screen, ink: CardInk) -> ScrollingPage:
    """A step's page has the table above its narration. Notices are left for the foot of the screen."""
    lines: list[str] = []
    must_show, spare = 0, []
    for block in screen.messages:
        if isinstance(block, EarlierSteps):
            spare = block_lines(block, ink)
        elif isinstance(block, Narration):
            lines.append(ink(ink.text("─" * ink.columns), "dim"))
            news = block_lines(block.model_copy(update={"rules": (), "comments": ()}), ink)
            must_show = len(lines) + min(len(news), _MOST_NEWS)
            lines += block_lines(block, ink)
        elif not _is_notice(block):
            lines += lines_of(block, screen, ink)
    return ScrollingPage(lines, must_show, spare)


def _is_notice(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.tone == "notice"


def notice_of(screen: Screen) -> str:
    return " ".join(
        str(block.text) for block in screen.messages if isinstance(block, Paragraph) and _is_notice(block)
    )


def list_of_games(choices: Sequence[Choice], chosen: int, count: int, ink: CardInk) -> ScrollingPage:
    """`chosen` is the number of the game under the cursor, and `count` that of the last."""
    lines = []
    for choice in choices:
        is_chosen = choice.id == str(chosen)
        text = shortened(
            f"{'>' if is_chosen else ' '} {choice.id:>{len(str(count))}}  {choice.label}", ink.columns, ink
        )
        lines.append(ink(text, "bold") if is_chosen else text)
    return ScrollingPage(lines)


def furthest(page: ScrollingPage, rows: int) -> int:
    """How far a page can be scrolled on a screen of so many rows."""
    return max(len(page.lines) - _room(rows), 0)


def first_scroll(page: ScrollingPage, rows: int) -> int:
    if not furthest(page, rows):
        return 0
    return min(max(page.must_show + 1 - _room(rows), 0), furthest(page, rows))


def _room(rows: int) -> int:
    return max(rows - 2, 3)


def _bar(text: str, ink: CardInk) -> str:
    text = shortened(text, ink.columns, ink)
    return ink(text + " " * (ink.columns - shown_width(text)), "reverse")


def framed(title: str, page: ScrollingPage, scroll: int, foot: str, rows: int, ink: CardInk) -> list[str]:
    room, below = _room(rows), furthest(page, rows) - scroll
    body = page.lines[scroll : scroll + room]
    if scroll:
        body[0] = ink(f"... {counted(scroll + 1, 'line')} above: press Up", "bold")
    if below:
        body[-1] = ink(f"... {below + 1} more lines: press Down", "bold")
    if len(body) + 3 <= room:
        body += page.spare[: room - len(body)]
    return [_bar(title, ink), *body, *[""] * (room - len(body)), _bar(foot, ink)]
