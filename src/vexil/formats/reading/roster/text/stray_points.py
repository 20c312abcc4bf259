"""Joins a line that has only points, such as `Points Cost: 120 pts`, to the unit's name above it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from . import words
from .lines import Line, Price, is_heading

_SMALLEST_TOTAL = 500


def with_points_by_their_names(lines: Sequence[Line]) -> list[Line]:
    strays = {line for line in lines if _is_stray(line)}
    dearest = max((line.points for line in lines), default=0)
    if len(strays) == 1 and next(iter(strays)).points == dearest >= _SMALLEST_TOTAL:
        # It is the army's total.
        return list(lines)
    joined: list[Line] = []
    # Where the lines that follow the last heading or the last stray points begin.
    start = 0
    for line in lines:
        place = _name_above(joined, start, line, is_usual_here=len(strays) > 2) if line in strays else None
        if place is None:
            joined.append(line)
        else:
            unit, *details = joined[place:]
            joined[place:] = [
                replace(unit, points=line.points, price=Price.WORDED, in_brackets=line.in_brackets),
                *(replace(each, price=None, indent=max(each.indent, unit.indent + 1)) for each in details),
            ]
        if line in strays or is_heading(line):
            start = len(joined)
    return joined


def _is_stray(line: Line) -> bool:
    has_no_name = not line.name or words.COST.fullmatch(line.key)
    return bool(has_no_name and line.price not in (None, Price.OUT_OF) and not line.added)


def _name_above(lines: Sequence[Line], start: int, stray: Line, *, is_usual_here: bool) -> int | None:
    places = range(start, len(lines))
    if is_usual_here and start and not stray.name:
        # On a forum, the unit's bare cost and its wargear's come between its name and its points.
        return next(iter(places), None)
    for place in reversed(places if stray.name else places[-1:]):
        line = lines[place]
        if line.price and not line.label:
            break
        if not (line.bullet or line.label or words.UPGRADE.fullmatch(line.key)):
            return place
    return None
