"""Starts a map from a drawing or a picture, for any rule set."""

from __future__ import annotations

import re
from pathlib import PurePath
from typing import Any

from vexil.kernel import Phrase, Refusal, RuleSet, _
from vexil.tabletop.editor.map_draft import MapDraft

from ...language import Reader
from ...writing.render import PlainText
from .. import photo
from ..documents import FileMistake, decode, reading
from ..mapfile import MOST_PICTURE_BYTES
from ..svg_file import SvgFile, is_svg

_GEOJSON = re.compile(
    r'"type"\s*:\s*"(?:Feature(?:Collection)?|(?:Multi)?Polygon|GeometryCollection)"|"coordinates"\s*:\s*\[',
    re.IGNORECASE,
)


def is_drawing(content: bytes) -> bool:
    return photo.is_picture(content) or is_svg(content) or _is_geojson(content)


def _is_geojson(content: bytes) -> bool:
    start = decode(content[:20_000]).lstrip()
    return start.startswith("{") and bool(_GEOJSON.search(start))


def picture_under_a_map(content: bytes) -> bytes:
    """Converts a photo or an SVG to the JPEG that goes under a map's regions."""
    try:
        drawn = SvgFile.read(content, photo.LONGEST_SIDE).png() if is_svg(content) else content
    except FileMistake as mistake:
        raise Refusal("photo", mistake.message) from None
    return photo.reencode(drawn, MOST_PICTURE_BYTES)


def start_map(
    ruleset: RuleSet, content: bytes, file: str, language: str
) -> tuple[dict[str, Any], bytes, list[Phrase]]:
    """Makes a map from a drawing or a picture, named after its file.

    Returns the map, its picture (which has no id yet), and notes on what was left out or guessed.
    """
    # Imported here, since their libraries are large and the server's own process has no use for them.
    from .drawing import from_geojson, from_picture, from_svg, lay_regions
    from .tracing import as_name

    assert ruleset.maps
    say = PlainText(Reader(language, ruleset=ruleset)).inline
    draft = MapDraft(ruleset.maps, {"name": as_name(PurePath(file).stem) or say(_("My map"))}, say)
    read = from_geojson if _is_geojson(content) else from_svg if is_svg(content) else from_picture
    with reading(file):
        drawing = read(content)
        if drawing.outlines:
            lay_regions(draft, drawing.outlines)
    if drawing.jpeg:
        draft.data["picture"] = {"left": 0, "top": 0, "width": drawing.size[0], "height": drawing.size[1]}
    return draft.data, drawing.jpeg, drawing.notes
