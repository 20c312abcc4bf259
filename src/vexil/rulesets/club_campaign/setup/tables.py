"""K2 and K6: catalogues and tables, read from their cells and keys."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import floor, inf

from vexil.kernel import spelling

from ..formulas.types import FLAG, NUMBER, TEXT, Type
from ..formulas.values import Value
from .campaign_rules import Table
from .fields import flag_in, number_in

_RANGE = re.compile(r"([-−]?[0-9]{1,10})\s*(?:(\+)|[-–]\s*([-−]?[0-9]{1,10}))?")


def range_of(key: str) -> tuple[float, float] | None:
    """The first and last numbers of a row's key. None if it is a word."""
    if not (found := _RANGE.fullmatch(key)):
        return None
    first, last = (int(number.replace("−", "-")) for number in (found[1], found[3] or found[1]))
    return first, inf if found[2] else last


class TableIndex:
    """Finds the row that a table is read at."""

    def __init__(self, table: Table) -> None:
        spans = {key: range_of(key) for key in table.rows}
        self.ranges = sorted((*span, key) for key, span in spans.items() if span)
        self.words = [key for key, span in spans.items() if not span]

    def key_at(self, value: Value) -> str | None:
        """The key of the row that a number or a word reads.

        A number off the table reads the nearest row, the lower of two. An unlisted word reads none.
        """
        if isinstance(value, str):
            word, value = spelling(value, self.words), number_in(value)
            if word or value is None:
                return word
        if not self.ranges or (value is None and self.words):
            return None
        number = floor(value or 0)
        return min(self.ranges, key=lambda row: max(row[0] - number, number - row[1], 0))[2]


@dataclass(frozen=True, slots=True)
class Row:
    """A catalogue's row, as a formula holds it."""

    catalogue: str
    name: str

    @property
    def key(self) -> tuple[str, str]:
        return self.catalogue, self.name


def column_types(rows: Mapping[str, Mapping[str, str | list[str]]]) -> dict[str, Type]:
    columns: dict[str, list[str | list[str]]] = {}
    for cells in rows.values():
        for column, cell in cells.items():
            columns.setdefault(column, []).extend([cell] if cell else [])
    return {column: _type_of(cells) for column, cells in columns.items()}


def _type_of(cells: list[str | list[str]]) -> Type:
    texts = [cell for cell in cells if isinstance(cell, str)]
    if len(texts) < len(cells):
        return TEXT.listed
    if all(number_in(text) is not None for text in texts):
        return NUMBER
    return FLAG if all(flag_in(text) is not None for text in texts) else TEXT


def cell_value(cell: str | list[str], column: Type) -> Value:
    if column.many:
        return [text for text in ([cell] if isinstance(cell, str) else cell) if text]
    text = cell if isinstance(cell, str) else ""
    if column == TEXT:
        return text or None
    return (number_in(text) or 0) if column == NUMBER else bool(flag_in(text))
