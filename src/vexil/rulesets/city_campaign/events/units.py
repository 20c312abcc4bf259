"""C8: events in a unit's record: where it serves, and the experience that it gains."""

from __future__ import annotations

from vexil.kernel import Event, Line, Report, _

from ..state import Campaign, Service, Unit


class _OfUnit(Event):
    army: str
    unit: str

    def of(self, campaign: Campaign) -> Unit:
        return campaign.armies[self.army].units.setdefault(self.unit, Unit(self.unit))


class Deployed(_OfUnit):
    event = "deployed"
    sector: str
    sector_name: str

    def apply(self, campaign: Campaign) -> None:
        unit = self.of(campaign)
        unit.sector, unit.withdrawn = self.sector, False
        # A unit that is shuffled about within a round has served only where it ends up.
        if unit.record and unit.record[-1].battle is None and unit.record[-1].round == campaign.round:
            unit.record.pop()
        unit.record.append(Service(campaign.round, self.sector))

    def report(self) -> Report:
        text = _(
            "{army} deploys {unit} in {sector}.", army=self.army, unit=self.unit, sector=self.sector_name
        )
        yield Line(text, "C8")


class Awarded(_OfUnit):
    event = "awarded"
    gained: int
    experience: int
    lost: bool
    # The battle's number. None is the unit's latest.
    battle: int | None = None

    def apply(self, campaign: Campaign) -> None:
        unit = self.of(campaign)
        unit.experience, unit.lost = self.experience, self.lost
        unit.sector = None if self.lost else unit.sector
        service = next(each for each in reversed(unit.battles_fought()) if self.battle in (None, each.battle))
        service.experience, service.lost = self.gained, self.lost

    def report(self) -> Report:
        slots = {"army": self.army, "unit": self.unit, "gained": self.gained, "total": self.experience}
        if self.lost:
            yield Line(_("{army} has lost {unit}.", **slots), "C8")
        else:
            yield Line(_("Experience for {unit} of {army}: +{gained}, {total} in all.", **slots), "C8")


class UnitSet(_OfUnit):
    """Sets a unit's record outright: as the setup gives it, or as the referee corrects it."""

    event = "unit_set"
    sector: str | None
    battles: int
    experience: int
    lost: bool

    def apply(self, campaign: Campaign) -> None:
        unit = self.of(campaign)
        unit.sector, unit.battles = self.sector, self.battles
        unit.experience, unit.lost = self.experience, self.lost
