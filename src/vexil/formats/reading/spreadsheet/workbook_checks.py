"""The limits and the complaints that XLSX and ODS workbooks share."""

from __future__ import annotations

from vexil.kernel import _

from ..documents import FileMistake

# Each tag becomes an object in memory.
MOST_TAGS = 250_000
MOST_SHEETS = 100

NO_RESULT = _("This formula has no saved result. Open the workbook, and save it again.")
AN_ERROR = _("The spreadsheet shows an error here.")
A_DATE = _("The spreadsheet made a date of this. Format the cell as text, and type it again.")


def count_tags(xml: bytes) -> int:
    """Roughly how many tags the XML has, with four attributes counted as one more."""
    return xml.count(b"<") + xml.count(b"=") // 4


def too_many_tags() -> FileMistake:
    return FileMistake(_("The workbook is too large. Copy the list to a new one, or save it as .csv."))


def damaged() -> FileMistake:
    return FileMistake(_("The workbook is damaged. Open it, and save it again as .xlsx or .csv."))


def check_sheet_count(sheets: int) -> None:
    if sheets > MOST_SHEETS:
        raise FileMistake(_("A workbook may have at most {most} sheets.", most=MOST_SHEETS))
