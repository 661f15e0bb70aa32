"""Narration as lines for a terminal or a file."""

from notation.diagnostics import Diagnostic
from replay.teaching.narration.narrator import Told
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import labelled, wrapped

_FAULTS = {
    "error": ("FAULT", "bold red"),
    "warning": ("Warning", "bold yellow"),
    "advice": ("Advice", "bold cyan"),
}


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
