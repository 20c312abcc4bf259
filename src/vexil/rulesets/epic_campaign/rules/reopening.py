"""For playing a campaign again: the setup that its opening came from, and those who came later."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from vexil.kernel import Event, numbered

from ..events.lifecycle import ArmyEnlisted, CampaignOpened, FactionAdded
from ..events.marches import Taken
from ..setup.models import ArmyList, PlacedArmy


def setup_from(events: Sequence[Event]) -> dict[str, Any]:
    opened = next(each for each in events if isinstance(each, CampaignOpened))
    if not opened.single:
        parts = {name: getattr(opened, name) for name in ("factions", "territories", "armies", "picture")}
        return parts | {"campaign_turn": opened.turn}
    (land,) = opened.territories
    attacker, defender = (
        army.model_dump(include=set(ArmyList.model_fields)) | {"player": faction.player}
        for army, faction in zip(opened.armies, opened.factions, strict=True)
    )
    battle = {"place": land.name, "fort": land.fort, "defences": land.defences}
    points = opened.factions[0].reinforcement_points
    return {"battle": battle | {"works_points": points, "attacker": attacker, "defender": defender}}


def with_latecomers(setup: Mapping[str, Any], entries: Sequence[Sequence[Event]]) -> Mapping[str, Any]:
    """The setup with the factions and armies that were added later.

    A late faction has the land that it was given, but for where an army stands at the opening.
    """
    later = [event for events in entries[1:] for event in events]
    factions = [each.faction.model_dump(mode="json") for each in later if isinstance(each, FactionAdded)]
    late_armies = [each.army for each in later if isinstance(each, ArmyEnlisted)]
    if not factions and not late_armies:
        return setup
    opened = next(each for each in entries[0] if isinstance(each, CampaignOpened))
    in_use = {land for army in opened.armies for land in (army.territory, army.invading)}
    owners = {land.name: land.owner for land in opened.territories}
    for events in entries[1:]:
        if newcomer := next((each.faction.name for each in events if isinstance(each, FactionAdded)), None):
            given = (each for each in events if isinstance(each, Taken) and each.faction == newcomer)
            owners |= {each.territory: newcomer for each in given if each.territory not in in_use}
    # A late army may have taken the name that a renamed army opened under.
    names = numbered([army.name for army in late_armies], [army.name for army in opened.armies])
    armies = [
        army.model_dump(mode="json") | {"name": name, "territory": _start_of(army, owners)}
        for army, name in zip(late_armies, names, strict=True)
    ]
    first = opened.model_dump(mode="json", by_alias=True, include={"factions", "territories", "armies"})
    return {
        **setup,
        "factions": [*first["factions"], *factions],
        "territories": [land | {"owner": owners[land["name"]]} for land in first["territories"]],
        "armies": [*first["armies"], *armies],
    }


def _start_of(army: PlacedArmy, owners: Mapping[str, str | None]) -> str | None:
    """Where a late army starts: where it came in or, if its faction won that later, on its other land."""
    own = [land for land, owner in owners.items() if owner == army.faction]
    return army.territory if army.territory in (None, *own) else next(iter(own), None)
