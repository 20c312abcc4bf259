"""How likely each row of a table is."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from ...formulas import tree
from ...formulas.reach import COMBINING
from ...formulas.tree import Exact
from ...setup.tables import TableIndex

# Past this many pairs of results in one sum, or dice in one roll, the page shows no chances.
_MOST_PAIRS = 1500
_MOST_DICE = 12

# For each result, the number of ways to roll it.
Ways = Counter[Exact]


def row_chances(die: tree.Node, index: TableIndex) -> dict[str, Fraction] | None:
    """The chance of each row. None if the die depends on the position, or is too large to count."""
    if (ways := _ways(die)) is None:
        return None
    rows: Counter[str] = Counter()
    firsts = [first for first, _last, _key in index.ranges]
    for result, count in ways.items():
        first, last, key = index.ranges[bisect_right(firsts, result) - 1]
        rows[key if first <= result <= last else index.key_at(result) or ""] += count
    return {key: Fraction(count, ways.total()) for key, count in rows.items()}


def _ways(node: tree.Node) -> Ways | None:
    match node:
        case tree.Constant(value):
            return Counter([value or 0])
        case tree.Dice(count, sides) if count <= _MOST_DICE and sides <= _MOST_PAIRS:
            d66 = (10 * tens + units for tens in range(1, 7) for units in range(1, 7))
            one: Ways = Counter(d66 if sides == 66 else range(1, sides + 1))
            total: Ways | None = one
            for _die in range(count - 1):
                total = _combined(COMBINING["+"], total, one)
            return total
        case tree.Unary("+" | "-" as sign, operand):
            return _combined(COMBINING[sign], Counter([0]), _ways(operand))
        case tree.Binary(sign, left, right) | tree.Call(sign, (left, right)) if sign in COMBINING:
            return _combined(COMBINING[sign], _ways(left), _ways(right))
    return None


def _combined(combine: Callable[[Exact, Exact], Exact], left: Ways | None, right: Ways | None) -> Ways | None:
    if left is None or right is None or len(left) * len(right) > _MOST_PAIRS:
        return None
    ways: Ways = Counter()
    for one, count in left.items():
        for other, times in right.items():
            ways[combine(one, other)] += count * times
    return ways
