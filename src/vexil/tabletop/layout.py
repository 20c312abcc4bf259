"""Draws a map that was given only as borders.

Shapes that touch always border each other: all others have water between them. A border that cannot be
drawn as a shared edge, as when borders cross, is left for `crossings` to show as a route.

This loads NumPy and Shapely, so import it only where a map is drawn.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import TypeVar

import numpy as np
import shapely
from shapely import LineString, MultiPoint, Point, Polygon, STRtree
from shapely.ops import polylabel

from .geometry.graph_layout import Pair, Points, place
from .regions import MOST_CORNERS, Region, Spot

R = TypeVar("R", bound=Region)

# The distance between the middles of two neighbours, in the units of the shapes.
SPACING = 160
# These are shares of it.
_REACH = 0.62
_WATER = 0.06
_CLEARANCE = 0.3
_SHORTEST_BORDER = 0.1


def lay_out(regions: Sequence[R]) -> list[R]:
    """Surveyed regions, each with a shape and a label point. The same borders always give the same map.

    A map that already has its shapes is returned as it is.
    """
    if all(region.shape for region in regions):
        return list(regions)
    drawn = _draw(len(regions), _pairs(regions))
    return [
        region.model_copy(update={"shape": list(shape), "label": label})
        for region, (shape, label) in zip(regions, drawn, strict=True)
    ]


def crossings(regions: Sequence[Region]) -> list[tuple[str, str]]:
    """The borders between regions whose shapes do not meet, which a map must draw as routes."""
    shapes = tuple(tuple(region.shape or ()) for region in regions)
    return [(regions[one].id, regions[other].id) for one, other in _apart(shapes, _pairs(regions))]


def _pairs(regions: Sequence[Region]) -> tuple[Pair, ...]:
    places = {region.id: place for place, region in enumerate(regions)}
    listed = (
        (place, places[other]) for place, region in enumerate(regions) for other in region.borders or ()
    )
    return tuple(sorted({(min(pair), max(pair)) for pair in listed}))


@lru_cache(maxsize=32)
def _apart(shapes: tuple[tuple[Spot, ...], ...], pairs: tuple[Pair, ...]) -> list[Pair]:
    if not pairs:
        return []
    polygons = [shapely.make_valid(Polygon(shape)) for shape in shapes]
    side = float(np.sqrt(np.median(shapely.area(polygons))))
    grown = shapely.buffer(polygons, side * _WATER / 3, quad_segs=2)
    near = set(map(tuple, STRtree(polygons).query(grown).T.tolist()))
    return [
        (one, other)
        for one, other in pairs
        if (one, other) not in near
        or polygons[one].boundary.intersection(grown[other]).length < side * _SHORTEST_BORDER
    ]


@lru_cache(maxsize=32)
def _draw(count: int, pairs: tuple[Pair, ...]) -> list[tuple[tuple[Spot, ...], Spot]]:
    middles = place(count, pairs)
    cells = [_roughen(cell) for cell in _cells(middles, _overland(middles, pairs))]
    cells = _separate_non_neighbours(cells, set(pairs))
    corner = shapely.total_bounds(cells)[:2]

    def spots(points: Iterable[Sequence[float]]) -> tuple[Spot, ...]:
        return tuple((x, y) for x, y in ((np.array(list(points)) - corner) * SPACING).round(1).tolist())

    outlines = [_outline(cell) for cell in cells]
    return [(spots(each.exterior.coords[:-1]), spots(polylabel(each, 0.01).coords)[0]) for each in outlines]


def _overland(middles: Points, pairs: Sequence[Pair]) -> list[Pair]:
    """The borders that can be shared edges, shortest first: they cross no other, and graze no region."""
    by_length = sorted(pairs, key=lambda pair: round(float(np.hypot(*np.subtract(*middles[list(pair)]))), 6))
    # A flat map has fewer than three borders a region, so the rest of a denser one need not be tried.
    candidates = by_length[: 6 * len(middles)]
    lines = [LineString(middles[list(pair)]) for pair in candidates]
    all_lines, all_middles = STRtree(lines), STRtree([Point(middle) for middle in middles])
    kept: set[int] = set()
    for index, line in enumerate(lines):
        grazed = all_middles.query(line, "dwithin", _CLEARANCE).tolist()
        crossed = all_lines.query(line, "crosses").tolist()
        if set(grazed) <= set(candidates[index]) and kept.isdisjoint(crossed):
            kept.add(index)
    return [candidates[index] for index in sorted(kept)]


def _cells(middles: Points, overland: Sequence[Pair]) -> list[Polygon]:
    """Each region's outline. It grows from its middle and half the way to each neighbour, so the two meet."""
    seeds, owners = list(middles), list(range(len(middles)))
    for pair in overland:
        for one, other in (pair, pair[::-1]):
            way = middles[other] - middles[one]
            steps = int(np.hypot(*way) / 0.55)
            for share in (np.arange(steps) + 1) / (2 * steps + 1):
                seeds.append(middles[one] + way * share)
                owners.append(one)
    ways = [LineString(middles[list(pair)]).buffer(_REACH * 0.75) for pair in overland]
    land = shapely.union_all([*ways, *(Point(middle).buffer(_REACH) for middle in middles)])
    land = land.buffer(0.2).buffer(-0.2).simplify(0.01)
    # Seeds that lie exactly on one circle, as a grid's do, make tiles that GEOS cannot join.
    rng = Random(0)
    seeds = [seed + np.array([rng.uniform(-0.02, 0.02), rng.uniform(-0.02, 0.02)]) for seed in seeds]
    tiles = shapely.get_parts(shapely.voronoi_polygons(MultiPoint(seeds), extend_to=land.buffer(1)))
    if len(seeds) == 1:
        tiles = np.array([land])
    owned: list[list[Polygon]] = [[] for _middle in middles]
    for seed, tile in STRtree(tiles).query(shapely.points(np.array(seeds)), "intersects").T:
        owned[owners[seed]].append(tiles[tile])
    return [_largest(shapely.union_all(each).intersection(land)) for each in owned]


def _roughen(cell: Polygon) -> Polygon:
    """Ripples the whole plane, so that edges wander as real ones do and shared edges stay shared."""

    def ripple(points: Points) -> Points:
        x, y = points.T
        for size, waves in ((0.05, 3.3), (0.018, 9.1), (0.007, 23.0)):
            x = x + size * np.sin(waves * (y + 0.4 * np.sin(1.7 * x)) + waves)
            y = y + size * np.sin(waves * (x + 0.4 * np.sin(1.3 * y)) - waves)
        return np.column_stack([x, y])

    return _largest(shapely.make_valid(shapely.transform(cell.segmentize(0.05), ripple)))


def _separate_non_neighbours(cells: list[Polygon], pairs: set[Pair]) -> list[Polygon]:
    """Runs water between regions that share no border, even where they would meet only at a corner."""
    shores = shapely.buffer(cells, _WATER, quad_segs=4)
    near = STRtree(cells)
    parted = []
    for one, cell in enumerate(cells):
        others = [other for other in near.query(shores[one]).tolist() if other != one]
        strangers = [shores[other] for other in others if (min(one, other), max(one, other)) not in pairs]
        parted.append(_largest(cell.difference(shapely.union_all(strangers))) if strangers else cell)
    return parted


def _largest(pieces: shapely.Geometry) -> Polygon:
    parts = shapely.get_parts(shapely.get_parts(pieces))
    largest: Polygon = max(parts, key=lambda part: part.area)
    return largest


def _outline(cell: Polygon) -> Polygon:
    """The cell with no holes and at most `MOST_CORNERS` corners, as a region's shape must be."""
    while cell.interiors:
        # A ring around another region would cover it, so it is cut open.
        inside = Polygon(cell.interiors[0]).representative_point()
        cell = _largest(cell.difference(shapely.shortest_line(inside, cell.exterior).buffer(_WATER / 2)))
    tolerance = 0.002
    while len((outline := _largest(cell.simplify(tolerance))).exterior.coords) > MOST_CORNERS:
        tolerance *= 1.5
    return outline
