"""E1–E4, E11, E18: whose move it is, as the names of the orders that the game waits for."""

from __future__ import annotations

from collections.abc import Iterator

from ..state import Army, Campaign, CampaignScene, Conflict, Territory
from .forces import fielded, unsettled_criticals
from .marching import why_cannot_join, why_cannot_march
from .reporting import StartBattle


def awaits(scene: CampaignScene) -> Iterator[str]:
    campaign = scene.state
    if campaign.over:
        return
    for conflict in campaign.conflicts.values():
        yield from awaited_in(scene, conflict)
    if faction := campaign.faction_of(scene.seat):
        yield from _first_marches(campaign, faction)
    elif scene.by_referee and not campaign.conflicts and not yet_to_move(campaign):
        yield "end_campaign_turn"


def awaited_in(scene: CampaignScene, conflict: Conflict) -> Iterator[str]:
    """What one conflict waits for from the scene's seat."""
    campaign, claim, side = scene.state, conflict.claim, scene.state.faction_of(scene.seat)
    if claim and claim.awaits(scene.seat):
        yield "confirm"
    if side is None or side not in conflict.sides:
        return
    if conflict.retreating:
        if side == conflict.retreating:
            yield "retreat"
    elif conflict.capitulation == "offered":
        if side == conflict.defender:
            yield "answer_capitulation"
    elif conflict.turn:
        if not claim:
            yield "end_turn"
    elif criticals := unsettled_criticals(campaign, conflict):
        if any(campaign.armies[each.army].faction == side for each in criticals):
            yield "settle_critical"
    elif not fielded(scene, conflict, side):
        yield "commit"
    elif not claim and scene.allows(StartBattle, territory=conflict.territory):
        yield "start_battle"


def has_marched(campaign: Campaign, faction: str) -> bool:
    """Whether any army of the faction has moved this turn.

    Nobody has to move every army, so only a faction's first march of the turn is awaited.
    """
    return any(army.moved for army in campaign.armies.values() if army.faction == faction)


def in_reach(campaign: Campaign, army: Army) -> list[Territory]:
    """The territories next to an army or, from off the map, all of them."""
    names = campaign.territories[army.territory].borders if army.territory else campaign.territories
    return [] if army.lost else [campaign.territories[name] for name in names]


def _first_marches(campaign: Campaign, faction: str) -> Iterator[str]:
    if has_marched(campaign, faction):
        return
    for army in campaign.armies.values():
        for land in in_reach(campaign, army) if army.faction == faction else ():
            if not why_cannot_march(campaign, army, land) and not why_cannot_join(campaign, land, faction):
                yield "move" if campaign.is_refuge(land.name, faction) else "invade"


def yet_to_move(campaign: Campaign) -> list[str]:
    """The factions that could march in this campaign turn, and have not."""
    return [name for name in campaign.factions if any(_first_marches(campaign, name))]
