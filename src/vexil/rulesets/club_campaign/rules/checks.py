"""The look-ups and refusals that several orders share."""

from __future__ import annotations

from vexil.kernel import Desk, Refusal, _, find

from ..state import Battle, CampaignScene, Force, Place


def force_called(scene: CampaignScene, name: str, *field: str | int) -> Force:
    """The force of this name, or a refusal.

    An earlier name serves too, so old links and programs still work.
    """
    campaign = scene.state
    return campaign.force_once_called(name) or find(campaign.forces, name, _("force"), *(field or ["force"]))


def own_force(scene: CampaignScene, name: str) -> Force:
    """The force, if this seat may give its orders."""
    force = force_called(scene, name)
    scene.require(force.player)
    return force


def knowing_seat(scene: CampaignScene) -> str | None:
    """K19: the player on whose knowledge an order was checked. None if its giver sees all."""
    return (scene.known if isinstance(scene, Desk) else scene).side


def place_called(scene: CampaignScene, name: str | None) -> Place | None:
    return None if name is None else find(scene.state.places, name, _("place"), "place")


def battle_numbered(scene: CampaignScene, number: int) -> Battle:
    if (battle := scene.state.battle(number)) is None:
        raise Refusal("unknown", _("There is no battle {number}.", number=str(number)), "battle")
    return battle


def check_in_play(force: Force, rule: str) -> None:
    if not force.active:
        raise Refusal(rule, _("Out of the campaign: {thing}", thing=force.name))


def check_may_order(scene: CampaignScene, force: Force, rule: str, *, in_turn: bool = True) -> None:
    """K8 and K10: refuses unless the phase takes this force's orders now."""
    campaign = scene.state
    check_in_play(force, rule)
    if campaign.open_phase is None:
        raise Refusal(rule, _("No phase is taking orders: the campaign waits for battles, choices or tasks."))
    if force.tally.done:
        raise Refusal(rule, _("Already done for this phase: {force}.", force=force.name))
    if in_turn and campaign.turn_order is not None and campaign.turn != force.name:
        raise Refusal(rule, _("It is another's turn: {force}.", force=campaign.turn))
