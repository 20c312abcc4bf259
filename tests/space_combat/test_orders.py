"""S4, S14, the clock, and F4."""

import pytest

from tests.play import START, give, refused, told
from tests.space_combat.positions import (
    DEADLINE,
    HOUR,
    SECOND,
    WINDOW,
    ana,
    battle,
    bob,
    cid,
    dee,
    duel,
    fight,
    heavy,
    light,
    missile,
    state,
    working,
)
from vexil.kernel import Command, Refusal
from vexil.rulesets.space_combat.display.board import board

LATE = DEADLINE + SECOND
EVERYTHING = {"light": "B", "heavy": "D", "missiles": ["B", "D"]}


def melee(**options):
    flagship = ana("A", light(1, 1), heavy(1, 2), missile(1, 3), missile(1, 4))
    return battle(flagship, cid("C"), bob("B", light(1, 1)), dee("D", light(1, 1)), **options)


@pytest.mark.parametrize(
    ("by", "fields", "rule"),
    [
        ("ana", {"ship": "A", "light": "C"}, "S4"),
        ("ana", {"ship": "A", "light": "A"}, "S4"),
        ("ana", {"ship": "A", "light": ["B", "D"]}, "S4"),
        ("ana", {"ship": "A", "missiles": ["B", "B", "B"]}, "S4"),
        ("ana", {"ship": "A", "missiles": [None, None, "B"]}, "S4"),
        ("ana", {"ship": "A", "ion_at": "hull"}, "S4"),
        ("bob", {"ship": "B", "heavy": "A"}, "S4"),
        ("ana", {"ship": "A", "light": "Z"}, "unknown"),
        ("ana", {"ship": "Z"}, "unknown"),
        ("cid", {"ship": "A"}, "seat"),
        ("stranger", {"ship": "A"}, "seat"),
        ("clock", {"ship": "A"}, "seat"),
    ],
)
def test_a_bad_order_is_refused_even_after_the_deadline(by, fields, rule):
    assert refused(melee(), by, "fire", at=LATE, **fields).rule == rule


def test_missiles_are_matched_in_listed_order_and_null_holds_one():
    assert state(fight(melee(), [6], A={"missiles": [None, "D"]}), "D") == (0, 6)


def test_an_order_is_replaced_whole_and_lasts_one_round():
    game = melee()
    give(game, "ana", "fire", ship="A", **EVERYTHING)
    fight(game, [6], A={"heavy": "b"})
    assert (state(game, "B"), state(game, "D")) == ((0, 8), (0, 10))
    assert not game.view()["ships"]["A"]["ordered"]


def test_the_referee_counts_as_the_owner_and_does_not_read_what_he_sealed():
    game = melee()
    give(game, "ana", "fire", ship="A", **EVERYTHING)
    give(game, "referee", "fire", ship="A", light="D")
    assert [game.view(seat)["ships"]["A"]["order"] for seat in ("referee", "cid", "bob", None)] == [None] * 4
    assert game.view("ana")["ships"]["A"]["order"]["light"] == "D"
    assert "The referee gave this order for ana." in told(game)


def test_an_opponent_may_order_only_after_the_deadline_and_only_once():
    game = melee()
    assert refused(game, "bob", "fire", ship="A", at=DEADLINE, **EVERYTHING).rule == "S14"
    give(game, "bob", "fire", ship="A", at=LATE, **EVERYTHING)
    assert [refused(game, by, "fire", ship="A", **EVERYTHING).rule for by in ("bob", "dee")] == ["S14"] * 2
    assert game.view("ana")["ships"]["A"]["order"] is None
    give(game, "ana", "fire", ship="A")
    assert game.view("bob")["ships"]["A"]["order"] is None


@pytest.mark.parametrize(
    "held",
    [{"light": None}, {"heavy": None}, {"missiles": None}, {"missiles": ["B"]}, {"missiles": [None, "B"]}],
)
def test_an_opponent_may_not_hold_fire(held):
    assert refused(melee(), "bob", "fire", ship="A", at=LATE, **EVERYTHING | held).rule == "S14"


def test_the_deadline_runs_from_the_last_resolution():
    game = duel(round_hours=2)
    give(game, "referee", "resolve", dice=[1, 1], at=START + 5 * HOUR)
    assert refused(game, "bob", "fire", ship="A", light="B", at=START + 7 * HOUR).rule == "S14"
    give(game, "bob", "fire", ship="A", light="B", at=START + 7 * HOUR + SECOND)


def test_a_ship_without_orders_fires_everything_at_the_costliest_enemy_and_of_equals_the_first():
    gunship = ana("A", light(1, 1), heavy(1, 2), missile(2, 3, ammo=3))
    game = fight(battle(gunship, bob("B"), bob("C", cost=200), bob("D", cost=200)), [6] * 4, A=None)
    assert [state(game, name)[1] for name in "BCD"] == [10, 1, 10]
    assert working(game, "A") == (1, 1, 1)


@pytest.mark.parametrize(
    ("lines", "target"),
    [
        ([light(1, 1, ion=True)], "B"),
        ([light(1, 1, ion=True), missile(1, 1, ammo=0)], "B"),
        ([light(1, 1)], "C"),
    ],
)
def test_only_a_ship_whose_working_weapons_are_all_ion_prefers_an_armed_enemy(lines, target):
    game = battle(ana("A", *lines), bob("B", light(1, 1), shield=1), bob("C", cost=900, shield=1))
    assert state(fight(game, [6], A=None), target)[0] == 0


def test_the_clock_waits_for_the_window_even_with_all_orders_in():
    game = duel(hand_dice=False)
    give(game, "ana", "fire", ship="A")
    give(game, "bob", "fire", ship="B")
    assert refused(game, "clock", "resolve", at=WINDOW).rule == "S2"
    assert game.due().at == WINDOW + SECOND
    give(game, "clock", "resolve", at=game.due().at)


def test_the_clock_is_due_at_the_last_order_and_waits_for_no_unarmed_ship():
    game = melee(hand_dice=False)
    for by, ship in (("ana", "A"), ("bob", "B"), ("dee", "D")):
        assert game.due().at == DEADLINE + 12 * HOUR + SECOND
        give(game, by, "fire", ship=ship, at=START + HOUR)
    assert game.due().at == START + HOUR
    give(game, "clock", "resolve")
    assert game.due().at == DEADLINE + 13 * HOUR + SECOND


def test_the_clock_resolves_without_orders_only_once_the_grace_is_past():
    game = duel(grace_hours=1)
    assert refused(game, "clock", "resolve", at=DEADLINE + HOUR).rule == "S14"
    assert refused(game, "ana", "resolve", at=game.due().at).rule == "seat"
    give(game, "clock", "resolve", at=game.due().at)
    assert game.view()["round"] == 2


def test_the_clock_waits_for_a_window_that_outlasts_the_grace():
    game = duel(reinforcement_minutes=48 * 60)
    assert game.due().at == START + 48 * HOUR + SECOND


def test_the_clock_leaves_a_referee_who_rolls_by_hand_his_time():
    game = duel()
    give(game, "ana", "fire", ship="A", at=START + HOUR)
    give(game, "bob", "fire", ship="B")
    assert game.due().at == DEADLINE + 12 * HOUR + SECOND
    assert [prompt.do for prompt in game.prompts("referee") if prompt.awaited] == ["resolve"]


def test_after_an_outage_one_round_is_due_not_many():
    game = duel()
    back = START + 1000 * HOUR
    give(game, "clock", "resolve", at=back)
    assert game.due().at == back + 36 * HOUR + SECOND


def test_sealed_orders_do_not_make_each_other_stale_but_a_resolution_does():
    game = duel()
    give(game, "ana", "fire", ship="A", seen=1)
    give(game, "bob", "fire", ship="B", seen=1)
    assert refused(game, "referee", "resolve", seen=2).rule == "stale"
    give(game, "referee", "resolve", seen=3)
    assert refused(game, "ana", "fire", ship="A", seen=3).rule == "stale"
    assert refused(game, "referee", "resolve", seen=3).rule == "stale"
    assert refused(game, "ana", "undo").rule == "undo"


def all_that_is_seen(game, seat):
    answers = []
    for do, fields in [
        ("fire", {"ship": "A", **EVERYTHING}),
        ("fire", {"ship": "B", "light": "A"}),
        ("resolve", {}),
        ("undo", {}),
        ("concede", {}),
    ]:
        try:
            answers.append(game.preview(Command(seat, do, LATE, fields)))
        except Refusal as refusal:
            answers.append((refusal.rule, str(refusal)))
    words = told(game, seat).rpartition("Receipt")[0]
    sizes = [len(stored.line) for stored in game.log]
    return game.view(seat), game.prompts(seat, LATE), game.due(), answers, words, sizes


@pytest.mark.parametrize("seat", ["bob", "cid", "referee", "stranger"])
def test_f4_two_games_that_differ_in_a_secret_look_the_same_to_everybody_else(seat):
    one, other = melee(), melee()
    give(one, "ana", "fire", ship="A", say="All guns!", **EVERYTHING)
    give(other, "ana", "fire", ship="A")
    assert all_that_is_seen(one, seat) == all_that_is_seen(other, seat)
    assert all_that_is_seen(one, "ana") != all_that_is_seen(other, "ana")


def test_each_ship_is_offered_its_own_enemies_at_its_own_need():
    gun = light(1, 1)
    game = battle(ana("A", gun), ana("C", gun, agility=5), bob("B", gun), bob("D", gun, agility=4))
    offered = {
        prompt.fixed["ship"]: {pick.value: str(pick.hint) for pick in prompt.asks[0].picks}
        for prompt in game.prompts("ana", LATE)
        if prompt.do == "fire"
    }
    assert offered == {
        "A": {"B": "4+", "D": "5+"},
        "C": {"B": "2+", "D": "3+"},
        "B": {"A": "4+", "C": "6+"},
        "D": {"A": "3+", "C": "5+"},
    }


def test_the_board_tells_when_the_grace_ends_only_while_orders_are_overdue():
    game = duel()

    def grace_ends(now):
        return board(game.scene("ana", now))["grace_ends"]

    assert (grace_ends(DEADLINE), grace_ends(DEADLINE + SECOND)) == (None, DEADLINE + 12 * HOUR)
    give(game, "ana", "fire", ship="A")
    give(game, "bob", "fire", ship="B")
    assert grace_ends(DEADLINE + SECOND) is None
