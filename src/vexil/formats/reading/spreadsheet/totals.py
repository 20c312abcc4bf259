"""Tells a row of totals from a record, which may be called Total too."""

from __future__ import annotations

from collections import Counter
from collections.abc import Set

from vexil.kernel.inputs.importing import plain

from .cells import Row
from .values import amount

_WORDS = {"total", "totals", "totaux", "totale", "totali", "subtotal", "subtotale", "sum", "somme", "somma"}


class Totals:
    """The running sums of the columns of `values`. The columns of `texts` hold names."""

    def __init__(self, values: Set[int], texts: Set[int]) -> None:
        self._values, self._texts = values, texts
        self._whole: Counter[int] = Counter()
        # Since the last subtotal.
        self._part: Counter[int] = Counter()

    def add(self, row: Row) -> None:
        amounts = {place: amount(cell) or 0 for place, cell in row.items() if place in self._values}
        self._whole.update(amounts)
        self._part.update(amounts)

    def summed_up_by(self, row: Row) -> bool:
        """Whether this is a row of totals. If so, a new subtotal starts.

        Such a row has no name but a total's, no values but numbers, and one of those is its column's sum.
        """
        first, *rest = row.values()
        labelled = not _WORDS.isdisjoint(plain(first.text[:200]).split())
        cells = [cell for cell in (rest if labelled else row.values()) if cell.column in self._values]
        if any(cell.column in self._texts for cell in (rest if labelled else row.values())):
            return False
        if not all(cell.flaw or amount(cell) is not None for cell in cells):
            return False
        # A formula with no saved result is taken at its word.
        sums = (
            (labelled and cell.flaw)
            or (amount(cell) or None) in (self._whole[cell.column], self._part[cell.column])
            for cell in cells
        )
        if not any(sums) and (cells or plain(first.text[:200]) not in _WORDS):
            return False
        self._part.clear()
        return True
