"""M9, M10: units break, and their leaders rally them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from vexil.kernel import Event, Name, Order, Phrase, Refusal, _, find

from ..events.combat import MoraleTested, RallyTried
from ..setup.options import BattleOptions
from ..setup.tables import HOUSE_MORALE, HOUSE_RALLY
from ..state import Battle, BattleDesk, BattleScene, Condition, Unit
from .day import require_phase


def morale_test(
    desk: BattleDesk, unit: Unit, cause: Literal["losses", "cut-off", "enemy-chief", "seize-banner"]
) -> Iterator[Event]:
    """M9: rolls a unit's morale test.

    It never improves the state, and a routed or destroyed unit takes none.
    """
    if not unit.standing:
        return
    table = desk.options.morale_table
    holds, wavers = getattr(table, unit.morale)
    roll = desk.roll(_("the morale of {unit}", unit=unit.name), sides=table.die)
    place = table.counted(roll.total)
    state: Condition = unit.state if place <= holds else "disorganised" if place <= wavers else "routed"
    yield MoraleTested(
        unit=unit.name,
        cause=cause,
        morale=unit.morale,
        roll=roll,
        house_table=table == HOUSE_MORALE,
        holds=table.counted(holds),
        wavers=table.counted(wavers),
        high_holds=table.high_holds,
        was=unit.state,
        state=state,
        tested_at=unit.men if cause == "losses" else unit.tested_at,
    )


def why_rally_is_barred(battle: Battle, unit: Unit, options: BattleOptions) -> Phrase | None:
    """M10: why a unit may not try to rally, or None if it may."""
    if unit.state not in ("disorganised", "routed"):
        return _("Only a disorganised or routed unit can rally.")
    if unit.leader is None:
        return _("A unit needs a leader to rally.")
    if unit.name in battle.hour.rallies:
        return _("A unit may try to rally only once an hour.")
    if unit.tried_in_rout:
        return _("A routed unit gets only one try.")
    if options.rally_table.need(unit.morale, routed=unit.state == "routed") is None:
        return _("By the rally table, no roll rallies a unit of this morale in this state.")
    return None


def may_rally(battle: Battle, options: BattleOptions) -> list[Unit]:
    return [unit for unit in battle.units.values() if why_rally_is_barred(battle, unit, options) is None]


def rally_modifiers(unit: Unit, options: BattleOptions) -> dict[str, int]:
    amounts = {
        "command": unit.leader.command if unit.leader else 0,
        "heavy-losses": -1 * (4 * unit.men < unit.profile.men),
        "routed": -options.rout_penalty * (unit.state == "routed"),
    }
    return {reason: amount for reason, amount in amounts.items() if amount}


def _rally_need(unit: Unit, options: BattleOptions) -> int:
    """The total that rallies a unit, which must be one that may try."""
    need = options.rally_table.need(unit.morale, routed=unit.state == "routed")
    assert need is not None
    return need


def least_rallying_face(unit: Unit, options: BattleOptions) -> int:
    """The lowest die face that rallies the unit. It may be more than the die has."""
    return max(_rally_need(unit, options) - sum(rally_modifiers(unit, options).values()), 1)


class Rally(Order):
    do = "rally"
    rule = "M10"
    summary = _("After the fight, a leader tries to rally a disorganised or routed unit.")
    rolls = True
    unit: Name

    def check_legal(self, scene: BattleScene) -> None:
        battle = scene.state
        unit = find(battle.units, self.unit, _("unit"), "unit")
        scene.require(battle.player_of(unit))
        require_phase(battle, "rallies")
        if bar := why_rally_is_barred(battle, unit, scene.options):
            raise Refusal("M10", bar, "unit")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        yield rally(desk, find(desk.state.units, self.unit, _("unit")))


def rally(desk: BattleDesk, unit: Unit) -> Event:
    assert unit.leader
    desk.touch("unit", unit.name)
    table, added = desk.options.rally_table, rally_modifiers(unit, desk.options)
    roll = desk.roll(_("the rally of {unit}", unit=unit.name), sides=table.die)
    total, need = roll.total + sum(added.values()), _rally_need(unit, desk.options)
    return RallyTried(
        unit=unit.name,
        leader=unit.leader.name,
        morale=unit.morale,
        routed=unit.state == "routed",
        roll=roll,
        modifiers=added,
        total=total,
        house_table=table == HOUSE_RALLY,
        need=need,
        rallied=total >= need,
    )
