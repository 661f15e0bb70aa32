"""House rules given apart from a log: `--rule NAME=VALUE`, or a file of `rule` lines."""

import re

from notation.diagnostics import UnreadableError, UpcardError
from notation.events import HouseRule
from notation.text.chunks import LONGEST_LINE
from notation.text.decoding import decode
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
            lines = decode(stream).read().split("\n")
    except OSError as error:
        raise UpcardError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    except UnreadableError as error:
        raise UpcardError(f"{path}: {error}") from None
    statements = (line.partition("#")[0].strip() for line in lines)
    return tuple(_rule_line(f"{path}:{number}", text) for number, text in enumerate(statements, 1) if text)


def _rule_line(place: str, text: str) -> tuple[str, str]:
    try:
        rule = parse(text[:LONGEST_LINE], "header", Names()).events[0]
    except UnreadableError:
        rule = None
    if not isinstance(rule, HouseRule) or len(text) > LONGEST_LINE:
        raise UpcardError(f"{place}: {quoted(text)} is not a line such as `rule buys: 2`")
    try:
        check_option(rule.name, rule.value)
    except RuleError as error:
        raise RuleError(error.code, f"{place}: {error}", error.help) from None
    return rule.name, rule.value
