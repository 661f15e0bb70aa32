"""House rules as a Python program gives them."""

from collections.abc import Mapping

from replay.rules.presets import House


def house_of(rules: Mapping[str, object] | None) -> House:
    """A value is text as in a `rule` line, a number, a truth value, or a list with a value for each round."""
    return tuple((name, _written(value)) for name, value in (rules or {}).items())


def _written(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_written, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(str(value).split())
