"""The units of many simulated battles, as arrays of [slot, trial]. Both armies have as many slots."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from fractions import Fraction
from math import prod

import numpy as np

from vexil.tabletop.monte_carlo import Array

from ..rules.fighting import TACTICS
from ..setup.options import BattleOptions
from ..setup.tables import HOUSE_DIE, HOUSE_GAPS, HOUSE_LOSSES, HOUSE_TOTALS, RallyTable
from ..state import Battle, Hour, Unit

CONDITIONS = ("steady", "disorganised", "routed", "fled", "destroyed")
STEADY, DISORGANISED, ROUTED, FLED, DESTROYED = range(5)
_LONG_AGO = -1000


def at_dawn(battle: Battle, options: BattleOptions) -> Battle:
    """M3: at night, the battle as the next day will find it."""
    if battle.status != "night":
        return battle
    units = {
        name: replace(unit, state="steady")
        if unit.state == "disorganised" and options.night_steadies
        else unit
        for name, unit in battle.units.items()
    }
    return replace(battle, units=units, day=battle.day + 1, turn=1, status="fighting", hour=Hour())


def size_bonus(units: Array | int) -> Array:
    """M4: what an army's number of units adds to its initiative. A small army is quicker."""
    bonus: Array = np.array([2, 0, -2, -5], np.int32)[np.searchsorted([5, 11, 21], units, side="right")]
    return bonus


class Field:
    def __init__(self, battle: Battle, options: BattleOptions) -> None:
        armies = [[unit for unit in battle.units.values() if unit.army == army] for army in battle.armies]
        self.size = max(map(len, armies))
        self.slots = {
            unit.name: side * self.size + place
            for side, units in enumerate(armies)
            for place, unit in enumerate(units)
        }
        self._battle, self._options = battle, options
        column, morale, rally = self.column, options.morale_table, options.rally_table
        self._strategy = np.array([[army.strategy] for army in battle.armies.values()], np.int32)
        self._power_a_man = column(lambda unit: unit.power_a_man)
        self._starting = column(lambda unit: unit.profile.men)
        self._initiative = column(lambda unit: unit.profile.initiative)
        self._led = column(lambda unit: unit.leader is not None) > 0
        self._holds = column(lambda unit: getattr(morale, unit.morale)[0])
        self._wavers = column(lambda unit: getattr(morale, unit.morale)[1])
        self._disorder_need = column(lambda unit: _rally_need(unit, rally, routed=False))
        self._rout_need = column(lambda unit: _rally_need(unit, rally, routed=True) + options.rout_penalty)
        self.strongest = max(unit.power for unit in battle.units.values())

        self.men = column(lambda unit: unit.men)
        self.state: Array = column(lambda unit: CONDITIONS.index(unit.state), DESTROYED).astype(np.int8)
        self._tested_at = column(lambda unit: unit.tested_at)
        self._tried_in_rout: Array = column(lambda unit: unit.tried_in_rout) > 0
        self._fell: Array = column(
            lambda unit: unit.fell[1] if unit.fell and unit.fell[0] == battle.day else _LONG_AGO
        ).astype(np.int16)

    def column(self, value: Callable[[Unit], int], padding: int = 0) -> Array:
        values = np.full((2 * self.size, 1), padding, np.int32)
        values[list(self.slots.values()), 0] = [value(self._battle.units[name]) for name in self.slots]
        return values

    def only(self, trials: Array) -> Field:
        """A copy that holds these trials."""
        kept = copy(self)
        kept.men, kept.state, kept._tested_at, kept._tried_in_rout, kept._fell = (
            each.take(trials, axis=1)
            for each in (self.men, self.state, self._tested_at, self._tried_in_rout, self._fell)
        )
        return kept

    def by_army(self, values: Array) -> Array:
        return values.reshape(2, self.size, -1)

    @property
    def power(self) -> Array:
        power: Array = self.men * self._power_a_man
        return power

    def initiative(self, rolled: Mapping[str, int], rng: np.random.Generator) -> Array:
        """M4: each unit's initiative.

        `rolled` has the generals' totals, if the real hour has them already.
        """
        if rolled:
            generals = np.array([[rolled[army]] for army in self._battle.armies], np.int32)
        else:
            units = self.by_army(self.state <= ROUTED).sum(axis=1)
            generals = _roll(rng, 10, units.shape) + self._strategy + size_bonus(units)
        lost = (self.state == DISORGANISED) * np.int8(2) + (self.state == ROUTED) * np.int8(10)
        initiative: Array = generals.repeat(self.size, axis=0) + self._initiative - lost
        return initiative

    def tactics(self) -> Array:
        """M7: what this hour's Tactics results add."""
        results = {name: each.part.tactics for name, each in self._battle.characters.items()}
        return self.column(lambda unit: TACTICS[results.get(unit.led_by or "") or "failure"])

    def fight(
        self,
        foes: Array,
        initiative: Array,
        bonus: Array,
        factors: Mapping[str, Mapping[str, float]],
        rng: np.random.Generator,
    ) -> Array:
        """M7, M8: applies each unit's losses, and returns which units had any.

        `foes` has the slot of each unit's enemy, or its own slot if it has none.
        """
        cells = foes * foes.shape[1] + np.arange(foes.shape[1])
        table, power = self._options.loss_table, self.power
        own_total = _roll(rng, table.die if table else HOUSE_DIE, foes.shape) + bonus
        own_total += np.int8(5) * self._led - np.int8(5) * (self.state == DISORGANISED)
        # From here on, each row is about the strike that the unit takes.
        total = own_total.take(cells) + np.int8(5) * (initiative.take(cells) > initiative)
        total += np.int8(5) * (self.state == DISORGANISED) + np.int8(15) * (self.state == ROUTED)
        if table:
            rows = np.searchsorted(table.totals, total, side="right")
            columns = np.searchsorted(table.gaps, power.take(cells) - power, side="right")
            exact, parts = np.array(table.men)[rows, columns], 1
        else:
            exact, parts = _house_cells(total, power.take(cells), power) * self._starting, 100
        if factors:
            scales = {
                name: prod(map(Fraction, factors.get(name, {}).values()), start=Fraction(1))
                for name in self.slots
            }
            exact = exact.astype(np.int64) * self.column(lambda unit: scales[unit.name].numerator)
            lost = -(-exact // (parts * self.column(lambda unit: scales[unit.name].denominator, 1)))
        else:
            lost = (exact + (parts - 1)) // parts
        lost = np.minimum(lost, self.men if table else np.minimum(self.men, self.men.take(cells)))
        engaged = foes != np.arange(len(foes))[:, None]
        lost *= engaged & (self.state.take(cells) <= DISORGANISED) & (self.state <= ROUTED)
        self.men -= lost
        bloodied: Array = lost > 0
        return bloodied

    def test_morale(self, bloodied: Array, turn: int, rng: np.random.Generator) -> None:
        """M9: tests the units that have just fallen to half their men. A test never improves a state."""
        self.state = np.maximum(self.state, (self.men == 0) * np.int8(DESTROYED))
        tests = bloodied & (self.state <= DISORGANISED) & (2 * self.men <= self._tested_at)
        table = self._options.morale_table
        roll = table.counted(_roll(rng, table.die, tests.shape))
        routs = tests & (roll > self._wavers)
        self.state = np.maximum(self.state, (tests & (roll > self._holds)).view(np.int8) + routs)
        self._tested_at += tests * (self.men - self._tested_at)
        self._fell += routs * (turn - self._fell)

    def rally(self, tried: Mapping[str, bool], rng: np.random.Generator) -> None:
        """M10: rolls a rally for every unit that may try one."""
        routed = self.state == ROUTED
        tried_this_hour = self.column(lambda unit: unit.name in tried) > 0
        tries = (
            (routed | (self.state == DISORGANISED)) & (self._led & ~tried_this_hour) & ~self._tried_in_rout
        )
        roll = _roll(rng, self._options.rally_table.die, tries.shape)
        need = np.where(routed, self._rout_need, self._disorder_need)
        rallied = tries & (roll - (4 * self.men < self._starting) >= need)
        self._tried_in_rout |= tries & routed & ~rallied
        self.state *= ~rallied

    def end_turn(self, turn: int) -> Array:
        """M10, M13: units routed too long flee. Returns whether each army still has a unit standing."""
        late = (self._fell <= turn - self._options.rout_hours) | (turn >= self._options.day_hours)
        self.state += (self.state == ROUTED) & late
        standing: Array = np.logical_or.reduce(self.by_army(self.state <= DISORGANISED), axis=1)
        return standing


def _rally_need(unit: Unit, table: RallyTable, *, routed: bool) -> int:
    """M10: the die face that rallies the unit: the table's total, less the leader's Command."""
    need = table.need(unit.morale, routed=routed)
    return table.die + 1 if need is None else need - (unit.leader.command if unit.leader else 0)


def _roll(rng: np.random.Generator, sides: int, shape: tuple[int, ...]) -> Array:
    return rng.integers(1, sides + 1, shape, np.int16)


def _house_cells(total: Array, power: Array, against: Array) -> Array:
    """M8: the cells of the default loss table. The gap is in percent of the weaker power, unrounded."""
    gap, weaker = 100 * np.abs(power - against).astype(np.int64), np.minimum(power, against).astype(np.int64)
    steps = sum((gap >= least * weaker).view(np.int8) for least in HOUSE_GAPS)
    row = sum((total >= least).view(np.int8) for least in HOUSE_TOTALS)
    column = len(HOUSE_GAPS) + steps * (2 * (power > against).view(np.int8) - 1)
    cells: Array = np.array(HOUSE_LOSSES, np.int32).take(row * len(HOUSE_LOSSES[0]) + column)
    return cells
