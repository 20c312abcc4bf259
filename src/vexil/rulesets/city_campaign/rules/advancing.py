"""C3, C4, C10, C11, C14: where an army may go, and what it finds there."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from vexil.kernel import Refusal, _

from ..events.ground import Entry
from ..setup.factions import COLONISTS, LOYALIST, RELIEF
from ..state import Army, Campaign, CampaignScene, Sector
from ..wording import army_name, side_name


@dataclass
class LongRange:
    """What lets an army enter free sectors that it does not border. Each is found once, if needed."""

    scene: CampaignScene
    army: Army

    @cached_property
    def reach(self) -> Sector | None:
        """C14: a sector that it controls, and from which any free sector can be reached."""
        return next((own for own in self.scene.state.controlled_by(self.army) if own.district.reach), None)

    @cached_property
    def starts_again(self) -> bool:
        """C3, by default: whether it has no pin anywhere, and so may start again."""
        sectors = self.scene.state.sectors.values()
        return self.scene.options.fresh_start and all(self.army.name not in each.pins for each in sectors)


def within_range(campaign: Campaign, army: Army, long_range: LongRange) -> list[Sector]:
    """The sectors that are worth asking `entry` about, which spares a large map the others."""
    if long_range.reach or long_range.starts_again:
        return list(campaign.sectors.values())
    near = {id for own in campaign.controlled_by(army) for id in own.district.borders or ()}
    return [sector for id, sector in campaign.sectors.items() if id in near]


def entry(scene: CampaignScene, army: Army, sector: Sector, long_range: LongRange) -> Entry:
    """How the army would enter. Refuses under the first of C11, C3, C10 and C4."""
    campaign = scene.state
    if campaign.city.gate and campaign.is_palace(sector):
        check_palace_entry(scene, army, sector, campaign.city.gate.side)
    if army.name in sector.pins:
        raise Refusal(
            "C3", _("{army} already has a pin in {sector}.", army=army.name, sector=sector.name), "sector"
        )
    if not entered_from(campaign, army, sector, long_range) and (sector.pins or not long_range.starts_again):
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


def entered_from(campaign: Campaign, army: Army, sector: Sector, long_range: LongRange) -> Sector | None:
    """A controlled sector that borders this one (C3) or, if this one is free, that has reach (C14)."""
    for id in sector.district.borders or ():
        if campaign.sectors[id].controller == army.name:
            return campaign.sectors[id]
    return None if sector.pins else long_range.reach


def _relief(campaign: Campaign, army: Army, sector: Sector) -> Entry:
    """Refuses a loyalist's advance on colonists, unless it may take over from them peacefully (C10)."""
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


def check_palace_entry(scene: CampaignScene, army: Army, palace: Sector, side: str) -> None:
    """Refuses an army that is not of this side, or lacks the points, to assault or reinforce (C11)."""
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
    check_palace_entry(scene, army, sector, LOYALIST)
