"""K15: a campaign's state follows the parts of its rules that an amendment renames."""

from __future__ import annotations

from copy import deepcopy

from msgspec import structs

from ..setup.campaign_rules import OWNERS
from ..setup.new_names import NewNames
from ..state import Battle, Campaign, Side, Stored
from .base import Fact
from .statement import movements, write_down


class PartsRenamed(Fact):
    """The amendment that follows it tells of it."""

    event = "parts_renamed"
    renamed: NewNames

    def apply(self, campaign: Campaign) -> None:
        names = self.renamed
        for owner in OWNERS:
            for thing in campaign.things(owner).values():
                thing.values = names.rekeyed(f"values {owner}", thing.values)
                if kind := getattr(thing, "kind", None):
                    thing.kind = names.of(f"kinds {owner}", kind)
        campaign.phase_name = campaign.phase_name and names.of("phases", campaign.phase_name)
        for tally in (campaign.referee, *(force.tally for force in campaign.forces.values())):
            tally.taken = names.rekeyed("actions", tally.taken)
        for offer in (offer for force in campaign.forces.values() for offer in force.offers):
            offer.actions = [names.of("actions", name) for name in offer.actions]
            offer.names = {name: self._with_rows(stored) for name, stored in offer.names.items()}
        for force in campaign.forces.values() if "values force" in names.parts else ():
            past = list(movements(force))
            force.statement, force.statement_page = [], ""
            for movement in past:
                write_down(force, structs.replace(movement, name=names.of("values force", movement.name)))
        for number, claim in campaign.reports.items():
            campaign.reports[number] = claim.model_copy(update={"sides": self._sides(claim.sides)})
        campaign.rewrite_battles(self._battle)

    def _battle(self, shared: Battle) -> Battle:
        """Its changes follow too, so that it can still be reopened."""
        battle, names = deepcopy(shared), self.renamed
        battle.sides, battle.labels = self._sides(battle.sides), names.rekeyed("asks", battle.labels)
        for change in battle.changes:
            if change.name == "kind":
                part = f"kinds {change.thing.owner}"
                change.was, change.value = (
                    kind and names.of(part, kind) for kind in (change.was, change.value)
                )
            change.name = names.of(f"values {change.thing.owner}", change.name)
        return battle

    def _sides(self, shared: dict[str, Side]) -> dict[str, Side]:
        sides, names = deepcopy(shared), self.renamed
        for side in sides.values():
            side.result = side.result and names.of("results", side.result)
            answers = names.rekeyed("asks", side.answers)
            side.answers = {name: self._with_rows(stored) for name, stored in answers.items()}
            side.per_unit = names.rekeyed("asks", side.per_unit)
        return sides

    def _with_rows(self, stored: Stored) -> Stored:
        match stored:
            case list():
                return [self._with_rows(item) for item in stored]
            case {"row": ["kinds", kind]}:
                return {"row": ["kinds", self.renamed.of("kinds unit", kind)]}
            case {"row": [catalogue, row]}:
                return {
                    "row": [
                        self.renamed.of("catalogues", catalogue),
                        self.renamed.of(f"catalogues {catalogue}", row),
                    ]
                }
        return stored
