"""K6: the numbers that a table's die can give."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from . import tree
from .tree import Exact, Node
from .values import bounded

_MOST_OUTCOMES = 20_000
_D66 = frozenset(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
COMBINING: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda one, other: Fraction(one) / other if other else 0,
    "min": min,
    "max": max,
}


@dataclass(frozen=True)
class Reach:
    """The numbers that a formula can give."""

    numbers: frozenset[Exact]
    # False if a part that depends on the position, such as a bonus, was taken as 0.
    exact: bool = True


_UNKNOWN = Reach(frozenset([0]), exact=False)


def reach_of(node: Node) -> Reach:
    match node:
        case tree.Constant(value):
            return Reach(frozenset([value or 0]))
        case tree.Dice(1, 66):
            return Reach(_D66)
        case tree.Dice(count, sides) if sides != 66 and count * sides <= _MOST_OUTCOMES:
            return Reach(frozenset(range(count, count * sides + 1)))
        case tree.Unary("+" | "-" as sign, operand):
            return _combined(sign, Reach(frozenset([0])), reach_of(operand))
        case tree.Binary(sign, left, right) | tree.Call(sign, (left, right)) if sign in COMBINING:
            return _combined(sign, reach_of(left), reach_of(right))
    return _UNKNOWN


def _combined(sign: str, left: Reach, right: Reach) -> Reach:
    if len(left.numbers) * len(right.numbers) > _MOST_OUTCOMES:
        return _UNKNOWN
    numbers = (bounded(COMBINING[sign](one, other)) for one in left.numbers for other in right.numbers)
    return Reach(frozenset(numbers), left.exact and right.exact)
