"""Finds a list that was pasted more than once."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from .lines import Line
from .outline import outline

_PRICES_ALIKE = 3
_MOST_PRICES_ABOVE_IT = 8


def one_copy(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines with only the fullest copy of a list that was pasted several times.

    An army may well repeat its units, but it does not repeat its total with them.
    """
    places = [n for n, line in enumerate(lines) if line.price]
    prices = [lines[n].points for n in places]
    for first in range(min(_MOST_PRICES_ABOVE_IT, len(prices) - _PRICES_ALIKE)):
        opening, name = prices[first : first + _PRICES_ALIKE], lines[places[first]].name
        starts = [
            place
            for n, place in enumerate(places)
            if prices[n : n + _PRICES_ALIKE] == opening and lines[place].name.endswith(name)
        ]
        if starts[1:]:
            copies = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
            fullest = max(copies, key=lambda copy: sum(bool(line.price) for line in copy))
            declared = outline(copies[0]).declared
            is_repeated = declared and declared == outline(fullest).declared
            return [*lines[: starts[0]], *fullest] if is_repeated else lines
    return lines
