"""The cells of an XLSX workbook."""

from __future__ import annotations

import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, time, timedelta
from io import BytesIO
from typing import Any

from openpyxl import load_workbook

from vexil.cells import tidy
from vexil.kernel import _

from ..archive import unzip
from ..documents import FileMistake
from .cells import MOST_CELLS, Cell, Page, too_large

# openpyxl makes an object of each tag, and a far larger one outside the sheets and their strings.
MOST_TAGS = 250_000
MOST_OTHER_TAGS = 50_000
MOST_SHEETS = 100
# An empty row takes as long to pass as this many empty cells.
_ROW_COST = 10
_MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}[0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})""")


def read_workbook(content: bytes) -> list[Page]:
    """The sheets that are not hidden."""
    parts = unzip(content, lambda name: name.endswith((".xml", ".rels")))
    if "[Content_Types].xml" not in parts:
        raise FileMistake(_("This is not an XLSX workbook. Save it as .xlsx or .csv."))
    tags = {name: part.count(b"<") + part.count(b"=") // 4 for name, part in parts.items()}
    other = sum(n for name, n in tags.items() if "worksheets/" not in name and "sharedStrings" not in name)
    if sum(tags.values()) > MOST_TAGS or other > MOST_OTHER_TAGS:
        raise FileMistake(_("The workbook is too large. Copy the list to a new one, or save it as .csv."))
    # Packed again, so that openpyxl can open nothing that was not measured.
    measured = BytesIO()
    with zipfile.ZipFile(measured, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, part in parts.items():
            archive.writestr(name, part)
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_pages(measured, parts))
    except FileMistake:
        raise
    # openpyxl lets through whatever a damaged part happens to cause.
    except Exception:
        raise FileMistake(
            _("The workbook is damaged. Open it, and save it again as .xlsx or .csv.")
        ) from None


def _pages(file: BytesIO, parts: Mapping[str, bytes]) -> Iterator[Page]:
    values, formulas = (
        load_workbook(file, read_only=True, data_only=computed, keep_links=False)
        for computed in (True, False)
    )
    if len(values.worksheets) > MOST_SHEETS:
        raise FileMistake(_("A workbook may have at most {most} sheets.", most=MOST_SHEETS))
    # Empty cells count here, since one stray cell far away makes openpyxl give all those before it.
    room = 10 * MOST_CELLS
    sheet: Any
    twin: Any
    for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state != "visible":
            continue
        # Some programs declare a wrong size.
        sheet.reset_dimensions()
        twin.reset_dimensions()
        page = Page(sheet.title)
        # openpyxl tells of merged cells only when it holds a whole sheet in memory.
        merges = {first.decode(): int(last) for first, last in _MERGE.findall(parts[sheet._worksheet_path])}
        for number, (row, typed) in enumerate(zip(sheet.rows, twin.rows, strict=True), 1):
            if (room := room - len(row) - _ROW_COST) < 0:
                raise too_large()
            filled = (column for column, each in enumerate(typed) if each.value is not None)
            cells = (_cell(number, column, row[column], typed[column].value) for column in filled)
            page.add([replace(cell, down_to=merges.get(cell.name, 0)) for cell in cells if cell.text])
        yield page


def _cell(row: int, column: int, stored: Any, typed: object) -> Cell:
    value = stored.value
    if value is None:
        # A formula whose result is empty text has a type; one that was never worked out has none.
        flaw = _("This formula has no saved result. Open the workbook, and save it again.")
        return Cell(row, column, "" if stored.data_type == "str" else str(typed), flaw=flaw)
    if stored.data_type == "e":
        return Cell(row, column, str(value), flaw=_("The spreadsheet shows an error here."))
    if isinstance(value, date | time | timedelta):
        flaw = _("The spreadsheet made a date of this. Format the cell as text, and type it again.")
        return Cell(row, column, str(value).removesuffix(" 00:00:00"), flaw=flaw)
    if isinstance(value, bool):
        return Cell(row, column, str(value).upper())
    if isinstance(value, int | float):
        # As the spreadsheet shows it: 0.1 + 0.2 is 0.3.
        return Cell(row, column, f"{value:.15g}", numeric=True)
    # Excel escapes a carriage return, and openpyxl leaves it so.
    return Cell(row, column, tidy(str(value).replace("_x000D_", "")))
