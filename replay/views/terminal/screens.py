"""A session's screen, as lines for a terminal."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from notation import message as m
from notation.safe import printable
from replay.sessions.blocks import (
    Block,
    CardRow,
    Cue,
    EarlierSteps,
    FaultBlock,
    HelpTopic,
    Misread,
    Narration,
    PageTitle,
    Paragraph,
    RulesBlock,
    SheetBlock,
    Standings,
    Tone,
)
from replay.sessions.screen import Screen
from replay.views.signs import with_signs
from replay.views.terminal import faults
from replay.views.terminal.cards import CardInk
from replay.views.terminal.choices import choice_lines
from replay.views.terminal.faults import width
from replay.views.terminal.narration import fault_lines, short_lines, told_lines
from replay.views.terminal.paragraphs import flowed, labelled, led_by, shortened, wrapped
from replay.views.terminal.rulebook import rules_lines
from replay.views.terminal.score_sheet import sheet_lines
from replay.views.terminal.table import table_lines

_STYLES: dict[Tone, str] = {
    "heading": "bold",
    "question": "bold",
    "success": "bold green",
    "fact": "dim",
    "rule": "cyan",
    "hint": "bold cyan",
    "refusal": "bold red",
    "caution": "bold yellow",
    "right": "bold green",
    "wrong": "bold yellow",
}
"""Of a paragraph's label or, where it has none, of all its text."""


def screen_lines(screen: Screen, ink: CardInk) -> list[str]:
    return [line for block in screen.messages for line in lines_of(block, screen, ink)]


def lines_of(block: Block, screen: Screen, ink: CardInk) -> list[str]:
    """A cue is drawn from the screen's table or choices."""
    if not isinstance(block, Cue) or block.what in ("gap", "replay"):
        return block_lines(block, ink)
    if block.what == "choices":
        return choice_lines(screen, ink)
    if screen.table and screen.question and screen.question.topic == "quiz":
        return [f"  | {line}" for line in table_lines(screen.table, ink.narrowed(ink.columns - 4))]
    return table_lines(screen.table, ink) if screen.table else []


def transcript_lines(blocks: Iterable[Block], ink: CardInk) -> Iterator[str]:
    for block in blocks:
        yield from short_lines(block, ink) if isinstance(block, Narration) else block_lines(block, ink)


def block_lines(block: Block, ink: CardInk) -> list[str]:
    return _DRAWERS[type(block)](block, ink)


def _paragraph(block: Paragraph, ink: CardInk) -> list[str]:
    style = _STYLES.get(block.tone)
    if block.tone in ("right", "wrong"):
        return led_by(block.label, _STYLES[block.tone], block.text, ink)
    if block.label:
        return labelled(block.label, style or "bold", block.text, ink)
    lines = wrapped(block.text, ink, "  ", "    ") if block.tone == "echo" else wrapped(block.text, ink)
    return [ink(line, style) for line in lines] if style else lines


def _title(block: PageTitle, ink: CardInk) -> list[str]:
    progress = f"{block.page}/{block.pages}"
    rule = ink.text("─" * max(ink.columns - len(block.title) - len(progress) - 2, 0))
    return [ink(line, "bold cyan") for line in wrapped(m.joined([block.title, rule, progress]), ink)]


def _fault(block: FaultBlock, ink: CardInk) -> list[str]:
    if block.file is None:
        return fault_lines(block.fault, ink)
    return faults.render(block.file, block.fault, ink).rstrip("\n").split("\n")


def _misread(block: Misread, ink: CardInk) -> list[str]:
    lines = ink.wrap(printable(str(m.sentence(f"Not written: {block.message}"))), 2)
    if block.columns and len(block.text) < ink.columns - 6:
        start, end = (width(block.text[: column - 1]) for column in block.columns)
        lines += [
            f"  {printable(block.text)}",
            "  " + " " * start + ink("^" * max(end - start, 1), "bold red"),
        ]
    if block.help:
        lines += ink.wrap(printable(f"help: {block.help}"), 2)
    return [f"  {line}" for line in lines]


def _earlier(block: EarlierSteps, ink: CardInk) -> list[str]:
    lines = [ink("  " + shortened(with_signs(each), ink.columns - 2, ink), "dim") for each in block.sentences]
    return ["", ink("Before that:", "dim"), *lines] if lines else []


def _card_row(block: CardRow, ink: CardInk) -> list[str]:
    groups = map(ink.meld if block.are_melds else ink.cards, block.groups)
    return flowed([[f"{block.label}:"], *groups], ink.columns)


def _standings(block: Standings, ink: CardInk) -> list[str]:
    def number(points: int | None) -> str:
        return "?" if points is None else str(points)

    room = max(width(player.name) for player in block.players)
    lines = [ink(f"  {'':{room}}  {block.round:>8}  total", "dim")]
    for player in block.players:
        name = printable(player.name) + " " * (room - width(player.name))
        row = f"  {name}  {number(player.score) if player.has_played else '-':>8}  {number(player.total):>5}"
        lines.append(ink(f"{row}  lowest", "bold") if player.leads else row)
    return lines


def _help(block: HelpTopic, ink: CardInk) -> list[str]:
    """Nothing is wrapped, so that what is to be typed can be copied."""
    room = max((len(typed) for typed, _ in block.rows), default=0)
    return [
        ink.text(block.heading),
        *(ink.text(f"  {typed:{room}}  {what}").rstrip() for typed, what in block.rows),
    ]


_DRAWERS: dict[type[Block], Callable[[Any, CardInk], list[str]]] = {
    Paragraph: _paragraph,
    Cue: lambda cue, _: [""] if cue.what == "gap" else [],
    PageTitle: _title,
    FaultBlock: _fault,
    Misread: _misread,
    Narration: told_lines,
    EarlierSteps: _earlier,
    CardRow: _card_row,
    Standings: _standings,
    SheetBlock: lambda block, ink: sheet_lines(block.sheet, ink),
    HelpTopic: _help,
    RulesBlock: lambda block, ink: rules_lines(block.rules, ink),
}
