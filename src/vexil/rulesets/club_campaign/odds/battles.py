"""K20: the odds of a battle that a player is about to bring on, from what that player may know."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Any

from vexil.kernel import (
    Effort,
    Encounter,
    Forecast,
    Line,
    Prompt,
    Refusal,
    Rehearsal,
    _,
    forecast_battle,
    name_key,
    parse,
)

from ..formulas.evaluation import TooMuch
from ..rules.acting import Act, attempt_in_phase
from ..rules.challenging import Challenge, draft_battle
from ..rules.checks import own_force
from ..rules.encounters import Profiles
from ..rules.fielding import brought
from ..rules.prospects import would_be
from ..rules.run import EndsNow, Run
from ..rules.steps import take_action
from ..rules.world import World
from ..setup.book import steps_reached
from ..setup.campaign_rules import CampaignRules
from ..state import Battle, Campaign, CampaignScene, Force


def may_start_a_battle(scene: CampaignScene, prompt: Prompt) -> bool:
    """Whether the prompt is a challenge, or an action that opens a battle or moves units."""
    rules = scene.state.rules
    if not rules.battles.played_as or "force" not in prompt.fixed:
        return False
    return prompt.do != "act" or may_bring_on_a_battle(rules, prompt.fixed["action"])


def may_bring_on_a_battle(rules: CampaignRules, action: str) -> bool:
    steps = steps_reached(rules, rules.actions[action].do) if rules.battles.played_as else ()
    return any(step.verb == "battle" or str(step.set).endswith(".place") for step in steps)


def of_challenge(scene: CampaignScene, fields: Mapping[str, Any], effort: Effort) -> Forecast:
    order, world = parse(Challenge, fields, "K13"), World(scene.state)
    order.check_legal(scene)
    return _forecast(scene, world, draft_battle(world, *order.terms(scene)), effort)


def of_act(scene: CampaignScene, fields: Mapping[str, Any], effort: Effort) -> Forecast:
    """Tries the act on a copy of the position, as if its seal were opened, and looks for its battle."""
    order = parse(Act, fields, "K12")
    order.check_legal(scene)
    rehearsal = Rehearsal(scene, Random(effort.seed), lambda _event: None)
    run = Run(rehearsal.desk(), supposes=True)
    force = run.campaign.forces[own_force(scene, order.force or "").name]
    attempt = attempt_in_phase(run.desk, run.world, force, order.action)
    try:
        rehearsal.record(run.record(take_action(run, attempt, attempt.read(order.with_))))
    except (TooMuch, EndsNow):
        raise Refusal("K20", _("This brings on no battle.")) from None
    world = World(run.campaign)
    for battle in islice(_battles_brought_on(scene.state, world, force), 1):
        return _forecast(scene, world, battle, effort)
    raise Refusal("K20", _("This brings on no battle."))


def _battles_brought_on(before: Campaign, world: World, force: Force) -> Iterator[Battle]:
    """The battles that the act has opened, then one for each place where it has moved units to an enemy's."""
    after = world.campaign
    yield from (battle for number, battle in after.pending.items() if number > before.battle_count)
    for unit in world.value_of(force, "units"):
        if unit.place and unit.id in before.units and unit.place != before.units[unit.id].place:
            place = after.places[unit.place]
            there = [
                after.forces[name] for name in dict.fromkeys(after.units[id].force for id in place.units)
            ]
            if enemy := next((each for each in there if name_key(each.team) != name_key(force.team)), None):
                teams = name_key(force.team), name_key(enemy.team)
                others = [each for each in there if each is not force and name_key(each.team) in teams]
                yield draft_battle(world, [force, *others], place)


def _forecast(scene: CampaignScene, world: World, battle: Battle, effort: Effort) -> Forecast:
    units = {name: brought(world, world.campaign.forces[name], battle) for name in battle.forces}
    encounter = would_be(Profiles(world), battle, units)
    if encounter is None:
        raise Refusal("K20", _("This brings on no battle."))
    found = forecast_battle(encounter, effort)
    policy = (
        _("If these alone fight it out. It counts only what you can see, and a hidden value as its kind's.")
        if scene.veiled
        else _("If these alone fight it out, with no reinforcement and nobody giving up.")
    )
    return Forecast(policy, _line_up(encounter), outcomes=found.outcomes, trials=found.trials)


def _line_up(encounter: Encounter) -> Sequence[Line]:
    return [
        Line(_("{force} brings: {units}", force=party.name, units=[unit.name for unit in party.units]))
        for party in encounter.parties
        if party.units
    ]
