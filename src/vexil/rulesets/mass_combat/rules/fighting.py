"""M7, M8: the strikes and their losses."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, prod
from typing import Literal

from vexil.kernel import Event, Order, _

from ..events.combat import Destroyed, FightBegan, Struck
from ..setup.feats import TacticsResult
from ..setup.tables import HOUSE_DIE, house_cell, printed_cell
from ..state import Battle, BattleDesk, BattleScene, Strike, Unit
from .morale import morale_test
from .pairing import free_units, require_lines, supporters

TACTICS: dict[TacticsResult, int] = {"critical": 10, "success": 5, "failure": 0, "fumble": -5}


class Fight(Order):
    do = "fight"
    rule = "M7"
    summary = _("The referee has every pair strike. Free units stay in reserve.")
    rolls = True

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()
        require_lines(scene.state)

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        yield from fight(desk)


def fight(desk: BattleDesk) -> Iterator[Event]:
    """M7, M9: rolls every strike, applies the losses, then tests morale.

    All strikes land at once, so each is worked out before any is applied.
    """
    battle = desk.state
    desk.touch()
    lapsed = [each.name for each in battle.present() if each.part.open_places]
    yield FightBegan(reserves=[unit.name for unit in free_units(battle) if unit.standing], lapsed=lapsed)

    backing = supporters(battle)
    pairs = [(battle.units[one], battle.units[other]) for one, other in battle.hour.pairs]
    strikes = [
        _strike(desk, unit, target, backing[unit.name])
        for pair in pairs
        for unit, target in (pair, pair[::-1])
        if unit.standing and target.on_field
    ]
    yield from (Struck(strike=strike) for strike in strikes)

    bloodied = {strike.target for strike in strikes if strike.lost}
    for unit in battle.units.values():
        if unit.name in bloodied and unit.men == 0:
            yield Destroyed(unit=unit.name)
        elif unit.name in bloodied and 2 * unit.men <= unit.tested_at:
            yield from morale_test(desk, unit, "losses")


def modifiers(battle: Battle, unit: Unit, target: Unit, backing: int) -> dict[str, int]:
    """M7: what a unit adds to its die."""
    tactics = battle.characters[unit.led_by].part.tactics if unit.led_by else None
    amounts = {
        "initiative": 5 * ((battle.initiative(unit) or 0) > (battle.initiative(target) or 0)),
        "target-routed": 15 * (target.state == "routed"),
        "target-disorganised": 5 * (target.state == "disorganised"),
        "leader": 5 * (unit.leader is not None),
        "support": 5 * min(backing, 2),
        "disorganised": -5 * (unit.state == "disorganised"),
        "tactics": TACTICS[tactics] if tactics else 0,
    }
    return {reason: amount for reason, amount in amounts.items() if amount}


def _strike(desk: BattleDesk, unit: Unit, target: Unit, backing: int) -> Strike:
    """M8: rolls one unit's strike, and works out the target's losses.

    They are the table's cell times the factors of M12, rounded up once, and at most the men that there are.
    """
    table = desk.options.loss_table
    label = _("the strike of {unit} at {target}", unit=unit.name, target=target.name)
    roll = desk.roll(label, sides=table.die if table else HOUSE_DIE)
    added = modifiers(desk.state, unit, target, backing)
    total = roll.total + sum(added.values())
    if table:
        cell = printed_cell(table, total, unit.power, target.power)
        exact = Fraction(cell.value)
    else:
        cell = house_cell(total, unit.power, target.power)
        exact = Fraction(cell.value * target.profile.men, 100)
    factors = desk.state.hour.factors.get(target.name, {})
    lost = ceil(exact * prod(map(Fraction, factors.values())))

    capped_by: Literal["target", "striker"] | None = None
    if lost > target.men:
        lost, capped_by = target.men, "target"
    if lost > unit.men and not table:
        lost, capped_by = unit.men, "striker"
    return Strike(
        unit=unit.name,
        target=target.name,
        roll=roll,
        modifiers=added,
        total=total,
        power=unit.power,
        target_power=target.power,
        house_table=table is None,
        row=cell.row,
        column=cell.column,
        cell=cell.value,
        starting_men=target.profile.men,
        factors=factors,
        capped_by=capped_by,
        lost=lost,
        left=target.men - lost,
    )
