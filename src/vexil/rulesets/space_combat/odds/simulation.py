"""Simulates many whole battles at once, with default orders (S14). Tests compare it with the real rules."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from vexil.kernel import Effort
from vexil.tabletop.monte_carlo import Array, Means, OutOfTime, Spread, batches, share, usual_trials

from ..setup.options import BattleOptions
from ..state import Battle
from .fleet import Fleet, Roller
from .prospects import UNDECIDED, Payments, Prospects, verdicts

# Past this many weapons in a line, one binomial draw is quicker than a die for each.
_MOST_SINGLE_DICE = 16
_ROUNDS_BETWEEN_STALEMATE_CHECKS = 16


@dataclass(frozen=True)
class _Ends:
    verdict: Array
    by_ion: Array
    round: Array
    destroyed: Array


def simulate(battle: Battle, options: BattleOptions, effort: Effort) -> Prospects:
    fleets = [Fleet(battle, side, options) for side in battle.sides]
    purses = Payments(battle, options)
    results, wrecks = np.zeros(3, int), np.zeros(len(battle.ships), int)
    rounds, last_round, credits, insurance = Spread(), Means(), Means(), Means()
    width = len(battle.ships) + sum(len(fleet.working) for fleet in fleets)
    # More ships fight for more rounds.
    effort = replace(effort, trials=effort.trials or usual_trials(width * (1 + len(battle.flying()) // 4)))
    for ends in batches(effort, width, partial(_play, fleets, battle.round, options.max_rounds, effort)):
        results += np.bincount(ends.verdict, minlength=3)
        wrecks += ends.destroyed.sum(axis=1)
        rounds.add(ends.round)
        last_round.add(ends.round[None])
        credits.add(purses.credits(ends.destroyed, ends.verdict, ends.by_ion))
        insurance.add(purses.insurance(ends.destroyed))
    trials = last_round.trials
    return Prospects(
        {side: share(count, trials) for side, count in zip([*battle.sides, None], results, strict=True)},
        {name: share(trials - count, trials) for name, count in zip(battle.ships, wrecks, strict=True)},
        rounds.chances(),
        last_round.estimates()[0],
        dict(zip(battle.players, credits.estimates(), strict=True)),
        dict(zip(battle.players, insurance.estimates(), strict=True)),
        trials,
    )


def _play(
    fleets: list[Fleet], first: int, last: int, effort: Effort, count: int, rng: np.random.Generator
) -> _Ends:
    fleets = [fleet.only(np.zeros(count, np.intp)) for fleet in fleets]
    ships = sum(len(fleet.hull) for fleet in fleets)
    ends = _Ends(
        np.zeros(count, np.int8), np.zeros(count, bool), np.zeros(count, int), np.zeros((ships, count), bool)
    )
    number, done = first, 0
    while done < count:
        if effort.out_of_time():
            raise OutOfTime
        _fight(fleets, partial(_roll, rng))
        verdict, by_ion = verdicts(fleets[0].condition(), fleets[1].condition(), last_round=number >= last)
        over = np.flatnonzero(verdict != UNDECIDED)
        if len(over):
            places = slice(done, done := done + len(over))
            ends.verdict[places], ends.by_ion[places], ends.round[places] = (
                verdict[over],
                by_ion[over],
                number,
            )
            for fleet in fleets:
                ends.destroyed[fleet.entered, places] = fleet.hull.take(over, axis=1) == 0
            fleets = [fleet.only(np.flatnonzero(verdict == UNDECIDED)) for fleet in fleets]
        number += 1
        if done < count and number % _ROUNDS_BETWEEN_STALEMATE_CHECKS == 0 and _stalemate(fleets):
            number = last
    return ends


def _roll(rng: np.random.Generator, firing: Array, faces: Array, counts: Array) -> Array:
    """S5: the number of hits of each line in each trial.

    The lines come with the most weapons first, so each further die is rolled for a shorter run of them.
    """
    hits = np.zeros(firing.shape, np.int16)
    long = int((counts > _MOST_SINGLE_DICE).sum())
    if long:
        hits[:long] = rng.binomial(firing[:long], faces[:long] / 6)
    for die in range(counts[long:].max(initial=0)):
        lines = slice(long, int((counts > die).sum()))
        rolled = rng.integers(0, 6, faces[lines].shape, np.uint16)
        hits[lines] += (rolled < faces[lines]) & (firing[lines] > die)
    return hits


def _stalemate(fleets: list[Fleet]) -> bool:
    """Whether even the best dice would change nothing, so that only the last round can end these trials."""
    lucky = [fleet.only(np.arange(fleet.hull.shape[1])) for fleet in fleets]
    _fight(lucky, lambda firing, faces, _counts: firing * (faces > 0))
    return all(
        all(map(np.array_equal, before.state(), after.state()))
        for before, after in zip(fleets, lucky, strict=True)
    )


@dataclass(frozen=True)
class _Plan:
    """S14: a side's orders. Fixed at the round's start, so weapons shorted since still fire (S12)."""

    ready: Array
    flew: Array
    costliest: Array
    # The target of the ships in `ion_ships`, which have nothing else.
    costliest_armed: Array
    ion_ships: Array


def _fight(fleets: list[Fleet], roll: Roller) -> None:
    arms = [fleet.armed() for fleet in fleets]
    plans = []
    for fleet, enemy, (armed, solid), (armed_enemies, _solid) in zip(
        fleets, fleets[::-1], arms, arms[::-1], strict=True
    ):
        costliest = for_ions = enemy.costliest(enemy.hull > 0)
        if fleet.has_ions:
            for_ions = np.where(armed_enemies.any(axis=0), enemy.costliest(armed_enemies), costliest)
        plans.append(_Plan(fleet.working.copy(), fleet.hull > 0, costliest, for_ions, armed & ~solid))
    for fleet in fleets:
        fleet.launch()
    for phase in range(3):
        # S7: a ship destroyed in a phase still fires in it.
        flying = [fleet.hull > 0 for fleet in fleets]
        for side in (0, 1):
            _fire(fleets[side], fleets[1 - side], plans[side], phase, flying[side], roll)


def _fire(fleet: Fleet, enemy: Fleet, plan: _Plan, number: int, flying: Array, roll: Roller) -> None:
    """Fires one fleet's weapons of one phase.

    A side has at most two targets in a trial: most ships', and that of its ships with only ions. Hits on a
    destroyed ship change nothing.
    """
    phase = fleet.phases[number]
    if not len(phase.owners):
        return
    ready, trials = plan.ready[phase.lines], np.arange(flying.shape[1])
    target = plan.costliest
    on_target = flying & ~plan.ion_ships
    if number == 2:
        # S9: a wreck's missiles fly at the costliest enemy left, who is the first target unless that is lost.
        target = enemy.costliest(enemy.hull > 0)
        on_target = (on_target & (target == plan.costliest)) | (plan.flew & ~flying)
    ion_ships = flying & plan.ion_ships
    together = plan.costliest_armed == target
    enemy.take_fire(phase, ready * (on_target | (ion_ships & together))[phase.owners], target, trials, roll)
    apart = np.flatnonzero(~together & ion_ships.any(axis=0))
    if len(apart):
        firing = ready.take(apart, axis=1) * ion_ships.take(apart, axis=1)[phase.owners]
        enemy.take_fire(phase, firing, plan.costliest_armed[apart], apart, roll)
