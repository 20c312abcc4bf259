"""Simulates the rest of the day many times at once. Tests compare it with real play."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from vexil.kernel import Effort, Estimate
from vexil.tabletop.monte_carlo import Array, Means, OutOfTime, Spread, batches, share, usual_trials

from ..rules.pairing import supporters
from ..setup.options import BattleOptions
from ..state import Battle, Hour
from .field import DISORGANISED, Field, at_dawn
from .lines import count_supporters, pair_off

# How a day ends: 1 if the first army stands, plus 2 if the second does.
_BOTH_BROKEN, _FIRST, _SECOND, _NIGHT = range(4)


@dataclass(frozen=True)
class Day:
    """The odds of how the day will end."""

    outcomes: dict[str | None, Estimate]
    # The part of the draws in which both armies still stand.
    nightfall: Estimate
    # By army: the part of all days on which night falls while its standing units have the more power.
    ahead_at_night: dict[str, Estimate]
    # By army: the power of its steady and disorganised units as the day ends.
    power: dict[str, Estimate]
    # The turn in which the day ends.
    turns: dict[int, float]
    # By unit: the chance that it ends the day steady or disorganised, and its men then, fled or not.
    standing: dict[str, Estimate]
    men: dict[str, Estimate]
    # By army: the men that it has yet to lose.
    losses: dict[str, Estimate]
    trials: int

    def judged(self, army: str) -> float:
        """Its chance to win, if a day that ends at nightfall goes to the army with more power left."""
        return self.outcomes[army].value + self.ahead_at_night[army].value


def usual_days(battle: Battle) -> int:
    """How many days to simulate when the caller does not say."""
    # Each pick looks at every unit, which comes to outweigh the rest.
    units = 2 * max(sum(unit.army == army for unit in battle.units.values()) for army in battle.armies)
    return usual_trials(units * (3 + units // 15))


def simulate(battle: Battle, options: BattleOptions, effort: Effort) -> Day:
    battle = at_dawn(battle, options)
    field = Field(battle, options)
    effort = replace(effort, trials=effort.trials or usual_days(battle))
    results, stood = np.zeros(4, int), np.zeros(2 * field.size, int)
    turns, men, losses, power, ahead = Spread(), Means(), Means(), Means(), np.zeros(2, int)
    for ends in batches(effort, 8 * field.size, partial(_play, field, battle, options, effort)):
        for turn, result, ended in ends:
            results += np.bincount(result, minlength=4)
            turns.counts[turn] += len(result)
            stood += (ended.state <= DISORGANISED).sum(axis=1)
            left = field.by_army(ended.power * (ended.state <= DISORGANISED)).sum(axis=1, dtype=np.int64)
            power.add(left)
            ahead += ((left > left[::-1]) & (result == _NIGHT)).sum(axis=1)
            men.add(ended.men)
            losses.add(field.by_army(field.men - ended.men).sum(axis=1))
    trials, means = men.trials, men.estimates()
    counts = results[_FIRST], results[_SECOND], results[_BOTH_BROKEN] + results[_NIGHT]
    return Day(
        {army: share(count, trials) for army, count in zip([*battle.armies, None], counts, strict=True)},
        share(results[_NIGHT], trials),
        {army: share(count, trials) for army, count in zip(battle.armies, ahead, strict=True)},
        dict(zip(battle.armies, power.estimates(), strict=True)),
        turns.chances(),
        {name: share(stood[slot], trials) for name, slot in field.slots.items()},
        {name: means[slot] for name, slot in field.slots.items()},
        dict(zip(battle.armies, losses.estimates(), strict=True)),
        trials,
    )


def _play(
    field: Field, battle: Battle, options: BattleOptions, effort: Effort, count: int, rng: np.random.Generator
) -> list[tuple[int, Array, Field]]:
    """Plays `count` days.

    For each turn in which some end, returns the turn, their results and their field.
    """
    field, hour, ends = field.only(np.zeros(count, np.intp)), battle.hour, []
    for turn in range(battle.turn, max(options.day_hours, battle.turn) + 1):
        if effort.out_of_time():
            raise OutOfTime
        if hour.phase != "rallies":
            _fight(field, replace(battle, hour=hour), field.tactics() * (turn == battle.turn), turn, rng)
        field.rally(hour.rallies, rng)
        standing = field.end_turn(turn)
        result = standing[0] + 2 * standing[1]
        over = (result != _NIGHT) | (turn >= options.day_hours)
        if over.any():
            ends.append((turn, result[over], field.only(np.flatnonzero(over))))
            if over.all():
                break
            field = field.only(np.flatnonzero(~over))
        hour = Hour(factors=hour.next_factors)
    return ends


def _fight(field: Field, battle: Battle, tactics: Array, turn: int, rng: np.random.Generator) -> None:
    initiative = field.initiative(battle.hour.initiative, rng)
    foes, spare = pair_off(field, battle.hour, initiative)
    given = supporters(battle)
    support = count_supporters(field, field.column(lambda unit: given[unit.name]), foes, spare)
    field.test_morale(
        field.fight(foes, initiative, 5 * support + tactics, battle.hour.factors, rng), turn, rng
    )
