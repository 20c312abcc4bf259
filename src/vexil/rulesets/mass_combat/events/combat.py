"""Events about units within an hour: initiative, pairing, strikes, morale and rallies."""

from __future__ import annotations

from typing import Literal

from vexil.kernel import Dice, Event, Heading, Line, Model, Report, Roll, _

from ..setup.models import GRADES, Grade
from ..state import Battle, Condition, Strike
from ..wording import CONDITIONS, blow, hour_name, rolled


class General(Model):
    army: str
    roll: Roll
    modifiers: dict[str, int]
    total: int


class InitiativeRolled(Event):
    event = "initiative_rolled"
    day: int
    turn: int
    generals: list[General]

    def apply(self, battle: Battle) -> None:
        battle.hour.phase, battle.last_hour = "lines", None
        battle.hour.initiative = {general.army: general.total for general in self.generals}

    def report(self) -> Report:
        yield Heading(hour_name((self.day, self.turn)))
        for general in self.generals:
            total = rolled(Dice(general.roll), general.modifiers, general.total)
            yield Line(_("Initiative for {army}: {total}.", army=general.army, total=total), "M4")


class Engaged(Event):
    event = "engaged"
    # In each pair, the unit that picked comes first.
    pairs: list[tuple[str, str]]

    def apply(self, battle: Battle) -> None:
        for unit, target in self.pairs:
            battle.hour.pairs.append((unit, target))
            battle.hour.opponents |= {unit: target, target: unit}

    def report(self) -> Report:
        pairs = [_("{unit} against {target}", unit=unit, target=target) for unit, target in self.pairs]
        yield Line(_("Engaged: {pairs}.", pairs=pairs), "M5")


class Supported(Event):
    event = "supported"
    # The unit that each supporter supports.
    supports: dict[str, str]

    def apply(self, battle: Battle) -> None:
        battle.hour.supports |= self.supports

    def report(self) -> Report:
        pairs = [_("{unit} behind {ally}", unit=unit, ally=ally) for unit, ally in self.supports.items()]
        yield Line(_("In support: {pairs}.", pairs=pairs), "M6")


class FightBegan(Event):
    event = "fight_began"
    reserves: list[str]
    # The characters whose open events or actions come to nothing.
    lapsed: list[str]

    def apply(self, battle: Battle) -> None:
        battle.hour.phase = "rallies"

    def report(self) -> Report:
        if self.lapsed:
            yield Line(
                _("What was still open lapses for {characters}.", characters=self.lapsed), "M11", "quiet"
            )
        yield Heading(_("The fight"), minor=True)
        if self.reserves:
            yield Line(_("In reserve: {units}.", units=self.reserves), "M6", "quiet")


class Struck(Event):
    event = "struck"
    strike: Strike

    def apply(self, battle: Battle) -> None:
        strike = self.strike
        battle.hour.strikes[strike.unit] = strike
        battle.units[strike.unit].slain += strike.lost
        battle.units[strike.target].men = strike.left

    def report(self) -> Report:
        strike = self.strike
        text = _("{unit} against {target}: {blow}", unit=strike.unit, target=strike.target, blow=blow(strike))
        yield Line(text, "M8")


class Destroyed(Event):
    event = "destroyed"
    unit: str

    def apply(self, battle: Battle) -> None:
        battle.units[self.unit].become("destroyed", battle.when)

    def report(self) -> Report:
        yield Line(_("{unit}: destroyed to the last man.", unit=self.unit), "M8", "strong")


class MoraleTested(Event):
    event = "morale_tested"
    unit: str
    cause: Literal["losses", "cut-off", "enemy-chief", "seize-banner"]
    morale: Grade
    roll: Roll
    house_table: bool
    holds: int
    wavers: int
    # High rolls are the good ones. `holds` and `wavers` are then the lowest faces that do so, not the
    # highest.
    high_holds: bool = False
    was: Condition
    state: Condition
    tested_at: int

    def apply(self, battle: Battle) -> None:
        unit = battle.units[self.unit]
        unit.tested_at = self.tested_at
        unit.become(self.state, battle.when)

    def report(self) -> Report:
        causes = {
            "losses": _("half its men lost"),
            "cut-off": _("cut off"),
            "enemy-chief": _("its chief has fallen"),
            "seize-banner": _("its banner is taken"),
        }
        state = CONDITIONS[self.state]
        faces = {"holds": self.holds, "wavers": self.wavers}
        text = _(
            "Morale of {unit} ({cause}): {dice}. {table}, {morale}: {bands}. {result}",
            unit=self.unit,
            cause=causes[self.cause],
            dice=Dice(self.roll),
            table=_("Vexil's default table") if self.house_table else _("Own table"),
            morale=GRADES[self.morale],
            bands=_("holds from {holds}, disorganised from {wavers}", **faces)
            if self.high_holds
            else _("holds up to {holds}, disorganised up to {wavers}", **faces),
            result=_("Still {state}.", state=state)
            if self.state == self.was
            else _("Now {state}.", state=state),
        )
        yield Line(text, "M9", "plain" if self.state == self.was else "strong")


class RallyTried(Event):
    event = "rally_tried"
    unit: str
    leader: str
    morale: Grade
    routed: bool
    roll: Roll
    modifiers: dict[str, int]
    total: int
    house_table: bool
    need: int
    rallied: bool

    def apply(self, battle: Battle) -> None:
        unit = battle.units[self.unit]
        battle.hour.rallies[self.unit] = self.rallied
        unit.tried_in_rout = self.routed
        if self.rallied:
            unit.rallies += 1
            unit.become("steady", battle.when)

    def report(self) -> Report:
        text = _(
            "{leader} tries to rally {unit}: {total}. {table}, {morale}: {need} needed. {result}",
            leader=self.leader,
            unit=self.unit,
            total=rolled(Dice(self.roll), self.modifiers, self.total),
            table=_("Vexil's default table") if self.house_table else _("Own table"),
            morale=GRADES[self.morale],
            need=self.need,
            result=_("The ranks re-form.") if self.rallied else _("In vain."),
        )
        yield Line(text, "M10", "strong" if self.rallied else "plain")
