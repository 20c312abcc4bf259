"""K15: the referee's rulings, newcomers and amendments."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from vexil.kernel import Line, Report, _
from vexil.tabletop.regions import Backdrop

from ..display.rules_page.changes import changes_in_words
from ..setup.new_names import NewNames
from ..state import Amendment, Campaign, Stored
from ..wording import labelled
from .base import Fact, Touch
from .calendar import NewForce, NewPlace, deal_out, keep_rules, lay_out
from .new_names import follow_names

_AMENDMENTS_KEPT = 3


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
class PlaceChange:
    """A place that is added or removed, or that has another kind or other borders."""

    place: str
    how: Literal["added", "removed", "kind", "borders"]
    now: list[str]

    def line(self) -> Line:
        texts = {
            "added": labelled(_("Added"), self.place),
            "removed": labelled(_("Removed"), self.place),
            "kind": _("{place} is now of the kind: {kind}.", place=self.place, kind=self.now or None),
            "borders": _("{place} now borders: {places}.", place=self.place, places=self.now or None),
        }
        return Line(texts[self.how], indent=1)


class RulesAmended(Fact):
    event = "rules_amended"
    rules: dict[str, Any]
    told: Amendment
    renamed: NewNames
    # By owner, the values that are gone; and by owner and id, those that are new, of a new type or reset.
    dropped: dict[str, list[str]]
    started: dict[str, dict[str, dict[str, Stored]]]
    # Where the calendar stands among the new phases.
    phase_index: int | None
    next_phase: int

    def apply(self, campaign: Campaign) -> None:
        if self.renamed.parts:
            follow_names(campaign, self.renamed)
        keep_rules(campaign, self.rules)
        campaign.amendments = [*campaign.amendments, self.told][-_AMENDMENTS_KEPT:]
        campaign.phase_index, campaign.next_phase = self.phase_index, self.next_phase
        for owner, names in self.dropped.items():
            for thing in campaign.things(owner).values():
                thing.values = {name: value for name, value in thing.values.items() if name not in names}
        for owner, by_id in self.started.items():
            for id, values in by_id.items():
                campaign.things(owner)[id].values.update(values)

    def report(self) -> Report:
        yield Line(_("The rules are amended, from now on."), tone="strong")
        yield from changes_in_words(self.told)


class MapAmended(Fact):
    event = "map_amended"
    places: list[NewPlace]
    picture: Backdrop | None
    changes: list[PlaceChange]

    def apply(self, campaign: Campaign) -> None:
        lay_out(campaign, self.places)
        deal_out(campaign, self.places)
        campaign.picture = self.picture
        for unit in campaign.units.values():
            if unit.place not in campaign.places:
                unit.place = None

    def report(self) -> Report:
        yield Line(_("The map is amended, from now on."), tone="strong")
        yield from (change.line() for change in self.changes)
