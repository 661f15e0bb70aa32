"""A diagnostic as a person reads it: what happened, where, why, and what to do."""

import re
import unicodedata

from notation.diagnostics import Diagnostic, Remark
from replay.views.safe import printable
from replay.views.terminal.ink import Ink

_WIDEST_EXCERPT = 160
_STYLES = {"error": "bold red", "warning": "bold yellow", "advice": "bold cyan"}


def width(text: str) -> int:
    """The columns that a terminal gives to a text."""
    if text.isascii():
        return len(text)
    shown = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)


def _location(file: str, remark: Remark) -> str:
    return f"{file}, {remark.where}" if remark.where else f"{file}:{remark.line}:{remark.column}"


def concise(file: str, diagnostic: Diagnostic) -> str:
    """One line, in the form that editors can jump from."""
    where = f" ({diagnostic.where})" if diagnostic.where else ""
    head = f"{file}:{diagnostic.line}:{diagnostic.column}: {diagnostic.severity}[{diagnostic.code}]"
    return printable(f"{head}: {diagnostic.message}{where}")


def _excerpt(remark: Remark) -> tuple[str, int, int]:
    """The line's text, cut down around the span if it is long, with the span's indent and width."""
    start, end = (column - 1 for column in remark.underline or (remark.column, remark.end_column))
    text = printable(remark.excerpt.replace("\t", " ").rstrip())
    if len(text) > _WIDEST_EXCERPT:
        first = max(start - _WIDEST_EXCERPT // 2, 0)
        cut = text[first : first + _WIDEST_EXCERPT] + "…" * (first + _WIDEST_EXCERPT < len(text))
        text, start, end = "…" * bool(first) + cut, start - first + bool(first), end - first + bool(first)
    return text, width(text[:start]), max(width(text[start:end]), 1)


def _quote(remark: Remark, mark: str, label: str, style: str, gutter: int, ink: Ink) -> list[str]:
    text, indent, span = _excerpt(remark)
    bar = ink(f"{'':{gutter}} |", "blue")
    lines = [ink(f"{remark.line:{gutter}} |", "blue") + f" {text}"]
    marks, label = " " * indent + mark * span, printable(label)
    if label and len(marks) + len(label) > max(ink.columns - gutter - 4, len(text)):
        return [
            *lines,
            f"{bar} {ink(marks, style)}",
            *(f"{bar} {ink(part, style)}" for part in ink.wrap(label, gutter + 3)),
        ]
    return [*lines, f"{bar} {ink(f'{marks} {label}'.rstrip(), style)}"]


def render(file: str, diagnostic: Diagnostic, ink: Ink) -> str:
    """The whole fault, ending in a line break."""
    style, message = _STYLES[diagnostic.severity], printable(diagnostic.message)
    help = printable(diagnostic.help or "")
    head = ink(f"{diagnostic.severity}[{diagnostic.code}]", style)
    if diagnostic.code == "assumed":
        return f"{ink('note', 'bold')}: {printable(file)}: {message}{f'; {help}' if help else ''}\n"
    if not diagnostic.excerpt and not diagnostic.where:
        place = printable(file) + (f":{diagnostic.line}" if diagnostic.line > 1 else "")
        return f"{head}: {place}: {message}{f'; {help}' if help else ''}\n"
    quoted = [remark for remark in (*diagnostic.related, diagnostic) if remark.excerpt]
    gutter = len(str(max(remark.line for remark in (diagnostic, *quoted))))
    names_round = diagnostic.round is None or f"round {diagnostic.round}," in (diagnostic.where or "")
    in_round = "" if names_round else f" (round {diagnostic.round})"
    lines = [f"{head}: {ink(message, 'bold')}"]
    lines.append(f"{'':{gutter}}{ink('-->', 'blue')} {printable(_location(file, diagnostic))}{in_round}")
    lines += [ink(f"{'':{gutter}} |", "blue")] * bool(quoted)
    last_row = None
    for remark in sorted(quoted, key=lambda remark: (remark.line, remark is diagnostic)):
        look = ("^", diagnostic.label or "", style) if remark is diagnostic else ("-", remark.message, "blue")
        row, *marks = _quote(remark, *look, gutter, ink)
        lines += marks if row == last_row else [row, *marks]
        last_row = row
    for sentence in re.split("; (?=if your table)", help):
        for number, part in enumerate(ink.wrap(sentence, gutter + 9)):
            lines.append(f"{'':{gutter}} {'       ' if number else ink('= help:', 'bold')} {part}")
    return "\n".join(lines) + "\n\n"
