"""A battle, from its first turn to its verdict."""

from __future__ import annotations

from typing import Literal

from vexil.kernel import Dice, Event, Grid, Heading, Line, Report, Roll, _, ngettext, seat_name

from ..state import Campaign, Conflict, Force, Outcome, Reserve, Result, Survivor, TableReport
from ..wording import (
    RULE_OF,
    battle_title,
    condition,
    due_on_table,
    exact,
    formation_of,
    reasoning,
    report_summary,
    scoreline,
)


class Reported(Event):
    event = "reported"
    territory: str
    claim: TableReport

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory].claim = self.claim

    def report(self) -> Report:
        text = _(
            "{seat} reports from {territory}: {summary}.",
            seat=seat_name(self.claim.by),
            territory=self.territory,
            summary=report_summary(self.claim),
        )
        yield Line(text, "E4", "quiet")
        yield self.claim.waiting("E4")


class ReportClosed(Event):
    event = "report_closed"
    territory: str
    confirmed: bool
    # Why it was not confirmed: another report replaced it, or another order changed the battle.
    why: Literal["replaced", "changed"] | None = None

    def apply(self, campaign: Campaign) -> None:
        conflict = campaign.conflicts[self.territory]
        conflict.claim, conflict.dropped = None, None if self.confirmed else conflict.claim

    def report(self) -> Report:
        if self.why == "changed":
            text = _(
                "The table at {territory} has changed, so the waiting report is dropped and must be "
                "sent again.",
                territory=self.territory,
            )
            yield Line(text, "E4")
        elif not self.confirmed and not self.why:
            yield Line(_("The report from {territory} is dropped.", territory=self.territory), "E4", "quiet")


class BattleStarted(Event):
    event = "battle_started"
    territory: str
    battle: int
    siege: bool
    forces: dict[str, Force]
    points: dict[str, int]
    reserves: list[Reserve]
    emplacements: int

    def apply(self, campaign: Campaign) -> None:
        conflict = campaign.conflicts[self.territory]
        conflict.committed, conflict.reserves = dict(self.forces), list(self.reserves)
        conflict.emplacements = self.emplacements
        for force in self.forces.values():
            for formation in campaign.formations(force):
                formation.began_with = formation.units

    def report(self) -> Report:
        yield Heading(battle_title(self.territory, self.battle, self.siege))
        rows = [[side, list(force), self.points[side]] for side, force in self.forces.items()]
        yield Grid([_("Faction"), _("Armies"), _("Points")], rows, "E2")
        if self.emplacements:
            text = ngettext(
                "The defender has {n} tank emplacement.",
                "The defender has {n} tank emplacements.",
                self.emplacements,
            )
            yield Line(text, "E14")


class TurnBegan(Event):
    event = "turn_began"
    territory: str
    turn: int
    entering: list[Reserve]

    def apply(self, campaign: Campaign) -> None:
        conflict = campaign.conflicts[self.territory]
        conflict.turn, conflict.casualties_this_turn, conflict.dropped = self.turn, False, None

    def report(self) -> Report:
        yield Line(_("{territory}: turn {turn} begins.", territory=self.territory, turn=self.turn))
        yield from (Line(due_on_table(reserve), "E15", "strong") for reserve in self.entering)


class Scored(Event):
    event = "scored"
    territory: str
    turn: int
    score: dict[str, int]
    goals: dict[str, list[str]] | None

    def apply(self, campaign: Campaign) -> None:
        conflict = campaign.conflicts[self.territory]
        conflict.score, conflict.goals = self.score, self.goals

    def report(self) -> Report:
        text = _(
            "The score after turn {turn}: {score}.", turn=self.turn, score=scoreline(self.score, self.goals)
        )
        yield Line(text, "E4")


class CasualtiesTaken(Event):
    event = "casualties_taken"
    territory: str
    army: str
    formation: str
    units: int
    listed: int
    broken: bool
    critical: bool

    def apply(self, campaign: Campaign) -> None:
        formation = campaign.armies[self.army].formations[self.formation]
        formation.units, formation.broken, formation.critical = self.units, self.broken, self.critical
        campaign.conflicts[self.territory].casualties_this_turn = True

    def report(self) -> Report:
        text = _(
            "{formation}: {condition}.",
            formation=formation_of(self.army, self.formation),
            condition=condition(self.units, self.listed, self.broken, self.critical),
        )
        yield Line(text, "E6", "quiet")


class DefenceLost(Event):
    event = "defence_lost"
    territory: str
    name: str

    def apply(self, campaign: Campaign) -> None:
        campaign.territories[self.territory].defences[self.name] = "destroyed"
        campaign.conflicts[self.territory].defences_lost.append(self.name)

    def report(self) -> Report:
        text = _("{territory} loses a fixed defence: {name}.", territory=self.territory, name=self.name)
        yield Line(text, "E13")


class WithdrawalAnnounced(Event):
    event = "withdrawal_announced"
    territory: str
    faction: str

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory].withdrawing = self.faction

    def report(self) -> Report:
        text = _(
            "{faction} will withdraw from {territory}. It loses the battle, and keeps what leaves the "
            "table in turns 3 and 4.",
            faction=self.faction,
            territory=self.territory,
        )
        yield Line(text, "E8", "strong")


class Withdrew(Event):
    """A formation leaves the battle. With no `units`, all of it stayed behind and is lost."""

    event = "withdrew"
    army: str
    formation: str
    units: int
    abandoned: int

    def apply(self, campaign: Campaign) -> None:
        formation = campaign.armies[self.army].formations[self.formation]
        formation.units, formation.withdrawn = self.units, True

    def report(self) -> Report:
        name = formation_of(self.army, self.formation)
        if not self.units:
            text = _("{formation} stayed behind: all lost.", formation=name)
        elif self.abandoned:
            text = ngettext(
                "{formation} left the table, but lost {n} unit that stayed behind.",
                "{formation} left the table, but lost {n} units that stayed behind.",
                self.abandoned,
                formation=name,
            )
        else:
            text = _("{formation} left the table.", formation=name)
        yield Line(text, "E9")


class CapitulationOffered(Event):
    event = "capitulation_offered"
    territory: str
    attacker: str
    defender: str

    def apply(self, campaign: Campaign) -> None:
        campaign.conflicts[self.territory].capitulation = "offered"

    def report(self) -> Report:
        text = _(
            "{attacker} called on {defender} to give up {territory}. The battle waits for the answer.",
            attacker=self.attacker,
            defender=self.defender,
            territory=self.territory,
        )
        yield Line(text, "E18", "strong")


class CapitulationRefused(Event):
    event = "capitulation_refused"
    territory: str
    defender: str

    def apply(self, campaign: Campaign) -> None:
        conflict = campaign.conflicts[self.territory]
        conflict.capitulation, conflict.capitulation_turn = "refused", conflict.turn

    def report(self) -> Report:
        yield Line(_("{defender} refused to capitulate.", defender=self.defender), "E18", "strong")


class BattleEnded(Event):
    event = "battle_ended"
    result: Result
    survivors: list[Survivor]
    coin: Roll | None = None

    def apply(self, campaign: Campaign) -> None:
        campaign.results.append(self.result)
        here = self.result.territory
        present = [army.name for army in campaign.armies_at(here)]
        outcome = Outcome(campaign.turn, list(self.survivors), dict.fromkeys(present), result=self.result)
        campaign.territories[here].outcomes.append(outcome)
        for formation in campaign.formations_at(here):
            formation.broken, formation.withdrawn, formation.began_with = False, False, 0

    def report(self) -> Report:
        result = self.result
        columns = [_("Faction"), _("Formation"), _("Units left"), _("Points"), _("Worth")]
        rows = [
            [
                *(each.faction, formation_of(each.army, each.formation)),
                *(condition(each.units, each.listed, each.broken), each.points, exact(each.worth)),
            ]
            for each in self.survivors
        ]
        width = 5 if result.values else 3
        yield Grid(columns[:width], [row[:width] for row in rows], "E6" if result.values else None)
        yield Line(reasoning(result), RULE_OF[result.how])
        if self.coin:
            yield Line(_("The coin (1 the attacker, 2 the defender): {dice}.", dice=Dice(self.coin)), "E6")
        text = _("{winner} won at {territory}.", winner=result.winner, territory=result.territory)
        yield Line(text, tone="strong")


class SecondBattleCalled(Event):
    event = "second_battle_called"
    territory: str
    loser: str
    spent: Force
    fresh: list[str]
    criticals: Force

    def apply(self, campaign: Campaign) -> None:
        first = campaign.conflicts[self.territory]
        campaign.conflicts[self.territory] = Conflict(
            self.territory, *first.sides, first.siege, first.moat, battle=2, spent={self.loser: self.spent}
        )

    def report(self) -> Report:
        text = _(
            "{loser} had formations that did not fight, in {armies}. A second battle follows, with nothing "
            "repaired.",
            loser=self.loser,
            armies=self.fresh,
        )
        yield Line(text, "E3", "strong")
        if names := [formation_of(army, name) for army, each in self.criticals.items() for name in each]:
            yield Line(_("Criticals to settle first: {formations}.", formations=names), "E3")
