"""A diagnostic as a person reads it: what happened, where, why, and what to do."""

import re
import unicodedata
from functools import lru_cache

from notation import message as m
from notation.diagnostics import Diagnostic, Remark
from notation.safe import printable
from replay.views.terminal.ink import Ink

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_WIDEST_EXCERPT = 160
_STYLES = {"error": "bold red", "warning": "bold yellow", "advice": "bold cyan"}


def width(text: str) -> int:
    """The columns that a terminal gives to a text."""
    return len(text) if text.isascii() else len(text) + sum(map(_extra_width, _NOT_ASCII.findall(text)))


def _location(file: str, remark: Remark) -> str:
    return f"{file}, {remark.where}" if remark.where else f"{file}:{remark.line}:{remark.column}"


def concise(file: str, diagnostic: Diagnostic) -> str:
    """One line, in the form that editors can jump from."""
    where = f" ({diagnostic.where})" if diagnostic.where else ""
    head = f"{file}:{diagnostic.line}:{diagnostic.column}: {diagnostic.severity}[{diagnostic.code}]"
    return printable(f"{head}: {diagnostic.message}{where}{' (ignored)' * diagnostic.ignored}")


def _excerpt(remark: Remark) -> tuple[str, int, int]:
    """The line's text, cut down around the span if it is long, with the span's indent and width."""
    start, end = (column - 1 for column in remark.underline or (remark.column, remark.end_column))
    text = printable(remark.excerpt.replace("\t", " ").rstrip())
    if len(text) > _WIDEST_EXCERPT:
        first = max(start - _WIDEST_EXCERPT // 2, 0)
        lead, tail = "…" if first else "", "…" if first + _WIDEST_EXCERPT < len(text) else ""
        text = lead + text[first : first + _WIDEST_EXCERPT] + tail
        start, end = start - first + len(lead), end - first + len(lead)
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
    head = ink(f"{diagnostic.severity}[{diagnostic.code}]", style) + " (ignored)" * diagnostic.ignored
    if diagnostic.code == "assumed":
        return f"{ink('note', 'bold')}: {printable(file)}: {message}{f'; {help}' if help else ''}\n"
    if not diagnostic.excerpt and not diagnostic.where:
        place = printable(file) + (f":{diagnostic.line}" if diagnostic.line > 1 else "")
        return f"{head}: {place}: {message}{f'; {help}' if help else ''}\n"
    quoted = [remark for remark in (*diagnostic.related, diagnostic) if remark.excerpt]
    gutter = len(str(max(remark.line for remark in (diagnostic, *quoted))))
    names_round = diagnostic.round is None or diagnostic.where_round == str(diagnostic.round)
    in_round = "" if names_round else f" (round {diagnostic.round})"
    lines = [f"{head}: {ink(message, 'bold')}"]
    lines.append(f"{'':{gutter}}{ink('-->', 'blue')} {printable(_location(file, diagnostic))}{in_round}")
    if quoted:
        lines.append(ink(f"{'':{gutter}} |", "blue"))
    last_row = None
    for remark in sorted(quoted, key=lambda remark: (remark.line, remark is diagnostic)):
        look = ("^", diagnostic.label or "", style) if remark is diagnostic else ("-", remark.message, "blue")
        row, *marks = _quote(remark, *look, gutter, ink)
        lines += marks if row == last_row else [row, *marks]
        last_row = row
    words = diagnostic.words
    for advice in m.joined([words.reason, words.repair], "; "), words.cure:
        for number, part in enumerate(ink.wrap(printable(str(advice)), gutter + 9)):
            lines.append(f"{'':{gutter}} {'       ' if number else ink('= help:', 'bold')} {part}")
    return "\n".join(lines) + "\n\n"


@lru_cache(maxsize=4096)
def _extra_width(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return -1
    return 1 if unicodedata.east_asian_width(char) in "WF" else 0
