"""Narration as lines for a terminal or a file."""

import textwrap

from notation.diagnostics import Diagnostic
from replay.teaching.narration import Told
from replay.views.faults import width
from replay.views.table_cards import CardInk

_FAULTS = {
    "error": ("FAULT", "bold red"),
    "warning": ("Warning", "bold yellow"),
    "advice": ("Advice", "bold cyan"),
}


def wrapped(text: str, ink: CardInk, first: str = "", rest: str | None = None) -> list[str]:
    """A paragraph after a label. Wide characters and overlong words stay inside the columns."""
    text, rest = ink.text(text), " " * len(first) if rest is None else rest
    for columns in range(max(ink.columns, len(first) + 10), len(first), -1):
        lines = textwrap.wrap(
            text, columns, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )
        if all(width(line) <= ink.columns for line in lines):
            break
    return lines


def labelled(label: str, style: str, text: str, ink: CardInk) -> list[str]:
    """An indented paragraph whose label stands out."""
    first, *rest = wrapped(f"{label}: {text}", ink, "  ", "    ")
    return [first.replace(f"{label}:", ink(f"{label}:", style), 1), *rest]


def fault_lines(fault: Diagnostic, ink: CardInk) -> list[str]:
    word, style = ("Note", "bold") if fault.code == "assumed" else _FAULTS[fault.severity]
    cause = f" ({fault.label})" if fault.label else ""
    place = fault.where or f"line {fault.line}"
    lines = labelled(word, style, f"{fault.message}{cause}. [{fault.code}, {place}]", ink)
    return lines + (labelled("Help", "bold", f"{fault.help}.", ink) if fault.help else [])


def told_lines(told: Told, ink: CardInk) -> list[str]:
    """The sentence, then its faults, details, rules and comments."""
    lines = [ink(line, "bold") for line in wrapped(told.sentence, ink, "", "    ")]
    for fault in told.faults:
        lines += fault_lines(fault, ink)
    for detail in told.details:
        lines += wrapped(detail, ink, "  ", "    ")
    for comment in told.comments:
        lines += labelled("Comment", "italic", comment, ink)
    for rule in told.rules:
        lines += labelled(rule.label, "cyan" if rule.is_full else "dim", rule.text, ink)
    return lines
