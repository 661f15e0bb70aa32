"""Copies of a frozen model with other values, which must be valid: `model_copy` in a third of the time."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

_Model = TypeVar("_Model", bound=BaseModel)
_blank = object.__new__
_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


def _made(kind: type[_Model], fields: dict[str, Any], given: set[str]) -> _Model:
    twin = _blank(kind)
    _set_fields(twin, fields)
    _set_given(twin, given)
    _set_extra(twin, None)
    _set_private(twin, None)
    return twin


def varying(model: _Model, field: str) -> Callable[[object], _Model]:
    """Makes copies that differ in this one field."""
    kind, fields, given = type(model), model.__dict__, model.__pydantic_fields_set__

    def copy(value: object) -> _Model:
        own = fields.copy()
        own[field] = value
        return _made(kind, own, given)

    return copy


def changed(model: _Model, **fields: object) -> _Model:
    return _made(type(model), model.__dict__ | fields, model.__pydantic_fields_set__)
