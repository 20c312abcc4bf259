import csv
import re
import zipfile
from datetime import date
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from tests.imports.lists import WATCH, as_zip, zipped
from tests.imports.sheets import FORMATIONS, SHIPS, UNITS, loaded, notes, workbook
from tests.play import ODD_NAMES
from vexil import catalogue
from vexil.formats.language import LANGUAGES, Reader
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.spreadsheet.columns import layout_of
from vexil.formats.reading.spreadsheet.export import write_records
from vexil.rulesets.mass_combat.setup.models import Roster

CLEAN = "name,men,weapons,initiative,leader,command\nÉcorcheurs,1200,heavy,-1,Aude,2\nNo,50,,,,\n"
ROWS = [
    {
        "name": "Écorcheurs",
        "men": 1200,
        "weapons": "heavy",
        "initiative": -1,
        "leader": {"name": "Aude", "command": 2},
    },
    {"name": "No", "men": 50},
]
AS_SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "macintosh": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "ms-dos": CLEAN.encode("cp850"),
    "labels": CLEAN.replace("heavy", "+1 armement lourd"),
    "heading in the value": CLEAN.replace("heavy", "Armes lourdes"),
    "formulas copied down": CLEAN + ",0,,FALSE\n,0",
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "bom": CLEAN.encode("utf-8-sig"),
    "title": "sep=;\nOur army, spring\n\n;;;\n" + CLEAN.replace(",", ";").replace("\n", "\n;;;;;\n"),
    "padded": CLEAN.replace(",", " , ").replace("Aude", '"Aude"'),
    "shouted": CLEAN.replace("name,men", "NAME,Men").replace("heavy", "HEAVY"),
    "french": "Unité;Effectif;Armement;IN;Chef de guerre;Commandement\n"
    "Écorcheurs;1\u202f200,0;Lourd;−1;Aude;+2\nNo;50;-",
    "italian": "Comando;Capo;Iniziativa;Armi;Uomini;Nome\n2;Aude;-1;pesanti;1.200;Écorcheurs\n;;;;50;No",
    "markdown": "|name|men|weapons|initiative|leader|command|\n|---|---|\n"
    "|Écorcheurs|1200|heavy|-1|Aude|2|\n|No|50|",
    "forum": "[table]"
    + "".join(f"[tr]\n[td][b]{'[/b][/td][td]'.join(row.split(','))}[/td][/tr]" for row in CLEAN.splitlines()),
    "fenced": f"```csv\n{CLEAN}```",
    "total": CLEAN + "Total,1250\n",
    "total with its unit": CLEAN + "Total de l'armée,1 250 pts\n",
    "total with no name": CLEAN + ",1250\n",
    "subtotals": CLEAN.replace("No", "Sous-total,1200\nNo") + "Subtotale,50\nTOTAL :,1.250\n",
    "two pages": CLEAN.replace("No", CLEAN.split("\n")[0] + "\nNo"),
    "xlsx": workbook([["Read me"]], [["Army"], [], *([None, *row.split(",")] for row in CLEAN.splitlines())]),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(way):
    assert loaded(AS_SAVED[way]).rows == ROWS


def test_whatever_is_left_out_or_guessed_is_noted():
    assert notes(CLEAN) == ""
    assert "Row 4 is left out: Total, 1250" in notes(AS_SAVED["total"])
    assert "Cell E2, “1.200”: It is read as 1200" in notes(AS_SAVED["italian"])
    assert "Only the sheet “Sheet1” is read, not: Sheet" in notes(AS_SAVED["xlsx"])
    assert "Column B, “Banner”, is not used" in notes("name,Banner,men\nA,red,5")
    assert "“Wepons”, is not used. Did you mean “Weapons”?" in notes("name,men,Wepons\nA,5,heavy")
    assert "Row 3 repeats row 2" in notes("name,category,count,force" + "\nA,ALe,1,1" * 2, SHIPS)
    assert "numbered: Levy 3" in notes("name,men\nLevy,5\nLevy,5\nLevy 2,9")
    assert "Still to fill in: Points" in notes("name,units\nA,5", FORMATIONS)


def test_a_unit_may_be_called_total_or_hold_a_quote_that_never_closes():
    rows = loaded('name,men\n"Old Guard,5\n"A, B",7\nTotal,30').rows
    assert [row["name"] for row in rows] == ['"Old Guard', "A, B", "Total"]


def test_a_name_that_only_looks_like_a_total_or_like_another_code_page_is_kept():
    sheet = "name,men,armour\nŠkoda „Žižka“ l’aîné,5\nTotal War,5,heavy\nSomme Rifles,7"
    assert [row["name"] for row in loaded(sheet.encode("cp1252")).rows] == [
        "Škoda „Žižka“ l’aîné",
        "Total War",
        "Somme Rifles",
    ]


def test_a_merged_cell_counts_for_each_row_that_it_covers():
    units = [["name", "men", "armour"], ["A", 5, "heavy"], ["B", 6], ["C", 7]]
    rows = loaded(workbook(units, merged=["C2:C3"])).rows
    assert [row.get("armour") for row in rows] == ["heavy", "heavy", None]
    ships = [["name", "hull", "weapons"], ["A", 5, "1 ALe F2"], [None, None, "1 ALo F5"]]
    (ship,) = loaded(workbook(ships, merged=["A2:A3", "B2:B3"]), SHIPS).rows
    assert [weapon["force"] for weapon in ship["weapons"]] == [2, 5]


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        ("name;men\nA;2.000", UNITS, "Cell B2, “2.000”: This may be 2000 or 2"),
        ("name;men\nA;12,5", UNITS, "Cell B2, “12,5”: A whole number"),
        ("name;men\nA;5 5", UNITS, "Cell B2, “5 5”: A whole number"),
        ("name,men\n\nA,0", UNITS, "Cell B3, “0”: It must be 1 or more"),
        ("name,men\nA,5\nB,", UNITS, "Cell B3 is empty"),
        ("name,men\nA,n/a", UNITS, "Cell B2, “n/a”: This field needs a value"),
        ("name,men\nA,1,200", UNITS, "Cell C2, “200”: It has no heading"),
        ("name,men,armour\nA,5,hevy", UNITS, "Cell C2, “hevy”: .* Did you mean “.*heavy armour”"),
        ("name,men,effectif\nA,5,6", UNITS, "Cell C1, “effectif”: It means the same as cell B1"),
        ("name,points,units,war engine\nA,5,1,maybe", FORMATIONS, "Cell D2, “maybe”: Yes or no"),
        ("name,hull,weapons\nA,5,3 guns", SHIPS, "Cell C2, “3 guns”: A count, a category and a force"),
        ("name,category,count,force\nA,ALe,1,1\n,ALo,0,1", SHIPS, "Cell C3, “0”: It must be 1 or more"),
        ("name,category,count,force\nA,ALe,1,1\n,ALo,2,", SHIPS, "Cell D3 is empty"),
        ("name;hull;versus\nA;1;escort: 1,250", SHIPS, "Cell C2, .*This may be 1250 or 1,25"),
        (workbook([["name", "men"], [date(2026, 5, 1), 5]]), UNITS, "Cell A2, .*made a date of this"),
        (workbook([["name", "men"], ["A", "=2*5"]]), UNITS, "Cell B2, .*no saved result"),
        (workbook([["name", "men"], ["#REF!", 5]]), UNITS, "Cell A2, .*shows an error"),
        ("A,5\nB,6", UNITS, "No row of headings was found.*Name, Men"),
        (
            "Unit Name,Personnel\nPikes,100",
            UNITS,
            "The column “Men” is missing .* row 1. Rename .*: Personnel",
        ),
        ("Our army\nMen\n100", UNITS, "The column “Name” is missing from the headings in row 2.$"),
        ("name,men\n", UNITS, "no record"),
        ("", UNITS, "nothing in it"),
        (b"\xd0\xcf\x11\xe0\0\0", UNITS, "old .xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", UNITS, "not a spreadsheet"),
        ('<?xml version="1.0"?><Workbook/>', UNITS, "not a spreadsheet"),
        (zipped({"[Content_Types].xml": "<a"}), UNITS, "workbook is damaged"),
        (as_zip(WATCH), UNITS, "not an army builder's list"),
        ("name,men\n" + "A,1\n" * 2001, UNITS, "at most 2000 records"),
        ("name,men\n" + "A,1\n" * 20_001, UNITS, "at most 20000 rows"),
        ("name,men" + ",x" * 300, UNITS, "256 columns"),
        (
            zipped({"[Content_Types].xml": "", "xl/styles.xml": "<xf/>" * 60_000}),
            UNITS,
            "workbook is too large",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_is_wrong_or_ambiguous_is_refused_by_its_cell(content, kind, cause):
    with pytest.raises(FileMistake, match=f"^list.csv.*{cause}"):
        loaded(content, kind, "list.csv")


def test_a_cell_far_down_a_workbook_is_refused_and_not_walked_to():
    with zipfile.ZipFile(BytesIO(workbook([["name", "men"], ["A", 5]]))) as book:
        parts = {
            name: book.read(name).replace(b'<row r="2"', b'<row r="99999999999"') for name in book.namelist()
        }
    with pytest.raises(FileMistake, match="at most 20000 rows"):
        loaded(zipped(parts))


def test_weapons_come_in_one_cell_by_category_or_a_row_each():
    weapons = [
        {"category": "light", "count": 3, "force": 2},
        {"category": "missile", "count": 2, "force": 6, "ammo": 4},
    ]
    for sheet in (
        "Nom;PDS;Armes\nLance;6;3 ALe F2, 2 PA F6 (stock 4)",
        "Nom;PDS;ALe;ALo;PA\nLance;6;3xF2;-;2 F6 stock 4",
        "Nome;Scafo;Categoria;Numero;Forza;Scorta\nLance;6;leggera;3;2\n;;missili;2;6;4",
        "name,hull,category,count,force,ammo\nLance,6,light,3,2\nLance,6,missile,2,6,4",
    ):
        assert loaded(sheet, SHIPS).rows == [{"name": "Lance", "hull": 6, "weapons": weapons}]


def test_a_list_of_units_is_one_army_unless_it_names_them():
    armies = UNITS[0], Roster
    assert loaded(CLEAN, armies, "Marches.csv").rows == [{"name": "Marches", "units": ROWS}]
    rows = loaded("Armée;Unité;Hommes\nNord;A;5\n;B;6\nSud;C;7", armies).rows
    assert [(row["name"], [unit["men"] for unit in row["units"]]) for row in rows] == [
        ("Nord", [5, 6]),
        ("Sud", [7]),
    ]


def test_an_armys_rows_may_be_apart_and_its_like_units_are_numbered():
    rows = loaded("Armée;Unité;Hommes\nNord;A;5\nSud;A;7\nNORD;A;6\n;B;1", (UNITS[0], Roster)).rows
    assert [(row["name"], [unit["name"] for unit in row["units"]]) for row in rows] == [
        ("Nord", ["A", "A 2", "B"]),
        ("Sud", ["A"]),
    ]


def test_an_export_leaves_out_the_sign_with_which_a_form_starts_a_choice():
    """Excel would take "+1 heavy weapons", picked from the cell's list, for a formula."""
    content = write_records(layout_of(*UNITS), ROWS, "xlsx", Reader())
    sheet = load_workbook(BytesIO(content)).active
    assert sheet["D2"].value == "heavy weapons"
    assert '"light weapons,medium weapons,heavy weapons"' in [
        each.formula1 for each in sheet.data_validations.dataValidation
    ]


def _whole(model, rows):
    return [model.model_validate(row).model_dump(mode="json") for row in rows]


LISTS = [
    (ruleset, importer)
    for ruleset in catalogue.rulesets()
    for importer in ruleset.importers
    if "name" in importer.model.model_fields
]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("ruleset", "importer"), LISTS, ids=lambda each: getattr(each, "id", ""))
def test_every_template_and_odd_name_survives_export_and_import(ruleset, importer, language, kind):
    """F8."""
    names = [*ODD_NAMES, "1984", "007", "-2+3", "'=x", "'Tis", 'A; "B", C', "#1", "Name", "Total"]
    rows = _whole(
        importer.model, [*importer.examples, *({**importer.examples[0], "name": name} for name in names)]
    )
    content = write_records(layout_of(ruleset, importer.model), rows, kind, Reader(language, ruleset=ruleset))
    back = loaded(content, (ruleset, importer.model))
    assert (_whole(importer.model, back.rows), back.notes) == (rows, [])

    if kind == "xlsx":
        cells = [cell for row in load_workbook(BytesIO(content)).active for cell in row]
        assert [cell.data_type for cell in cells if cell.value == "=1+1"] == ["s"]
    else:
        table = csv.reader(StringIO(content.decode("utf-8-sig")), delimiter="," if language == "en" else ";")
        assert [cell for row in table for cell in row if re.match(r"[=+@]|-\d*\D", cell)] == []


@pytest.mark.parametrize("versus", [{"escort": 1.125, "light cruiser": 2.0}, {"a: b; c": 0.5}])
def test_effectiveness_survives_in_one_cell(versus):
    ship = dict(
        SHIPS[0].importers[0].examples[0],
        weapons=[{"category": "light", "count": 1, "force": 1, "versus": versus}],
    )
    content = write_records(layout_of(*SHIPS), [ship], "csv", Reader("fr"))
    assert _whole(SHIPS[1], loaded(content, SHIPS).rows) == _whole(SHIPS[1], [ship])
