"""The cells of an ODS workbook, as LibreOffice saves it.

python-calamine reads these too, but it gives an error as an empty cell, tells of no merged cell or hidden
row, and fills in every repeated cell before it can be refused.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from vexil.cells import tidy

from ..archive import unzip
from .cells import MOST_COLUMNS, Cell, Page, too_large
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

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_LIBREOFFICE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
# A run of like cells is stored once, so a small file can stand for this much text and more.
_MOST_CHARACTERS = 8_000_000


def is_open_document(zipped: bytes) -> bool:
    """Whether a ZIP file is an OpenDocument.

    Its type comes first, unless some program has packed it again.
    """
    return b"opendocument" in zipped[:200] or b"META-INF/manifest.xml" in zipped


def read_open_document(content: bytes) -> list[Page]:
    """Reads the sheets that are not hidden."""
    xml = unzip(content, lambda name: name == "content.xml").get("content.xml", b"")
    # It takes about twice the tags of an XLSX to hold the same cells.
    if count_tags(xml) > 2 * MOST_TAGS:
        raise too_many_tags()
    try:
        root = fromstring(xml, forbid_dtd=True)
        hidden_styles = {
            style.get(f"{_STYLE}name")
            for style in root.iter(f"{_STYLE}style")
            if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
        }
        sheets = root.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
        check_sheet_count(len(sheets))
        return list(
            _pages(sheet for sheet in sheets if sheet.get(f"{_TABLE}style-name") not in hidden_styles)
        )
    except (ParseError, ValueError, LookupError, RecursionError):
        raise damaged() from None


def _pages(sheets: Iterator[Element]) -> Iterator[Page]:
    room = _MOST_CHARACTERS
    for sheet in sheets:
        page, number = Page(sheet.get(f"{_TABLE}name", "")), 1
        for row in sheet.iter(f"{_TABLE}table-row"):
            cells, repeats = list(_cells(row)), _count(row, "number-rows-repeated")
            # A cell costs as much as a few dozen characters, so that many full sheets are refused too.
            if (room := room - repeats * sum(len(cell.text) + 30 for cell in cells)) < 0:
                raise too_large()
            is_hidden = row.get(f"{_TABLE}visibility") in ("collapse", "filter")
            for each in range(number, number + repeats) if cells else ():
                moved = [
                    replace(cell, row=each, down_to=cell.down_to and each + cell.down_to) for cell in cells
                ]
                page.add(moved, hidden=is_hidden)
            number += repeats
        yield page


def _count(element: Element, name: str) -> int:
    return max(int(element.get(f"{_TABLE}{name}", "1")[:12]), 1)


def _cells(row: Element) -> Iterator[Cell]:
    """The row's filled cells, numbered as if it were row 0."""
    column = 0
    for element in row:
        repeats = _count(element, "number-columns-repeated")
        # The others are covered by a merged cell.
        if element.tag == f"{_TABLE}table-cell" and (cell := _cell(element)).text:
            if column + repeats > MOST_COLUMNS:
                raise too_large()
            down_to = _count(element, "number-rows-spanned") - 1
            yield from (
                replace(cell, column=each, down_to=down_to) for each in range(column, column + repeats)
            )
        column += repeats


def _cell(element: Element) -> Cell:
    # A comment's paragraphs lie deeper, and so are passed over.
    shown = tidy("\n".join("".join(_text(paragraph)) for paragraph in element.findall(f"{_TEXT}p")))
    kind, formula = element.get(f"{_OFFICE}value-type"), element.get(f"{_TABLE}formula")
    if element.get(f"{_LIBREOFFICE}value-type") == "error" or (formula and shown.startswith(("#", "Err:"))):
        return Cell(0, 0, shown, flaw=AN_ERROR)
    match kind:
        case "float" | "percentage" | "currency":
            return Cell(0, 0, f"{float(element.attrib[f'{_OFFICE}value']):.15g}", numeric=True)
        case "boolean":
            return Cell(0, 0, element.attrib[f"{_OFFICE}boolean-value"].upper())
        case "date" | "time":
            return Cell(0, 0, shown or element.get(f"{_OFFICE}{kind}-value", ""), flaw=A_DATE)
        case None if formula and element.find(f"{_TEXT}p") is None:
            return Cell(0, 0, formula.removeprefix("of:"), flaw=NO_RESULT)
    return Cell(0, 0, shown or tidy(element.get(f"{_OFFICE}string-value", "")))


def _text(element: Element) -> Iterator[str]:
    yield _SPACES.get(element.tag) or element.text or ""
    for child in element:
        yield from _text(child)
        yield child.tail or ""
