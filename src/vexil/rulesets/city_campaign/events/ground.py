"""Events that change the map: pins, works, and the city's special sectors."""

from __future__ import annotations

from typing import Literal

from vexil.kernel import Dice, Event, Grid, Line, Model, Report, Roll, _

from ..state import Campaign
from ..wording import army_name, army_names

Entry = Literal["free", "relief", "ceded", "attack", "join"]


class PinsChanged(Event):
    """Every pin that is added or lost, for whatever cause. The event before it tells the cause."""

    event = "pins_changed"
    sector: str
    pins: list[str]
    reinforcement: str | None
    works: int
    # Changes rather than totals, so that they still add up when an order elsewhere is undone.
    gains: dict[str, int]
    quiet: bool

    def apply(self, campaign: Campaign) -> None:
        sector = campaign.sectors[self.sector]
        for name in {*sector.pins, *sector.fighters} - {*self.pins, self.reinforcement}:
            for unit in campaign.army(name).units.values():
                if unit.sector == self.sector:
                    unit.sector = None
        sector.pins, sector.reinforcement = list(self.pins), self.reinforcement
        sector.works, sector.ceded_to = self.works, None
        for name, gain in self.gains.items():
            gains = campaign.armies[name].gains
            gains[campaign.round] = gains.get(campaign.round, 0) + gain

    def report(self) -> Report:
        if self.gains and not self.quiet:
            gains = [
                _("{army} {gain}", army=army, gain=f"{gain:+}".replace("-", "−"))
                for army, gain in self.gains.items()
            ]
            yield Line(_("Victory points: {gains}.", gains=gains), "C6", "quiet")


class Advanced(Event):
    event = "advanced"
    army: str
    sector_name: str
    how: Entry
    # Who was there.
    against: list[str]

    def report(self) -> Report:
        slots = {"army": self.army, "sector": self.sector_name, "others": army_names(self.against)}
        text, rule = {
            "free": (_("{army} takes {sector}.", **slots), "C3"),
            "relief": (_("{army} relieves {sector}, whose colonists join its ranks.", **slots), "C10"),
            "ceded": (_("{army} takes over {sector} from {others}.", **slots), "C4"),
            "attack": (_("{army} attacks {others} in {sector}. A battle is pending.", **slots), "C3"),
            "join": (_("{army} joins the battle for {sector}, against {others}.", **slots), "C3"),
        }[self.how]
        yield Line(text, rule, "strong")


class HolderChanged(Event):
    """What a blast or a retirement leaves of a sector whose holder is gone."""

    event = "holder_changed"
    sector_name: str
    holder: str | None

    def report(self) -> Report:
        if self.holder:
            text = _("{sector} is now held by {army}.", sector=self.sector_name, army=army_name(self.holder))
        else:
            text = _("{sector} is now free.", sector=self.sector_name)
        yield Line(text, "C6")


class WorksLost(Event):
    event = "works_lost"
    sector_name: str
    works: int

    def report(self) -> Report:
        text = _(
            "The {works} points of works in {sector} are lost.", works=self.works, sector=self.sector_name
        )
        yield Line(text, "C7", "quiet")


class Fortified(Event):
    event = "fortified"
    army: str
    sector: str
    sector_name: str
    added: int
    works: int

    def apply(self, campaign: Campaign) -> None:
        campaign.sectors[self.sector].works = self.works

    def report(self) -> Report:
        text = _(
            "{army} fortifies {sector}: +{added} points of works, {works} in all.",
            army=self.army,
            sector=self.sector_name,
            added=self.added,
            works=self.works,
        )
        yield Line(text, "C7", "strong")


class WorksSet(Event):
    event = "works_set"
    sector: str
    works: int

    def apply(self, campaign: Campaign) -> None:
        campaign.sectors[self.sector].works = self.works


class Ceded(Event):
    event = "ceded"
    army: str
    sector: str
    sector_name: str
    to: str

    def apply(self, campaign: Campaign) -> None:
        campaign.sectors[self.sector].ceded_to = self.to

    def report(self) -> Report:
        text = _(
            "{army} offers {sector} to {ally}, and keeps it until that ally advances there.",
            army=self.army,
            sector=self.sector_name,
            ally=self.to,
        )
        yield Line(text, "C4")


class Reinforced(Event):
    event = "reinforced"
    army: str
    sector_name: str

    def report(self) -> Report:
        text = _(
            "{army} will defend {sector} in the colonists' place.", army=self.army, sector=self.sector_name
        )
        yield Line(text, "C11", "strong")


class BlastRoll(Model):
    army: str
    sector_name: str
    roll: Roll
    lost: bool


class Detonated(Event):
    event = "detonated"
    army: str
    sector_name: str
    need: int
    rolls: list[BlastRoll]

    def apply(self, campaign: Campaign) -> None:
        campaign.detonated = True

    def report(self) -> Report:
        text = _("{army} leaves {sector} and blows it up.", army=self.army, sector=self.sector_name)
        yield Line(text, "C13", "strong")
        if not self.rolls:
            yield Line(_("No enemy pin stands in the blast."), "C13")
            return
        columns = [_("Sector"), _("Army"), _("Lost on {need}+", need=self.need), _("Pin")]
        rows = [
            [
                each.sector_name,
                army_name(each.army),
                Dice(each.roll, self.need),
                _("lost") if each.lost else _("holds"),
            ]
            for each in self.rolls
        ]
        yield Grid(columns, rows, "C13")


class ArsenalSet(Event):
    event = "arsenal_set"
    detonated: bool

    def apply(self, campaign: Campaign) -> None:
        campaign.detonated = self.detonated


class MoraleChanged(Event):
    event = "morale_changed"
    sector_name: str
    shaken: bool
    # The armies that feel it, as things stand.
    armies: list[str]

    def apply(self, campaign: Campaign) -> None:
        campaign.shaken = self.shaken

    def report(self) -> Report:
        if not self.armies:
            return
        slots = {"sector": self.sector_name, "armies": self.armies}
        if self.shaken:
            yield Line(_("The fall of {sector} shakes the morale of {armies}.", **slots), "C15")
        else:
            yield Line(_("The retaking of {sector} restores the morale of {armies}.", **slots), "C15")
