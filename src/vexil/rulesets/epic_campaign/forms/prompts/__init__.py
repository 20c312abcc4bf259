"""The orders open to each seat."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import REFEREE, Prompt

from ...state import CampaignScene
from .at_table import conflict_prompts
from .latecomers import latecomer_prompts
from .on_map import for_faction, for_referee, grant_prompt, rename_prompts


def prompts(scene: CampaignScene) -> Iterator[Prompt]:
    campaign = scene.state
    faction = campaign.faction_of(scene.seat)
    if campaign.over or not (faction or scene.seat == REFEREE):
        return
    for conflict in campaign.conflicts.values():
        if faction is None or faction in conflict.sides:
            yield from conflict_prompts(scene, conflict, faction)
    if not campaign.single:
        yield from for_faction(scene, faction) if faction else for_referee(scene)
    elif faction is None:
        # Even a single battle needs reinforcement points, which pay for siege works.
        yield grant_prompt(campaign)
    if faction is None:
        yield from rename_prompts(campaign)
        yield from latecomer_prompts(scene)
