"""Maps of outer space: which kinds of place make one, and its stars."""

from __future__ import annotations

import re
from collections.abc import Iterable
from random import Random
from typing import Literal

from vexil.kernel import plain_letters

from .terrain import terrain_named

# What is drawn in a region of space. No rule reads it.
Body = Literal["void", "station", "planet", "asteroids", "nebula", "sun"]

# How English, French and Italian words for each begin, without accents.
_STEMS: dict[Body, str] = {
    "station": r"star ?(base|port|fort|gate)|spaceport|sta[tz]ion|orbital|bas[ei]s? (stella|spa[tz]ial)",
    "asteroids": r"asteroid|comet|debris|detriti",
    "nebula": r"nebul|wormhole|black hole|trou (noir|de ver)|buco nero",
    "planet": r"planet|pianet|worlds?\b|mond(es?|[oi])\b|moons?\b|lun(es?|a)\b|gas giant",
    "sun": r"(star|sun|etoile|soleil)s?\b|(stell[ae]|sole)\b|s[yi]stem",
    "void": r"(space|espace|spazio|void|vide|vuoto)\b",
}
_AREA_A_STAR = 1500
_MOST_STARS = 900


def bodies_for(kinds: Iterable[str]) -> dict[str, Body]:
    """What to draw for each of a club's kinds of place. Nothing, unless they make a map of space.

    They do if two or more name something in space, and fewer name a ground. One alone may be a city's
    station, or an open space.
    """
    named = {kind: _body_named(kind) for kind in kinds}
    in_space = sum(body is not None for body in named.values())
    on_land = sum(body is None and terrain_named(kind) is not None for kind, body in named.items())
    return {kind: body or "void" for kind, body in named.items()} if in_space > max(on_land, 1) else {}


def _body_named(kind: str) -> Body | None:
    plain = plain_letters(kind).replace("_", " ")
    return next((body for body, stems in _STEMS.items() if re.search(rf"\b({stems})", plain)), None)


def stars(box: tuple[int, int, int, int]) -> tuple[str, str]:
    """SVG paths of dots over this left, top, width and height: the faint stars, and the bright ones."""
    (left, top, width, height), rng = box, Random(0)
    count = min(width * height // _AREA_A_STAR, _MOST_STARS)
    dots = [f"M{left + rng.randrange(width)} {top + rng.randrange(height)}h.1" for _star in range(count)]
    return "".join(dots[count // 6 :]), "".join(dots[: count // 6])
