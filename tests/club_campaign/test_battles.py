"""K13 to K15: battles at several tables, their story, and what the referee can set right."""

import re

import pytest

from tests.club_campaign.campaigns import campaign, data, rules, run, seen
from tests.play import give, refused, told
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import Game
from vexil.rulesets.club_campaign.rules.intervening import reversal

WIN = {"Red": {"result": "win"}, "Blue": {}}
BLOODY = """
values: {force: {gold: {start: 10, least: 0}, foe: {type: force}, deeds: {type: list}}, unit: {xp: {}}}
actions: {gloat: {}}
battles:
  asks: {down: {type: unit, many: yes}}
  after:
    - {set: force.foe, to: battle.opponent}
    - if: battle.result = "win"
      then:
        - {add: 5, to: force.gold}
        - {set: battle.place.owner, to: force}
        - {create: squire}
        - {add: {text: 'Beat "{battle.opponent}"'}, to: force.deeds}
        - {offer: gloat}
      else: [{take: 25, from: force.gold}]
    - {each: battle.down, do: [{table: fate}]}
tables:
  fate:
    die: d6
    rows:
      1-3: {text: Dead, do: [{remove: unit}]}
      4-6: {text: Turned, do: [{add: 1, to: unit.xp}, {set: unit.force, to: battle.opponent}]}
"""


def fought():
    game = campaign(BLOODY)
    before = game.view()
    sides = {"Blue": {"result": "win"}, "Red": {"down": ["Axe", "Bow"]}}
    give(game, "referee", "report", place="Mill", sides=sides, dice=[2, 5])
    return game, before


def test_the_story_gives_the_rule_the_row_and_the_die():
    story = told(fought()[0])
    assert "Axe (Red) · Fate: 2 → Dead (Battle 1, rolled 2)" in story
    assert "Out of the campaign: Axe (Red) (Battle 1, Fate: Dead)" in story
    assert "Blue, Gold: 10 → 15 (Battle 1)" in story


def test_a_roll_by_hand_is_asked_for_with_its_force_and_purpose():
    sides = {"Blue": {"result": "win"}, "Red": {"down": ["Bow"]}}
    refusal = refused(campaign(BLOODY), "referee", "report", sides=sides, dice=[])
    assert str(refusal.label) == "Bow (Red), Battle 1: Fate"


def test_a_replay_runs_no_formula(monkeypatch):
    game, _before = fought()
    monkeypatch.setattr("vexil.rulesets.club_campaign.state.book_of", None)
    assert Game(game.ruleset, game.log, b"").position.state == game.position.state


def test_reopening_reverses_a_battle_and_keeps_later_play():
    game, before = fought()
    run(game, "[{add: 100, to: forces.gold}]")
    give(game, "referee", "reopen", battle=1, reason="Wrong way round")
    after = game.view()
    assert after["forces"]["Blue"]["units"].pop("squire")["active"] is False
    for force in before["forces"].values():
        force["gold"] += 100
    assert (after["forces"], after["places"]) == (before["forces"], before["places"])
    assert (seen(game, "battles.1.status"), game.position.state.forces["Red"].battles) == ("open", [])
    give(game, "referee", "report", battle=1, sides=WIN)
    assert (seen(game, "places.Mill.owner"), game.position.state.forces["Red"].battles) == ("Red", [1])


def test_reopening_leaves_what_was_set_again_since_and_takes_edited_steps():
    game, _before = fought()
    run(game, """[{set: 'place("Mill").owner', to: 'force("Red")'}]""")
    state = game.position.state
    steps = [step for step in reversal(state, state.battle(1)) if "restore" not in step]
    give(game, "referee", "reopen", battle=1, steps=steps)
    assert (seen(game, "places.Mill.owner"), seen(game, "forces.Red.units.Axe.active")) == ("Red", False)
    assert refused(game, "referee", "reopen", battle=1).rule == "K15"


def test_old_battles_are_packed_and_still_read():
    game = campaign('values: {force: {gold: {is: count(force.battles where it.result = "win")}}}')
    for _battle in range(60):
        give(game, "referee", "report", sides=WIN)
    again = Game(game.ruleset, game.log, b"", game.snapshot())
    assert (seen(again, "forces.Red.gold"), len(seen(again, "battles"))) == (60, 60)
    assert again.position.state.pending == {}


def test_several_tables_report_and_confirm_from_the_same_page():
    game = campaign("battles: {after: [{add: 1, to: campaign.total}]}", 4)
    give(game, "p0", "report", sides={"F0": {"result": "win"}, "F1": {}}, seen=1)
    give(game, "p2", "report", sides={"F2": {"result": "win"}, "F3": {}}, seen=1)
    assert refused(game, "p1", "report", sides={"F1": {"result": "loss"}, "F0": {}}, seen=1).rule == "stale"
    give(game, "p1", "confirm", battle=1, seen=3)
    give(game, "p3", "confirm", battle=2, seen=3)
    assert seen(game, "campaign.total") == 4


def test_an_act_can_be_undone_after_another_forces():
    game = campaign(
        "phases: [{name: A, actions: [hire]}]\nactions: {hire: {cost: {gold: 4}, do: [{create: guard}]}}"
    )
    give(game, "ana", "act", force="Red", action="hire")
    give(game, "bob", "act", force="Blue", action="hire")
    give(game, "ana", "undo")
    assert (seen(game, "forces.Red.gold"), list(seen(game, "forces.Blue.units"))) == (10, ["Cat", "guard"])


@pytest.mark.parametrize(
    ("fields", "path", "wanted"),
    [
        ({"adjust": {"of": "force", "name": "red", "value": "gold", "add": "-4"}}, "forces.Red.gold", 6),
        (
            {"adjust": {"of": "force", "name": "Red", "value": "deeds", "to": "a, {b}"}},
            "forces.Red.deeds",
            ["a", "{b}"],
        ),
        (
            {"adjust": {"of": "unit", "name": "Cat", "value": "place", "to": "ford"}},
            "forces.Blue.units.Cat.place",
            "Ford",
        ),
        (
            {"adjust": {"of": "place", "name": "Mill", "value": "owner", "to": "Blue"}},
            "places.Mill.owner",
            "Blue",
        ),
        ({"roll": {"table": "luck", "unit": "Blue/Cat"}, "dice": [2]}, "forces.Blue.gold", 11),
        ({"pair": {"forces": ["Blue", "Red"], "place": "Ford"}}, "battles.1.forces", ["Blue", "Red"]),
    ],
)
def test_the_referees_simple_forms(fields, path, wanted):
    game = campaign(BLOODY + "  luck: {die: d2, rows: {1-2: {do: [{add: 1, to: force.gold}]}}}")
    assert refused(game, "referee", "intervene", **fields).place == ("reason",)
    give(game, "referee", "intervene", reason="A test", **fields)
    assert seen(game, path) == wanted


def test_a_correction_and_a_new_name():
    game = campaign()
    give(game, "referee", "correct", path="forces.Red.units.Axe.xp", value="3", reason="Miscounted")
    assert refused(game, "ana", "rename", force="Red", unit="Axe", name="bow").rule == "K1"
    give(game, "ana", "rename", force="Red", unit="Axe", name="Old Axe")
    assert seen(game, "forces.Red.units.Old Axe.xp") == 3


def test_an_amendment_acts_forward_and_shows_what_changed():
    game = campaign("battles: {after: [{add: 1, to: force.gold}]}")
    give(game, "referee", "report", sides=WIN)
    amended = rules(
        "values: {force: {gold: {start: 99}, fame: {start: 2}}}\n"
        "battles: {after: [{add: 5, to: force.gold}]}\n"
        "phases: [{name: Dawn}, {name: Play, battles: [report]},"
        " {name: Dusk, first: [{add: 1, to: forces.fame}]}]"
    )
    give(game, "referee", "amend", rules=amended, reason="Richer")
    give(game, "referee", "report", sides=WIN)
    give(game, "referee", "end_phase")
    assert (seen(game, "forces.Red.gold"), seen(game, "forces.Red.fame"), seen(game, "round")) == (16, 3, 2)
    assert "xp" not in seen(game, "forces.Red.units.Axe")
    assert re.search(r"(?i)Before: .*\b1\b.*gold.*\n.*Now: .*\b5\b.*gold", told(game))


@pytest.mark.parametrize(
    "amendment",
    [
        "rules: {actions: {}, battles: {}}",
        "rules: {actions: {gloat: {do: [{remove: nobody}]}}}",
        "rules: {battles: {results: {won: lost}}}",
        "rules: {phases: [{name: Other, battles: [report]}]}",
        "places: [{name: Mill}]",
    ],
)
def test_an_amendment_strands_nothing(amendment):
    game, _before = fought()
    give(game, "ana", "report", place="Ford", sides=WIN)
    assert refused(game, "referee", "amend", **data(amendment)).rule == "K15"


def test_an_amended_map_keeps_owners_and_a_short_list_adds_to_it():
    game, _before = fought()
    give(game, "referee", "amend", places=data("[{name: Isle, owner: Red, borders: [Ford]}]"))
    assert seen(game, "places.Ford.borders") == ["Mill", "Isle"]
    give(game, "referee", "amend", places=data("[{name: Mill, borders: [Isle]}, {name: Isle}]"))
    assert {name: place["owner"] for name, place in seen(game, "places").items()} == {
        "Mill": "Blue",
        "Isle": "Red",
    }


def test_an_amendment_may_name_a_file(tmp_path):
    (tmp_path / "short.yaml").write_text("rounds: 1")
    (tmp_path / "game.yaml").write_text(
        "ruleset: club-campaign\n"
        "setup: {rules: {phases: [{name: Play, battles: report}]}, forces: [{name: Red, player: ana}]}\n"
        "orders: [{by: referee, do: amend, rules: short.yaml}, {by: referee, do: end_phase}]\n"
    )
    assert GameFile.read(tmp_path / "game.yaml").play().game.status().over
