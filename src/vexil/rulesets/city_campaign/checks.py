"""From the names in an order to the things that they name. All refuse under `unknown`."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from vexil.kernel import Refusal, _, find, spelling

from .city import District
from .factions import COLONISTS
from .state import Army, Campaign, Sector

_Placed = TypeVar("_Placed", District, Sector)


def find_sector(sectors: Mapping[str, _Placed], typed: str, *place: str | int) -> _Placed:
    """By its id, or by the name on the map. A misspelt one is met with the nearest of either."""
    if typed in sectors:
        return sectors[typed]
    if id := spelling(typed, sectors):
        return sectors[id]
    names = [(each.name, each) for each in sectors.values() if each.name]
    for alike in (str.casefold, bare):
        named = [each for name, each in names if alike(name) == alike(typed)]
        if len(named) == 1:
            return named[0]
        if named:
            text = _("Several sectors are called “{name}”: {ids}.", name=typed, ids=[s.id for s in named])
            raise Refusal("unknown", text, *place)
    return find(dict(names) | dict(sectors), typed, _("sector"), *place)


def bare(name: str) -> str:
    """Without what keyboards disagree on: accents, apostrophes, hyphens and spaces."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold()))) or name


def find_army(campaign: Campaign, typed: str, *place: str | int) -> Army:
    return find({**campaign.armies, COLONISTS: campaign.colonists}, typed, _("army"), *place)


def find_army_and_sector(campaign: Campaign, army: str, sector: str) -> tuple[Army, Sector]:
    return find_army(campaign, army, "army"), find_sector(campaign.sectors, sector, "sector")
