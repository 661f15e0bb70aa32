"""The engine's calls as one JSON Schema, from which the app's types are generated."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from replay.web.engine.calls import CALLS, call_named


class _Generator(GenerateJsonSchema):
    """A result has all its fields, and a field needs no type name of its own."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        is_sent = self.mode == "serialization" and not field.get("serialization_exclude")
        return is_sent or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def tuple_schema(self, schema: Any) -> dict[str, Any]:
        """In the words of draft 7, which the generator of types reads."""
        found = super().tuple_schema(schema)
        return found | {"items": found.pop("prefixItems")} if "prefixItems" in found else found


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def calls_schema() -> dict[str, Any]:
    names = [name for own in CALLS.values() for name in own]
    sides: list[tuple[str, JsonSchemaMode, TypeAdapter[Any]]] = []
    for name in names:
        _, arguments, result = call_named(name)
        sides += [(name, "validation", TypeAdapter(arguments)), (name, "serialization", result)]
    parts, definitions = TypeAdapter.json_schemas(sides, schema_generator=_Generator)
    for name, definition in definitions["$defs"].items():
        definition["title"] = name
    calls = {
        name: _object({"arguments": parts[name, "validation"], "result": parts[name, "serialization"]})
        for name in names
    }
    return {"title": "Calls", **_object(calls), **definitions}
