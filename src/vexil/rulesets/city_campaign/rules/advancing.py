"""C3, C4, C10, C11, C14: where an army may go, and what it finds there."""

from __future__ import annotations

from dataclasses import dataclass

from vexil.kernel import Refusal, _

from ..events.ground import Entry
from ..setup.factions import COLONISTS, LOYALIST, RELIEF
from ..state import Army, Campaign, CampaignScene, Sector
from ..wording import army_name, side_name


@dataclass(frozen=True)
class Footing:
    """What opens every free sector to an army. It takes a look at the whole map, so it is found once."""

    # C14: a sector that it controls, and that has reach.
    reach: Sector | None
    # C3, house: it has no pin anywhere.
    afresh: bool


def footing_of(scene: CampaignScene, army: Army) -> Footing:
    campaign = scene.state
    return Footing(
        next((own for own in campaign.controlled_by(army) if own.district.reach), None),
        scene.options.fresh_start and all(army.name not in each.pins for each in campaign.sectors.values()),
    )


def entry(scene: CampaignScene, army: Army, sector: Sector, footing: Footing) -> Entry:
    """How the army would enter. Refuses under the first of C11, C3, C10 and C4."""
    campaign = scene.state
    if campaign.city.gate and campaign.is_palace(sector):
        pass_gate(scene, army, sector, campaign.city.gate.side)
    if army.name in sector.pins:
        raise Refusal(
            "C3", _("{army} already has a pin in {sector}.", army=army.name, sector=sector.name), "sector"
        )
    if not way_in(campaign, army, sector, footing) and (sector.pins or not footing.afresh):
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


def way_in(campaign: Campaign, army: Army, sector: Sector, footing: Footing) -> Sector | None:
    """A controlled sector that borders this one (C3) or, if this one is free, that has reach (C14)."""
    for id in sector.district.borders or ():
        if campaign.sectors[id].controller == army.name:
            return campaign.sectors[id]
    return None if sector.pins else footing.reach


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
