"""C1, C11: the referee's orders to add, retire or rename an army, and to end the campaign."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Order, Prose, Refusal, _, find, name_key

from ..events.lifecycle import ArmyRenamed, ArmyRetired
from ..setup.factions import COLONISTS
from ..setup.models import MOST_ARMIES, Entrant
from ..state import CampaignDesk, CampaignScene
from .arrivals import Arrivals
from .consequences import end_campaign, is_alone_in_palace, palace_attacker, remove
from .turns import next_turn
from .units import sectors_with


def _reason(given: str | None, desk: CampaignDesk, rule: str) -> str:
    """The referee's reason, or else the role-play text. Only a desk has that, so `check_legal` cannot ask."""
    if reason := given or desk.say:
        return reason
    raise Refusal(rule, _("The referee must give a reason, which all players will read."), "reason")


class Enlist(Order):
    do = "enlist"
    rule = "C1"
    summary = _("The referee adds a late army. It starts as any other, and acts last in each round.")
    rolls = True
    army: Entrant

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        if len(scene.state.armies) >= MOST_ARMIES:
            raise Refusal("C1", _("A campaign holds at most {most} armies.", most=MOST_ARMIES))
        Arrivals(scene.state, {("army",): self.army}).check_units()

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        desk.touch()
        arrivals = Arrivals(desk.state, {("army",): self.army})
        yield from arrivals.enter(desk)
        yield from arrivals.record_units()
        yield from arrivals.draw_starts(desk)


class Retire(Order):
    do = "retire"
    rule = "C1"
    summary = _("The referee takes an army out of the campaign, with all its pins, and gives a reason.")
    army: Name
    reason: Prose | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        army = find(campaign.armies, self.army, _("army"), "army")
        scene.require()
        if army.retired:
            raise Refusal("C1", _("{army} has already left the campaign.", army=army.name), "army")
        if len(campaign.active()) == 1:
            raise Refusal("C1", _("The last army cannot leave. End the campaign instead."), "army")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army = find(campaign.armies, self.army, _("army"), "army")
        desk.touch()
        attacker = palace_attacker(campaign)
        yield ArmyRetired(army=army.name, reason=_reason(self.reason, desk, "C1"))
        for sector in sectors_with(campaign, army):
            yield from remove(desk, sector, [army.name])
        if is_alone_in_palace(campaign, attacker):
            yield end_campaign(desk, "unopposed")
        elif campaign.turn == army.name:
            yield from next_turn(desk)


class Rename(Order):
    do = "rename_army"
    rule = "C1"
    summary = _("The referee renames an army. Its pins, battles, notes and units follow.")
    after_end = True
    army: Name
    name: Name

    def check_legal(self, scene: CampaignScene) -> None:
        armies = scene.state.armies
        army = find(armies, self.army, _("army"), "army")
        scene.require()
        others = [name for name in (*armies, COLONISTS) if name != army.name]
        if self.name == army.name or name_key(self.name) in map(name_key, others):
            text = _("An army called “{name}” is already in the campaign.", name=self.name)
            raise Refusal("C1", text, "name")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find(desk.state.armies, self.army, _("army"), "army")
        desk.touch()
        yield ArmyRenamed(army=army.name, name=self.name)


class EndCampaign(Order):
    do = "end_campaign"
    rule = "C11"
    summary = _("The referee ends the campaign as it stands, and gives a reason. Most points wins.")
    reason: Prose | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        yield end_campaign(desk, "referee", _reason(self.reason, desk, "C11"))
