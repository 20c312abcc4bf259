"""Turns the shapes of a drawing into a map's regions: one plain outline each, none over another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import shapely
from shapely import Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from vexil.kernel import Phrase, _, ngettext
from vexil.tabletop.geometry.ground import Spot
from vexil.tabletop.regions import MOST_CORNERS, MOST_REGIONS

from ..documents import FileMistake

# The longer side of the sheet on which outlines are given. The lengths below are in its units.
SHEET = 1200
MOST_SHAPES = 5000
# Well within a map's own limit, since every corner is on each of a game's pages.
CORNERS_IN_ALL = 10_000
# Pairs of shapes whose bounding boxes meet: each costs an intersection.
_MOST_PAIRS = 50_000
_FINEST, _SMALLEST_AREA, _SLIT = 0.25, 4, 0.1
_SMALLEST_ISLAND = 25
# The most that an outline's length may be, as a multiple of its bounding box's perimeter.
_MOST_WINDING = 20
_MOST_NAMES_TOLD = 12


@dataclass(frozen=True)
class Outline:
    """A closed shape of a drawing, perhaps in several pieces or with holes."""

    area: BaseGeometry
    # Blank if its maker gave it none.
    name: str = ""
    # Where the file lists borders: its own id there, and its neighbours'.
    id: str | None = None
    neighbours: Sequence[str] | None = None


@dataclass
class Tracing:
    """The regions found in a drawing. Each outline is one polygon without holes."""

    outlines: list[Outline] = field(default_factory=list)
    # What was left out or changed.
    notes: list[Phrase] = field(default_factory=list)


def as_name(text: object) -> str:
    """The text as a valid name: one short line of printable characters, and the joiner that emoji need."""
    words = " ".join(str(text)[:300].split())
    return "".join(each for each in words if each.isprintable() or each == "\u200d")[:100].strip()


def too_intricate() -> FileMistake:
    text = _("The drawing has too many shapes, or too many corners. Save only the regions, simplified.")
    return FileMistake(text)


def enclosed(rings: Iterable[Sequence[Spot]]) -> BaseGeometry:
    """The area inside these rings, with a ring inside another as a hole. They may cross themselves."""
    pieces = []
    for ring in (ring for ring in rings if len(ring) > 2):
        line: BaseGeometry = shapely.LineString([*ring, ring[0]])
        # Hatching, or a scribble, whose n corners can make n² crossings.
        if line.length > _MOST_WINDING * line.envelope.length:
            continue
        line = line.simplify(_FINEST, preserve_topology=False)
        if (corners := shapely.get_num_coordinates(line)) > 3 and line.envelope.area >= _SMALLEST_AREA:
            if corners > MOST_CORNERS and not line.is_simple:
                line = _coarsened(line, MOST_CORNERS)
            pieces.append(_polygons_only(shapely.make_valid(Polygon(line.coords))))
    if len(pieces) > MOST_REGIONS:
        raise too_intricate()
    whole: BaseGeometry = Polygon()
    for piece in sorted(pieces, key=lambda each: -each.area):
        whole = whole.difference(piece) if whole.contains(piece) else whole.union(piece)
    return whole


def trace(shapes: Sequence[Outline]) -> Tracing:
    """Picks the shapes that are regions, in their order, and makes each one simple polygon."""
    drawn = [each for each in shapes if each.area.area >= _SMALLEST_AREA]
    regions = _without_backdrops(drawn)
    kept = _without_overlaps(regions)
    if len(kept) > MOST_REGIONS:
        raise FileMistake(_("A map has at most {most} regions.", most=MOST_REGIONS))
    tracing = Tracing()
    in_pieces = [each.name for each in kept.values() if _is_in_pieces(each.area)]
    polygons = _simplified([_without_holes(_largest(each.area)) for each in kept.values()])
    tracing.outlines = [replace(each, area=one) for each, one in zip(kept.values(), polygons, strict=True)]
    taken = {id(regions[place]) for place in kept}
    left_out = [each.name for each in shapes if id(each) not in taken]
    if names := _first_few([name for name in left_out if name]):
        text = _(
            "These are left out, since they are tiny, or lie behind or over others: {names}.", names=names
        )
        tracing.notes.append(text)
    if count := left_out.count(""):
        tracing.notes.append(
            ngettext(
                "{n} shape without a name is taken as scenery, and is no region.",
                "{n} shapes without a name are taken as scenery, and are no regions.",
                count,
            )
        )
    tracing.notes += _notes_on_lost_pieces(in_pieces)
    return tracing


def _notes_on_lost_pieces(names: list[str]) -> Iterator[Phrase]:
    if named := _first_few([name for name in names if name]):
        yield _("A region is one piece, so only the largest is kept of: {names}.", names=named)
    if count := names.count(""):
        yield ngettext(
            "{n} region without a name is in several pieces, and keeps only its largest.",
            "{n} regions without a name are in several pieces, and keep only their largest.",
            count,
        )
    if names:
        yield _("To keep another piece, such as an island, draw it as a region of its own.")


def _first_few(names: list[str]) -> list[str]:
    return names if len(names) <= _MOST_NAMES_TOLD else [*names[:_MOST_NAMES_TOLD], "…"]


def _near(shapes: Sequence[Outline]) -> list[list[int]]:
    """For each shape, the others whose bounding boxes meet its own."""
    tree, room, near = STRtree([each.area for each in shapes]), 2 * _MOST_PAIRS, []
    for place, shape in enumerate(shapes):
        near.append([other for other in tree.query(shape.area).tolist() if other != place])
        if (room := room - len(near[-1])) < 0:
            raise too_intricate()
    return near


def _without_backdrops(shapes: Sequence[Outline]) -> list[Outline]:
    """Leaves out the shapes that are drawn behind several regions, such as a frame, a sea or a continent."""

    def is_backdrop(shape: Outline, near: Iterable[Outline]) -> bool:
        ground = shape.area
        on_it = [
            other
            for other in near
            if other.area.area < 0.9 * ground.area
            and other.area.intersection(ground).area > 0.9 * other.area.area
        ]
        named = sum(bool(other.name) for other in on_it)
        share = sum(other.area.area for other in on_it) / ground.area
        return len(on_it) > 1 and (share > 0.6 or (not shape.name and named > 1) or ground.area > fills_all)

    fills_all = 0.9 * shapely.GeometryCollection([each.area for each in shapes]).envelope.area
    return [
        shape
        for shape, near in zip(shapes, _near(shapes), strict=True)
        if not is_backdrop(shape, (shapes[place] for place in near))
    ]


def _without_overlaps(shapes: Sequence[Outline]) -> dict[int, Outline]:
    """The shapes that are regions, by index, cut so that none overlaps another.

    A named one is cut out of any larger one that it lies on.
    """
    near = _near(shapes)
    sizes = sorted(each.area.area for each in shapes if each.name) or [0]
    # Beside named regions, a speck without a name is a tree or a town.
    speck = sizes[len(sizes) // 2] / 20

    def precedence(place: int) -> tuple[bool, float]:
        size = shapes[place].area.area
        return not shapes[place].name, size if shapes[place].name else -size

    kept: dict[int, Outline] = {}
    for place in sorted(range(len(shapes)), key=precedence):
        shape = shapes[place]
        taken = shapely.union_all([kept[other].area for other in near[place] if other in kept])
        free = _polygons_only(shape.area.difference(taken))
        least = max(shape.area.area * (0.1 if shape.name else 0.5), 0 if shape.name else speck)
        if _largest(free).area >= _SMALLEST_AREA and free.area >= least:
            kept[place] = replace(shape, area=free)
    return dict(sorted(kept.items()))


def _pieces(area: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(area))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def _polygons_only(area: BaseGeometry) -> BaseGeometry:
    """The area without the stray lines and points that cutting leaves."""
    return shapely.MultiPolygon(_pieces(area))


def _largest(area: BaseGeometry) -> Polygon:
    return max(_pieces(area), key=lambda piece: piece.area, default=Polygon())


def _is_in_pieces(area: BaseGeometry) -> bool:
    """Whether the area has several pieces, apart from the slivers left where neighbours overlap."""
    pieces = sorted(_pieces(area), key=lambda piece: -piece.area)
    return any(piece.area > _SMALLEST_ISLAND and piece.area > piece.length for piece in pieces[1:]) or (
        _largest(area).area < 0.98 * area.area
    )


def _without_holes(polygon: Polygon) -> Polygon:
    """Opens each hole to the outside by a hairline slit, since a region has only one outline."""
    holes = sorted(map(Polygon, polygon.interiors), key=lambda hole: -hole.area)
    holes = [hole for hole in holes[:20] if hole.area >= _SMALLEST_AREA]
    filled = Polygon(polygon.exterior)
    for hole in holes:
        slit = shapely.shortest_line(hole, filled.exterior).buffer(_SLIT, cap_style="square")
        filled = Polygon(_largest(filled.difference(hole.union(slit))).exterior)
    return filled


def _coarsened(shape: BaseGeometry, most: int, tolerance: float = _FINEST) -> BaseGeometry:
    while shapely.get_num_coordinates(simpler := shape.simplify(tolerance)) > most:
        if (tolerance := tolerance * 1.5) > SHEET:
            raise too_intricate()
    return simpler


def _simplified(polygons: Sequence[Polygon]) -> list[Polygon]:
    """Simplifies the polygons to within the limits on corners.

    All get the same tolerance, so that neighbours' borders still match.
    """
    tolerance = _FINEST
    while True:
        simpler = [_coarsened(polygon, MOST_CORNERS, tolerance) for polygon in polygons]
        if sum(shapely.get_num_coordinates(each) for each in simpler) <= CORNERS_IN_ALL:
            return [Polygon(_largest(shapely.set_precision(each, 0.01)).exterior) for each in simpler]
        if (tolerance := tolerance * 1.5) > SHEET:
            raise too_intricate()
