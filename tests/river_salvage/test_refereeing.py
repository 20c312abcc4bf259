"""The order of refusals, undo, corrections and odd names."""

import pytest

from tests.play import ODD_NAMES, give, refused
from tests.river_salvage.positions import act, load, model, place, seen, started
from vexil.kernel import Command

BAD_ORDERS = [
    ("deploy", {"to": "moon"}, "R3"),
    ("move", {"to": "moon", "cost": -1, "pace": "fly"}, "R1"),
    ("drop", {}, "R7"),
    ("pick_up", {"from": "moon"}, "R7"),
    ("wound", {"life": -1}, "R7"),
]


def correct(game, path, value):
    give(game, "referee", "correct", path=path, value=value, reason="misread")


@pytest.mark.parametrize(("do", "fields", "rule"), BAD_ORDERS)
def test_refusals_go_over_unknown_seat_rule_dice(do, fields, rule):
    game = started()
    assert refused(game, "clock", do, model="Eel", dice=[9], **fields).rule == "unknown"
    assert refused(game, "clock", do, model="Otter", dice=[9], **fields).rule == "seat"
    assert refused(game, "ana", do, model="Otter", dice=[9], **fields).rule == rule
    for _turn in range(5):
        give(game, "ana", "end_turn", dice=[6])
    assert refused(game, "clock", do, model="Eel", dice=[9], **fields).rule == "over"


@pytest.mark.parametrize("by", ["clock", "eve"])
@pytest.mark.parametrize("do", ["place_bridge", "swept", "end_turn"])
def test_shared_orders_are_the_two_players(by, do):
    assert refused(place(started(), Otter="river"), by, do).rule == "seat"


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("move", {"to": "south"}),
        ("salvage", {}),
        ("drop", {}),
        ("pick_up", {}),
        ("card", {"card": "x"}),
        ("end_activation", {}),
    ],
)
def test_a_model_obeys_only_its_owner_dead_or_alive(do, fields):
    game = started()
    assert refused(game, "bob", do, model="Otter", **fields).rule == "seat"
    give(game, "bob", "wound", model="Otter", life=4)
    assert refused(game, "bob", do, model="Otter", **fields).rule == "seat"


def test_at_a_table_a_move_is_taken_back_after_the_opponents():
    game = place(started(), Otter="river", Heron="bridge")
    give(game, "ana", "undo")
    assert (seen(game, "Otter", "place"), seen(game, "Heron", "place")) == ("south", "bridge")


def test_a_move_stands_once_another_model_may_have_taken_its_place():
    game = place(started("screen"), Otter=[30, 30])
    place(game, Otter=[40, 30], Heron=[30, 30])
    assert refused(game, "ana", "undo").rule == "undo"


@pytest.mark.parametrize(("do", "fields"), [("drop", {}), ("wound", {"life": 4})])
def test_a_crate_let_go_stands_once_it_is_picked_up(do, fields):
    game = started()
    load(game, "Otter")
    act(game, "Otter", do, **fields)
    act(game, "Heron", "pick_up", **{"from": "south"})
    assert refused(game, "ana", "undo").rule == "undo"


def test_the_answer_to_a_sweep_is_taken_back_but_not_its_roll():
    game = place(started(), Otter="river")
    act(game, "Otter", "end_activation", resisted=False)
    assert refused(game, "ana", "undo").rule == "undo"
    assert (
        refused(game, "referee", "correct", path="models.Otter.life", value=0, reason="x").rule == "unknown"
    )
    give(game, "ana", "swept", off_table=["Otter"])
    give(game, "ana", "undo")
    assert (seen(game, "Otter", "status"), game.view()["sweep"]["waiting"]) == ("active", True)


def test_corrected_life_kills_and_revives():
    game = place(started("screen"), Otter=[30, 30])
    load(game, "Otter")
    correct(game, "models.Otter.life", 0)
    assert (seen(game, "Otter", "status", "x"), game.view()["crates"]["south"]) == (("dead", None), 1)
    correct(game, "models.Otter.life", 2)
    assert seen(game, "Otter", "status", "x", "life") == ("active", 30, 2)


def test_a_corrected_centre_gives_the_place():
    game = started("screen")
    correct(game, "models.Otter.y", 60)
    assert seen(game, "Otter", "place") == "river"
    correct(game, "models.Otter.x", 110)
    assert seen(game, "Otter", "place") == "bridge"


def test_the_cargo_the_crates_and_a_model_are_corrected_at_a_table():
    game = started()
    for path, value in [
        ("cargo_x", 42.5),
        ("crates.north", 3),
        ("crates.south", 1),
        ("crates.north", 2),
        ("models.Otter.place", "bridge"),
        ("models.Otter.action_points", 1),
        ("models.Otter.done", True),
    ]:
        correct(game, path, value)
    assert (game.view()["cargo_x"], game.view()["score"]) == (42.5, {"ana": 1, "bob": 2})
    assert seen(game, "Otter", "place", "action_points", "done") == ("bridge", 1, True)


@pytest.mark.parametrize(
    ("path", "value"),
    [("cargo_x", 121), ("models.Otter.life", -1), ("crates.north", 1), ("models.Otter.x", 0)],
)
def test_a_correction_keeps_within_bounds(path, value):
    assert (
        refused(started("screen"), "referee", "correct", path=path, value=value, reason="x").rule == "correct"
    )


def test_the_lie_of_the_land_is_fixed():
    assert refused(started(), "referee", "set_options", options={"river_width": 8}).rule == "set_options"


def test_odd_names_play():
    game = started("screen", [model(name) for name in ODD_NAMES])
    for name in ODD_NAMES:
        act(game, name, "wound", life=1)
    assert [seen(game, name, "life") for name in ODD_NAMES] == [3] * len(ODD_NAMES)


@pytest.mark.parametrize(("mode", "path", "value"), [("table", "place", "river"), ("screen", "y", 60)])
def test_a_model_corrected_into_the_river_owes_its_test(mode, path, value):
    game = started(mode)
    act(game, "Otter", "end_activation")
    correct(game, f"models.Otter.{path}", value)
    assert refused(game, "ana", "end_turn").rule == "R9"
    act(game, "Otter", "end_activation", resisted=True)
    correct(game, f"models.Otter.{path}", value)
    give(game, "ana", "end_turn")


def test_a_carrier_corrected_to_death_in_the_river_loses_its_crate_and_frees_the_turn():
    game = place(started(), Otter="river")
    load(game, "Otter")
    correct(game, "models.Otter.life", 0)
    give(game, "ana", "end_turn")
    assert (game.view()["score"]["ana"], sum(game.view()["crates"].values())) == (0, 0)


@pytest.mark.parametrize(("turns", "points"), [(0, 1), (1, 3)])
def test_a_revived_model_has_the_action_points_that_it_would_have_had(turns, points):
    game = started()
    act(game, "Otter", "move", to="bridge", cost=2)
    act(game, "Otter", "wound", life=4)
    for _turn in range(turns):
        give(game, "ana", "end_turn")
    correct(game, "models.Otter.life", 1)
    assert seen(game, "Otter", "action_points") == points


def test_models_places_and_cards_are_found_however_they_are_spelt():
    game = started(ana=[model("L'Écu"), model("Écu"), model("Ecu")])
    load(game, "l’ecu")
    give(game, "ana", "card", model="l’ecu", card="Inactivé")
    give(game, "ana", "move", model="Ecu", to="Rivér")
    assert [seen(game, name, "place") for name in ("Écu", "Ecu")] == ["south", "river"]


def test_a_previewed_move_says_would():
    game = place(started("screen"), Otter=[30, 30])
    (line,) = game.preview(Command("ana", "move", game.time, {"model": "Otter", "to": [30, 60], "cost": 1}))
    assert str(line.text) == (
        "Otter would go 30 cm (12″), and end in the river at [30; 60]. "
        "It would spend 1 action point, and have 2 left."
    )
