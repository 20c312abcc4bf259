"""Checks a record that may still lack fields, which its user will fill in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from vexil.kernel import Ask, Choice, Number, Rows
from vexil.kernel.inputs.parsing import parse
from vexil.kernel.inputs.refusal import Place

from .columns import Layout, inner_record


def check(layout: Layout, fields: Mapping[str, Any]) -> list[Place]:
    """Refuses a wrong value, and gives the places of the missing ones."""
    missing: list[Place] = []
    parse(layout.model, _completed(layout.asks, fields, (), missing), "file")
    return missing


def _completed(asks: Sequence[Ask], fields: Mapping[str, Any], place: Place, missing: list[Place]) -> Any:
    whole = dict(fields)
    for ask in asks:
        inner, here = inner_record(ask), (*place, ask.name)
        value = whole.get(ask.name)
        if value is None and ask.required:
            missing.append(here)
            whole[ask.name] = _stand_in(ask)
        elif inner and isinstance(value, Mapping):
            whole[ask.name] = _completed(inner.asks, value, here, missing)
        elif inner and isinstance(value, list) and all(isinstance(item, Mapping) for item in value):
            whole[ask.name] = [
                _completed(inner.asks, item, (*here, n), missing) for n, item in enumerate(value)
            ]
    return whole


def _stand_in(ask: Ask) -> object:
    if inner := inner_record(ask):
        record = _completed(inner.asks, {}, (), [])
        return [record] * ask.least if isinstance(ask, Rows) else record
    match ask:
        case Number():
            return min(max(ask.least, 1), ask.most)
        case Choice():
            return ask.picks[0].value
    return "?"
