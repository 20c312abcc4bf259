"""Victory points round by round, laid out as a line chart."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from ..state import Army, Campaign

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 470, 22, 280
_MOST_TICKS = 10
# The room that a pin takes at the end of its line.
_PIN = 26


@dataclass(frozen=True)
class Curve:
    army: Army
    points: list[int]
    spots: list[tuple[float, float]]
    pin: tuple[float, float]


@dataclass(frozen=True)
class Chart:
    # The first stands for the start.
    rounds: list[int]
    curves: list[Curve]
    # Each value with its place.
    round_ticks: list[tuple[int, float]]
    point_ticks: list[tuple[int, float]]
    width: float
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def chart(campaign: Campaign) -> Chart:
    rounds = list(range(campaign.first_round - 1, campaign.round + 1))
    totals = {
        name: list(accumulate(army.gains.get(round, 0) for round in rounds))
        for name, army in campaign.armies.items()
    }
    step = ceil(max(5, *map(max, totals.values())) / _MOST_TICKS)
    most = step * ceil(max(5, *map(max, totals.values())) / step)

    def x(place: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * place / (len(rounds) - 1), 1)

    def y(points: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * points / most, 1)

    curves: list[Curve] = []
    for name, points in totals.items():
        pin = _RIGHT + _PIN * 0.8, y(points[-1])
        while any(abs(other.pin[1] - pin[1]) < _PIN and other.pin[0] == pin[0] for other in curves):
            pin = pin[0] + _PIN, pin[1]
        curves.append(
            Curve(campaign.armies[name], points, [(x(n), y(each)) for n, each in enumerate(points)], pin)
        )
    return Chart(
        rounds,
        curves,
        [(rounds[place], x(place)) for place in range(1, len(rounds), ceil(len(rounds) / _MOST_TICKS))],
        [(points, y(points)) for points in range(0, most + 1, step)],
        max(curve.pin[0] for curve in curves) + _PIN,
    )
