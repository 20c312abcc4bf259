"""The setup that an opening came from, for playing again a game whose draft was not kept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from vexil.kernel import Event

from ..events.lifecycle import CampaignOpened
from ..setup.models import ArmyList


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
