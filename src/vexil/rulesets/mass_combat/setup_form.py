"""The setup form, which offers the units typed so far."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from vexil.kernel import Ask, Choice, Pick, Record, Rows, record

from .setup import Muster


def setup_form(typed: Mapping[str, Any]) -> list[Ask]:
    """A character's unit is picked from those typed so far."""
    picks = [
        Pick(unit["name"], unit["name"], (army or {}).get("name"))
        for army in typed.get("armies", ())
        for unit in (army or {}).get("units", ())
        if unit and unit.get("name")
    ]
    *others, characters = record("setup", "", Muster).asks
    assert isinstance(characters, Rows) and isinstance(characters.row, Record)
    asks = [Choice("unit", ask.label, picks) if ask.name == "unit" else ask for ask in characters.row.asks]
    return [*others, replace(characters, row=replace(characters.row, asks=asks))]
