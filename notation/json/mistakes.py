"""What is wrong with a JSON file, in words that its author can act on."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from notation.json import models as m
from notation.json.text import JsonPath
from notation.json.values import BadValueError, described
from notation.json.writer import VERSION
from notation.words import listed, nearest, quoted

_ENTRIES: dict[str, type[BaseModel]] = {
    kind: model for model in get_args(m.AnyEntry) for kind in get_args(model.model_fields["type"].annotation)
}


class _Owner(NamedTuple):
    """An object that has keys: what messages call it, and its model."""

    name: str
    model: type[BaseModel]


_LISTS: dict[str | int, _Owner] = {
    "rounds": _Owner("a round", m.Round),
    "rules": _Owner("a rule", m.HouseRule),
    "tags": _Owner("a tag", m.GameTag),
    "cut": _Owner("a cut", m.CutCard),
    "comments": _Owner("a comment", m.HeaderComment),
}
_EITHER_SHAPE = (("rules",), ("tags",))
_SYNTAX = {
    "Expecting ','": "a comma or a closing bracket is missing here",
    "Expecting ':'": "a colon is missing after the key",
    "Expecting property": "a key in double quotes is expected here",
    "Expecting value": "a value is expected here",
    "Invalid control": "a string has a line break or a tab in it, or lacks its closing quote",
    "Invalid \\": "this backslash starts no escape; a backslash itself is written twice",
}
_NEEDS = {
    "int_type": "must be a whole number",
    "string_type": "must be text in double quotes",
    "list_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "model_attributes_type": "must be an object",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
}
_FAULTS = {
    "too_short": "is empty",
    "too_long": "must list one card",
    "string_too_long": "is longer than {max_length:,} characters",
}


class Complaint(NamedTuple):
    """The words for a mistake, apart from its place."""

    message: str
    help: str | None = None


class Mistake(NamedTuple):
    """Something wrong with one value of a game, or with its key."""

    path: JsonPath
    message: str
    help: str | None = None
    code: str = "syntax"
    in_key: bool = False
    meant: str | None = None
    """The key that an unknown one is taken to be a misspelling of."""


def syntax_mistake(expected: str, text: str, offset: int) -> Complaint:
    """Why a text is not JSON, given what Python's parser expected at an offset."""
    rest = text[offset : offset + 10]
    cause = next((words for start, words in _SYNTAX.items() if expected.startswith(start)), expected.lower())
    if "trailing comma" in expected or (rest[:1] in ("]", "}") and text[:offset].rstrip().endswith(",")):
        cause = "there is a comma before the closing bracket"
    elif rest.startswith(("//", "/*", "#")):
        cause = "JSON has no comments"
    elif rest.startswith("```"):
        cause = "remove the Markdown fence around it"
    elif re.match(r"['‘“”]", rest):
        cause = "JSON needs straight double quotes"
    elif re.match(r"[^\S \t\n\r]|[\u200b\ufeff]", rest):
        cause = f"an invisible character (U+{ord(rest[0]):04X}) stands here; replace it with a plain space"
    elif re.match(r"None|True|False|undefined", rest):
        cause = "JSON has only `null`, `true` and `false`"
    elif rest.startswith(("NaN", "Infinity")):
        cause = "JSON has no `NaN` and no `Infinity`; write `null` for a number that is not known"
    return Complaint(f"this is not valid JSON: {cause}")


def version_mistake(version: object) -> Complaint | None:
    if version is None or (version == VERSION and version is not True):
        return None
    if type(version) in (int, float) and version > VERSION:  # type: ignore[operator]
        message = f"this is version {version!s:.20} of the JSON form, and this upcard reads version {VERSION}"
        return Complaint(message, "upgrade upcard")
    message = f"{described(version)} is not a version of the JSON form"
    return Complaint(message, f'write `"version": {VERSION}`')


def _key_meant(key: str, known: Iterable[str]) -> str | None:
    return nearest(key, known, 0.7)


def unknown_key(key: str, owner: str, known: Iterable[str]) -> Complaint:
    meant = _key_meant(key, known)
    help = f"did you mean `{meant}`?" if meant else f"its keys are {listed(map(quoted, known))}"
    return Complaint(f"{quoted(key)} is not a key of {owner}", help)


def _extra_key(path: JsonPath, owner: _Owner) -> Mistake:
    key, known = str(path[-1]), [name for name, field in owner.model.model_fields.items() if not field.alias]
    meant = _key_meant(key, known)
    message, help = unknown_key(key, owner.name, known)
    if owner.model is m.Game and not meant:
        help = f"{help}; anything else goes in `tags`"
    return Mistake(path, message, help, in_key=True, meant=meant)


def _path(location: JsonPath) -> JsonPath:
    """A location without the names that pydantic gives to the branches of unions."""
    if location[:1] in _EITHER_SHAPE:
        return location[:1] + location[2:]
    return location[:4] + location[5:] if location[2:3] == ("events",) else location


def _owner(location: JsonPath) -> _Owner:
    """The object that has, or lacks, the key at the end of a location."""
    if location[2:3] == ("events",) and len(location) > 5:
        kind = str(location[4])
        return _Owner(f"an event of type `{kind}`", _ENTRIES[kind])
    return _LISTS[location[0]] if len(location) > 1 else _Owner("a game", m.Game)


def _subject(path: JsonPath) -> str:
    key = next((quoted(step) for step in reversed(path) if isinstance(step, str)), "a game")
    return f"each item of {key}" if path and isinstance(path[-1], int) else key


def _unknown_type(event: Any) -> Complaint:
    types = f"the types are {listed(map(quoted, _ENTRIES))}"
    if (kind := event.get("type") if isinstance(event, dict) else None) is None:
        return Complaint("an event needs the key `type`", types)
    meant = nearest(kind, _ENTRIES, 0.7) if isinstance(kind, str) else None
    help = f"did you mean `{meant}`?" if meant else types
    return Complaint(f"{described(kind)} is not a type of event", help)


def _explain(error: ErrorDetails) -> Mistake:
    """The mistake behind one of pydantic's errors."""
    kind, path, context = error["type"], _path(error["loc"]), error.get("ctx", {})
    if isinstance(cause := context.get("error"), BadValueError):
        return Mistake(path, str(cause), cause.help)
    if kind.startswith("union_tag"):
        return Mistake((*path, "type"), *_unknown_type(error["input"]))
    if kind == "extra_forbidden":
        return _extra_key(path, _owner(error["loc"]))
    if kind == "missing":
        return Mistake(path, f"{_owner(error['loc']).name} needs the key `{path[-1]}`")
    return Mistake(path, need_in_words(error, path, " or an object" if path in _EITHER_SHAPE else ""))


def need_in_words(error: ErrorDetails, path: JsonPath, otherwise: str = "") -> str:
    """What the value at a path must be."""
    kind, context = error["type"], error.get("ctx", {})
    if kind in _NEEDS:
        need = _NEEDS[kind].format(**context) + otherwise
        return f"{_subject(path)} {need}, but this is {described(error['input'])}"
    return f"{_subject(path)} {_FAULTS.get(kind, 'cannot be read').format(**context)}"


def causes(errors: Iterable[ErrorDetails]) -> list[Mistake]:
    """The mistakes behind pydantic's errors in a game, without the missing keys that are only misspelt."""
    mistakes = list(map(_explain, errors))
    misspelt = {(*each.path[:-1], each.meant) for each in mistakes if each.meant}
    return [each for each in mistakes if each.path not in misspelt]
