"""An army that a player signs up, for the referee to approve. The rules choose where it starts (C1)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from vexil.kernel import N_, Ask, Labels, Model, Name, Shared, SignUp, parse

from ..setup.city import City
from ..setup.factions import FACTION_NAMES
from ..setup.models import MOST_UNITS, Listed
from ..setup.shipped import shipped
from ..state import Campaign
from .setup_form import offering


class SignedArmy(Model):
    model_config = ConfigDict(title=N_("Army"))

    name: Name = Field(title=N_("Name"))
    faction: Annotated[Name, Labels(FACTION_NAMES), Shared("faction")] = Field(
        title=N_("Faction"), description=N_("Choose from the list. Any other name makes a side of its own.")
    )
    units: list[Listed] = Field([], title=N_("Units"), max_length=MOST_UNITS)


def _offering(ask: Ask, game: Campaign | Mapping[str, Any]) -> Ask:
    if isinstance(game, Campaign):
        return offering(ask, game.city, [])
    chosen = game.get("map") or "port-seuil"
    return offering(ask, shipped(chosen) if isinstance(chosen, str) else parse(City, chosen, "map"), [])


SIGN_UP = SignUp(
    model=SignedArmy,
    fills="armies",
    into_setup=lambda setup, army, seat: {
        **setup,
        "armies": [*setup.get("armies", ()), army | {"player": seat}],
    },
    orders=lambda _scene, army, seat: [("enlist", {"army": army | {"player": seat}})],
    offering=_offering,
)
