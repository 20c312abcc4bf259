"""K1: a player gives one of their units another name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from vexil.kernel import Invalid, Name, Order, Refusal, _, name_key

from ..events.base import Fact
from ..events.changes import UnitRenamed
from ..state import CampaignDesk, CampaignScene, Unit, ref_to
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
