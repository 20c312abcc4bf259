"""K1: a force takes another name. All that refers to it follows, and the past stays as it was."""

import pytest

from tests.club_campaign.campaigns import campaign, run, seen
from tests.play import give, refused, told
from vexil.club.games.housekeeping import _with_latecomers

ALLIES = """
- {name: Red, player: ana, units: [{name: Axe, place: Mill}]}
- {name: Blue, player: bob, units: [{name: Cat, place: Ford}]}
- {name: Green, player: cid, team: North}
- {name: Grey, player: dee, team: Blue}
"""
PLACES = "[{name: Mill, owner: Red, borders: [Ford]}, {name: Ford}]"
WAR = """
values: {force: {gold: {start: 10}, foe: {type: force}}}
battles: {after: [{if: battle.result = "win", add: 5, to: force.gold}]}
"""
SEALED = """
phases: [{name: Plot, orders: sealed, actions: [rob]}]
actions: {rob: {asks: {mark: {type: force, once: yes}}, do: [{take: 3, from: mark.gold}]}}
"""


def rename(game, name="Crimson", force="Red", by="ana"):
    return give(game, by, "rename_force", force=force, name=name)


def test_what_refers_to_a_force_follows_its_new_name():
    game = campaign(WAR, ALLIES, PLACES)
    run(game, """[{set: 'force("Blue").foe', to: 'force("Red")'}]""")
    give(game, "referee", "report", sides={"Red": {"result": "win"}, "Blue": {}})
    give(game, "ana", "report", sides={"Red": {"result": "win"}, "Green": {}})
    rename(game)
    assert list(seen(game, "forces")) == ["Crimson", "Blue", "Green", "Grey"]
    assert seen(game, "places.Mill.owner") == seen(game, "forces.Blue.foe") == "Crimson"
    assert seen(game, "forces.Crimson.team") == seen(game, "battles.1.forces")[0] == "Crimson"
    give(game, "cid", "confirm", battle=2)
    assert seen(game, "forces.Crimson.gold") == 20
    give(game, "referee", "reopen", battle=1, reason="A slip")
    assert seen(game, "forces.Crimson.gold") == 15


def test_an_old_name_still_finds_it_in_orders_and_formulas():
    game = campaign(WAR, ALLIES, PLACES)
    rename(game)
    rename(game, "Scarlet")
    run(game, """[{add: 1, to: 'force("Red").gold'}, {remove: 'unit("Crimson/Axe")'}]""")
    assert (seen(game, "forces.Scarlet.gold"), seen(game, "forces.Scarlet.units.Axe.active")) == (11, False)
    rename(game, "red")
    assert "red" in seen(game, "forces")


@pytest.mark.parametrize(
    ("name", "words"),
    [("blué", "is taken"), ("north", "is taken"), ("GREEN", "earlier name of Lime"), ("Red", "already")],
)
def test_a_name_that_means_another_force_or_team_is_refused(name, words):
    game = campaign(WAR, ALLIES, PLACES)
    rename(game, "Lime", "Green", "referee")
    assert words in str(refused(game, "ana", "rename_force", force="Red", name=name))


def test_only_its_player_or_the_referee_renames_it_and_no_newcomer_takes_its_old_name():
    game = campaign(WAR, ALLIES, PLACES)
    assert refused(game, "bob", "rename_force", force="Red", name="Pink").rule == "seat"
    rename(game)
    assert "earlier name" in str(refused(game, "referee", "enlist", force={"name": "Red", "player": "eve"}))


def test_allies_stay_together():
    game = campaign(WAR, ALLIES, PLACES)
    rename(game, "Navy", "Blue", "bob")
    assert seen(game, "forces.Navy.team") == seen(game, "forces.Grey.team") == "Blue"


def test_sealed_acts_by_it_and_against_it_still_run():
    game = campaign(SEALED)
    give(game, "ana", "act", force="Red", action="rob", **{"with": {"mark": "Blue"}})
    give(game, "bob", "act", force="Blue", action="rob", **{"with": {"mark": "Red"}})
    rename(game)
    again = refused(game, "bob", "act", force="Blue", action="rob", **{"with": {"mark": "Crimson"}})
    assert "Already named" in str(again)
    give(game, "referee", "end_phase")
    assert (seen(game, "forces.Crimson.gold"), seen(game, "forces.Blue.gold")) == (7, 7)


def test_under_fog_it_shows_nothing_but_the_name():
    game = campaign("sight: force.units.place", ALLIES, PLACES)
    rename(game)
    assert game.seen_by("bob").view()["forces"]["Crimson"]["units"] == {}
    assert list(game.seen_by("ana").view()["forces"]["Crimson"]["units"]) == ["Axe"]
    assert "Red → Crimson" in told(game, "bob") and "Axe" not in told(game, "bob")


def test_one_that_comes_back_under_its_new_name_is_no_latecomer():
    game = campaign(WAR, ALLIES, PLACES)
    rename(game)
    give(game, "referee", "retire", force="Crimson")
    give(game, "referee", "enlist", force="Red")
    assert seen(game, "forces.Crimson.active")
    assert _with_latecomers(game, {}) == {}
