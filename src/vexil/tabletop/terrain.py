"""The kinds of ground that a map can show: their names, and which suits a club's own word."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import cycle

from vexil.kernel import Wording, _, plain_letters

from .geometry.ground import Terrain

TERRAIN_NAMES: dict[str, Wording] = {
    "open": _("open ground"),
    "park": _("woods"),
    "hill": _("hills"),
    "mountain": _("mountains"),
    "water": _("water"),
    "swamp": _("swamp"),
    "desert": _("desert"),
    "snow": _("snow"),
    "lanes": _("fields or lanes"),
    "streets": _("a city"),
    "industry": _("industry"),
    "paved": _("paving"),
}

# How English, French and Italian words for each ground begin, without accents.
_STEMS: dict[Terrain, str] = {
    "mountain": r"mount|monta|mont[eis]?\b|peak|pics?\b|volcan|vulcan|alp",
    "hill": r"hill|highland|ridge|coll[ie]|coteau|altur",
    "park": r"wood|forest|jungle|park|foret|bois|parc|bosc|selv|giungl",
    "swamp": r"swamp|marsh|bogs?\b|fens?\b|marais|marec|palud",
    "water": r"water|ocean|lake|rivi?er|fleuve|acqu|lag[oh]|fium|(sea|mer|lac)s?\b|(eaux?|mar[ei])\b",
    "desert": r"desert|sand|dun[ae]|waste|sabl|sabbi",
    "snow": r"snow|ice|t[ou]+ndra|neige|glac|nev[ei]|ghiacc",
    "streets": r"cit[yiet]|town|capital|strongh|castle|fort|ville\b|villes|chateau|bastion|castell|rocca",
    "lanes": r"village|farm|field|settlement|ferme|champ|villagg|fattori|camp[io]\b",
    "industry": r"industr|factor|mines?\b|usine|fabbric|minier",
    "open": r"plain|open|clear|grass|steppe|prairie|decouvert|pianur|apert|prat",
}
_SPARE: tuple[Terrain, ...] = ("lanes", "hill", "industry", "desert", "swamp", "mountain", "snow", "park")


def terrains_for(kinds: Iterable[str]) -> dict[str, Terrain]:
    """How to draw each of a club's kinds of place. One whose name says nothing gets a spare ground."""
    guessed = {kind: terrain_named(kind) for kind in kinds}
    spare = cycle([each for each in _SPARE if each not in guessed.values()] or _SPARE)
    return {kind: terrain or next(spare) for kind, terrain in guessed.items()}


def terrain_named(kind: str) -> Terrain | None:
    """The ground that a word such as “forest” or “forêt” names, if any."""
    plain = plain_letters(kind).replace("_", " ")
    return next((terrain for terrain, stems in _STEMS.items() if re.search(rf"\b({stems})", plain)), None)
