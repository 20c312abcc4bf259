"""An order's `check_legal` states once what is legal: it refuses the order, and filters what is offered."""

from dataclasses import replace

import pytest

from tests.kernel.toy import RACE, Step, race
from tests.play import give, refused
from vexil.kernel import Choice, Pick, Player, Prompt, Refusal, _


class Push(Step):
    player: Player
    push: Player

    def check_legal(self, scene):
        scene.require(self.player)
        if scene.state.scores[self.player] > 1:
            raise Refusal("R1", _("Leaders do not push."))
        if self.push == self.player:
            raise Refusal("R1", _("Push somebody else."), "push")


def prompts(scene):
    for player in scene.state.scores:
        picks = [Pick(n, n) for n in scene.state.scores if scene.allows(Push, player=player, push=n)]
        yield Prompt("step", "Push", {"player": player}, [Choice("push", "Whom", picks)], awaited=True)


PUSHING = replace(RACE, orders=[Push], prompts=prompts)


def offered(game, seat):
    pushes = [prompt for prompt in game.prompts(seat) if prompt.do == "step"]
    return {prompt.fixed["player"]: [pick.value for pick in prompt.asks[0].picks] for prompt in pushes}


def test_prompts_and_picks_are_those_that_the_check_lets_through():
    game = race(PUSHING)
    assert offered(game, "ana") == {"ana": ["bob"]}
    assert offered(game, "referee") == {"ana": ["bob"], "bob": ["ana"]}
    assert refused(game, "ana", "step", player="ana", push="ana")
    for _push in range(2):
        give(game, "bob", "step", player="bob", push="ana")
    assert offered(game, "ana") == {}
    assert (game.awaits("ana"), game.awaits("bob")) == (False, True)
    assert str(game.scene("ana").refusal(Push, player="ana")) == "Leaders do not push."
    assert game.scene("bob").refusal(Push, player="bob") is None


def test_a_referee_whose_order_passes_the_check_is_logged_as_standing_in():
    entry = give(race(PUSHING), "referee", "step", player="ana", push="bob").read()
    assert entry.instead_of == ["ana"]


def test_a_mistake_in_a_check_is_not_taken_for_an_unanswered_field():
    class Misspelt(Push):
        def check_legal(self, scene):
            scene.require(self.playr)

    with pytest.raises(AttributeError, match="playr"):
        race(PUSHING).scene("ana").allows(Misspelt, player="ana")


def test_a_method_called_check_stays_the_rule_sets_own():
    class WrittenForTheFirstRelease(Step):
        def check(self, state, runner):
            assert runner in state.scores

    game = race(replace(RACE, orders=[WrittenForTheFirstRelease]))
    assert "step" in [prompt.do for prompt in game.prompts("ana")]
    assert give(game, "ana", "step")


def test_whose_move_it_is_comes_from_awaits_without_building_a_prompt():
    def no_prompts(scene):
        raise AssertionError

    game = race(replace(RACE, prompts=no_prompts, awaits=lambda scene: ["step"] * (scene.seat == "bob")))
    assert (game.awaits("ana"), game.awaits("bob")) == (False, True)
