"""The regions and the picture that an SVG, a GeoJSON file or a photo gives to a map."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import shapely

from vexil.kernel import Phrase, _, numbered
from vexil.tabletop.editor.map_draft import MapDraft
from vexil.tabletop.geometry import shapes

from .. import photo
from ..documents import FileMistake
from ..mapfile import MOST_PICTURE_BYTES
from ..svg_file import SvgFile
from . import geojson, svg
from .tracing import SHEET, Outline, trace


@dataclass
class Drawing:
    """What a file gives towards a map."""

    outlines: Sequence[Outline] = ()
    # The picture that goes under the regions, and its size among them. A GeoJSON file has none.
    jpeg: bytes = b""
    size: tuple[float, float] = (SHEET, SHEET)
    notes: list[Phrase] = field(default_factory=list)


def from_geojson(content: bytes) -> Drawing:
    tracing = trace(geojson.outlines_in(content))
    if not tracing.outlines:
        raise FileMistake(_("It holds no polygon, so there is no region to make."))
    return Drawing(tracing.outlines, notes=tracing.notes)


def from_picture(content: bytes) -> Drawing:
    jpeg = photo.reencode(content, MOST_PICTURE_BYTES)
    return Drawing(jpeg=jpeg, size=_on_the_sheet(*photo.size_of(jpeg)))


def from_svg(content: bytes) -> Drawing:
    file = SvgFile.read(content, photo.LONGEST_SIDE)
    tracing = trace(svg.outlines_in(file))
    drawing = Drawing(tracing.outlines, size=_on_the_sheet(file.width, file.height), notes=tracing.notes)
    if len(drawing.outlines) < 2 and not any(each.name for each in drawing.outlines):
        drawing.outlines = ()
        drawing.notes = [_("The drawing has no closed shapes to make regions of, so it is only the picture.")]
    if file.lacks_a_picture:
        drawing.notes.append(_("The drawing links to a picture in another file. Embed it, for it to show."))
    if drawing.outlines and not file.has_styling:
        return drawing
    try:
        drawing.jpeg = photo.reencode(file.png(), MOST_PICTURE_BYTES)
    except FileMistake as mistake:
        if not drawing.outlines:
            raise
        drawing.notes.append(mistake.cause)
    return drawing


def _on_the_sheet(width: float, height: float) -> tuple[float, float]:
    scale = SHEET / max(width, height)
    return round(width * scale, 3), round(height * scale, 3)


def lay_regions(draft: MapDraft, outlines: Sequence[Outline]) -> None:
    """Gives an empty map these regions."""
    given = [each.name or draft.say(draft.kind.new_name(number)) for number, each in enumerate(outlines, 1)]
    polygons: list[Any] = [each.area for each in outlines]
    corners = [shapely.get_coordinates(polygon)[:-1].round(2).tolist() for polygon in polygons]
    regions = zip(numbered(given), corners, map(shapes.middle, polygons), strict=True)
    draft.lay_regions(list(regions), _listed_borders(outlines) or shapes.touching(polygons))


def _listed_borders(outlines: Sequence[Outline]) -> set[tuple[int, int]]:
    """The borders that the file itself lists, as pairs of indexes into `outlines`.

    They count only if every region has its list. A neighbour is known by its id or its name.
    """
    if any(each.neighbours is None for each in outlines):
        return set()
    places = {key: place for place, each in enumerate(outlines) for key in (each.name, each.id)}
    return {
        (place, places[key])
        for place, each in enumerate(outlines)
        for key in each.neighbours or ()
        if places.get(key, place) != place
    }
