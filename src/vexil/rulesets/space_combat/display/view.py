"""What a seat sees: the public view and the headline."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from vexil.kernel import CLOCK, REFEREE, Status, _

from ..events.lifecycle import Targets
from ..rules.opening import window_is_open
from ..setup.models import CATEGORIES
from ..state import Battle, BattleScene, Ship
from ..wording import outcome


def seats(battle: Battle) -> Iterable[str]:
    return battle.players


def status(scene: BattleScene) -> Status:
    battle = scene.state
    if battle.ending:
        return Status(outcome(battle.ending, battle.winner), over=True)
    headline = _("Round {round} at {location}", round=battle.round, location=battle.location)
    newcomer = scene.seat not in (None, REFEREE, CLOCK, *battle.players)
    return Status(headline, deadline="window" if newcomer and window_is_open(scene) else "round")


def view(scene: BattleScene) -> dict[str, Any]:
    battle = scene.state
    return {
        "location": battle.location,
        "sides": list(battle.sides),
        "round": battle.round,
        "status": battle.status,
        "winner": battle.winner,
        "ships": {name: _ship(scene, ship) for name, ship in battle.ships.items()},
        "conceded": list(battle.conceded),
        "credits": {player: battle.credits.get(player, 0) for player in battle.players},
        "insurance": {player: battle.insurance.get(player, 0) for player in battle.players},
    }


def _ship(scene: BattleScene, ship: Ship) -> dict[str, Any]:
    order = scene.own_secret(ship.name, Targets)
    return {
        "player": ship.player,
        "side": ship.side,
        "shield": ship.shield,
        "hull": ship.hull,
        "status": ship.status,
        "working": {category: ship.working(category) for category in CATEGORIES},
        "ordered": ship.name in scene.state.ordered,
        "order": order and order.model_dump(exclude={"ship"}),
    }
