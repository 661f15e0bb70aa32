"""Colour and line width for plain text, following the terminal and `NO_COLOR`."""

import os
import shutil
import textwrap
from dataclasses import dataclass
from typing import Self, TextIO


def fits_a_line(text: str, columns: int) -> bool:
    """Whether `textwrap`, which is slow, would leave a text as it is."""
    return 0 < len(text) <= columns and text.isprintable() and not text.endswith(" ")


@dataclass(frozen=True, slots=True)
class Ink:
    """Styles text as strings, so that worker processes can draw reports and a pipe costs no Rich import."""

    colour: bool = False
    columns: int = 110

    @classmethod
    def of(cls, stream: TextIO) -> Self:
        is_terminal = stream.isatty() and os.environ.get("TERM") != "dumb"
        colour = (is_terminal or bool(os.environ.get("FORCE_COLOR"))) and not os.environ.get("NO_COLOR")
        return cls(colour, max(shutil.get_terminal_size().columns, 40)) if is_terminal else cls(colour)

    def __call__(self, text: str, style: str) -> str:
        if not self.colour:
            return text
        from rich.color import ColorSystem
        from rich.style import Style

        return Style.parse(style).render(text, color_system=ColorSystem.STANDARD)

    def wrap(self, text: str, indent: int = 0) -> list[str]:
        """The lines of a paragraph that is to stand after an indent. Quoted words stay together."""
        if fits_a_line(text, self.columns - indent):
            return [text]
        pieces = text.split("`")
        pieces[1::2] = [piece.replace(" ", "\0") for piece in pieces[1::2]]
        lines = textwrap.wrap(
            "`".join(pieces), self.columns - indent, break_long_words=False, break_on_hyphens=False
        )
        return [line.replace("\0", " ") for line in lines]
