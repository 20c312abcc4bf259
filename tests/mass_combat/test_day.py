"""M3, M4, M13: the sequence, initiative, night and the end."""

import pytest

from tests.mass_combat.positions import (
    MAUD,
    battle,
    flat,
    gm,
    hero,
    lined_up,
    muster,
    of,
    put,
    quiet_hour,
    unit,
)
from tests.play import give, open_game, refused

ISOLDE = {"character": "Isolde"}
ORDERS = {
    "initiative": ({}, {"opening"}),
    "engage": ({"unit": "Spears", "target": "Outlaws"}, {"lines"}),
    "auto_engage": ({}, {"lines"}),
    "support": ({"unit": "Spears", "ally": "Spears"}, {"lines"}),
    "attitude": (ISOLDE | {"attitude": "timid"}, {"opening", "lines"}),
    "tactics": (ISOLDE | {"result": "success"}, {"opening", "lines"}),
    "event": (ISOLDE, {"lines"}),
    "act": (ISOLDE | {"action": "fight"}, {"lines"}),
    "stand_by": (ISOLDE, {"lines"}),
    "outcome": (ISOLDE | {"outcome": "success"}, {"lines"}),
    "fight": ({}, {"lines"}),
    "rally": ({"unit": "Spears"}, {"rallies"}),
    "end_turn": ({}, {"rallies"}),
    "next_day": ({}, {"night"}),
    "play_hour": ({}, {"opening", "lines", "rallies"}),
    "play_day": ({}, {"opening", "lines", "rallies"}),
}
PHASES = {"opening": 0, "lines": 2, "rallies": 3, "night": 4}


def at(phase):
    game = battle(characters=[hero(leads=True)], loss_table=flat(0), day_hours=1)
    for do in ["initiative", "auto_engage", "fight", "end_turn"][: PHASES[phase]]:
        give(game, "referee", do)
    return game


@pytest.mark.parametrize("phase", PHASES)
def test_anything_out_of_sequence_is_refused_under_m3(phase):
    game = at(phase)
    early = {do: fields for do, (fields, phases) in ORDERS.items() if phase not in phases}
    assert {do: refused(game, "referee", do, **fields).rule for do, fields in early.items()} == dict.fromkeys(
        early, "M3"
    )


@pytest.mark.parametrize("phase", PHASES)
def test_a_stranger_is_refused_under_seat_first(phase):
    game = at(phase)
    assert {refused(game, "eve", do, **fields).rule for do, (fields, _) in ORDERS.items()} == {"seat"}


@pytest.mark.parametrize("phase", PHASES)
def test_an_army_may_concede_whenever(phase):
    game = at(phase)
    give(game, "ana", "concede")
    view = game.view()
    assert (view["status"], view["winner"], view["turn"], view["picker"]) == ("ended", "Rebels", 1, None)


def test_who_concedes_must_be_clear():
    game = battle(characters=[hero()])
    assert refused(game, "referee", "concede").rule == "M13"
    assert refused(game, "cid", "concede").rule == "seat"
    assert refused(game, "ana", "concede", army="Elves").rule == "unknown"
    solo = muster()
    solo["armies"][1]["player"] = "ana"
    assert refused(open_game("mass-combat", solo), "ana", "concede").rule == "M13"


@pytest.mark.parametrize(("units", "added"), [(4, 2), (5, 0), (10, 0), (11, -2), (20, -2), (21, -5)])
def test_a_greater_army_is_slower(units, added):
    game = battle([unit(f"U{n}") for n in range(units)])
    gm(game, "initiative", 7, 1)
    assert of(game, "U0")["initiative"] == 7 + added


def test_routed_units_count_as_on_the_field_and_fled_or_destroyed_ones_do_not():
    crown = [unit(f"U{n}") for n in range(6)]
    game = put(put(battle(crown), "U1", state="routed"), "U2", state="fled")
    gm(game, "initiative", 7, 1)
    assert [of(game, f"U{n}")["initiative"] for n in range(3)] == [7, -3, None]
    game = put(put(battle(crown), "U1", men=0), "U2", state="fled")
    gm(game, "initiative", 7, 1)
    assert [of(game, f"U{n}")["initiative"] for n in range(3)] == [9, None, None]


def test_a_unit_routed_in_the_last_hour_flees_at_nightfall():
    game = battle([unit("Spears"), unit("Bows")], loss_table=flat(0))
    for _hour in range(9):
        quiet_hour(game)
    quiet_hour(put(game, "Bows", state="routed"))
    assert (game.view()["status"], game.view()["turn"], of(game, "Bows")["state"]) == ("night", 10, "fled")


@pytest.mark.parametrize(("steadies", "state"), [(True, "steady"), (False, "disorganised")])
def test_a_night_steadies_the_troops_unless_the_group_says_no(steadies, state):
    game = put(
        battle(loss_table=flat(0), day_hours=1, night_steadies=steadies), "Spears", state="disorganised"
    )
    quiet_hour(game)
    gm(game, "next_day")
    assert (of(game, "Spears")["state"], game.view()["day"], game.view()["turn"]) == (state, 2, 1)


def test_an_army_with_only_routed_units_loses_at_the_end_of_the_turn():
    game = lined_up(battle(loss_table=flat(50)))
    gm(game, "fight", 1, 1, 80, 81)
    assert game.view()["status"] == "fighting"
    gm(game, "end_turn")
    assert (game.view()["winner"], of(game, "Outlaws")["state"]) == ("Crown", "routed")
    assert of(game, "Spears")["initiative"] is None


def test_a_rally_can_save_an_army():
    game = lined_up(battle(rebels=[unit("Outlaws", leader=MAUD)], loss_table=flat(50)))
    gm(game, "fight", 1, 1, 1, 100)
    gm(game, "rally", 10, unit="Outlaws")
    gm(game, "end_turn")
    assert (game.view()["status"], game.view()["turn"]) == ("fighting", 2)


def test_both_armies_broken_is_a_draw_even_at_nightfall():
    game = lined_up(battle(loss_table=flat(100), day_hours=1))
    gm(game, "fight", 1, 1)
    gm(game, "end_turn")
    assert (game.view()["status"], game.view()["winner"]) == ("ended", None)


def test_corrections_stay_within_what_a_unit_can_be():
    game = battle()
    for path, value in [("men", 101), ("men", -1), ("state", "destroyed")]:
        assert (
            refused(game, "referee", "correct", path=f"units.Spears.{path}", value=value, reason="x").rule
            == "correct"
        )
    assert of(put(game, "Spears", men=0), "Spears")["state"] == "destroyed"
    assert of(put(game, "Spears", men=30), "Spears")["state"] == "steady"
