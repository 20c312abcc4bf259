"""R4 to R9: the values that the referee may set right during play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import Correction, Event, Labels, _

from ..events.deeds import CratesCorrected, ModelCorrected
from ..events.lifecycle import CargoCorrected
from ..setup.ground import SIDE, Place, Spot
from ..state import Figure, Skirmish, SkirmishDesk, SkirmishScene
from ..wording import PLACE_NAMES, WHERE
from .actions import die

_MOST_CRATES = 1000

_Place = Annotated[Place, Labels({**PLACE_NAMES})]


def corrections(scene: SkirmishScene) -> Iterator[Correction]:
    skirmish = scene.state
    if skirmish.status != "playing":
        return
    along = Annotated[float, Field(ge=0, le=SIDE)]
    yield Correction("cargo_x", _("Cargo: cm from the west edge"), skirmish.cargo_x, along, _cargo)
    dry: tuple[Place, ...] = ("north", "bridge", "south")
    for place in dry:
        lying = skirmish.lying(place)
        # On the screen a new crate would need a centre: the referee hands it to a model, which drops it.
        count = Annotated[int, Field(ge=0, le=lying if skirmish.on_screen else _MOST_CRATES)]
        yield Correction(
            f"crates.{place}", _("Crates {where}", where=WHERE[place]), lying, count, partial(_crates, place)
        )
    for model in skirmish.models.values():
        # The answer to a sweep needs its model alive and in the river.
        if model.status != "removed" and not (
            skirmish.awaited_sweep and skirmish.awaited_sweep.model == model.name
        ):
            yield from _of_model(skirmish, model)


def _of_model(skirmish: Skirmish, model: Figure) -> Iterator[Correction]:
    name, path = model.name, f"models.{model.name}"
    life = Annotated[int, Field(ge=0 if model.active else 1, le=model.profile.life)]
    yield Correction(f"{path}.life", _("{model}: life", model=name), model.life, life, partial(_life, model))
    if not model.active:
        return
    points = Annotated[int, Field(ge=0, le=model.profile.action_points)]
    plain: list[tuple[str, Any, Any]] = [
        ("action_points", _("{model}: action points", model=name), points),
        ("carrying", _("{model}: carries a crate", model=name), bool),
        ("done", _("{model}: has ended its activation", model=name), bool),
    ]
    for field, label, kind in plain:
        yield Correction(f"{path}.{field}", label, getattr(model, field), kind, partial(_set, model, field))
    if not model.at:
        yield Correction(
            f"{path}.place", _("{model}: place", model=name), model.place, _Place, partial(_put, model)
        )
    else:
        across = Annotated[float, Field(ge=model.radius, le=SIDE - model.radius)]
        yield Correction(
            f"{path}.x",
            _("{model}: cm from the west edge", model=name),
            model.at[0],
            across,
            partial(_shift, model, 0),
        )
        yield Correction(
            f"{path}.y",
            _("{model}: cm from the south edge", model=name),
            model.at[1],
            across,
            partial(_shift, model, 1),
        )


def _changed(model: Figure, **changes: object) -> Event:
    kept = {field: getattr(model, field) for field in ModelCorrected.model_fields if field != "model"}
    return ModelCorrected.model_validate({"model": model.name} | kept | changes)


def _set(model: Figure, field: str, value: object, _desk: SkirmishDesk) -> Iterator[Event]:
    yield _changed(model, **{field: value})


def _life(model: Figure, life: int, desk: SkirmishDesk) -> Iterator[Event]:
    """Corrects a model's life. A dead one stands up where it fell, with any refill (R6) that it missed."""
    missed_refill = not model.active and model.died_in_turn != desk.state.turn
    points = model.profile.action_points if missed_refill else model.action_points
    yield _changed(model, life=life, status="active", action_points=points)
    if life == 0:
        yield from die(model)


def _shift(model: Figure, axis: int, value: float, desk: SkirmishDesk) -> Iterator[Event]:
    at = (value, model.centre[1]) if axis == 0 else (model.centre[0], value)
    yield from _put(model, desk.state.ground.place_of(at), desk, at)


def _put(model: Figure, place: Place, _desk: SkirmishDesk, at: Spot | None = None) -> Iterator[Event]:
    """Corrects a model's place. R9: one that is moved into the river still owes its test."""
    wades_in = place == "river" and model.place != "river"
    yield _changed(model, place=place, at=at, done=model.done and not wades_in)


def _cargo(x: float, _desk: SkirmishDesk) -> Iterator[Event]:
    yield CargoCorrected(x=x)


def _crates(place: Place, count: int, desk: SkirmishDesk) -> Iterator[Event]:
    """Corrects the number of crates in a place. The newest are the first to go."""
    crates = [(crate.place, crate.at) for crate in desk.state.crates]
    here = [number for number, crate in enumerate(crates) if crate[0] == place]
    kept = [crate for number, crate in enumerate(crates) if number not in here[count:]]
    yield CratesCorrected(crates=[*kept, *[(place, None)] * (count - len(here))])
