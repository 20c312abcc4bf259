"""Random campaigns for the conformance suite: the templates, and rules that use every part of the format."""

from __future__ import annotations

import json
from collections.abc import Mapping
from importlib.resources import files
from random import Random
from typing import Any

import yaml

from vexil.kernel import Command, Prompt

from .playtest_twins import known_to, twin_order, twin_setup
from .rules.checks import battle_numbered
from .setup.campaign_rules import CampaignRules
from .setup.templates import template, template_ids
from .state import CampaignScene

__all__ = ["WEIGHTS", "answer", "game", "is_shorthand", "known_to", "twin_order", "twin_setup"]

WEIGHTS = {
    "done": 1.5,
    "choose": 3,
    "accept": 3,
    "confirm": 6,
    "close_task": 3,
    "report": 0.5,
    "arrange": 0.15,
    "recount": 0.1,
    "rename": 0.05,
    "rename_force": 0.05,
    "withdraw": 0.2,
    "end_phase": 0.4,
    "intervene": 0.08,
    "reopen": 0.03,
    "cancel": 0.15,
    "enlist": 0.04,
    "retire": 0.02,
    "amend": 0.05,
    "catalogue": 0.02,
}


def game(rng: Random) -> dict[str, Any]:
    if rng.random() < 0.25:
        return game_on(template(rng.choice(template_ids())), rng)
    return game_on(rules_in("playtest-secrets.yaml" if rng.random() < 0.3 else "playtest.yaml"), rng)


def rules_in(file: str) -> CampaignRules:
    text = (files(__package__) / file).read_text(encoding="utf-8")
    return CampaignRules.model_validate(yaml.load(text, yaml.BaseLoader))


def game_on(rules: CampaignRules, rng: Random) -> dict[str, Any]:
    """A few forces with units, on a small map, for any rules."""
    players = ["ana", "bob", "cid", "ana", "dee"][: rng.randint(2, 5)]
    forces, places = (
        [f"Force {n}" for n in range(len(players))],
        [f"Place {n}" for n in range(rng.randint(5, 8))],
    )
    setup = {
        "rules": rules.as_file(),
        "forces": [
            {
                "name": name,
                "player": player,
                "team": rng.choice([None, None, "North"]),
                "units": [
                    {"name": f"Unit {n}", "kind": rng.choice([*rules.kinds.unit] or [None]), "place": home}
                    for n in range(rng.randint(1, 3))
                ],
            }
            for name, player, home in zip(forces, players, places, strict=False)
        ],
        "places": [
            {
                "name": name,
                "kind": rng.choice([*rules.kinds.place] or [None]),
                "owner": forces[n] if n < len(forces) else None,
                "borders": rng.sample(places[:n], min(n, 2)),
            }
            for n, name in enumerate(places)
        ],
    }
    return {"setup": setup}


def answer(prompt: Prompt, scene: CampaignScene, rng: Random) -> dict[str, Any] | None:
    """Random answers for the forms that take a file's data, which cannot be filled in blindly."""
    campaign, reason = scene.state, {"reason": "A test"}
    if prompt.do == "intervene" and not prompt.fixed:
        steps = [{"task": "Look at {pick(forces)}"}, {"pair": rng.choice(["swiss", "round-robin", "random"])}]
        return {"steps": [rng.choice(steps)], **reason}
    if prompt.do == "catalogue":
        return {"remove": list(campaign.book.rows_of(prompt.fixed["of"]))[-1:]}
    if prompt.do == "reopen":
        return reason | ({} if prompt.fixed else {"battle": rng.randint(1, campaign.battle_count)})
    if prompt.do == "enlist" and not prompt.fixed:
        return {
            "force": {"name": f"Force {len(campaign.forces)}", "player": "eve", "units": [{"name": "Scout"}]}
        }
    if prompt.do == "amend" and rng.random() < 0.5:
        return {"places": [{"name": f"Place {len(campaign.places)}", "borders": list(campaign.places)[:1]}]}
    if prompt.do == "amend":
        # As they come from a file or a form: all in text.
        values = yaml.load(
            yaml.safe_dump(campaign.rules.as_file().get("values", {}), sort_keys=False), yaml.BaseLoader
        )
        return {
            "rules": {"values": values | {"unit": values.get("unit", {}) | {f"extra{campaign.round}": {}}}}
        }
    return None


def is_shorthand(command: Command, scene: CampaignScene) -> bool:
    fields = command.fields
    if any(json.dumps(name) in json.dumps(fields, default=str) for name in _former_names(scene)):
        # A form offers only the present name.
        return True
    if command.do == "withdraw":
        # With nothing to take back, it changes nothing.
        return True
    if command.do == "report":
        return _is_another_way_to_report(fields, scene)
    # The forms of `intervene` can be combined in one order.
    return command.do == "intervene" and len(fields.keys() - {"reason"}) > 1


def _former_names(scene: CampaignScene) -> list[str]:
    return [name for force in scene.state.forces.values() for name in force.former_names]


def _is_another_way_to_report(fields: Mapping[str, Any], scene: CampaignScene) -> bool:
    """Whether a report is legal, but not in the shape that its form gives.

    A form asks the reporter alone for the result and the shared answers. `arrange` opens other battles.
    """
    campaign, sides = scene.state, fields.get("sides") or {}
    if fields.get("battle") is not None:
        forces = battle_numbered(scene, int(fields["battle"])).forces
        own = next((name for name in forces if campaign.forces[name].player == scene.seat), forces[0])
    elif len(sides) != 2 or (own := next(iter(sides))) != fields.get("force") or scene.by_referee:
        return True
    asked_once = {"result", *(name for name, each in campaign.rules.battles.asks.items() if each.shared)}
    return any(asked_once & answers.keys() for name, answers in sides.items() if name != own)
