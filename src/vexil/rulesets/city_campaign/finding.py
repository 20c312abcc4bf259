"""From the names in an order to the things that they name. All refuse under `unknown`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from vexil.kernel import Refusal, _, find
from vexil.kernel.refusal import spelling

from .city import District
from .factions import COLONISTS
from .state import Army, Campaign, Sector

_Placed = TypeVar("_Placed", District, Sector)


def find_sector(sectors: Mapping[str, _Placed], typed: str, *place: str | int) -> _Placed:
    """By its id, or by the name on the map."""
    try:
        return find(sectors, typed, _("sector"), *place)
    except Refusal:
        named = [each for each in sectors.values() if spelling(typed, [each.name or each.id])]
        if len(named) != 1:
            raise
        return named[0]


def find_army(campaign: Campaign, typed: str, *place: str | int) -> Army:
    return find({**campaign.armies, COLONISTS: campaign.colonists}, typed, _("army"), *place)


@contextmanager
def within(*place: str | int) -> Iterator[None]:
    """Refusals from here are about the record at this place."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.under(*place) from None
