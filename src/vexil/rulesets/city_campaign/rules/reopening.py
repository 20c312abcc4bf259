"""For playing a campaign again: the setup that its opening came from, and the armies that came later."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from vexil.kernel import Event, numbered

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


def with_latecomers(setup: Mapping[str, Any], entries: Sequence[Sequence[Event]]) -> Mapping[str, Any]:
    """They start as any army does, since the sectors that they were given may be another's at the opening."""
    names, armies = [each.army for each in entries[0] if isinstance(each, ArmyEntered)], []
    for events in entries[1:]:
        for late in (each for each in events if isinstance(each, ArmyEntered)):
            # It may have taken the name that a renamed army opened under.
            names += numbered([late.army], names)
            units = [unit | {"sector": None} for unit in _units_of(late.army, events)]
            armies.append(
                {"name": names[-1], **late.model_dump(include={"player", "faction"}), "units": units}
            )
    return {**setup, "armies": [*setup["armies"], *armies]} if armies else setup


def _units_of(army: str, events: Sequence[Event]) -> list[dict[str, Any]]:
    units: dict[str, dict[str, Any]] = {}
    for each in events:
        if isinstance(each, UnitSet) and each.army == army:
            units[each.unit] = each.model_dump(include={"sector", "battles", "experience", "lost"})
        elif isinstance(each, ListEntered) and each.army == army:
            for line in each.units:
                units[line.name] |= line.model_dump(include={"points", "models", "ref"})
    return [{"name": name, **record} for name, record in units.items()]
