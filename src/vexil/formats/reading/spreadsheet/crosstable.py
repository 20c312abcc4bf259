"""A table of numbers with a number heading each row and each column, as the agility table is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from vexil.kernel import Ask, Invalid, Number, Pairs, _

from ..documents import FileMistake
from .cells import Cell
from .columns import Column
from .values import amount, read_value

_TEMPLATE_HEADINGS = [str(number) for number in range(7)]


def axes(ask: Ask) -> tuple[Number, Number, Number] | None:
    """What this field asks down the side, along the top and in the cells, if it is such a table."""
    match ask:
        case Pairs(key=Number() as side, value=Pairs(key=Number() as top, value=Number() as inside)):
            return side, top, inside
    return None


def read_cross_table(texts: Sequence[Sequence[str]], ask: Ask) -> dict[str, dict[str, Any]]:
    """Reads the cells as {row heading: {column heading: number}}.

    An empty cell is left out. Whatever stands above the first row of numbers is a title.
    """
    asked = axes(ask)
    assert asked
    side, top, inside = asked
    cells = (
        [Cell(n, place, text) for place, text in enumerate(row) if text] for n, row in enumerate(texts, 1)
    )
    rows = [row for row in cells if row]
    at = next((n for n, row in enumerate(rows[:-1]) if amount(row[-1]) is not None), None)
    if at is None:
        raise FileMistake(_("A row of numbers is wanted along the top, as in the template."))
    first = min(row[0].column for row in rows[at + 1 :])
    across = [cell for cell in rows[at] if cell.column > first]
    tops = dict(zip((cell.column for cell in across), _headings(across, top), strict=True))
    body = rows[at + 1 :]
    sides = _headings(
        [row[0] if row[0].column == first else Cell(row[0].row, first, "") for row in body], side
    )
    table: dict[str, dict[str, Any]] = {}
    for heading, row in zip(sides, body, strict=True):
        for cell in row[1:]:
            if cell.column not in tops:
                raise cell.mistake(_("It has no heading. If a text holds the separator, put it in quotes."))
            if (number := _number(cell, inside)) is not None:
                table.setdefault(heading, {})[tops[cell.column]] = number
    return table


def _headings(cells: Sequence[Cell], ask: Number) -> list[str]:
    seen: dict[str, Cell] = {}
    for cell in cells:
        if (number := _number(cell, ask)) is None:
            raise cell.mistake(_("A whole number is wanted."))
        if (rival := seen.setdefault(str(number), cell)) is not cell:
            raise cell.mistake(_("It means the same as cell {cell}. Rename one.", cell=rival.name))
    return list(seen)


def _number(cell: Cell, ask: Number) -> Any:
    try:
        # Wargamers write a roll that is needed as "4+".
        number = read_value(Column(ask, None, {}), Cell(cell.row, cell.column, cell.text.rstrip("+")), [])
    except Invalid as invalid:
        raise cell.mistake(invalid.message) from None
    if number is not None and number < ask.least:
        raise cell.mistake(_("It must be {least} or more, not {value}.", least=ask.least, value=number))
    if number is not None and number > ask.most:
        raise cell.mistake(_("It must be {most} or less, not {value}.", most=ask.most, value=number))
    return number


def cross_table_rows(table: Mapping[str, Any], corner: str) -> list[list[object]]:
    """The table as a spreadsheet's rows. An empty table gives the template."""
    rows = {heading: row or {} for heading, row in table.items()} or {each: {} for each in _TEMPLATE_HEADINGS}
    tops = sorted({top for row in rows.values() for top in row}, key=lambda top: (len(top), top))
    tops = tops or _TEMPLATE_HEADINGS
    return [[corner, *tops], *([heading, *map(row.get, tops)] for heading, row in rows.items())]
