"""E1, E2, E13, E15, E16: withdrawing a declaration or a purchase while that harms nobody, and renaming."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Order, Refusal, Whole, _, find, name_key

from ..events.amendments import (
    ArmyRenamed,
    DefenceRemoved,
    DefenceRestored,
    MoatCancelled,
    Refunded,
    ReserveCancelled,
    StrongholdCancelled,
    WorksReturned,
)
from ..state import CampaignDesk, CampaignScene, Conflict, Territory, Works
from ..wording import ITEMS, ZONES
from .checks import ConflictOrder, check_range, find_defence, find_formation, find_territory, one_of, require
from .committing import cancel_choice
from .forces import standing_reserves


def _refund(desk: CampaignDesk, faction: str | None, points: int | None) -> Iterator[Event]:
    if faction and points:
        desk.touch("purse", faction)
        yield Refunded(faction=faction, points=points, purse=desk.state.factions[faction].purse + points)


class CancelCommit(ConflictOrder):
    do = "cancel_commit"
    rule = "E2"
    summary = _("A side withdraws its choice of forces, and any reserves, before the battle starts.")
    faction: Name

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        side = find(scene.state.factions, self.faction, _("faction"), "faction").name
        require(scene, side)
        self.check_preparing(conflict)
        if side not in conflict.committed:
            raise Refusal("E2", _("{faction} has no force chosen yet.", faction=side), "faction")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        side = find(desk.state.factions, self.faction, _("faction")).name
        desk.touch("conflict", conflict.territory, "side", side)
        yield from cancel_choice(conflict, side)


class CancelReserve(ConflictOrder):
    do = "cancel_reserve"
    rule = "E15"
    summary = _("The besieger takes a formation out of reserve, before the battle starts.")
    army: Name
    formation: Name

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        _army, formation = find_formation(scene.state, self.army, self.formation)
        require(scene, conflict.attacker)
        self.check_preparing(conflict)
        if conflict.reserve_of(formation) not in standing_reserves(scene, conflict):
            raise Refusal("E15", _("{formation} is not in reserve.", formation=formation.name), "formation")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        army, formation = find_formation(desk.state, self.army, self.formation)
        desk.touch("conflict", conflict.territory, "side", conflict.attacker)
        desk.rely_on("conflict", conflict.territory, "criticals")
        others = [
            each for each in standing_reserves(desk, conflict) if each != conflict.reserve_of(formation)
        ]
        yield ReserveCancelled(
            territory=conflict.territory, army=army.name, formation=formation.name, others=others
        )


class ReturnWorks(ConflictOrder):
    do = "return_works"
    rule = "E16"
    summary = _("The besieger gives siege works back for what they cost, before the battle starts.")
    item: Name
    zone: Name | None = None
    count: Whole = 1

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        require(scene, conflict.attacker)
        self.check_preparing(conflict)
        bought = self._bought(conflict)
        check_range(self.count, 1, bought.count, "E16", _("Count"), "count")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        bought = self._bought(conflict)
        desk.touch("conflict", conflict.territory, "works")
        # A share of what was paid, since the referee may have changed a price.
        back = Works(
            item=bought.item,
            zone=bought.zone,
            count=self.count,
            cost=bought.cost * self.count // bought.count,
        )
        yield WorksReturned(territory=conflict.territory, works=back)
        yield from _refund(desk, conflict.attacker, back.cost)

    def _bought(self, conflict: Conflict) -> Works:
        item = one_of(self.item, ITEMS, "E16", "item")
        zone = self.zone and one_of(self.zone, ZONES, "E16", "zone")
        bought = next((each for each in conflict.works if (each.item, each.zone) == (item, zone)), None)
        if bought is None:
            raise Refusal("E16", _("None were bought."), "item")
        return bought


class CancelMoat(ConflictOrder):
    do = "cancel_moat"
    rule = "E16"
    summary = _("The defender fills its moat in, before the first battle and before any bridge is bought.")

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        require(scene, conflict.defender)
        # Bridges already bought would be wasted, and a second siege keeps the first one's moat.
        bridged = any(each.item == "bridge" for each in conflict.works)
        if not conflict.moat or conflict.battle > 1 or conflict.turn or bridged:
            raise Refusal("E16", _("Only a moat that has seen no battle and no bridge can be filled in."))

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        desk.touch("conflict", conflict.territory, "moat")
        desk.rely_on("conflict", conflict.territory, "works")
        yield MoatCancelled(territory=conflict.territory)


class RestoreDefence(ConflictOrder):
    do = "restore_defence"
    rule = "E13"
    summary = _("The defender takes back the mark on a fixed defence, in the battle in which it was made.")
    name: Name

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        fort = scene.state.territories[conflict.territory]
        name = find_defence(fort, self.name)
        require(scene, conflict.defender)
        self.check_fighting(conflict)
        if name not in conflict.defences_lost or fort.defences[name] == "ready":
            raise Refusal("E13", _("{name} was not destroyed in this battle.", name=name), "name")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        name = find_defence(desk.state.territories[conflict.territory], self.name)
        desk.touch("conflict", conflict.territory, "defence", name)
        yield DefenceRestored(territory=conflict.territory, name=name)


def _remove_defence(desk: CampaignDesk, land: Territory, name: str) -> Iterator[Event]:
    paid = land.defence_refunds.get(name)
    yield DefenceRemoved(territory=land.name, name=name)
    yield from _refund(desk, land.owner, paid)


class RemoveDefence(Order):
    do = "remove_defence"
    rule = "E13"
    summary = _("Removes a fixed defence. Its owner may, for a refund, until the fort is attacked.")
    territory: Name
    name: Name

    def check_legal(self, scene: CampaignScene) -> None:
        land = find_territory(scene.state, self.territory)
        name = find_defence(land, self.name)
        if not scene.by_referee:
            require(scene, land.owner if name in land.defence_refunds else None)
        if land.name in scene.state.conflicts:
            text = _("Nothing can be removed from {territory} during a conflict.", territory=land.name)
            raise Refusal("E13", text, "territory")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        land = find_territory(desk.state, self.territory)
        name = find_defence(land, self.name)
        desk.touch("land", land.name)
        yield from _remove_defence(desk, land, name)


class CancelStronghold(Order):
    do = "cancel_stronghold"
    rule = "E1"
    summary = _("Gives a stronghold back for what it cost, with its defences, until it is attacked.")
    territory: Name

    def check_legal(self, scene: CampaignScene) -> None:
        land = find_territory(scene.state, self.territory)
        require(scene, land.owner)
        if land.fort_refund is None:
            text = _("Only a stronghold that you built, and that has not been attacked, can be given back.")
            raise Refusal("E1", text, "territory")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        land = find_territory(desk.state, self.territory)
        paid = land.fort_refund
        desk.touch("land", land.name)
        for name in list(land.defences):
            yield from _remove_defence(desk, land, name)
        yield StrongholdCancelled(territory=land.name)
        yield from _refund(desk, land.owner, paid)


class RenameArmy(Order):
    do = "rename_army"
    rule = "E1"
    summary = _("The referee gives an army another name.")
    army: Name
    name: Name

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        army = find(campaign.armies, self.army, _("army"), "army")
        scene.require()
        for other in campaign.armies:
            if other == self.name or (other != army.name and name_key(other) == name_key(self.name)):
                raise Refusal("E1", _("There is already an army called “{name}”.", name=other), "name")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army = find(campaign.armies, self.army, _("army"))
        yield ArmyRenamed(army=army.name, name=self.name, with_faction=campaign.single)
