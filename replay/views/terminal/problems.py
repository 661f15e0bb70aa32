"""Tells on standard error why a file cannot be read or written, for commands whose output is a file."""

import sys
from collections.abc import Iterable

from notation.diagnostics import Diagnostic
from notation.safe import printable


class Problems:
    """Prints each problem on a line, and counts the errors."""

    def __init__(self) -> None:
        self.errors = 0

    def tell(self, file: str, problem: Diagnostic) -> None:
        if problem.severity == "error":
            self.errors += 1
        where = f" ({problem.where})" if problem.where else ""
        help = f"; {problem.help}" if problem.help else ""
        place = f"{file}:{problem.line}:{problem.column}"
        say(f"{place}: {problem.severity}[{problem.code}]: {problem.message}{where}{help}")


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_text(pieces: Iterable[str]) -> None:
    """Writes a file's text to standard output: exactly to a file or a pipe, and harmlessly to a terminal."""
    to_terminal = sys.stdout.isatty()
    for piece in pieces:
        sys.stdout.write("\n".join(map(printable, piece.split("\n"))) if to_terminal else piece)
