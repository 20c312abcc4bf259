"""Armies move, conflicts open and close, and land changes hands."""

from __future__ import annotations

from typing import Literal

from vexil.kernel import Event, Line, Phrase, Report, _, ngettext

from ..state import Campaign, Conflict, Fate, Outcome
from ..wording import ceded


def _record_fate(campaign: Campaign, army: str, fate: Fate) -> None:
    """Notes what became of an army in its territory's latest outcome. Call it before the army leaves."""
    here = campaign.armies[army].territory
    if here and (outcome := campaign.territories[here].outcome):
        outcome.fates[army] = fate


class Marched(Event):
    event = "marched"
    faction: str
    # Where each army came from. None is off the map.
    origins: dict[str, str | None]
    territory: str
    invasion: bool

    def apply(self, campaign: Campaign) -> None:
        for name, origin in self.origins.items():
            army = campaign.armies[name]
            army.territory, army.origin, army.invaded = self.territory, origin, self.invasion
            army.moved, army.homing = True, False

    def report(self) -> Report:
        armies = [
            _("{army} from {origin}", army=army, origin=origin)
            if origin
            else _("{army} from off the map", army=army)
            for army, origin in self.origins.items()
        ]
        slots = {"faction": self.faction, "territory": self.territory, "armies": armies}
        if self.invasion:
            yield Line(_("{faction} marched on {territory} with {armies}.", **slots), "E1")
        else:
            yield Line(_("{faction} moved to {territory}: {armies}.", **slots), "E1")


class Taken(Event):
    """A faction takes a territory, or keeps it after a battle."""

    event = "taken"
    territory: str
    faction: str
    former: str | None
    unopposed: bool

    def apply(self, campaign: Campaign) -> None:
        land = campaign.territories[self.territory]
        land.owner = self.faction
        land.end_refunds()
        if land.outcome and self.territory in campaign.conflicts:
            land.outcome.holder = self.faction

    def report(self) -> Report:
        slots = {"faction": self.faction, "territory": self.territory, "former": self.former}
        if self.former is None:
            text = _("{faction} took {territory}.", **slots)
        elif self.former == self.faction:
            text = _("{faction} held {territory}.", **slots)
        else:
            text = _("{faction} took {territory} from {former}.", **slots)
        yield Line(text, "E1" if self.unopposed else "E10", "strong")


class ConflictOpened(Event):
    event = "conflict_opened"
    territory: str
    attacker: str
    defender: str
    siege: bool

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory] = Conflict(
            self.territory, self.attacker, self.defender, self.siege
        )
        campaign.territories[self.territory].end_refunds()

    def report(self) -> Report:
        slots = {"attacker": self.attacker, "defender": self.defender, "territory": self.territory}
        if self.siege:
            yield Line(_("{attacker} laid siege to {defender} at {territory}.", **slots), "E12", "strong")
        else:
            yield Line(_("{attacker} attacked {defender} at {territory}.", **slots), "E1", "strong")


class RetreatAwaited(Event):
    event = "retreat_awaited"
    territory: str
    faction: str
    refuges: list[str]

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory].retreating = self.faction

    def report(self) -> Report:
        text = _("{faction} must retreat to one of: {refuges}.", faction=self.faction, refuges=self.refuges)
        yield Line(text, "E11")


class Retreated(Event):
    event = "retreated"
    armies: list[str]
    territory: str
    # None is off the map.
    to: str | None
    why: Literal["yielded", "failed-invasion", "beaten"]
    homing: bool = False

    def apply(self, campaign: Campaign) -> None:
        if self.why == "yielded":
            defender = campaign.conflicts[self.territory].defender
            campaign.territories[self.territory].outcomes.append(Outcome(campaign.turn, ceded_by=defender))
        for name in self.armies:
            _record_fate(campaign, name, Fate(self.why, self.to))
            army = campaign.armies[name]
            army.territory, army.moved, army.invaded, army.homing = self.to, True, False, self.homing

    def report(self) -> Report:
        count = len(self.armies)
        slots = {"armies": self.armies, "territory": self.territory, "to": self.to}
        if self.why == "yielded":
            text = ngettext(
                "{armies} gives up {territory} unfought, and falls back to {to}.",
                "{armies} give up {territory} unfought, and fall back to {to}.",
                count,
                **slots,
            )
        elif self.homing:
            text = ngettext(
                "With no refuge, {armies} escapes off the map, and may still move to a base this turn.",
                "With no refuge, {armies} escape off the map, and may still move to a base this turn.",
                count,
                **slots,
            )
        elif self.to is None:
            text = ngettext(
                "{armies} goes back off the map.", "{armies} go back off the map.", count, **slots
            )
        else:
            text = ngettext("{armies} retreats to {to}.", "{armies} retreat to {to}.", count, **slots)
        yield Line(text, {"yielded": "E1", "failed-invasion": "E5", "beaten": "E11"}[self.why])


class ArmyLost(Event):
    event = "army_lost"
    army: str
    why: Literal["destroyed", "total-defeat", "no-refuge"]
    # False for a correction that follows no battle, which is no part of an earlier battle's outcome.
    after_battle: bool = True

    def apply(self, campaign: Campaign) -> None:
        if self.after_battle:
            _record_fate(campaign, self.army, Fate(self.why))
        army = campaign.armies[self.army]
        army.lost, army.territory = True, None
        for formation in army.formations.values():
            formation.units, formation.critical = 0, False

    def report(self) -> Report:
        text, rule = {
            "destroyed": (_("{army} has no unit left, and is lost.", army=self.army), "E3"),
            "total-defeat": (_("{army} is overrun and lost, survivors included.", army=self.army), "E7"),
            "no-refuge": (_("{army} has no refuge, and is lost.", army=self.army), "E11"),
        }[self.why]
        yield Line(text, rule, "strong")


class YieldedUnfought(Event):
    """A side has no formation left for the coming battle, and gives the territory up."""

    event = "winner_spent"
    territory: str
    faction: str
    # The battle that it cannot fight. Only a correction can leave a side with nothing for the first.
    battle: int = 2

    def apply(self, campaign: Campaign) -> None:
        land = campaign.territories[self.territory]
        if self.battle == 1 or land.outcome is None:
            land.outcomes.append(Outcome(campaign.turn))
        land.outcomes[-1].ceded_by = self.faction

    def report(self) -> Report:
        yield Line(ceded(self.faction, self.territory, after_battle=self.battle == 2), "E3")


class CriticalsLapsed(Event):
    event = "criticals_lapsed"
    territory: str

    def apply(self, campaign: Campaign) -> None:
        for formation in campaign.formations_at(self.territory):
            formation.critical = False


class ConflictClosed(Event):
    event = "conflict_closed"
    territory: str

    def apply(self, campaign: Campaign) -> None:
        del campaign.conflicts[self.territory]
        campaign.over = campaign.single

    def closes(self) -> Phrase:
        return _("The fight for {territory}", territory=self.territory)
