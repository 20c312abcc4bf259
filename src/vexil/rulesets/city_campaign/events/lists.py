"""C8: the event of an army entering its list of units."""

from __future__ import annotations

from dataclasses import replace

from vexil.kernel import Event, Grid, Line, Model, Report, Wording, _, ngettext

from ..state import Campaign, Unit


class ListLine(Model):
    name: str
    # The name of the record that it keeps.
    was: str | None
    points: int | None
    models: int | None
    ref: str | None
    lost: bool


class ListEntered(Event):
    event = "list_entered"
    army: str
    units: list[ListLine]
    # Off the list, with their records kept. Any other unit that it lacks had none, and is gone.
    shelved: list[str] = []
    # Those that were on the list until now.
    withdrawn: list[str] = []
    # It comes with the army, whose records have only just been set.
    first: bool = False

    def apply(self, campaign: Campaign) -> None:
        army = campaign.armies[self.army]
        listed = [
            replace(
                army.units[line.was] if line.was else Unit(line.name),
                name=line.name,
                points=line.points,
                models=line.models,
                ref=line.ref,
                withdrawn=False,
            )
            for line in self.units
        ]
        shelved = [replace(army.units[name], sector=None, withdrawn=True) for name in self.shelved]
        army.units = {unit.name: unit for unit in (*listed, *shelved)}

    def report(self) -> Report:
        text = ngettext(
            "The list of {army}: {n} unit, {points} pts.",
            "The list of {army}: {n} units, {points} pts.",
            len(self.units),
            army=self.army,
            points=sum(line.points or 0 for line in self.units),
        )
        yield Line(text, "C8")
        if self.first:
            return
        yield self._table()
        if self.withdrawn:
            yield Line(_("Withdrawn: {units}.", units=self.withdrawn), "C8")

    def preview_report(self) -> Report:
        yield self._table()
        if self.withdrawn:
            yield Line(_("These would be withdrawn: {units}.", units=self.withdrawn), "C8", "strong")

    def _table(self) -> Grid:
        rows = [[line.name, _record(line), line.models, line.points] for line in self.units]
        return Grid([_("Unit"), _("Service record"), _("Models"), _("Points")], rows)


def _record(line: ListLine) -> Wording:
    if line.lost:
        return _("lost")
    if line.was is None:
        return _("new")
    return _("kept") if line.was == line.name else _("kept from {unit}", unit=line.was)
