"""Random battles for the conformance suite."""

from __future__ import annotations

from random import Random
from typing import Any

from vexil.kernel import Command

from .rules.pairing import free_units, picker
from .setup.models import GRADES, POWER
from .state import BattleScene

WEIGHTS = {
    "play_hour": 0.15,
    "play_day": 0.02,
    "play_battle": 0.004,
    "engage": 4,
    "rally": 4,
    "fight": 0.7,
    "event": 0.4,
    "concede": 0.004,
}


def game(rng: Random) -> dict[str, Any]:
    armies: list[dict[str, Any]] = [
        {
            "name": name,
            "player": rng.choice([player, player, None]),
            "strategy": rng.randint(-1, 3),
            "units": [unit(rng, f"{name} {n}") for n in range(rng.choice([1, 2, 3, 6]))],
        }
        for name, player in (("Crown", "ana"), ("Rebels", "bob"))
    ]
    units = [each["name"] for army in armies for each in army["units"]]
    characters = [
        {
            "name": f"Hero {n}",
            "player": rng.choice(["ana", "cid", None]),
            "unit": name,
            "leads": rng.random() < 0.5,
            "command": rng.randint(0, 4),
        }
        for n, name in enumerate(rng.sample(units, rng.randint(0, 2)))
    ]
    options: dict[str, Any] = {"hand_dice": rng.random() < 0.5, "day_hours": rng.choice([2, 10])}
    if rng.random() < 0.3:
        options["loss_table"] = {"die": 6, "totals": [4, 10], "gaps": [0], "men": [[0, 9], [8, 20], [15, 40]]}
    return {"setup": {"armies": armies, "characters": characters}, "options": options}


def unit(rng: Random, name: str) -> dict[str, Any]:
    return {
        "name": name,
        "men": rng.choice([3, 20, 50, 60, 100]),
        "base": rng.randint(5, 7),
        **{trait: rng.choice(list(steps)) for trait, steps in POWER.items()},
        "morale": rng.choice([None, *GRADES]),
        "initiative": rng.randint(-5, 5),
        "leader": rng.choice([None, {"name": f"Chief of {name}", "command": rng.randint(0, 4)}]),
    }


def is_shorthand(command: Command, scene: BattleScene) -> bool:
    if command.do == "auto_engage":
        # A game file may say it before every fight, without looking whether a unit is left to place.
        return not picker(scene.state) and not any(unit.standing for unit in free_units(scene.state))
    # An event or an action with its outcome is two offered orders in one.
    return command.do in ("event", "act") and command.fields.get("outcome") is not None
