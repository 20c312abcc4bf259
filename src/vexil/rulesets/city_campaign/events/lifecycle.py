"""Events of the campaign as a whole: armies come and go, turns pass, it ends."""

from __future__ import annotations

from typing import TypeVar

from vexil.kernel import Dice, Event, Grid, Heading, Line, Phrase, Report, Roll, _

from ..setup.city import City
from ..setup.factions import COLONISTS
from ..state import Army, Campaign, Ending, Sector
from ..wording import faction_name, side_name, winners_text

_Name = TypeVar("_Name", bound=str | None)


class CampaignOpened(Event):
    event = "campaign_opened"
    city: City
    colonists_player: str | None
    round: int

    def apply(self, campaign: Campaign) -> None:
        # The first turn begins the first round. Until then, the armies only take their places.
        campaign.city, campaign.first_round, campaign.round = self.city.rules(), self.round, self.round - 1
        campaign.colonists.player = self.colonists_player
        campaign.sectors = {
            district.id: Sector(district, district.works, [COLONISTS] if district.colonists else [])
            for district in self.city.sectors
        }

    def report(self) -> Report:
        yield Heading(_("The campaign for {city}", city=self.city.name))
        if held := [district.title for district in self.city.sectors if district.colonists]:
            yield Line(_("Colonists hold {sectors}.", sectors=held), "C9")


class ArmyEntered(Event):
    event = "army_entered"
    army: str
    player: str
    faction: str
    side: str
    tags: list[str]
    colour: str
    # None if its start is yet to be drawn.
    sector_names: list[str] | None

    def apply(self, campaign: Campaign) -> None:
        army = Army(self.army, self.player, self.faction, self.side, list(self.tags), self.colour)
        # An army that has been renamed may still seal under this name. No name holds a line break.
        in_use = any(other.seal_name == self.army for other in campaign.armies.values())
        army.seal_name = f"{self.army}\n{len(campaign.armies)}" if in_use else self.army
        campaign.armies[self.army] = army

    def report(self) -> Report:
        who = _(
            "{army} ({faction}, {side} side, played by {player})",
            army=self.army,
            faction=faction_name(self.faction),
            side=side_name(self.side),
            player=self.player,
        )
        if self.sector_names is None:
            text = _("{army} starts at random.", army=who)
        elif self.sector_names:
            text = _("{army} starts in {sectors}.", army=who, sectors=self.sector_names)
        else:
            text = _("{army} starts with no sector.", army=who)
        yield Line(text, "C1")


class StartDrawn(Event):
    event = "start_drawn"
    army: str
    sector_name: str
    roll: Roll

    def report(self) -> Report:
        text = _(
            "A d{sides} over the free sectors gives {dice}: {army} starts in {sector}.",
            sides=self.roll.sides,
            dice=Dice(self.roll),
            army=self.army,
            sector=self.sector_name,
        )
        yield Line(text, "C1")


class ArmyRetired(Event):
    event = "army_retired"
    army: str
    reason: str

    def apply(self, campaign: Campaign) -> None:
        campaign.armies[self.army].retired = True
        for sector in campaign.sectors.values():
            if sector.ceded_to == self.army:
                sector.ceded_to = None

    def report(self) -> Report:
        yield Line(
            _("{army} leaves the campaign: {reason}", army=self.army, reason=self.reason), "C1", "strong"
        )


class ArmyRenamed(Event):
    event = "army_renamed"
    army: str
    name: str

    def apply(self, campaign: Campaign) -> None:
        def renamed(name: _Name) -> _Name | str:
            return self.name if name == self.army else name

        campaign.armies[self.army].name = self.name
        campaign.armies = {army.name: army for army in campaign.armies.values()}
        campaign.turn, campaign.winners = renamed(campaign.turn), [renamed(each) for each in campaign.winners]
        for sector in campaign.sectors.values():
            sector.pins = [renamed(pin) for pin in sector.pins]
            sector.reinforcement, sector.ceded_to = renamed(sector.reinforcement), renamed(sector.ceded_to)
        for battle in [*campaign.fought.values(), *(battle for _sector, battle in campaign.pending())]:
            battle.rolls = {renamed(army): rolls for army, rolls in battle.rolls.items()}
            battle.notes = {renamed(army): notes for army, notes in battle.notes.items()}
            battle.fought_by = [renamed(army) for army in battle.fought_by]
            battle.winner = renamed(battle.winner)
            if battle.report:
                battle.report = battle.report.model_copy(update={"winner": renamed(battle.report.winner)})

    def report(self) -> Report:
        yield Line(_("{army} takes the name {name}.", army=self.army, name=self.name), "C1")


class Passed(Event):
    event = "passed"
    army: str
    by_clock: bool

    def report(self) -> Report:
        if self.by_clock:
            yield Line(_("{army} has run out of time, and passes.", army=self.army), "C2")
        else:
            yield Line(_("{army} passes.", army=self.army), "C2")


class TurnBegan(Event):
    event = "turn_began"
    army: str
    round: int

    def apply(self, campaign: Campaign) -> None:
        campaign.turn, campaign.round = self.army, self.round

    def report(self) -> Report:
        yield Line(_("Next to move: {army}.", army=self.army), "C2", "quiet")


def _standings(points: dict[str, int]) -> Grid:
    return Grid([_("Army"), _("Victory points")], sorted(points.items(), key=lambda row: -row[1]), "C6")


class RoundEnded(Event):
    event = "round_ended"
    round: int
    points: dict[str, int]

    def report(self) -> Report:
        yield Heading(_("After round {round}", round=self.round), minor=True)
        yield _standings(self.points)

    def closes(self) -> Phrase:
        return _("Round {round}", round=self.round)


class CampaignEnded(Event):
    event = "campaign_ended"
    ending: Ending
    winners: list[str]
    points: dict[str, int]
    reason: str | None = None

    def apply(self, campaign: Campaign) -> None:
        campaign.ending, campaign.winners, campaign.turn = self.ending, list(self.winners), None

    def report(self) -> Report:
        yield Heading(_("The campaign ends"))
        causes = {
            "assault": _("The final assault has been fought."),
            "unopposed": _("Nobody stood against the final assault."),
            "referee": _("The referee ends it: {reason}", reason=self.reason),
        }
        yield Line(causes[self.ending], "C11")
        yield _standings(self.points)
        yield Line(winners_text(self.winners), "C11", "strong")

    def closes(self) -> Phrase:
        return _("The end")
