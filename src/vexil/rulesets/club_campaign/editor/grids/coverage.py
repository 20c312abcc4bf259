"""K6: how a table's rows cover its die. The check stops at the first fault, but a grid shows them all."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import floor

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
    # By row, the keys of the rows that are missing before it. Those after the last row are under None.
    gaps: dict[str | None, list[str]] = field(default_factory=dict)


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
    covered, holder = float("-inf"), ""
    for first, last, key in spans:
        if first <= covered and (not exact or any(first <= each <= min(last, covered) for each in numbers)):
            found.overlaps[key] = holder
        if last > covered:
            covered, holder = last, key

    def row_after(number: int) -> tuple[bool, str | None]:
        """Whether a row has this number, and if none has, the next one up."""
        if any(first <= number <= last for first, last, _key in spans):
            return True, None
        return False, next((key for first, _last, key in spans if first > number), None)

    for (has_row, following), run in groupby(numbers, row_after):
        missing = list(run)
        # A die with an unknown bonus may never give what lies outside the rows.
        if not has_row and (exact or (spans and spans[0][0] < missing[0] < covered)):
            found.gaps.setdefault(following, []).append(Span(missing[0], missing[-1]).key(0))
    if node and spans and not found.overlaps:
        # A gap is counted as a row of its own, so that its chance does not go to its neighbours.
        rows = [
            *(key for _first, _last, key in spans),
            *(key for keys in found.gaps.values() for key in keys),
        ]
        found.chances = row_chances(node, TableIndex(Table(rows=dict.fromkeys(rows, TableRow()))))
    return found
