"""The orders open to a seat, and those that the campaign waits for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vexil.kernel import Prompt, _

from ..rules.fog.tracing import world_of
from ..rules.world import World
from ..state import Battle, Campaign, CampaignScene, Force
from ..wording import PHASE_DEADLINE, labelled
from .actions import act_prompts, choice_prompts
from .battles import battle_prompts, recount_prompts, starting_prompts
from .referee import referee_prompts
from .renaming import rename_prompts


def forces_of(scene: CampaignScene) -> list[Force]:
    """The forces in play that this seat gives orders for."""
    return [force for force in scene.state.active_forces() if force.player == scene.seat]


def awaiting_referee(campaign: Campaign) -> list[Force]:
    """The forces whose oldest offer is the referee's to answer."""
    return [force for force in campaign.forces.values() if force.offers and force.offers[0].for_referee]


def _battles_of(scene: CampaignScene, forces: list[Force]) -> list[Battle]:
    pending = scene.state.pending
    numbers = pending if scene.by_referee else {number for force in forces for number in force.pending}
    return [pending[number] for number in sorted(numbers)]


def _is_to_act(scene: CampaignScene, force: Force) -> bool:
    campaign = scene.state
    in_turn = campaign.turn_order is None or campaign.turn == force.name
    return campaign.stage == "orders" and not force.tally.done and in_turn


def runs_by_the_clock(scene: CampaignScene) -> bool:
    """Whether the phase just waits for its deadline, as a league's week does. Ending it is nobody's move."""
    phase = scene.state.open_phase
    free = phase is not None and phase.orders == "free" and not phase.actions
    return free and scene.deadline(PHASE_DEADLINE) is not None


def _is_awaited(scene: CampaignScene, force: Force) -> bool:
    return _is_to_act(scene, force) and not (force.by_computer or runs_by_the_clock(scene))


def prompts(scene: CampaignScene) -> Iterator[Prompt]:
    yield from recount_prompts(scene)
    if scene.state.stage == "ended":
        return
    world, forces = world_of(scene.state), forces_of(scene)
    for battle in _battles_of(scene, forces):
        yield from battle_prompts(scene, world, battle)
    for force in forces:
        for prompt in _force_prompts(scene, world, force):
            yield replace(prompt, label=labelled(force.name, prompt.label)) if len(forces) > 1 else prompt
    if scene.by_referee:
        for force in awaiting_referee(scene.state):
            yield from choice_prompts(world, force)
        yield from referee_prompts(scene, world)


def _force_prompts(scene: CampaignScene, world: World, force: Force) -> Iterator[Prompt]:
    fixed, phase = {"force": force.name}, scene.state.open_phase
    if force.offers and not force.offers[0].for_referee:
        yield from choice_prompts(world, force)
    yield from act_prompts(scene, world, force)
    yield from starting_prompts(scene, world, force)
    if _is_to_act(scene, force):
        yield Prompt("done", _("Done for this phase"), fixed, awaited=_is_awaited(scene, force))
    if phase and phase.orders == "sealed" and (force.tally.sealed or force.tally.done):
        yield Prompt("withdraw", _("Take back my sealed orders"), fixed)
    yield from rename_prompts(world, force)


def awaits(scene: CampaignScene) -> Iterator[str]:
    campaign, forces = scene.state, forces_of(scene)
    for force in forces:
        yield from ["choose"] * bool(force.offers and not force.offers[0].for_referee) + [
            "done"
        ] * _is_awaited(scene, force)
    for battle in _battles_of(scene, forces):
        if claim := campaign.reports.get(battle.number):
            yield from ["confirm"] * claim.awaits(scene.seat)
        elif battle.status == "challenged":
            yield from ["accept"] * (campaign.forces[battle.forces[1]].player == scene.seat)
        elif not (scene.by_referee or battle.played_as):
            yield "report"
    if scene.by_referee:
        yield from ["choose"] * bool(awaiting_referee(campaign))
        yield from ["close_task"] * bool(campaign.tasks)
        yield from ["end_phase"] * (campaign.stage == "orders" and not campaign.not_done())
