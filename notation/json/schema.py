"""JSON Schemas, made from models."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core import core_schema

from notation.json.models import Document, Game
from notation.json.writer import VERSION


class _Standard(GenerateJsonSchema):
    """Leaves out OpenAPI's `discriminator`, which strict validators refuse, and titles that repeat a key."""

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        union = super().tagged_union_schema(schema)
        union.pop("discriminator", None)
        return union

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema_of(model: Any, title: str, mode: JsonSchemaMode) -> dict[str, Any]:
    schema = TypeAdapter(model).json_schema(schema_generator=_Standard, mode=mode)
    definitions = schema.pop("$defs", {})
    return {"$schema": _Standard.schema_dialect, **schema, "title": title, "$defs": definitions}


def log_schema() -> dict[str, Any]:
    """The schema of a whole document, which also fits each line of JSON Lines."""
    return schema_of(Document | Game, f"upcard log, version {VERSION}", "validation")
