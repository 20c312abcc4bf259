"""The small neutral document in which events tell what happened. `formats` renders it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ..text.phrases import Wording
from .dice import Roll


@dataclass(frozen=True, slots=True)
class Dice:
    """A roll, for a phrase's slot or a table's cell. With `need`, the faces that reach it stand out."""

    roll: Roll
    need: int | None = None

    def __str__(self) -> str:
        return " ".join(map(str, self.roll.faces))


@dataclass(frozen=True, slots=True)
class Heading:
    text: Wording
    minor: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    text: Wording
    rule: str | None = None
    tone: Literal["plain", "quiet", "strong"] = "plain"
    # From 1, it is an item of a list, nested this deep.
    indent: int = 0


@dataclass(frozen=True, slots=True)
class Grid:
    """A table. A cell holds whatever a phrase's slot may: a phrase, text, a number, a time, dice, a list."""

    columns: Sequence[Wording]
    rows: Sequence[Sequence[object]]
    rule: str | None = None


@dataclass(frozen=True, slots=True)
class Quote:
    """A player's own words."""

    text: str
    by: Wording | None = None


@dataclass(frozen=True, slots=True)
class Picture:
    photo: str
    caption: Wording


Block = Heading | Line | Grid | Quote | Picture
Report = Iterable[Block]
