import csv
import json
import os
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.imports.lists import SQUAD, WATCH, army, as_json, as_xml, as_zip, pick, zipped
from tests.play import ODD_NAMES
from vexil.cli import app
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.roster import read_roster

FORMS = pytest.mark.parametrize("write", [as_xml, as_json, as_zip])
# Real lists hold their publishers' text, so they are kept beside the project and not in it.
REAL = Path(__file__).parents[3] / "shared" / "rosters"
BODY = [{"name": "Profile", "typeName": "Unit"}]


def units(roster):
    return [(unit.name, unit.points, unit.models) for unit in roster.units]


@pytest.mark.skipif(not REAL.exists() and not os.environ.get("CI"), reason="no real lists beside the project")
def test_real_lists_give_the_points_and_units_of_their_index():
    index = list(csv.DictReader((REAL / "index.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(index) >= 13
    for row in index:
        roster = read_roster((REAL / row["file"]).read_bytes())
        wanted = int(row["summed_points"] or 0), int(row["units"])
        assert (roster.points, len(roster.units)) == wanted, row["file"]
        doubtful = not row["summed_points"] or row["summed_points"] != row["declared_points"]
        assert bool(roster.warnings) == doubtful, row["file"]


@FORMS
def test_a_leader_and_four_troopers_are_five_models_and_a_setting_is_listed(write):
    """F14."""
    roster = read_roster(write(WATCH))
    assert (roster.name, roster.system, roster.points) == ("Grey Watch", "Skirmish", 125)
    assert units(roster) == [("Wardens", 85, 5), ("Éclaireur", 40, 1)]
    assert (roster.skipped, roster.warnings) == (["Battle Size"], [])


@FORMS
def test_a_nested_force_counts(write):
    """F14."""
    allies = {"catalogueName": "Allies", "forces": [{"selections": [pick("Ogre", 70)]}]}
    roster = read_roster(write(army(SQUAD, forces=[allies])))
    assert [(unit.name, unit.faction) for unit in roster.units] == [("Wardens", "Watch"), ("Ogre", "Allies")]
    assert roster.points == 155


@pytest.mark.parametrize("cost", [{"points": "110.0"}, {"costs": [{"name": " Points", "value": "110.0"}]}])
def test_older_versions_keep_units_under_their_category(cost):
    category = {"name": "HQ", "selections": [pick("Priest", type="model", **cost)]}
    (unit,) = read_roster(as_xml({"forces": [{"categories": [category]}]})).units
    assert (unit.name, unit.points, unit.role) == ("Priest", 110, "HQ")


@pytest.mark.parametrize(
    ("selection", "models"),
    [
        (pick("Tank", 90, pick("Gun", 10, type="upgrade", number=2), type="upgrade"), 1),
        (pick("Claws", None, pick("Claw", 60, type="model", number=5), type="model"), 5),
        (pick("Snipers", None, pick("Sniper", 36, type="upgrade", number=3, profiles=BODY)), 3),
        (
            pick(
                "Scouts",
                None,
                pick("Scout", 44, pick("Gun", type="upgrade"), type="upgrade", number=4),
                profiles=BODY,
            ),
            4,
        ),
        (
            pick(
                "Brutes",
                None,
                pick("Brute", 60, type="model", number=3),
                pick("Fists", 30, pick("Gun", type="upgrade"), type="upgrade"),
            ),
            3,
        ),
        (pick("Chief", 90, pick("Drone", 20, type="model", number=2), type="model", profiles=BODY), 3),
        (pick("Battery", 250, pick("4x Basilisk", type="model"), pick("2x Stubber", type="upgrade")), 4),
        (pick("Squad", None, pick("10 Models", type="upgrade")), 10),
        (pick("Guard", 90, pick("1 Sergeant and 9 Troopers", type="model")), 10),
        (pick("Tank", 90, pick("2 Heavy Guns", 10, type="upgrade"), pick("2 Tank Guns", type="upgrade")), 1),
        (pick("Battery", 90, pick("25 pdr Guns", type="model", number=2)), 2),
        (pick("Rats", 90, pick("20 Rats", type="upgrade", number=2), type="model", profiles=BODY), 40),
        (pick("Lord", 90, pick("Barded Warhorse", 16, type="model"), type="model", profiles=BODY), 1),
        (
            pick(
                "Knights", 90, pick("Knight", type="model", number=6), pick("Steed", type="model", number=6)
            ),
            6,
        ),
        (
            pick(
                "Riders",
                None,
                pick(
                    "Rider", 60, pick("Boar", type="model", number=4), type="model", number=4, profiles=BODY
                ),
            ),
            4,
        ),
        (pick("Levy", 90, pick("Peasant", type="model", number=20), pick("Musician", 5, type="model")), 20),
        (pick("Staff", 90, pick("Aide", type="model", number=2), pick("Standard Bearer", type="model")), 3),
        (pick("Scout Titan Pair", 500, pick("Scout Titan", type="model")), 2),
        (pick("Scout Titan Pair", 500, pick("Scout Titan", type="model", number=2)), 2),
        (pick("Wing", 150, pick("Pair of Fighters", type="model", number=2)), 4),
        (pick("Duellist", 50, pick("Pair of Swords", type="upgrade"), type="model"), 1),
        (
            pick(
                "Boys", 90, pick("Boy", type="model", number=5), pick("Boar", type="model", subType="mount")
            ),
            5,
        ),
        (pick("Chariot", 90, pick("Driver", type="crew", profiles=BODY), type="model", profiles=BODY), 1),
        (
            pick(
                "Ogres",
                90,
                pick("Ogre", type="model", number=3),
                pick("Champion", type="upgrade", profiles=BODY),
            ),
            3,
        ),
        (
            pick(
                "Levy",
                None,
                pick("Peasant", 80, type="model", number=20),
                pick("Yeoman", 7, type="upgrade", profiles=BODY),
                profiles=[BODY[0] | {"characteristics": [{"name": "Troop Type", "value": "Infantry"}]}],
            ),
            20,
        ),
    ],
)
def test_models_are_counted(selection, models):
    assert read_roster(as_xml(army(selection))).units[0].models == models


@pytest.mark.parametrize(("file", "models"), [("count-in-name", [40, 3]), ("command-and-mounts", [20, 5])])
def test_a_count_in_a_name_counts_and_command_and_mounts_do_not(file, models):
    roster = read_roster((Path(__file__).parents[1] / f"faults/{file}.ros").read_bytes())
    assert [unit.models for unit in roster.units] == models


def test_only_points_are_points_and_fractions_add_up_exactly():
    cabal = pick("Cult", type="upgrade", costs=[{"name": " Cabal Points", "value": 9}])
    roster = read_roster(as_json(army(cabal, pick("A", 0.1), pick("B", "0,2"), points=0.3)))
    assert (roster.points, roster.skipped, roster.warnings) == (0.3, ["Cult"], [])


def test_a_wrong_total_and_a_list_with_no_points_are_warnings():
    (warning,) = read_roster(as_xml(army(SQUAD, points=480))).warnings
    assert str(warning) == "The list declares 480 points, but its units add up to 85."
    assert list(map(str, read_roster(as_xml(army(pick("Free")))).warnings)) == ["The list has no points."]


@FORMS
def test_names_stay_as_typed(write):
    roster = read_roster(
        write(army(pick(1984, 5), *(pick("Squad", 5, customName=name) for name in ODD_NAMES)))
    )
    assert [unit.name for unit in roster.units] == ["1984", *ODD_NAMES]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_encoding_reads_alike(encoding):
    saved = ("\r\n" + as_xml(WATCH).decode().replace("\n", "\r\n")).encode(encoding)
    assert read_roster(saved) == read_roster(as_xml(WATCH))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<html>Wardens - 85", "not an army list"),
        (b"<catalogue/>", "data file"),
        (b'{"gameSystem": {}}', "data file"),
        (b"<roster>\n<forces>", "line 2: This is not valid XML"),
        (b'{"roster":\n{', "line 2: This is not valid JSON"),
        (b'{"roster": {"forces": 3}}', "roster.forces: A list"),
        (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', "no entity"),
        (as_xml(army(pick("Ogre", "many"))), "Ogre: a number is wanted"),
        (as_xml(army(pick("Ogre", "NaN"))), "Ogre: a number is wanted"),
        (as_zip(WATCH)[:-40], "damaged"),
        (zipped({"a.ros": as_xml(WATCH)}, zipfile.ZIP_BZIP2), "unusual"),
        (zipped({"a.ros": b"", "b.ros": b""}), "several lists"),
        (zipped({"a.ros": b" " * 8_000_001}), "Unzipped, the file is larger than 8 MB"),
        (zipped(dict.fromkeys(map(str, range(1001)), b"")), "more than 1000 files"),
        (b" " * 8_000_001, "larger than 8 MB"),
        (b"<roster>" + b"<a>" * 200, "nested more than 100"),
        (b'{"roster":' + b"[" * 100_000, "nested more than 100"),
        (b"<roster>" + b"<a/>" * 400_001, "more than 400000 values"),
        (as_xml(army(*[pick("A")] * 2001)), "more than 2000 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, cause):
    with pytest.raises(FileMistake, match=f"^list.*{cause}"):
        read_roster(content, "list")


def test_the_command_goes_by_content_and_prints_text_or_json(tmp_path):
    path = tmp_path / "list.rosz"
    path.write_bytes(as_json(WATCH | {"costs": [{"name": "pts", "value": 130}]}))
    listed = json.loads(CliRunner().invoke(app, ["roster", str(path), "--json"]).stdout)
    assert (listed["name"], listed["system"], listed["points"]) == ("Grey Watch", "Skirmish", 125)
    assert tuple(listed["units"][0][key] for key in ("name", "points", "models")) == (
        "Wardens",
        85,
        5,
    )
    assert "declares 130" in listed["warnings"][0]
    text = CliRunner().invoke(app, ["roster", str(path)]).stdout
    assert "2 units, 125 pts" in text and "Battle Size" in text

    path.write_bytes(b"<roster")
    failed = CliRunner().invoke(app, ["roster", str(path)])
    assert failed.exit_code == 2 and "list.rosz, line 1" in failed.stderr


def test_a_unit_is_told_from_a_setting_by_what_it_holds_and_not_by_its_type():
    listed = army(
        pick("Gametype", None, pick("Matched", type="upgrade"), categories=[{"name": "Configuration"}]),
        pick("Allegiance", None, pick("Marsh", type="upgrade")),
        pick("Captain", 80),
        pick("Gunners", type="upgrade", profiles=[{"name": "Gunner", "typeName": "Unit"}]),
        pick("Free scouts", categories=[{"name": "Troops"}]),
    )
    roster = read_roster(as_xml(listed))
    assert [unit.name for unit in roster.units] == ["Captain", "Gunners", "Free scouts"]
    assert roster.skipped == ["Gametype", "Allegiance"]
