"""E1: setups, marches and purchases."""

import pytest

from tests.epic_campaign.positions import Table, army, battle, cadia, formation, mob, setup, siege
from tests.play import ODD_NAMES, give, open_game
from vexil.kernel import Refusal
from vexil.kernel.recording.entries import read_entries

TWINS = [
    {"name": "empire", "player": "ana"},
    {"name": "orks", "player": "ana"},
    {"name": "eldar", "player": "c"},
]


@pytest.mark.parametrize(
    ("bad", "place", "cause"),
    [
        (setup(cadia(at="Ford")), "armies.0.territory", "must start on land of empire"),
        (setup(cadia(at="Marsh", airborne=True)), "armies.0.territory", "must start on land of empire"),
        (setup(cadia(at=None)), "armies.0", "not airborne"),
        (setup(cadia(at="Kamp")), "armies.0.territory", "Did you mean “Camp”"),
        (setup(army("X", "tau", "Camp")), "armies.0.faction", "no faction called “tau”"),
        (setup(cadia(), cadia(name="CADIA")), "armies.1", "listed twice"),
        (setup(cadia(formation("A"), formation("a"))), "armies.0.formations.1", "listed twice"),
        (setup(cadia(formation("A", units=0))), "armies.0.formations.0.units", "1 or more"),
        (setup(cadia(formation("A", points=-1))), "armies.0.formations.0.points", "0 or more"),
        (setup(cadia(formation("A", units_left=11))), "armies.0.formations.0", "more units left"),
        (setup(cadia(formation("A", units_left=0))), "armies.0.formations", "no unit left"),
        (setup(Hill={"owner": "tau"}), "territories.3.owner", "no faction"),
        (setup(Hill={"borders": ["Moon"]}), "territories.3.borders.0", "not on the map"),
        (setup(Hill={"borders": ["Hill"]}), "territories.3.borders.0", "itself"),
        (setup(Hill={"name": "ford"}), "territories.3", "listed twice"),
        (setup(Hill={"gates": 2}), "territories.3", "no fort"),
        (setup(Home={"defences": ["Gun", "gun"]}), "territories.2.defences.1", "listed twice"),
        (setup() | {"factions": TWINS}, "factions.1", "listed twice"),
    ],
)
def test_bad_setup_is_refused_with_its_place(bad, place, cause):
    with pytest.raises(Refusal) as caught:
        open_game("epic-campaign", bad)
    assert ".".join(map(str, caught.value.place)) == f"setup.{place}"
    assert cause in str(caught.value)


def test_campaign_under_way_is_entered_as_it_stands():
    fort = {"fort": "stronghold", "gates": 2, "photo": "walls", "defences": ["Gun"]}
    armies = cadia(formation("Troops", units_left=4)), cadia(name="Krieg", moved=True), mob()
    table = Table()
    table.game = open_game("epic-campaign", setup(*armies, Ford=fort) | {"campaign_turn": 5})
    assert (table["campaign_turn"], table["armies.Cadia.formations.Troops.units"]) == (5, 4)
    assert table.refusal("ana", "invade", armies=["Krieg"]) == "E1"
    assert table.invade().refusal("bob", "set_layout", gates=1) == "E17"
    assert (table["territories.Ford.photo"], table["territories.Ford.defences"]) == (
        "walls",
        {"Gun": "ready"},
    )


def test_conflicts_under_way_are_entered_in_any_order():
    armies = [
        mob(name="Relief", at="Hill", invading="ford"),
        cadia(invading="Ford", moved=True),
        mob(),
        mob(name="Raiders", invading="Marsh"),
        cadia(name="Drop", at=None, airborne=True, invading="Ford"),
    ]
    for listed in (armies, armies[::-1]):
        table = Table(*listed, Ford={"fort": "stronghold"})
        assert list(table["conflicts"]) == ["Ford"] and table["territories.Marsh.owner"] == "orks"
        assert {table[f"armies.{name}.territory"] for name in ("Relief", "Cadia", "Mob", "Drop")} == {"Ford"}
        assert (table["conflicts.Ford.attacker"], table["conflicts.Ford.siege"]) == ("empire", True)
        assert [entry.instead_of for entry in read_entries(table.game.log, 1, 1)] == [[]]


def test_an_entered_invasion_that_fails_goes_back_where_it_came_from():
    assert Table(cadia(invading="Ford"), mob()).fight(0, 0)["armies.Cadia.territory"] == "Camp"


@pytest.mark.parametrize(
    ("goal", "cause"), [("Marsh", "does not border"), ("Home", "own land"), ("Frod", "Ford")]
)
def test_an_entered_invasion_keeps_the_rules(goal, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        Table(mob(), cadia(invading=goal))
    assert caught.value.place[-3:] == ("armies", 1, "invading")


def test_drawn_territories_take_their_borders_from_their_shapes():
    lands = [{"name": f"L{n}", "shape": [[n, 0], [n + 1, 0], [n + 1, 1], [n, 1]]} for n in range(3)]
    game = open_game("epic-campaign", setup() | {"territories": lands, "armies": []})
    assert [land["borders"] for land in game.view()["territories"].values()] == [["L1"], ["L0", "L2"], ["L1"]]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_odd_names_fight_a_battle(name):
    factions = [{"name": name, "player": "ana"}, {"name": "orks", "player": "bob"}]
    lands = [{"name": name, "owner": "orks", "borders": ["Camp"]}, {"name": "Camp", "owner": name}]
    armies = [army(name, name, "Camp", formation(name)), mob(at=name)]
    game = open_game("epic-campaign", {"factions": factions, "territories": lands, "armies": armies})
    give(game, "ana", "invade", territory=name, armies=[name])
    for do in ("start_battle", "end_turn", "end_turn"):
        give(game, "referee", do, territory=name)
    give(game, "referee", "end_turn", territory=name, score={name: 2, "orks": 0})
    assert game.view()["territories"][name]["owner"] == name


def test_names_are_read_in_any_letter_case():
    table = Table().give("ana", "invade", territory="FORD", armies=["cadia"]).start(territory="ford")
    table.mark("CADIA", "troops", units=3).until(3).give(
        "referee", "end_turn", score={"Empire": 2, "ORKS": 0}
    )
    assert table["results.0"] == {"territory": "Ford", "winner": "empire", "how": "goals", "values": None}
    assert table["armies.Cadia.formations.Troops.units"] == 3


@pytest.mark.parametrize(
    ("do", "territory", "armies"),
    [
        ("invade", "Home", ["Cadia"]),
        ("invade", "Camp", ["Cadia"]),
        ("move", "Camp", ["Cadia"]),
        ("move", "Hill", ["Cadia"]),
        ("invade", "Marsh", ["Cadia"]),
        ("invade", "Ford", []),
        ("invade", "Ford", ["Cadia", "cadia"]),
    ],
)
def test_march_that_breaks_the_rule(do, territory, armies):
    assert Table().refusal("ana", do, territory=territory, armies=armies) == "E1"


def test_one_order_moves_one_faction():
    assert Table().refusal("ana", "invade", territory="Wood", armies=["Cadia", "Mob"]) == "seat"
    assert Table().refusal("referee", "invade", territory="Wood", armies=["Cadia", "Mob"]) == "E1"


def test_empty_land_is_taken_at_once_with_its_fort():
    table = Table(Hill={"fort": "stronghold", "defences": ["Gun"]})
    table.give("ana", "invade", territory="Hill", armies=["Cadia"])
    assert (table["territories.Hill.owner"], table["conflicts"], table["results"]) == ("empire", {}, [])
    assert (table["territories.Hill.fort"], table["territories.Hill.defences.Gun"]) == ("stronghold", "ready")


def test_airborne_army_lands_anywhere_but_then_walks():
    table = Table(cadia(at=None, airborne=True)).give("ana", "move", territory="Home", armies=["Cadia"])
    assert table.give("referee", "end_campaign_turn").refusal("ana", "invade", armies=["Cadia"]) == "E1"


def test_both_sides_add_armies_by_invading_until_the_first_battle():
    table = Table(
        cadia(), cadia(name="Krieg"), mob(), mob(name="Late", at="Hill"), mob(name="Later", at="Hill")
    )
    table.invade()
    assert table.refusal("bob", "move", armies=["Late"]) == "E1"
    assert table.refusal("bob", "move", territory="Hill", armies=["Mob"]) == "E1"
    table.give("bob", "invade", armies=["Late"]).start()
    assert list(table["conflicts.Ford.committed.orks"]) == ["Mob", "Late"]
    assert table.refusal("bob", "invade", armies=["Later"]) == "E1"
    assert table.refusal("ana", "invade", armies=["Krieg"]) == "E1"


def test_defender_that_won_still_has_its_move():
    table = battle().fight(0, 2).give("bob", "move", territory="Hill", armies=["Mob"])
    assert table["armies.Mob.territory"] == "Hill"


def test_strategic_retreat_needs_a_refuge_and_spends_the_move():
    table = Table().invade()
    assert {table.refusal("bob", "strategic_retreat", to=to) for to in ("Marsh", "Camp", "Ford")} == {"E1"}
    table.give("bob", "strategic_retreat", to="Hill")
    assert table.refusal("bob", "invade", armies=["Mob"]) == "E1"
    assert battle().refusal("bob", "strategic_retreat", to="Hill") == "E1"


@pytest.mark.parametrize(
    ("points", "listed", "bought", "cost"), [(250, 13, 1, 20), (250, 13, 13, 250), (0, 5, 2, 0)]
)
def test_repair_is_pro_rata_rounded_up(points, listed, bought, cost):
    table = Table(cadia(formation("Guard", points, listed, units_left=0), formation("Other")), purse=250)
    table.give("ana", "repair", army="Cadia", formation="Guard", units=bought)
    assert table["factions.empire.reinforcement_points"] == 250 - cost
    assert table["armies.Cadia.formations.Guard.units"] == bought


def test_lost_army_is_gone_for_good():
    table = battle(purse=5000).fight(4, 0)
    assert table.refusal("bob", "repair", army="Mob", formation="Troops", units=1) == "E1"
    assert table.refusal("bob", "recruit", army="Mob", formation=formation("New")) == "E1"
    assert (
        table.give("referee", "end_campaign_turn").refusal("bob", "move", territory="Hill", armies=["Mob"])
        == "E1"
    )


def test_recruit_needs_a_new_name_and_an_army_in_no_conflict():
    table = Table(purse=5000)
    assert table.refusal("ana", "recruit", army="Cadia", formation=formation("troops")) == "E1"
    assert table.invade().refusal("ana", "recruit", army="Cadia", formation=formation("New")) == "E1"


def test_stronghold_needs_own_land_without_a_fort_and_the_price():
    table = Table(purse=499)
    assert table.refusal("ana", "build_stronghold", territory="Camp") == "E1"
    table.give("referee", "set_options", options={"stronghold_cost": 400})
    assert table.refusal("ana", "build_stronghold", territory="Home") == "E1"
    assert table.refusal("ana", "build_stronghold", territory="Marsh") == "seat"
    assert table.refusal("referee", "build_stronghold", territory="Marsh") == "E1"
    assert (
        table.give("ana", "build_stronghold", territory="Camp")["factions.empire.reinforcement_points"] == 99
    )


def test_campaign_cannot_end_during_a_conflict():
    assert Table().invade().refusal("referee", "end_campaign") == "E1"


@pytest.mark.parametrize("amount", [-1, 0, -(10**6)])
def test_no_amount_runs_backwards(amount):
    """F15: nothing gains from a negative count, and no purse goes below zero."""
    table = Table(cadia(formation("Troops", units_left=5)), mob(), purse=100)
    assert table.refusal("ana", "repair", army="Cadia", formation="Troops", units=amount) == "E1"
    assert table.refusal("referee", "grant", faction="empire", points=amount) == "E1"
    assert table.refusal("ana", "recruit", army="Cadia", formation=formation("New", amount - 1)) == "E1"
    assert table.refusal("referee", "add_defence", territory="Home", name="Gun", points=amount - 1) == "E13"
    assert siege(purse=100).refusal("ana", "buy_works", item="wire", zone="far", count=amount) == "E16"
    assert siege().refusal("referee", "start_battle", emplacements=amount - 1) == "E14"
    assert battle().refusal("ana", "casualties", army="Cadia", formation="Troops", units=amount - 1) == "E6"
