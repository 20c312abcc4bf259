"""Grids of hexes and squares, whose cells are named by a column's letters and a row's number: A1, B2."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import sqrt
from string import ascii_uppercase
from typing import Literal, NamedTuple

from .ground import Spot

# `hexes` have flat tops and stand in columns; `hex-rows` have pointed tops. Among `squares-8`, cells that
# meet at a corner border too.
Pattern = Literal["hexes", "hex-rows", "squares", "squares-8"]

# The distance between the middles of two neighbours, in the units of the shapes.
_SPACING = 100
_RADIUS = _SPACING / sqrt(3)
_HEX = [(x * _RADIUS / 2, y * _SPACING / 2) for x, y in ((-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1))]
_SQUARE = [(x * _SPACING / 2, y * _SPACING / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


class Cell(NamedTuple):
    name: str
    middle: Spot
    corners: list[Spot]


@dataclass(frozen=True)
class Grid:
    pattern: Pattern
    columns: int
    rows: int
    # Every other column or row of hexes is shifted by half a cell: the second, or with this the first.
    first_shifted: bool = False

    def cells(self) -> list[Cell]:
        """The cells, row by row from the top left."""
        corners = {"hexes": _HEX, "hex-rows": [(y, x) for x, y in _HEX]}.get(self.pattern, _SQUARE)
        cells = []
        for row, column in product(range(self.rows), range(self.columns)):
            x, y = self._middle(column, row)
            outline = [(round(x + dx, 2), round(y + dy, 2)) for dx, dy in corners]
            cells.append(Cell(f"{_letters(column)}{row + 1}", (round(x, 2), round(y, 2)), outline))
        return cells

    def borders(self) -> Iterator[tuple[int, int]]:
        """The cells that border, as pairs of indexes in `cells`, the lower first."""
        reach = _SPACING * (1.5 if self.pattern == "squares-8" else 1.1)
        for row, column in product(range(self.rows), range(self.columns)):
            x, y = self._middle(column, row)
            for across, down in ((column + 1, row), *((column + step, row + 1) for step in (-1, 0, 1))):
                other_x, other_y = self._middle(across, down)
                inside = 0 <= across < self.columns and down < self.rows
                if inside and (other_x - x) ** 2 + (other_y - y) ** 2 < reach**2:
                    yield row * self.columns + column, down * self.columns + across

    def _middle(self, column: int, row: int) -> Spot:
        if self.pattern == "hexes":
            return column * 1.5 * _RADIUS, (row + (column + self.first_shifted) % 2 / 2) * _SPACING
        if self.pattern == "hex-rows":
            return (column + (row + self.first_shifted) % 2 / 2) * _SPACING, row * 1.5 * _RADIUS
        return column * _SPACING, row * _SPACING


def _letters(column: int) -> str:
    """A column's letters, as in a spreadsheet: A to Z, then AA."""
    before, letter = divmod(column, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[letter]
