"""From the names in an order to the things that they name. All refuse under `unknown`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from vexil.kernel import _, find, spelling

from .city import District
from .factions import COLONISTS
from .state import Army, Campaign, Sector

_Placed = TypeVar("_Placed", District, Sector)


def find_sector(sectors: Mapping[str, _Placed], typed: str, *place: str | int) -> _Placed:
    """By its id, or by the name on the map."""
    if typed not in sectors and spelling(typed, sectors) is None:
        named = [each for each in sectors.values() if (each.name or each.id).casefold() == typed.casefold()]
        if len(named) == 1:
            return named[0]
    return find(sectors, typed, _("sector"), *place)


def find_army(campaign: Campaign, typed: str, *place: str | int) -> Army:
    return find({**campaign.armies, COLONISTS: campaign.colonists}, typed, _("army"), *place)


def find_army_and_sector(campaign: Campaign, army: str, sector: str) -> tuple[Army, Sector]:
    return find_army(campaign, army, "army"), find_sector(campaign.sectors, sector, "sector")
