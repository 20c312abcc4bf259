"""What holds for the odds of any rule set, anywhere in a random game."""

import json
from contextlib import nullcontext, suppress
from dataclasses import replace

import pytest
from pytest import approx

from tests.depth import seeds
from vexil import catalogue
from vexil.conformance.players import RandomPlayers
from vexil.formats.language import Reader
from vexil.formats.writing.forecast import forecast_json, forecast_report
from vexil.formats.writing.render import PlainText
from vexil.kernel import Effort, Line, Refusal

EFFORT = Effort(trials=30)


def check(forecast, ruleset):
    figures = json.loads(json.dumps(forecast_json(forecast, Reader()), allow_nan=False))
    assert not figures["outcomes"] or sum(figures["outcomes"].values()) == approx(1)
    assert all(0 <= chance <= 1 for chance in figures["outcomes"].values())
    report = list(forecast_report(forecast))
    assert str(forecast.policy) in PlainText().render(report)
    assert {block.rule for block in report if isinstance(block, Line)} <= {
        None,
        *(r.id for r in ruleset.rules),
    }


def bare(prompt):
    asks = [[pick.value for pick in getattr(ask, "picks", ())] for ask in prompt.asks]
    return replace(prompt, help=None, asks=asks)


def ask_everything(players, move):
    game, oracle = players.game, catalogue.odds(players.game.ruleset)
    scene = game.scene(move.seat if move else None)
    check(oracle.forecast(scene, Effort(trials=1) if oracle.slow else EFFORT), game.ruleset)
    for question in oracle.questions(scene):
        fields = question.complete({ask.name: ask.default for ask in question.asks if ask.default})
        check(oracle.answers[question.do](scene, fields, EFFORT), game.ruleset)
    for prompt in game.prompts(move.seat) if move else ():
        assert bare(oracle.hint(scene, prompt)) == bare(prompt)
    if move and move.command.do in oracle.answers:
        # A campaign refuses the odds of an order that brings on no battle.
        with suppress(Refusal) if game.ruleset.as_campaign else nullcontext():
            check(oracle.answers[move.command.do](scene, move.command.fields, EFFORT), game.ruleset)
    if oracle.suggest:
        list(oracle.suggest(scene))


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda ruleset: ruleset.id)
def test_asking_changes_neither_the_log_nor_the_dice(ruleset, seed):
    asking, silent = RandomPlayers(ruleset, seed), RandomPlayers(ruleset, seed)
    for step in range(120):
        if asking.finished():
            break
        move = asking.next_move()
        if step % 12 == 0:
            ask_everything(asking, move)
        for players in (asking, silent):
            with suppress(Refusal):
                players.game.give(move.command)
    ask_everything(asking, None)
    assert asking.game.snapshot() == silent.game.snapshot()
