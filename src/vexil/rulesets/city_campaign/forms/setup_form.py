"""The setup form, which offers the chosen city's sectors."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from vexil.kernel import (
    Ask,
    Choice,
    Pairs,
    Phrase,
    Pick,
    Raw,
    Record,
    Refusal,
    Rows,
    Subset,
    Text,
    _,
    name_key,
    parse,
    record,
)

from ..setup.city import City, CityRules, District
from ..setup.factions import FACTIONS, look_up
from ..setup.models import SHIPPED, Opening
from ..setup.shipped import shipped
from ..wording import scenario_name, side_name


def setup_form(values: Mapping[str, Any]) -> list[Ask]:
    chosen = values.get("map") or "port-seuil"
    asks = {ask.name: ask for ask in record("setup", "", Opening).asks}
    city = None
    if isinstance(chosen, str) and chosen in SHIPPED:
        city = shipped(chosen)
        picks = [
            *(Pick(id, name) for id, name in SHIPPED.items()),
            Pick("name: My city", _("A city of my own")),
        ]
        asks["map"] = Choice("map", _("City"), picks, default=chosen)
    else:
        note = _("Paste the city's file here. Empty this to choose one of Vexil's again.")
        asks["map"] = Raw("map", _("City"), required=False, help=note)
        with suppress(Refusal):
            city = parse(City, chosen, "map")
    if "borders" in values:
        asks["borders"] = Raw("borders", _("Borders, in place of the city's own"), required=False)
    if city is None:
        return list(asks.values())
    rows = [row for row in values.get("armies") or () if isinstance(row, Mapping) and row.get("name")]
    asks["armies"] = replace(asks["armies"], help=_sides(rows, city))
    under_way = (values.get("under_way") or {}).get("turn") is not None
    # What a game file or another city left in the form stays in sight, rather than being dropped.
    known = {district.id for district in city.sectors}
    strays = [
        District.model_construct(id=name) for name in dict.fromkeys(_sectors_in(values)) if name not in known
    ]
    return [offering(ask, city, [*city.sectors, *strays], under_way=under_way) for ask in asks.values()]


def _sides(armies: Sequence[Mapping[str, Any]], city: CityRules) -> Phrase | None:
    """Who will be whose ally, so that a misspelt faction is seen before the campaign opens."""
    sides = []
    for army in armies:
        if not army.get("faction"):
            continue
        id, faction = look_up(army["faction"], city.factions)
        if id in FACTIONS or id in city.factions:
            sides.append(_("{army} is on the {side} side", army=army["name"], side=side_name(faction.side)))
        else:
            text = _("{army} is on a side apart (“{name}” is not in the list)", army=army["name"], name=id)
            sides.append(text)
    return _("Sides: {sides}.", sides=sides) if sides else None


def _sectors_in(value: object, key: str = "") -> Iterator[str]:
    if key in ("holds", "colonists", "works") and isinstance(value, list | dict):
        yield from filter(None, value)
    elif key == "sector" and isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _sectors_in(item)
    elif isinstance(value, dict) and key != "map":
        for name, item in value.items():
            yield from _sectors_in(item, name)


def offering(
    ask: Ask,
    city: CityRules,
    districts: Sequence[District],
    *,
    under_way: bool = False,
) -> Ask:
    """The same field, with sectors to pick wherever it would have their names typed."""
    sectors = sorted(
        (Pick(each.id, each.title) for each in districts), key=lambda pick: name_key(str(pick.label))
    )

    # The fields that mean nothing in a city which lacks this part.
    has = {"detonated": city.blast, "shaken": city.morale, "reinforced_by": city.gate}

    def picking(ask: Ask) -> Ask:
        common: dict[str, Any] = {"required": ask.required, "help": ask.help}
        match ask:
            case Rows(name="holds") if under_way:
                # On a cork board, an army that has no pins listed has none.
                return Subset(ask.name, ask.label, sectors, 0, required=False, default=[])
            case Rows(name="holds" | "colonists"):
                return Subset(ask.name, ask.label, sectors, 0, **common)
            case Text(name="sector"):
                return Choice(ask.name, ask.label, sectors, **common)
            case Text(name="faction"):
                return replace(ask, usual=[*(Pick(id, id) for id in city.factions), *ask.usual])
            case Text(name="scenario") if city.gate:
                return replace(ask, usual=[Pick(city.gate.scenario, scenario_name(city.gate.scenario))])
            case Pairs(name="works"):
                return replace(ask, key=Choice("key", _("Sector"), sectors))
            case Rows():
                return replace(ask, row=picking(ask.row))
            case Record():
                return replace(ask, asks=[picking(each) for each in ask.asks if has.get(each.name, True)])
        return ask

    return picking(ask)
