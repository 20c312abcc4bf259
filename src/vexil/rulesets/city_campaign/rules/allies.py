"""C4, C11: what an army may do for its own side, at any time."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Order, Refusal, _

from ..events.ground import Ceded, Reinforced
from ..state import Army, Campaign, CampaignDesk
from ..wording import army_name
from .advancing import check_reinforcement
from .checks import find_army, find_army_and_sector
from .pins import repin
from .turns import check_control


def allies_of(campaign: Campaign, army: Army) -> list[str]:
    return [ally.name for ally in campaign.active() if ally is not army and ally.is_of(army.side)]


class Cede(Order):
    do = "cede"
    rule = "C4"
    summary = _("An army offers a sector that it controls to an ally, whose advance then takes it.")
    army: Name
    sector: Name
    to: Name

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        ally = find_army(campaign, self.to, "to")
        desk.require(army.player)
        check_control(campaign, army, sector, "C4")
        if campaign.is_palace(sector):
            raise Refusal("C4", _("{sector} is never ceded.", sector=sector.name), "sector")
        if ally.name not in allies_of(campaign, army):
            text = _(
                "A sector is ceded to another army of the same side, not to {army}.",
                army=army_name(ally.name),
            )
            raise Refusal("C4", text, "to")
        desk.touch("sector", sector.id, "offer")
        yield Ceded(army=army.name, sector=sector.id, sector_name=sector.name, to=ally.name)


class Reinforce(Order):
    do = "reinforce"
    rule = "C11"
    summary = _("A loyalist army with enough points replaces the colonists who face the final assault.")
    army: Name
    sector: Name

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        desk.require(army.player)
        check_reinforcement(desk, army, sector)
        for own in campaign.controlled_by(army):
            desk.rely_on("sector", own.id, "pins")
        yield Reinforced(army=army.name, sector_name=sector.name)
        yield from repin(desk, sector, sector.pins, reinforcement=army.name)
