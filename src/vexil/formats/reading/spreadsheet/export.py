"""Writes records as a CSV or an XLSX that reads back the same, and in which no text can run as a formula."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from io import BytesIO, StringIO
from typing import Any

from vexil.cells import letters
from vexil.kernel import Choice, Flag, Grid, Heading, Number, Phrase, Report, Text, _

from ...language import Reader
from ...writing.render import PlainText
from ...writing.render.html import NOT_IN_XML
from .cells import FORMULA
from .columns import MODIFIER, Column, Layout
from .values import write_several

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_ROWS_WITH_CHOICES = 2000

Cells = Sequence[Sequence[object]]


def tabulate(records: Sequence[Mapping[str, Any]], columns: Sequence[Column]) -> Iterator[list[object]]:
    """The records as a spreadsheet's rows.

    Each cell is text, a number, a phrase or None. An inner list runs down the rows under its record.
    """
    for record in records:
        lists = [
            record.get(column.holder.name) or () for column in columns if column.holder and column.listed
        ]
        for line in range(max([1, *map(len, lists)])):
            yield [_shown(column, _value(record, column, line)) for column in columns]


def _value(record: Mapping[str, Any], column: Column, line: int) -> object:
    holder = record.get(column.holder.name) if column.holder else record
    items: Any = holder or [] if column.listed else [holder]
    return (items[line] or {}).get(column.ask.name) if line < len(items) else None


def _shown(column: Column, value: Any) -> object:
    match column.ask:
        case _ if value is None:
            return None
        case Flag():
            return _("yes") if value else _("no")
        case Choice(picks=picks):
            return next((pick.label for pick in picks if pick.value == value), str(value))
        case Number() if re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", str(value)):
            return int(float(value)) if float(value).is_integer() else float(value)
        case Text() | Number():
            return str(value)
    return write_several(column.ask, value) or None


def write_records(layout: Layout, records: Sequence[Mapping[str, Any]], kind: str, reader: Reader) -> bytes:
    # Headings are read back in this rule set's words, and another's may differ.
    reader = replace(reader, ruleset=layout.ruleset)
    text = PlainText(reader).inline

    def worded(cell: object) -> object:
        return MODIFIER.sub("", text(cell)) if isinstance(cell, Phrase) else cell

    rows: Cells = [[column.label for column in layout.columns], *tabulate(records, layout.columns)]
    choices = {
        place: [str(worded(_shown(column, value))) for value in values]
        for place, column in enumerate(layout.columns)
        if (
            values := (True, False)
            if isinstance(column.ask, Flag)
            else [pick.value for pick in getattr(column.ask, "picks", ())]
        )
    }
    return write_cells([list(map(worded, row)) for row in rows], kind, reader, choices)


def write_report(report: Report, kind: str, reader: Reader) -> bytes:
    """A report's tables as one spreadsheet. Each but the first comes after a blank row and its heading."""
    text = PlainText(reader).inline

    def plain(cell: object) -> object:
        return cell if cell is None or type(cell) in (int, float) else text(cell)

    rows: list[Sequence[object]] = []
    heading: list[Sequence[object]] = []
    for block in report:
        if isinstance(block, Heading):
            heading = [[block.text]]
        elif isinstance(block, Grid):
            rows += [*([[], *heading] if rows else []), block.columns, *block.rows]
            heading = []
    return write_cells([list(map(plain, row)) for row in rows], kind, reader)


def write_cells(
    rows: Cells, kind: str, reader: Reader, choices: Mapping[int, list[str]] | None = None
) -> bytes:
    return _xlsx(rows, choices or {}) if kind == "xlsx" else _csv(rows, decimal_comma=reader.language != "en")


def _csv(rows: Cells, *, decimal_comma: bool) -> bytes:
    """A CSV that Excel opens on a double click: with a BOM, and semicolons where the comma is decimal."""

    def typed(cell: object) -> object:
        if isinstance(cell, float):
            # Written 1.1250, since 1.125 could be read back as 1125.
            text = re.sub(r"(\.\d{3})$", r"\g<1>0", repr(cell))
            return text.replace(".", ",") if decimal_comma else text
        return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell

    # Any separator is quoted, so that a program that expects another cannot cut a formula out of a name.
    file = StringIO()
    delimiter = ";" if decimal_comma else ","
    for row in rows:
        risky = any(isinstance(cell, str) and re.search("[;,\t|]", cell) for cell in row)
        writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL)
        writer.writerow(map(typed, row))
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _xlsx(rows: Cells, choices: Mapping[int, list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Vexil", "B2"
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row):
            cell: Any = sheet.cell(number, place + 1)
            cell.value = NOT_IN_XML.sub("", value) if isinstance(value, str) else value
            if isinstance(value, str):
                # Otherwise openpyxl makes a formula of "=1+1", and Excel a date of "1-5" once it is edited.
                cell.data_type, cell.number_format = "s", "@"
            if number == 1:
                cell.font = Font(bold=True)
            widths[place] = max(widths.get(place, 0), len(str(value or "")))
    for place, width in widths.items():
        sheet.column_dimensions[letters(place)].width = min(max(width, 6) + 3, 40)
    for place, words in choices.items():
        if len(listed := ",".join(words)) < 250 and '"' not in listed:
            offered = DataValidation(type="list", formula1=f'"{listed}"', allow_blank=True)
            offered.add(f"{letters(place)}2:{letters(place)}{_ROWS_WITH_CHOICES}")
            sheet.add_data_validation(offered)
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()
