"""A map as a file that stands alone: SVG with its font inside, or PNG."""

from __future__ import annotations

from base64 import b64encode
from functools import cache
from importlib.resources import files

_FONT = files(__package__) / "static" / "tabletop" / "map.ttf"


@cache
def embedded_font() -> str:
    """For the macro's `picture`."""
    return b64encode(_FONT.read_bytes()).decode()


def png(svg: str) -> bytes:
    """It uses no font of the machine, so every server draws the same picture."""
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg, font_files=[str(_FONT)], skip_system_fonts=True)
