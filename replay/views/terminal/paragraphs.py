"""Words in lines that fit a terminal."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from notation import message as m
from notation.message import Fragment, Message
from replay.views.signs import with_signs
from replay.views.terminal.cards import CardInk
from replay.views.terminal.faults import width
from replay.views.terminal.ink import fits_a_line

_STYLE_CODES = re.compile("\x1b\\[[0-9;]*m")
_UNBROKEN = re.compile(r"\[[^\]]+\]|`[^`]+`")
_GLUE = "\0"
"""No printable text holds it."""


def shown_width(text: str) -> int:
    return width(_STYLE_CODES.sub("", text))


def shortened(text: str, columns: int, ink: CardInk) -> str:
    text = ink.text(text)
    if width(text) <= columns:
        return text
    text = text[: 2 * columns]
    while text and width(text) >= columns:
        text = text[:-1]
    return text + ink.text("…")


def flowed(groups: Iterable[Sequence[str]], columns: int) -> list[str]:
    """Groups of words in lines. A group is broken only if no line could hold it."""
    lines = [""]
    for group in filter(None, groups):
        whole = " ".join(group)
        for number, piece in enumerate([whole] if shown_width(whole) <= columns else group):
            gap = " " if number else "  "
            if lines[-1] and shown_width(lines[-1] + gap + piece) > columns:
                lines.append("")
            lines[-1] += gap + piece if lines[-1] else piece
    return lines


def wrapped(words: Fragment, ink: CardInk, first: str = "", rest: str | None = None) -> list[str]:
    """A paragraph after a label. A meld or a command stays on one line, and all stays inside the columns."""
    rest = " " * len(first) if rest is None else rest

    def glued(span: re.Match[str]) -> str:
        fits = width(span[0]) < ink.columns - max(len(first), len(rest))
        return span[0].replace(" ", _GLUE) if fits else span[0]

    text = _UNBROKEN.sub(glued, ink.text(with_signs(Message(words))))
    for columns in range(max(ink.columns, len(first) + 10), len(first), -1):
        lines = (
            [first + text]
            if fits_a_line(text, columns - len(first))
            else textwrap.wrap(
                text, columns, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
            )
        )
        if all(width(line) <= ink.columns for line in lines):
            break
    return [line.replace(_GLUE, " ") for line in lines]


def led_by(
    lead: str, style: str, words: Fragment, ink: CardInk, first: str = "", rest: str = ""
) -> list[str]:
    """A paragraph whose first words stand out."""
    lead = ink.text(lead)
    top, *lines = wrapped(m.joined([lead, words]), ink, first, rest)
    end = len(first) + len(lead)
    return [first + ink(top[len(first) : end], style) + top[end:], *lines]


def labelled(label: str, style: str, words: Fragment, ink: CardInk) -> list[str]:
    """An indented paragraph after its label."""
    return led_by(f"{label}:", style, words, ink, "  ", "    ")
