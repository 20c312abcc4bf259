"""Corrections with their consequences, changes of mind, and renaming."""

import pytest

from tests.epic_campaign.positions import Table, army, battle, cadia, formation, mob, siege
from tests.epic_campaign.test_pages import single
from tests.play import give, open_game, told

PURSE = "factions.empire.reinforcement_points"


def correct(table, army, units, formation="Troops"):
    path = f"armies.{army}.formations.{formation}.units"
    return table.give("referee", "correct", path=path, value=units, reason="A slip")


def many(count, points=500):
    return [formation(f"F{n}", points) for n in range(count)]


def test_last_formation_corrected_to_nothing_loses_the_army():
    table = correct(Table(), "Mob", 0)
    assert (table["armies.Mob.status"], table["armies.Mob.territory"]) == ("lost", None)
    assert table.invade()["territories.Ford.owner"] == "empire"


def test_side_corrected_to_nothing_before_the_battle_gives_the_land_up():
    table = siege(purse=30).give("ana", "buy_works", item="trench", zone="far")
    correct(table, "Mob", 0)
    assert (table["conflicts"], table["territories.Ford.owner"], table[PURSE]) == ({}, "empire", 30)
    assert correct(Table().invade(), "Cadia", 0)["territories.Ford.owner"] == "orks"


def test_correction_in_a_battle_counts_as_casualties_do():
    table = correct(battle().until(3).give("ana", "end_turn", goals={}), "Mob", 0)
    assert table.refusal("bob", "confirm") == "E4"
    assert table.score(2, 0)["armies.Mob.status"] == "lost"
    withdrawing = battle().give("ana", "announce_withdrawal")
    assert correct(withdrawing, "Cadia", 0)["results.0.how"] == "withdrawal"


def test_correction_in_a_battle_raises_the_units_that_can_be_marked():
    table = correct(battle(cadia(formation("Troops", units_left=4)), mob()), "Cadia", 8)
    assert table.mark("Cadia", units=7)["armies.Cadia.formations.Troops.units"] == 7


def test_loser_corrected_to_nothing_has_no_retreat_to_choose():
    table = battle(Marsh={"owner": "orks"}).fight(2, 0)
    assert table["conflicts.Ford.retreating"] == "orks"
    assert correct(table, "Mob", 0)["conflicts"] == {}


def test_second_battle_lapses_when_the_fresh_formations_are_corrected_away():
    table = Table(cadia(), mob(), mob(name="Rest"), options={"max_armies": 1}).invade()
    correct(table.give("bob", "commit", armies=["Mob"]).fight(2, 0), "Rest", 0)
    assert (table["territories.Ford.owner"], table["armies.Mob.territory"]) == ("empire", "Hill")


def test_commitment_and_reserve_are_withdrawn_until_the_battle_starts():
    table = siege(cadia(*many(4)), cadia(name="Krieg"), mob(), options={"max_armies": 1})
    table.give("ana", "invade", armies=["Krieg"]).give("ana", "commit", armies=["Cadia"])
    held = {"army": "Cadia", "formation": "F0"}
    table.give("ana", "reserve", **held, turn=2, entry="left")
    assert table.refusal("bob", "cancel_reserve", **held) == "seat"
    assert table.give("ana", "cancel_reserve", **held)["conflicts.Ford.reserves"] == []
    assert table.refusal("ana", "cancel_reserve", **held) == "E15"
    assert table.refusal("bob", "cancel_commit", faction="empire") == "seat"
    assert table.give("ana", "cancel_commit", faction="empire")["conflicts.Ford.committed.empire"] is None
    table.give("ana", "commit", armies=["Cadia"]).give("ana", "reserve", **held, turn=2, entry="left").start()
    assert table.refusal("ana", "cancel_reserve", **held) == "E15"
    assert table.refusal("ana", "cancel_commit", faction="empire") == "E2"


def test_works_go_back_for_what_they_cost_and_a_bridged_moat_stays():
    table = siege(fort="base", purse=200).give("bob", "dig_moat", kind="mined")
    table.give("ana", "buy_works", item="bridge", count=2)
    table.give("referee", "set_options", options={"bridge_cost": 90})
    assert table.refusal("bob", "cancel_moat") == "E16"
    assert table.refusal("ana", "return_works", item="bridge", count=3) == "E16"
    assert table.give("ana", "return_works", item="bridge")[PURSE] == 150
    table.give("ana", "return_works", item="bridge").give("bob", "cancel_moat")
    assert (table[PURSE], table["conflicts.Ford.works"], table["conflicts.Ford.moat"]) == (200, [], None)
    table.give("ana", "buy_works", item="wire", zone="far").start()
    assert table.refusal("ana", "return_works", item="wire", zone="far") == "E16"


def fortified():
    table = Table(purse=700).give("bob", "build_stronghold")
    return table.give("referee", "add_defence", name="Gun", points=150)


def test_stronghold_and_defence_go_back_until_the_fort_is_attacked():
    purse = "factions.orks.reinforcement_points"
    assert fortified().give("bob", "remove_defence", name="gun")[purse] == 200
    table = fortified().give("bob", "cancel_stronghold")
    assert (table[purse], table["territories.Ford.fort"], table["territories.Ford.defences"]) == (
        700,
        None,
        {},
    )

    table = fortified().invade()
    assert table.refusal("referee", "remove_defence", name="Gun") == "E13"
    table.give("bob", "sally").fight(0, 2)
    assert table.refusal("bob", "cancel_stronghold") == "E1"
    assert table.refusal("bob", "remove_defence", name="Gun") == "seat"
    table.give("referee", "remove_defence", name="Gun")
    assert (table[purse], table["territories.Ford.defences"]) == (50, {})


def test_defence_marked_by_mistake_stands_again():
    table = fortified().invade().start()
    assert table.refusal("bob", "restore_defence", name="Gun") == "E13"
    table.give("bob", "lose_defence", name="Gun").until(2).give("bob", "restore_defence", name="Gun")
    assert table["territories.Ford.defences.Gun"] == "ready"


def test_renamed_army_keeps_its_commitment_reserve_and_past():
    table = siege(cadia(*many(4)), cadia(name="Krieg"), mob(), options={"max_armies": 1})
    table.give("ana", "invade", armies=["Krieg"]).give("ana", "commit", armies=["Cadia"])
    table.give("ana", "reserve", army="Cadia", formation="F0", turn=2, entry="left").start()
    assert table.refusal("ana", "rename_army", army="Cadia", name="Wolves") == "seat"
    assert table.refusal("referee", "rename_army", army="Cadia", name="kriég") == "E1"
    table.give("referee", "rename_army", army="Cadia", name="Wolves")
    assert table["conflicts.Ford.reserves.0.army"] == "Wolves"
    table.until(6).mark("Wolves", "F0", units=3).give("referee", "end_turn", objective="nobody")
    table.give("referee", "rename_army", army="Wolves", name="Hounds")
    # What it fielded in the first battle is still spent.
    assert list(table["conflicts.Ford.committed.empire"]) == ["Krieg"]
    assert list(table["armies"]) == ["Hounds", "Krieg", "Mob"]
    assert not any(name in repr(table.game.position.state) for name in ("Cadia", "Wolves"))
    assert "Cadia is renamed Wolves" in told(table.game)


def test_side_of_a_single_battle_is_renamed_whole_while_its_report_waits():
    game = open_game("epic-campaign", single())
    for do in ("start_battle", "end_turn", "end_turn"):
        give(game, "referee", do, territory="Ford")
    give(game, "ana", "end_turn", territory="Ford", goals={"Red": ["blitzkrieg", "take-and-hold"]})
    give(game, "referee", "rename_army", army="Red", name="Crimson")
    give(game, "bob", "confirm", territory="Ford")
    assert str(game.status().headline) == "Crimson won at Ford."


@pytest.mark.parametrize(
    ("typed", "meant"), [("Hunter's", "Hunter's"), ("Hunter’s", "Hunter’s"), ("ECU", "Écu")]
)
def test_names_are_found_however_spelt_and_an_exact_spelling_wins(typed, meant):
    table = Table(*(army(name, "empire", "Camp") for name in ("Hunter's", "Hunter’s", "Écu")))
    assert table.give("ana", "move", territory="home", armies=[typed])[f"armies.{meant}.territory"] == "Home"


def test_choice_can_be_withdrawn_after_the_limit_is_raised():
    table = Table(cadia(formation("A", 5000), formation("B", 5000)), mob()).invade()
    table.give("ana", "commit", armies=["Cadia"], only={"Cadia": ["A"]})
    table.give("referee", "set_options", options={"max_points": 10000})
    assert {"commit", "cancel_commit"} & table.offered("ana") == {"cancel_commit"}
