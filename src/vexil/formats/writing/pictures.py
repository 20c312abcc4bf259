"""A game's map as a file that stands alone: SVG with its font inside, or PNG."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

from resvg_py import svg_to_bytes

from vexil.kernel import Perspective

from ..language import Reader
from .render import Html
from .templates import draw

FONT = Path(__file__).parents[2] / "tabletop" / "static" / "tabletop" / "map.ttf"


def svg(
    perspective: Perspective,
    reader: Reader,
    photos: Callable[[str], bytes | None] = lambda _id: None,
) -> str | None:
    """The game's map as SVG, or None if it has none.

    `photos` gives the JPEG of the picture under it, by id.
    """
    if (drawing := perspective.drawing()) is None:
        return None
    context = {
        "drawing": drawing,
        "font": b64encode(FONT.read_bytes()).decode(),
        "photo_url": lambda id: f"data:image/jpeg;base64,{b64encode(photos(id) or b'').decode()}",
    }
    return draw("tabletop/picture.svg", context, Html(reader))


def png(svg: str) -> bytes:
    """The SVG as a PNG. It uses no font of the machine, so every server draws the same picture."""
    return bytes(svg_to_bytes(svg, font_files=[str(FONT)], skip_system_fonts=True))
