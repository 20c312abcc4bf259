"""Finds what a player has written above or below a list, and that names points as a unit does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, takewhile

from .lines import Line, is_heading
from .prices import ARMY_SIZED, DEAREST_WARGEAR

_FEWEST_UNITS_ABOVE_A_TOTAL = 3


def closing_total(units: Sequence[Line], declared: Decimal | None) -> Line | None:
    """The last line, if it is the list's total: it costs as much as all the others, whatever it says."""
    if len(units) <= _FEWEST_UNITS_ABOVE_A_TOTAL:
        return None
    *others, last = units
    if last.points != sum(each.points for each in others if each.bullet == others[0].bullet):
        return None
    stands_apart = last.in_brackets != others[-1].in_brackets or _reads_as_a_note(last)
    # A great war machine may be half of a small army.
    is_beyond_a_unit = last.points > ARMY_SIZED * 1.5 and not last.count
    is_total = last.points == declared if declared else stands_apart or is_beyond_a_unit
    return last if is_total else None


def possible_remarks(lines: Sequence[Line], units: Sequence[Line], excess: Decimal) -> Iterator[list[Line]]:
    """Lines at either end that may be why the units come to `excess` more than the list's own total."""
    notes = [*takewhile(_reads_as_a_note, units), *takewhile(_reads_as_a_note, reversed(units))]
    yield notes
    # A player's own summary repeats enhancements, which are already in their units' points.
    above_headings = set(takewhile(lambda line: not is_heading(line), lines))
    has_headings = len(above_headings) < len(lines)
    summary = list(
        takewhile(
            lambda line: line in above_headings if has_headings else line.points < DEAREST_WARGEAR, units
        )
    )
    sums = list(accumulate(line.points for line in summary))
    if excess in sums:
        yield summary[: sums.index(excess) + 1]


def _reads_as_a_note(line: Line) -> bool:
    is_a_sentence = line.rest[:1].islower() and not line.count
    return is_a_sentence or ":" in line.name
