"""The setup that an opening came from, for playing again a game whose draft was not kept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from vexil.kernel import Event

from ..events.lifecycle import ArmyEntered, CampaignOpened
from ..events.lists import ListEntered
from ..events.units import UnitSet
from ..setup.models import SHIPPED
from ..setup.shipped import shipped


def setup_from(events: Sequence[Event]) -> dict[str, Any]:
    """The setup behind these opening events. One that was under way starts from round 1, with no battle."""
    opened = next(each for each in events if isinstance(each, CampaignOpened))
    return {
        "map": next((name for name in SHIPPED if shipped(name) == opened.city), opened.city),
        "colonists_player": opened.colonists_player,
        "armies": [
            {
                "name": each.army,
                **each.model_dump(include={"player", "faction", "colour"}),
                "holds": each.sector_names,
                "units": _units_of(each.army, events),
            }
            for each in events
            if isinstance(each, ArmyEntered)
        ],
    }


def _units_of(army: str, events: Sequence[Event]) -> list[dict[str, Any]]:
    units: dict[str, dict[str, Any]] = {}
    for each in events:
        if isinstance(each, UnitSet) and each.army == army:
            units[each.unit] = each.model_dump(include={"sector", "battles", "experience", "lost"})
        elif isinstance(each, ListEntered) and each.army == army:
            for line in each.units:
                units[line.name] |= line.model_dump(include={"points", "models", "ref"})
    return [{"name": name, **record} for name, record in units.items()]
