"""Finds the armies and sectors that an order names, or refuses under `unknown` (and C8 for units)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from vexil.kernel import Refusal, _, find, name_key, spelling

from ..setup.city import District
from ..setup.factions import COLONISTS
from ..state import Army, Campaign, Sector

_Placed = TypeVar("_Placed", District, Sector)


def find_sector(sectors: Mapping[str, _Placed], typed: str, *place: str | int) -> _Placed:
    """Finds a sector by its id or its name on the map. A refusal suggests the nearest of either."""
    if typed in sectors:
        return sectors[typed]
    if id := spelling(typed, sectors):
        return sectors[id]
    names = [(each.name, each) for each in sectors.values() if each.name]
    meant = spelling(typed, [name for name, _each in names])
    key = name_key(typed)
    named = [each for name, each in names if (name == meant if meant else name_key(name) == key)]
    # Game files also leave a name's punctuation out, or type a space for an apostrophe.
    named = named or [each for name, each in names if _letters(name) == _letters(typed)]
    if len(named) == 1:
        return named[0]
    if named:
        text = _("Several sectors are called “{name}”: {ids}.", name=typed, ids=[s.id for s in named])
        raise Refusal("unknown", text, *place)
    return find(dict(names) | dict(sectors), typed, _("sector"), *place)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name_key(name))) or name


def repeats(name: str, others: Iterable[str]) -> bool:
    """Whether the name is one of these, case aside. Forms are stricter: they refuse the same `name_key`."""
    return name.casefold() in map(str.casefold, others)


def check_listed_once(units: Sequence[str]) -> None:
    for n, name in enumerate(units):
        if repeats(name, units[:n]):
            raise Refusal("C8", _("The unit {unit} is listed twice.", unit=name), "units", n, "name")


def find_army(campaign: Campaign, typed: str, *place: str | int) -> Army:
    return find({**campaign.armies, COLONISTS: campaign.colonists}, typed, _("army"), *place)


def find_army_and_sector(campaign: Campaign, army: str, sector: str) -> tuple[Army, Sector]:
    return find_army(campaign, army, "army"), find_sector(campaign.sectors, sector, "sector")
