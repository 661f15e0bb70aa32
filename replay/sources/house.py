"""House rules given apart from a log: `--rule NAME=VALUE`, or a file of `rule` lines."""

import re
from itertools import chain

from notation.diagnostics import ReadCode, UnreadableError, UpcardError
from notation.events import HouseRule
from notation.text.chunks import LONGEST_LINE, MOST_LINES
from notation.text.decoding import lines_as_they_come
from notation.text.names import Names
from notation.text.parser import parse
from notation.words import quoted
from replay.rules.errors import RuleError
from replay.rules.presets import House, check_option
from replay.sources.paths import open_file


def read_rule(text: str) -> tuple[str, str]:
    """`buys=2`. Raises `UpcardError` unless some game could have this rule."""
    rule = re.fullmatch(r"\s*(?:rule\s+)?([^=:]+?)\s*[=:]\s*(\S.*?)\s*", text)
    if not rule:
        raise UpcardError(f"{quoted(text)} is not a house rule; write it as NAME=VALUE, such as `buys=2`")
    name, value = rule.groups()
    check_option(name, value)
    return name, value


def read_rules_file(path: str) -> House:
    """Raises `UpcardError`, with the file and the line."""
    try:
        with open_file(path) as stream:
            lines = enumerate(chain.from_iterable(lines_as_they_come(stream)), 1)
            return tuple(filter(None, (_rule_line(path, number, line) for number, line in lines)))
    except OSError as error:
        raise UpcardError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    except UnreadableError as error:
        raise UpcardError(f"{path}: {error}") from None


def _rule_line(path: str, number: int, line: str) -> tuple[str, str] | None:
    place, text = f"{path}:{number}", line.partition("#")[0].strip()
    if len(line) > LONGEST_LINE or number > MOST_LINES:
        limit = f"{MOST_LINES:,} lines of {LONGEST_LINE:,} characters"
        raise UpcardError(f"{place}: error[{ReadCode.TOO_LARGE}]: a file of rules has at most {limit}")
    if not text:
        return None
    try:
        rule = parse(text, "header", Names()).events[0]
    except UnreadableError:
        rule = None
    if not isinstance(rule, HouseRule):
        raise UpcardError(f"{place}: {quoted(text)} is not a line such as `rule buys: 2`")
    try:
        check_option(rule.name, rule.value)
    except RuleError as error:
        raise RuleError(error.code, f"{place}: {error}", error.help) from None
    return rule.name, rule.value
