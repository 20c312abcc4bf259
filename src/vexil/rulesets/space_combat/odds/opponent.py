"""The computer's orders: silence as much enemy fire as one round can.

An enemy is worth the harm that it does in a round. Guns go where they remove the most of that worth, with a
premium on a kill, which gathers them on one ship until it is likely to die and then moves the rest on.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import erf, sqrt
from typing import NamedTuple

from vexil.kernel import Suggestion

from ..events.lifecycle import Targets
from ..rules.gunnery import hit_force, meets_shield, to_hit
from ..rules.targeting import Fire, order_in_force
from ..setup.models import Category, WeaponLine
from ..state import BattleScene, Ship

_KILL_PREMIUM = 0.5
# So that a large battle is planned in time that grows with its size, not with its square.
_SHORTLIST, _SAMPLE, _MOST_SINGLE_MISSILES, _MOST_GUNS_TO_REFINE = 8, 8, 12, 120


class _Fire(NamedTuple):
    """The fire aimed at one ship, as means and variances, which add up over shooters.

    A piercing hit is one that ignores shields.
    """

    hits: float = 0
    damage: float = 0
    piercing: float = 0
    variance: float = 0
    ions: float = 0
    piercing_ions: float = 0

    def plus(self, other: _Fire, times: int = 1) -> _Fire:
        return _Fire(*(a + times * b for a, b in zip(self, other, strict=True)))


@dataclass(eq=False)
class _Gun:
    """Weapons that share one target: a ship's light or heavy weapons, or some missiles of one line."""

    ship: Ship
    category: Category
    lines: list[tuple[WeaponLine, int]]
    target: str | None = None


class _Plan:
    def __init__(self, scene: BattleScene, side: str) -> None:
        self.scene = scene
        friends, enemies = scene.state.flying(side), scene.state.flying(scene.state.other(side))
        self.enemies = {enemy.name: enemy for enemy in enemies}
        self.taken = dict.fromkeys(self.enemies, _Fire())
        self._fires: dict[tuple[_Gun, str], _Fire] = {}
        solid = [each for ship in friends for _place, each in ship.armament() if not each.line.ion]
        weapons = sum(each.working for each in solid)
        self._usual_force = sum(each.working * each.line.force for each in solid) / weapons if solid else 1
        threats = {enemy.name: self._threat(enemy, friends) for enemy in enemies}
        # An unarmed ship must still be destroyed in the end.
        floor = max(threats.values()) / 50 + 1e-6
        self._worth = {name: threat + floor for name, threat in threats.items()}
        self._forces = {
            enemy.name: [each.line.force * each.working for _place, each in enemy.armament()]
            for enemy in enemies
        }
        self.ranking = sorted(self.enemies, key=lambda name: -self._urgency(name, friends))

    def _fire(self, ship: Ship, lines: list[tuple[WeaponLine, int]], target: Ship) -> _Fire:
        chance = (7 - to_hit(ship.profile, target.profile, self.scene.options)) / 6
        total = _Fire()
        for line, count in lines:
            force, met = hit_force(line, target.profile), meets_shield(line, target.profile)
            if line.ion:
                one = _Fire(ions=chance * force) if met else _Fire(piercing_ions=chance * force)
            else:
                spread = chance * (1 - chance) * min(force, target.hull) ** 2
                mean = chance * min(force, target.hull)
                one = _Fire(chance, mean, 0, spread) if met else _Fire(0, 0, mean, spread)
            total = total.plus(one, count)
        return total

    def _power(self, ship: Ship, target: Ship) -> float:
        lines = [(each.line, each.working) for _place, each in ship.armament()]
        fire = self._fire(ship, lines, target)
        return fire.damage + fire.piercing + fire.ions + fire.piercing_ions

    def _threat(self, enemy: Ship, friends: list[Ship]) -> float:
        sample = friends[:: -(-len(friends) // _SAMPLE)]
        return sum(self._power(enemy, friend) for friend in sample) / len(sample)

    def _toughness(self, enemy: Ship) -> float:
        return enemy.hull + enemy.shield * self._usual_force

    def _urgency(self, name: str, friends: list[Ship]) -> float:
        enemy = self.enemies[name]
        power = sum(self._power(friend, enemy) for friend in friends[:: -(-len(friends) // _SAMPLE)])
        return self._worth[name] * power / self._toughness(enemy)

    def value(self, name: str, fire: _Fire) -> float:
        """The enemy fire that this removes from the battle, by a normal approximation."""
        enemy = self.enemies[name]
        shield = max(enemy.shield - fire.ions, 0)
        each = fire.damage / fire.hits if fire.hits > 1e-9 else 0
        margin = fire.damage - min(shield, fire.hits) * each + fire.piercing - enemy.hull
        deviation = sqrt(max(fire.variance, 1e-6))
        kill = (
            (1 + erf((margin + 0.5) / deviation / sqrt(2))) / 2 if fire.damage + fire.piercing > 1e-9 else 0
        )
        stripped = enemy.shield - max(shield - fire.hits, 0)
        worn = min((enemy.hull + margin + stripped * self._usual_force) / self._toughness(enemy), 1)
        shorting = max(fire.ions - enemy.shield, 0) + fire.piercing_ions
        # Some of a pool is always lost (S11).
        shorted = (
            0.8 * min(shorting, max(self._forces[name])) / sum(self._forces[name])
            if self._forces[name]
            else 0
        )
        removed = kill + (1 - kill) * (1 - _KILL_PREMIUM) * worn
        return self._worth[name] * (removed + (1 - removed) * shorted)

    def _at(self, gun: _Gun, name: str) -> _Fire:
        if (gun, name) not in self._fires:
            self._fires[gun, name] = self._fire(gun.ship, gun.lines, self.enemies[name])
        return self._fires[gun, name]

    def aim(self, gun: _Gun, name: str | None) -> None:
        if gun.target:
            self.taken[gun.target] = self.taken[gun.target].plus(self._at(gun, gun.target), -1)
        gun.target = name
        if name:
            self.taken[name] = self.taken[name].plus(self._at(gun, name))

    def aim_best(self, gun: _Gun, among: list[str]) -> None:
        self.aim(gun, None)

        def gain(name: str) -> float:
            return self.value(name, self.taken[name].plus(self._at(gun, name))) - self.value(
                name, self.taken[name]
            )

        self.aim(gun, max(among, key=gain))

    def doomed(self, name: str) -> bool:
        return self.value(name, self.taken[name]) > 0.9 * self._worth[name]

    def aim_all(self, guns: list[_Gun]) -> None:
        """Aims each gun where it gains most.

        Moving one gun at a time misses a kill that needs several, so it also starts from plans that mass
        them.
        """
        open_targets = list(self.ranking)
        for gun in guns:
            self.aim_best(gun, open_targets[:_SHORTLIST])
            if len(open_targets) > _SHORTLIST and gun.target and self.doomed(gun.target):
                open_targets.remove(gun.target)
        if len(guns) > _MOST_GUNS_TO_REFINE:
            return
        greedy = [gun.target for gun in guns]
        among = list(dict.fromkeys([*self.ranking[:_SHORTLIST], *filter(None, greedy)]))
        plans = []
        massed: list[list[str | None]] = [[name] * len(guns) for name in self.ranking[:3]]
        for start in [greedy, *massed]:
            for gun, name in zip(guns, start, strict=True):
                self.aim(gun, name)
            for gun in guns * 2:
                self.aim_best(gun, among)
            plans.append(
                (sum(self.value(*each) for each in self.taken.items()), [gun.target for gun in guns])
            )
        for gun, name in zip(guns, max(plans, key=lambda plan: plan[0])[1], strict=True):
            self.aim(gun, name)


def _guns(ship: Ship) -> Iterator[_Gun]:
    category: Category
    for category in ("light", "heavy"):
        if lines := [(each.line, each.working) for _place, each in ship.armament(category)]:
            yield _Gun(ship, category, lines)
    flight = -(-ship.working("missile") // _MOST_SINGLE_MISSILES)
    for _place, battery in ship.armament("missile"):
        for first in range(0, battery.working, flight):
            yield _Gun(ship, "missile", [(battery.line, min(flight, battery.working - first))])


def suggest(scene: BattleScene) -> Iterator[Suggestion]:
    """Suggests orders for the seat's ships that have none, or for all of them once each has one."""
    battle = scene.state
    own = [ship for ship in battle.flying() if ship.player == scene.seat and ship.armament()]
    if battle.ending or not own:
        return
    wanted = [ship for ship in own if ship.name not in battle.ordered] or own
    if not battle.enemies(own[0]):
        yield from (_order(ship, []) for ship in wanted)
        return
    plan = _Plan(scene, own[0].side)
    # Team-mates' orders are secret, so they are taken to follow the same plan.
    guns = {ship.name: list(_guns(ship)) for ship in battle.flying(own[0].side)}
    free, names = [], {ship.name for ship in wanted}
    for name, aboard in guns.items():
        if name not in names and (sealed := order_in_force(scene, battle.ships[name])):
            _aim_as_sealed(plan, aboard, sealed)
        else:
            free += aboard
    plan.aim_all(free)
    for ship in wanted:
        yield _order(ship, guns[ship.name])


def _aim_as_sealed(plan: _Plan, guns: list[_Gun], sealed: Targets) -> None:
    missiles = sealed.missiles or []
    for gun in guns:
        if gun.category == "missile":
            name, missiles = next(iter(missiles), None), missiles[gun.lines[0][1] :]
        else:
            name = sealed.gun_target(gun.category)
        plan.aim(gun, name if name in plan.enemies else None)


def _order(ship: Ship, guns: list[_Gun]) -> Suggestion:
    fields: dict[str, object] = {"ship": ship.name}
    fields |= {gun.category: gun.target for gun in guns if gun.category != "missile"}
    if missiles := [
        gun.target for gun in guns if gun.category == "missile" for _each in range(gun.lines[0][1])
    ]:
        fields["missiles"] = missiles
    return Suggestion(Fire.do, fields, Targets.model_validate(fields).wording())
