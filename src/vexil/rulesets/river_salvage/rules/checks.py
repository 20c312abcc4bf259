"""R1, R3, R7, R9: the refusals that several orders share, in the order that the rules give them."""

from __future__ import annotations

import math
from typing import Annotated

from pydantic import Field

from vexil.kernel import Name, Refusal, _, find, name_key, suggest

from ..setup.ground import PLACES, Place, Spot, on_table, within
from ..state import Figure, Skirmish, SkirmishScene

# Loose, so that a wrong place is refused after an unknown model and a wrong seat.
Destination = Name | Annotated[list[float], Field(max_length=10)]


def named(skirmish: Skirmish, name: str, *place: str | int) -> Figure:
    """The model of this name. `place` is the field that a refusal points at."""
    return find(skirmish.models, name, _("model"), *place)


def own_model(scene: SkirmishScene, name: str) -> Figure:
    model = named(scene.state, name, "model")
    scene.require(model.player)
    return model


def acting_model(scene: SkirmishScene, name: str) -> Figure:
    """R9: the giver's own model, which must not have ended its activation."""
    model = own_model(scene, name)
    check_in_play(scene.state, model)
    if model.done:
        raise Refusal("R9", _("{model} has ended its activation for this turn.", model=model.name), "model")
    return model


def check_not_waiting(skirmish: Skirmish) -> None:
    """R9: refuses all play while the players at a real table have yet to say where a sweep ended."""
    if sweep := skirmish.awaited_sweep:
        raise Refusal("R9", _("First say where the current left {model}.", model=sweep.model))


def check_playing(skirmish: Skirmish) -> None:
    if skirmish.status == "deploying":
        raise Refusal("R3", _("Play starts once every model is deployed."))
    check_not_waiting(skirmish)


def check_in_play(skirmish: Skirmish, model: Figure) -> None:
    """R7: refuses an order for a model that is dead or removed, or given outside play."""
    check_playing(skirmish)
    if model.status == "dead":
        raise Refusal("R7", _("{model} is dead.", model=model.name), "model")
    if model.status == "removed":
        raise Refusal("R7", _("{model} was swept off the table.", model=model.name), "model")


def place_called(word: str, rule: str, field: str) -> Place:
    for place in PLACES:
        if place == name_key(word):
            return place
    complaint = _("“{value}” is not one of: {allowed}.", value=word, allowed=list(PLACES))
    raise Refusal(rule, suggest(complaint, word, PLACES), field)


def check_destination(skirmish: Skirmish, model: Figure, to: str | list[float]) -> None:
    """R1: on the screen, refuses a base that would be partly off the table, or overlap another."""
    _place, centre = destination(skirmish, to)
    if centre is None:
        return
    if not on_table(centre, model.radius):
        raise Refusal("R1", _("The base of {model} would be partly off the table.", model=model.name), "to")
    for other in skirmish.standing():
        if other is not model and not within(model.radius + other.radius, math.dist(centre, other.centre)):
            text = _("The base of {model} would overlap that of {other}.", model=model.name, other=other.name)
            raise Refusal("R1", text, "to")


def destination(skirmish: Skirmish, to: str | list[float]) -> tuple[Place, Spot | None]:
    """R1: where an order sends a model: a named place at a real table, and also a centre on the screen."""
    if not skirmish.on_screen:
        if not isinstance(to, str):
            raise Refusal("R1", _("At a table, a place is one of: {places}.", places=list(PLACES)), "to")
        return place_called(to, "R1", "to"), None
    if isinstance(to, str) or len(to) != 2:
        raise Refusal("R1", _("On the screen, a place is [x, y], in cm from the west and south edges."), "to")
    centre = to[0], to[1]
    return skirmish.ground.place_of(centre), centre
