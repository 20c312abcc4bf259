"""The exact odds of one ship against one, if both give the default orders (S14).

A ship's fate in a round depends only on its own state and on the enemy's working weapons. The exception, S7's
silenced heavy guns, matters only in the round that ends the duel. So each ship has its own small matrices,
and they are applied to the two sides of the table of joint chances.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from vexil.kernel import Estimate
from vexil.tabletop.monte_carlo import Array, mean

from ..setup.options import BattleOptions
from ..state import Battle, Ship
from .prospects import DRAW, UNDECIDED, Payments, Prospects, SideCondition, verdicts
from .volley import Budget, Chances, Condition, Salvo, Target, TooBig, shot

# Steps of arithmetic that an exact duel may take: about a second.
DUEL_STEPS = 3_000_000
# These bound its memory: one ship's states, and those times the enemy's armaments.
MOST_STATES, _MOST_ROWS = 1200, 6000
# What NumPy does in the time of one step.
_CELLS_A_STEP, _PRODUCTS_A_STEP = 20, 8000
# A chance too small to change 1 when added to it as a float.
_NEGLIGIBLE = 1e-16

_THREADS = ThreadpoolController()

Counts = tuple[int, ...]
Named = TypeVar("Named")


class _State(NamedTuple):
    working: Counts
    # -1 is unlimited.
    stock: Counts
    shield: int
    damage: int


@dataclass(frozen=True)
class _Fate:
    """A ship's chances in one round against one set of enemy weapons, indexed by its state at the start."""

    # [state, next state], for a ship that lives through all three phases.
    moves: Array
    survives: Array
    # Its chance to survive if the enemy's heavy guns are silenced.
    spared: Array
    dies_early: Array
    dies_late: Array


class _Duellist:
    def __init__(
        self, ship: Ship, enemy: Ship, battle: Battle, options: BattleOptions, budget: Budget
    ) -> None:
        self._target, self._budget = Target(ship, budget), budget
        self._lines = [battery.line for battery in ship.batteries]
        self._incoming = [shot(enemy, battery.line, ship, options) for battery in enemy.batteries]
        self._has_not_conceded = ship.player not in battle.conceded
        rounds = max(options.max_rounds - battle.round, 0) + 2
        stock = tuple(
            -1 if battery.stock is None or battery.stock >= rounds * battery.working else battery.stock
            for battery in ship.batteries
        )
        self._known_under_fire: dict[tuple[Counts, int, Counts], tuple[Chances, Chances, Chances]] = {}
        self._known_transitions: dict[
            tuple[_State, Counts], tuple[dict[_State, float], float, float, float]
        ] = {}
        self._foes: list[Counts] | None = None
        self._set_states([_State(self._target.fresh.working, stock, ship.shield, 0)])

    def _set_states(self, states: list[_State]) -> None:
        self.states = states
        self.armaments: dict[Counts, slice] = {}
        start = 0
        for working, run in groupby(state.working for state in states):
            self.armaments[working] = slice(start, start := start + len(list(run)))

    def face(self, foes: list[Counts]) -> bool:
        """Works out `fates` against each of these enemy armaments. Returns whether they have changed."""
        if foes == self._foes:
            return False
        if len(self.states) * len(foes) > _MOST_ROWS:
            raise TooBig
        rows = {foe: [self._transitions(state, foe) for state in self.states] for foe in foes}
        self._budget.spend(sum(len(row[0]) for each in rows.values() for row in each) / 2)
        self._next = sorted({state for each in rows.values() for row in each for state in row[0]})
        if len(self._next) > MOST_STATES:
            raise TooBig
        self._budget.spend(len(foes) * len(self.states) * len(self._next) / _CELLS_A_STEP * 4)
        places = {state: place for place, state in enumerate(self._next)}
        self.fates = {}
        for foe, each in rows.items():
            moves = np.zeros((len(each), len(places)))
            moves[
                [place for place, row in enumerate(each) for _state in row[0]],
                [places[state] for row in each for state in row[0]],
            ] = [chance for row in each for chance in row[0].values()]
            spared, dies_early, dies_late = np.array([row[1:] for row in each]).T
            self.fates[foe] = _Fate(moves, moves.sum(axis=1), spared, dies_early, dies_late)
        self._foes = foes
        return True

    def advance(self) -> None:
        if self._next != self.states:
            self._set_states(self._next)
            self._foes = None

    def condition(self, shape: tuple[int, int]) -> SideCondition:
        """What S15 needs to know of this ship, for each state that the round may leave it in."""
        solid = [place for place, line in enumerate(self._lines) if not line.ion]
        flags = [
            (True, any(state.working), any(state.working[place] for place in solid), self._has_not_conceded)
            for state in self._next
        ]
        return SideCondition(*(each.reshape(shape) for each in np.array(flags, bool).reshape(-1, 4).T))

    def _transitions(self, state: _State, foe: Counts) -> tuple[dict[_State, float], float, float, float]:
        if (state, foe) not in self._known_transitions:
            # S9: missiles spend their stock before anything lands.
            stock = tuple(
                left if left < 0 else left - count
                for left, count in zip(state.stock, state.working, strict=True)
            )
            working = tuple(
                count if left < 0 else min(count, left)
                for left, count in zip(stock, state.working, strict=True)
            )
            light, without_heavy, whole = self._under_fire(working, state.shield, foe)
            self._budget.spend(10 + 2 * len(whole) + (len(light) + len(without_heavy)) / 4)
            hull = self._target.hull - state.damage
            after = {
                _State(end.working, stock, end.shield, state.damage + end.damage): chance
                for end, chance in whole.items()
                if end.damage < hull
            }
            spared = sum(chance for end, chance in without_heavy.items() if end.damage < hull)
            early = sum(chance for end, chance in light.items() if end.damage >= hull)
            dies = sum(chance for end, chance in whole.items() if end.damage >= hull)
            self._known_transitions[state, foe] = after, spared, early, max(dies - early, 0)
        return self._known_transitions[state, foe]

    def _under_fire(self, working: Counts, shield: int, foe: Counts) -> tuple[Chances, Chances, Chances]:
        """The chances of the ship's condition after the light phase, a round with no heavy phase, and a whole
        round.
        """
        if (working, shield, foe) not in self._known_under_fire:
            shots: Salvo = Counter()
            for kind, count in zip(self._incoming, foe, strict=True):
                shots[kind] += count
            take = self._target.take
            light = take({Condition(shield, 0, working): 1.0}, shots, [0])
            self._known_under_fire[working, shield, foe] = (
                light,
                take(light, shots, [2]),
                take(light, shots, [1, 2]),
            )
        return self._known_under_fire[working, shield, foe]


class _Ending(NamedTuple):
    verdict: int
    by_ion: bool
    # Whether each of the two is destroyed.
    wrecks: tuple[bool, bool]


_WRECKED = (
    _Ending(0, False, (False, True)),
    _Ending(1, False, (True, False)),
    _Ending(DRAW, False, (True, True)),
)


def is_duel(battle: Battle) -> bool:
    return all(len(battle.flying(side)) == 1 for side in battle.sides)


def duel(battle: Battle, options: BattleOptions) -> Prospects:
    """The exact odds of a duel. Raises `TooBig` if they would take more than `DUEL_STEPS`."""
    # On a busy machine, threads that share matrices this small mostly wait for each other.
    with _THREADS.limit(limits=1):
        return _duel(battle, options)


def _duel(battle: Battle, options: BattleOptions) -> Prospects:
    ships = [battle.flying(side)[0] for side in battle.sides]
    budget = Budget(DUEL_STEPS)
    one, other = (_Duellist(ship, enemy, battle, options, budget) for ship, enemy in (ships, ships[::-1]))
    independent = not any(battery.line.ion for ship in ships for _place, battery in ship.armament())
    endings: dict[_Ending, float] = defaultdict(float)
    rounds: dict[int, float] = {}
    joint = np.ones((1, 1))
    last = max(options.max_rounds, battle.round)
    for number in range(battle.round, last + 1):
        if one.face(list(other.armaments)) | other.face(list(one.armaments)) or number == last:
            wrecking = _destruction_chances(one, other, budget)
            stops = _endings_with_both_flying(one, other, last_round=number == last)
        ended = list(zip(_WRECKED, (wrecking @ joint.ravel()).tolist(), strict=True))
        joint = _fight(joint, one, other, independent, budget)
        for ending, where in stops:
            ended.append((ending, float(joint[where].sum())))
            joint[where] = 0
        for ending, chance in ended:
            endings[ending] += chance
        if chance := sum(chance for _ending, chance in ended):
            rounds[number] = min(chance, 1)
        if joint.sum() < _NEGLIGIBLE:
            break
        one.advance()
        other.advance()
    return _prospects(battle, options, ships, endings, rounds)


def _destruction_chances(one: _Duellist, other: _Duellist, budget: Budget) -> Array:
    """For each pair of states, the chance of each ending in _WRECKED."""
    pairs = len(one.states) * len(other.states)
    budget.spend(pairs / _CELLS_A_STEP + 40 * len(one.armaments) * len(other.armaments))
    chances = np.empty((3, len(one.states), len(other.states)))
    for ours, rows in one.armaments.items():
        for theirs, columns in other.armaments.items():
            a, b = one.fates[theirs], other.fates[ours]
            a_early, a_late, a_spared, a_survives = (
                each[rows, None] for each in (a.dies_early, a.dies_late, a.spared, a.survives)
            )
            b_early, b_late, b_spared, b_survives = (
                each[columns] for each in (b.dies_early, b.dies_late, b.spared, b.survives)
            )
            chances[0, rows, columns] = a_spared * b_early + a_survives * b_late
            chances[1, rows, columns] = b_spared * a_early + b_survives * a_late
            # A wreck's missiles still land (S9).
            avenged = a_early * (b_late + b_survives - b_spared) + b_early * (a_late + a_survives - a_spared)
            chances[2, rows, columns] = a_early * b_early + a_late * b_late + avenged
    return np.maximum(chances, 0).reshape(3, -1)


def _endings_with_both_flying(
    one: _Duellist, other: _Duellist, *, last_round: bool
) -> list[tuple[_Ending, Array]]:
    """S15: the pairs of states in which the duel ends with both ships flying."""
    verdict, by_ion = verdicts(one.condition((-1, 1)), other.condition((1, -1)), last_round=last_round)
    if (verdict == UNDECIDED).all():
        return []
    kinds = [_Ending(result, ion, (False, False)) for result in (0, 1, DRAW) for ion in (False, True)]
    found = [(kind, (verdict == kind.verdict) & (by_ion == kind.by_ion)) for kind in kinds]
    return [(kind, where) for kind, where in found if where.any()]


def _fight(joint: Array, one: _Duellist, other: _Duellist, independent: bool, budget: Budget) -> Array:
    """The joint chances of the states in which both ships live through the round."""
    ours, theirs = (next(iter(each.fates.values())).moves for each in (one, other))
    budget.spend(30 + joint.size / _CELLS_A_STEP / 4)
    if independent:
        # Without ions the table is the product of its margins.
        margin = joint.sum(axis=1)
        return np.outer(margin @ ours / margin.sum(), joint.sum(axis=0) @ theirs)
    after = np.zeros((ours.shape[1], theirs.shape[1]))
    half = np.empty((len(after), len(other.states)))
    for armament, rows in one.armaments.items():
        for foe, columns in other.armaments.items():
            half[:, columns] = one.fates[foe].moves[rows].T @ joint[rows, columns]
        # Weapons never come back, so most states are out of this armament's reach.
        reached = np.flatnonzero(half.any(axis=1))
        budget.spend(10 * len(other.armaments) + len(reached) * theirs.size / _PRODUCTS_A_STEP)
        after[reached] += half[reached] @ other.fates[armament].moves
    return after


def _prospects(
    battle: Battle,
    options: BattleOptions,
    ships: list[Ship],
    endings: dict[_Ending, float],
    rounds: dict[int, float],
) -> Prospects:
    chances = np.array(list(endings.values()))
    chances /= chances.sum()
    verdict = np.array([ending.verdict for ending in endings])
    by_ion = np.array([ending.by_ion for ending in endings])
    wrecks = {ship.name: [ending.wrecks[place] for ending in endings] for place, ship in enumerate(ships)}
    destroyed = np.array([wrecks.get(name, [True] * len(endings)) for name in battle.ships])
    purses = Payments(battle, options)

    def expected(names: Iterable[Named], amounts: Array) -> dict[Named, Estimate]:
        return dict(zip(names, map(Estimate, (amounts @ chances).tolist()), strict=True))

    return Prospects(
        expected([*battle.sides, None], verdict == np.arange(3)[:, None]),
        expected(battle.ships, ~destroyed),
        rounds,
        Estimate(mean(rounds)),
        expected(battle.players, purses.credits(destroyed, verdict, by_ion)),
        expected(battle.players, purses.insurance(destroyed)),
        None,
    )
