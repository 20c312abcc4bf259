"""R9, R10: the current and collisions."""

import pytest

from tests.play import give, refused
from tests.river_salvage.positions import FAIL, act, last_lines, load, model, place, seen, started


def afloat(*models, collisions=True):
    """Each is a name, a centre and a profile. The first is swept 20 cm."""
    game = started("screen", [model(name, **profile) for name, _at, profile in models], collisions=collisions)
    place(game, **{name: at for name, at, _profile in models})
    act(game, models[0][0], "end_activation", dice=[*FAIL, 4, 4])
    return {name: seen(game, name, "x", "life") for name, _at, _profile in models}


def waiting(collisions=True):
    crew = [model("Otter"), model("Vole", size=1), model("Gnat", life=1), model("Ox", size=3), model("Hare")]
    game = started(ana=crew, collisions=collisions)
    place(game, Otter="river", Vole="river", Gnat="river", Ox="river", Hare="bridge", Heron="river")
    act(game, "Otter", "end_activation", dice=[*FAIL, 3, 4])
    return game


@pytest.mark.parametrize(
    ("agility", "difficulty", "dice", "life"),
    [(2, 8, [3, 3], 4), (2, 8, [2, 3, 1, 1], 3), (2, 7, [2, 3], 4), (-20, 8, [6, 6, 1, 1], 3)],
)
def test_two_dice_and_agility_must_reach_the_difficulty(agility, difficulty, dice, life):
    game = place(started(ana=[model("Otter", agility=agility)], difficulty=difficulty), Otter="river")
    act(game, "Otter", "end_activation", dice=dice)
    assert seen(game, "Otter", "life") == life


@pytest.mark.parametrize("where", ["south", "north", "bridge"])
def test_there_is_no_test_out_of_the_water(where):
    game = place(started(), Otter=where)
    assert refused(game, "ana", "end_activation", model="Otter", dice=FAIL).rule == "dice"
    act(game, "Otter", "end_activation", resisted=False, engaged=True)
    assert (seen(game, "Otter", "life"), game.view()["sweep"]["model"]) == (4, None)


def test_the_players_own_result_replaces_the_test():
    game = place(started("screen", [model("Otter", agility=20)]), Otter=[10, 60], Heron=[50, 60])
    assert refused(game, "bob", "end_activation", model="Heron", resisted=True, dice=FAIL).rule == "dice"
    act(game, "Otter", "end_activation", resisted=False, engaged=True, dice=[1, 2])
    assert game.view()["sweep"] == {"model": "Otter", "cm": 7.5, "disengage": True, "waiting": False}
    assert "Otter was engaged: take a disengage test." in last_lines(game)


def test_the_drowned_are_not_swept_and_lose_their_crate():
    game = place(started(ana=[model("Otter", life=1)]), Otter="river")
    load(game, "Otter")
    act(game, "Otter", "end_activation", engaged=True, dice=FAIL)
    assert seen(game, "Otter", "status", "life", "carrying") == ("dead", 0, False)
    assert (game.view()["sweep"]["model"], sum(game.view()["crates"].values())) == (None, 0)
    give(game, "ana", "end_turn")


def test_under_the_bridge_is_river_until_the_model_moves():
    game = place(started("screen"), Otter=[105, 60])
    load(game, "Otter")
    act(game, "Otter", "end_activation", dice=[*FAIL, 1, 1])
    give(game, "ana", "end_turn")
    assert seen(game, "Otter", "x", "place", "carrying") == (110, "river", True)
    act(game, "Otter", "drop")
    assert game.view()["crates"]["bridge"] == 0
    assert seen(place(game, Otter=[110, 60]), "Otter", "place") == "bridge"


@pytest.mark.parametrize(("x", "after"), [(100, ("active", 120, True)), (100.001, ("removed", None, False))])
def test_a_centre_past_the_edge_is_removed(x, after):
    game = place(started("screen"), Otter=[x, 60])
    load(game, "Otter")
    act(game, "Otter", "end_activation", dice=[*FAIL, 4, 4])
    assert seen(game, "Otter", "status", "x", "carrying") == after


def test_an_ended_activation_leaves_cards_and_wounds_until_the_next_turn():
    game = started()
    act(game, "Otter", "end_activation")
    for do, fields in [
        ("move", {"to": "south"}),
        ("salvage", {}),
        ("drop", {}),
        ("pick_up", {}),
        ("end_activation", {}),
    ]:
        assert refused(game, "ana", do, model="Otter", **fields).rule == "R9"
    act(game, "Otter", "card", card="brutal")
    act(game, "Otter", "wound", life=1)
    give(game, "bob", "end_turn")
    assert seen(place(game, Otter="river"), "Otter", "place", "life") == ("river", 3)


def test_the_turn_waits_for_every_model_in_the_river_and_names_them():
    game = place(started(), Otter="river", Heron="river")
    assert str(refused(game, "ana", "end_turn")).endswith("Otter, Heron.")
    assert [prompt.do for prompt in game.prompts("ana") if prompt.awaited] == ["end_activation"]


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
def test_at_a_table_everything_waits_for_the_sweep(do, fields):
    game = waiting()
    assert refused(game, "bob", do, model="Heron", **fields).rule == "R9"
    assert [prompt.do for prompt in game.prompts("bob") if prompt.do not in ("undo", "roll_dice")] == [
        "swept"
    ]


def test_the_screen_never_waits():
    game = place(started("screen"), Otter=[10, 60])
    act(game, "Otter", "end_activation", resisted=False)
    assert refused(game, "ana", "swept").rule == "R9"


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"touched": ["Otter"]}, "R10"),
        ({"touched": ["Hare"]}, "R10"),
        ({"touched": ["Vole", "vole"]}, "R10"),
        ({"touched": ["Ox", "Vole"]}, "R10"),
        ({"touched": ["Eel"]}, "unknown"),
        ({"off_table": ["Eel"]}, "unknown"),
        ({"off_table": ["Vole"]}, "R9"),
        ({"touched": ["Ox"], "off_table": ["Ox"]}, "R9"),
        ({"touched": ["Gnat"], "off_table": ["Gnat"]}, "R9"),
    ],
)
def test_an_impossible_answer_is_refused(fields, rule):
    assert refused(waiting(), "bob", "swept", **fields).rule == rule


def test_nothing_is_touched_without_the_option():
    assert refused(waiting(collisions=False), "bob", "swept", touched=["Vole"]).rule == "R10"
    assert afloat(("A", [10, 60], {}), ("B", [20, 60], {"size": 3}), collisions=False) == {
        "A": (30, 3),
        "B": (20, 4),
    }


def test_at_a_table_sizes_count_against_the_first():
    game = waiting()
    load(game, "Gnat")
    give(game, "bob", "swept", touched=["Vole", "Gnat", "Heron"], off_table=["Heron", "Vole"])
    assert {name: seen(game, name, "life", "status") for name in ("Otter", "Vole", "Gnat", "Heron")} == {
        "Otter": (3, "active"),
        "Vole": (3, "removed"),
        "Gnat": (0, "dead"),
        "Heron": (3, "removed"),
    }
    assert game.view()["score"] == {"ana": 0, "bob": 0}


def test_a_member_takes_along_what_is_no_larger_than_the_first():
    after = afloat(("A", [10, 60], {}), ("B", [15, 60], {"size": 1}), ("C", [20, 60], {}))
    assert after == {"A": (30, 3), "B": (33, 3), "C": (36, 3)}


def test_a_member_is_stopped_by_what_the_first_would_miss():
    after = afloat(("A", [10, 58], {}), ("B", [15, 60.4], {}), ("C", [25, 62.2], {"size": 3}))
    assert after == {"A": (20.8, 3), "B": (22.6, 3), "C": (25, 4)}


def test_one_killed_stays_behind_and_touches_nothing():
    after = afloat(("A", [10, 58], {}), ("B", [15, 60.4], {"life": 1}), ("C", [25, 62.2], {"size": 3}))
    assert after == {"A": (30, 3), "B": (None, 0), "C": (25, 4)}


@pytest.mark.parametrize("order", [1, -1])
def test_a_stop_precedes_simultaneous_touches(order):
    pair = [("B", [20, 61.9], {}), ("C", [20, 58.3], {"size": 3})][::order]
    assert afloat(("A", [10, 60.1], {}), *pair) == {"A": (17.6, 3), "B": (20, 4), "C": (20, 4)}


def test_simultaneous_touches_take_both():
    after = afloat(("A", [10, 60.1], {}), ("B", [20, 61.9], {}), ("C", [20, 58.3], {}))
    assert after == {"A": (30, 3), "B": (32.4, 3), "C": (32.4, 3)}


@pytest.mark.parametrize(("x", "life"), [(33.1, 3), (33.101, 4)])
def test_a_touch_at_the_very_end_counts(x, life):
    assert afloat(("A", [10.1, 60], {}), ("B", [x, 60], {})) == {"A": (30.1, 3), "B": (x, life)}


@pytest.mark.parametrize(
    "at", [[20, 61.3], [7, 58.3], [10, 61.3], [20, 57.4]], ids=["grazed", "behind", "abreast", "ashore"]
)
def test_what_is_not_in_the_way_is_not_touched(at):
    assert afloat(("A", [10, 58.3], {}), ("B", at, {"size": 3})) == {"A": (30, 3), "B": (at[0], 4)}


def test_a_model_in_contact_with_a_larger_one_stays_put():
    assert afloat(("A", [10.1, 60], {}), ("B", [13.1, 60], {"size": 3})) == {"A": (10.1, 3), "B": (13.1, 4)}


def test_an_overlap_left_by_an_earlier_sweep_moves_nobody_west():
    game = place(started("screen", bob=[model("Heron", size=3)]), Otter=[10, 60], Heron=[16, 60])
    act(game, "Otter", "end_activation", dice=[*FAIL, 1, 1])
    act(game, "Heron", "end_activation", resisted=True)
    give(game, "ana", "end_turn")
    give(game, "referee", "set_options", options={"collisions": True})
    act(game, "Otter", "end_activation", dice=[*FAIL, 6, 6])
    assert seen(game, "Otter", "x") == 15


def test_each_member_leaves_the_table_by_its_own_centre():
    assert afloat(("A", [99, 60], {}), ("B", [104, 60], {})) == {"A": (119, 3), "B": (None, 3)}
