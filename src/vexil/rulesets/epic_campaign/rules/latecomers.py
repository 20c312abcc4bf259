"""E1: the referee adds a faction or an army to a campaign that is under way."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import Field

from vexil.kernel import Event, Name, Order, Refusal, _, find, spelling
from vexil.tabletop.regions import MOST_REGIONS

from ..events.lifecycle import ArmyEnlisted, FactionAdded
from ..events.marches import Taken
from ..setup.models import MOST_ARMIES, MOST_FACTIONS, FactionEntry, PlacedArmy
from ..state import Campaign, CampaignDesk, CampaignScene, Territory
from .aftermath import retreat_if_no_choice_left
from .checks import find_territory
from .opening import check_list, check_start


def _check_may_add(scene: CampaignScene) -> None:
    scene.require()
    if scene.state.single:
        raise Refusal("E1", _("A single battle takes no other faction or army."))


class AddFaction(Order):
    do = "add_faction"
    rule = "E1"
    summary = _("The referee adds a late faction, and may give it territories where no army stands.")
    faction: FactionEntry
    territories: list[Name] = Field([], max_length=MOST_REGIONS)

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        _check_may_add(scene)
        if len(campaign.factions) >= MOST_FACTIONS:
            raise Refusal("E1", _("A campaign holds at most {most} factions.", most=MOST_FACTIONS))
        for land in self._lands(campaign):
            if garrison := [army.name for army in campaign.armies_at(land.name)]:
                text = _(
                    "Move these armies out of {territory} first: {armies}.",
                    territory=land.name,
                    armies=garrison,
                )
                raise Refusal("E1", text, "territories")
        if twin := spelling(self.faction.name, campaign.factions):
            raise Refusal(
                "E1", _("There is already a faction called “{name}”.", name=twin), "faction", "name"
            )
        if seat := spelling(self.faction.player, [each.player for each in campaign.factions.values()]):
            text = _("{player} already plays {faction}.", player=seat, faction=campaign.faction_of(seat))
            raise Refusal("E1", text, "faction", "player")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        desk.touch()
        yield FactionAdded(faction=self.faction)
        lands = self._lands(desk.state)
        for land in lands:
            yield Taken(territory=land.name, faction=self.faction.name, former=land.owner, unopposed=True)
        for land in lands:
            yield from retreat_if_no_choice_left(desk, land.name)

    def _lands(self, campaign: Campaign) -> list[Territory]:
        found = (find_territory(campaign, name, "territories") for name in self.territories)
        return list({land.name: land for land in found}.values())


class Enlist(Order):
    do = "enlist"
    rule = "E1"
    summary = _("The referee adds a late army, on its faction's land or off the map. It costs no points.")
    army: PlacedArmy

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        _check_may_add(scene)
        if len(campaign.armies) >= MOST_ARMIES:
            raise Refusal("E1", _("A campaign holds at most {most} armies.", most=MOST_ARMIES))
        army = self._respelt(campaign)
        if twin := spelling(army.name, campaign.armies):
            raise Refusal("E1", _("There is already an army called “{name}”.", name=twin), "army", "name")
        check_list(army, "army")
        check_start(army, army.faction, campaign.territories.get(army.territory or ""), "army")
        if army.territory in campaign.conflicts:
            text = _("No army can be added at {territory} during a conflict.", territory=army.territory)
            raise Refusal("E1", text, "army", "territory")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = self._respelt(desk.state)
        desk.touch("army", army.name)
        if army.territory:
            desk.touch("land", army.territory)
        yield ArmyEnlisted(army=army)

    def _respelt(self, campaign: Campaign) -> PlacedArmy:
        """The army, with its faction and territory spelt as the campaign has them."""
        with Refusal.within("army"):
            faction = find(campaign.factions, self.army.faction, _("faction"), "faction").name
            territory = self.army.territory and find_territory(campaign, self.army.territory).name
        return self.army.model_copy(update={"faction": faction, "territory": territory})
