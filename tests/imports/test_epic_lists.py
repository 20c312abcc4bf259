"""An Epic list's profiles tell its units, and what kind they are."""

from pathlib import Path

import pytest

from tests.imports.lists import army, as_json, as_xml, pick
from tests.imports.sheets import FORMATIONS, loaded
from vexil.formats.reading.gamefile import GameFile

FAULTS = Path(__file__).parents[1] / "faults"


def profile(name, kind, **more):
    values = [{"name": key, "value": value} for key, value in ({"Type": kind} | more).items()]
    return [{"name": name, "typeName": "Unit", "characteristics": values}]


def model(name, kind, number=1, *parts, **more):
    return pick(name, None, *parts, type="model", number=number, profiles=profile(name, kind, **more))


def test_a_game_file_gets_its_formations_marked():
    first = GameFile.read(FAULTS / "epic-formations.yaml").play().game.position.state.armies["First"]
    profiles = [each.profile for each in first.formations.values()]
    assert [(each.units, each.war_engine, each.supreme_commander) for each in profiles] == [
        (13, False, True),
        (4, False, False),
        (6, True, False),
    ]


@pytest.mark.parametrize("write", [as_xml, as_json])
@pytest.mark.parametrize(
    ("name", "models", "read", "note"),
    [
        (
            "Tanks",
            [model("Tank", "Armoured Vehicle", 6), model("Jeep", "LV")],
            {"units": 7, "armoured_vehicles": 6},
            "",
        ),
        (
            "Riders",
            [model("Rifles", "INF", 4, model("Carrier", "AV", 2))],
            {"units": 6, "armoured_vehicles": 2},
            "",
        ),
        (
            "Titan Pair",
            [model("Titan", "War Engine", DC="3")],
            {"units": 6, "war_engine": True},
            "a pair is counted as two",
        ),
        (
            "Titan",
            [
                model(
                    "Titan",
                    "WE",
                    1,
                    model("Legate", "Character", Notes="Leader, Supreme Commander"),
                    Notes="Damage Capacity 8",
                )
            ],
            {"units": 8, "war_engine": True, "supreme_commander": True},
            "not counted as a unit (Legate)",
        ),
        ("Fort", [model("Fort", "War Engine")], {"units": 1, "war_engine": True}, "no damage capacity"),
        (
            "Mob",
            [model("Boys", "Infantry", 6), model("Fort", "WE", DC="3")],
            {"units": 9},
            "among other units",
        ),
        ("Lancers", [model("Lancers", "INF", 6), model("Light Horse", "INF", 4)], {"units": 10}, ""),
        ("Foot", [model("Foot", "INF", 6), model("Priest", "Character (Leader)")], {"units": 6}, "(Priest)"),
        (
            "Company",
            [
                pick(
                    "6 Rifles and 3 Cars",
                    type="model",
                    profiles=profile("Rifles", "INF") + profile("Car", "AV"),
                )
            ],
            {"units": 9},
            "does not say what kind",
        ),
        ("Guns", [pick("3x Gun", type="model")], {"units": 3}, "does not say what kind"),
        ("Guard", [model("Guard", "Infantry")], {"units": 1}, "a single unit"),
    ],
)
def test_profiles_give_units_and_marks_and_the_preview_says_what_was_guessed(write, name, models, read, note):
    found = loaded(write(army(pick(name, 300, *models))), FORMATIONS)
    assert found.rows == [{"name": name, "points": 300} | read]
    assert [note in str(each) for each in found.notes] == [True] * bool(note)


def test_new_recruit_writes_a_characteristic_as_text():
    values = [{"name": "Type", "$text": "War Engine"}, {"name": "DC", "$text": 4}]
    titan = pick("Titan", 500, profiles=[{"name": "Titan", "typeName": "Unit", "characteristics": values}])
    assert loaded(as_json(army(titan)), FORMATIONS).rows[0]["units"] == 4


def test_a_list_in_text_says_that_it_has_no_profiles():
    found = loaded(b"Titan pair - 500\nStaff - 400\n- Supreme Commander", FORMATIONS)
    assert [(row["units"], row.get("supreme_commander")) for row in found.rows] == [(2, None), (1, True)]
    assert any("mark war engines" in str(note) for note in found.notes)
