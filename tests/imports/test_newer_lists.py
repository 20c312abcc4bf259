"""An army list enters a campaign, at its opening or later, here through game files."""

import json

import pytest
from typer.testing import CliRunner

from tests.imports.lists import WATCH, army, as_json, as_zip, pick
from tests.imports.sheets import workbook
from tests.play import give, open_game, refused, told
from vexil.cli import app
from vexil.formats.reading.gamefile import GameFile


def city(*units):
    armies = [
        {"name": "Watch", "player": "ana", "faction": "watch", "units": list(units)},
        {"name": "Horde", "player": "bob", "faction": "horde"},
    ]
    return {"armies": armies}


def units_of(game):
    return game.view()["armies"]["Watch"]["units"]


def experience(game):
    return {name: unit["experience"] for name, unit in units_of(game).items() if not unit["withdrawn"]}


def test_units_that_remain_keep_their_records_and_the_others_wait():
    game = open_game(
        "city-campaign",
        city({"name": "Guard", "experience": 3}, {"name": "Ogre", "battles": 1}, {"name": "Cook"}),
    )
    home = next(id for id, sector in game.view()["sectors"].items() if sector["holder"] == "Watch")
    for unit in ("Guard", "Ogre"):
        give(game, "ana", "deploy", army="Watch", unit=unit, sector=home)
    before = game.view()

    give(game, "ana", "roster", army="Watch", units=[{"name": "GUARD", "points": 90}, {"name": "Tank"}])
    units = units_of(game)
    assert experience(game) == {"Guard": 3, "Tank": 0}
    assert (units["Guard"]["sector"], units["Guard"]["points"]) == (home, 90)
    assert (units["Ogre"]["sector"], units["Ogre"]["battles"], "Cook" in units) == (None, 1, False)
    assert "Withdrawn: Ogre, Cook" in told(game)
    give(game, "ana", "undo")
    assert game.view()["armies"] == before["armies"]

    give(game, "ana", "roster", army="Watch", units=[{"name": "Tank"}])
    give(game, "ana", "roster", army="Watch", units=[{"name": "Guard"}])
    assert experience(game) == {"Guard": 3}


def test_the_builders_id_follows_a_twin_and_a_new_name():
    twins = [
        {"name": name, "ref": ref, "experience": n}
        for n, (name, ref) in enumerate([("Squad", "a"), ("Squad 2", "b"), ("Chief", "c")], 1)
    ]
    game = open_game("city-campaign", city(*twins))
    newer = [{"name": "Squad", "ref": "b"}, {"name": "Squad 2", "ref": "z"}, {"name": "Orsa", "ref": "c"}]
    give(game, "ana", "roster", army="Watch", units=newer)
    assert experience(game) == {"Squad 2": 2, "Squad 3": 0, "Orsa": 3}


def test_a_list_raises_no_dead_and_is_its_own_players():
    game = open_game("city-campaign", city({"name": "Guard", "lost": True}))
    give(game, "ana", "roster", army="Watch", units=[{"name": "Guard"}])
    assert units_of(game)["Guard"]["lost"]
    assert refused(game, "bob", "roster", army="Watch", units=[{"name": "A"}]).rule == "seat"
    assert refused(game, "ana", "roster", army="Watch", units=[{"name": "A"}, {"name": "a"}]).rule == "C8"


def epic(formations):
    return {
        "factions": [{"name": "Red", "player": "ana"}, {"name": "Blue", "player": "bob"}],
        "territories": [
            {"name": "West", "owner": "Red", "borders": ["East"]},
            {"name": "East", "owner": "Blue"},
        ],
        "armies": [
            {"name": "First", "faction": "Red", "territory": "West", "formations": formations},
            {
                "name": "Wall",
                "faction": "Blue",
                "territory": "East",
                "formations": [{"name": "A", "points": 9, "units": 1}],
            },
        ],
    }


def test_formations_that_remain_keep_their_losses_and_their_damage_capacity():
    listed = [
        {"name": "Foot", "points": 300, "units": 10, "units_left": 7},
        {"name": "Titan", "points": 650, "units": 6, "units_left": 4, "war_engine": True},
        {"name": "Guns", "points": 250, "units": 3},
    ]
    game = open_game("epic-campaign", epic(listed))
    newer = [
        {"name": name, "points": 300, "units": n} for name, n in (("foot", 12), ("Titan", 1), ("Bikes", 5))
    ]
    assert refused(game, "ana", "roster", army="First", formations=newer).rule == "seat"
    give(game, "referee", "roster", army="First", formations=newer)
    formations = game.view()["armies"]["First"]["formations"]
    assert {name: each["units"] for name, each in formations.items()} == {"Foot": 9, "Titan": 4, "Bikes": 5}
    assert "Disbanded: Guns" in told(game)

    give(game, "ana", "invade", armies=["First"], territory="East")
    assert refused(game, "referee", "roster", army="First", formations=newer).rule == "E1"


def game_file(folder, files, **contents):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    (folder / "game.json").write_text(json.dumps(contents))
    return folder / "game.json"


def test_a_game_file_names_army_lists_in_its_setup_and_its_orders(tmp_path):
    setup = city()
    setup["armies"][0]["units"] = "old.rosz"
    files = {
        "old.rosz": as_zip(WATCH),
        "new.json": as_json(army(pick("Wardens", 99, customName="Greys", id="a1"))),
    }
    order = {"by": "ana", "do": "roster", "army": "Watch", "units": "new.json"}
    game = (
        GameFile.read(game_file(tmp_path, files, ruleset="city-campaign", setup=setup, orders=[order]))
        .play()
        .game
    )
    assert {name: unit["points"] for name, unit in units_of(game).items()} == {"Greys": 99}
    assert "2 units, 125 pts" in told(game) and "kept from Wardens" in told(game)


def test_a_rosters_units_become_formations(tmp_path):
    chief = pick("HQ", 400, pick("Supreme Commander", 100, type="upgrade"), pick("6x Guards", type="model"))
    path = game_file(
        tmp_path, {"a.rosz": as_zip(army(chief, chief))}, ruleset="epic-campaign", setup=epic("a.rosz")
    )
    formations = GameFile.read(path).play().game.scene(None).state.armies["First"].formations
    profiles = [
        (name, each.profile.points, each.units, each.profile.supreme_commander)
        for name, each in formations.items()
    ]
    assert profiles == [("HQ", 500, 6, True), ("HQ 2", 500, 6, True)]


LOSSES = [["Losses, spring"], [], ["d6", "≤0", "1+"], ["1-3", 1, 2], ["4+", 3.0, 4]]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("t.xlsx", workbook(LOSSES)),
        ("t.csv", "\r\n".join(";".join(map(str, row)) for row in LOSSES).encode("utf-16")),
    ],
    ids=["xlsx", "csv"],
)
def test_a_game_file_names_spreadsheets_of_units_and_house_tables(tmp_path, name, table):
    files = {
        name: table,
        "n.csv": "Unité;Effectif;Notes\nÉpées;50;x".encode("cp1252"),
        "s.xlsx": workbook([["name", "men"], [1984, 20]]),
    }
    setup = {"armies": [{"name": "North", "units": "n.csv"}, {"name": "South", "Units": "s.xlsx"}]}
    path = game_file(tmp_path, files, ruleset="mass-combat", setup=setup, options={"loss_table": name})
    game = GameFile.read(path).play().game
    assert {name: unit["power"] for name, unit in game.view()["units"].items()} == {"Épées": 300, "1984": 120}
    assert game.position.options.loss_table.model_dump() == {
        "die": 6,
        "totals": [4],
        "gaps": [1],
        "men": [[1, 2], [3, 4]],
    }
    assert "n.csv: Column C, “Notes”, is not used" in CliRunner().invoke(app, ["run", str(path)]).stderr

    (tmp_path / "n.csv").write_text("name,men\nA,lots")
    failed = CliRunner().invoke(app, ["run", str(path)])
    assert failed.exit_code == 2 and "n.csv: Cell B2, “lots”" in failed.stderr
