"""R9, R10: the current, and the collisions of those that it sweeps."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from pydantic import Field

from vexil.kernel import Event, Name, Order, Refusal, _

from ..events.deeds import CrateLost
from ..events.water import (
    ActivationEnded,
    Carried,
    Collided,
    CurrentJudged,
    CurrentTested,
    Removed,
    SweepSettled,
    SweptAway,
)
from ..setup.ground import INCH, Spot, is_past_the_edge, tidy, within
from ..setup.models import MOST_MODELS
from ..state import Figure, SkirmishDesk, SkirmishScene
from .actions import hurt, touch
from .checks import acting_model, named


def resists(dice: int, agility: int, difficulty: int) -> bool:
    """R9 (house): 2d6 + agility must reach the difficulty."""
    return dice + agility >= difficulty


def stops(model: Figure, first: Figure) -> bool:
    """R10: whether this model stops the sweep, being larger than the first that the current took."""
    return model.profile.size > first.profile.size


def distance_to_touch(centre: Spot, radius: float, other: Figure) -> float:
    """R10: how far east a base goes before it touches another; infinite if it never does."""
    dx, dy = other.centre[0] - centre[0], other.centre[1] - centre[1]
    radii = radius + other.radius
    if within(dx, 0) or within(radii, abs(dy)):
        return math.inf
    # An earlier sweep may have left the two overlapping, and nobody moves west.
    return max(dx - math.sqrt(radii**2 - dy**2), 0)


def _collide(model: Figure, first: Figure) -> Iterator[Event]:
    larger = stops(model, first)
    yield Collided(model=model.name, size=model.profile.size, against=first.profile.size, stops=larger)
    if not larger:
        yield from hurt(model, 1, "R10")


def _remove(model: Figure) -> Iterator[Event]:
    """R7: takes a model that was swept off the table out of the game, with its crate."""
    yield Removed(model=model.name)
    if model.carrying:
        yield CrateLost(model=model.name)


def _sweep(first: Figure, cm: float, others: Iterable[Figure]) -> Iterator[Event]:
    """R9, R10: on the screen, the group goes east from touch to touch, for `cm` or until stopped."""
    # Each member, with how far the group had gone when it joined.
    group = [(first, 0.0)]
    # Each model still in the way, with how far the group will have gone when it is touched.
    ahead = [(other, distance_to_touch(first.centre, first.radius, other)) for other in others]
    gone = cm
    while within(next_touch := min((at for _model, at in ahead), default=math.inf), cm):
        touched = [model for model, at in ahead if within(at, next_touch)]
        ahead = [(model, at) for model, at in ahead if not within(at, next_touch)]
        if larger := [model for model in touched if stops(model, first)]:
            yield from _collide(larger[0], first)
            gone = min(next_touch, cm)
            break
        for model in touched:
            yield from _collide(model, first)
            if model.active:
                group.append((model, min(next_touch, cm)))
                ahead = [
                    (other, min(at, next_touch + distance_to_touch(model.centre, model.radius, other)))
                    for other, at in ahead
                ]
    for model, joined in group:
        x, y = model.centre
        yield Carried(model=model.name, to=(max(tidy(x + gone - joined), x), y), cm=tidy(gone - joined))
        if is_past_the_edge(model.centre[0]):
            yield from _remove(model)


class EndActivation(Order):
    do = "end_activation"
    rule = "R9"
    summary = _("Ends a model's activation. In the river, it tests against the current.")
    rolls = True
    model: Name
    engaged: bool = False
    resisted: bool | None = None

    def check_legal(self, scene: SkirmishScene) -> None:
        acting_model(scene, self.model)

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        skirmish = desk.state
        model = named(desk.state, self.model, "model")
        yield ActivationEnded(model=model.name)
        if model.place != "river":
            touch(desk, model)
            return
        test = self._test(desk, model)
        yield test
        if test.resisted:
            touch(desk, model)
            return
        yield from hurt(model, 1, "R9")
        if not model.active:
            return
        roll = desk.roll(_("how far {model} is swept", model=model.name), 2)
        cm = roll.total * INCH
        yield SweptAway(
            model=model.name, roll=roll, cm=cm, disengage=self.engaged, waiting=not skirmish.on_screen
        )
        if skirmish.on_screen:
            others = [other for other in skirmish.in_river() if other is not model]
            yield from _sweep(model, cm, others if desk.options.collisions else [])

    def _test(self, desk: SkirmishDesk, model: Figure) -> CurrentJudged | CurrentTested:
        if self.resisted is not None:
            return CurrentJudged(model=model.name, resisted=self.resisted)
        roll = desk.roll(_("the agility test of {model}", model=model.name), 2)
        agility, difficulty = model.profile.agility, desk.options.difficulty
        return CurrentTested(
            model=model.name,
            roll=roll,
            agility=agility,
            total=roll.total + agility,
            difficulty=difficulty,
            resisted=resists(roll.total, agility, difficulty),
        )


class Swept(Order):
    do = "swept"
    rule = "R9"
    summary = _("At a table, either player says whom a swept model touched, and who left the table.")
    touched: list[Name] = Field([], max_length=2 * MOST_MODELS)
    off_table: list[Name] = Field([], max_length=2 * MOST_MODELS)

    def check_legal(self, scene: SkirmishScene) -> None:
        skirmish = scene.state
        touched, off_table = self._models(scene)
        scene.require(*skirmish.banks)
        if skirmish.awaited_sweep is None:
            raise Refusal("R9", _("No sweep is waiting for an answer."))
        first = skirmish.models[skirmish.awaited_sweep.model]
        if touched and not scene.options.collisions:
            raise Refusal("R10", _("This game is played without collisions."), "touched")
        _check_touches(first, touched)
        group = swept_along(first, touched)
        for n, model in enumerate(off_table):
            if model not in group:
                text = _("{model} was not swept along, so it cannot have left the table.", model=model.name)
                raise Refusal("R9", text, "off_table", n)

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        touched, off_table = self._models(desk)
        assert desk.state.awaited_sweep
        first = desk.state.models[desk.state.awaited_sweep.model]
        group = swept_along(first, touched)
        for model in touched:
            yield from _collide(model, first)
        for model in group:
            if model in off_table:
                yield from _remove(model)
        yield SweepSettled(models=[model.name for model in group if model.active])

    def _models(self, scene: SkirmishScene) -> tuple[list[Figure], list[Figure]]:
        """The models named as touched, and those named as off the table."""
        return (
            [named(scene.state, name, "touched", n) for n, name in enumerate(self.touched)],
            [named(scene.state, name, "off_table", n) for n, name in enumerate(self.off_table)],
        )


def swept_along(first: Figure, touched: list[Figure]) -> list[Figure]:
    """R10: the models that the current carries off. One that the collision kills stays behind."""
    return [first, *(model for model in touched if not stops(model, first) and model.life > 1)]


def _check_touches(first: Figure, touched: list[Figure]) -> None:
    """R10: refuses unless these are other models in the river, once each, with none after a larger one."""
    for n, model in enumerate(touched):
        if model is first or not model.active or model.place != "river":
            text = _("{model} is not another model in the river.", model=model.name)
        elif model in touched[:n]:
            text = _("{model} is named twice.", model=model.name)
        elif n and stops(touched[n - 1], first):
            text = _(
                "{larger} is larger and stops the sweep, so {model} cannot be touched after it.",
                larger=touched[n - 1].name,
                model=model.name,
            )
        else:
            continue
        raise Refusal("R10", text, "touched", n)
