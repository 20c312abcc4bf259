"""The map editor's geometry: regions take ground from each other, and give it back.

This loads NumPy and Shapely, so import it only where a map is edited.
"""

from __future__ import annotations

from cmath import rect
from collections.abc import Iterable, Sequence
from math import atan2, cos, degrees, dist, floor, log10, pi, sin
from random import Random

import shapely
from shapely import LineString, MultiPoint, Point, Polygon
from shapely.geometry.base import BaseGeometry

from vexil.kernel import Refusal, _

from ..geometry.shapes import middle, touching
from ..geometry.streets import edges
from ..regions import MOST_CORNERS, Spot, neighbours_of

# Left, top, width and height.
Frame = tuple[float, float, float, float]

# A region lies between two others if, from its middle, theirs are this many degrees apart. In a grid of hexes
# that is 120, and in one of squares 90. Outside all the middles, where no tap shaped the ground, less does.
_BETWEEN = 112
_BETWEEN_ON_THE_RIM = 100
# Unsteady taps stretch a corner where four regions meet into an edge, of up to this share of the way
# between two middles.
_STRETCHED_CORNER = 0.2


class Ground:
    """The regions' outlines and label points, in the map's order. A refusal may leave it half changed."""

    def __init__(self, frame: Frame, shapes: Iterable[Sequence[Spot]], labels: Iterable[Spot]) -> None:
        left, top, width, height = frame
        self.sheet = shapely.box(left, top, left + width, top + height)
        self.plots = [Polygon(shape) for shape in shapes]
        self.labels = list(labels)
        self._size = max(width, height)
        # Corners are rounded to this, and those within a few of it are one corner.
        self._digits = -floor(log10(self._size / 5000))
        self._grain = 10.0**-self._digits

    def corners(self, place: int) -> list[Spot]:
        return [(round(x, 9), round(y, 9)) for x, y in self.plots[place].exterior.coords[:-1]]

    def tapped_borders(self) -> set[tuple[int, int]]:
        """The regions that touch, less those that do so only because all ground goes to the nearest middle.

        The outer regions stretch to the sheet's edge, so two of them meet beyond one that lies between them.
        """
        pairs = touching(self.plots)
        around = [set(each) for each in neighbours_of(len(self.plots), pairs)]
        inland = MultiPoint(self.labels).convex_hull
        return {
            (one, other)
            for one, other in pairs
            if not self._meet_by_chance(one, other, around[one] & around[other], inland)
        }

    def _meet_by_chance(self, one: int, other: int, thirds: set[int], inland: BaseGeometry) -> bool:
        a, b = self.labels[one], self.labels[other]
        widest = max((_angle(a, self.labels[third], b) for third in thirds), default=0)
        # An edge is short, or lies beyond a third region, only where that one's angle is wide.
        if widest < 70:
            return False
        edge = self.plots[one].exterior.intersection(self._grown(self.plots[other], 4))
        spots = shapely.get_coordinates(edge)
        drawn_by_hand = any(abs(dist(spot, a) - dist(spot, b)) > dist(a, b) / 20 for spot in spots)
        if edge.is_empty or drawn_by_hand:
            return False
        between = _BETWEEN if inland.covers(edge.centroid) else _BETWEEN_ON_THE_RIM
        return widest > between or edge.length < _STRETCHED_CORNER * dist(a, b)

    def add_centre(self, spot: Spot) -> None:
        """Adds a region around this spot: its Voronoi cell, cut from the regions there.

        On bare ground it takes only bare ground.
        """
        spot = self._rounded(spot)
        point = Point(spot)
        if not self.sheet.covers(point):
            raise Refusal("map", _("That is off the map."))
        if any(dist(spot, label) < self._size / 200 for label in self.labels):
            raise Refusal("map", _("That is too near the middle of another region."))
        cell = _cells([*self.labels, spot], self.sheet)[-1]
        # Rounding leaves hairline cracks between neighbours.
        land = shapely.union_all([self._grown(plot, 2) for plot in self.plots if plot.intersects(cell)])
        if land.covers(point):
            taken = self._piece(cell.intersection(land), point)
            scraps = self._take(taken)
            plot = self._joined([taken, *scraps]) if scraps else taken
        else:
            plot = self._piece(cell.difference(self._grown(land, -2)), point)
        self.plots.append(plot)
        self.labels.append(spot)
        self._relabel()

    def outline(self, corners: Sequence[Spot], place: int | None = None) -> None:
        """Adds a region with these corners, or reshapes the one at `place`.

        It takes what it covers from others.
        """
        if len(corners) < 3:
            raise Refusal("map", _("An outline needs at least three corners."))
        plot = self._valid([self._rounded(corner) for corner in corners])
        self._take(plot, sparing=place)
        if place is None:
            self.plots.append(plot)
            self.labels.append(self._rounded(middle(plot)))
        else:
            self.plots[place] = plot
        self._relabel()

    def move_corner(self, start: Spot, end: Spot) -> None:
        """Moves a corner in every outline that has it, so that neighbours stay joined.

        On an edge, it adds one.
        """
        near, end = 4 * self._grain, self._rounded(end)
        for place, plot in enumerate(self.plots):
            if plot.exterior.distance(Point(start)) > near:
                continue
            corners = self.corners(place)
            nearest = min(range(len(corners)), key=lambda n: dist(corners[n], start))
            if dist(corners[nearest], start) <= near:
                corners[nearest] = end
            else:
                gaps = [LineString(edge).distance(Point(start)) for edge in edges(corners)]
                corners.insert(gaps.index(min(gaps)) + 1, end)
            self.plots[place] = self._valid([one for one, other in edges(corners) if one != other])
        self._relabel()

    def move_label(self, place: int, spot: Spot) -> None:
        if not self.plots[place].contains(Point(spot := self._rounded(spot))):
            raise Refusal("map", _("A region's name must stay inside it."))
        self.labels[place] = spot

    def remove(self, place: int, *, share: bool) -> None:
        """Removes a region.

        With `share` its neighbours get its ground; without, that is left bare, as a sea is.
        """
        gone = self.plots.pop(place)
        del self.labels[place]
        heirs = [n for n, plot in enumerate(self.plots) if share and plot.distance(gone) < 4 * self._grain]
        rest: BaseGeometry = gone
        for heir, cell in zip(heirs, _cells([self.labels[n] for n in heirs], gone), strict=True):
            self.plots[heir] = self._joined([self.plots[heir], cell])
            rest = rest.difference(self.plots[heir])
        # What lay nearest to one neighbour's middle may touch only another.
        for scrap in self._parts(self._grown(self._grown(rest, -3), 3)) if heirs else ():
            heir = max(heirs, key=lambda n: self._grown(scrap, 4).intersection(self.plots[n]).area)
            self.plots[heir] = self._joined([self.plots[heir], scrap])

    def scatter(self, count: int, rng: Random) -> None:
        """Replaces the regions with a random island of `count` regions, all of about one size."""
        left, top, right, bottom = self.sheet.bounds
        waves = [(n, rng.uniform(0.04, 0.2) / n, rng.uniform(0, 2 * pi)) for n in range(2, 9)]
        coast = []
        for angle in (step * pi / 36 for step in range(72)):
            reach = 0.39 * (1 + sum(height * sin(n * angle + phase) for n, height, phase in waves))
            x, y = 0.5 + reach * cos(angle), 0.5 + reach * sin(angle)
            coast.append((left + x * (right - left), top + y * (bottom - top)))
        island = Polygon(coast)
        seeds: list[Spot] = []
        while len(seeds) < count:
            if island.contains(Point(seed := (rng.uniform(left, right), rng.uniform(top, bottom)))):
                seeds.append(seed)
        for _round in range(4):
            seeds = [(cell.centroid.x, cell.centroid.y) for cell in _cells(seeds, island)]
        self.plots = [self._piece(cell) for cell in _cells(seeds, island)]
        self.labels = [self._rounded(middle(plot)) for plot in self.plots]

    def scatter_in_sectors(self, sectors: int, each: int, rng: Random) -> list[Spot]:
        """As `scatter`, on a square sheet: a middle region, and around it equal sectors of `each` regions.

        It gives the spots that the regions grew from, the sheet's centre first.
        """
        left, top, right, bottom = self.sheet.bounds
        centre, radius = complex(left + right, top + bottom) / 2, 0.42 * (right - left)
        waves = [(n * sectors, rng.uniform(0.03, 0.1) / n, rng.uniform(0, 2 * pi)) for n in range(1, 4)]

        def coast(angle: float) -> complex:
            return rect(radius * (1 + sum(size * sin(n * angle + phase) for n, size, phase in waves)), angle)

        def all_round(offsets: Sequence[complex]) -> list[Spot]:
            spots = (
                centre + each * rect(1, 2 * pi * n / sectors) for n in range(sectors) for each in offsets
            )
            return [(spot.real, spot.imag) for spot in spots]

        steps, width = 96 // sectors, 2 * pi / sectors
        island = Polygon(all_round([coast(width * step / steps) for step in range(steps)]))
        own = [coast(rng.uniform(0, width)) * 0.9 * ((n + 1) / each) ** 0.5 for n in range(each)]
        for _round in range(6):
            seeds = [(centre.real, centre.imag), *all_round(own)]
            cells = _cells(seeds, island)
            own = [complex(cell.centroid.x, cell.centroid.y) - centre for cell in cells[1 : each + 1]]
        self.plots = [self._piece(cell) for cell in cells]
        self.labels = [self._rounded(middle(plot)) for plot in self.plots]
        return seeds

    def _take(self, taken: Polygon, sparing: int | None = None) -> list[Polygon]:
        """Cuts a shape out of the regions.

        One that it splits keeps its largest part; the rest are returned.
        """
        scraps = []
        for place, plot in enumerate(self.plots):
            if place == sparing or not plot.intersects(self._grown(taken, -2)):
                continue
            # Shrinking and growing drops the slivers that rounding leaves along a shared edge.
            rest = self._grown(self._grown(plot.difference(taken), -2), 2)
            parts = sorted(self._parts(rest), key=lambda part: part.area)
            if not parts:
                raise Refusal("map", _("That would cover a whole region. Remove it first."))
            self.plots[place] = self._piece(parts.pop())
            scraps += parts
        return scraps

    def _relabel(self) -> None:
        for place, plot in enumerate(self.plots):
            if not plot.contains(Point(self.labels[place])):
                self.labels[place] = self._rounded(middle(plot))

    def _rounded(self, spot: Spot) -> Spot:
        return round(spot[0], self._digits), round(spot[1], self._digits)

    def _grown(self, shape: BaseGeometry, grains: float) -> BaseGeometry:
        return shapely.buffer(shape, grains * self._grain, join_style="mitre")

    def _joined(self, shapes: Sequence[BaseGeometry]) -> Polygon:
        whole = self._grown(shapely.union_all([self._grown(shape, 3) for shape in shapes]), -3)
        return self._piece(whole, shapes[0].representative_point())

    def _parts(self, shape: BaseGeometry) -> list[Polygon]:
        parts = shapely.get_parts(shapely.get_parts(shape))
        return [part for part in parts if part.area > (20 * self._grain) ** 2]

    def _piece(self, shape: BaseGeometry, around: Point | None = None) -> Polygon:
        """One ring of rounded corners, as a shape must be: the part around this point, or the largest."""

        def chosen(shape: BaseGeometry) -> Polygon:
            if not (parts := self._parts(shape)):
                raise Refusal("map", _("There is no room for a region there."))
            return max(parts, key=lambda part: (around is not None and part.covers(around), part.area))

        piece = chosen(shape)
        while holes := [hole for ring in piece.interiors for hole in self._parts(Polygon(ring))]:
            # A ring around another region would cover it, so it is cut open.
            slit = shapely.shortest_line(holes[0].representative_point(), piece.exterior)
            piece = chosen(piece.difference(slit.buffer(6 * self._grain, cap_style="square")))
        ring = Polygon(piece.exterior).simplify(2 * self._grain)
        rounded = chosen(shapely.set_precision(ring, self._grain))
        return self._valid([self._rounded((x, y)) for x, y in rounded.exterior.coords[:-1]])

    def _valid(self, corners: Sequence[Spot]) -> Polygon:
        if len(corners) > MOST_CORNERS:
            raise Refusal("map", _("An outline has at most {most} corners.", most=MOST_CORNERS))
        if len(corners) < 3 or not (plot := Polygon(corners)).is_valid or not self._parts(plot):
            raise Refusal("map", _("That would make an outline cross itself, or enclose nothing."))
        return plot


def _angle(one: Spot, at: Spot, other: Spot) -> float:
    turn = degrees(atan2(one[1] - at[1], one[0] - at[0]) - atan2(other[1] - at[1], other[0] - at[0]))
    return abs((turn + 180) % 360 - 180)


def _cells(seeds: Sequence[Spot], within: Polygon) -> list[BaseGeometry]:
    """The part of `within` that is nearest to each seed, in their order."""
    if len(set(seeds)) < 2:
        return [within for _seed in seeds]
    tiles = shapely.get_parts(shapely.voronoi_polygons(MultiPoint(seeds), extend_to=within))
    nearest = shapely.STRtree(tiles).nearest(shapely.points(seeds))
    return list(shapely.intersection(shapely.make_valid(tiles[nearest]), within))
