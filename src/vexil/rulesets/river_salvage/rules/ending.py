"""R4, R5, R11: the end of a turn, and of the game."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Order, Refusal, _

from ..events.lifecycle import CargoDrifted, Haul, SkirmishEnded, TurnBegan
from ..setup.ground import INCH, is_past_the_edge, tidy
from ..state import Skirmish, SkirmishDesk, SkirmishScene
from .checks import check_playing


def drift(die: int) -> float:
    """R4: how far the cargo drifts for this face of the die: (d6 + 5) inches, in cm."""
    return (die + 5) * INCH


def begin_turn(skirmish: Skirmish, turn: int) -> Event:
    """The event that starts a turn. R6: it refills action points."""
    points = {model.name: model.profile.action_points for model in skirmish.standing()}
    return TurnBegan(turn=turn, action_points=points)


def _final_scores(skirmish: Skirmish) -> Event:
    """The event that ends the game. R11: more points wins, and equal is a draw."""
    hauls = [
        Haul(
            player=player,
            carried=skirmish.carried(player),
            lying=skirmish.lying(bank),
            score=skirmish.score(player),
        )
        for player, bank in skirmish.banks.items()
    ]
    behind, ahead = sorted(hauls, key=lambda haul: haul.score)
    return SkirmishEnded(hauls=hauls, winner=ahead.player if ahead.score > behind.score else None)


class EndTurn(Order):
    do = "end_turn"
    rule = "R4"
    summary = _("Either player ends the turn, and the cargo drifts. Once it leaves the table, the game ends.")
    rolls = True

    def check_legal(self, scene: SkirmishScene) -> None:
        skirmish = scene.state
        scene.require(*skirmish.banks)
        check_playing(skirmish)
        if untested := [model.name for model in skirmish.untested()]:
            text = _("Every model in the river must first end its activation: {models}.", models=untested)
            raise Refusal("R9", text)

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        skirmish = desk.state
        roll = desk.roll(_("the drift of the cargo"))
        cm = drift(roll.total)
        yield CargoDrifted(turn=skirmish.turn, roll=roll, cm=cm, x=tidy(skirmish.cargo_x + cm))
        if is_past_the_edge(skirmish.cargo_x):
            yield _final_scores(skirmish)
        else:
            yield begin_turn(skirmish, skirmish.turn + 1)
