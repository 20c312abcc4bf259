"""Spreadsheets for these tests, and what they load as."""

from io import BytesIO

from openpyxl import Workbook

from vexil import catalogue
from vexil.formats.reading.importing import load
from vexil.rulesets.epic_campaign.setup.models import Profile as Formation
from vexil.rulesets.mass_combat.setup.models import Profile as Unit
from vexil.rulesets.space_combat.setup.models import Profile as Ship

UNITS = catalogue.ruleset("mass-combat"), Unit
SHIPS = catalogue.ruleset("space-combat"), Ship
FORMATIONS = catalogue.ruleset("epic-campaign"), Formation


def loaded(content, kind=UNITS, file=""):
    return load(content.encode() if isinstance(content, str) else content, *kind, file)


def notes(content, kind=UNITS):
    return "\n".join(map(str, loaded(content, kind).notes))


def workbook(*sheets, merged=()):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()
