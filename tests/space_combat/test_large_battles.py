"""Battles at the limits stay cheap to show and to run, and outlive a change of limit."""

from datetime import timedelta

import pytest

from tests.play import SECRET, START, give
from tests.space_combat.positions import ana, battle, bob, duel, light, missile
from vexil.kernel import Game, Refusal
from vexil.rulesets.space_combat.setup import models

NO_HOURS = {"reinforcement_minutes": 0, "round_hours": 0, "grace_hours": 0, "hand_dice": False}


def endless():
    return duel(**NO_HOURS, max_rounds=100_000, to_hit={3: {3: 7}})


def test_a_battle_that_nobody_plays_slows_down():
    game = endless()
    while (due := game.due()).at < START + timedelta(hours=1):
        give(game, "clock", "resolve", at=due.at)
    assert 30 < game.view()["round"] < 50


def test_a_round_with_orders_is_not_slowed():
    game = endless()
    for _round in range(5):
        give(game, "clock", "resolve", at=game.due().at)
    give(game, "ana", "fire", ship="A")
    assert game.due().at == game.time + timedelta(seconds=1)


def test_like_ships_share_their_lists_of_targets():
    game = battle(*(ana(f"A{n}", missile(3, 2)) for n in range(2)), bob("B", light(1, 2)))
    one, other = (prompt.asks[0].asks for prompt in game.prompts("ana") if prompt.do == "fire")
    assert one is other
    assert one[1].picks is one[2].picks


def test_a_stored_battle_is_read_after_the_limit_on_weapons_is_lowered(monkeypatch):
    ships = [ana("A", missile(5, 2)), bob("B", light(1, 2))]
    game = battle(*ships)
    give(game, "ana", "fire", ship="A", missiles=["B"] * 5)
    monkeypatch.setattr(models, "MOST_WEAPONS_A_SHIP", 2)
    with pytest.raises(Refusal, match="at most 2 weapons"):
        battle(*ships)
    for snapshot in (None, game.snapshot()):
        assert Game(game.ruleset, game.log, SECRET, snapshot).view("ana") == game.view("ana")
