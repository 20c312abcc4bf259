"""What a campaign's `opening` makes: places, homes and first units, at the start and for latecomers."""

from datetime import UTC, datetime
from itertools import combinations

import pytest

from vexil.kernel import REFEREE, Command, Game, Refusal
from vexil.rulesets.club_campaign import RULESET
from vexil.rulesets.club_campaign.display.map_drawing import drawing
from vexil.rulesets.club_campaign.rules.world import World

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def rules(map="hexes", places=3, **more):
    return {
        "values": {"place": {"income": {}}, "unit": {"cost": {}}},
        "kinds": {
            "place": {"plain": {"income": 1}, "forest": {}, "lake": {}, "city": {"income": 5}},
            "unit": {"army": {"cost": 7}},
        },
        "opening": {
            "map": map,
            "places_per_force": 8,
            "kinds": {"plain": 2, "forest": 1, "lake": 1},
            "home": {"kind": "city", "places": places},
            "units": [{"name": "Host", "kind": "army"}],
        }
        | more,
        "phases": [{"name": "War", "battles": ["challenge"]}],
        "battles": {"stake": "places"},
    }


def opened(rules, **setup):
    return Game.open(RULESET, {"rules": rules, **setup}, at=NOW, secret=b"x")


def give(game, do, by=REFEREE, **fields):
    game.give(Command(by, do, NOW, fields))
    return game.position.state


def home_of(state, force):
    (home,) = [name for name in state.forces[force].places if state.places[name].kind == "city"]
    return state.places[home]


@pytest.mark.parametrize("map", ["hexes", "squares", "regions"])
def test_forces_start_apart_on_a_generated_map_and_so_does_a_latecomer(map):
    game = opened(rules(map), force_names="A, B, C, D")
    state = give(game, "enlist", force={"name": "E", "player": "eve"})
    for name, force in state.forces.items():
        home = home_of(state, name)
        assert len(force.places) == 3 and home.values == {"income": 5}
        assert [(state.units[id].place, state.units[id].values) for id in force.units] == [
            (home.name, {"cost": 7})
        ]
    for one, other in combinations([home_of(state, name) for name in "ABCD"], 2):
        assert World(state).value("distance(a, b)", {"a": one, "b": other}) >= 2
    assert {place.kind for place in state.places.values()} == {"plain", "forest", "lake", "city"}
    assert len(drawing(game.scene(REFEREE, NOW)).patches) == len(state.places) >= 40


def test_cards_have_no_map_and_each_latecomer_is_dealt_a_home():
    game = opened(rules("cards", 1), force_names="A\nB")
    for name in "CD":
        state = give(game, "enlist", force={"name": name, "player": name})
    assert [force.places for force in state.forces.values()] == [["City"], ["City 2"], ["City 3"], ["City 4"]]
    assert {unit.place for unit in state.units.values()} == {None}
    assert drawing(game.scene(REFEREE, NOW)) is None


def test_what_the_setup_gives_is_kept():
    places = [{"name": "Keep", "owner": "A", "kind": "forest", "borders": ["Moor"]}, {"name": "Moor"}]
    forces = [{"name": "A", "player": "a", "units": ["Guard"]}, {"name": "B", "player": "b"}]
    game = opened(rules(), forces=forces, places=places)
    state = game.position.state
    assert [(each.name, each.place) for each in state.units.values()] == [("Guard", "Keep"), ("Host", "Moor")]
    assert state.places["Keep"].kind == "forest"
    assert give(game, "enlist", force={"name": "C", "player": "c"}).forces["C"].places == []
    with pytest.raises(Refusal, match="No free place is left for C"):
        opened(rules(), forces=forces, places=places, force_names="C")


def test_a_painted_map_takes_the_rules_kinds_and_its_cities_are_the_homes():
    kinds = {"A1": "woods", "B1": None, "C1": "ville", "D1": "volcano"}
    places = [
        {"name": name, "kind": kind, "borders": ["A1"] * (name != "A1")} for name, kind in kinds.items()
    ]
    state = opened(rules(places=1), map={"places": places}, force_names="A").position.state
    assert [(each.kind, each.owner, each.values["income"]) for each in state.places.values()] == [
        ("forest", None, 0),
        ("plain", None, 1),
        ("city", "A", 5),
        ("volcano", None, 1),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "Ana\n\nIron Skulls (Bob)",
        "Ana, Iron Skulls (Bob),",
        "1. Ana\n2) Iron Skulls\tBob",
        "- Ana\n- Iron Skulls(Bob)",
    ],
)
def test_forces_are_typed_as_a_plain_list(typed):
    forces = opened(rules(), force_names=typed).position.state.forces
    assert {name: force.player for name, force in forces.items()} == {"Ana": "Ana", "Iron Skulls": "Bob"}


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [("Ana\nANA", "given twice"), ("Orks (referee)", "Orks: A player cannot be called")],
)
def test_a_mistake_in_the_list_is_refused_there(typed, complaint):
    with pytest.raises(Refusal, match=complaint) as refusal:
        opened(rules(), force_names=typed)
    assert refusal.value.place == ("setup", "force_names")


def test_an_opening_that_names_no_kind_of_the_rules_is_refused():
    with pytest.raises(Refusal, match="Did you mean “forest”") as refusal:
        opened(rules(kinds={"forrest": 1}))
    assert refusal.value.place == ("setup", "rules", "opening", "kinds", "forrest")


def test_the_map_shows_owners_units_kinds_and_stakes():
    places = [{"name": "Keep", "owner": "A", "kind": "forest", "borders": ["Moor"]}, {"name": "Moor"}]
    forces = [{"name": "A", "player": "a", "units": list("pqrstuv")}, {"name": "B", "player": "b"}]
    game = opened(rules(), forces=forces, places=places)
    give(game, "challenge", "a", force="A", opponent="B", place="Moor")
    keep, moor = drawing(game.scene("b", NOW)).patches
    assert (keep.region.title, keep.region.terrain, keep.marks.colour) == ("Keep (forest)", "park", "red")
    assert [token.text for token in keep.marks.tokens] == ["A", "×7"]
    assert [(token.kind, token.colour) for token in moor.marks.tokens] == [("pin", "blue"), ("battle", None)]
    assert (keep.marks.contested, moor.marks.contested, moor.marks.home) == (False, True, True)


def test_the_referee_adds_units_at_a_forces_home():
    game = opened(rules(), force_names="A, B")
    state = give(game, "add_units", force="a", units=[{"name": "Levy", "kind": "army", "cost": 3}])
    assert (state.units["A/Levy"].place, state.units["A/Levy"].values) == (
        home_of(state, "A").name,
        {"cost": 3},
    )
    with pytest.raises(Refusal, match="“levy” is taken"):
        give(game, "add_units", force="A", units=[{"name": "levy"}])
    with pytest.raises(Refusal) as refusal:
        give(game, "add_units", "A", force="A", units=[{"name": "More"}])
    assert refusal.value.rule == "seat"


@pytest.mark.parametrize(
    ("map", "count"),
    [
        ("regions", 2),
        ("regions", 4),
        ("regions", 5),
        ("hexes", 2),
        ("hexes", 3),
        ("hexes", 4),
        ("squares", 4),
    ],
)
def test_a_generated_map_looks_the_same_from_every_home(map, count):
    state = opened(rules(map), force_names=", ".join("ABCDE"[:count])).position.state
    world = World(state)

    def outlook(force):
        home = home_of(state, force)
        return sorted(
            (world.distance(home, each), each.kind, len(each.borders), each.owner == force, bool(each.owner))
            for each in state.places.values()
        )

    assert all(outlook(force) == outlook("A") for force in state.forces)
