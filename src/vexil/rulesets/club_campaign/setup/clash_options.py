"""The options of the steps `clash` and `retreat`, which settle a turn of moves on a map."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from vexil.kernel import Model

from ..formulas.parser import Written
from .fields import Formula, OneOrMore

Ties = Literal["battle", "stand-off", "dice"]
Swaps = Literal["meet", "stop", "pass"]
Way = Literal["back", "own", "unowned", "any"]


class Marching(Model):
    # The units that take part.
    units: Formula = "units"
    # Where `unit` stood before it moved. With nothing, it has not moved.
    origin: Formula = "none"

    def formulas(self) -> Iterator[tuple[str, Written]]:
        plain = ("ties", "swaps", "cut", "ways")
        return ((key, getattr(self, key)) for key in type(self).model_fields if key not in plain)


class Clash(Marching):
    # The place to which `unit` lends its strength, if it has not moved.
    support: Formula = "none"
    strength: Formula = "1"
    # What `place` adds to its owner's side.
    defence: Formula = "0"
    # In `place`, a side that trails the strongest by this much is beaten with no battle. With 0, none is.
    lead: Formula = "1"
    ties: Ties = "battle"
    swaps: Swaps = "meet"
    # Whether an attack on a supporter stops its support.
    cut: bool = True


class Retreat(Marching):
    units: Formula
    # The units that bar an enemy's way.
    among: Formula = "units"
    # Where a unit may go, in order of preference.
    ways: Annotated[list[Way], OneOrMore] = ["back", "own", "any"]
