"""What the board draws."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..setup.ground import DEPLOYMENT_GAP, PLACES, SIDE, Spot
from ..state import Figure, Skirmish, SkirmishScene
from ..wording import PLACE_NAMES, WHERE, length

_RESERVES_A_RANK = 5


@dataclass(frozen=True)
class Piece:
    # Names its elements on the page, as a player's text cannot.
    number: int
    model: Figure
    side: int
    # Where it is drawn on the screen: its centre, or its spot in the reserve until it is deployed.
    at: Spot | None


def board(scene: SkirmishScene) -> dict[str, Any]:
    skirmish = scene.state
    holders = {bank: player for player, bank in skirmish.banks.items()}
    pieces = [
        Piece(number, model, int(model.player == holders["south"]), _drawn_at(skirmish, model))
        for number, model in enumerate(skirmish.models.values())
    ]
    return {
        "skirmish": skirmish,
        "ground": skirmish.ground,
        "holders": holders,
        "pieces": pieces,
        "places": PLACES,
        "place_names": PLACE_NAMES,
        "where": WHERE,
        "gap": DEPLOYMENT_GAP,
        "length": length,
    }


def _drawn_at(skirmish: Skirmish, model: Figure) -> Spot | None:
    if not skirmish.on_screen or not model.active or skirmish.ground.bridge_x is None:
        return None
    if model.at:
        return model.at
    crew = skirmish.crew(model.player)
    rank, file = divmod(crew.index(model), _RESERVES_A_RANK)
    ranks = -(-len(crew) // _RESERVES_A_RANK)
    x = SIDE * (file + 1) / (min(len(crew), _RESERVES_A_RANK) + 1)
    y = 24 + rank * min(11, 28 / ranks)
    return x, y if skirmish.banks[model.player] == "south" else SIDE - y
