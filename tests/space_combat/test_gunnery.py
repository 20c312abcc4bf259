"""S5 to S13, and F15."""

import pytest

from tests.play import refused, told
from tests.space_combat.positions import (
    ana,
    battle,
    bob,
    fight,
    heavy,
    light,
    missile,
    state,
    statuses,
    working,
)
from vexil import catalogue
from vexil.conformance import RandomPlayers
from vexil.kernel import Refusal

AT_B = {"light": "B"}


def ion(count, force, **more):
    return light(count, force, ion=True, **more)


@pytest.mark.parametrize(
    ("mine", "theirs", "table", "hits"),
    [
        (3, 3, {}, 3),
        (4, 3, {}, 4),
        (3, 4, {}, 2),
        (9, 0, {}, 5),
        (0, 9, {}, 1),
        (3, 4, {3: {4: 1}}, 6),
        (3, 4, {"3": {"4": "7"}}, 0),
        (3, 4, {4: {3: 1}, 3: {3: 1}}, 2),
    ],
)
@pytest.mark.parametrize("order", [AT_B, {"missiles": ["B"] * 6}])
def test_s5_hits_among_the_six_faces(mine, theirs, table, hits, order):
    game = battle(ana("A", light(6, 1), missile(6, 1), agility=mine), bob("B", agility=theirs), to_hit=table)
    assert state(fight(game, [1, 2, 3, 4, 5, 6], A=order), "B") == (0, 10 - hits)


@pytest.mark.parametrize(
    ("force", "versus", "damage"),
    [(3, {"escort": 0.5}, 2), (100, {"Escort": 0.29}, 58), (3, {"cruiser": 9}, 6), (3, {"escort": 0}, 0)],
)
def test_s6_rounds_down_hit_by_hit(force, versus, damage):
    game = battle(ana("A", light(2, force, versus=versus)), bob("B", hull=100))
    assert state(fight(game, [6, 6], A=AT_B), "B") == (0, 100 - damage)


def test_s6_multiplies_ions_too():
    game = battle(ana("A", ion(1, 2, versus={"escort": 2})), bob("B", light(1, 1), shield=5))
    assert state(fight(game, [6], A=AT_B), "B") == (1, 10)


def test_s7_a_ship_destroyed_in_a_phase_fires_in_it_and_in_no_later_one():
    game = battle(ana("A", light(1, 10)), bob("B", light(1, 1), heavy(1, 5)))
    assert state(fight(game, [6, 6], A=AT_B, B={"light": "A", "heavy": "A"}), "A") == (0, 9)


def test_dice_go_by_phase_then_by_entry_then_by_line():
    game = battle(bob("B", heavy(1, 1), light(1, 2), light(1, 4)), ana("A", light(1, 8), hull=20))
    fight(game, [1, 6, 6, 1], A=AT_B, B={"light": "A", "heavy": "A"})
    assert (state(game, "A"), state(game, "B")) == ((0, 16), (0, 2))


def test_s8_the_shield_takes_the_weakest_hits_of_all_shooters_even_of_force_0():
    nothing = light(1, 9, versus={"escort": 0})
    game = battle(ana("A", light(1, 5)), ana("C", light(1, 2), nothing), bob("B", shield=2))
    assert state(fight(game, [6, 6, 6], A=AT_B, C=AT_B), "B") == (0, 5)


def test_s8_ions_land_first_and_shields_do_not_recover():
    game = battle(ana("A", light(1, 3), ion(1, 9)), bob("B", light(1, 1), shield=2))
    assert state(fight(game, [6, 6], A=AT_B), "B") == (0, 7)
    assert state(fight(game, []), "B") == (0, 7)


def test_s8_equal_ion_hits_go_by_the_category_that_they_are_against():
    game = battle(ana("A", ion(1, 2)), ana("C", ion(1, 2)), bob("B", light(1, 2), heavy(1, 2), shield=1))
    fight(game, [6, 6], A=AT_B | {"ion_at": "heavy"}, C=AT_B | {"ion_at": "light"})
    assert working(game, "B") == (1, 0, 0)


@pytest.mark.parametrize(
    ("shielded", "stops", "after"), [(False, False, (1, 7)), (True, False, (0, 10)), (False, True, (0, 10))]
)
def test_s9_missiles_ignore_shields_unless_a_profile_says_otherwise(shielded, stops, after):
    game = battle(ana("A", missile(1, 3, shielded=shielded)), bob("B", shield=1, shield_stops_missiles=stops))
    assert state(fight(game, [6], A={"missiles": ["B"]}), "B") == after


def doomed():
    """B's guns destroy A, whose ally can destroy the costliest enemy."""
    enemies = bob("B", heavy(1, 10)), bob("Rich", cost=900), bob("Next", cost=500), bob("Tied", cost=500)
    return battle(ana("A", missile(2, 3, ammo=2)), ana("C", heavy(1, 10)), *enemies)


@pytest.mark.parametrize(
    ("order", "dice", "hulls"),
    [
        ({}, [6, 6], [10, 4, 10, 10]),
        (None, [6, 6], [10, 4, 10, 10]),
        ({"missiles": []}, [], [10, 10, 10, 10]),
        ({"missiles": [None]}, [], [10, 10, 10, 10]),
        ({"missiles": ["B"]}, [6], [7, 10, 10, 10]),
    ],
)
def test_s9_a_wreck_looses_its_missiles_unless_its_order_had_a_list(order, dice, hulls):
    game = fight(doomed(), [6, *dice], A=order, B={"heavy": "A"})
    assert [state(game, name)[1] for name in ("B", "Rich", "Next", "Tied")] == hulls


@pytest.mark.parametrize("order", [{}, None])
def test_s9_they_fly_at_the_costliest_enemy_left_after_the_heavy_phase(order):
    game = fight(doomed(), [6, 6, 6, 6], A=order, C={"heavy": "Rich"}, B={"heavy": "A"})
    assert [state(game, name)[1] for name in ("Rich", "Next", "Tied")] == [0, 4, 10]


def test_s9_a_ship_destroyed_by_missiles_looses_none():
    game = battle(ana("A", missile(1, 3)), bob("B", missile(1, 10)))
    assert state(fight(game, [6], B={"missiles": ["A"]}), "B") == (0, 10)


def test_s9_a_wreck_looses_missiles_that_were_shorted_in_that_round():
    game = battle(ana("A", missile(1, 3)), bob("B", ion(1, 3), heavy(1, 10)))
    assert state(fight(game, [6, 6, 6], B={"light": "A", "heavy": "A"}), "B") == (0, 7)


def test_s10_what_is_left_of_an_ion_hit_on_a_shield_is_lost():
    game = battle(ana("A", ion(1, 9)), bob("B", light(1, 1), shield=1))
    assert (state(fight(game, [6], A=AT_B), "B"), working(game, "B")) == ((0, 10), (1, 0, 0))


@pytest.mark.parametrize(
    ("points", "lines", "chosen", "left"),
    [
        (9, [light(4, 3)], None, (1, 0, 0)),
        (9, [light(4, 4)], None, (2, 0, 0)),
        (7, [light(3, 2), light(1, 5), light(1, 8)], None, (3, 0, 0)),
        (9, [light(1, 1), heavy(2, 2)], "light", (0, 2, 0)),
        (2, [light(1, 1), heavy(2, 2)], "missile", (1, 1, 0)),
        (2, [light(3, 2), heavy(1, 5)], None, (2, 1, 0)),
        (2, [missile(1, 2), heavy(1, 2)], None, (0, 0, 1)),
        (2, [heavy(1, 2), light(1, 2)], None, (0, 1, 0)),
    ],
)
def test_s11_what_ions_short(points, lines, chosen, left):
    game = fight(battle(ana("A", ion(1, points)), bob("B", *lines)), [6], A=AT_B | {"ion_at": chosen})
    assert (working(game, "B"), state(game, "B")) == (left, (0, 10))


def test_s11_force_is_pooled_over_shooters_but_not_over_phases_or_rounds():
    game = battle(ana("A", ion(1, 2), heavy(1, 2, ion=True)), ana("C", ion(1, 2)), bob("B", light(2, 4)))
    assert working(fight(game, [6, 6], A={"light": "B", "heavy": "B"}), "B") == (2, 0, 0)
    assert working(fight(game, [6], A=AT_B), "B") == (2, 0, 0)
    assert working(fight(game, [6, 6], A=AT_B, C=AT_B), "B") == (1, 0, 0)


def test_s11_the_category_is_judged_as_each_phase_starts():
    game = battle(
        ana("A", ion(2, 3), heavy(1, 2, ion=True)), bob("B", light(1, 3), heavy(2, 1), missile(1, 1))
    )
    assert working(fight(game, [6, 6, 6], A={"light": "B", "heavy": "B", "ion_at": "light"}), "B") == (
        0,
        0,
        1,
    )


def test_s11_an_ion_missile_passes_the_shield_and_spares_the_hull():
    game = battle(ana("A", missile(1, 3, ion=True)), bob("B", light(2, 3), shield=5))
    assert (state(fight(game, [6], A={"missiles": ["B"]}), "B"), working(game, "B")) == ((5, 10), (1, 0, 0))


def test_s11_of_equal_weapons_the_first_listed_is_shorted():
    game = battle(ana("A", ion(1, 2), shield=0), bob("B", light(1, 2), ion(1, 2)))
    fight(game, [6], A=AT_B)
    assert (state(fight(game, [6], B={"light": "A"}), "A"), working(game, "A")) == ((0, 10), (0, 0, 0))


def test_s12_a_shorted_weapon_fires_this_round_and_never_again():
    game = battle(ana("A", ion(1, 4), heavy(1, 1)), bob("B", heavy(1, 4)))
    assert state(fight(game, [6, 6], A=AT_B, B={"heavy": "A"}), "A") == (0, 6)
    assert refused(game, "bob", "fire", ship="B", heavy="A").rule == "S4"


def test_s13_shots_at_a_wreck_roll_no_dice_and_it_takes_no_orders():
    game = battle(ana("A", light(1, 99), heavy(1, 1), missile(2, 1, ammo=3)), bob("B", light(1, 1)), bob("D"))
    fight(game, [6], A={"light": "B", "heavy": "B", "missiles": ["B", "B"]})
    assert (state(game, "B"), working(game, "B"), statuses(game)[1]) == ((0, 0), (0, 0, 0), "destroyed")
    assert working(game, "A") == (1, 1, 1)
    assert "2 shots from A are lost: B is already destroyed." in told(game)
    assert refused(game, "bob", "fire", ship="B").rule == "S13"
    assert refused(game, "ana", "fire", ship="A", light="B").rule == "S4"


@pytest.mark.parametrize("seed", range(25))
def test_f15_nothing_gains_strength_or_goes_below_its_floor(seed):
    players = RandomPlayers(catalogue.ruleset("space-combat"), seed, meddling=False)
    game, before = players.game, {}
    while not game.status().over:
        game.give(players.next_move().command)
        for name, ship in game.position.state.ships.items():
            now = [ship.shield, ship.hull, *(n for b in ship.batteries for n in (b.working, b.stock or 0))]
            assert all(0 <= value <= was for value, was in zip(now, before.get(name, now), strict=True))
            before[name] = now


@pytest.mark.parametrize(
    "options", [{"bounty_percent": -1}, {"insurance_percent": -1}, {"to_hit": {3: {3: 0}}}]
)
def test_f15_no_option_turns_a_number_round(options):
    with pytest.raises(Refusal, match="or more"):
        battle(ana("A"), bob("B"), **options)
