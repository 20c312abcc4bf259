"""A ship that a player signs up, for the referee to approve."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import N_, Ask, Name, Pick, Shared, SignUp, Text

from ..rules.opening import why_closed, window_is_open
from ..setup.models import Profile
from ..state import Battle


class SignedShip(Profile):
    side: Annotated[Name, Shared("side")] = Field(title=N_("Side"))


def _offering(ask: Ask, game: Battle | Mapping[str, Any]) -> Ask:
    if not (isinstance(ask, Text) and ask.name == "side"):
        return ask
    sides = game.sides if isinstance(game, Battle) else [ship["side"] for ship in game.get("ships", ())]
    return replace(ask, usual=[Pick(side, side) for side in dict.fromkeys(sides)])


SIGN_UP = SignUp(
    model=SignedShip,
    fills="ships",
    into_setup=lambda setup, ship, seat: {
        **setup,
        "ships": [*setup.get("ships", ()), ship | {"player": seat}],
    },
    orders=lambda _scene, ship, seat: [("join", {"ship": ship | {"player": seat}})],
    offering=_offering,
    why_closed=lambda scene: None if window_is_open(scene) else why_closed(scene),
)
