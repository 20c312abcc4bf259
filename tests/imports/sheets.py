"""Spreadsheets for these tests, and what they load as."""

from io import BytesIO
from zipfile import ZIP_STORED, ZipFile

from openpyxl import Workbook

from tests.imports.lists import zipped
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


def repacked(book, change):
    """`change` takes a part's name and bytes, and gives its new bytes."""
    with ZipFile(BytesIO(book)) as archive:
        return zipped({name: change(name, archive.read(name)) for name in archive.namelist()})


def open_document(*sheets, styles=""):
    """Each sheet is the XML of a `table:table`, with `t:`, `o:` and `x:` for table, office and text."""
    prefixes = {"t": "table", "o": "office", "x": "text", "s": "style"}
    names = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for key, each in prefixes.items()
    )
    body = f"<o:body><o:spreadsheet>{''.join(sheets)}</o:spreadsheet></o:body>"
    body = f"<o:automatic-styles>{styles}</o:automatic-styles>{body}"
    xml = f"<o:document-content {names}>{body}</o:document-content>"
    return zipped(
        {"mimetype": b"application/vnd.oasis.opendocument.spreadsheet", "content.xml": xml.encode()},
        ZIP_STORED,
    )


def open_sheet(*rows, more='t:name="List"'):
    return f"<t:table {more}>{''.join(rows)}</t:table>"


def open_row(*cells, more=""):
    """A cell is a number, a text, or its own XML."""

    def cell(value):
        if isinstance(value, str):
            return value if value.startswith("<t:") else f"<t:table-cell><x:p>{value}</x:p></t:table-cell>"
        return f'<t:table-cell o:value-type="float" o:value="{value}"><x:p>as shown</x:p></t:table-cell>'

    return f"<t:table-row {more}>{''.join(map(cell, cells))}</t:table-row>"
