"""Checks typed-in data against a model, and words the first mistake as a refusal."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ..text.names import spelling
from ..text.phrases import Phrase, _
from .model import Invalid
from .refusal import Malformed, Place, Refusal, suggest

M = TypeVar("M", bound=BaseModel)

# Each pass mends one level of nesting: a miscased key hides the mistakes beneath it.
_CASE_PASSES = 8
# A thousand, as French and Italian players write it. As a whole number pydantic would read it as one.
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.000")


def parse(model: type[M], data: object, rule: str) -> M:
    """Validates the data, or refuses it under `rule`. Keys and fixed words are read in any letter case."""
    try:
        return _parse(model, data, rule)
    except RecursionError:
        raise Refusal(rule, _("This is nested too deep to be read.")) from None


def _parse(model: type[M], data: object, rule: str) -> M:
    for attempt in range(_CASE_PASSES):
        try:
            parsed: M = model.__pydantic_validator__.validate_python(data)
            if data:
                _check_thousands(data, parsed, rule, ())
            return parsed
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        if attempt == 0:
            data = deepcopy(data)
        if not sum(_mend_case(model, data, error) for error in reversed(errors)):
            break
    # A misspelt key is also a missing one, and only the first has a line and a suggestion.
    # Of a union's alternatives, the one that got furthest is the one that the writer meant.
    first = min(errors, key=lambda error: error["type"] != "extra_forbidden")
    rivals = [
        error for error in errors if _place(data, first) == _place(data, error)[: len(_place(data, first))]
    ]
    error = first if first["type"] == "extra_forbidden" else max(rivals, key=lambda e: len(_place(data, e)))
    kind = Malformed if error["type"] in ("extra_forbidden", "missing") else Refusal
    raise kind(rule, _cause(model, error), *_place(data, error))


def _check_thousands(typed: object, read: object, rule: str, place: Place) -> None:
    if isinstance(typed, str):
        if type(read) is int and _THOUSANDS.fullmatch(typed):
            text = _(
                "Write {grouped} or {plain}: “{value}” could mean either.",
                grouped=typed.replace(".", ""),
                plain=typed.removesuffix(".000"),
                value=typed,
            )
            raise Refusal(rule, text, *place)
    elif isinstance(typed, dict) and isinstance(read, dict | BaseModel):
        fields = read if isinstance(read, dict) else vars(read)
        for key, value in typed.items():
            _check_thousands(value, fields.get(key), rule, (*place, key))
    elif isinstance(typed, list) and isinstance(read, list | tuple):
        for index, (one, other) in enumerate(zip(typed, read, strict=False)):
            _check_thousands(one, other, rule, (*place, index))


def _place(data: Any, error: ErrorDetails) -> Place:
    """pydantic's location, less the names that it gives to a union's alternatives."""
    place: list[str | int] = []
    for step in error["loc"]:
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            data = data[step]
            place.append(step)
    if error["type"] == "missing":
        place.append(error["loc"][-1])
    return tuple(place)


def _models(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models(argument)


def _keys(model: type[BaseModel], location: Place) -> list[str]:
    """The keys of the record at this location."""
    models = [model]
    for step in location:
        fields = [
            field
            for each in models
            for name, field in each.model_fields.items()
            if (field.alias or name) == step
        ]
        models = [inner for field in fields for inner in _models(field.annotation)] or models
    return [field.alias or name for each in models for name, field in each.model_fields.items()]


def _allowed(error: ErrorDetails) -> list[str]:
    expected = error["ctx"]["expected"]
    return re.findall(r"'([^']*)'", expected) or re.findall(r"-?\d+", expected)


def _mend_case(model: type[BaseModel], data: Any, error: ErrorDetails) -> bool:
    """Respells, in `data`, the key or fixed word that this error is about. False if that is not its cause."""
    if error["type"] not in ("extra_forbidden", "literal_error") or not (place := _place(data, error)):
        return False
    for step in place[:-1]:
        data = data[step]
    if error["type"] == "extra_forbidden":
        names = _keys(model, error["loc"][:-1])
    elif error["loc"][-1] == "[key]":
        names = _allowed(error)
    else:
        word = spelling(str(error["input"]), _allowed(error))
        if word is None or data[place[-1]] != error["input"] or word == error["input"]:
            return False
        data[place[-1]] = word
        return True
    key = spelling(str(place[-1]), names)
    if key is None or key in data or not isinstance(data, dict):
        return False
    data[key] = data.pop(place[-1])
    return True


def _cause(model: type[BaseModel], error: ErrorDetails) -> Phrase:
    kind, limits, typed = error["type"], error.get("ctx", {}), error["input"]
    shown = str(typed)[:60]
    match kind:
        case "extra_forbidden":
            key = str(error["loc"][-1])
            return suggest(_("There is no field “{key}”.", key=key), key, _keys(model, error["loc"][:-1]))
        case "missing":
            return _("This field is missing.")
        case "value_error" if isinstance(limits["error"], Invalid):
            return limits["error"].message
        case _ if typed is None:
            return _("This field needs a value.")
        case "literal_error":
            complaint = _("“{value}” is not one of: {allowed}.", value=shown, allowed=_allowed(error))
            return suggest(complaint, typed, _allowed(error))
        case "greater_than_equal":
            return _("It must be {least} or more, not {value}.", least=limits["ge"], value=shown)
        case "greater_than":
            return _("It must be more than {least}, not {value}.", least=limits["gt"], value=shown)
        case "less_than_equal":
            return _("It must be {most} or less, not {value}.", most=limits["le"], value=shown)
        case "too_short":
            return _("The list needs at least {least}.", least=limits["min_length"])
        case "too_long":
            return _("The list may hold at most {most}.", most=limits["max_length"])
        case "string_too_short":
            return _("This field cannot be empty.")
        case "string_too_long":
            return _("The text may hold at most {most} characters.", most=limits["max_length"])
    match kind.split("_")[0]:
        case "int":
            return _("A whole number is wanted, not “{value}”.", value=shown)
        case "float" | "finite" | "decimal":
            return _("A number is wanted, not “{value}”.", value=shown)
        case "bool":
            return _("Either true or false is wanted, not “{value}”.", value=shown)
        case "string":
            return _("One name or text is wanted, not “{value}”.", value=shown)
        case "list" | "tuple" | "set":
            return _("A list is wanted, not “{value}”.", value=shown)
        case "dict" | "model":
            return _("Keys with values are wanted, not “{value}”.", value=shown)
        case "datetime":
            return _("A time such as 2026-03-01T20:00:00Z is wanted, not “{value}”.", value=shown)
    return _("“{value}” cannot be used here: {cause}.", value=shown, cause=error["msg"])
