"""E2, E3, E14, E15: who may fight in the coming battle."""

from __future__ import annotations

from ..state import Campaign, CampaignScene, Conflict, Formation, Reserve

FORMATIONS_A_RESERVE = 4


def list_points(formations: list[Formation]) -> int:
    return sum(formation.profile.points for formation in formations)


def available(campaign: Campaign, conflict: Conflict, side: str) -> list[Formation]:
    """E3: the side's living formations there, except those with which it lost the first battle."""
    spent = conflict.spent.get(side, {})
    here = campaign.formations_at(conflict.territory, side)
    return [each for each in here if each.units and each.name not in spent.get(each.army, ())]


def unlimited(campaign: Campaign, conflict: Conflict) -> bool:
    """E2: whether the battle has no size limit: it is for a base, or is a single, agreed battle."""
    return campaign.single or campaign.territories[conflict.territory].fort == "base"


def fits(scene: CampaignScene, conflict: Conflict, formations: list[Formation]) -> bool:
    """E2: whether these formations are within a battle's size limit. A lone one always is."""
    if unlimited(scene.state, conflict) or len(formations) == 1:
        return True
    armies = {formation.army for formation in formations}
    return len(armies) <= scene.options.max_armies and list_points(formations) <= scene.options.max_points


def must_choose(scene: CampaignScene, conflict: Conflict, side: str) -> bool:
    return not fits(scene, conflict, available(scene.state, conflict, side))


def fielded(scene: CampaignScene, conflict: Conflict, side: str) -> list[Formation]:
    """E2: the formations that the side fights with, which are none while it has yet to choose.

    Until the battle starts this is worked out afresh, since the referee may change the limit or a formation.
    """
    chosen = scene.state.formations(conflict.committed.get(side, {}))
    if conflict.turn:
        return chosen
    if not must_choose(scene, conflict, side):
        return available(scene.state, conflict, side)
    chosen = [formation for formation in chosen if formation.units]
    return chosen if fits(scene, conflict, chosen) else []


def unsettled_criticals(campaign: Campaign, conflict: Conflict) -> list[Formation]:
    """E3: the formations there with a critical hit that has yet to be rolled out."""
    return [each for each in campaign.formations_at(conflict.territory) if each.critical and each.units]


def reserve_places(scene: CampaignScene, conflict: Conflict) -> int:
    """E15: how many formations the attacker may hold in reserve: one in four, rounded down."""
    return len(fielded(scene, conflict, conflict.attacker)) // FORMATIONS_A_RESERVE


def standing_reserves(scene: CampaignScene, conflict: Conflict) -> list[Reserve]:
    """The declared reserves that still count.

    A fatal critical may have cost one its formation or its place.
    """
    force = {(each.army, each.name) for each in fielded(scene, conflict, conflict.attacker)}
    reserves = [each for each in conflict.reserves if (each.army, each.formation) in force]
    return reserves[: reserve_places(scene, conflict)]


def most_emplacements(scene: CampaignScene, conflict: Conflict) -> int:
    """E14: how many tank emplacements the defender may have: one for each of its armoured vehicles."""
    defenders = fielded(scene, conflict, conflict.defender) if conflict.siege else []
    return sum(min(each.profile.armoured_vehicles, each.units) for each in defenders)
