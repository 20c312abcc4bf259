"""C8: the orders that place an army's units and give them experience."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Order, Refusal, Whole, _, find, spelling

from ..events.units import Awarded, Deployed
from ..setup.models import MOST_UNITS
from ..state import Army, Campaign, CampaignDesk, CampaignScene, Sector
from .lookup import find_army, find_army_and_sector


def sectors_with(campaign: Campaign, army: Army) -> list[Sector]:
    """Where an army has a pin or fights."""
    return [sector for sector in campaign.sectors.values() if sector.has(army.name)]


def absent_from(sector: Sector, army: str) -> Refusal:
    """The refusal of a unit that would serve where its army is not."""
    text = _("{army} neither has a pin nor fights in {sector}.", army=army, sector=sector.name)
    return Refusal("C8", text, "sector")


class Deploy(Order):
    do = "deploy"
    rule = "C8"
    summary = _("An army creates a unit, or moves one, where it has a pin or fights.")
    army: Name
    unit: Name
    sector: Name

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        scene.require(army.player)
        if army is campaign.colonists:
            raise Refusal("C8", _("No record is kept of the colonists' units."), "army")
        if not sector.has(army.name):
            raise absent_from(sector, army.name)
        name = spelling(self.unit, army.units) or self.unit
        unit = army.units.get(name)
        if unit and unit.lost:
            raise Refusal("C8", _("The unit {unit} is lost.", unit=name), "unit")
        if unit is None and len(army.units) >= MOST_UNITS:
            raise Refusal("C8", _("An army keeps a record of at most {most} units.", most=MOST_UNITS), "unit")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army, sector = find_army_and_sector(desk.state, self.army, self.sector)
        name = spelling(self.unit, army.units) or self.unit
        unit = army.units.get(name)
        desk.touch("unit", army.name, name)
        for id in dict.fromkeys([sector.id, (unit and unit.sector) or sector.id]):
            desk.touch("sector", id, "units", army.name, name)
        yield Deployed(army=army.name, unit=name, sector=sector.id, sector_name=sector.name)


class Award(Order):
    do = "award"
    rule = "C8"
    summary = _(
        "Once for each of a unit's battles, its army adds experience to it or marks it lost. Without "
        "a battle number, it is the latest."
    )
    after_end = True
    army: Name
    unit: Name
    experience: Whole | None = None
    lost: bool = False
    battle: Whole | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        army = find_army(scene.state, self.army, "army")
        unit = find(army.units, self.unit, _("unit"), "unit")
        scene.require(army.player)
        last = next((each.battle for each in reversed(unit.battles_fought())), None)
        battle = last if self.battle is None else self.battle
        if battle not in (each.battle for each in unit.unawarded()):
            raise Refusal(
                "C8", _("The unit {unit} has no battle that awaits an award.", unit=unit.name), "unit"
            )
        if self.lost == (self.experience is not None):
            raise Refusal(
                "C8", _("An award gives experience or marks the unit lost: one of the two."), "experience"
            )
        if self.lost and battle != last:
            text = _("The unit {unit} has fought again since, so it was not lost there.", unit=unit.name)
            raise Refusal("C8", text, "lost")
        if (self.experience or 0) < 0:
            raise Refusal("C8", _("Experience gained is 0 or more."), "experience")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find_army(desk.state, self.army, "army")
        unit, gained = find(army.units, self.unit, _("unit"), "unit"), self.experience or 0
        desk.touch("unit", army.name, unit.name)
        if self.lost and unit.sector:
            desk.touch("sector", unit.sector, "units", army.name, unit.name)
        yield Awarded(
            army=army.name,
            unit=unit.name,
            gained=gained,
            experience=unit.experience + gained,
            lost=self.lost,
            battle=self.battle,
        )
