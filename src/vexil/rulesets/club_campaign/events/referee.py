"""K15: the referee's rulings, newcomers and amendments."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from vexil.kernel import Grid, Line, Report, _
from vexil.tabletop.regions import Backdrop

from ..state import Campaign, Stored
from .base import Fact, Touch
from .calendar import NewForce, NewPlace, deal_out, keep_rules, lay_out


class Ruled(Fact):
    event = "ruled"
    reason: str

    def touches(self, campaign: Campaign) -> Iterable[Touch]:
        return [("rulings",)]

    def report(self) -> Report:
        yield Line(_("The referee rules: {reason}", reason=self.reason), tone="strong")


class ForceEnlisted(Fact):
    event = "force_enlisted"
    force: NewForce

    def apply(self, campaign: Campaign) -> None:
        self.force.enter(campaign)

    def report(self) -> Report:
        text = _(
            "Joining the campaign: {force}, played by {player}.",
            force=self.force.name,
            player=self.force.player,
        )
        yield Line(text, tone="strong")


@dataclass(frozen=True)
class Difference:
    """A part of the rules or the map, by its path, as the file had it and has it."""

    path: str
    was: str | None
    now: str | None


def _differences(changes: list[Difference]) -> Report:
    if changes:
        yield Grid(
            [_("Part"), _("Before"), _("After")], [[each.path, each.was, each.now] for each in changes]
        )


class RulesAmended(Fact):
    event = "rules_amended"
    rules: dict[str, Any]
    changes: list[Difference]
    # By owner, the values that are gone; and by owner and id, those that are new or of a new type.
    dropped: dict[str, list[str]]
    started: dict[str, dict[str, dict[str, Stored]]]
    # Where the calendar stands among the new phases.
    phase_index: int | None
    next_phase: int

    def apply(self, campaign: Campaign) -> None:
        keep_rules(campaign, self.rules)
        campaign.phase_index, campaign.next_phase = self.phase_index, self.next_phase
        for owner, names in self.dropped.items():
            for thing in campaign.things(owner).values():
                thing.values = {name: value for name, value in thing.values.items() if name not in names}
        for owner, by_id in self.started.items():
            for id, values in by_id.items():
                campaign.things(owner)[id].values.update(values)

    def report(self) -> Report:
        yield Line(_("The rules are amended, from now on."), tone="strong")
        yield from _differences(self.changes)


class MapAmended(Fact):
    event = "map_amended"
    places: list[NewPlace]
    picture: Backdrop | None
    changes: list[Difference]

    def apply(self, campaign: Campaign) -> None:
        lay_out(campaign, self.places)
        deal_out(campaign, self.places)
        campaign.picture = self.picture
        for unit in campaign.units.values():
            if unit.place not in campaign.places:
                unit.place = None

    def report(self) -> Report:
        yield Line(_("The map is amended, from now on."), tone="strong")
        yield from _differences(self.changes)
