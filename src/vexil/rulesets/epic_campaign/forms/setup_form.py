"""The setup form: a single battle, or a campaign with boxes to tick for its borders."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from vexil.kernel import Ask, Choice, Pick, Raw, Record, Rows, Subset, Text, _, record

from ..setup.models import Opening

# Past this, ticking borders would take a box for each pair of territories.
_MOST_OFFERED = 40


def setup_form(values: Mapping[str, Any]) -> list[Ask]:
    """The fields of both a campaign and a single battle, since a loaded file may be either."""
    asks = {ask.name: ask for ask in record("setup", "", Opening).asks}
    asks["battle"] = _single(asks["battle"], values.get("battle") or {})

    def typed(part: str, key: str) -> list[Any]:
        return [row[key] for row in values.get(part) or () if row and row.get(key)]

    # These replace the model's own fields. Owner is required, since a required field is never folded away.
    better: list[Ask] = [
        Choice("owner", _("Owner"), [Pick(None, _("Nobody"))], refers="factions"),
        Choice("territory", _("Territory"), [], _("off the map"), required=False, refers="territories"),
        Choice("invading", _("Is invading"), [], _("no"), required=False, refers="territories"),
    ]
    if len(typed("territories", "name")) <= _MOST_OFFERED:
        # Where there are shapes, ticking no border leaves them to say who borders whom.
        required, note = not typed("territories", "shape"), _("A border ticked once holds both ways.")
        better.append(
            Subset("borders", _("Borders"), [], 0, required=required, help=note, refers="territories")
        )
    # Shapes come only from a file, and have to be carried through the form.
    drawn = [Raw("shape", _("Shape"), required=False), Raw("label", _("Label point"), required=False)]
    asks["factions"] = _rows(asks["factions"], [])
    asks["territories"] = _rows(asks["territories"], better, drawn)
    asks["armies"] = _rows(asks["armies"], better)
    return [*asks.values(), Raw("picture", _("Picture"), required=False)]


def _rows(rows: Ask, better: Sequence[Ask], more: Sequence[Ask] = ()) -> Ask:
    assert isinstance(rows, Rows) and isinstance(rows.row, Record)
    by_name = {ask.name: ask for ask in better}
    fields = [by_name.get(ask.name, ask) for ask in rows.row.asks]
    return replace(rows, required=True, row=replace(rows.row, asks=[*fields, *more]))


def _single(battle: Ask, values: Mapping[str, Any]) -> Ask:
    assert isinstance(battle, Record)
    idle = {"airborne"} if values.get("fort") else {"airborne", "works_points", "defences"}

    def without_idle(record: Record) -> Record:
        kept = [ask for ask in record.asks if ask.name not in idle]
        return replace(record, asks=[without_idle(ask) if isinstance(ask, Record) else ask for ask in kept])

    return _unlike_attacker(without_idle(battle), (values.get("attacker") or {}).get("name"))


def _unlike_attacker(battle: Record, attacker: object) -> Record:
    """The battle's form, made to refuse a defender named as the attacker but for accents or spacing."""

    def guarded(side: Record) -> Record:
        asks = [
            replace(ask, taken=[str(attacker)]) if isinstance(ask, Text) and ask.name == "name" else ask
            for ask in side.asks
        ]
        return replace(side, asks=asks)

    sides = [
        guarded(ask) if attacker and isinstance(ask, Record) and ask.name == "defender" else ask
        for ask in battle.asks
    ]
    return replace(battle, asks=sides)
