"""What a seat's forms start from, and what its page tells it."""

import pytest

from tests.play import give
from tests.space_combat.positions import (
    DEADLINE,
    SECOND,
    WINDOW,
    ana,
    battle,
    bob,
    dee,
    duel,
    fight,
    heavy,
    light,
    missile,
)
from vexil import catalogue
from vexil.formats.writing.render import PlainText
from vexil.kernel import Effort


def melee():
    arms = light(1, 2), heavy(1, 3), missile(2, 4)
    return battle(ana("A", *arms), bob("B", light(1, 10)), dee("D", light(1, 10), cost=300))


def form(game, seat, ship, **keys):
    return next(each for each in game.prompts(seat, **keys) if each.fixed.get("ship") == ship)


def untouched(prompt):
    return {ask.name: ask.default for ask in prompt.asks}


def advice(game, seat, now=None):
    return PlainText().inline(game.ruleset.board(game.scene(seat, now))["advice"])


def everything_at(target):
    return {"light": target, "heavy": target, "missiles": [target] * 2}


def test_an_untouched_form_does_what_no_order_would():
    ordered, absent = melee(), melee()
    assert untouched(form(ordered, "ana", "A")) == everything_at("D")
    fight(ordered, [6] * 4, A=untouched(form(ordered, "ana", "A")))
    assert ordered.view() == fight(absent, [6] * 4, A=None).view()


def test_a_ship_of_ions_starts_on_an_armed_enemy():
    game = battle(ana("A", light(1, 1, ion=True)), bob("B", light(1, 1)), bob("Hulk", cost=900))
    assert untouched(form(game, "ana", "A"))["light"] == "B"


def test_a_sealed_order_is_the_form_with_what_it_holds():
    game = melee()
    give(game, "ana", "fire", ship="A", heavy="B")
    assert untouched(form(game, "ana", "A")) == {"light": None, "heavy": "B", "missiles": None}
    assert "you cannot read it" in str(form(game, "ana", "A", standing_in=True).help)


def test_the_odds_of_an_order_with_no_target_show_no_damage():
    game = melee()
    odds = catalogue.odds(game.ruleset).answers["fire"](game.scene("ana"), {"ship": "A"}, Effort())
    assert (str(odds.policy), list(odds.figures)) == ("With no target, A holds fire and does no harm.", [])
    assert list(odds.facts["targets"]) == ["B", "D"]


def test_the_owner_alone_sees_the_order_that_an_opponent_gave_but_not_its_text():
    game = melee()
    give(game, "bob", "fire", ship="A", at=DEADLINE + SECOND, say="marker", **everything_at("B"))
    prompt = form(game, "ana", "A")
    assert (untouched(prompt), prompt.say) == (everything_at("B"), "")
    assert "bob gave this order in your absence" in str(prompt.help)
    assert untouched(form(game, "ana", "A", standing_in=True)) == everything_at("D")

    def readers():
        scenes = [game.scene(seat) for seat in ("ana", "bob", "dee", "referee", None)]
        return [each.seat for each in scenes if game.ruleset.board(each)["own_order"](each.state.ships["A"])]

    assert readers() == ["ana", "bob"]
    give(game, "ana", "fire", ship="A")
    assert readers() == ["ana"]


@pytest.mark.parametrize(
    ("do", "fields"), [("remove", {"ship": "B"}), ("correct", {"path": "ships.B.hull", "value": 0})]
)
def test_a_player_whose_target_has_gone_is_told_and_offered_another(do, fields):
    game = melee()
    give(game, "ana", "fire", ship="A", light="B")
    give(game, "referee", do, reason="A slip", **fields)
    assert "A aims at B, now out of the battle." in advice(game, "ana")
    assert untouched(form(game, "ana", "A"))["light"] == "D"


def test_a_latecomer_is_told_that_the_window_closed():
    game = duel()
    assert "closed" not in advice(game, "eve", WINDOW)
    assert "The reinforcement window closed at 1 Mar 2026, 20:30" in advice(game, "eve", WINDOW + SECOND)
    assert "The reinforcement window has closed" in advice(fight(game, []), "eve")
    assert "closed" not in advice(game, "ana") + advice(game, None)


def test_a_player_is_told_of_a_loss_and_whom_the_game_waits_for():
    game = fight(
        battle(ana("A", light(1, 10)), bob("B", light(1, 1)), dee("D", light(1, 1))), [6], A={"light": "B"}
    )
    assert advice(game, "ana") == ""
    for words in (
        "Your ship B is destroyed.",
        "If chaos wins, you share",
        "waits for the orders of ana, dee.",
    ):
        assert words in advice(game, "bob")
    fight(game, [6], A={"light": "D"})
    assert "The referee has still to validate" in advice(game, "ana")


def test_a_form_that_closed_says_why():
    game = melee()
    (join,) = game.prompts("eve")
    forms = [join, form(game, "bob", "B"), form(game, "dee", "D")]
    fight(game, [6] * 2, A={"missiles": ["B", "B"]})
    give(game, "referee", "correct", path="ships.D.working.light", value=0, reason="A slip")
    give(game, "referee", "correct", path="ships.B.hull", value=0, reason="A slip")
    assert [str(game.ruleset.why_not_open(game.scene("bob"), each)) for each in forms] == [
        "The reinforcement window has closed, and the fighting has begun.",
        "B is destroyed, and takes no more orders.",
        "D has no working weapon left, and needs no order.",
    ]
