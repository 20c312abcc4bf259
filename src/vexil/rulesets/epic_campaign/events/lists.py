"""E1: the event that gives an army a newer list."""

from __future__ import annotations

from vexil.kernel import Event, Grid, Line, Model, Report, _

from ..setup.models import Profile
from ..state import Campaign, Formation


class ListLine(Model):
    formation: Profile
    # Those left, after the losses that it keeps.
    units: int
    kept: bool


class ListEntered(Event):
    event = "list_entered"
    army: str
    formations: list[ListLine]
    disbanded: list[str]

    def apply(self, campaign: Campaign) -> None:
        campaign.armies[self.army].formations = {
            line.formation.name: Formation(self.army, line.formation, line.units) for line in self.formations
        }

    def report(self) -> Report:
        yield Line(_("The referee gave {army} a new list.", army=self.army), "E1")
        yield self._table()
        if self.disbanded:
            yield Line(_("Disbanded: {formations}.", formations=self.disbanded), "E1")

    def preview_report(self) -> Report:
        yield self._table()
        if self.disbanded:
            yield Line(
                _("These would be disbanded: {formations}.", formations=self.disbanded), "E1", "strong"
            )

    def _table(self) -> Grid:
        return Grid(
            [_("Formation"), _("Points"), _("Units"), _("Service record")],
            [
                [
                    line.formation.name,
                    line.formation.points,
                    f"{line.units}/{line.formation.units}",
                    _("kept") if line.kept else _("new"),
                ]
                for line in self.formations
            ],
        )
