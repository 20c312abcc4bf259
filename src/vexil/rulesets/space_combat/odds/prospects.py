"""S15, S16 over many endings at once: who wins, and what the battle pays."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vexil.kernel import Estimate
from vexil.tabletop.monte_carlo import Array

from ..rules.ending import percent_of
from ..setup.options import BattleOptions
from ..state import Battle

# A verdict is the winning side's index, or one of these.
DRAW, UNDECIDED = 2, 3


@dataclass(frozen=True)
class Prospects:
    """The odds of a battle: who wins, which ships survive, when it ends and what it pays."""

    outcomes: dict[str | None, Estimate]
    # A paralysed ship survives.
    survival: dict[str, Estimate]
    # The round in which the battle ends.
    rounds: dict[int, float]
    last_round: Estimate
    credits: dict[str, Estimate]
    insurance: dict[str, Estimate]
    trials: int | None


@dataclass(frozen=True)
class SideCondition:
    """What S15 asks of one side after a round, for each of many cases."""

    flying: Array
    armed: Array
    # It has a working weapon that is not ion.
    solid: Array
    # A player who has not conceded has a flying ship.
    willing: Array


def verdicts(one: SideCondition, other: SideCondition, *, last_round: bool) -> tuple[Array, Array]:
    """S15, in its order: each case's verdict, and whether it is an ion victory."""
    both_fly = one.flying & other.flying
    by_ion = [both_fly & a.armed & ~a.solid & ~b.armed for a, b in ((one, other), (other, one))]
    checks = [
        (~one.flying & ~other.flying, DRAW),
        (~other.flying | by_ion[0], 0),
        (~one.flying | by_ion[1], 1),
        ((~one.armed & ~other.armed) | (~one.willing & ~other.willing) | last_round, DRAW),
        (~other.willing, 0),
        (~one.willing, 1),
    ]
    verdict = np.full(both_fly.shape, UNDECIDED, np.int8)
    for holds, result in reversed(checks):
        np.copyto(verdict, result, where=holds)
    return verdict, by_ion[0] | by_ion[1]


class Payments:
    """S16: what each player is paid. Arrays are [ship, case] or [player, case], in order of entry."""

    def __init__(self, battle: Battle, options: BattleOptions) -> None:
        ships = battle.ships.values()
        self._bounty = options.bounty_percent
        self._costs = np.array([ship.profile.cost for ship in ships], float)
        self._ship_sides = np.array([battle.sides.index(ship.side) for ship in ships])
        self._player_sides = np.array([battle.sides.index(side) for side in battle.players.values()])
        claims = [percent_of(options.insurance_percent, ship.profile.cost) for ship in ships]
        owners = np.array([ship.player for ship in ships])
        self._claims = np.array([(owners == player) * claims for player in battle.players], float)

    def insurance(self, destroyed: Array) -> Array:
        return np.einsum("ps,sc->pc", self._claims, destroyed)  # type: ignore[no-any-return]

    def credits(self, destroyed: Array, verdict: Array, by_ion: Array) -> Array:
        paid = np.zeros((len(self._player_sides), len(verdict)))
        for side in (0, 1):
            winners, enemies = self._player_sides == side, self._ship_sides != side
            prizes = np.einsum("s,sc->c", self._costs[enemies], destroyed[enemies] | by_ion)
            sums, places = np.unique(prizes * (verdict == side), return_inverse=True)
            shares = [percent_of(self._bounty, int(cost)) // max(int(winners.sum()), 1) for cost in sums]
            paid[winners] = np.array(shares)[places]
        return paid
