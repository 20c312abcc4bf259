"""What the board draws."""

from __future__ import annotations

from datetime import datetime, timedelta
from functools import partial
from typing import Any

from ..rules.opening import window_is_open
from ..rules.targeting import order_in_force
from ..state import BattleScene
from ..wording import SHIP_STATUSES, traits, weapons
from .advice import advice


def board(scene: BattleScene) -> dict[str, Any]:
    battle = scene.state
    fleets = {side: [ship for ship in battle.ships.values() if ship.side == side] for side in battle.sides}
    return {
        "battle": battle,
        "window": scene.deadline("window") if window_is_open(scene) else None,
        "grace_ends": _grace_ends(scene),
        "own_order": partial(order_in_force, scene),
        "advice": list(advice(scene)),
        "fleets": fleets,
        "ship_names": {side: {ship.name for ship in ships} for side, ships in fleets.items()},
        "statuses": SHIP_STATUSES,
        "weapons": weapons,
        "traits": traits,
    }


def _grace_ends(scene: BattleScene) -> datetime | None:
    """S14: when the clock will stop waiting, if orders are overdue."""
    deadline = scene.deadline("round")
    if deadline is None or scene.paused or not scene.is_past("round") or not scene.state.unordered():
        return None
    return max(deadline + timedelta(hours=scene.options.grace_hours), scene.deadline("window") or deadline)
