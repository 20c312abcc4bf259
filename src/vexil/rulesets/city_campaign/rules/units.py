"""C8: where units serve, and what they earn."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Order, Refusal, Whole, _, find, spelling

from ..events.units import Awarded, Deployed
from ..setup.models import MOST_UNITS
from ..state import Army, Campaign, CampaignDesk, Sector
from .checks import find_army, find_army_and_sector


def postings(campaign: Campaign, army: Army) -> list[Sector]:
    """Where an army has a pin or fights."""
    return [
        sector for sector in campaign.sectors.values() if army.name in (*sector.pins, sector.reinforcement)
    ]


def check_posting(campaign: Campaign, army: Army, sector: Sector) -> None:
    if army is campaign.colonists:
        raise Refusal("C8", _("No record is kept of the colonists' units."), "army")
    if army.name not in (*sector.pins, sector.reinforcement):
        text = _("{army} neither has a pin nor fights in {sector}.", army=army.name, sector=sector.name)
        raise Refusal("C8", text, "sector")


class Deploy(Order):
    do = "deploy"
    rule = "C8"
    summary = _("An army creates a unit, or moves one, where it has a pin or fights.")
    army: Name
    unit: Name
    sector: Name

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        desk.require(army.player)
        check_posting(campaign, army, sector)
        name = spelling(self.unit, army.units) or self.unit
        unit = army.units.get(name)
        if unit and unit.lost:
            raise Refusal("C8", _("The unit {unit} is lost.", unit=name), "unit")
        if unit is None and len(army.units) >= MOST_UNITS:
            raise Refusal("C8", _("An army keeps a record of at most {most} units.", most=MOST_UNITS), "unit")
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

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find_army(desk.state, self.army, "army")
        unit = find(army.units, self.unit, _("unit"), "unit")
        desk.require(army.player)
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
        gained = self.experience or 0
        if gained < 0:
            raise Refusal("C8", _("Experience gained is 0 or more."), "experience")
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
