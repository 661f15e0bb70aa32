"""Narration as lines for a terminal or a file."""

from notation.diagnostics import Diagnostic
from notation.message import Message
from replay.sessions.blocks import Narration
from replay.views.signs import with_signs
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import labelled, shown_width, wrapped

_FAULTS = {
    "error": ("FAULT", "bold red"),
    "warning": ("Warning", "bold yellow"),
    "advice": ("Advice", "bold cyan"),
}


def fault_lines(fault: Diagnostic, ink: CardInk) -> list[str]:
    word, style = ("Note", "bold") if fault.code == "assumed" else _FAULTS[fault.severity]
    words, place = fault.words, fault.where or f"line {fault.line}"
    cause = Message(" (", words.label, ")") if words.label else ""
    lines = labelled(word, style, Message(words.message, cause, f". [{fault.code}, {place}]"), ink)
    return lines + (labelled("Help", "bold", Message(words.help, "."), ink) if words.help else [])


def told_lines(told: Narration, ink: CardInk) -> list[str]:
    """The sentence, then its faults, details, comments and rules."""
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


def short_lines(told: Narration, ink: CardInk) -> list[str]:
    """A plain move and its brief rule share a line, so that a whole game can be read at a sitting."""
    if len(told.rules) != 1 or told.rules[0].is_full or told.details or told.faults or told.comments:
        return told_lines(told, ink)
    rule = told.rules[0]
    aside = Message("(House rule: " if rule.is_house else "(", rule.text, ")")
    line = f"{ink(ink.text(with_signs(told.sentence)), 'bold')}  {ink(ink.text(with_signs(aside)), 'dim')}"
    return [line] if shown_width(line) <= ink.columns else told_lines(told, ink)
