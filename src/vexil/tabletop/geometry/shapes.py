"""Borders and label points from shapes. Import it only where it is used: Shapely is slow to load."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import Protocol

import shapely
from shapely import Polygon, STRtree
from shapely.ops import polylabel

from vexil.kernel import Refusal, _

from .ground import Spot

# Hand-drawn shapes never meet exactly. These are shares of the side of a typical region.
_WIDEST_GAP = 0.02
_SHORTEST_BORDER = 0.1
# And this is a share of the smaller region's area.
_MOST_OVERLAP = 0.1


class Outlined(Protocol):
    """What this module needs of a map's region."""

    @property
    def title(self) -> str: ...

    @property
    def shape(self) -> Sequence[Spot] | None: ...


def outlines(regions: Sequence[Outlined], rule: str) -> list[Polygon]:
    return [_polygon(region, place, rule) for place, region in enumerate(regions)]


def middle(polygon: Polygon) -> Spot:
    label = polylabel(polygon, sqrt(polygon.area) / 100)
    return round(label.x, 3), round(label.y, 3)


def check_overlaps(regions: Sequence[Outlined], polygons: Sequence[Polygon], rule: str) -> None:
    tree = STRtree(polygons)
    for one, polygon in enumerate(polygons):
        for other in sorted(int(each) for each in tree.query(polygon) if each < one):
            shared = polygon.intersection(polygons[other]).area
            if shared > _MOST_OVERLAP * min(polygon.area, polygons[other].area):
                text = _("“{name}” lies over “{other}”.", name=regions[one].title, other=regions[other].title)
                raise Refusal(rule, text, one, "shape")


def touching(polygons: Sequence[Polygon]) -> set[tuple[int, int]]:
    """The pairs of indexes whose outlines run together. A shared corner is not enough."""
    if not polygons:
        return set()
    side = sqrt(sorted(polygon.area for polygon in polygons)[len(polygons) // 2])
    grown = shapely.buffer(polygons, side * _WIDEST_GAP, quad_segs=2)
    near = STRtree(polygons).query(grown)
    later, earlier = near[:, near[1] < near[0]]
    shared = shapely.intersection(shapely.get_exterior_ring(polygons)[later], grown[earlier])
    long = shapely.length(shared) >= side * _SHORTEST_BORDER
    return set(zip(earlier[long].tolist(), later[long].tolist(), strict=True))


def _polygon(region: Outlined, place: int, rule: str) -> Polygon:
    polygon = Polygon(region.shape)
    if not polygon.is_valid or polygon.area < 1e-6:
        text = _("The outline of “{name}” crosses itself, or encloses nothing.", name=region.title)
        raise Refusal(rule, text, place, "shape")
    return polygon
