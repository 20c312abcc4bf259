"""Where the middles of a map's regions go: neighbours a step apart, with as few borders crossing as found."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray

Pair = tuple[int, int]
Points = NDArray[np.float64]

_NEAREST = 0.9
_MOST_TRIES = 30
# Tries times pairs of regions: a large map gets fewer tries.
_EFFORT = 100_000


def place(count: int, pairs: Sequence[Pair]) -> Points:
    """A point for each of `count` regions, given the pairs that border.

    It uses stress majorisation, from classical scaling and then seeded shakes of it, until nothing crosses or
    the tries run out.
    """
    if count == 1:
        return np.zeros((1, 2))
    steps = _hop_counts(count, pairs)
    scaled, rng = _scaled(steps), Random(0)
    # A flat map has fewer than three borders a region. Nothing can untangle a denser one.
    tries = 1 if len(pairs) > 3 * count else min(_MOST_TRIES, max(1, _EFFORT // count**2))
    tried = []
    for attempt in range(tries):
        shake = np.array([[rng.uniform(-1, 1), rng.uniform(-1, 1)] for _region in range(count)])
        points = _spread(_relax(scaled + shake * (0.05 + attempt / 5), steps))
        tried.append((_count_crossings(points, pairs) if tries > 1 else 0, points))
        if tried[-1][0] == 0:
            break
    return _level(min(tried, key=lambda each: each[0])[1])


def _hop_counts(count: int, pairs: Sequence[Pair]) -> Points:
    """How many borders lie between each two regions. Those with no way between them become islands."""
    steps = np.full((count, count), np.inf)
    for one, other in pairs:
        steps[one, other] = steps[other, one] = 1
    np.fill_diagonal(steps, 0)
    for through in range(count):
        np.minimum(steps, steps[:, through, None] + steps[through], out=steps)
    joined = np.isfinite(steps)
    # Each keeps as far from another's middle as its own land reaches.
    reach = np.where(joined, steps, 0).sum(axis=1) / joined.sum(axis=1)
    return np.where(joined, steps, 1.6 + 0.8 * (reach[:, None] + reach))


def _scaled(steps: Points) -> Points:
    """A first layout, by classical scaling.

    It uses subspace iteration, since `eigh` may turn a symmetric map any way round.
    """
    count = len(steps)
    centring = np.eye(count) - 1 / count
    inner = -0.5 * centring @ steps**2 @ centring
    shifted = inner + np.eye(count) * max(0.0, -np.linalg.eigvalsh(inner)[0])
    axes = np.column_stack([np.arange(count) - count / 3, np.cos(np.arange(count) * 2.4)])
    for _round in range(60):
        axes = np.linalg.qr(shifted @ axes)[0]
    scaled: Points = axes * np.sqrt(np.abs(np.diag(axes.T @ inner @ axes)))
    return scaled


def _distances(points: Points) -> Points:
    x, y = points.T
    distances: Points = np.maximum(np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2), 1e-9)
    return distances


def _pull(points: Points, strengths: Points) -> Points:
    """For each point, the weighted sum of the ways from the others to it."""
    np.fill_diagonal(strengths, 0)
    pull: Points = strengths.sum(axis=1)[:, None] * points - strengths @ points
    return pull


def _relax(points: Points, steps: Points) -> Points:
    weights = 1 / np.maximum(steps, 1) ** 2
    np.fill_diagonal(weights, 0)
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)
    for _round in range(120):
        points = inverse @ _pull(points, weights * steps / _distances(points))
    return points


def _spread(points: Points) -> Points:
    """Makes room where many regions crowd round one."""
    for _round in range(200):
        distances = _distances(points)
        np.fill_diagonal(distances, np.inf)
        if distances.min() > _NEAREST * 0.95:
            return points
        crowding = np.maximum(_NEAREST - distances, 0)
        share = 0.5 / np.sqrt(np.maximum((crowding > 0).sum(axis=1), 1))
        points = points + share[:, None] * _pull(points, crowding / distances)
    distances = _distances(points)
    np.fill_diagonal(distances, np.inf)
    return points * max(1.0, _NEAREST * 0.8 / float(distances.min()))


def _count_crossings(points: Points, pairs: Sequence[Pair]) -> int:
    if not pairs:
        return 0
    lines = shapely.linestrings(points[np.array(pairs)])
    return int(shapely.STRtree(lines).query(lines, "crosses").shape[1])


def _level(points: Points) -> Points:
    """Turns the map to be wider than high, with the first region towards the top left."""
    x, y = (points - points.mean(axis=0)).T
    angle = np.arctan2(round(2 * float(x @ y), 6), round(float(x @ x - y @ y), 6)) / 2
    level = np.column_stack([x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)])
    turned: Points = (level * np.where(level[0] > 0, -1, 1)).round(4)
    return turned
