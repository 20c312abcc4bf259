"""What is offered and awaited, and what may be taken back."""

import pytest

from tests.mass_combat.positions import battle, flat, gm, hero, lined_up
from tests.play import give, refused
from vexil.conformance import RandomPlayers
from vexil.rulesets.mass_combat import RULESET


def test_a_pick_stands_once_a_character_has_stood_by_in_its_lines():
    game = battle(characters=[hero()])
    give(game, "cid", "attitude", character="Isolde", attitude="timid")
    gm(game, "initiative", 9, 1)
    give(game, "ana", "engage", unit="Spears", target="Outlaws")
    assert "undo" in [prompt.do for prompt in game.prompts("ana")]
    give(game, "cid", "stand_by", character="Isolde")
    assert refused(game, "ana", "undo").rule == "undo"


def test_the_day_can_be_played_out_without_the_characters_after_a_fight():
    game = lined_up(battle(characters=[hero()], loss_table=flat(0)))
    give(game, "referee", "fight")
    assert [each.fixed for each in game.prompts("referee") if each.do == "play_day"] == [{}, {"wait": False}]


@pytest.mark.parametrize("seed", range(6))
def test_every_awaited_order_is_offered(seed):
    players = RandomPlayers(RULESET, seed, meddling=False)
    game = players.game
    for _move in range(40):
        for seat in players.seats():
            offered = {prompt.do for prompt in game.prompts(seat) if prompt.awaited}
            assert set(RULESET.awaits(game.scene(seat))) == offered
        if game.status().over:
            break
        game.give(players.next_move().command)
