"""E6, E8, E9: what a side marks down during a turn."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Refusal, Whole, _, find

from ..events.battles import CasualtiesTaken, WithdrawalAnnounced, Withdrew
from ..state import Army, CampaignDesk, CampaignScene, Conflict, Formation
from .aftermath import end_battle
from .checks import ConflictOrder, check_range, find_formation, require
from .scoring import FIRST_SCORED_TURN


def end_if_all_gone(desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
    """E9: the battle ends as soon as all the withdrawing formations have left or died.

    A reserve that is still to enter has done neither (E15).
    """
    if (side := conflict.withdrawing) is None:
        return
    if all(each.withdrawn or not each.units for each in desk.state.formations(conflict.committed[side])):
        yield from end_battle(desk, conflict, conflict.other(side), "withdrawal")


class _FormationOrder(ConflictOrder):
    army: Name
    formation: Name

    def check_on_table(self, scene: CampaignScene, conflict: Conflict) -> tuple[Army, Formation]:
        army, formation = find_formation(scene.state, self.army, self.formation)
        require(scene, army.faction)
        self.check_fighting(conflict)
        if army.territory != conflict.territory or not conflict.on_table(formation):
            raise Refusal(
                self.rule, _("{formation} is not on the table.", formation=formation.name), "formation"
            )
        return army, formation

    def touch_formation(self, desk: CampaignDesk, conflict: Conflict) -> tuple[Army, Formation]:
        army, formation = find_formation(desk.state, self.army, self.formation)
        desk.touch("conflict", conflict.territory, "table", army.faction, army.name, formation.name)
        if conflict.withdrawing == army.faction:
            desk.rely_on("conflict", conflict.territory, "table", army.faction)
        return army, formation


class Casualties(_FormationOrder):
    do = "casualties"
    rule = "E6"
    summary = _("Marks how a formation stands: its units left, and whether it is broken or has a critical.")
    units: Whole | None = None
    broken: bool | None = None
    critical: bool | None = None

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        _army, formation = self.check_on_table(scene, conflict)
        if self.units is None and self.broken is None and self.critical is None:
            raise Refusal("E6", _("Give the units left, or say whether it is broken or has a critical."))
        if self.units is not None:
            check_range(self.units, 0, formation.began_with, "E6", _("Units left"), "units")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        army, formation = self.touch_formation(desk, conflict)
        units = formation.units if self.units is None else self.units
        yield CasualtiesTaken(
            territory=conflict.territory,
            army=army.name,
            formation=formation.name,
            units=units,
            listed=formation.profile.units,
            broken=formation.broken if self.broken is None else self.broken,
            critical=formation.critical if self.critical is None else self.critical,
        )
        yield from end_if_all_gone(desk, conflict)


class AnnounceWithdrawal(ConflictOrder):
    do = "announce_withdrawal"
    rule = "E8"
    summary = _("A side that invaded gives the battle up, at the end of turn 1 or 2, to save what it can.")
    faction: Name | None = None

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        side = self._side(scene)
        require(scene, *conflict.sides)
        require(scene, side or None)
        if side not in conflict.sides:
            text = _("Say which side withdraws: {sides}.", sides=list(conflict.sides))
            raise Refusal("E8", text, "faction")
        self.check_fighting(conflict)
        if conflict.withdrawing:
            raise Refusal(
                "E8", _("{faction} has already announced a withdrawal.", faction=conflict.withdrawing)
            )
        if conflict.turn >= FIRST_SCORED_TURN:
            raise Refusal("E8", _("A withdrawal must be announced in turn 1 or 2."))
        if not all(scene.state.armies[army].invaded for army in conflict.committed[side]):
            text = _("Only a side whose committed armies all invaded in this campaign turn may withdraw.")
            raise Refusal("E8", text)

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        desk.touch("conflict", conflict.territory)
        yield WithdrawalAnnounced(territory=conflict.territory, faction=self._side(desk))
        yield from end_if_all_gone(desk, conflict)

    def _side(self, scene: CampaignScene) -> str:
        """The faction named, or else the seat's own. It is empty for a seat that has none."""
        if self.faction:
            return find(scene.state.factions, self.faction, _("faction"), "faction").name
        return scene.state.faction_of(scene.seat) or ""


class Withdraw(_FormationOrder):
    do = "withdraw"
    rule = "E9"
    summary = _("A withdrawing formation leaves by its own table edge. Units that cannot get out are lost.")
    units: Whole | None = None

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        army, formation = self.check_on_table(scene, conflict)
        if conflict.withdrawing != army.faction:
            raise Refusal("E9", _("{faction} has announced no withdrawal.", faction=army.faction))
        if conflict.turn < FIRST_SCORED_TURN:
            raise Refusal("E9", _("Formations may leave the table only in turns 3 and 4."))
        if not formation.units:
            raise Refusal("E9", _("{formation} is destroyed.", formation=formation.name), "formation")
        if self.units is not None:
            check_range(self.units, 0, formation.units, "E9", _("Units that get out"), "units")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        army, formation = self.touch_formation(desk, conflict)
        units = formation.units if self.units is None else self.units
        yield Withdrew(
            army=army.name, formation=formation.name, units=units, abandoned=formation.units - units
        )
        yield from end_if_all_gone(desk, conflict)
