"""The `opening` part of a club's rules: the places to make, and what each force starts with."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from vexil.kernel import Model, Name

from .fields import OneOrMore
from .steps import Steps


class Home(Model):
    """Where a force with no place starts: one of this `kind`, and free neighbours up to `places` in all."""

    kind: Name | None = None
    places: int = Field(1, ge=1, le=100)


class StartingUnit(Model):
    name: Name
    kind: Name | None = None


class ComputerForce(Model):
    """A force that the computer holds, and that no phase waits for. It has no home and no `welcome`."""

    name: Name
    # One of the campaign's values. If that is 0 or no, the force is left out.
    when: Name | None = None
    # It stands for opponents who are not in the campaign.
    guest: bool = False


class OpeningRules(Model):
    # What is generated when the setup gives no places.
    map: Literal["hexes", "squares", "regions", "cards"] | None = None
    places_per_force: int = Field(6, ge=1, le=100)
    # How common each kind of place is among them.
    kinds: dict[Name, Annotated[int, Field(ge=1, le=1000)]] = {}
    home: Home | None = None
    # The units of a force that is entered with none.
    units: Annotated[list[StartingUnit], OneOrMore] = Field([], max_length=100)
    # These steps run for each force as it enters, at the opening or later.
    welcome: Steps = []
    computer: Annotated[list[ComputerForce], OneOrMore] = Field([], max_length=10)
