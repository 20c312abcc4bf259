"""Army lists as text."""

import csv
import json
import os
import re

import pytest
from typer.testing import CliRunner

from tests.imports.pasted import APP, FORMS, UNITS
from tests.imports.sheets import FORMATIONS, loaded
from tests.imports.test_rosters import REAL, units
from vexil.cli import app
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.roster import read_roster


def read(text):
    return read_roster(text.encode())


def each_line(change):
    return lambda text: "\n".join(change(line) if line.strip() else line for line in text.splitlines())


MISHAPS = {
    "none": str,
    "capitals": str.upper,
    "lower case": str.lower,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no indent": each_line(str.strip),
    "all indented": each_line("    {}  ".format),
    "no blank line": lambda text: re.sub("\n+", "\n", text),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "dashes": lambda text: re.sub("[•◦]", "-", text),
    "stars": lambda text: re.sub("[•◦]", "*", text),
    "lost bullets": lambda text: re.sub("[•◦]", "?", text),
    "forum": lambda text: f"[quote=Ana][size=85]{each_line('[b]{}[/b]'.format)(text)}[/size][/quote]",
    "Discord block": "```text\n{}\n```".format,
    "Discord colours": each_line("\x1b[0;32m{}\x1b[0m".format),
    "Discord quote": each_line("> {}".format),
    "Discord bold": lambda text: re.sub(r"Captain Orsa|Siege Walker|Grey Watch", r"**\g<0>**", text),
    "thousands": lambda text: re.sub(r"\b1([05]00)", r"1'\1", text),
    "spaced thousands": lambda text: re.sub(r"\b1([05]00)", r"1 \1", text),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_army_whatever_befell_it(form):
    for mishap, change in MISHAPS.items():
        roster = read(change(FORMS[form]))
        assert [(name.title(), *rest) for name, *rest in units(roster)] == UNITS, mishap
        assert (roster.points, roster.declared_points, roster.warnings) == (1000, 1000, []), mishap


@pytest.mark.skipif(not REAL.exists() and not os.environ.get("CI"), reason="no real lists beside the project")
def test_real_lists_give_the_points_and_units_of_their_index_whatever_befell_them():
    index = list(csv.DictReader((REAL / "text/index.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(index) >= 5
    for row in index:
        text = (REAL / "text" / row["file"]).read_text()
        wanted = int(row["summed_points"]), int(row["declared_points"]), int(row["units"])
        models = [unit.models for unit in read(text).units]
        for mishap, change in MISHAPS.items():
            roster = read(change(text))
            assert (roster.points, roster.declared_points, len(roster.units)) == wanted, (row["file"], mishap)
            assert [unit.models for unit in roster.units] == models, (row["file"], mishap)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"])
def test_any_encoding_reads_alike(encoding):
    text = "Armée d’été (200 points)\nÉclaireurs (80 points)\n• 5x Éclaireur\nÉpéistes à pied (120 points)"
    assert units(read_roster(text.encode(encoding))) == [("Éclaireurs", 80, 5), ("Épéistes à pied", 120, 1)]


def test_the_title_faction_and_roles_are_read_and_the_other_lines_listed():
    roster = read(APP)
    assert (roster.name, roster.units[0].faction, roster.units[1].role) == (
        "Grey Watch",
        "Watchers",
        "OTHER DATASHEETS",
    )
    assert roster.skipped[1:3] == ["Night Patrol (3 Detachment Points)", "Incursion (1,000 Points)"]
    assert read("10x Spearmen (120 pts)\n10x Archers\nOgre - 80\nWolves").skipped == ["10x Archers", "Wolves"]


def test_a_unit_with_no_points_is_not_taken_for_wargear_in_silence():
    assert read("Ogre - 80\n10x Archers\nTroll - 90").skipped == ["10x Archers"]


def test_a_total_that_differs_is_a_warning():
    (warning,) = read(APP.replace("725", "700")).warnings
    assert str(warning) == "The list declares 1000 points, but its units add up to 975."


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Spearmen - 120", [120]),
        ("Dragon - 300\nSpearmen - 150\nArchers - 150", [300, 150, 150]),
        ("Dragon - 500\nSpearmen - 150\nArchers - 100", [500, 150, 100]),
        ("Infantry - 120\nCavalry - 120\nGeneral - 80", [120, 120, 80]),
        ("Lord (200)\nCore\nSpearmen (100)\nArchers (90)", [200, 100, 90]),
        ("Infantry (200 pts)\nSpearmen (120 pts)\nArchers (80 pts)\nOgre (90 pts)", [120, 80, 90]),
        ("Ogre (9 pts)\nLord + Guard (300 pts)\nLord (100 pts)\nGuard (200 pts)", [9, 100, 200]),
        ("My army (300 pts)\nSpearmen (150 pts)\nArchers (150 pts)", [150, 150]),
        ("Grey Watch (2000 points)\nSpearmen (150 points)\nArchers (150 points)", [150, 150]),
        ("Strike Force (500 points)\nStrike Force (500 points)\nTitan (500 points)", [500]),
        ("Squad 2 120 pts\nLevy 12,5 pts\nTitan 1 100 pts\nGargant - 1 100 pts", [120, 12.5, 100, 1100]),
        ("Lord (100)\n+ Sword (+20)\nGuard (200)", [100, 200]),
        ("Lord (100)\n+ Sword (+20)\nGuard (200)\nTotal: 320", [120, 200]),
        ("Lord (90)\n- 6 x Brutes (520)\n- 20 x Rats (100)", [90, 520, 100]),
        ("Queen (700)\nHer Shadow (0)\nGuard (800)", [700, 0, 800]),
        ("2000pts of Orks (195 points)\nOrks\nBoss (95 points)\nMob (100 points)", [95, 100]),
        ("Ost (490 pts)\nSchermutseling (500 pts)\nHQ\nBaas (490 pts)", [490]),
        ("Wolves (5) - 60\nBats (45 pts)", [60, 45]),
        ("Spearmen, 120\nArchers, 80", [120, 80]),
        ("Ogre (90 pts)\nTroll (90 pts)\nGiant (90 pts)\nWolves - 40", [90, 90, 90, 40]),
        ("Spirit Host (210)\nGhosts (100)\nElites (150)", [210, 100, 150]),
        ("Knight (525 pts)\nSquire (170 pts)\nSquire (170 pts)\nSquire (170 pts)", [525, 170, 170, 170]),
        ("Orks (990 pts)\nBoss (95 pts)\nMob (170 pts)", [95, 170]),
        ("<" * 900 + "a\nMob (170 pts)", [170]),
        ("Scouts (65 pts): Rifle 10/12\nGuard (90 pts)", [65, 90]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_units_are_told_from_titles_subtotals_and_upgrades(text, points):
    assert [unit.points for unit in read(text).units] == points


def test_what_the_army_pays_for_counts_but_is_no_unit():
    roster = read(
        "Host 400/500 pts\nMarsh\nBog Ambush (10 Points)\nAuxiliaries: 2 (+20 Points)\nDrops: 3\n"
        "Manifestation Lore - Fog (20 Points) and Rain (30 Points)\nRegiment 1\nHag (120)\n"
        "• Old Ladle (20 Points)\nBog Walkers (200)"
    )
    assert (units(roster), roster.points) == ([("Hag", 120, 1), ("Bog Walkers", 200, 1)], 400)
    assert "Bog Ambush" in str(roster.guesses[0]) and not roster.warnings


def test_a_count_that_rests_on_names_alone_is_said_to_be_a_guess():
    assert read(APP).guesses == []
    flat = read(re.sub(r" *[•◦] ", "", APP))
    assert units(flat) == UNITS
    assert list(map(str, flat.guesses)) == ["The number of models is a guess for: Warden Squad."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("See you on Friday 13\nBring dice", "No unit was found"),
        ("%PDF-1.4 Spearmen - 120", "not an army list"),
        ("a" * 200_001, "at most 200000 characters"),
        ("a\n" * 5001, "at most 5000 lines"),
        ("Levy - 10\n" * 2001, "more than 2000 entries"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(FileMistake, match=cause):
        read(text)


@pytest.mark.parametrize("arguments", [[], ["-"]])
def test_the_command_reads_standard_input(arguments):
    printed = CliRunner().invoke(app, ["roster", *arguments, "--json"], input=APP.encode("utf-16")).stdout
    assert [unit["models"] for unit in json.loads(printed)["units"]] == [1, 10, 1]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_takes_it_where_it_takes_a_spreadsheet(form):
    rows = loaded(FORMS[form].encode(), FORMATIONS).rows
    assert [(row["name"], row["points"], row["units"]) for row in rows] == UNITS
