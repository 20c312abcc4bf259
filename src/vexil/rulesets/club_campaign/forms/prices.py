"""What one answer adds to an action's cost, or brings in, for the hints of its form."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Wording, _

from ..formulas import tree
from ..formulas.parser import Written, names_in, tree_of
from ..formulas.values import Scope, Value, number_text, rounded_down
from ..rules.actions import Attempt
from ..wording import labelled, value_label


def _terms(node: tree.Node) -> Iterator[tree.Node]:
    if isinstance(node, tree.Binary) and node.operator in "+-":
        yield from (*_terms(node.left), *_terms(node.right))
    else:
        yield node


def _stands_alone(name: str, written: Written, others: set[str]) -> bool:
    """Whether no term of this sum has both the name and one of the others."""
    for term in _terms(tree_of(written)):
        names = {node.name for node in tree.walk(term) if isinstance(node, tree.Name)}
        if name in names and names & others:
            return False
    return True


def surcharge(attempt: Attempt, answers: Scope, name: str, value: Value) -> Wording | None:
    """Where the cost is a sum of parts, this answer's part. Of a number, it is what the first 1 costs."""
    action, rules = attempt.action, attempt.world.book.rules
    left = action.asks.keys() - answers.keys()
    priced = [written for written in action.cost.values() if name in names_in(written)]
    if not priced or not all(_stands_alone(name, written, left - {name}) for written in priced):
        return None
    blank = answers | {each: attempt.asked(each, attempt.scope).blank() for each in left}
    before, after = attempt.costs(blank), attempt.costs(blank | {name: value})
    parts = [
        labelled(value_label(rules, "force", purse), number_text(amount))
        for purse in after
        if (amount := (after[purse] or 0) - (before[purse] or 0))
    ]
    return _("{title}", title=parts) if parts else None


def proceeds(attempt: Attempt, answers: Scope, name: str) -> Wording | None:
    """What an answer would earn, such as the price of a sale.

    It is known only where the action's first step adds to the force an amount that this answer sets.
    """
    step, world = next(iter(attempt.action.do), None), attempt.world
    if step is None or step.add is None or step.if_ is not None or tree.has_dice(tree_of(step.add)):
        return None
    owner, _dot, purse = str(step.to).partition(".")
    asked = names_in(step.add) & attempt.action.asks.keys()
    if owner != "force" or purse not in world.book.kept_numbers or not {name} <= asked <= answers.keys():
        return None
    amount = world.value(step.add, attempt.scope | answers) or 0
    amount = rounded_down(amount, world.book.stored["force"][purse].decimals)
    return labelled(
        value_label(world.book.rules, "force", purse), f"{'+' * (amount >= 0)}{number_text(amount)}"
    )
