"""R4 to R8, R11: the cargo, its crates, wounds and the score."""

import pytest

from tests.play import give, refused
from tests.river_salvage.positions import act, last_lines, load, model, place, seen, started


def end_turns(game, *faces):
    for face in faces:
        give(game, "ana", "end_turn", dice=[face])
    return game


def leave_crate(game, name, to):
    load(place(game, **{name: to}), name)
    act(game, name, "drop")


@pytest.mark.parametrize(("face", "x"), [(1, 15), (6, 27.5)])
def test_the_cargo_drifts_a_die_and_five_inches_through_models(face, x):
    game = place(started("screen"), Otter=[10, 60])
    act(game, "Otter", "end_activation", resisted=True)
    assert end_turns(game, face).view()["cargo_x"] == x
    assert seen(game, "Otter", "x", "life") == (10, 4)


def test_only_the_cargo_ends_the_game():
    game = started()
    act(game, "Otter", "wound", life=4)
    act(game, "Heron", "wound", life=4)
    assert end_turns(game, *[1] * 8).view()["status"] == "playing"
    view = end_turns(game, 1).view()
    assert (view["status"], view["turn"], view["cargo_x"], view["winner"]) == ("ended", 9, 135, None)
    assert str(game.status().headline) == "A draw, 0 all."
    assert game.prompts("ana") == []


@pytest.mark.parametrize(
    ("options", "limit"), [({}, 3.25), ({"cargo_size": 4.1, "reach": 0.1}, 3.65), ({"reach": 0}, 2.75)]
)
def test_salvage_reaches_to_its_limit(options, limit):
    game = end_turns(started("screen", **options), 3)
    place(game, Otter=[20 + (limit + 0.001) * 0.6, 60 - (limit + 0.001) * 0.8])
    assert refused(game, "ana", "salvage", model="Otter").rule == "R6"
    assert "salvage" not in [prompt.do for prompt in game.prompts("ana")]
    place(game, Otter=[20 + limit * 0.6, 60 - limit * 0.8])
    assert "salvage" in [prompt.do for prompt in game.prompts("ana")]
    act(game, "Otter", "salvage")
    assert seen(game, "Otter", "carrying", "action_points") == (True, 2)


@pytest.mark.parametrize("where", ["north", "south", "river", "bridge"])
def test_at_a_table_contact_is_trusted_from_any_place(where):
    game = place(started(), Otter=where)
    act(game, "Otter", "salvage")
    assert refused(game, "ana", "salvage", model="Otter").rule == "R6"


def test_action_points_are_spent_to_zero_and_refill():
    game = started()
    act(game, "Otter", "move", to="south", cost=3)
    assert refused(game, "ana", "move", model="Otter", to="south", cost=1).rule == "R6"
    assert refused(game, "ana", "salvage", model="Otter").rule == "R6"
    load(game, "Otter")
    for free in ("drop", "pick_up"):
        act(game, "Otter", free)
    assert seen(end_turns(game, 1), "Otter", "action_points", "carrying") == (3, True)


def test_a_negative_cost_or_wound_gives_nothing_back():
    game = started()
    assert refused(game, "ana", "move", model="Otter", to="south", cost=-1).rule == "R6"
    assert refused(game, "ana", "wound", model="Otter", life=-1).rule == "R7"
    assert refused(game, "ana", "wound", model="Otter", life=0).rule == "R7"


@pytest.mark.parametrize("how", [("drop", {}), ("wound", {"life": 10**9})])
@pytest.mark.parametrize(
    ("where", "ana", "bob"), [("south", 1, 0), ("north", 0, 1), ("bridge", 0, 0), ("river", 0, 0)]
)
def test_a_crate_let_go_scores_for_the_bank_it_lies_on(how, where, ana, bob):
    game = place(started(), Otter=where)
    load(game, "Otter")
    assert game.view()["score"] == {"ana": 2, "bob": 0}
    act(game, "Otter", how[0], **how[1])
    assert game.view()["score"] == {"ana": ana, "bob": bob}
    assert game.view()["crates"] == {each: int(each == where) for each in ("north", "south", "bridge")}
    assert seen(game, "Otter", "life") in (0, 4)


def test_the_nearest_crate_within_reach_is_picked_up():
    game = started("screen")
    leave_crate(game, "Otter", [110, 56])
    leave_crate(game, "Otter", [110, 59])
    place(game, Otter=[110, 57.6])
    act(game, "Otter", "pick_up")
    assert game.view()["crates"] == {"north": 0, "south": 1, "bridge": 0}
    assert refused(game, "ana", "pick_up", model="Otter").rule == "R7"


@pytest.mark.parametrize(("older", "newer", "left"), [(56.1, 58.7, "bridge"), (58.7, 56.1, "south")])
def test_a_tie_goes_to_the_oldest_crate(older, newer, left):
    game = started("screen")
    leave_crate(game, "Otter", [110, older])
    leave_crate(game, "Otter", [110, newer])
    act(place(game, Otter=[110, 57.4]), "Otter", "pick_up")
    assert game.view()["crates"][left] == 1


def test_a_crate_is_reached_from_the_rim_of_the_base():
    game = started("screen")
    leave_crate(game, "Otter", [30.1, 30.3])
    assert refused(place(game, Otter=[31.3, 31.901]), "ana", "pick_up", model="Otter").rule == "R7"
    place(game, Otter=[31.3, 31.9])
    assert refused(game, "ana", "pick_up", model="Otter", **{"from": "south"}).rule == "R7"
    act(game, "Otter", "pick_up")
    assert game.view()["score"]["ana"] == 2


@pytest.mark.parametrize("source", ["north", "river", "moon"])
def test_at_a_table_a_crate_must_lie_where_it_is_picked_up(source):
    game = started()
    leave_crate(game, "Otter", "south")
    assert refused(game, "ana", "pick_up", model="Otter", **{"from": source}).rule == "R7"


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("move", {"to": "south"}),
        ("salvage", {}),
        ("drop", {}),
        ("pick_up", {}),
        ("card", {"card": "parry"}),
        ("wound", {"life": 1}),
        ("end_activation", {}),
    ],
)
def test_the_dead_and_the_removed_take_no_orders(do, fields):
    game = place(started(), Heron="river")
    act(game, "Otter", "wound", life=4)
    act(game, "Heron", "end_activation", resisted=False)
    give(game, "ana", "swept", off_table=["Heron"])
    assert refused(game, "ana", do, model="Otter", **fields).rule == "R7"
    assert refused(game, "bob", do, model="Heron", **fields).rule == "R7"


def test_a_carrier_walks_and_plays_two_cards():
    game = started()
    act(game, "Otter", "move", to="south", pace="charge")
    assert refused(game, "ana", "move", model="Otter", to="south", pace="fly").rule == "R8"
    load(game, "Otter")
    for pace in ("run", "charge"):
        assert refused(game, "ana", "move", model="Otter", to="south", pace=pace).rule == "R8"
    assert refused(game, "ana", "card", model="Otter", card="brutal").rule == "R8"
    act(game, "Otter", "card", card="PARRY")
    assert last_lines(game) == ["Otter plays the combat card “Parry”."]


def test_more_points_wins_and_only_at_the_end():
    game = started(ana=[model("Otter"), model("Vole")])
    for _crate in range(3):
        leave_crate(game, "Otter", "north")
    load(game, "Vole")
    assert end_turns(game, 6, 6, 6, 6).view()["winner"] is None
    assert end_turns(game, 6).view()["winner"] == "bob"
    assert str(game.status().headline) == "bob wins, 3 to 2."


def test_a_move_on_the_screen_tells_its_length():
    game = place(started("screen"), Otter=[10, 10])
    act(game, "Otter", "move", to=[13, 14], cost=1)
    assert last_lines(game) == [
        "Otter walks 5 cm (2″), and is now on the south bank at [13; 14]. "
        "It spends 1 action point, and has 2 left."
    ]
