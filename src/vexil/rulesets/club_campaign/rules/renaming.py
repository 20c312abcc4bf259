"""K1: a player gives their force, or one of its units, another name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from vexil.kernel import Invalid, Name, Order, Refusal, _, name_key

from ..events.base import Fact
from ..events.changes import UnitRenamed
from ..events.force_names import ForceRenamed
from ..state import Campaign, CampaignDesk, CampaignScene, Unit, ref_to
from .checks import own_force
from .flow import carry_out
from .questions import one_unit
from .world import UnitNames


class Rename(Order):
    do = "rename"
    rule = "K1"
    summary = _("A force gives one of its units another name.")
    # A need may read a name, so an offer may lapse and let the calendar go on.
    rolls = True
    force: Name
    unit: Annotated[str, Field(max_length=250)]
    name: Name

    def _unit(self, scene: CampaignScene) -> Unit:
        units = [scene.state.units[id] for id in own_force(scene, self.force).units]
        active = [unit for unit in units if unit.active]
        try:
            unit = one_unit(UnitNames(active), self.unit, active)
        except Invalid as invalid:
            raise Refusal("unknown", invalid.message, "unit") from None
        if any(name_key(other.name) == name_key(self.name) for other in units if other is not unit):
            raise Refusal("K1", _("The name “{name}” is taken. Choose another.", name=self.name), "name")
        return unit

    def check_legal(self, scene: CampaignScene) -> None:
        self._unit(scene)

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        unit = self._unit(desk)
        desk.stale_only_if("force", unit.force)
        return carry_out(desk, lambda _run: [UnitRenamed(unit=ref_to(unit), name=self.name)])


def check_not_a_former_name(campaign: Campaign, name: str, rule: str, field: str) -> None:
    """Refuses a name that a force once had, since the story must go on meaning one force by it."""
    bearer = campaign.force_once_called(name)
    if bearer and name_key(bearer.name) != name_key(name):
        text = _("“{name}” is an earlier name of {force}. Choose another.", name=name, force=bearer.name)
        raise Refusal(rule, text, field)


class RenameForce(Order):
    do = "rename_force"
    rule = "K1"
    summary = _("A force takes another name.")
    # As for `Rename`.
    rolls = True
    force: Name
    name: Name

    def _renaming(self, scene: CampaignScene) -> ForceRenamed:
        campaign, force = scene.state, own_force(scene, self.force)
        if self.name == force.name:
            raise Refusal("K1", _("That is its name already."), "name")
        if campaign.force_once_called(self.name) is not force:
            check_not_a_former_name(campaign, self.name, "K1", "name")
        others = [each for each in campaign.forces.values() if each is not force]
        teams = {name_key(each.team) for each in others}
        # A team is known by its name alone, so taking another's would join it, and share its secrets.
        taken = {name_key(each.name) for each in others} | (teams - {name_key(force.team)})
        if name_key(self.name) in taken:
            raise Refusal("K1", _("The name “{name}” is taken. Choose another.", name=self.name), "name")
        is_alone = name_key(force.team) == name_key(force.name) and name_key(force.team) not in teams
        return ForceRenamed(was=force.name, name=self.name, team=self.name if is_alone else force.team)

    def check_legal(self, scene: CampaignScene) -> None:
        self._renaming(scene)

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        renaming = self._renaming(desk)
        desk.stale_only_if("force names")
        return carry_out(desk, lambda _run: [renaming])
