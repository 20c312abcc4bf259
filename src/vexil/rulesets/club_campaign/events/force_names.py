"""K1: a force takes another name, and all that the campaign files under its name follows.

What cannot follow keeps the old name, by which `Campaign.force_once_called` still finds the force: a sealed
act, an old battle's answers, a battle's own game, a formula.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from vexil.kernel import Line, Report, _

from ..setup.campaign_rules import OWNERS
from ..state import Battle, Campaign, Change, Contact, Ref
from ..wording import labelled
from .base import Fact

T = TypeVar("T")


class ForceRenamed(Fact):
    event = "force_renamed"
    was: str
    name: str
    # Its team's name, which changes only if the force is alone in a team of its own name.
    team: str

    def names(self) -> Iterable[Ref]:
        return [Ref("force", self.name, self.name)]

    def report(self) -> Report:
        yield Line(labelled(_("New name"), _("{was} → {value}", was=self.was, value=self.name)))

    def apply(self, campaign: Campaign) -> None:
        force = campaign.forces[self.was]
        force.former_names = list(dict.fromkeys([*force.former_names, self.was]))
        force.name, force.team = self.name, self.team
        campaign.forces = self._rekeyed(campaign.forces)
        for id in force.units:
            campaign.units[id].force = self.name
        for name in force.places:
            campaign.places[name].owner = self.name
        for owner in OWNERS:
            for thing in campaign.things(owner).values():
                naming = [name for name, stored in thing.values.items() if stored == {"force": self.was}]
                thing.values.update({name: {"force": self.name} for name in naming})
        campaign.turn_order = campaign.turn_order and list(map(self._now, campaign.turn_order))
        campaign.history = [replace(each, forces=self._rekeyed(each.forces)) for each in campaign.history]
        campaign.reports = {
            number: claim.model_copy(update={"sides": self._rekeyed(claim.sides)})
            for number, claim in campaign.reports.items()
        }
        campaign.rewrite_battles(self._battle)
        campaign.lately = {
            round: {key: self._change(change) for key, change in changes.items()}
            for round, changes in campaign.lately.items()
        }
        for lookout in campaign.lookouts.values():
            lookout.contacts = {id: self._contact(contact) for id, contact in lookout.contacts.items()}

    def _now(self, force: str) -> str:
        return self.name if force == self.was else force

    def _rekeyed(self, by_force: Mapping[str, T]) -> dict[str, T]:
        return {self._now(force): each for force, each in by_force.items()}

    def _battle(self, battle: Battle) -> Battle:
        """The battle with the force renamed. Its sides keep their names, which are those of its own game."""
        is_past = battle.status in ("fought", "dropped") and self.was in battle.forces
        return replace(
            battle,
            forces=list(map(self._now, battle.forces)),
            names_then=self._rekeyed(({self.was: self.was} if is_past else {}) | battle.names_then),
            sides=self._rekeyed(battle.sides),
            changes=list(map(self._change, battle.changes)),
            fielded=battle.fielded and self._rekeyed(battle.fielded),
            camps=self._rekeyed(battle.camps),
            guests=list(map(self._now, battle.guests)),
        )

    def _change(self, change: Change) -> Change:
        """The change, pointing to the force under its new name. Its words stay as they were."""
        thing = change.thing
        if thing.owner == "force":
            return replace(change, thing=replace(thing, id=self._now(thing.id)))
        return replace(change, thing=replace(thing, force=thing.force and self._now(thing.force)))

    def _contact(self, contact: Contact) -> Contact:
        if contact.force != self.was:
            return contact
        return replace(contact, force=self.name, true_name=self.name + contact.true_name[len(self.was) :])
