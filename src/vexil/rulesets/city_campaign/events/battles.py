"""Events of a battle, from its opening to its result."""

from __future__ import annotations

from vexil.kernel import Dice, Event, Line, Picture, Quote, Report, Roll, Secret, _, seat_name

from ..state import Account, Battle, Campaign, ReportedResult, Service
from ..wording import army_name, effect_name, outcome, result_name, scenario_name


class BattleOpened(Event):
    event = "battle_opened"
    sector: str
    number: int
    scenario: str | None

    def apply(self, campaign: Campaign) -> None:
        battle = Battle(
            self.number, self.sector, max(campaign.round, campaign.first_round), scenario=self.scenario
        )
        campaign.sectors[self.sector].battle, campaign.battles_opened = battle, self.number


class _InBattle(Event):
    sector: str
    sector_name: str

    def battle(self, campaign: Campaign) -> Battle:
        battle = campaign.sectors[self.sector].battle
        assert battle is not None
        return battle


class Agreed(_InBattle):
    event = "agreed"
    points: int
    scenario: str | None

    def apply(self, campaign: Campaign) -> None:
        battle = self.battle(campaign)
        battle.points, battle.scenario = self.points, self.scenario

    def report(self) -> Report:
        slots = {"sector": self.sector_name, "points": self.points}
        if self.scenario:
            scenario = scenario_name(self.scenario)
            text = _(
                "The battle for {sector} is agreed at {points} points: {scenario}.",
                scenario=scenario,
                **slots,
            )
        else:
            text = _("The battle for {sector} is agreed at {points} points.", **slots)
        yield Line(text, "C5")


class Reported(_InBattle):
    event = "reported"
    verdict: ReportedResult

    def apply(self, campaign: Campaign) -> None:
        self.battle(campaign).report = self.verdict

    def report(self) -> Report:
        claimed = outcome(self.sector_name, self.verdict.winner)
        yield Line(_("{seat} reports: {summary}", seat=self.verdict.by, summary=claimed), "C5")
        yield self.verdict.waiting("C5")


class ReportVoided(_InBattle):
    event = "report_voided"

    def apply(self, campaign: Campaign) -> None:
        self.battle(campaign).report = None

    def report(self) -> Report:
        text = _("The armies in {sector} have changed, so its report is void.", sector=self.sector_name)
        yield Line(text, "C5")


class Settled(_InBattle):
    event = "settled"
    fighters: list[str]
    winner: str | None
    holder: str
    # By army.
    units: dict[str, list[str]]
    reason: str | None

    def apply(self, campaign: Campaign) -> None:
        battle = self.battle(campaign)
        battle.fought_by, battle.winner, battle.report = list(self.fighters), self.winner, None
        campaign.fought[battle.number], campaign.sectors[self.sector].battle = battle, None
        for army, names in self.units.items():
            for name in names:
                unit = campaign.armies[army].units[name]
                unit.battles += 1
                unit.record.append(Service(campaign.round, self.sector, battle.number))

    def report(self) -> Report:
        if self.reason:
            yield Line(_("The referee settles the battle: {reason}", reason=self.reason), "C5")
        yield Line(outcome(self.sector_name, self.winner), "C5", "strong")
        text = _(
            "{sector} is now held by {army} alone.", sector=self.sector_name, army=army_name(self.holder)
        )
        yield Line(text, "C5")


class CalledOff(_InBattle):
    event = "called_off"

    def apply(self, campaign: Campaign) -> None:
        campaign.sectors[self.sector].battle = None

    def report(self) -> Report:
        yield Line(_("No battle is left to fight in {sector}.", sector=self.sector_name), "C5")


class _OfEffect(_InBattle):
    army: str
    effect: str
    effect_name: str | None

    def slots(self) -> dict[str, object]:
        effect = effect_name(self.effect, self.effect_name)
        return {"army": army_name(self.army), "sector": self.sector_name, "effect": effect}


class Rolled(_OfEffect):
    event = "rolled"
    roll: Roll
    total: int
    item: str | None

    def apply(self, campaign: Campaign) -> None:
        self.battle(campaign).rolls.setdefault(self.army, {})[self.effect] = self.item or self.total

    def report(self) -> Report:
        text = _(
            "{effect} for {army} in {sector}: {dice} gives {result}.",
            dice=Dice(self.roll),
            result=result_name(self.item or self.total),
            **self.slots(),
        )
        yield Line(text, "C16")


class Plotted(_OfEffect):
    event = "plotted"

    def apply(self, campaign: Campaign) -> None:
        self.battle(campaign).notes.setdefault(self.army, {})[self.effect] = None

    def report(self) -> Report:
        yield Line(_("{effect} for {army} in {sector}: a secret note is sealed.", **self.slots()), "C16")


class Note(_OfEffect, Secret):
    event = "note"
    note: str

    def report(self) -> Report:
        yield Line(_("{effect} for {army} in {sector}: the note reads as follows.", **self.slots()), "C16")
        yield Quote(self.note, army_name(self.army))


class Revealed(_InBattle):
    """A secret note is revealed.

    Its opened seal tells it in the story, and this keeps it for the briefing.
    """

    event = "revealed"
    army: str
    effect: str
    note: str

    def apply(self, campaign: Campaign) -> None:
        self.battle(campaign).notes[self.army][self.effect] = self.note


class Recounted(Event):
    event = "recounted"
    battle: int
    sector_name: str
    by: str
    account: Account

    def apply(self, campaign: Campaign) -> None:
        battle = campaign.battle_numbered(self.battle)
        assert battle is not None
        battle.accounts[self.by] = self.account

    def report(self) -> Report:
        caption = _(
            "The battle for {sector}, as {seat} tells it.", sector=self.sector_name, seat=seat_name(self.by)
        )
        yield Line(caption, "C5")
        if self.account.text:
            yield Quote(self.account.text, seat_name(self.by))
        for photo in self.account.photos:
            yield Picture(photo, self.sector_name)
