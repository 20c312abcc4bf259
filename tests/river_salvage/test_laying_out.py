"""R1 to R3: the setup, the table, the bridge and the deployment."""

import pytest

from tests.play import give, open_game, refused
from tests.river_salvage.positions import act, bridged, last_lines, model, place, seen, setup, started
from vexil.kernel import Refusal


def refused_opening(opening, **options):
    with pytest.raises(Refusal) as caught:
        open_game("river-salvage", opening, **options)
    return caught.value.place


def test_defaults_are_a_table_and_a_medium_model():
    game = open_game("river-salvage", {"players": setup()["players"]})
    otter = game.position.state.models["Otter"].profile
    assert (game.view()["mode"], otter.size, otter.base) == ("table", 2, 3)
    assert game.view()["sweep"] == {"model": None, "cm": None, "disengage": False, "waiting": False}
    assert (game.view()["bridge_x"], seen(game, "Otter", "place", "x", "y")) == (None, (None, None, None))


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"bank": "south"}, ("bank",)),
        ({"name": "ana"}, ("name",)),
        ({"models": []}, ("models",)),
        ({"models": [model("Otter")]}, ("models", 0, "name")),
        ({"models": [model("Heron", life=0)]}, ("models", 0, "life")),
        ({"models": [model("Heron", base=0)]}, ("models", 0, "base")),
    ],
)
def test_a_bad_crew_is_refused_at_its_field(change, field):
    opening = setup()
    opening["players"][1] |= change
    assert refused_opening(opening) == ("setup", "players", 1, *field)


def test_there_are_two_players():
    assert refused_opening({"players": setup()["players"][:1]}) == ("setup", "players")


@pytest.mark.parametrize(
    "option", [{"river_width": 4.9}, {"cargo_size": 2.4}, {"reach": -1}, {"bridge_width": 0}]
)
def test_options_keep_to_their_floors(option):
    assert refused_opening(setup(), **option) == ("options", *option)


@pytest.mark.parametrize("mode", ["table", "screen"])
@pytest.mark.parametrize(("river", "base"), [(5, 7.5), (14, 3), (13.4, 3.3), (5.2, 7.4)])
def test_a_base_may_fill_the_zone_and_no_more(mode, river, base):
    assert started(mode, [model("Otter", base=base)], river_width=river).view()["status"] == "playing"
    too_wide = setup(mode, [model("Otter", base=base + 0.001)])
    assert refused_opening(too_wide, river_width=river) == ("setup", "players", 0, "models", 0, "base")


@pytest.mark.parametrize(("base", "fit"), [(7.5, 16), (3.75, 64)])
def test_a_whole_crew_must_fit(base, fit):
    crew = [model(f"M{n}", base=base) for n in range(fit + 8)]
    assert started("screen", crew[:fit]).view()["status"] == "playing"
    assert refused_opening(setup("screen", crew)) == ("setup", "players", 0, "models")


@pytest.mark.parametrize(("dice", "x"), [([1, 1], 10), ([3, 4], 60), ([6, 6], 110)])
def test_either_player_places_the_bridge_once(dice, x):
    game = open_game("river-salvage", setup())
    assert refused(game, "eve", "place_bridge").rule == "seat"
    give(game, "bob", "place_bridge", dice=dice)
    assert game.view()["bridge_x"] == x
    assert f"{x} cm ({x * 2 // 5}″)" in last_lines(game)[0]
    assert refused(game, "ana", "place_bridge").rule == "R2"


@pytest.mark.parametrize(
    ("to", "word"),
    [
        ([50, 56.7], "river"),
        ([50, 56.699], "south"),
        ([50, 63.3], "river"),
        ([50, 63.301], "north"),
        ([107.8, 63.3], "bridge"),
        ([112.2, 56.7], "bridge"),
        ([107.799, 60], "river"),
        ([112.201, 60], "river"),
        ([110, 63.301], "north"),
    ],
)
def test_the_centre_gives_the_place_limits_included(to, word):
    game = place(started("screen", river_width=6.6, bridge_width=4.4), Otter=to)
    assert seen(game, "Otter", "place", "x", "y") == (word, *to)


@pytest.mark.parametrize(
    ("edge", "beyond"),
    [
        ([1.65, 30], [1.649, 30]),
        ([118.35, 30], [118.351, 30]),
        ([30, 1.65], [30, 1.649]),
        ([30, 118.35], [30, 118.351]),
    ],
)
def test_a_base_may_touch_the_edge(edge, beyond):
    game = place(started("screen", [model("Otter", base=3.3)]), Otter=edge)
    assert refused(game, "ana", "move", model="Otter", to=beyond).rule == "R1"


def test_bases_may_touch_but_not_overlap():
    game = place(started("screen"), Heron=[30.1, 30.3], Otter=[31.9, 32.7])
    assert refused(game, "ana", "move", model="Otter", to=[31.9, 32.699]).rule == "R1"


def test_neither_its_own_base_nor_the_dead_are_in_the_way():
    game = place(started("screen"), Heron=[30, 30], Otter=[40, 30])
    place(game, Otter=[40.5, 30])
    act(game, "Heron", "wound", life=4)
    assert seen(place(game, Otter=[30, 30]), "Otter", "x") == 30


@pytest.mark.parametrize(
    ("mode", "to"),
    [
        ("table", [20, 4]),
        ("table", "moon"),
        ("table", 5),
        ("table", None),
        ("screen", "south"),
        ("screen", [20]),
        ("screen", [20, 4, 1]),
        ("screen", ["a", "b"]),
        ("screen", ["nan", 4]),
        ("screen", [1e308, -1e308]),
    ],
)
def test_a_place_of_the_wrong_kind_is_refused(mode, to):
    assert refused(bridged(mode), "ana", "deploy", model="Otter", to=to).rule == "R1"
    assert refused(started(mode), "ana", "move", model="Otter", to=to).rule == "R1"


def test_names_and_places_are_read_in_any_case():
    game = started()
    give(game, "ana", "move", model="OTTER", to="Bridge", pace="RUN")
    assert last_lines(game) == ["Otter runs, and is now on the bridge."]


@pytest.mark.parametrize("to", ["north", "river", "bridge"])
def test_at_a_table_a_model_deploys_on_its_own_bank(to):
    assert refused(bridged(), "ana", "deploy", model="Otter", to=to).rule == "R3"


@pytest.mark.parametrize(
    ("by", "name", "limit", "beyond"), [("ana", "Otter", 5.3, 5.301), ("bob", "Heron", 114.7, 114.699)]
)
def test_the_whole_base_deploys_fifty_from_the_water(by, name, limit, beyond):
    game = bridged("screen", river_width=6.4)
    assert refused(game, by, "deploy", model=name, to=[20, beyond]).rule == "R3"
    give(game, by, "deploy", model=name, to=[20, limit])
    assert seen(game, name, "y") == limit


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("move", {"to": "river"}),
        ("salvage", {}),
        ("drop", {}),
        ("pick_up", {}),
        ("card", {"card": "parry"}),
        ("wound", {"life": 1}),
        ("end_activation", {}),
    ],
)
def test_nothing_is_played_before_the_last_model_is_placed(do, fields):
    game = bridged()
    act(game, "Otter", "deploy", to="south")
    act(game, "Otter", "deploy", to="south")
    assert refused(game, "ana", do, model="Otter", **fields).rule == "R3"


def test_the_two_crews_deploy_at_once_from_stale_pages():
    game = bridged("screen", [model("Otter"), model("Vole")])
    looked = game.tally.head
    act(game, "Otter", "deploy", to=[20, 4], seen=looked)
    act(game, "Heron", "deploy", to=[20, 116], seen=looked)
    give(game, "ana", "undo")
    assert (seen(game, "Otter", "place"), seen(game, "Heron", "place")) == (None, "north")


def test_a_deployment_stands_once_play_has_begun():
    game = started()
    assert refused(game, "ana", "undo").rule == "undo"
    give(game, "bob", "undo")
    assert game.view()["status"] == "deploying"


def test_at_a_table_a_whole_crew_deploys_in_one_order():
    assert refused(open_game("river-salvage", setup()), "ana", "deploy_crew").rule == "R2"
    assert refused(bridged("screen"), "ana", "deploy_crew").rule == "R1"
    game = bridged(ana=[model("Otter"), model("Vole")])
    assert refused(game, "bob", "deploy_crew", player="eve").rule == "unknown"
    assert refused(game, "bob", "deploy_crew", player="ana").rule == "seat"
    assert refused(game, "clock", "deploy_crew").rule == "seat"
    assert refused(game, "referee", "deploy_crew").rule == "R3"
    give(game, "ana", "deploy_crew")
    assert (seen(game, "Vole", "place"), game.view()["status"]) == ("south", "deploying")
    give(game, "referee", "deploy_crew", player="Bob")
    assert (seen(game, "Heron", "place"), game.view()["status"]) == ("north", "playing")
    assert refused(game, "ana", "deploy_crew").rule == "R3"
