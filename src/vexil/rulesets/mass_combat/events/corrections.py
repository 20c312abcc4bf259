"""A referee's correction of a unit, and what follows from it."""

from __future__ import annotations

from vexil.kernel import Event, Line, Report, _

from ..state import Battle, Condition


class UnitCorrected(Event):
    event = "unit_corrected"
    unit: str
    men: int
    tested_at: int
    state: Condition
    # Warnings of what the referee might expect at once, but the rules leave for later.
    owes_morale_test: bool = False
    army_at_risk: str | None = None

    def apply(self, battle: Battle) -> None:
        unit = battle.units[self.unit]
        unit.men, unit.tested_at = self.men, self.tested_at
        unit.become(self.state, battle.when)

    def report(self) -> Report:
        if self.owes_morale_test:
            yield Line(
                _("{unit}: half its men are lost, so it tests morale at its next loss.", unit=self.unit), "M9"
            )
        if self.army_at_risk:
            text = _(
                "{army} has no unit standing, and loses at the end of this hour unless one rallies.",
                army=self.army_at_risk,
            )
            yield Line(text, "M13", "strong")


class Disengaged(Event):
    """A unit has left the field before the fight, so its pair or its support is undone."""

    event = "disengaged"
    unit: str
    # Its enemy, and the supporters of both.
    freed: list[str]

    def apply(self, battle: Battle) -> None:
        hour = battle.hour
        hour.pairs = [pair for pair in hour.pairs if self.unit not in pair]
        for name in (self.unit, *self.freed):
            hour.opponents.pop(name, None)
            hour.supports.pop(name, None)

    def report(self) -> Report:
        if self.freed:
            yield Line(_("Free again this hour: {units}.", units=self.freed), "M5")


class Reopened(Event):
    event = "reopened"

    def apply(self, battle: Battle) -> None:
        assert battle.status_before_correction
        battle.status, battle.status_before_correction = battle.status_before_correction, None
        battle.ending = battle.winner = None

    def report(self) -> Report:
        yield Line(_("The battle goes on."), "M13", "strong")
