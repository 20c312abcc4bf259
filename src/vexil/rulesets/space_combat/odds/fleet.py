"""One side's ships in many trials at once. Arrays that change are [ship, trial] or [line, trial]."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vexil.tabletop.monte_carlo import Array

from ..rules.gunnery import hit_force, meets_shield, to_hit
from ..setup.models import CATEGORIES, WeaponLine
from ..setup.options import BattleOptions
from ..state import Battle, Ship
from .prospects import SideCondition

# Takes the weapons that fire and the faces that hit, both [line, trial], and each line's most weapons.
Roller = Callable[[Array, Array, Array], Array]


class _Kind(NamedTuple):
    """A kind of hit. Kinds sort in the order that hits land (S8), and a `solid` one is not ion."""

    solid: bool
    force: int
    meets_shield: bool


@dataclass(frozen=True)
class Phase:
    """The weapon lines of a fleet that fire in one phase."""

    lines: slice
    owners: Array
    counts: Array
    # [line, enemy]: how many of the die's faces hit.
    faces: Array
    # Each kind of hit: the lines that may deal it, and [line, enemy] where they do, unless everywhere.
    kinds: list[tuple[_Kind, Array, Array | None]]


class Fleet:
    """One side's ships and weapons, as arrays with a column for each trial.

    Ships are kept costliest first, so that S14's target is the first that flies.
    """

    def __init__(self, battle: Battle, side: str, options: BattleOptions) -> None:
        ships, enemies = (_by_cost(battle, each) for each in (side, battle.other(side)))
        entered = {name: place for place, name in enumerate(battle.ships)}
        self.entered = [entered[ship.name] for ship in ships]
        self._ranks = np.arange(len(ships), 0, -1, dtype=np.int16)[:, None]
        self._willing = np.array([ship.player not in battle.conceded for ship in ships])

        aboard = [(owner, place, each) for owner, ship in enumerate(ships) for place, each in ship.armament()]
        aboard.sort(key=lambda each: (CATEGORIES.index(each[2].line.category), -each[2].working))
        batteries = [battery for _owner, _place, battery in aboard]
        owners = np.array([owner for owner, _place, _battery in aboard], np.intp)
        # A last line that never works pads the tables below.
        self._force = np.array([*(battery.line.force for battery in batteries), 1])
        self._category = np.array([*(CATEGORIES.index(each.line.category) for each in batteries), 0])
        self._solid = np.array([*(not battery.line.ion for battery in batteries), False])
        self.has_ions = any(battery.line.ion for battery in batteries)
        # [rank, ship]: each ship's lines in the order that ions short them (S11).
        self._lines = np.full((max(np.bincount(owners, minlength=1).max(), 1), len(ships)), len(aboard))
        taken = [0] * len(ships)
        for line in sorted(range(len(aboard)), key=lambda line: (-self._force[line], aboard[line][1])):
            self._lines[taken[owners[line]], owners[line]] = line
            taken[owners[line]] += 1

        faces = np.array(
            [[7 - to_hit(ship.profile, enemy.profile, options) for enemy in enemies] for ship in ships],
            np.uint8,
        )
        working = np.array([*(battery.working for battery in batteries), 0], np.int16)
        bounds = np.searchsorted(self._category[:-1], range(4)).tolist()
        self.phases = [
            Phase(
                lines,
                owners[lines],
                working[lines],
                faces[owners[lines]],
                _kinds([battery.line for battery in batteries[lines]], enemies),
            )
            for lines in map(slice, bounds, bounds[1:])
        ]
        self._stocked = [line for line, battery in enumerate(batteries) if battery.stock is not None]

        self.shield = np.array([[ship.shield] for ship in ships], np.int32)
        self.hull = np.array([[ship.hull if ship.flying else 0] for ship in ships], np.int32)
        self.working = working[:, None]
        self.stock = np.array([batteries[line].stock for line in self._stocked], np.int32)[:, None]

    def only(self, trials: Array) -> Fleet:
        """A copy that holds these trials."""
        kept = copy(self)
        kept.shield, kept.hull, kept.working, kept.stock = (
            each.take(trials, axis=1) for each in self.state()
        )
        return kept

    def state(self) -> tuple[Array, ...]:
        return self.shield, self.hull, self.working, self.stock

    def armed(self) -> tuple[Array, Array]:
        """Two arrays of [ship, trial]: whether it has a working weapon, and whether it has one that is not
        ion.
        """
        working = (self.working > 0)[self._lines]
        flying = self.hull > 0
        armed = working.any(axis=0) & flying
        if not self.has_ions:
            return armed, armed
        return armed, (working & self._solid[self._lines, None]).any(axis=0) & flying

    def condition(self) -> SideCondition:
        flying, (armed, solid) = self.hull > 0, self.armed()
        ships = flying, armed, solid, flying[self._willing]
        return SideCondition(*(np.logical_or.reduce(each) for each in ships))

    def costliest(self, among: Array) -> Array:
        """In each trial, the index of the costliest of these ships. Where there is none, the last ship's."""
        first: Array = len(among) - np.maximum((among * self._ranks).max(axis=0), 1).astype(np.intp)
        return first

    def launch(self) -> None:
        """S9, S3: missiles spend their stock, and the working count is cut to what is left."""
        if self._stocked:
            self.stock -= self.working[self._stocked]
            self.working[self._stocked] = np.minimum(self.working[self._stocked], self.stock)

    def take_fire(self, phase: Phase, firing: Array, target: Array, trials: Array, roll: Roller) -> None:
        """S5, S8, S10: rolls these enemy weapons at one ship in each trial, and applies the hits."""
        hits = roll(firing, phase.faces.take(target, axis=1), phase.counts)
        cells = target * self.hull.shape[1] + trials
        shield = self.shield.take(cells).astype(np.int64)
        damage, pool = np.zeros_like(shield), np.zeros_like(shield)
        for kind, lines, against in phase.kinds:
            dealt = hits[lines] if against is None else hits[lines] * against.take(target, axis=1)
            count = dealt.sum(axis=0, dtype=np.uint16).astype(np.int64)
            if kind.meets_shield:
                points = 1 if kind.solid else kind.force
                spent = np.minimum(count, shield if points == 1 else (shield + (points - 1)) // points)
                shield = shield - spent if points == 1 else np.maximum(shield - spent * points, 0)
                count -= spent
            total = damage if kind.solid else pool
            total += count * kind.force
        self.shield.ravel()[cells] = shield
        self.hull.ravel()[cells] = np.maximum(self.hull.take(cells) - damage, 0)
        struck = np.flatnonzero(pool)
        if len(struck):
            self._short(pool[struck], target[struck], trials[struck])

    def _short(self, pool: Array, target: Array, trials: Array) -> None:
        """S11: disables weapons of the category with the most working force, the strongest first."""
        lines = self._lines.take(target, axis=1)
        cells = lines * self.working.shape[1] + trials
        working, force, category = self.working.take(cells), self._force[lines], self._category[lines]
        light, heavy, missile = ((working * force * (category == each)).sum(axis=0) for each in range(3))
        against = np.where(light >= np.maximum(heavy, missile), 0, np.where(heavy >= missile, 1, 2))
        exposed = working * (category == against)
        for rank in range(len(lines)):
            shorted = np.minimum(exposed[rank], pool // force[rank])
            working[rank] -= shorted
            pool -= shorted * force[rank]
        self.working.ravel()[cells] = working


def _by_cost(battle: Battle, side: str) -> list[Ship]:
    return sorted(
        (ship for ship in battle.ships.values() if ship.side == side), key=lambda s: -s.profile.cost
    )


def _kinds(lines: list[WeaponLine], enemies: list[Ship]) -> list[tuple[_Kind, Array, Array | None]]:
    alike: dict[tuple[str, bool], list[int]] = defaultdict(list)
    by_shield: dict[bool, list[int]] = defaultdict(list)
    for place, enemy in enumerate(enemies):
        by_shield[enemy.profile.shield_stops_missiles].append(place)
        alike[enemy.profile.type, enemy.profile.shield_stops_missiles].append(place)
    dealers: dict[_Kind, dict[int, Array]] = defaultdict(
        lambda: defaultdict(lambda: np.zeros(len(enemies), bool))
    )
    for number, line in enumerate(lines):
        for places in alike.values() if line.versus else by_shield.values():
            profile = enemies[places[0]].profile
            kind = _Kind(not line.ion, hit_force(line, profile), meets_shield(line, profile))
            # Unlike a solid hit, an ion hit of no force does nothing at all.
            if kind.solid or kind.force:
                dealers[kind][number][places] = True
    tables = [
        (kind, np.array(list(rows)), np.array(list(rows.values()))) for kind, rows in sorted(dealers.items())
    ]
    return [(kind, numbers, None if table.all() else table) for kind, numbers, table in tables]
