"""E1, E4, E16: what orders share: looking names up, paying, and the base of a conflict's orders.

Orders touch ("land", T) for a territory's owner, fort and garrison, ("army", A), ("purse", F), and
("conflict", T, …) for what happens at its table. So two players can mark casualties at the same moment.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from vexil.kernel import Event, Name, Order, Phrase, Refusal, _, find, spelling, suggest

from ..events.battles import ReportClosed
from ..events.lifecycle import Granted, Paid
from ..setup.models import MOST_ARMIES
from ..state import Army, Campaign, CampaignDesk, CampaignScene, Conflict, Formation, Territory

ArmyNames = Annotated[list[Name], Field(max_length=MOST_ARMIES)]


def find_territory(campaign: Campaign, name: str, key: str = "territory") -> Territory:
    return find(campaign.territories, name, _("territory"), key)


def find_conflict(campaign: Campaign, name: str) -> Conflict:
    name = find_territory(campaign, name).name
    if name not in campaign.conflicts:
        raise Refusal("unknown", _("There is no conflict at {territory}.", territory=name), "territory")
    return campaign.conflicts[name]


def find_armies(campaign: Campaign, names: list[str]) -> list[Army]:
    return [find(campaign.armies, name, _("army"), "armies", place) for place, name in enumerate(names)]


def find_formation(campaign: Campaign, army: str, formation: str) -> tuple[Army, Formation]:
    found = find(campaign.armies, army, _("army"), "army")
    return found, find(found.formations, formation, _("formation"), "formation")


def find_defence(land: Territory, name: str) -> str:
    return find({each: each for each in land.defences}, name, _("fixed defence"), "name")


def require(scene: CampaignScene, *factions: str | None) -> None:
    """Refuses the order unless the player of one of these factions, or the referee, gives it."""
    scene.require(*map(scene.state.player, factions))


def common_faction(scene: CampaignScene, armies: list[Army], named: str | None, rule: str) -> str:
    """The one faction whose armies these are, and whose player gives the order.

    Prompts name it too, so that those of two factions can be told apart on a shared device.
    """
    factions = {army.faction for army in armies}
    if named:
        factions.add(find(scene.state.factions, named, _("faction"), "faction").name)
    for army in armies:
        require(scene, army.faction)
    if not armies:
        raise Refusal(rule, _("Name at least one army."), "armies")
    if len(factions) > 1:
        raise Refusal(rule, _("The armies of one order must be of one faction."), "armies")
    if len({army.name for army in armies}) < len(armies):
        raise Refusal(rule, _("An army is named twice."), "armies")
    return armies[0].faction


def one_of(typed: str, words: Iterable[str], rule: str, *place: str) -> str:
    """The one of `words` that was typed, or a refusal.

    It is checked here and not by pydantic, so that `unknown` and `seat` are refused first.
    """
    allowed = list(words)
    if word := spelling(typed, allowed):
        return word
    complaint = _("“{value}” is not one of: {allowed}.", value=typed, allowed=allowed)
    raise Refusal(rule, suggest(complaint, typed, allowed), *place)


def check_range(value: int, least: int, most: int, rule: str, what: Phrase, *place: str) -> None:
    if not least <= value <= most:
        text = _(
            "{what}: from {least} to {most}, not {value}.", what=what, least=least, most=most, value=value
        )
        raise Refusal(rule, text, *place)


def check_affordable(scene: CampaignScene, faction: str, cost: int, rule: str) -> None:
    purse = scene.state.factions[faction].purse
    if cost > purse:
        text = _(
            "That costs {cost}, and {faction} has {purse} in reinforcement points.",
            cost=cost,
            faction=faction,
            purse=purse,
        )
        raise Refusal(rule, text)


def pay(desk: CampaignDesk, faction: str, cost: int) -> Iterator[Event]:
    desk.touch("purse", faction)
    if cost:
        yield Paid(faction=faction, cost=cost, left=desk.state.factions[faction].purse - cost)


def refund_works(desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
    if spent := sum(each.cost for each in conflict.works):
        attacker = desk.state.factions[conflict.attacker]
        desk.touch("purse", attacker.name)
        yield Granted(faction=attacker.name, points=spent, purse=attacker.purse + spent, refund=True)


def drop_report(desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
    """E4: drops any report that waits for confirmation, since the battle is about to change under it."""
    desk.rely_on("conflict", conflict.territory, "report")
    if conflict.claim:
        desk.touch("conflict", conflict.territory, "report")
        yield ReportClosed(territory=conflict.territory, confirmed=False, why="changed")


class ConflictOrder(Order):
    """An order about the conflict in one territory. It drops any report that waits there."""

    territory: Name

    def check_legal(self, scene: CampaignScene) -> None:
        self.check_in(scene, find_conflict(scene.state, self.territory))

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        """The order's `check_legal`, given its conflict."""
        raise NotImplementedError

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        conflict = find_conflict(desk.state, self.territory)
        yield from drop_report(desk, conflict)
        yield from self.act(desk, conflict)

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterable[Event]:
        """The order's `decide`, given its conflict."""
        raise NotImplementedError

    def check_preparing(self, conflict: Conflict) -> None:
        if conflict.turn:
            raise Refusal(self.rule, _("It is too late for that: the battle has started."))

    def check_fighting(self, conflict: Conflict, rule: str | None = None) -> None:
        rule = rule or self.rule
        if conflict.turn == 0:
            raise Refusal(rule, _("The battle has not started."))
        if conflict.retreating:
            raise Refusal(rule, _("The battle is over."))
        if conflict.capitulation == "offered":
            text = _("The battle waits for {defender} to answer the offer.", defender=conflict.defender)
            raise Refusal(rule, text)

    def check_siege(self, conflict: Conflict) -> None:
        if not conflict.siege:
            raise Refusal(
                self.rule, _("The fight at {territory} is not a siege.", territory=conflict.territory)
            )
