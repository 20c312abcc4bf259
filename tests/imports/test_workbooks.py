"""ODS and Strict Open XML workbooks, hidden rows, and Epic's territories."""

import re

import pytest

from tests.imports.sheets import loaded, notes, open_document, open_row, open_sheet, repacked, workbook
from vexil import catalogue
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.gamefile import GameFile
from vexil.rulesets.epic_campaign.setup.models import ArmyList, TerritoryEntry

EPIC = catalogue.ruleset("epic-campaign")
ROWS = [["name", "men"], ["Pikes", 1200], ["Bows", 50]]
HEADINGS = open_row("name", "men")


def ods(*rows):
    return open_document(open_sheet(*rows))


def test_strict_open_xml_reads_as_the_usual_form():
    def strict(_name, part):
        for name in (b"spreadsheetml", b"officeDocument"):
            part = part.replace(
                b"schemas.openxmlformats.org/%s/2006" % name, b"purl.oclc.org/ooxml/%s" % name
            )
        return part

    assert loaded(repacked(workbook(ROWS), strict)) == loaded(workbook(ROWS))


def test_an_ods_reads_as_an_xlsx_despite_its_padding_comments_and_hidden_sheets():
    padding = '<t:table-cell t:number-columns-repeated="16382"/>'
    comment = "<o:annotation><x:p>Paint them</x:p></o:annotation>"
    commented = f"<t:table-cell>{comment}<x:p><x:span>Pi</x:span>kes</x:p></t:table-cell>"
    rows = HEADINGS, open_row(commented, 1200, padding), open_row("Bows", 50)
    book = open_document(
        open_sheet(HEADINGS, open_row("Old", 1), more='t:style-name="hidden"'),
        open_sheet(*rows, open_row(padding, more='t:number-rows-repeated="1048573"')),
        styles='<s:style s:name="hidden"><s:table-properties t:display="false"/></s:style>',
    )
    assert loaded(book) == loaded(workbook(ROWS))


def test_repeated_and_merged_cells_of_an_ods_fill_their_rows():
    army = '<t:table-cell t:number-rows-spanned="2"><x:p>First<x:s/>Army</x:p></t:table-cell>'
    sixes = '<t:table-cell t:number-columns-repeated="2" o:value-type="float" o:value="6"/>'
    headings = open_row("Army", "Formation", "Points", "Units")
    book = ods(headings, open_row(army, "HQ", 500, 8), open_row("<t:covered-table-cell/>", "Scouts", sixes))
    formations = [{"name": "HQ", "points": 500, "units": 8}, {"name": "Scouts", "points": 6, "units": 6}]
    assert loaded(book, (EPIC, ArmyList)).rows == [{"name": "First Army", "formations": formations}]
    twice = ods(HEADINGS, open_row("Bows", 50, more='t:number-rows-repeated="2"'))
    assert [row["name"] for row in loaded(twice).rows] == ["Bows", "Bows 2"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (
            open_row("A", '<t:table-cell t:formula="of:=1/0"><x:p>#DIV/0!</x:p></t:table-cell>'),
            "B2.*an error",
        ),
        (open_row("A", '<t:table-cell t:formula="of:=1+1"/>'), "B2.*no saved result"),
        (open_row("A", '<t:table-cell o:value-type="date" o:date-value="2026-01-05"/>'), "B2.*made a date"),
        (open_row("A", 1, more='t:number-rows-repeated="999999999"'), "at most 20000 rows"),
        (
            open_row('<t:table-cell t:number-columns-repeated="9999"><x:p>a</x:p></t:table-cell>'),
            "256 columns",
        ),
        ("<t:table-row>", "damaged"),
    ],
    ids=range(6),
)
def test_an_ods_has_the_checks_of_an_xlsx(row, cause):
    with pytest.raises(FileMistake) as refused:
        loaded(ods(HEADINGS, row))
    assert re.search(cause, str(refused.value.message))


def test_hidden_rows_are_read_and_told():
    xlsx = repacked(workbook(ROWS), lambda _name, part: part.replace(b'<row r="3"', b'<row hidden="1" r="3"'))
    filtered = ods(HEADINGS, open_row("Pikes", 1200), open_row("Bows", 50, more='t:visibility="filter"'))
    for book in (xlsx, filtered):
        assert len(loaded(book).rows) == 2 and "hides are read too: 3." in notes(book)
    assert "hides" not in notes(workbook(ROWS))


def test_territories_load_from_a_french_sheet_and_a_game_opens_on_them(tmp_path):
    sheet = 'Territoire;Propriétaire;Voisins;Fort\nMine;Orks;"Pont; Tour";\nPont;;Tour;\nTour;Garde;;base\n'
    assert loaded(sheet, (EPIC, TerritoryEntry)).rows == [
        {"name": "Mine", "owner": "Orks", "borders": ["Pont", "Tour"]},
        {"name": "Pont", "borders": ["Tour"]},
        {"name": "Tour", "owner": "Garde", "fort": "base"},
    ]
    (tmp_path / "carte.csv").write_text(sheet, encoding="cp1252")
    (tmp_path / "game.yaml").write_text(
        "ruleset: epic-campaign\nsetup:\n  territories: carte.csv\n"
        "  factions: [{name: Orks, player: ana}, {name: Garde, player: bob}]\n"
        "  armies: [{name: Waaagh, faction: Orks, territory: Mine,"
        " formations: [{name: A, points: 9, units: 1}]}]"
    )
    territories = GameFile.read(tmp_path / "game.yaml").play().game.view()["territories"]
    assert (territories["Tour"]["owner"], len(territories)) == ("Garde", 3)
