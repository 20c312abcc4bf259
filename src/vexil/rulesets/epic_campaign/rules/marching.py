"""E1: moves, invasions and the campaign's turns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from vexil.kernel import Event, Name, Order, Phrase, Refusal, _

from ..events.lifecycle import CampaignEnded, CampaignTurnEnded
from ..events.marches import ConflictClosed, ConflictOpened, Marched, Retreated, Taken
from ..state import Army, Campaign, CampaignDesk, CampaignScene, Conflict, Territory
from .aftermath import retreat_if_no_choice_left, touch_whole_conflict
from .checks import (
    ArmyNames,
    ConflictOrder,
    common_faction,
    drop_report,
    find_armies,
    find_territory,
    refund_works,
    require,
)
from .committing import cancel_choice


def why_unavailable(campaign: Campaign, army: Army) -> Phrase | None:
    """Why the army can neither march nor be reinforced."""
    if army.lost:
        return _("{army} is lost for good.", army=army.name)
    if army.territory in campaign.conflicts:
        return _("{army} is in the conflict at {territory}.", army=army.name, territory=army.territory)
    return None


def why_cannot_march(campaign: Campaign, army: Army, land: Territory) -> Phrase | None:
    """E1: why the army cannot go there. It has one move a turn; E11 gives a second, to a base."""
    if why := why_unavailable(campaign, army):
        return why
    going_home = army.homing and land.fort == "base" and campaign.is_refuge(land.name, army.faction)
    if army.moved and not going_home:
        return _("{army} has spent its move for this campaign turn.", army=army.name)
    if army.territory is not None and army.territory not in land.borders:
        return _(
            "{army} is at {origin}, which does not border {territory}.",
            army=army.name,
            origin=army.territory,
            territory=land.name,
        )
    return None


def why_cannot_join(campaign: Campaign, land: Territory, faction: str) -> Phrase | None:
    """E1: why this faction may not enter the conflict there."""
    conflict = campaign.conflicts.get(land.name)
    if conflict and faction not in conflict.sides:
        return _("No third faction may enter the conflict at {territory}.", territory=land.name)
    if conflict and (conflict.turn or conflict.battle > 1):
        return _("The first battle at {territory} has started, so no army may join.", territory=land.name)
    return None


class _March(Order):
    """Sends armies of one faction to a territory."""

    rule = "E1"
    is_invasion: ClassVar[bool]
    territory: Name
    armies: ArmyNames
    faction: Name | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        campaign, invasion = scene.state, self.is_invasion
        land, armies = find_territory(campaign, self.territory), find_armies(campaign, self.armies)
        faction = common_faction(scene, armies, self.faction, "E1")
        if invasion and campaign.is_refuge(land.name, faction):
            text = _(
                "{territory} is its own land, with no conflict: move there instead.", territory=land.name
            )
            raise Refusal("E1", text, "territory")
        if not invasion and not campaign.is_refuge(land.name, faction):
            text = _(
                "A move goes to own land with no conflict. {territory} can only be invaded.",
                territory=land.name,
            )
            raise Refusal("E1", text, "territory")
        if why := why_cannot_join(campaign, land, faction):
            raise Refusal("E1", why, "territory")
        for place, army in enumerate(armies):
            if why := why_cannot_march(campaign, army, land):
                raise Refusal("E1", why, "armies", place)

    def march(self, desk: CampaignDesk) -> Marched:
        land, armies = find_territory(desk.state, self.territory), find_armies(desk.state, self.armies)
        for army in armies:
            desk.touch("army", army.name)
            if army.territory:
                desk.touch("land", army.territory)
        desk.touch("land", land.name)
        origins = {army.name: army.territory for army in armies}
        return Marched(
            faction=armies[0].faction, origins=origins, territory=land.name, invasion=self.is_invasion
        )


class Move(_March):
    do = "move"
    is_invasion = False
    summary = _("Moves armies to their own land, where there is no conflict.")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        yield self.march(desk)


class Invade(_March):
    do = "invade"
    is_invasion = True
    summary = _("Sends armies into any other land: to take it, to attack it, or to join the conflict there.")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        marched = self.march(desk)
        land, faction = campaign.territories[marched.territory], marched.faction
        garrison = campaign.armies_at(land.name)
        desk.touch("conflict", land.name)
        yield marched
        if conflict := campaign.conflicts.get(land.name):
            yield from drop_report(desk, conflict)
            yield from cancel_choice(conflict, faction)
            return
        if garrison:
            for army in garrison:
                desk.rely_on("army", army.name)
            yield ConflictOpened(
                territory=land.name,
                attacker=faction,
                defender=garrison[0].faction,
                siege=land.fort is not None,
            )
        else:
            yield Taken(territory=land.name, faction=faction, former=land.owner, unopposed=True)
        yield from retreat_if_no_choice_left(desk, land.name)


class StrategicRetreat(ConflictOrder):
    do = "strategic_retreat"
    rule = "E1"
    summary = _("The defender gives the territory up before the first battle, and falls back to a refuge.")
    to: Name

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        campaign, here = scene.state, conflict.territory
        to = find_territory(campaign, self.to, "to").name
        require(scene, conflict.defender)
        if conflict.turn or conflict.battle > 1:
            raise Refusal("E1", _("The defender may yield only until the first battle starts."))
        if to not in campaign.refuges(here, conflict.defender):
            text = _(
                "{territory} is no refuge: that is bordering land of its own, with no conflict.", territory=to
            )
            raise Refusal("E1", text, "to")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        campaign, here = desk.state, conflict.territory
        to = find_territory(campaign, self.to).name
        touch_whole_conflict(desk, conflict)
        desk.touch("land", to)
        armies = [army.name for army in campaign.armies_at(here, conflict.defender)]
        yield Retreated(armies=armies, territory=here, to=to, why="yielded")
        yield from refund_works(desk, conflict)
        yield Taken(territory=here, faction=conflict.attacker, former=conflict.defender, unopposed=True)
        yield ConflictClosed(territory=here)


def _check_no_conflicts(scene: CampaignScene) -> None:
    scene.require()
    if conflicts := list(scene.state.conflicts):
        raise Refusal("E1", _("These conflicts must be decided first: {territories}.", territories=conflicts))


class EndCampaignTurn(Order):
    do = "end_campaign_turn"
    rule = "E1"
    summary = _("The referee ends the campaign turn: armies may move again, and fixed defences are restored.")

    def check_legal(self, scene: CampaignScene) -> None:
        _check_no_conflicts(scene)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        restored = [
            name for name, land in campaign.territories.items() if "destroyed" in land.defences.values()
        ]
        yield CampaignTurnEnded(turn=campaign.turn, holdings=campaign.holdings(), restored=restored)


class EndCampaign(Order):
    do = "end_campaign"
    rule = "E1"
    summary = _("The referee ends the campaign.")

    def check_legal(self, scene: CampaignScene) -> None:
        _check_no_conflicts(scene)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        yield CampaignEnded(holdings=desk.state.holdings())
