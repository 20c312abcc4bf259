"""The setup that a campaign's opening came from, for playing it again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from vexil.kernel import Event

from ..events.calendar import CampaignOpened, NewForce, NewPlace
from ..events.force_names import ForceRenamed
from ..events.referee import ForceEnlisted
from ..state import Stored


def setup_from(events: Sequence[Event]) -> dict[str, Any]:
    """The setup behind an opening. The computer's forces are left out, since the rules add them."""
    opened = next(event for event in events if isinstance(event, CampaignOpened))
    return {
        "rules": opened.rules,
        "campaign": _typed_values(opened.values),
        "forces": [_force(force) for force in opened.forces if not force.by_computer],
        "places": [_place(place) for place in opened.places],
        "picture": opened.picture and opened.picture.model_dump(),
    }


def with_latecomers(setup: Mapping[str, Any], entries: Sequence[Sequence[Event]]) -> Mapping[str, Any]:
    """The setup with the forces enlisted later. One that was only brought back is in it already."""
    opened = next(event for event in entries[0] if isinstance(event, CampaignOpened))
    known, late = {force.name for force in opened.forces}, []
    for event in (each for events in entries for each in events):
        if isinstance(event, ForceRenamed):
            known.add(event.name)
        elif isinstance(event, ForceEnlisted):
            force = event.force
            if force.name not in known and not (force.by_computer or force.guest):
                late.append(_force(force))
            known.add(force.name)
    return {**setup, "forces": [*(setup.get("forces") or ()), *late]} if late else setup


def _force(force: NewForce) -> dict[str, Any]:
    units = [
        _typed_values(unit.values) | {"name": unit.ref.name, "kind": unit.kind, "place": unit.place}
        for unit in force.units
    ]
    team = None if force.team == force.name else force.team
    return _typed_values(force.values) | {
        "name": force.name,
        "player": force.player,
        "team": team,
        "units": units,
    }


def _place(place: NewPlace) -> dict[str, Any]:
    fields = ("name", "kind", "owner", "borders", "shape", "label")
    return _typed_values(place.values) | {field: getattr(place, field) for field in fields}


def _typed_values(values: Mapping[str, Stored]) -> dict[str, Any]:
    """Stored values as a setup gives them: a thing by its name, and nothing by being left out."""
    return {name: _typed(value) for name, value in values.items() if value is not None}


def _typed(value: Stored) -> object:
    if isinstance(value, dict):
        return value.get("name") or next(iter(value.values()))
    return f"{value:f}" if isinstance(value, float) else value
