"""The kinds of field that campaign rules are made of, and how a literal is read."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainValidator, TypeAdapter, ValidationError

from vexil.kernel import Invalid, Name, Prose, Widget, _

from ..formulas.limits import LARGEST_NUMBER
from ..formulas.parser import Written
from ..formulas.tree import Exact
from ..formulas.values import bounded

_PROSE: TypeAdapter[str] = TypeAdapter(Prose)
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(\.[0-9]{1,18})?")
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_DEEPEST_LIST = 5


def scalar(typed: object) -> str:
    """One word, number or flag of a game file, as text."""
    if isinstance(typed, bool):
        return "yes" if typed else "no"
    if not isinstance(typed, str | int | float):
        raise Invalid(_("One name or text is wanted, not “{value}”.", value=str(typed)[:60]))
    try:
        return _PROSE.validate_python(str(typed))
    except ValidationError:
        raise Invalid(_("This text is too long, or holds a control character.")) from None


def as_title(name: str) -> str:
    """A name from the rules, as users read it where it has no label."""
    return (name[:1].upper() + name[1:]).replace("_", " ")


def number_in(text: str) -> Exact | None:
    if not _NUMBER.fullmatch(text := text.replace("−", "-")):
        return None
    return bounded(number) if abs(number := Fraction(text)) <= LARGEST_NUMBER else None


def flag_in(text: str) -> bool | None:
    return _FLAGS.get(text.casefold())


def _written(typed: object, depth: int = 0) -> Written:
    if isinstance(typed, list) and depth < _DEEPEST_LIST:
        return [_written(item, depth + 1) for item in typed]
    if isinstance(typed, dict) and list(typed) == ["text"]:
        return {"text": "" if typed["text"] is None else scalar(typed["text"])}
    if isinstance(typed, dict | list):
        raise Invalid(_("A formula is wanted here. Put one that starts with a brace in quotes."))
    return "none" if typed is None else scalar(typed)


def _literal(typed: object) -> str | list[str]:
    if isinstance(typed, dict) and list(typed) == ["text"]:
        typed = typed["text"]
    if isinstance(typed, list):
        return [scalar(item) for item in typed]
    return "" if typed is None else scalar(typed)


def _number(typed: object) -> str:
    if number_in(text := scalar(typed)) is None:
        raise Invalid(_("A number is wanted, not “{value}”.", value=text[:60]))
    return text


def _as_list(typed: object) -> object:
    return typed if isinstance(typed, list) else [] if typed is None else [typed]


def _as_mapping(typed: object) -> object:
    return {} if typed is None else typed


Formula = Annotated[Written, PlainValidator(lambda typed: _written(typed), Any), Widget("raw")]
# A text whose `{formulas}` are filled in.
Template = Annotated[str, PlainValidator(scalar, str)]
# A value as it is typed. What it means depends on the type of what it is given to.
Typed = Annotated[str | list[str], PlainValidator(_literal, Any), Widget("raw")]
NumberText = Annotated[str, PlainValidator(_number, str)]
# One item may stand for a list of one, and a key with no value for an empty record.
OneOrMore = BeforeValidator(_as_list)
MayBeBlank = BeforeValidator(_as_mapping)
Names = Annotated[list[Name], OneOrMore]
