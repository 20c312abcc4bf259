"""Reads stored events, options and snapshots without holding them to today's input limits.

They embed the models that check what users type. A limit that is lowered, or a check that is added, must
refuse new input and still let an old game open.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema

_LIMITS = {"ge", "gt", "le", "lt", "multiple_of", "min_length", "max_length", "pattern", "max_digits"}
# What a schema holds under these keys is data, though it may look like a schema.
_DATA = {"default", "expected", "metadata", "serialization", "members"}


class StoredReader:
    """Reads values of one type. It checks their shape, and raises `ValidationError` if that is wrong."""

    def __init__(self, kind: Any) -> None:
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            # Its schema is then built once, for the model and the adapter both.
            kind.model_rebuild()
        self.adapter: TypeAdapter[Any] = TypeAdapter(kind)
        self.adapter.rebuild()
        self._checked = self.adapter.validator

    # Nearly all that is stored is within the limits, and the model's own validator is the quicker by far.
    def read(self, stored: object) -> Any:
        try:
            return self._checked.validate_python(stored)
        except ValidationError:
            return _unlimited(self).validate_python(stored)

    def read_json(self, stored: bytes) -> Any:
        try:
            return self._checked.validate_json(stored)
        except ValidationError:
            return _unlimited(self).validate_json(stored)


@cache
def _unlimited(reader: StoredReader) -> SchemaValidator:
    return SchemaValidator(_without_limits(reader.adapter.core_schema))


def _without_limits(node: Any) -> Any:
    """A copy of a part of a pydantic schema, less its bounds, and with validators that never object."""
    if isinstance(node, list | tuple):
        return type(node)(map(_without_limits, node))
    if not isinstance(node, dict):
        return node
    if not isinstance(kind := node.get("type"), str):
        # Not a schema but a model's fields, one of which may well be called `pattern`.
        return {key: _without_limits(value) for key, value in node.items()}
    schema = {
        key: value if key in _DATA else _without_limits(value)
        for key, value in node.items()
        if key not in _LIMITS
    }
    if kind in ("function-before", "function-after"):
        schema["function"] = node["function"] | {
            "function": partial(_forgiving, node["function"]["function"])
        }
    if kind == "model":
        fields = schema["schema"]
        while fields["type"] != "model-fields" and "schema" in fields:
            fields = fields["schema"]
        fields["extra_behavior"] = schema["cls"].model_config.get("extra", "ignore")
        # pydantic would use the class's own validator for a model's schema, limits and all.
        build = partial(_built, schema["cls"])
        return core_schema.no_info_after_validator_function(build, schema["schema"], ref=schema.get("ref"))
    return schema


def _forgiving(validator: Callable[..., Any], value: Any, *info: Any) -> Any:
    """Runs a validator for what it converts, and keeps the value as it is if the validator refuses it."""
    try:
        return validator(value, *info)
    except (ValueError, AssertionError):
        return value


def _built(model: type[BaseModel], validated: Any) -> BaseModel:
    if model.__pydantic_root_model__:
        return model.model_construct(validated)
    fields, _extra, given = validated
    return model.model_construct(given, **fields)
