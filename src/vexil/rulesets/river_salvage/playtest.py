"""Random skirmishes for the conformance suite."""

from __future__ import annotations

from random import Random
from typing import Any

from vexil.kernel import Command, Prompt

from .rules.checks import named
from .setup.ground import MIDSTREAM, SIDE
from .state import SkirmishScene

WEIGHTS = {"move": 2, "salvage": 3, "pick_up": 3, "drop": 0.6, "card": 0.15, "wound": 0.05, "end_turn": 2}


def game(rng: Random) -> dict[str, Any]:
    players = [
        {"name": name, "bank": bank, "models": [_model(rng, f"{name} {n}") for n in range(rng.randint(1, 3))]}
        for name, bank in zip(("ana", "bob"), rng.sample(["north", "south"], 2), strict=True)
    ]
    options = {
        "collisions": rng.random() < 0.6,
        "river_width": rng.choice([5, 5, 8.2]),
        "hand_dice": rng.random() < 0.5,
    }
    return {"setup": {"mode": rng.choice(["table", "screen"]), "players": players}, "options": options}


def _model(rng: Random, name: str) -> dict[str, Any]:
    return {
        "name": name,
        "life": rng.randint(1, 5),
        "action_points": rng.randint(1, 4),
        "agility": rng.randint(-2, 3),
        "size": rng.randint(1, 3),
        "base": rng.choice([2.5, 3, 3, 5]),
    }


def answer(prompt: Prompt, scene: SkirmishScene, rng: Random) -> dict[str, Any] | None:
    """Aims deployments and moves: random points would seldom fall in a zone, the river or by a crate."""
    skirmish = scene.state
    if not skirmish.on_screen or prompt.do not in ("deploy", "move"):
        return None
    model = skirmish.models[prompt.fixed["model"]]
    if prompt.do == "deploy":
        y = rng.uniform(model.radius, skirmish.ground.zone_depth - model.radius)
        return {"to": [rng.uniform(0, SIDE), y if skirmish.banks[model.player] == "south" else SIDE - y]}
    marks = [skirmish.cargo, skirmish.cargo, (rng.uniform(0, SIDE), MIDSTREAM)]
    marks += [crate.at for crate in skirmish.crates if crate.at]
    marks += [(other.centre[0] - 8, MIDSTREAM) for other in skirmish.in_river()]
    to = [round(each + rng.uniform(-3.5, 3.5), 1) for each in rng.choice(marks)]
    return {"to": to, "cost": rng.randint(0, min(model.action_points, 1))}


def is_shorthand(command: Command, scene: SkirmishScene) -> bool:
    """Whether this is a wound for more life than is left, which does the same as one for just that."""
    if command.do != "wound":
        return False
    return float(command.fields["life"]) > named(scene.state, command.fields["model"], "model").life
