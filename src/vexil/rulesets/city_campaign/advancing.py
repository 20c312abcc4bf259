"""C3, C4, C10, C11, C14: where an army may go, and what it finds there."""

from __future__ import annotations

from vexil.kernel import Refusal, _

from .events.ground import Entry
from .factions import COLONISTS, LOYALIST, RELIEF
from .state import Army, Campaign, CampaignScene, Sector
from .words import army_name, side_name


def entry(scene: CampaignScene, army: Army, sector: Sector) -> Entry:
    """How the army would enter. Refuses under the first of C11, C3, C10 and C4."""
    campaign = scene.state
    if campaign.city.gate and campaign.is_palace(sector):
        pass_gate(scene, army, sector, campaign.city.gate.side)
    if army.name in sector.pins:
        raise Refusal(
            "C3", _("{army} already has a pin in {sector}.", army=army.name, sector=sector.name), "sector"
        )
    if not way_in(campaign, army, sector) and not _starts_afresh(scene, army, sector):
        text = _("{sector} borders no sector that {army} controls.", army=army.name, sector=sector.name)
        raise Refusal("C3", text, "sector")
    if not sector.pins:
        return "free"
    if sector.holder == COLONISTS and army.is_of(LOYALIST):
        return _relief(campaign, army, sector)
    if sector.ceded_to == army.name:
        return "ceded"
    for ally in sector.fighters:
        if campaign.are_allies(army.name, ally):
            text = _(
                "Allies never share a sector, and {ally} is in {sector}.",
                ally=army_name(ally),
                sector=sector.name,
            )
            raise Refusal("C4", text, "sector")
    return "join" if sector.contested else "attack"


def way_in(campaign: Campaign, army: Army, sector: Sector) -> Sector | None:
    """A controlled sector that borders this one (C3) or, if this one is free, that has reach (C14)."""
    for id in sector.district.borders or ():
        if campaign.sectors[id].controller == army.name:
            return campaign.sectors[id]
    if sector.pins:
        return None
    return next((own for own in campaign.controlled_by(army) if own.district.reach), None)


def _starts_afresh(scene: CampaignScene, army: Army, sector: Sector) -> bool:
    """C3, house: an army with no pin anywhere may advance into any free sector."""
    if sector.pins or not scene.options.fresh_start:
        return False
    return all(army.name not in each.pins for each in scene.state.sectors.values())


def _relief(campaign: Campaign, army: Army, sector: Sector) -> Entry:
    """C10: the only loyalist advance into a colonist sector."""
    if not army.has_tag(RELIEF) or campaign.is_palace(sector):
        text = _("{army} cannot relieve the colonists of {sector}.", army=army.name, sector=sector.name)
        raise Refusal("C10", text, "sector")
    if sector.contested:
        raise Refusal(
            "C10", _("{sector} cannot be relieved while it is contested.", sector=sector.name), "sector"
        )
    return "relief"


def points_for_palace(scene: CampaignScene) -> int:
    gate, chosen = scene.state.city.gate, scene.options.palace_points
    return chosen if chosen is not None else gate.points if gate else 0


def pass_gate(scene: CampaignScene, army: Army, palace: Sector, side: str) -> None:
    """C11: both the assault and the reinforcement need an army of their side, with enough points."""
    if not army.is_of(side):
        text = _(
            "Only an army of the {side} side may do that in {sector}.",
            side=side_name(side),
            sector=palace.name,
        )
        raise Refusal("C11", text, "sector")
    needed, points = points_for_palace(scene), scene.state.points(army)
    if points < needed:
        text = _(
            "{sector} takes {needed} victory points, and {army} has {points}.",
            sector=palace.name,
            needed=needed,
            army=army.name,
            points=points,
        )
        raise Refusal("C11", text, "sector")


def check_reinforcement(scene: CampaignScene, army: Army, sector: Sector) -> None:
    """C11: one loyalist army may reinforce the colonists of an assaulted palace, from anywhere."""
    campaign = scene.state
    if not (campaign.is_palace(sector) and sector.contested and sector.holder == COLONISTS):
        raise Refusal("C11", _("Only colonists who face the final assault can be reinforced."), "sector")
    if sector.reinforcement:
        text = _("{army} already reinforces {sector}.", army=sector.reinforcement, sector=sector.name)
        raise Refusal("C11", text, "sector")
    if army is campaign.colonists or army.retired:
        raise Refusal("C11", _("Only an army that takes turns can reinforce."), "army")
    pass_gate(scene, army, sector, LOYALIST)
