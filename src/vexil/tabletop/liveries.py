"""The colours of armies on a map. Each comes with a pattern, so that colour is never the only signal."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Literal

from vexil.kernel import Labels, Phrase, _


@dataclass(frozen=True)
class Livery:
    """An army's colour on a map, with its pattern."""

    name: Phrase
    # Dark enough to carry white lettering.
    ink: str
    # A path that tiles a square of 12.
    pattern: str


LIVERIES = {
    "red": Livery(_("red"), "#b3261e", "M-3 3 3-3M0 12 12 0M9 15 15 9"),
    "blue": Livery(_("blue"), "#1d55a8", "M0 6H12"),
    "green": Livery(_("green"), "#26713a", "M6 0V12"),
    "purple": Livery(_("purple"), "#71309b", "M-3 9 3 15M0 0 12 12M9-3 15 3"),
    "black": Livery(_("black"), "#26262b", "M0 0 12 12M0 12 12 0"),
    "teal": Livery(_("teal"), "#00727a", "M0 8 6 3 12 8"),
    "pink": Livery(_("pink"), "#bc2779", "M3 6H9M6 3V9"),
    "gold": Livery(_("gold"), "#8a6d00", "M0 6H12M6 0V12"),
    "brown": Livery(_("brown"), "#6b4226", "M1 3H6M7 9H12"),
    "slate": Livery(_("slate"), "#526273", "M3 1V6M9 7V12"),
    "navy": Livery(_("navy"), "#1b2566", "M3 3H9V9H3Z"),
    "olive": Livery(_("olive"), "#596b12", "M2 9 6 2 10 9Z"),
    "orange": Livery(_("orange"), "#c2570a", "M5 6a1 1 0 1 0 2 0 1 1 0 1 0-2 0"),
}
Colour = Annotated[
    Literal[
        "red",
        "blue",
        "green",
        "purple",
        "black",
        "teal",
        "pink",
        "gold",
        "brown",
        "slate",
        "navy",
        "olive",
        "orange",
    ],
    Labels({colour: livery.name for colour, livery in LIVERIES.items()}),
]


def next_colour(taken: Collection[str]) -> str:
    """The first colour that is least in use."""
    return min(LIVERIES, key=list(taken).count)
