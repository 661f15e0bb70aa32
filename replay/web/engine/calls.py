"""All that the app can ask. Each call is a function, whose arguments and result pass as JSON."""

import json
from collections.abc import Callable
from functools import cache
from importlib import import_module
from inspect import signature
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError, create_model

from notation import message as m
from notation.diagnostics import UpcardError

CALLS = {
    "replay.sessions.pad.keeper": ("start", "reopen", "apply", "add_up"),
    "replay.web.engine.games": ("games",),
    "replay.web.engine.rules": ("about", "house_rules", "ask"),
    "replay.web.engine.records": ("check", "text_of"),
    "replay.web.engine.book": ("book", "logs_in", "bring_in", "progress_in", "share", "unpack"),
    "replay.web.engine.sittings": ("list_courses", "deal", "drive"),
}
"""By module. Each is imported at its first call, so that the score pad waits for no other."""


@cache
def call_named(name: str) -> tuple[Callable[..., Any], type[BaseModel], TypeAdapter[Any]]:
    """The function, a model of its arguments, and the type of its result."""
    function = getattr(import_module(next(each for each in CALLS if name in CALLS[each])), name)
    shape = signature(function)
    fields: dict[str, Any] = {
        each.name: (each.annotation, ... if each.default is each.empty else each.default)
        for each in shape.parameters.values()
    }
    title = name.title().replace("_", "")
    return function, create_model(f"{title}Arguments", **fields), TypeAdapter(shape.return_annotation)


def answer(name: str, arguments: str) -> str:
    """`{"result": …}`, or `{"refusal": "A sentence."}`."""
    function, model, result = call_named(name)
    try:
        try:
            given = model.model_validate_json(arguments)
        except ValidationError as error:
            raise UpcardError(f"that cannot be used: {error.errors()[0]['msg'].lower()}") from None
        return f'{{"result":{result.dump_json(function(**dict(given))).decode()}}}'
    except UpcardError as error:
        return json.dumps({"refusal": str(m.sentence(str(error)))})
