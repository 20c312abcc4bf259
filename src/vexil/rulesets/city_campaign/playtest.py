"""Random campaigns for the conformance suite."""

from __future__ import annotations

from random import Random
from typing import Any

from vexil.kernel import Command, Prompt, _, find

from .rules.lookup import find_army
from .setup.factions import FACTIONS
from .setup.shipped import shipped
from .state import CampaignScene

WEIGHTS = {
    "advance": 5,
    "detonate": 5,
    "reinforce": 5,
    "confirm": 4,
    "report": 0.4,
    "agree": 0.15,
    "pass": 0.5,
    "roster": 0.03,
    "deploy": 0.3,
    "cede": 0.2,
    "recount": 0.02,
    "correct": 0.15,
    "enlist": 0.03,
    "rename_army": 0.1,
    "retire": 0.03,
    "end_campaign": 0.25,
}


def game(rng: Random) -> dict[str, Any]:
    name = rng.choice(["port-seuil", "pont-cendre"])
    sectors = [sector.id for sector in shipped(name).sectors if not sector.colonists]
    rng.shuffle(sectors)
    factions = ["renegades", "sisters", *rng.choices([*FACTIONS, "orks"], k=rng.randint(0, 2))]
    share = len(sectors) // (len(factions) + 1)
    armies: list[dict[str, Any]] = [
        {"name": f"Army {n}", "player": rng.choice(["ana", "bob", "cleo", "dan"]), "faction": faction}
        for n, faction in enumerate(factions)
    ]
    for n, army in enumerate(armies):
        if rng.random() < 0.8:
            army["holds"] = sectors[n * share : (n + 1) * share]
    options = {
        "turn_hours": rng.choice([None, 24]),
        "palace_points": rng.choice([0, 3, 3, None]),
        "palace_ends": rng.choice(["any-win", "attacker-wins"]),
    }
    setup = {"map": name, "armies": armies, "colonists_player": rng.choice([None, "eve"])}
    return {"setup": setup, "options": options}


def answer(prompt: Prompt, scene: CampaignScene, rng: Random) -> dict[str, Any] | None:
    campaign = scene.state
    match prompt.do:
        case "enlist":
            name = f"Army {len(campaign.armies)}"
            return {"army": {"name": name, "player": "late", "faction": rng.choice(list(FACTIONS))}}
        case "rename_army":
            return {"army": rng.choice(list(campaign.armies)), "name": f"Host {rng.randint(1, 10**6)}"}
        case "deploy":
            sectors = [
                sector.id for sector in campaign.sectors.values() if prompt.fixed["army"] in sector.pins
            ]
            return {"unit": f"Unit {rng.randint(1, 3)}", "sector": rng.choice(sectors)} if sectors else None
        case "correct" if not prompt.fixed:
            pins = rng.sample([*campaign.armies, "colonists"], rng.randint(0, 2))
            return {
                "path": f"sectors.{rng.choice(list(campaign.sectors))}.pins",
                "value": pins,
                "reason": "A slip",
            }
    return None


def is_shorthand(command: Command, scene: CampaignScene) -> bool:
    """Game files may call a sector by its name, and number the latest battle, which an award need not."""
    campaign, fields = scene.state, command.fields
    if "sector" in fields:
        return fields["sector"] not in campaign.sectors
    if command.do == "award":
        unit = find(find_army(campaign, fields["army"]).units, fields["unit"], _("unit"))
        return bool(fields.get("battle") == unit.battles_fought()[-1].battle)
    return False
