"""What everybody sees: the public view and the headline."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from vexil.kernel import Status, _

from ..state import Figure, Skirmish, SkirmishScene
from ..wording import outcome


def seats(skirmish: Skirmish) -> Iterable[str]:
    return skirmish.banks


def status(scene: SkirmishScene) -> Status:
    skirmish = scene.state
    if skirmish.status == "ended":
        return Status(
            outcome(skirmish.winner, [skirmish.score(player) for player in skirmish.banks]), over=True
        )
    return Status(_("Deployment") if skirmish.status == "deploying" else _("Turn {turn}", turn=skirmish.turn))


def view(scene: SkirmishScene) -> dict[str, Any]:
    skirmish, sweep = scene.state, scene.state.sweep
    return {
        "mode": skirmish.mode,
        "turn": skirmish.turn,
        "status": skirmish.status,
        "bridge_x": skirmish.ground.bridge_x,
        "cargo_x": skirmish.cargo_x,
        "winner": skirmish.winner,
        "score": {player: skirmish.score(player) for player in skirmish.banks},
        "crates": {place: skirmish.lying(place) for place in ("north", "south", "bridge")},
        "sweep": {
            "model": sweep and sweep.model,
            "cm": sweep and sweep.cm,
            "disengage": bool(sweep and sweep.disengage),
            "waiting": bool(sweep and sweep.waiting),
        },
        "models": {name: _model(model) for name, model in skirmish.models.items()},
    }


def _model(model: Figure) -> dict[str, Any]:
    x, y = model.at if model.at and model.active else (None, None)
    return {
        "player": model.player,
        "life": model.life,
        "action_points": model.action_points,
        "place": model.place if model.active else None,
        "x": x,
        "y": y,
        "carrying": model.carrying,
        "done": model.done,
        "status": model.status,
    }
