"""JUnit XML, with a test case for each game."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from notation.safe import printable
from replay.referee.report import GameReport
from replay.views.terminal import verdicts
from replay.views.terminal.ink import Ink

CLOSING = "  </testsuite>\n</testsuites>\n"

_NOT_XML = re.compile("[\ufffe\uffff]")


def opening(statuses: Counter[int]) -> str:
    """`statuses` counts the games by their exit status."""
    counts = f'name="upcard" tests="{statuses.total()}" failures="{statuses[1]}" errors="{statuses[2]}"'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {counts}>\n  <testsuite {counts}>\n'


def case(report: GameReport, number: int) -> str:
    """A game that breaks a rule is a failure, and one that cannot be read an error."""
    file, text = printable(report.file), verdicts.text(report, Ink()).rstrip()
    name = printable(f"game {number}" + (f" ({report.game})" if report.game else ""))
    test = Element("testcase", classname=file, name=name, file=file, line=str(report.line))
    if report.tags:
        properties = SubElement(test, "properties")
        for key, value in report.tags.items():
            SubElement(
                properties, "property", name=printable(key), value=printable(value.replace("\n", "; "))
            )
    if report.exit_status:
        causes = [(error.code, error.message) for error in report.errors if not error.ignored]
        (code, message), *more = causes + [("required", note) for note in report.unmet]
        message = printable(message) + (f" (and {len(more)} more)" if more else "")
        SubElement(
            test, "failure" if report.exit_status == 1 else "error", type=code, message=message
        ).text = text
    elif report.diagnostics:
        SubElement(test, "system-out").text = text
    indent(test, level=2)
    return _NOT_XML.sub("\ufffd", f"    {tostring(test, 'unicode')}\n")
