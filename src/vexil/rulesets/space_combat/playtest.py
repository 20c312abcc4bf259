"""Random battles for the conformance suite."""

from __future__ import annotations

from random import Random
from typing import Any

from vexil.kernel import Command, Prompt, _, find

from .setup.models import CATEGORIES
from .state import BattleScene

_TYPES = ("fighter", "escort", "cruiser")

WEIGHTS = {"fire": 4, "resolve": 1, "join": 0.5, "concede": 0.03, "remove": 0.1}


def game(rng: Random) -> dict[str, Any]:
    crews = [("ana", "empire"), ("bob", "chaos")]
    crews += rng.choices([*crews, ("cid", "empire"), ("dee", "chaos")], k=rng.randint(0, 3))
    ships = [
        ship(rng, f"Ship {n}") | {"player": player, "side": side} for n, (player, side) in enumerate(crews)
    ]
    options = {"max_rounds": rng.choice([3, 12]), "hand_dice": rng.random() < 0.5}
    return {"setup": {"location": "Outer gate", "ships": ships}, "options": options}


def answer(prompt: Prompt, scene: BattleScene, rng: Random) -> dict[str, Any] | None:
    if prompt.do != "join":
        return None
    side = scene.state.players.get(scene.seat or "") or rng.choice(scene.state.sides)
    name = f"Reserve {rng.getrandbits(32)}"
    return {"ship": ship(rng, name) | {"side": side}}


def is_shorthand(command: Command, scene: BattleScene) -> bool:
    """Whether an order is legal though no form offers it: it speaks of weapons that the ship lacks.

    A game file may do so, which comes to the same as leaving them out.
    """
    if command.do != "fire":
        return False
    shooter = find(scene.state.ships, command.fields["ship"], _("ship"))
    lines = [battery.line for _place, battery in shooter.armament()]
    idle_ions = bool(command.fields.get("ion_at")) and not any(line.ion for line in lines)
    idle_holds = len(command.fields.get("missiles") or ()) > shooter.working("missile")
    return not lines or idle_ions or idle_holds


def ship(rng: Random, name: str) -> dict[str, Any]:
    ion_odds = rng.choice([0, 0.3, 1])
    return {
        "name": name,
        "type": rng.choice(_TYPES),
        "class": "Test",
        "shield": rng.randint(0, 4),
        "hull": rng.randint(1, 14),
        "agility": rng.randint(1, 6),
        "cost": rng.choice([100, 205, 400, 400, 1100]),
        "shield_stops_missiles": rng.random() < 0.2,
        "weapons": [_line(rng, ion_odds) for _each in range(rng.choice([0, 1, 2, 2, 3, 4]))],
    }


def _line(rng: Random, ion_odds: float) -> dict[str, Any]:
    line: dict[str, Any] = {
        "category": rng.choice(CATEGORIES),
        "count": rng.randint(1, 3),
        "force": rng.randint(1, 5),
        "ion": rng.random() < ion_odds,
    }
    if line["category"] == "missile":
        line |= {"ammo": rng.choice([None, 0, 1, 3]), "shielded": rng.random() < 0.3}
    if rng.random() < 0.3:
        line["versus"] = {rng.choice(_TYPES): rng.choice([0, 0.5, 1.5, 2])}
    return line
