"""E6, E8, E9: what a side marks down during a turn."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Phrase, Refusal, Whole, _, find

from ..events.battles import CasualtiesTaken, WithdrawalAnnounced, Withdrew
from ..state import Army, Campaign, CampaignDesk, Conflict, Formation
from .aftermath import end_battle
from .checks import ConflictOrder, check_range, find_formation, require
from .scoring import FIRST_SCORED_TURN


def must_stay(campaign: Campaign, conflict: Conflict, side: str) -> Phrase | None:
    """E8: why this side may not announce a withdrawal."""
    if conflict.withdrawing:
        return _("{faction} has already announced a withdrawal.", faction=conflict.withdrawing)
    if conflict.turn >= FIRST_SCORED_TURN:
        return _("A withdrawal must be announced in turn 1 or 2.")
    if not all(campaign.armies[army].invaded for army in conflict.committed[side]):
        return _("Only a side whose committed armies all invaded in this campaign turn may withdraw.")
    return None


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

    def on_table(self, desk: CampaignDesk, conflict: Conflict) -> tuple[Army, Formation]:
        army, formation = find_formation(desk.state, self.army, self.formation)
        require(desk, army.faction)
        self.check_fighting(conflict)
        if army.territory != conflict.territory or not conflict.on_table(formation):
            raise Refusal(
                self.rule, _("{formation} is not on the table.", formation=formation.name), "formation"
            )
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

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        army, formation = self.on_table(desk, conflict)
        if self.units is None and self.broken is None and self.critical is None:
            raise Refusal("E6", _("Give the units left, or say whether it is broken or has a critical."))
        units = formation.units if self.units is None else self.units
        check_range(units, 0, formation.began_with, "E6", _("Units left"), "units")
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

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        campaign = desk.state
        side = campaign.faction_of(desk.seat)
        if self.faction:
            side = find(campaign.factions, self.faction, _("faction"), "faction").name
        require(desk, *conflict.sides)
        require(desk, side)
        if side is None or side not in conflict.sides:
            text = _("Say which side withdraws: {sides}.", sides=list(conflict.sides))
            raise Refusal("E8", text, "faction")
        self.check_fighting(conflict)
        if why := must_stay(campaign, conflict, side):
            raise Refusal("E8", why)
        desk.touch("conflict", conflict.territory)
        yield WithdrawalAnnounced(territory=conflict.territory, faction=side)
        yield from end_if_all_gone(desk, conflict)


class Withdraw(_FormationOrder):
    do = "withdraw"
    rule = "E9"
    summary = _("A withdrawing formation leaves by its own table edge. Units that cannot get out are lost.")
    units: Whole | None = None

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        army, formation = self.on_table(desk, conflict)
        if conflict.withdrawing != army.faction:
            raise Refusal("E9", _("{faction} has announced no withdrawal.", faction=army.faction))
        if conflict.turn < FIRST_SCORED_TURN:
            raise Refusal("E9", _("Formations may leave the table only in turns 3 and 4."))
        if not formation.units:
            raise Refusal("E9", _("{formation} is destroyed.", formation=formation.name), "formation")
        units = formation.units if self.units is None else self.units
        check_range(units, 0, formation.units, "E9", _("Units that get out"), "units")
        yield Withdrew(
            army=army.name, formation=formation.name, units=units, abandoned=formation.units - units
        )
        yield from end_if_all_gone(desk, conflict)
