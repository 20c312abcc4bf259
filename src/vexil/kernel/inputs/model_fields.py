"""Turns a pydantic model into a prompt's fields, so that one model gives file errors and forms."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from ..text.phrases import Phrase, Wording, _
from .model import LARGEST, Labels, Refers, Shared, Widget
from .prompts import Ask, Choice, Flag, Number, Pairs, Photo, Pick, Raw, Record, Rows, Series, Subset, Text


def record(name: str, label: Wording, model: type[BaseModel], *, without: Collection[str] = ()) -> Record:
    return Record(name, label, asks_of(model, without=without), model)


def asks_of(model: type[BaseModel], *, without: Collection[str] = ()) -> list[Ask]:
    return [ask for ask in _all_asks(model) if ask.name not in without]


# Prompts are made for every seat at every order, and reading a model is most of their cost.
@lru_cache(maxsize=512)
def _all_asks(model: type[BaseModel]) -> list[Ask]:
    asks = []
    for attribute, field in model.model_fields.items():
        name = field.alias or attribute
        if Widget("hidden") in field.metadata:
            continue
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        label: Wording = Phrase(field.title) if field.title else name
        if Widget("users' title") in field.metadata:
            label = field.title or name
        asks.append(
            replace(
                ask_for(name, label, field.annotation, field.metadata),
                required=field.is_required(),
                default=to_jsonable_python(default),
                help=Phrase(field.description) if field.description else None,
            )
        )
    return asks


def _flatten(notes: Collection[Any]) -> Iterator[Any]:
    for note in notes:
        yield note
        if isinstance(note, FieldInfo):
            yield from note.metadata


def ask_for(name: str, label: Wording, kind: Any, annotations: Collection[Any] = ()) -> Ask:
    """The field that asks for a value of this type."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return ask_for(name, label, arguments[0], [*arguments[1:], *annotations])
    if (
        origin in (Union, UnionType)
        and len(kinds := [each for each in arguments if each is not NoneType]) == 1
    ):
        return ask_for(name, label, kinds[0], annotations)

    notes = list(_flatten(annotations))

    def noted(attribute: str, otherwise: Any) -> Any:
        values = [getattr(note, attribute, None) for note in notes]
        return next((value for value in reversed(values) if value is not None), otherwise)

    words = next((note.words for note in notes if isinstance(note, Labels)), {})
    title = noted("title", None)
    label = Phrase(title) if title else label
    if Widget("raw") in notes:
        return Raw(name, label)
    if origin is Literal:
        return Choice(name, label, [Pick(value, words.get(value, str(value))) for value in arguments])
    if kind is bool:
        return Flag(name, label)
    if kind in (int, float, Decimal):
        return Number(name, label, noted("ge", noted("gt", -LARGEST)), noted("le", LARGEST), kind is int)
    if kind is str and Widget("photo") in notes:
        return Photo(name, label)
    if kind is str:
        usual = [Pick(value, word) for value, word in words.items()]
        return Text(
            name,
            label,
            Widget("long") in notes,
            usual,
            Widget("player") in notes,
            Widget("carried") in notes,
            refers=next((note.rows for note in notes if isinstance(note, Refers)), None),
            shared=next((note.kind for note in notes if isinstance(note, Shared)), None),
        )
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        if Widget("long") in notes:
            return Text(name, label, long=True, model=kind)
        model_title = kind.model_config.get("title")
        return record(name, Phrase(model_title) if model_title and not name else label, kind)
    if origin is list or (origin is tuple and arguments[-1] is Ellipsis):
        row = ask_for("", label, arguments[0])
        if isinstance(row, Choice):
            return Subset(name, label, row.picks, noted("min_length", 0))
        least, most = noted("min_length", 0), noted("max_length", None)
        return Rows(name, label, row, least, most, unique=Widget("unique") in notes)
    if origin is tuple:
        return Series(name, label, [ask_for(str(n), str(n + 1), each) for n, each in enumerate(arguments)])
    if origin is dict:
        return Pairs(
            name, label, ask_for("key", _("For"), arguments[0]), ask_for("value", _("Value"), arguments[1])
        )
    return Raw(name, label)
