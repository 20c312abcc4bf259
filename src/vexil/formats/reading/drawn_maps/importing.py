"""Starts a map from a drawing or a picture, for any rule set."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

import shapely

from vexil.kernel import Phrase, Refusal, RuleSet, _, numbered
from vexil.tabletop.editor.map_draft import MapDraft
from vexil.tabletop.geometry import shapes

from ...language import Reader
from ...writing.render import PlainText
from .. import photo
from ..documents import FileMistake, reading
from ..mapfile import MOST_PICTURE_BYTES
from ..svg_file import SvgFile, is_svg
from . import geojson, svg
from .tracing import SHEET, Outline, as_name, trace


@dataclass
class Drawing:
    """What a file gives towards a map."""

    outlines: Sequence[Outline] = ()
    # The picture that goes under the regions, and its size among them. A GeoJSON file has none.
    jpeg: bytes = b""
    size: tuple[float, float] = (SHEET, SHEET)
    notes: list[Phrase] = field(default_factory=list)


def is_drawing(content: bytes) -> bool:
    return photo.is_picture(content) or is_svg(content) or geojson.is_geojson(content)


def picture_under_a_map(content: bytes) -> bytes:
    """As a JPEG, from any photo or an SVG."""
    try:
        drawn = SvgFile.read(content, photo.LONGEST_SIDE).png() if is_svg(content) else content
    except FileMistake as mistake:
        raise Refusal("photo", mistake.message) from None
    return photo.reencode(drawn, MOST_PICTURE_BYTES)


def start_map(
    ruleset: RuleSet, content: bytes, file: str, language: str
) -> tuple[dict[str, Any], bytes, list[Phrase]]:
    """The map, named after its file; its picture, still without an id; and what was left out or guessed."""
    assert ruleset.maps
    say = PlainText(Reader(language, ruleset=ruleset)).inline
    draft = MapDraft(ruleset.maps, {"name": as_name(PurePath(file).stem) or say(_("My map"))}, say)
    with reading(file):
        drawing = _read(content)
        if drawing.outlines:
            _lay_regions(draft, drawing.outlines)
    if drawing.jpeg:
        draft.data["picture"] = {"left": 0, "top": 0, "width": drawing.size[0], "height": drawing.size[1]}
    return draft.data, drawing.jpeg, drawing.notes


def _read(content: bytes) -> Drawing:
    if geojson.is_geojson(content):
        tracing = trace(geojson.outlines_in(content))
        if not tracing.outlines:
            raise FileMistake(_("It holds no polygon, so there is no region to make."))
        return Drawing(tracing.outlines, notes=tracing.notes)
    if is_svg(content):
        return _from_svg(SvgFile.read(content, photo.LONGEST_SIDE))
    jpeg = photo.reencode(content, MOST_PICTURE_BYTES)
    return Drawing(jpeg=jpeg, size=_on_the_sheet(*photo.size_of(jpeg)))


def _from_svg(file: SvgFile) -> Drawing:
    tracing = trace(svg.outlines_in(file))
    drawing = Drawing(tracing.outlines, size=_on_the_sheet(file.width, file.height), notes=tracing.notes)
    if len(drawing.outlines) < 2 and not any(each.name for each in drawing.outlines):
        drawing.outlines = ()
        drawing.notes = [_("The drawing has no closed shapes to make regions of, so it is only the picture.")]
    if file.lacks_a_picture:
        drawing.notes.append(_("The drawing links to a picture in another file. Embed it, for it to show."))
    if drawing.outlines and not file.has_looks:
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


def _lay_regions(draft: MapDraft, outlines: Sequence[Outline]) -> None:
    """Gives an empty map these regions."""
    given = [each.name or draft.say(draft.kind.new_name(number)) for number, each in enumerate(outlines, 1)]
    polygons: list[Any] = [each.area for each in outlines]
    corners = [shapely.get_coordinates(polygon)[:-1].round(2).tolist() for polygon in polygons]
    regions = zip(numbered(given), corners, map(shapes.middle, polygons), strict=True)
    draft.lay_regions(list(regions), _listed_borders(outlines) or shapes.touching(polygons))


def _listed_borders(outlines: Sequence[Outline]) -> set[tuple[int, int]]:
    """They count only if every region has its list. A neighbour is known by its id or its name."""
    if any(each.neighbours is None for each in outlines):
        return set()
    places = {key: place for place, each in enumerate(outlines) for key in (each.name, each.id)}
    return {
        (place, places[key])
        for place, each in enumerate(outlines)
        for key in each.neighbours or ()
        if places.get(key, place) != place
    }
