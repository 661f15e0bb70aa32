"""A game's faults as the workflow commands that GitHub Actions turns into annotations."""

from collections.abc import Sequence
from pathlib import PurePath

from notation.diagnostics import Diagnostic
from notation.safe import printable
from replay.referee.report import GameReport
from replay.sources.paths import is_a_file
from replay.views.terminal.verdicts import tags_in_words

_LEVELS = {"error": "error", "warning": "warning", "advice": "notice"}
_IN_A_VALUE = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def annotations(report: GameReport) -> str:
    """Users' text stands only inside a command, where it cannot start another."""
    faults = [_annotation(report, diagnostic) for diagnostic in report.diagnostics]
    span = {"line": report.line}
    unmet = [
        _command("error", report, "required", span, [f"{report.file}:{report.line}: {n}"])
        for n in report.unmet
    ]
    return "".join(faults + unmet)


def _annotation(report: GameReport, fault: Diagnostic) -> str:
    level = "notice" if fault.ignored else _LEVELS[fault.severity]
    span = {"line": fault.line, "col": fault.column, "endColumn": max(fault.end_column - 1, fault.column)}
    where = f" ({fault.where})" if fault.where else ""
    words = [f"{report.file}:{fault.line}:{fault.column}: {fault.message}{where}", fault.label, fault.help]
    return _command(level, report, fault.code + " (ignored)" * fault.ignored, span, words)


def _command(
    level: str, report: GameReport, title: str, span: dict[str, int], words: Sequence[str | None]
) -> str:
    place = {"file": PurePath(report.file).as_posix(), **span} if is_a_file(report.file) else {}
    keys = {**place, "title": f"upcard {title}"}
    values = ",".join(f"{key}={printable(str(value)).translate(_IN_A_VALUE)}" for key, value in keys.items())
    lines = (printable(line).replace("%", "%25") for line in (*words, tags_in_words(report)) if line)
    return f"::{level} {values}::{'%0A'.join(lines)}\n"
