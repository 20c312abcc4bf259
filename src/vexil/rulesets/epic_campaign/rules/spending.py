"""E1, E13: what reinforcement points buy between battles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from vexil.kernel import Event, Name, Order, Refusal, Whole, _, find, parse

from ..events.lifecycle import DefenceAdded, Granted, Recruited, Repaired, StrongholdBuilt
from ..setup.models import MOST_DEFENCES, MOST_FORMATIONS, Profile
from ..setup.options import MOST_POINTS
from ..state import Army, CampaignDesk, CampaignScene, Territory
from .checks import check_affordable, check_range, find_formation, find_territory, pay, require
from .marching import why_unavailable


def repair_cost(profile: Profile, units: int) -> int:
    """E1: what lost units cost to buy back: their share of the formation's points, rounded up."""
    return -(-profile.points * units // profile.units)


class Grant(Order):
    do = "grant"
    rule = "E1"
    summary = _("The referee gives a faction reinforcement points.")
    faction: Name
    points: Whole

    def check_legal(self, scene: CampaignScene) -> None:
        find(scene.state.factions, self.faction, _("faction"), "faction")
        scene.require()
        check_range(self.points, 1, MOST_POINTS, "E1", _("Points granted"), "points")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        faction = find(desk.state.factions, self.faction, _("faction"))
        desk.touch("purse", faction.name)
        yield Granted(faction=faction.name, points=self.points, purse=faction.purse + self.points)


def _check_may_reinforce(scene: CampaignScene, army: Army) -> None:
    require(scene, army.faction)
    if why := why_unavailable(scene.state, army):
        raise Refusal("E1", why, "army")


class Repair(Order):
    do = "repair"
    rule = "E1"
    summary = _("Buys back lost units of a formation, at their share of its points.")
    army: Name
    formation: Name
    units: Whole

    def check_legal(self, scene: CampaignScene) -> None:
        army, formation = find_formation(scene.state, self.army, self.formation)
        _check_may_reinforce(scene, army)
        listed = formation.profile.units
        if formation.units == listed:
            raise Refusal("E1", _("{formation} is at full strength.", formation=formation.name), "formation")
        check_range(self.units, 1, listed - formation.units, "E1", _("Units bought"), "units")
        check_affordable(scene, army.faction, repair_cost(formation.profile, self.units), "E1")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army, formation = find_formation(desk.state, self.army, self.formation)
        desk.touch("army", army.name)
        yield Repaired(
            army=army.name,
            formation=formation.name,
            bought=self.units,
            units=formation.units + self.units,
            listed=formation.profile.units,
        )
        yield from pay(desk, army.faction, repair_cost(formation.profile, self.units))


class Recruit(Order):
    do = "recruit"
    rule = "E1"
    summary = _("Buys a new formation for an army.")
    army: Name
    # A `Profile`, read only once the army and the seat are known to be right.
    formation: dict[str, Any]

    def check_legal(self, scene: CampaignScene) -> None:
        army = find(scene.state.armies, self.army, _("army"), "army")
        _check_may_reinforce(scene, army)
        with Refusal.within("formation"):
            profile = parse(Profile, self.formation, "E1")
        if profile.name.casefold() in map(str.casefold, army.formations):
            text = _("{army} already has a formation called “{name}”.", army=army.name, name=profile.name)
            raise Refusal("E1", text, "formation", "name")
        if len(army.formations) >= MOST_FORMATIONS:
            raise Refusal("E1", _("An army may list at most {most} formations.", most=MOST_FORMATIONS))
        check_affordable(scene, army.faction, profile.points, "E1")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find(desk.state.armies, self.army, _("army"))
        profile = parse(Profile, self.formation, "E1")
        desk.touch("army", army.name)
        yield Recruited(army=army.name, formation=profile)
        yield from pay(desk, army.faction, profile.points)


def _check_may_build(scene: CampaignScene, land: Territory, rule: str) -> None:
    if land.name in scene.state.conflicts:
        text = _("Nothing can be built at {territory} during a conflict.", territory=land.name)
        raise Refusal(rule, text, "territory")


def _payer(land: Territory, rule: str) -> str:
    if land.owner is None:
        raise Refusal(rule, _("{territory} has no owner to pay for it.", territory=land.name), "territory")
    return land.owner


class BuildStronghold(Order):
    do = "build_stronghold"
    rule = "E1"
    summary = _("Builds a stronghold on own land that has no fort.")
    territory: Name

    def check_legal(self, scene: CampaignScene) -> None:
        land = find_territory(scene.state, self.territory)
        require(scene, land.owner)
        owner = _payer(land, "E1")
        _check_may_build(scene, land, "E1")
        if land.fort:
            raise Refusal("E1", _("{territory} already has a fort.", territory=land.name), "territory")
        check_affordable(scene, owner, scene.options.stronghold_cost, "E1")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        land = find_territory(desk.state, self.territory)
        owner = _payer(land, "E1")
        desk.touch("land", land.name)
        yield StrongholdBuilt(territory=land.name, faction=owner, cost=desk.options.stronghold_cost)
        yield from pay(desk, owner, desk.options.stronghold_cost)


class AddDefence(Order):
    do = "add_defence"
    rule = "E13"
    summary = _("The referee lists a fixed defence on a fort's sheet, and its owner pays for a heavy one.")
    territory: Name
    name: Name
    points: Whole = 0

    def check_legal(self, scene: CampaignScene) -> None:
        land = find_territory(scene.state, self.territory)
        scene.require()
        if not land.fort:
            raise Refusal("E13", _("{territory} has no fort.", territory=land.name), "territory")
        _check_may_build(scene, land, "E13")
        if self.name.casefold() in map(str.casefold, land.defences):
            text = _(
                "{territory} already has a defence called “{name}”.", territory=land.name, name=self.name
            )
            raise Refusal("E13", text, "name")
        if len(land.defences) >= MOST_DEFENCES:
            raise Refusal("E13", _("A fort may list at most {most} defences.", most=MOST_DEFENCES))
        check_range(self.points, 0, MOST_POINTS, "E13", _("Price"), "points")
        if self.points:
            check_affordable(scene, _payer(land, "E13"), self.points, "E13")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        land = find_territory(desk.state, self.territory)
        desk.touch("land", land.name)
        yield DefenceAdded(territory=land.name, name=self.name, cost=self.points)
        if self.points:
            yield from pay(desk, _payer(land, "E13"), self.points)
