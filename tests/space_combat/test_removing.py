"""S2: the referee removes a ship."""

import pytest

from tests.play import give, refused, told
from tests.space_combat.positions import (
    ana,
    battle,
    bob,
    cid,
    dee,
    duel,
    fight,
    light,
    missile,
    result,
    state,
)
from vexil import catalogue
from vexil.kernel import Effort


def melee():
    return battle(ana("A", light(1, 2), missile(1, 3)), bob("B", light(1, 2)), dee("D", light(1, 2)))


def remove(game, ship):
    give(game, "referee", "remove", ship=ship, reason="Entered twice")


def test_a_ship_leaves_with_its_order_and_its_last_player():
    game = melee()
    give(game, "dee", "fire", ship="D", light="A", say="marker")
    give(game, "dee", "concede")
    remove(game, "d")
    fight(game, [])
    assert (list(game.view()["ships"]), game.seats, game.view()["conceded"]) == (
        ["A", "B"],
        ["ana", "bob"],
        [],
    )
    assert "The referee removes D from the battle: Entered twice" in told(game)
    assert "marker" not in told(game)


def test_only_the_referee_removes_and_gives_a_reason():
    assert refused(melee(), "dee", "remove", ship="D", reason="Mine").rule == "seat"
    assert refused(melee(), "referee", "remove", ship="D").place == ("reason",)
    assert refused(melee(), "referee", "remove", ship="Z", reason="Who?").rule == "unknown"


def test_a_removal_can_be_taken_back_with_the_order():
    game = melee()
    give(game, "dee", "fire", ship="D", light="A")
    before = game.view("dee")
    remove(game, "D")
    give(game, "referee", "undo")
    assert game.view("dee") == before


@pytest.mark.parametrize("back_as_a_friend", [False, True])
def test_weapons_aimed_at_it_fire_at_the_costliest_enemy(back_as_a_friend):
    game = melee()
    give(game, "ana", "fire", ship="A", light="D", missiles=["D"])
    remove(game, "D")
    if back_as_a_friend:
        give(game, "cid", "join", ship=cid("D"))
    assert state(fight(game, [6, 6], A=None), "B") == (0, 5)
    assert "A aimed at D, which the referee removed: those weapons fire at B." in told(game)


def test_it_pays_nothing_and_its_player_shares_no_bounty():
    game = battle(ana("A", light(1, 10)), cid("C"), bob("B"), dee("D", cost=900))
    remove(game, "C")
    remove(game, "D")
    give(fight(game, [6], A={"light": "B"}), "referee", "validate")
    assert (game.view()["credits"], game.view()["insurance"]) == (
        {"ana": 25, "bob": 0},
        {"ana": 0, "bob": 50},
    )


def test_removing_a_sides_last_ship_ends_the_battle_as_the_form_warns():
    game = duel()
    (prompt,) = [each for each in game.prompts("referee") if each.do == "remove"]
    assert [str(pick.hint) for pick in prompt.asks[0].picks] == ["empire would lose", "chaos would lose"]
    remove(game, "B")
    assert result(game) == ("ended", "empire")
    assert (
        catalogue.odds(game.ruleset).forecast(game.scene(None), Effort()).facts["credits"]["ana"].value == 0
    )
    give(game, "referee", "validate")
    assert game.view()["credits"] == {"ana": 0}
