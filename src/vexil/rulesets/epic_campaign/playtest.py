"""Random campaigns for the conformance suite."""

from __future__ import annotations

from random import Random
from typing import Any

from vexil.kernel import Prompt

from .state import CampaignScene
from .wording import GOALS

WEIGHTS = {
    "roster": 0.03,
    "invade": 2,
    "move": 0.3,
    "confirm": 20,
    "end_turn": 3,
    "start_battle": 1.5,
    "casualties": 0.4,
    "announce_withdrawal": 0.3,
    "strategic_retreat": 0.2,
    "sally": 0.2,
    "buy_works": 0.2,
    "reserve": 0.3,
    "return_works": 0.2,
    "cancel_commit": 0.2,
    "cancel_reserve": 0.2,
    "remove_defence": 0.1,
    "cancel_stronghold": 0.1,
    "rename_army": 0.1,
    "grant": 0.2,
    "add_faction": 0.03,
    "enlist": 0.05,
    "add_defence": 0.2,
    "recruit": 0.1,
    "end_campaign_turn": 3,
    "end_campaign": 1,
}


def game(rng: Random) -> dict[str, Any]:
    players = {"empire": "ana", "orks": "bob", "eldar": "cid"}
    factions = list(players)[: rng.randint(2, 3)]
    names = [f"Land {n}" for n in range(rng.randint(3, 7))]
    territories: list[dict[str, Any]] = [
        {
            "name": name,
            "owner": factions[n] if n < len(factions) else rng.choice([*factions, None]),
            "borders": rng.sample(names[:n], min(n, rng.randint(1, 3))),
            "fort": rng.choice([None, None, None, "stronghold", "base"]),
        }
        for n, name in enumerate(names)
    ]
    owned = [land for land in territories if land["owner"]]
    armies = [
        army(rng, f"Army {n}") | {"faction": land["owner"], "territory": land["name"]}
        for n, land in enumerate(owned + rng.choices(owned, k=3))
    ]
    return {
        "setup": {
            "factions": [
                {"name": name, "player": players[name], "reinforcement_points": rng.choice([0, 100, 900])}
                for name in factions
            ],
            "territories": territories,
            "armies": [
                each | {"territory": None} if each["airborne"] and rng.random() < 0.5 else each
                for each in armies
            ],
        },
        "options": {"max_armies": rng.randint(1, 3), "max_points": rng.choice([1000, 8000])},
    }


def army(rng: Random, name: str) -> dict[str, Any]:
    formations = [formation(rng, f"Formation {n}") for n in range(rng.choice([1, 1, 2, 4]))]
    return {"name": name, "airborne": rng.random() < 0.2, "formations": formations}


def formation(rng: Random, name: str) -> dict[str, Any]:
    return {
        "name": name,
        "points": rng.choice([175, 500, 500]),
        "units": rng.randint(1, 8),
        "war_engine": rng.random() < 0.2,
        "armoured_vehicles": rng.choice([0, 3]),
        "supreme_commander": rng.random() < 0.1,
    }


def answer(prompt: Prompt, scene: CampaignScene, rng: Random) -> dict[str, Any] | None:
    asks = {ask.name: ask for ask in prompt.asks}
    if prompt.do == "recruit":
        return {"formation": formation(rng, f"Recruits {rng.randint(1, 99)}")}
    if prompt.do == "enlist":
        land = rng.choice(list(scene.state.territories.values()))
        place = {"faction": land.owner or "empire", "territory": rng.choice([land.name, land.name, None])}
        return {"army": army(rng, f"Late army {rng.randint(1, 99)}") | place}
    if prompt.do == "commit" and rng.random() < 0.8:
        name = rng.choice(asks["armies"].picks).value  # type: ignore[attr-defined]
        part = [each.name for each in scene.state.armies[name].living() if rng.random() < 0.6]
        return {"armies": [name], "only": {name: part} if rng.random() < 0.5 else None}
    if "goals" in asks:
        sides = scene.state.conflicts[prompt.fixed["territory"]].sides
        goals = {side: rng.sample(list(GOALS), rng.choice([0, 0, 1, 1, 2, 4])) for side in sides}
        return {"goals": goals, "final": rng.random() < 0.3}
    return None
