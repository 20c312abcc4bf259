"""Each reader, with the files that its fuzzing starts from. A reader may refuse, and must do nothing else."""

import zipfile
from contextlib import suppress
from io import BytesIO

from tests.imports import lists, sheets
from vexil import catalogue
from vexil.formats.language import Reader
from vexil.formats.reading.documents import FileMistake, read_document
from vexil.formats.reading.gamefile import GameFile
from vexil.formats.reading.importing import from_roster, load, table_text
from vexil.formats.reading.roster import read_roster
from vexil.formats.reading.spreadsheet.columns import layout_of
from vexil.formats.reading.spreadsheet.export import write_records
from vexil.formats.writing.render import PlainText
from vexil.kernel import Refusal, parse
from vexil.rulesets.epic_campaign.setup.models import ArmyList
from vexil.rulesets.mass_combat.setup.models import Roster

MASS = sheets.UNITS[0]
LISTS = [sheets.SHIPS, sheets.UNITS, (MASS, Roster), sheets.FORMATIONS]
_SHEET = "xl/worksheets/sheet1.xml"
_BOOK = sheets.workbook([["name", "men", "weapons"], ["A", 5, "heavy"], [True, "1 200,0", "Lourd"]])
with zipfile.ZipFile(BytesIO(_BOOK)) as _archive:
    _PARTS = {name: _archive.read(name) for name in _archive.namelist() if "theme" not in name}


def _shown(*phrases):
    """Whatever is said of a file must be printable."""
    PlainText().inline(list(phrases)).encode()


def roster(content):
    listed = read_roster(content)
    PlainText().render(listed.report()).encode()
    from_roster(listed, sheets.FORMATIONS[0], ArmyList)


def _records(content, kind):
    loaded = load(content, *kind)
    _shown(*loaded.notes)
    write_records(layout_of(*kind), loaded.rows, "csv", Reader())


def spreadsheet(content):
    _records(content[1:], LISTS[sum(content[:1]) % len(LISTS)])


def workbook(content):
    """A changed zip fails its checksum, so anything else is taken as the sheet inside a sound one."""
    packed = (
        content if content.startswith(b"PK") else lists.zipped(_PARTS | {_SHEET: content}, zipfile.ZIP_STORED)
    )
    _records(packed, sheets.UNITS)


def post(content):
    _records(content, sheets.SHIPS)


def table(content):
    text = table_text(content)
    for option in ("loss_table", "morale_table", "rally_table"):
        with suppress(Refusal):
            parse(MASS.options, {option: text}, "file")


def game_file(content):
    GameFile(read_document(content)).play("fuzz")


def run(target, content):
    try:
        target(content)
    except FileMistake as mistake:
        _shown(mistake.message)


def _templates():
    for n, (ruleset, model) in enumerate(LISTS):
        layout = layout_of(ruleset, model)
        for language in ("en", "fr"):
            yield bytes([n]) + write_records(layout, layout.importer.examples, "csv", Reader(language))
    yield b"\0Nom;PDS;ALe;Armes\nLance;1.200;3xF2;2 PA F6 (stock 4)\nTotal;1200"


SEEDS = {
    roster: lambda: [write(lists.WATCH) for write in (lists.as_xml, lists.as_json, lists.as_zip)],
    spreadsheet: _templates,
    workbook: lambda: [_BOOK, _PARTS[_SHEET]],
    post: lambda: [
        "[b]Nom :[/b] Lance\nType : x, Classe : y\nBCL : 4/4 PDS 20\n3 AGI\n\nNom Fang\nCoût 1 200 cr\n"
        "Armes : 3 lasers (ALe) F2 ion (x1,5 contre Croiseur), PA : 2 x F6 stock 4".encode()
    ],
    table: lambda: [
        "Losses\nd6;≤0;1+\n1-3;1;2\n4+;3;4".encode(),
        *(
            PlainText(Reader()).pasted(getattr(MASS.options(), name).grid()).encode()
            for name in ("morale_table", "rally_table")
        ),
    ],
    game_file: lambda: [
        (catalogue.folder(each) / "starter.yaml").read_bytes() for each in catalogue.rulesets()
    ],
}
