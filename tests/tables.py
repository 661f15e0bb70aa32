"""Writing a round as it is played, with `#= error CODE` on the lines that must be faulted."""

import re
from pathlib import Path
from textwrap import dedent

from notation.text.reader import read_text
from replay.referee.match.audit import judge
from replay.rules.games import with_rules

CASES = Path(__file__).with_name("cases")


def log(game, text, players, round, rules):
    header = [f"game: {game}", f"players: {players}"]
    header += [f"rule {name.replace('_', '-')}: {value}" for name, value in rules.items()]
    return "\n".join([*header, *[f"round {round}"] * bool(round), dedent(text).strip(), ""])


def crowns(text, players="Ann, Ben", round=1, game="five-crowns", **rules):
    return log(game, text, players, round, rules)


def shanghai(text, players="Ann, Ben, Cat", round=1, game="shanghai", **rules):
    return log(game, text, players, round, rules)


def game_of(text):
    (only,) = read_text(text)
    return with_rules(only)


def report_of(text):
    return judge(game_of(text))


def faults(text):
    return [error.code for error in report_of(text).errors]


def marks(text, severity):
    return sorted(
        (number, code)
        for number, line in enumerate(text.split("\n"), 1)
        for codes in re.findall(rf"#= {severity} ([a-z -]+)", line)
        for code in codes.split()
    )


def found(reports, severity):
    return sorted(
        (d.line, d.code) for report in reports for d in report.diagnostics if d.severity == severity
    )


def judged(text):
    """The report of a game whose faults are exactly those that are marked in it."""
    report = report_of(text)
    assert found([report], "error") == marks(text, "error"), [d.message for d in report.diagnostics]
    assert found([report], "warning") == marks(text, "warning")
    return report


def error_of(text):
    """The one error of a game, which must be marked in it."""
    (error,) = judged(text).errors
    return error
