"""The cells of an XLSX workbook, in its usual or its Strict form."""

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
from .workbook_checks import (
    A_DATE,
    AN_ERROR,
    MOST_TAGS,
    NO_RESULT,
    check_sheet_count,
    count_tags,
    damaged,
    too_many_tags,
)

# Outside the sheets and their strings, openpyxl makes a far larger object of each tag.
MOST_OTHER_TAGS = 50_000
# An empty row takes as long to pass as this many empty cells.
_ROW_COST = 10
_MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}[0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})""")
_ROW = re.compile(rb"<(?:\w{1,20}:)?row(?=[\s/>])([^<>]{0,1000})>")
_ROW_NUMBER = re.compile(rb"""\sr=["']([0-9]{1,7})""")
_HIDDEN = re.compile(rb"""\shidden=["'](?:1|true)""")
# Strict Open XML has the same cells under other namespaces, which openpyxl does not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/")


def read_workbook(content: bytes) -> list[Page]:
    """Reads the sheets that are not hidden."""
    parts = unzip(content, lambda name: name.endswith((".xml", ".rels")))
    if "[Content_Types].xml" not in parts:
        raise FileMistake(_("This is not a workbook. Save it as .xlsx, .ods or .csv."))
    tags = {name: count_tags(part) for name, part in parts.items()}
    other = sum(n for name, n in tags.items() if "worksheets/" not in name and "sharedStrings" not in name)
    if sum(tags.values()) > MOST_TAGS or other > MOST_OTHER_TAGS:
        raise too_many_tags()
    # Packed again, so that openpyxl can open nothing that was not measured.
    measured = BytesIO()
    with zipfile.ZipFile(measured, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, part in parts.items():
            archive.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part))
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_pages(measured, parts))
    except FileMistake:
        raise
    # openpyxl lets through whatever a damaged part happens to cause.
    except Exception:
        raise damaged() from None


def _pages(file: BytesIO, parts: Mapping[str, bytes]) -> Iterator[Page]:
    values, formulas = (
        load_workbook(file, read_only=True, data_only=computed, keep_links=False)
        for computed in (True, False)
    )
    check_sheet_count(len(values.worksheets))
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
        # openpyxl tells of merged cells and hidden rows only when it holds a whole sheet in memory.
        xml = parts[sheet._worksheet_path]
        merges, hidden = (
            {first.decode(): int(last) for first, last in _MERGE.findall(xml)},
            set(_hidden_rows(xml)),
        )
        for number, (row, typed) in enumerate(zip(sheet.rows, twin.rows, strict=True), 1):
            if (room := room - len(row) - _ROW_COST) < 0:
                raise too_large()
            filled = (column for column, each in enumerate(typed) if each.value is not None)
            cells = (_cell(number, column, row[column], typed[column].value) for column in filled)
            merged = [replace(cell, down_to=merges.get(cell.name, 0)) for cell in cells if cell.text]
            page.add(merged, hidden=number in hidden)
        yield page


def _hidden_rows(sheet: bytes) -> Iterator[int]:
    number = 0
    for attributes in _ROW.findall(sheet):
        number = int(given[1]) if (given := _ROW_NUMBER.search(attributes)) else number + 1
        if _HIDDEN.search(attributes):
            yield number


def _cell(row: int, column: int, stored: Any, typed: object) -> Cell:
    value = stored.value
    if value is None:
        # A formula whose result is empty text has a type; one that was never worked out has none.
        return Cell(row, column, "" if stored.data_type == "str" else str(typed), flaw=NO_RESULT)
    if stored.data_type == "e":
        return Cell(row, column, str(value), flaw=AN_ERROR)
    if isinstance(value, date | time | timedelta):
        return Cell(row, column, str(value).removesuffix(" 00:00:00"), flaw=A_DATE)
    if isinstance(value, bool):
        return Cell(row, column, str(value).upper())
    if isinstance(value, int | float):
        # As the spreadsheet shows it: 0.1 + 0.2 is 0.3.
        return Cell(row, column, f"{value:.15g}", numeric=True)
    # Excel escapes a carriage return, and openpyxl leaves it so.
    return Cell(row, column, tidy(str(value).replace("_x000D_", "")))
