"""The orders open to each seat."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import REFEREE, Prompt

from ...state import CampaignScene
from .at_table import at_table
from .latecomers import latecomer_prompts
from .on_map import for_faction, for_referee, granting, renaming


def prompts(scene: CampaignScene) -> Iterator[Prompt]:
    campaign = scene.state
    faction = campaign.faction_of(scene.seat)
    if campaign.over or not (faction or scene.seat == REFEREE):
        return
    for conflict in campaign.conflicts.values():
        if faction is None or faction in conflict.sides:
            yield from at_table(scene, conflict, faction)
    if not campaign.single:
        yield from for_faction(scene, faction) if faction else for_referee(scene)
    elif faction is None:
        # They pay for siege works.
        yield granting(campaign)
    if faction is None:
        yield from renaming(campaign)
        yield from latecomer_prompts(scene)
