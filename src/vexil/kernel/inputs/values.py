"""A stored value as its form would show it: in the reader's words, with their decimal sign."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ..text.phrases import _
from .model_fields import asks_of
from .prompts import Ask, Choice, Flag, Pairs, Pick, Record, Rows, Text


def in_words(value: object, ask: Ask | None) -> object:
    """The value as a form words it, for a phrase's slot. Without `ask`, names stay as they are stored."""
    for pick in getattr(ask, "picks", ()):
        if pick.value == value:
            return pick.label
    match value:
        case bool():
            return _("yes") if value else _("no")
        case None | Mapping() | list() if not value:
            return None
        case Mapping():
            pairs = [
                _("{label}: {chosen}", label=name, chosen=in_words(each, inner))
                for name, each, inner in parts_of(value, ask)
            ]
            return _("({values})", values=pairs)
        case list():
            row = ask.row if isinstance(ask, Rows) else ask
            return _("({values})", values=[in_words(each, row) for each in value])
    return value


def named_values(ask: Ask) -> Sequence[Pick]:
    """The values of a field that have a word each."""
    if isinstance(ask, Flag):
        return [Pick(True, _("yes")), Pick(False, _("no"))]
    return ask.picks if isinstance(ask, Choice) else []


def parts_of(value: Mapping[str, object], ask: Ask | None) -> Iterator[tuple[object, object, Ask | None]]:
    """Each part's name in words, its value, and the field that asks for it."""
    if isinstance(ask, Text) and ask.model:
        ask = Record(ask.name, ask.label, asks_of(ask.model))
    fields = {each.name: each for each in ask.asks} if isinstance(ask, Record) else {}
    for key, each in value.items():
        if isinstance(ask, Pairs):
            yield in_words(key, ask.key), each, ask.value
        else:
            yield fields[key].label if key in fields else key, each, fields.get(key)
