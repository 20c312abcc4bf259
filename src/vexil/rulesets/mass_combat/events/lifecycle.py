"""Events that frame a battle: the arrival of the armies, the hours, the nights and the end."""

from __future__ import annotations

from vexil.kernel import Event, Heading, Line, Model, Phrase, Report, _

from ..setup.models import GRADES, Grade, Leader, Profile
from ..state import Army, Battle, Character, CharacterHour, Ending, Headcount, Hour, Unit
from ..wording import hour_name, men, power_sum, verdict


class Company(Model):
    """A unit as it enters the battle: its profile, and the values worked out from that."""

    profile: Profile
    power_a_man: int
    morale: Grade


class Mustered(Event):
    """An army enters the battle, with its units."""

    event = "mustered"
    army: str
    player: str | None
    strategy: int
    units: list[Company]

    def apply(self, battle: Battle) -> None:
        battle.armies[self.army] = Army(self.army, self.player, self.strategy)
        for each in self.units:
            profile = each.profile
            battle.units[profile.name] = Unit(
                profile, self.army, each.power_a_man, each.morale, profile.men, profile.men, profile.leader
            )

    def report(self) -> Report:
        yield Heading(self.army, minor=True)
        for each in self.units:
            profile = each.profile
            text = _(
                "{unit}: {men} at {each}, for a power of {power}. Morale: {morale}.",
                unit=profile.name,
                men=men(profile.men),
                each=power_sum(profile, each.power_a_man),
                power=profile.men * each.power_a_man,
                morale=GRADES[each.morale],
            )
            if profile.leader:
                text = _("{unit} War chief: {leader}.", unit=text, leader=profile.leader.name)
            yield Line(text, "M1")


class Enlisted(Event):
    """A character enters the battle, attached to a unit."""

    event = "enlisted"
    character: str
    player: str | None
    unit: str
    leads: bool
    command: int

    def apply(self, battle: Battle) -> None:
        battle.characters[self.character] = Character(self.character, self.player, self.unit)
        if self.leads:
            unit = battle.units[self.unit]
            unit.leader, unit.led_by = Leader(name=self.character, command=self.command), self.character

    def report(self) -> Report:
        if self.leads:
            yield Line(_("{character} leads {unit}.", character=self.character, unit=self.unit), "M11")
        else:
            yield Line(_("{character} marches with {unit}.", character=self.character, unit=self.unit), "M11")


class UnitFled(Event):
    event = "unit_fled"
    unit: str
    men: int

    def apply(self, battle: Battle) -> None:
        battle.units[self.unit].become("fled", battle.when)

    def report(self) -> Report:
        text = _(
            "{unit}: still routed, and gone from the field with {men}.", unit=self.unit, men=men(self.men)
        )
        yield Line(text, "M10", "strong")


class HourEnded(Event):
    event = "hour_ended"
    day: int
    turn: int
    men: dict[str, int]
    # Whether another hour follows on the same day.
    goes_on: bool
    # Whether the hour was played by itself. Hours played by one order make one chapter of the story.
    alone: bool

    def apply(self, battle: Battle) -> None:
        battle.headcounts.append(Headcount((self.day, self.turn), dict(self.men)))
        carried = battle.hour.next_factors if self.goes_on else {}
        battle.last_hour, battle.hour = battle.hour, Hour(factors=dict(carried))
        battle.turn = self.turn + self.goes_on
        for character in battle.characters.values():
            character.part = CharacterHour()

    def report(self) -> Report:
        counts = [_("{army} {men}", army=army, men=count) for army, count in self.men.items()]
        yield Line(_("Hour {hour} ends. Men on the field: {counts}.", hour=self.turn, counts=counts), "M3")

    def closes(self) -> Phrase | None:
        return hour_name((self.day, self.turn)) if self.alone else None


class HoursPlayed(Event):
    event = "hours_played"
    day: int
    first: int
    last: int

    def closes(self) -> Phrase:
        if self.first == self.last:
            return hour_name((self.day, self.first))
        return _("Day {day}, hours {first} to {last}", day=self.day, first=self.first, last=self.last)


class NightFell(Event):
    event = "night_fell"

    def apply(self, battle: Battle) -> None:
        battle.status = "night"

    def report(self) -> Report:
        yield Line(_("Night falls, and parts the armies."), "M3", "strong")


class Dawned(Event):
    event = "dawned"
    day: int
    steadied: list[str]

    def apply(self, battle: Battle) -> None:
        battle.status, battle.day, battle.turn, battle.last_hour = "fighting", self.day, 1, None
        for name in self.steadied:
            battle.units[name].become("steady", battle.when)

    def report(self) -> Report:
        yield Line(_("Day {day} dawns.", day=self.day), "M3", "strong")
        if self.steadied:
            yield Line(_("Steady again after the night: {units}.", units=self.steadied), "M3")


class Ended(Event):
    event = "ended"
    ending: Ending
    winner: str | None
    by_correction: bool = False

    def apply(self, battle: Battle) -> None:
        if self.by_correction and battle.status != "ended":
            battle.status_before_correction = battle.status
        battle.status, battle.ending, battle.winner = "ended", self.ending, self.winner

    def report(self) -> Report:
        yield Line(verdict(self.ending, self.winner), "M13", "strong")

    def closes(self) -> Phrase | None:
        return _("The end") if self.ending == "conceded" or self.by_correction else None
