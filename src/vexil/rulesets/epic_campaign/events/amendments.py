"""Changes of mind: a declaration or a purchase is withdrawn, or an army gets another name."""

from __future__ import annotations

from typing import TypeVar

from vexil.kernel import Event, Line, Report, _

from ..state import Campaign, Conflict, Reserve, TableReport, Works
from ..wording import formation_of, points, works

T = TypeVar("T")


class Refunded(Event):
    """Reinforcement points go back to a faction. It follows the event that says what was given back."""

    event = "refunded"
    faction: str
    points: int
    purse: int

    def apply(self, campaign: Campaign) -> None:
        campaign.factions[self.faction].purse = self.purse

    def report(self) -> Report:
        text = _(
            "{faction} got {points} back, making {purse}.",
            faction=self.faction,
            points=points(self.points),
            purse=self.purse,
        )
        yield Line(text, tone="quiet")


class ReserveCancelled(Event):
    event = "reserve_cancelled"
    territory: str
    army: str
    formation: str
    # The reserves that remain.
    others: list[Reserve]

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory].reserves = list(self.others)

    def report(self) -> Report:
        name = formation_of(self.army, self.formation)
        yield Line(_("{formation} leaves the reserve, and deploys with the rest.", formation=name), "E15")


class WorksReturned(Event):
    event = "works_returned"
    territory: str
    works: Works

    def apply(self, campaign: Campaign) -> None:
        conflict, back = campaign.conflicts[self.territory], self.works
        kept = [
            each.model_copy(update={"count": each.count - back.count, "cost": each.cost - back.cost})
            if (each.item, each.zone) == (back.item, back.zone)
            else each
            for each in conflict.works
        ]
        conflict.works = [each for each in kept if each.count]

    def report(self) -> Report:
        text = _(
            "Siege works given back at {territory}: {count} × {works}.",
            territory=self.territory,
            count=self.works.count,
            works=works(self.works.item, self.works.zone),
        )
        yield Line(text, "E16")


class MoatCancelled(Event):
    event = "moat_cancelled"
    territory: str

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory].moat = None

    def report(self) -> Report:
        yield Line(_("The moat at {territory} is filled in.", territory=self.territory), "E16")


class DefenceRestored(Event):
    event = "defence_restored"
    territory: str
    name: str

    def apply(self, campaign: Campaign) -> None:
        campaign.territories[self.territory].defences[self.name] = "ready"
        campaign.conflicts[self.territory].defences_lost.remove(self.name)

    def report(self) -> Report:
        yield Line(_("{name} at {territory} still stands.", territory=self.territory, name=self.name), "E13")


class DefenceRemoved(Event):
    event = "defence_removed"
    territory: str
    name: str

    def apply(self, campaign: Campaign) -> None:
        land = campaign.territories[self.territory]
        del land.defences[self.name]
        land.defence_refunds.pop(self.name, None)

    def report(self) -> Report:
        text = _(
            "A fixed defence is removed from {territory}: {name}.", territory=self.territory, name=self.name
        )
        yield Line(text, "E13")


class StrongholdCancelled(Event):
    event = "stronghold_cancelled"
    territory: str

    def apply(self, campaign: Campaign) -> None:
        land = campaign.territories[self.territory]
        land.fort = land.fort_refund = None

    def report(self) -> Report:
        yield Line(
            _("The stronghold at {territory} is pulled down.", territory=self.territory), "E1", "strong"
        )


class ArmyRenamed(Event):
    event = "army_renamed"
    army: str
    name: str
    # In a single battle, a side's faction has its army's name.
    with_faction: bool = False

    def _follow(self, name: str) -> str:
        return self.name if name == self.army else name

    def _rekeyed(self, by_name: dict[str, T]) -> dict[str, T]:
        return {self._follow(name): each for name, each in by_name.items()}

    def apply(self, campaign: Campaign) -> None:
        army = campaign.armies[self.army]
        army.name = self.name
        campaign.armies = self._rekeyed(campaign.armies)
        for formation in army.formations.values():
            formation.army = self.name
        for conflict in campaign.conflicts.values():
            conflict.committed = {side: self._rekeyed(force) for side, force in conflict.committed.items()}
            conflict.spent = {side: self._rekeyed(force) for side, force in conflict.spent.items()}
            conflict.reserves = [
                each.model_copy(update={"army": self._follow(each.army)}) for each in conflict.reserves
            ]
        for outcome in (each for land in campaign.territories.values() for each in land.outcomes):
            outcome.fates = self._rekeyed(outcome.fates)
            outcome.survivors = [
                each.model_copy(update={"army": self._follow(each.army)}) for each in outcome.survivors
            ]
        if self.with_faction:
            army.faction = campaign.factions[self.army].name = self.name
            campaign.factions = self._rekeyed(campaign.factions)
            for land in campaign.territories.values():
                land.owner = land.owner and self._follow(land.owner)
            for conflict in campaign.conflicts.values():
                self._rename_side(conflict)

    def _rename_side(self, conflict: Conflict) -> None:
        def renamed(claim: TableReport) -> TableReport:
            score = claim.score and self._rekeyed(claim.score)
            return claim.model_copy(
                update={"score": score, "goals": claim.goals and self._rekeyed(claim.goals)}
            )

        conflict.attacker, conflict.defender = map(self._follow, conflict.sides)
        conflict.committed = self._rekeyed(conflict.committed)
        conflict.score = conflict.score and self._rekeyed(conflict.score)
        conflict.goals = conflict.goals and self._rekeyed(conflict.goals)
        conflict.withdrawing = conflict.withdrawing and self._follow(conflict.withdrawing)
        conflict.claim = conflict.claim and renamed(conflict.claim)
        conflict.dropped = conflict.dropped and renamed(conflict.dropped)

    def report(self) -> Report:
        yield Line(_("{army} is renamed {name}.", army=self.army, name=self.name), "E1")
