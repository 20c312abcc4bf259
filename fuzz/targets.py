"""Each reader, with the files that its fuzzing starts from. A reader may refuse, and must do nothing else."""

import zipfile
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from unittest.mock import patch

from PIL import Image

from tests.imports import lists, pasted, sheets
from tests.maps import drawings
from vexil import catalogue
from vexil.formats.language import Reader
from vexil.formats.reading.documents import FileMistake, read_document
from vexil.formats.reading.drawn_maps import geojson, svg
from vexil.formats.reading.drawn_maps.tracing import trace
from vexil.formats.reading.gamefile import UNDATED, GameFile
from vexil.formats.reading.importing import from_roster, load, table_text
from vexil.formats.reading.photo import reencode
from vexil.formats.reading.roster import read_roster
from vexil.formats.reading.spreadsheet.columns import layout_of
from vexil.formats.reading.spreadsheet.export import write_records
from vexil.formats.reading.svg_file import SvgFile
from vexil.formats.writing.render import PlainText
from vexil.kernel import REFEREE, Command, Game, Refusal, parse
from vexil.rulesets.club_campaign.playtest import game_on
from vexil.rulesets.club_campaign.setup.campaign_rules import CampaignRules
from vexil.rulesets.club_campaign.setup.checking import warnings_about
from vexil.rulesets.epic_campaign.setup.models import ArmyList
from vexil.rulesets.mass_combat.setup.models import Roster

MASS = sheets.UNITS[0]
LISTS = [sheets.SHIPS, sheets.UNITS, (MASS, Roster), sheets.FORMATIONS]
_SHEET = "xl/worksheets/sheet1.xml"
_BOOK = sheets.workbook([["name", "men", "weapons"], ["A", 5, "heavy"], [True, "1 200,0", "Lourd"]])
with zipfile.ZipFile(BytesIO(_BOOK)) as _archive:
    _PARTS = {name: _archive.read(name) for name in _archive.namelist() if "theme" not in name}
_FAULTS = Path(__file__).parents[1] / "tests" / "faults"
_CLUB = catalogue.ruleset("club-campaign")
_RULES = (catalogue.folder(_CLUB) / "playtest.yaml").read_bytes()


def _shown(*phrases):
    """Whatever is said of a file must be printable."""
    PlainText().inline(list(phrases)).encode()


def roster(content):
    listed = read_roster(content)
    PlainText().render(listed.report()).encode()
    from_roster(listed, sheets.FORMATIONS[0], ArmyList)


def text_list(content):
    """As a form takes it, which first asks whether it is a spreadsheet."""
    _records(content, sheets.FORMATIONS)
    listed = read_roster(content)
    assert all(unit.name and unit.models >= 1 for unit in listed.units)
    PlainText().render(listed.report()).encode()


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


def open_document(content):
    _records(sheets.open_document(content.decode(errors="replace")), sheets.UNITS)


def svg_map(content):
    """Short of its picture, which another process draws."""
    _traced(svg.outlines_in(SvgFile.read(content, 2000)))


def geojson_map(content):
    _traced(geojson.outlines_in(content))


def _traced(outlines):
    """Whatever is traced must be a sound outline."""
    tracing = trace(outlines)
    _shown(*tracing.notes)
    assert all(each.area.is_valid and each.area.area > 0 for each in tracing.outlines)


def picture(content):
    with suppress(Refusal):
        reencode(content)
    # So that a small HEIC goes the way of a large one.
    with suppress(Refusal), patch("vexil.formats.reading.photo.MOST_PIXELS", 1):
        reencode(content)


def post(content):
    _records(content, sheets.SHIPS)


def table(content):
    text = table_text(content)
    for option in ("loss_table", "morale_table", "rally_table"):
        with suppress(Refusal):
            parse(MASS.options, {option: text}, "file")


def game_file(content):
    GameFile(read_document(content)).play("fuzz")


def formula(content):
    """One that has a type must also have a value."""
    source = content.decode(errors="replace")
    game = _formula_game()
    with suppress(Refusal):
        steps = [{"each": "units", "do": [{"let": "found", "be": source}, {"say": "{found}"}]}]
        game.give(Command(REFEREE, "intervene", game.time, {"steps": steps, "reason": "Fuzzing"}))


@cache
def _formula_game():
    """The steps that try a formula change nothing, so one game serves for all."""
    return campaign(parse(CampaignRules, read_document(_RULES).data, "file"))


def campaign_rules(content):
    """Rules that pass the check must also open, and play a few phases."""
    try:
        rules = parse(CampaignRules, read_document(content).data, "file")
        _shown(*(warning.message for warning in warnings_about(rules)))
        game = campaign(rules)
    except Refusal as refusal:
        _shown(refusal.message)
        return
    assert parse(CampaignRules, rules.as_file(), "file") == rules
    for _phase in range(3):
        game.view()
        game.prompts("ana")
        with suppress(Refusal):
            game.give(Command(REFEREE, "end_phase", game.time))


def campaign(rules):
    setup = game_on(rules, Random(0))["setup"]
    return Game.open(_CLUB, setup, at=UNDATED, secret=b"fuzz")


def run(target, content):
    try:
        target(content)
    except FileMistake as mistake:
        _shown(mistake.message)


def _webp():
    Image.linear_gradient("L").resize((40, 30)).save(file := BytesIO(), "WEBP")
    return file.getvalue()


def _templates():
    for n, (ruleset, model) in enumerate(LISTS):
        layout = layout_of(ruleset, model)
        for language in ("en", "fr"):
            yield bytes([n]) + write_records(layout, layout.importer.examples, "csv", Reader(language))
    yield b"\0Nom;PDS;ALe;Armes\nLance;1.200;3xF2;2 PA F6 (stock 4)\nTotal;1200"


SEEDS = {
    roster: lambda: [write(lists.WATCH) for write in (lists.as_xml, lists.as_json, lists.as_zip)],
    text_list: lambda: [text.encode() for text in pasted.FORMS.values()],
    spreadsheet: _templates,
    workbook: lambda: [_BOOK, _PARTS[_SHEET]],
    open_document: lambda: [
        sheets.open_sheet(
            sheets.open_row("name", "men"),
            sheets.open_row("A<x:s/>", 5, more='t:number-rows-repeated="2" t:visibility="filter"'),
        ).encode()
    ],
    svg_map: lambda: [
        (_FAULTS / "map-two-sectors.svg").read_bytes(),
        drawings.svg(
            '<g id="a" transform="rotate(9) scale(2)">'
            '<path d="m 0,0 c 9,90 80,9 90,90 a 50,20 0 0 1 9,40 z"/></g>'
            '<use href="#a" x="90"/><circle id="b" r="70" cx="99"/><text x="9" y="30">A</text>'
        ),
    ],
    geojson_map: lambda: [
        (_FAULTS / "map-two-sectors.geojson").read_bytes(),
        drawings.geojson(
            drawings.feature([drawings.ring(0, 0, 9), drawings.ring(2, 2)], kind="MultiPolygon")
        ),
    ],
    picture: lambda: [(_FAULTS / "map-photo.heic").read_bytes(), _webp()],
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
    formula: lambda: [
        b'sort(units where it.xp >= 1.5 and not it.tired, -it.price).force.name - ["A {unit.place}", none]',
        b"if(2d6 + d66 / 3 in dice(2, 4), max(wares.price), distance(unit.place, pick(places))) * floor(0.5)",
    ],
    campaign_rules: lambda: [_RULES],
    game_file: lambda: [
        (catalogue.folder(each) / "starter.yaml").read_bytes() for each in catalogue.rulesets()
    ],
}
