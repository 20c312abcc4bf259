"""C4, C11: the orders by which an army helps its own side, at any time."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Order, Refusal, _

from ..events.ground import Ceded, Reinforced
from ..state import Army, Campaign, CampaignDesk, CampaignScene
from ..wording import army_name
from .advancing import check_reinforcement
from .consequences import set_pins
from .lookup import find_army, find_army_and_sector
from .turns import check_control


def _is_ally(other: Army, army: Army, campaign: Campaign) -> bool:
    return (
        other is not army and other is not campaign.colonists and not other.retired and other.is_of(army.side)
    )


def allies_of(campaign: Campaign, army: Army) -> list[str]:
    """The armies to which this one may cede a sector."""
    return [other.name for other in campaign.armies.values() if _is_ally(other, army, campaign)]


class Cede(Order):
    do = "cede"
    rule = "C4"
    summary = _("An army offers a sector that it controls to an ally, whose advance then takes it.")
    army: Name
    sector: Name
    to: Name

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        ally = find_army(campaign, self.to, "to")
        scene.require(army.player)
        check_control(campaign, army, sector, "C4")
        if campaign.is_palace(sector):
            raise Refusal("C4", _("{sector} is never ceded.", sector=sector.name), "sector")
        if not _is_ally(ally, army, campaign):
            text = _(
                "A sector is ceded to another army of the same side, not to {army}.",
                army=army_name(ally.name),
            )
            raise Refusal("C4", text, "to")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army, sector = find_army_and_sector(desk.state, self.army, self.sector)
        ally = find_army(desk.state, self.to, "to")
        desk.touch("sector", sector.id, "offer")
        yield Ceded(army=army.name, sector=sector.id, sector_name=sector.name, to=ally.name)


class Reinforce(Order):
    do = "reinforce"
    rule = "C11"
    summary = _("A loyalist army with enough points replaces the colonists who face the final assault.")
    army: Name
    sector: Name

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        scene.require(army.player)
        check_reinforcement(scene, army, sector)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        for own in campaign.controlled_by(army):
            desk.rely_on("sector", own.id, "pins")
        yield Reinforced(army=army.name, sector_name=sector.name)
        yield from set_pins(desk, sector, sector.pins, reinforcement=army.name)
