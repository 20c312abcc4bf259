"""The texture of a region's ground: streets and blocks, trees or contours. It is only for the eye.

All of it follows from the region's outline and id, so a map looks the same each time and stores none of it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import atan2, cos, dist, pi, sin, sqrt
from random import Random

from .ground import Spot, Terrain

# The area of a block, and how far a street strays from the grid, in radians.
_BUILT = {"streets": (800, 0.05), "lanes": (400, 0.38), "industry": (1700, 0.0), "paved": (2400, 0.0)}


@dataclass(frozen=True)
class Texture:
    """The layers of a region's texture, each as an SVG path."""

    main_streets: str = ""
    side_streets: str = ""
    dark_blocks: str = ""
    open_blocks: str = ""
    trees: str = ""
    contours: str = ""


def path(points: Sequence[Spot], *, closed: bool = False) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points) + ("Z" if closed else "")


def edges(outline: Sequence[Spot]) -> Iterator[tuple[Spot, Spot]]:
    return zip(outline, [*outline[1:], *outline[:1]], strict=True)


def area(outline: Sequence[Spot]) -> float:
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(outline))) / 2


def chord(outline: Sequence[Spot], spot: Spot) -> tuple[float, float] | None:
    """Where the level line through a spot leaves the outline, to its left and right. None from outside."""
    x, y = spot
    crossings = [
        a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        for a, b in edges(outline)
        if (a[1] > y) != (b[1] > y)
    ]
    left, right = [each for each in crossings if each <= x], [each for each in crossings if each > x]
    return (max(left), min(right)) if len(left) % 2 else None


def texture(id: str, outline: Sequence[Spot], terrain: Terrain, summit: Spot, coarseness: float) -> Texture:
    """A region's texture. A `coarseness` above 1 enlarges its blocks, so that a vast map is quick to draw."""
    rng = Random(id)
    if terrain == "park":
        return _park(outline, summit, rng, coarseness)
    if terrain in ("hill", "mountain"):
        return Texture(contours="".join(_contour(outline, summit, step / 8, rng) for step in range(1, 8)))
    if terrain not in _BUILT:
        return Texture()
    block, stray = _BUILT[terrain]
    a, b = max(edges(outline), key=lambda edge: dist(*edge))
    main, side, dark, bare = (list[str]() for _layer in range(4))
    plots = [(list(outline), atan2(b[1] - a[1], b[0] - a[0]), 0)]
    while plots:
        plot, grid, depth = plots.pop()
        if depth < 14 and area(plot) > block * coarseness * rng.uniform(0.7, 1.7):
            *halves, streets = _cut(plot, grid, stray, rng)
            (main if depth < 2 else side).extend(path(street) for street in streets)
            plots += [
                (half, grid + rng.uniform(-stray, stray), depth + 1) for half in halves if len(half) > 2
            ]
        elif (luck := rng.random()) < 0.26 and terrain != "paved":
            (dark if luck < 0.18 else bare).append(path(plot, closed=True))
    return Texture("".join(main), "".join(side), "".join(dark), "".join(bare))


def _cut(
    plot: list[Spot], grid: float, stray: float, rng: Random
) -> tuple[list[Spot], list[Spot], list[list[Spot]]]:
    """Runs a street across a plot's longer side, and gives the two halves and the street's stretches."""

    def along(angle: float) -> list[float]:
        return [x * cos(angle) + y * sin(angle) for x, y in plot]

    angle = max(grid, grid + pi / 2, key=lambda each: max(along(each)) - min(along(each)))
    angle += rng.uniform(-stray, stray)
    reach = along(angle)
    middle = min(reach) + (max(reach) - min(reach)) * rng.uniform(0.38, 0.62)
    near: list[Spot] = []
    far: list[Spot] = []
    crossings = []
    for n, (a, b) in enumerate(edges(plot)):
        here, there = reach[n] - middle, reach[(n + 1) % len(plot)] - middle
        (near if here < 0 else far).append(a)
        if (here < 0) != (there < 0):
            share = here / (here - there)
            crossings.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
            near.append(crossings[-1])
            far.append(crossings[-1])
    crossings.sort(key=lambda spot: spot[1] * cos(angle) - spot[0] * sin(angle))
    return near, far, [crossings[n : n + 2] for n in range(0, len(crossings), 2)]


def _contour(outline: Sequence[Spot], summit: Spot, share: float, rng: Random) -> str:
    """The outline drawn in towards the summit, with its corners rounded off."""
    pulls = [share * rng.uniform(0.96, 1.04) for _corner in outline]
    ring = [
        (summit[0] + (x - summit[0]) * pull, summit[1] + (y - summit[1]) * pull)
        for (x, y), pull in zip(outline, pulls, strict=True)
    ]
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in edges(ring)]
    bends = "".join(
        f"Q{x:.0f} {y:.0f} {to[0]:.0f} {to[1]:.0f}" for (x, y), to in zip(ring, middles, strict=True)
    )
    return f"{path(middles[-1:])}{bends}Z"


def _park(outline: Sequence[Spot], middle: Spot, rng: Random, coarseness: float) -> Texture:
    xs, ys = zip(*outline, strict=True)
    trees = []
    for _grove in range(int(area(outline) / (900 * coarseness))):
        x, y = rng.uniform(min(xs), max(xs)), rng.uniform(min(ys), max(ys))
        for _tree in range(rng.randint(2, 7)):
            spot = rng.gauss(x, 8), rng.gauss(y, 8)
            if dist(spot, middle) > sqrt(area(outline)) / 5 and chord(outline, spot):
                trees.append(f"{path([spot])}h.1")
    gates = outline[:: max(len(outline) // 5, 1)]
    walks = "".join(path([gate, middle]) for gate in gates) + _contour(outline, middle, 0.66, rng)
    return Texture(side_streets=walks, trees="".join(trees))
