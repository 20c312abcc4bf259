"""What the map editor needs to know of a city."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from vexil.kernel import Ask, Choice, MapKind, Number, Pairs, Pick, Record, Rows, Text, _

from ..rules.city_checks import checked
from ..setup.city import City
from ..setup.factions import FACTION_NAMES, FACTIONS
from ..setup.models import SHIPPED
from ..setup.shipped import shipped
from ..wording import STOCK_EFFECTS, effect_name, side_name
from .map_references import define_effects, follow, rename_sector


def _offering(ask: Ask, city: Mapping[str, Any]) -> Ask:
    sectors = [Pick(each["id"], each.get("name") or each["id"]) for each in city["sectors"]]
    own = city.get("effects", {})
    effects = [Pick(id, effect_name(id, own.get(id, {}).get("name"))) for id in {**own, **STOCK_EFFECTS}]
    factions = {id: each.model_dump() for id, each in FACTIONS.items()} | city.get("factions", {})
    tags = sorted({tag for each in factions.values() for tag in each.get("tags", ())})
    sides = sorted({each["side"] for each in factions.values()})
    free_text = _("Choose an effect, or type your own. Give its full wording under “The whole map”.")

    def picking(ask: Ask) -> Ask:
        match ask:
            case Text(name="sector"):
                return Choice(ask.name, ask.label, sectors, required=False)
            case Rows(name="reaches"):
                return replace(ask, row=Choice("", _("Sector"), sectors), required=False, default=[])
            case Rows(name="conditions" | "garrison"):
                row = Text("", _("Effect"), usual=effects)
                return replace(ask, row=row, help=free_text if ask.name == "conditions" else None)
            case Rows(name="start_of"):
                usual = [Pick(id, FACTION_NAMES.get(id, id)) for id in factions]
                return replace(ask, row=Text("", _("Faction"), usual=usual))
            case Text(name="effect"):
                return replace(ask, usual=effects)
            case Text(name="tag" | "falls_to" | "shakes"):
                return replace(ask, usual=[Pick(each, each) for each in tags])
            case Text(name="side"):
                return replace(ask, usual=[Pick(each, side_name(each)) for each in sides])
            case Number(name="sides"):
                # Or a plain d6 would look like a roll that was left blank.
                return replace(ask, default=None)
            case Pairs():
                key = _("Effect") if ask.name == "effects" else _("Faction")
                value = replace(picking(ask.value), label=_("Details"))
                return replace(ask, key=replace(ask.key, label=key), value=value)
            case Rows(name="worth" | "grants"):
                label = _("Victory points") if ask.name == "worth" else _("Effect")
                return replace(ask, row=replace(picking(ask.row), label=label))
            case Rows():
                return replace(ask, row=picking(ask.row))
            case Record():
                return replace(ask, asks=[picking(each) for each in ask.asks])
        return ask

    return picking(ask)


MAPS = MapKind(
    model=City,
    regions="sectors",
    key="id",
    new_name=lambda number: _("Sector {number}", number=number),
    opening=lambda city, _setup: {"map": city},
    picture_at=("map", "picture"),
    shipped={name: partial(shipped, id) for id, name in SHIPPED.items()},
    check=checked,
    offering=_offering,
    complete=define_effects,
    rename=rename_sector,
    follow=follow,
)
