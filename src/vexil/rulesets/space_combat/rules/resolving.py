"""S7, S9, S12: a round, from the opening of its orders to its last missile."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby, islice

from vexil.kernel import CLOCK, Due, Event, Order, Refusal, _

from ..events.combat import (
    DefaultOrder,
    Launched,
    Overheated,
    PhaseBegan,
    Redirected,
    ShotsLost,
    Silenced,
    Volley,
)
from ..events.lifecycle import RoundBegan, RoundEnded, Standing, Targets
from ..setup.models import CATEGORIES, Category, WeaponLine
from ..state import BattleDesk, BattleScene, Ship
from ..wording import weapons
from .ending import end_after_round
from .gunnery import Hit, effectiveness, hit_force, ion_category, land, meets_shield, table_cell, to_hit
from .opening import window_is_open
from .targeting import costliest, default_targets, everything_at, removed_targets

_AN_INSTANT = timedelta(seconds=1)
_PAUSE_PER_ROUND_FOUGHT = timedelta(seconds=5)


class Resolve(Order):
    do = "resolve"
    rule = "S7"
    summary = _(
        "Opens the orders and fights the round. The referee may at any time; the clock does when it is due."
    )
    rolls = True

    def check_legal(self, scene: BattleScene) -> None:
        scene.require(CLOCK)
        if scene.seat == CLOCK:
            _check_due(scene)

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        battle = desk.state
        desk.touch("round")
        desk.clear_deadline("window")
        desk.rely_on("orders")
        desk.rely_on("fleets")
        desk.rely_on("concessions")
        fought = battle.round
        combatants = battle.flying()
        yield RoundBegan(round=fought)
        yield from _fight(desk)
        yield from end_after_round(desk)
        goes_on = battle.status == "fighting"
        if goes_on:
            desk.set_deadline("round", timedelta(hours=desk.options.round_hours))
        yield RoundEnded(
            round=fought, standings=[_standing(ship) for ship in combatants], next_round=fought + goes_on
        )


def _check_due(scene: BattleScene) -> None:
    if window_is_open(scene):
        raise Refusal("S2", _("Round 1 waits for the reinforcement window to close."))
    waiting = [ship.name for ship in scene.state.unordered()]
    if waiting and not scene.is_past("round", timedelta(hours=scene.options.grace_hours)):
        raise Refusal("S14", _("The round still waits for {ships}.", ships=waiting))


def due(scene: BattleScene) -> Iterator[Due]:
    """S14: when the server's clock resolves the round."""
    moments = [scene.now]
    if window := scene.deadline("window"):
        moments.append(window + _AN_INSTANT)
    # Where dice are rolled by hand, the clock leaves the referee time to roll them.
    if (scene.state.unordered() or scene.options.hand_dice) and (deadline := scene.deadline("round")):
        moments.append(deadline + timedelta(hours=scene.options.grace_hours) + _AN_INSTANT)
    # With its hours at 0, a battle that nobody plays would keep the server busy: it slows down instead.
    if not scene.state.ordered and (deadline := scene.deadline("round")):
        began = deadline - timedelta(hours=scene.options.round_hours)
        moments.append(began + (scene.state.round - 1) * _PAUSE_PER_ROUND_FOUGHT)
    yield Due(max(moments), Resolve.do)


@dataclass
class _Shots:
    """Weapons of one line that fire at one ship."""

    ship: Ship
    line: WeaponLine
    count: int
    target: Ship
    ion_at: Category | None


@dataclass
class _Plan:
    """What a ship will fire. It is fixed at the round's start, so weapons shorted since still fire (S12)."""

    ship: Ship
    targets: Targets
    ready: list[tuple[WeaponLine, int]]
    missiles_named: bool


def _fight(desk: BattleDesk) -> Iterator[Event]:
    battle = desk.state
    plans = []
    defaults = default_targets(battle)
    for ship in battle.flying():
        if ship.name in battle.ordered:
            targets = desk.unseal(ship.name, Targets)
            if (gone := removed_targets(battle, ship, targets)) and (
                target := defaults[ship.side, ship.all_ion]
            ):
                targets = targets.redirected(gone, target.name)
                yield Redirected(ship=ship.name, removed=gone, target=target.name)
        elif ship.armament() and (target := defaults[ship.side, ship.all_ion]):
            targets = everything_at(ship, target)
            yield DefaultOrder(ship=ship.name, target=target.name)
        else:
            continue
        ready = [(battery.line, battery.working) for _place, battery in ship.armament()]
        plans.append(
            _Plan(ship, targets, ready, ship.name in battle.ordered and targets.missiles is not None)
        )

    launched: dict[str, list[_Shots]] = defaultdict(list)
    for plan in plans:
        yield from _launch(desk, plan, launched[plan.ship.name])
    yield from _gun_phase(desk, plans, "light")
    yield from _gun_phase(desk, plans, "heavy")
    yield from _missile_phase(desk, plans, launched)


def _launch(desk: BattleDesk, plan: _Plan, launched: list[_Shots]) -> Iterator[Event]:
    """S9: launches the ship's missiles into `launched`. They spend their stock before any gun fires."""
    names = iter(plan.targets.missiles or ())
    for place, battery in plan.ship.armament("missile"):
        aimed = [name for name in islice(names, battery.working) if name]
        for name, run in groupby(aimed):
            launched.append(
                _Shots(plan.ship, battery.line, len(list(run)), desk.state.ships[name], plan.targets.ion_at)
            )
        if aimed:
            stock = None if battery.stock is None else battery.stock - len(aimed)
            working = battery.working if stock is None else min(battery.working, stock)
            yield Launched(ship=plan.ship.name, line=place, count=len(aimed), stock=stock, working=working)


def _lines_at(plan: _Plan, category: Category, target: Ship) -> list[_Shots]:
    return [
        _Shots(plan.ship, line, count, target, plan.targets.ion_at)
        for line, count in plan.ready
        if line.category == category
    ]


def _gun_phase(desk: BattleDesk, plans: list[_Plan], category: Category) -> Iterator[Event]:
    """S7: fires the light or the heavy weapons of each ship that was not destroyed in an earlier phase."""
    shots: list[_Shots] = []
    notes: list[Event] = []
    for plan in plans:
        name = plan.targets.gun_target(category)
        lines = _lines_at(plan, category, desk.state.ships[name]) if name else []
        if plan.ship.flying:
            shots += lines
        elif lines:
            notes.append(Silenced(ship=plan.ship.name))
    yield from _phase(desk, category, notes, shots)


def _missile_phase(
    desk: BattleDesk, plans: list[_Plan], launched: dict[str, list[_Shots]]
) -> Iterator[Event]:
    """S9: lands the missiles.

    A destroyed ship whose order named none fires them all at the costliest enemy.
    """
    battle = desk.state
    costliest_enemy = {side: costliest(battle.flying(battle.other(side))) for side in battle.sides}
    shots: list[_Shots] = []
    notes: list[Event] = []
    for plan in plans:
        if plan.ship.flying or plan.missiles_named:
            shots += launched[plan.ship.name]
        elif (target := costliest_enemy[plan.ship.side]) and (lines := _lines_at(plan, "missile", target)):
            notes.append(
                Overheated(ship=plan.ship.name, count=sum(each.count for each in lines), target=target.name)
            )
            shots += lines
    yield from _phase(desk, "missile", notes, shots)


def _phase(desk: BattleDesk, category: Category, notes: list[Event], shots: list[_Shots]) -> Iterator[Event]:
    """S7: every volley is rolled before any hit lands, so a ship destroyed in a phase still fires in it."""
    if not notes and not shots:
        return
    yield PhaseBegan(category=category)
    yield from notes
    hits: dict[str, list[Hit]] = defaultdict(list)
    for each in shots:
        if not each.target.flying:
            yield ShotsLost(ship=each.ship.name, count=each.count, target=each.target.name)
            continue
        volley = _volley(desk, each)
        yield volley
        against = ion_category(each.ion_at, each.target) if each.line.ion else None
        hit = Hit(volley.hit_force, each.line.ion, meets_shield(each.line, each.target.profile), against)
        hits[each.target.name] += [hit] * volley.hits
    for name, taken in hits.items():
        yield from land(taken, desk.state.ships[name])


def _volley(desk: BattleDesk, shots: _Shots) -> Volley:
    shooter, target, line = shots.ship.profile, shots.target.profile, shots.line
    need = to_hit(shooter, target, desk.options)
    label = _(
        "{ship} firing {weapons} at {target}",
        ship=shooter.name,
        weapons=weapons(shots.count, line.category, line.force, line.ion, line.name),
        target=target.name,
    )
    roll = desk.roll(label, shots.count)
    return Volley(
        ship=shooter.name,
        target=target.name,
        category=line.category,
        weapon=line.name,
        ion=line.ion,
        force=line.force,
        agility=shooter.agility,
        target_agility=target.agility,
        need=need,
        overridden=table_cell(shooter, target, desk.options) is not None,
        roll=roll,
        hits=sum(face >= need for face in roll.faces),
        target_type=target.type,
        factor=effectiveness(line, target),
        hit_force=hit_force(line, target),
    )


def _standing(ship: Ship) -> Standing:
    light, heavy, missile = (ship.working(category) for category in CATEGORIES)
    return Standing(
        ship=ship.name,
        shield=ship.shield,
        hull=ship.hull,
        working=(light, heavy, missile),
        status=ship.status,
    )
