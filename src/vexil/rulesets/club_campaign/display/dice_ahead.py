"""Whether an order may come to roll dice, so that a page offers to roll by hand only where it could."""

from __future__ import annotations

from collections.abc import Sequence

from vexil.kernel import Prompt

from ..formulas import tree
from ..formulas.parser import text_source, tree_of
from ..setup.book import key_in, steps_reached
from ..setup.campaign_rules import CampaignRules
from ..setup.steps import Step
from ..state import Campaign


def may_roll(campaign: Campaign, prompt: Prompt) -> bool:
    rules, phase = campaign.rules, campaign.open_phase
    steps: list[Step] = []
    if prompt.do == "choose" or (prompt.do == "act" and not (phase and phase.orders == "sealed")):
        steps += rules.actions[prompt.fixed["action"]].do
    elif prompt.do in ("confirm", "report"):
        steps += rules.battles.after
    elif prompt.do in ("intervene", "reopen"):
        return True
    is_last = len(campaign.not_done()) == 1 and (
        prompt.do in ("done", "retire")
        or (prompt.do == "act" and phase is not None and phase.acts is not None)
    )
    if phase is None or prompt.do == "end_phase" or is_last:
        # The calendar may move on.
        steps += [step for each in rules.phases for step in (*each.first, *each.last)]
        for name in phase.actions if phase and phase.orders == "sealed" else ():
            steps += rules.actions[key_in(rules.actions, name)].do
    return _any_rolls(rules, steps)


def _any_rolls(rules: CampaignRules, steps: Sequence[Step]) -> bool:
    for step in steps_reached(rules, steps):
        formulas = [written for _key, written in step.formulas()]
        if step.table:
            table = rules.tables[key_in(rules.tables, step.table)]
            formulas += [table.die] if table.die and step.at is None else []
            formulas += [text_source(row.text) for row in table.rows.values()]
        if _draws_lots(step) or any(tree.has_dice(tree_of(each)) for each in formulas):
            return True
    return False


def _draws_lots(step: Step) -> bool:
    """Whether a step may roll a die of its own, whatever its formulas are."""
    if clash := step.clash:
        # A die settles a swap between equals, and nobody swaps without an `origin`.
        return clash.ties == "dice" or (clash.swaps == "meet" and clash.origin != "none")
    return step.pair == "random"
