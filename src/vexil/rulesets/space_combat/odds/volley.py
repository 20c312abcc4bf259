"""S5 to S11 as exact chances: what a set of shots does to one ship."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from vexil.kernel import Effort, Estimate
from vexil.tabletop.monte_carlo import Means, OutOfTime, Spread, batches, mean, share

from ..rules.gunnery import hit_force, meets_shield, to_hit
from ..setup.models import CATEGORIES, Category, WeaponLine
from ..setup.options import BattleOptions
from ..state import Ship

# Steps of arithmetic that one exact volley may take: about a fifth of a second.
VOLLEY_STEPS = 300_000
_SAMPLED_VOLLEYS = 2000


class TooBig(Exception):
    """The exact answer would take more than its budget."""


@dataclass
class Budget:
    steps: float

    def spend(self, steps: float) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooBig


class Shot(NamedTuple):
    """One weapon's shot at one target. Shots sort in the order that their hits land (S7, S8)."""

    phase: int
    solid: bool
    force: int
    meets_shield: bool
    # How many of the die's six faces hit.
    faces: int
    # The place in CATEGORIES of what its ions go against, or -1 for the strongest.
    ion_at: int


class Condition(NamedTuple):
    shield: int
    damage: int
    working: tuple[int, ...]


Salvo = Counter[Shot]
Chances = dict[Condition, float]
# Takes the number of shots and the faces that hit; gives each number of hits with its chance.
Hits = Callable[[int, int], Sequence[tuple[int, float]]]


def shot(
    ship: Ship, line: WeaponLine, target: Ship, options: BattleOptions, ion_at: Category | None = None
) -> Shot:
    return Shot(
        CATEGORIES.index(line.category),
        not line.ion,
        hit_force(line, target.profile),
        meets_shield(line, target.profile),
        7 - to_hit(ship.profile, target.profile, options),
        CATEGORIES.index(ion_at) if ion_at and line.ion else -1,
    )


def salvo(ship: Ship, target: Ship, options: BattleOptions, category: Category | None = None) -> Salvo:
    shots: Salvo = Counter()
    for _place, battery in ship.armament(category):
        shots[shot(ship, battery.line, target, options)] += battery.working
    return shots


@lru_cache(maxsize=256)
def binomial(shots: int, faces: int) -> Sequence[tuple[int, float]]:
    every = 6**shots
    ways = (
        (hits, comb(shots, hits) * faces**hits * (6 - faces) ** (shots - hits)) for hits in range(shots + 1)
    )
    return [(hits, count / every) for hits, count in ways if count]


class Target:
    """A ship under fire. Damage is counted up to the hull that it has now."""

    def __init__(self, ship: Ship, budget: Budget, hits: Hits = binomial) -> None:
        self.hull = ship.hull
        self.fresh = Condition(ship.shield, 0, tuple(battery.working for battery in ship.batteries))
        self._budget, self._hits = budget, hits
        lines = [
            (place, CATEGORIES.index(battery.line.category), battery.line.force)
            for place, battery in enumerate(ship.batteries)
        ]
        self._strongest_first = sorted(lines, key=lambda line: -line[2])

    def take(self, chances: Chances, shots: Salvo, phases: Iterable[int] = range(3)) -> Chances:
        for phase in phases:
            firing = sorted(each for each in shots.items() if each[0].phase == phase and each[1])
            if ions := [each for each in firing if not each[0].solid]:
                chances = self._ions(chances, ions)
            for kind, count in firing[len(ions) :]:
                chances = self._solid(chances, kind, count)
        return chances

    def _rolls(self, states: int, kind: Shot, count: int) -> Sequence[tuple[int, float]]:
        # Working out the chances of many dice takes long too.
        self._budget.spend((states + count // 20) * (count + 1))
        return self._hits(count, kind.faces)

    def _solid(self, chances: Chances, kind: Shot, count: int) -> Chances:
        """The chances after `count` shots that are not ion.

        S8: a shield point cancels a whole hit. S13: excess damage is lost.
        """
        after: Chances = defaultdict(float)
        rolls = self._rolls(len(chances), kind, count)
        for condition, chance in chances.items():
            shield, damage, working = condition
            if damage == self.hull:
                after[condition] += chance
                continue
            for hits, likelihood in rolls:
                held = min(hits, shield) if kind.meets_shield else 0
                taken = min(damage + (hits - held) * kind.force, self.hull)
                after[Condition(shield - held, taken, working)] += chance * likelihood
        return after

    def _ions(self, chances: Chances, ions: list[tuple[Shot, int]]) -> Chances:
        after: Chances = defaultdict(float)
        known: dict[tuple[int, tuple[int, ...]], dict[tuple[int, tuple[int, ...]], float]] = {}
        for condition, chance in chances.items():
            shield, damage, working = condition
            if damage == self.hull:
                after[condition] += chance
                continue
            if (shield, working) not in known:
                known[shield, working] = self._drain_and_short(shield, working, ions)
            self._budget.spend(len(known[shield, working]))
            for (left, still_working), likelihood in known[shield, working].items():
                after[Condition(left, damage, still_working)] += chance * likelihood
        return after

    def _drain_and_short(
        self, shield: int, working: tuple[int, ...], ions: list[tuple[Shot, int]]
    ) -> dict[tuple[int, tuple[int, ...]], float]:
        """The chance of each shield and set of working weapons after these ion shots.

        S10: an ion hit that meets a shield is spent on it. S11: the others are pooled against weapons.
        """
        force = [0, 0, 0]
        for place, category, each in self._strongest_first:
            force[category] += working[place] * each
        strongest = force.index(max(force))
        aimed = [
            (kind.force, kind.ion_at if kind.ion_at >= 0 and force[kind.ion_at] else strongest, kind, count)
            for kind, count in ions
            if kind.force
        ]
        pooled: dict[tuple[int, tuple[int, ...]], float] = {(shield, (0, 0, 0)): 1.0}
        for points, against, kind, count in sorted(aimed):
            before, pooled = pooled, defaultdict(float)
            rolls = self._rolls(2 * len(before), kind, count)
            for (left, pools), chance in before.items():
                for hits, likelihood in rolls:
                    spent = min(hits, -(-left // points)) if kind.meets_shield else 0
                    pool = min(pools[against] + (hits - spent) * points, force[against])
                    grown = (*pools[:against], pool, *pools[against + 1 :])
                    pooled[max(left - spent * points, 0), grown] += chance * likelihood
        self._budget.spend(len(pooled) * len(working))
        after: dict[tuple[int, tuple[int, ...]], float] = defaultdict(float)
        for (left, pools), chance in pooled.items():
            after[left, self._short(working, list(pools))] += chance
        return after

    def _short(self, working: tuple[int, ...], pools: list[int]) -> tuple[int, ...]:
        left = list(working)
        for place, category, force in self._strongest_first:
            shorted = min(left[place], pools[category] // force)
            left[place] -= shorted
            pools[category] -= shorted * force
        return tuple(left)


@dataclass(frozen=True)
class Harm:
    """What a volley does to its target, if nobody else fires."""

    destroyed: Estimate
    # The chance of each number of hull points lost, and of weapons shorted.
    damage: dict[int, float]
    shorts: dict[int, float]
    # Means: shield points lost, and weapons shorted.
    drained: Estimate
    shorted: Estimate
    trials: int | None

    @property
    def mean_damage(self) -> float:
        return mean(self.damage)


def exact_harm(shots: Salvo, ship: Ship, budget: Budget) -> Harm:
    target = Target(ship, budget)
    damage: dict[int, float] = defaultdict(float)
    shorts: dict[int, float] = defaultdict(float)
    drained, working = 0.0, ship.working()
    for end, chance in target.take({target.fresh: 1.0}, shots).items():
        for chances, lost in ((damage, end.damage), (shorts, working - sum(end.working))):
            chances[lost] = min(chances[lost] + chance, 1)
        drained += chance * (ship.shield - end.shield)
    destroyed = Estimate(damage.get(ship.hull, 0.0))
    return Harm(
        destroyed, dict(sorted(damage.items())), shorts, Estimate(drained), Estimate(mean(shorts)), None
    )


def harm(shots: Salvo, ship: Ship, effort: Effort) -> Harm:
    """What these shots do to a ship: exact within `VOLLEY_STEPS`, and simulated past them."""
    if not effort.simulate and not effort.out_of_time():
        try:
            return exact_harm(shots, ship, Budget(VOLLEY_STEPS))
        except TooBig:
            pass
    return _simulated_harm(shots, ship, replace(effort, trials=effort.trials or _SAMPLED_VOLLEYS))


def _simulated_harm(shots: Salvo, ship: Ship, effort: Effort) -> Harm:
    def play(count: int, rng: np.random.Generator) -> list[Condition]:
        target = Target(ship, Budget(np.inf), lambda n, faces: [(int(rng.binomial(n, faces / 6)), 1.0)])
        ends: list[Condition] = []
        for _trial in range(count):
            if effort.out_of_time():
                raise OutOfTime
            ends += target.take({target.fresh: 1.0}, shots)
        return ends

    damage, shorts, losses, working = Spread(), Spread(), Means(), ship.working()
    for ends in batches(effort, 1000 * len(shots), play):
        damage.add(np.array([end.damage for end in ends]))
        lost = np.array([(ship.shield - end.shield, working - sum(end.working)) for end in ends]).T
        losses.add(lost)
        shorts.add(lost[1])
    drained, shorted = losses.estimates()
    destroyed = share(damage.counts[ship.hull], losses.trials)
    return Harm(destroyed, damage.chances(), shorts.chances(), drained, shorted, losses.trials)
