"""M7 to M10: strikes, losses, morale and rallies."""

from random import Random

import pytest

from tests.mass_combat.positions import (
    MAUD,
    battle,
    flat,
    gm,
    hero,
    lined_up,
    of,
    put,
    quiet_hour,
    strike,
    unit,
)
from tests.play import give, open_game, refused
from vexil.kernel.seeing.story import story
from vexil.rulesets.mass_combat import playtest
from vexil.rulesets.mass_combat.setup.tables import house_cell

HOUSE = """
    0 2 6 10 16 25 50
    0 4 10 15 22 35 60
    1 6 14 20 28 45 70
    1 8 18 25 34 55 80
    2 10 22 30 40 65 90
    3 14 28 40 50 75 100
"""


def test_every_cell_of_the_house_table_at_both_edges():
    rows = [(-30, 20), (21, 40), (41, 60), (61, 80), (81, 100), (101, 150)]
    stronger = [(1250, 1999), (2000, 3999), (4000, 9000)]
    columns = [
        *([(1000, edge) for edge in edges] for edges in reversed(stronger)),
        [(1000, 1249), (1000, 1000), (1249, 1000)],
        *([(edge, 1000) for edge in edges] for edges in stronger),
    ]
    read = [
        [{house_cell(total, *powers).value for total in totals for powers in column} for column in columns]
        for totals in rows
    ]
    assert read == [[{int(cell)} for cell in line.split()] for line in HOUSE.strip().splitlines()]


@pytest.mark.parametrize(
    ("own", "enemy", "modifiers"),
    [
        ("steady", "steady", {}),
        ("steady", "disorganised", {"initiative": 5, "target-disorganised": 5}),
        ("steady", "routed", {"initiative": 5, "target-routed": 15}),
        ("disorganised", "steady", {"disorganised": -5}),
        ("disorganised", "disorganised", {"disorganised": -5, "target-disorganised": 5}),
    ],
)
def test_states_modify_a_strike(own, enemy, modifiers):
    game = put(put(lined_up(battle()), "Spears", state=own), "Outlaws", state=enemy)
    gm(game, "fight", *[50] * (1 if enemy == "routed" else 2))
    assert strike(game, "Spears").modifiers == modifiers
    assert strike(game, "Spears").total == 50 + sum(modifiers.values())


@pytest.mark.parametrize(
    ("result", "total"), [("critical", 65), ("success", 60), ("failure", 55), ("fumble", 50)]
)
def test_the_last_tactics_result_counts_for_one_turn(result, total):
    game = battle(characters=[hero(leads=True)])
    gm(game, "tactics", character="Isolde", result="critical")
    gm(lined_up(game), "tactics", character="Isolde", result=result)
    gm(game, "fight", 50, 50)
    assert strike(game, "Spears").total == total
    gm(game, "end_turn")
    gm(lined_up(game), "fight", 1, 1)
    assert strike(game, "Spears").modifiers == {"leader": 5}


def test_strikes_land_at_once():
    game = lined_up(battle(loss_table=flat(500)))
    gm(game, "fight", 1, 1)
    assert [(each["men"], each["state"]) for each in game.view()["units"].values()] == [(0, "destroyed")] * 2


def test_only_the_house_table_holds_losses_to_the_strikers_men():
    for options, left in [({}, 998), ({"loss_table": flat(30)}, 970)]:
        game = lined_up(battle([unit("Spears", 1000)], [unit("Outlaws", 2)], **options))
        gm(game, "fight", 100, 100)
        assert of(game, "Spears")["men"] == left


@pytest.mark.parametrize(
    ("men", "die", "lost"), [(99, 3, 1), (100, 3, 2), (101, 3, 3), (99, 4, 4), (101, 6, 6)]
)
def test_a_printed_tables_bands_start_at_their_numbers(men, die, lost):
    table = {"die": 6, "totals": [4], "gaps": [0, 6], "men": [[1, 2, 3], [4, 5, 6]]}
    game = lined_up(battle([unit("Spears", men)], loss_table=table))
    gm(game, "fight", die, die)
    assert of(game, "Outlaws")["men"] == 100 - lost


def test_a_strike_is_told_with_its_roll_every_modifier_and_its_cell():
    game = lined_up(battle([unit("Spears", 130, leader=MAUD)], characters=[hero()]), (6, 5))
    gm(game, "attitude", character="Isolde", attitude="heroic")
    gm(game, "act", character="Isolde", action="bold-attack", outcome="success")
    gm(game, "fight", 31, 1)
    assert str(story(game)[-1].blocks[1].text) == (
        "Spears against Outlaws: 31 (+5 higher initiative, +5 leader) = 41. Vexil's default table, row "
        "41…60, column ≥ +25% "
        "(power 780 against 600): 28% of 100 men, ×1.5 (bold attack). Lost: 42 men, leaving 58."
    )


@pytest.mark.parametrize(
    ("morale", "holds", "wavers"),
    [("militia", 30, 65), ("normal", 50, 80), ("veteran", 65, 90), ("elite", 80, 95)],
)
def test_the_house_morale_table(morale, holds, wavers):
    states = []
    for dice in [(holds, holds + 1), (wavers, wavers + 1)]:
        game = lined_up(battle([unit("A", morale=morale)], [unit("B", morale=morale)], loss_table=flat(50)))
        gm(game, "fight", 1, 1, *dice)
        states += [of(game, "A")["state"], of(game, "B")["state"]]
    assert states == ["steady", "disorganised", "disorganised", "routed"]


def test_a_unit_tests_at_each_half_of_its_men_at_its_last_test():
    game = battle(rebels=[unit("Outlaws", 1000)], loss_table=flat(11))
    tested = []
    for _hour in range(9):
        give(
            lined_up(game),
            "referee",
            "fight",
            dice=[1, 1, 1] if of(game, "Spears")["men"] in (56, 23, 12) else [1, 1],
        )
        tested.append(game.position.state.units["Spears"].tested_at)
        gm(game, "end_turn")
    assert tested == [100, 100, 100, 100, 45, 45, 45, 12, 1]


def test_a_test_never_improves_a_state_and_takes_losses_to_bring_on():
    game = lined_up(put(battle(loss_table=flat(50)), "Spears", state="disorganised"))
    gm(game, "fight", 1, 1, 1, 1)
    assert of(game, "Spears")["state"] == "disorganised"
    game = lined_up(put(battle(loss_table=flat(0)), "Spears", men=10))
    assert refused(game, "referee", "fight", dice=[1, 1, 100]).rule == "dice"


def test_a_groups_own_morale_and_rally_tables():
    tables = {"morale_table": {"normal": [5, 10]}, "rally_table": {"die": 20, "normal": 17}}
    game = lined_up(battle([unit("Spears", leader=MAUD)], loss_table=flat(50), **tables))
    gm(game, "fight", 1, 1, 11, 6)
    assert (of(game, "Spears")["state"], of(game, "Outlaws")["state"]) == ("routed", "disorganised")
    gm(game, "rally", 19, unit="Spears")
    assert of(game, "Spears")["state"] == "steady"


def after_a_fight(state, men=100, morale="normal", command=0, **options):
    crown = [unit("Spears", morale=morale, leader={"name": "Maud", "command": command}), unit("Bows")]
    game = lined_up(put(battle(crown, loss_table=flat(0), **options), "Spears", men=men, state=state))
    give(game, "referee", "fight")
    return game


@pytest.mark.parametrize(
    ("position", "face"),
    [
        ({"morale": "militia"}, 10),
        ({"morale": "normal"}, 8),
        ({"morale": "veteran"}, 6),
        ({"morale": "elite"}, 4),
        ({"command": 3}, 5),
        ({"men": 25}, 8),
        ({"men": 24}, 9),
        ({"state": "routed"}, 10),
        ({"state": "routed", "men": 24, "command": 2}, 9),
    ],
)
def test_the_least_face_that_rallies(position, face):
    for die in (face - 1, face):
        game = after_a_fight(**{"state": "disorganised"} | position)
        give(game, "ana", "rally", unit="Spears", dice=[die])
        assert (of(game, "Spears")["state"] == "steady") == (die == face)


def test_a_routed_unit_may_keep_its_one_try_for_the_next_turn_and_gets_another_in_a_new_rout():
    game = after_a_fight("routed")
    gm(game, "end_turn")
    give(lined_up(game), "referee", "fight")
    gm(game, "rally", 10, unit="Spears")
    gm(game, "end_turn")
    give(lined_up(put(game, "Spears", state="routed")), "referee", "fight")
    gm(game, "rally", 10, unit="Spears")
    assert of(game, "Spears")["state"] == "steady"


def test_a_failed_try_while_disorganised_leaves_the_try_of_a_later_rout():
    game = after_a_fight("disorganised")
    gm(game, "rally", 1, unit="Spears")
    gm(game, "end_turn")
    give(lined_up(put(game, "Spears", state="routed")), "referee", "fight")
    gm(game, "rally", 10, unit="Spears")
    assert of(game, "Spears")["state"] == "steady"


@pytest.mark.parametrize("hours", [0, 1, 3])
def test_a_routed_unit_flees_after_its_hours(hours):
    game = after_a_fight("routed", rout_hours=hours)
    gm(game, "end_turn")
    for _hour in range(hours):
        assert of(game, "Spears")["state"] == "routed"
        quiet_hour(game)
    assert (of(game, "Spears")["state"], of(game, "Spears")["men"]) == ("fled", 100)


def test_the_worst_strike_heals_nobody():
    """F15"""
    crown = [
        unit(
            "Spears",
            1,
            base=5,
            armour="none",
            quality="poor",
            weapons="light",
            experience="militia",
            mobility="burdened",
        )
    ]
    game = battle(crown, [unit("Outlaws", 10**6)], [hero(leads=True), hero("Wat", "Outlaws")])
    lined_up(put(game, "Spears", state="disorganised"), (1, 10))
    gm(game, "tactics", character="Isolde", result="fumble")
    gm(game, "attitude", character="Wat", attitude="timid")
    gm(game, "act", character="Wat", action="defend", outcome="success")
    assert of(game, "Spears")["power"] == 1
    gm(game, "fight", 100, 1)
    assert strike(game, "Spears").total == -4
    assert [(each["men"], each["power"]) for each in game.view()["units"].values()] == [
        (0, 0),
        (10**6, 6 * 10**6),
    ]


@pytest.mark.parametrize("seed", range(15))
def test_men_only_ever_fall_and_never_below_zero(seed):
    """F15"""
    file = playtest.game(Random(seed))
    game = open_game("mass-combat", file["setup"], **file["options"])
    while (before := game.view())["status"] == "fighting":
        give(game, "referee", "play_hour", wait=False)
        for name, now in game.view()["units"].items():
            assert 0 <= now["men"] <= before["units"][name]["men"]
            assert (now["men"] == 0) == (now["state"] == "destroyed")
