"""Borders and label points from shapes. Only `regions.measure` imports this: Shapely is slow to load."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt

from shapely import Polygon, STRtree
from shapely.ops import polylabel

from vexil.kernel import Refusal, _

from .regions import Region, Spot

# Hand-drawn shapes never meet exactly. These are shares of the side of a typical region.
_WIDEST_GAP = 0.02
_SHORTEST_BORDER = 0.1
# And this is a share of the smaller region's area.
_MOST_OVERLAP = 0.1


def measure(regions: Sequence[Region], rule: str) -> tuple[list[list[str]], list[Spot]]:
    """Two regions border where their outlines run together. A shared corner is not enough."""
    polygons = [_polygon(region, place, rule) for place, region in enumerate(regions)]
    side = sqrt(sorted(polygon.area for polygon in polygons)[len(polygons) // 2])
    grown = [polygon.buffer(side * _WIDEST_GAP, quad_segs=2) for polygon in polygons]
    tree = STRtree(polygons)
    neighbours: list[set[int]] = [set() for _region in regions]
    for one, polygon in enumerate(polygons):
        for other in sorted(int(each) for each in tree.query(grown[one]) if each < one):
            shared = polygon.intersection(polygons[other]).area
            if shared > _MOST_OVERLAP * min(polygon.area, polygons[other].area):
                text = _("“{name}” lies over “{other}”.", name=regions[one].title, other=regions[other].title)
                raise Refusal(rule, text, one, "shape")
            if polygon.exterior.intersection(grown[other]).length >= side * _SHORTEST_BORDER:
                neighbours[one].add(other)
                neighbours[other].add(one)
    labels = [polylabel(polygon, sqrt(polygon.area) / 100) for polygon in polygons]
    return (
        [[regions[other].id for other in sorted(each)] for each in neighbours],
        [(round(label.x, 3), round(label.y, 3)) for label in labels],
    )


def _polygon(region: Region, place: int, rule: str) -> Polygon:
    polygon = Polygon(region.shape)
    if not polygon.is_valid or polygon.area < 1e-6:
        text = _("The outline of “{name}” crosses itself, or encloses nothing.", name=region.title)
        raise Refusal(rule, text, place, "shape")
    return polygon
