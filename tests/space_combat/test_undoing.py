"""An order cannot be undone while a later one that depends on it stands."""

from tests.play import give, refused
from tests.space_combat.positions import cid, duel, light

GUN = light(1, 2)


def test_the_order_that_an_ending_discarded_cannot_be_undone():
    game = duel()
    give(game, "ana", "fire", ship="A", light="B")
    give(game, "referee", "remove", ship="B", reason="Left")
    assert refused(game, "ana", "undo").rule == "over"


def test_a_removal_holds_the_reinforcement_that_keeps_the_battle_going():
    game = duel()
    give(game, "cid", "join", ship=cid("C", GUN))
    give(game, "referee", "remove", ship="A", reason="Left")
    assert refused(game, "cid", "undo").rule == "undo"
