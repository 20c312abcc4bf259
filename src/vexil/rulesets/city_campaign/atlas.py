"""The cities that come with Vexil, and the checks that any city must pass."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files

import yaml

from vexil.kernel import Refusal, _, suggest
from vexil.tabletop.regions import survey

from .city import City

# A name, after its place in the city's file.
_Named = tuple[tuple[str | int, ...], str]


@cache
def shipped(name: str) -> City:
    text = (files(__package__) / "cities" / f"{name}.yaml").read_text(encoding="utf-8")
    return City.model_validate(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def checked(city: City, *, connected: bool = True) -> City:
    """The city as a game stores it, with all its borders. A refusal's place is within the city's file."""
    with Refusal.within("sectors"):
        sectors = survey(city.sectors, connected=connected)
    ids = [sector.id for sector in sectors]
    for place, id in _sectors_named(city):
        if id not in ids:
            raise Refusal("map", suggest(_("The city has no sector “{id}”.", id=id), id, ids), *place)
    for place, id in _effects_named(city):
        if id not in city.effects:
            complaint = _("“{id}” is not among the city's effects.", id=id)
            raise Refusal("map", suggest(complaint, id, city.effects), *place)
    if city.blast and len({city.blast.sector, *city.blast.reaches}) <= len(city.blast.reaches):
        raise Refusal("map", _("The blast lists a sector twice."), "blast", "reaches")
    return city.model_copy(update={"sectors": sectors})


def _each(names: Collection[str], *place: str | int) -> Iterator[_Named]:
    return (((*place, index), name) for index, name in enumerate(names))


def _sectors_named(city: City) -> Iterator[_Named]:
    for key, part in {"gate": city.gate, "blast": city.blast, "morale": city.morale}.items():
        if part:
            yield (key, "sector"), part.sector
    if city.blast:
        yield from _each(city.blast.reaches, "blast", "reaches")


def _effects_named(city: City) -> Iterator[_Named]:
    yield from _each(city.garrison, "garrison")
    if city.morale:
        yield ("morale", "effect"), city.morale.effect
    for n, sector in enumerate(city.sectors):
        yield from _each([grant.effect for grant in sector.grants], "sectors", n, "grants")
        yield from _each(sector.conditions, "sectors", n, "conditions")
        yield from _each(sector.garrison, "sectors", n, "garrison")
