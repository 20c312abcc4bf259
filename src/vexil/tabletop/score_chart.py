"""Scores round by round, laid out as a line chart for the macro in templates/tabletop/score-chart.html."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 470, 22, 280
_MOST_TICKS = 10
_LEAST_SPAN = 5
# The room that a pin takes at the end of its line, and each digit of a tick after the second.
_PIN, _DIGIT = 26, 12


@dataclass(frozen=True)
class Curve:
    name: str
    # One for each round. None is a round before its owner joined.
    points: Sequence[float | None]
    spots: list[tuple[float, float]]
    pin: tuple[float, float]


@dataclass(frozen=True)
class Chart:
    # The first stands for the start.
    rounds: Sequence[int]
    curves: list[Curve]
    # Each value with its place.
    round_ticks: list[tuple[int, float]]
    point_ticks: list[tuple[int, float]]
    width: float
    left: int
    right: int = _RIGHT
    bottom: int = _BOTTOM


def score_chart(rounds: Sequence[int], scores: Mapping[str, Sequence[float | None]]) -> Chart:
    """Lays the chart out. It needs two rounds or more, and each name's last score must be a number."""
    known = [score for points in scores.values() for score in points if score is not None]
    lowest, highest = min([0, *known]), max([_LEAST_SPAN, *known])
    step = _round_step((highest - lowest) / _MOST_TICKS)
    least, most = step * floor(lowest / step), step * ceil(highest / step)
    left = _LEFT + _DIGIT * max(len(str(least)) - 2, len(str(most)) - 2, 0)

    def x(place: int) -> float:
        return round(left + (_RIGHT - left) * place / (len(rounds) - 1), 1)

    def y(score: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (score - least) / (most - least), 1)

    curves: list[Curve] = []
    for name, points in scores.items():
        spots = [(x(place), y(score)) for place, score in enumerate(points) if score is not None]
        pin = _RIGHT + _PIN * 0.8, spots[-1][1]
        while any(abs(other.pin[1] - pin[1]) < _PIN and other.pin[0] == pin[0] for other in curves):
            pin = pin[0] + _PIN, pin[1]
        curves.append(Curve(name, points, spots, pin))
    return Chart(
        rounds,
        curves,
        [(rounds[place], x(place)) for place in range(1, len(rounds), ceil(len(rounds) / _MOST_TICKS))],
        [(score, y(score)) for score in range(least, most + 1, step)],
        max((curve.pin[0] for curve in curves), default=_RIGHT) + _PIN,
        left,
    )


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is this large."""
    power: int = 10 ** (len(str(ceil(least))) - 1)
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
