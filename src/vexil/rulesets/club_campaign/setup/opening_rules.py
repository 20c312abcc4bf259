"""The `opening` part of a club's rules: the places to make, and what each force starts with."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from vexil.kernel import Model, Name

from .fields import OneOrMore


class Home(Model):
    """For a force that owns no place: one of this `kind`, and its nearest free neighbours up to `places`."""

    kind: Name | None = None
    places: int = Field(1, ge=1, le=100)


class StartingUnit(Model):
    name: Name
    kind: Name | None = None


class OpeningRules(Model):
    # What is generated when the setup gives no places.
    map: Literal["hexes", "squares", "regions", "cards"] | None = None
    places_per_force: int = Field(6, ge=1, le=100)
    # How common each kind of place is among them.
    kinds: dict[Name, Annotated[int, Field(ge=1, le=1000)]] = {}
    home: Home | None = None
    # For a force that is entered with none.
    units: Annotated[list[StartingUnit], OneOrMore] = Field([], max_length=100)
