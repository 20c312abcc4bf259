"""What a form says of an act while it is filled in: the odds of its battle, or else what it adds up to."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from vexil.kernel import Effort, Forecast, Line, Prompt, Refusal, _, parse

from ..formulas.parser import names_in
from ..formulas.values import number_text
from ..rules.acting import Act
from ..rules.actions import Attempt
from ..rules.checks import own_force
from ..rules.world import World
from ..setup.book import key_in
from ..setup.campaign_rules import CampaignRules
from ..state import CampaignScene
from ..wording import labelled, value_label
from . import battles


def weighs_draft(scene: CampaignScene, prompt: Prompt) -> bool:
    is_own_act = prompt.do == "act" and "force" in prompt.fixed
    return battles.may_start_a_battle(scene, prompt) or (
        is_own_act and _costs_a_sum(scene.state.rules, prompt.fixed["action"])
    )


def _costs_a_sum(rules: CampaignRules, name: str) -> bool:
    """Whether a cost depends on several answers, so that no one field can show it."""
    action = rules.actions.get(key_in(rules.actions, name))
    return action is not None and any(
        len(action.asks.keys() & names_in(amount)) > 1 for amount in action.cost.values()
    )


def of_act(scene: CampaignScene, fields: Mapping[str, Any], effort: Effort) -> Forecast:
    order, rules = parse(Act, fields, "K12"), scene.state.rules
    name = key_in(rules.actions, order.action)
    if not _costs_a_sum(rules, name) or battles.may_bring_on_a_battle(rules, name):
        return battles.of_act(scene, fields, effort)
    policy = _("As the form stands.")
    try:
        order.check_legal(scene)
    except Refusal as refusal:
        # A refusal of one answer only means that the form is unfinished.
        if refusal.place:
            raise
        return Forecast(policy, [Line(refusal.message, tone="strong")])
    attempt = Attempt(World(scene.state), name, own_force(scene, order.force or ""))
    costs = attempt.costs(attempt.answers_of(attempt.read(order.with_)))
    prices = [
        labelled(value_label(rules, "force", purse), number_text(cost or 0)) for purse, cost in costs.items()
    ]
    return Forecast(policy, [Line(_("To pay in all. {prices}", prices=prices), tone="strong")])
