"""K6: how a table's rows cover its die. The check stops at the first fault, but a grid shows them all."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor, inf

from ...display.rules_page.chances import row_chances
from ...formulas import tree
from ...formulas.parser import Written, tree_of
from ...formulas.reach import reach_of
from ...setup.campaign_rules import Table, TableRow
from ...setup.tables import TableIndex, range_of
from ..pasting.row_keys import Span


@dataclass
class Coverage:
    # By row. None if the die's chances cannot be counted.
    chances: dict[str, Fraction] | None = None
    # By row, an earlier one that has some of its numbers.
    overlaps: dict[str, str] = field(default_factory=dict)
    # By row, the key of the row that is missing before it. One after the last row is under None.
    gaps: dict[str | None, str] = field(default_factory=dict)


def coverage_of(die: Written | None, keys: list[str]) -> Coverage:
    spans = sorted((*span, key) for key in keys if (span := range_of(key)) and span[0] <= span[1])
    try:
        node = None if die is None else tree_of(die)
    except tree.FormulaMistake:
        node = None
    reach = reach_of(node) if node else None
    numbers = sorted({floor(number) for number in reach.numbers}) if reach else []
    exact = bool(reach and reach.exact)
    found = Coverage()

    def rolled(low: float, high: float) -> list[int]:
        return numbers[bisect_left(numbers, low) : bisect_right(numbers, high)]

    covered, holder = -inf, ""
    for first, last, key in [*spans, (inf, inf, "")]:
        if key and first <= covered and (not exact or rolled(first, min(last, covered))):
            found.overlaps[key] = holder
        # A die with an unknown bonus may never give what lies outside the rows.
        if (missing := rolled(covered + 1, first - 1)) and (exact or (holder and key)):
            found.gaps[key or None] = Span(missing[0], missing[-1]).key(0)
        if last > covered:
            covered, holder = last, key
    if node and spans and not found.overlaps:
        # A gap is counted as a row of its own, so that its chance does not go to its neighbours.
        rows = [*(key for _first, _last, key in spans), *found.gaps.values()]
        found.chances = row_chances(node, TableIndex(Table(rows=dict.fromkeys(rows, TableRow()))))
    return found
