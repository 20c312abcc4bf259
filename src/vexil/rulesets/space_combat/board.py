"""What the board draws."""

from __future__ import annotations

from typing import Any

from .opening import window_is_open
from .state import BattleScene
from .words import SHIP_STATUSES, traits, weapons


def board(scene: BattleScene) -> dict[str, Any]:
    battle = scene.state
    return {
        "battle": battle,
        "window": scene.deadline("window") if window_is_open(scene) else None,
        "fleets": {
            side: [ship for ship in battle.ships.values() if ship.side == side] for side in battle.sides
        },
        "statuses": SHIP_STATUSES,
        "weapons": weapons,
        "traits": traits,
    }
