"""C1: the checks that a city's file must pass before a campaign is played on it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from vexil.kernel import Refusal, _, spelling, suggest
from vexil.tabletop.regions import survey

from ..setup.city import Audience, City, Effect, Grant
from ..setup.factions import FACTIONS
from ..wording import STOCK_EFFECTS

# A name, after its place in the city's file.
_Named = tuple[tuple[str | int, ...], str]


def checked(city: City, *, connected: bool = True) -> City:
    """The city as a game stores it, with all its borders. A refusal's place is within the city's file."""
    with Refusal.within("sectors"):
        sectors = survey(city.sectors, connected=connected)
    ids = [sector.id for sector in sectors]
    city = _respelt(city.model_copy(update={"sectors": sectors}))
    for place, id in _sectors_named(city):
        if id not in ids:
            raise Refusal("map", suggest(_("The city has no sector “{id}”.", id=id), id, ids), *place)
    for place, id in _effects_named(city):
        if id not in city.effects:
            complaint = _("“{id}” is not among the city's effects.", id=id)
            raise Refusal("map", suggest(complaint, id, city.effects), *place)
    if city.blast and len({city.blast.sector, *city.blast.reaches}) <= len(city.blast.reaches):
        raise Refusal("map", _("The blast lists a sector twice."), "blast", "reaches")
    _check_audiences(city)
    return city


def _respelt(city: City) -> City:
    """The city with each reference spelt as what it names is, and with the stock effects that it names."""
    factions = (FACTIONS | city.factions).values()
    for references, names in (
        (_sectors_named, [sector.id for sector in city.sectors]),
        (_effects_named, [*city.effects, *STOCK_EFFECTS]),
        (_tags_named, [tag for faction in factions for tag in faction.tags]),
        (_sides_named, [faction.side for faction in factions]),
    ):
        for place, typed in list(references(city)):
            if typed not in names and (name := spelling(typed, names)):
                city = _replaced(city, place, name)
    stock = {id: Effect() for _place, id in _effects_named(city) if id in STOCK_EFFECTS.keys() - city.effects}
    return city.model_copy(update={"effects": city.effects | stock})


def _replaced(whole: Any, place: Sequence[str | int], name: str) -> Any:
    if not place:
        return whole.model_copy(update={"effect": name}) if isinstance(whole, Grant) else name
    step, *rest = place
    if isinstance(step, int):
        return [*whole[:step], _replaced(whole[step], rest, name), *whole[step + 1 :]]
    return whole.model_copy(update={step: _replaced(getattr(whole, step), rest, name)})


def _check_audiences(city: City) -> None:
    """Refuses a tag or a side that no army can have, which would put a power or the palace out of reach."""
    factions = FACTIONS | city.factions
    tags = {tag.casefold() for faction in factions.values() for tag in faction.tags}
    sides = {faction.side.casefold() for faction in factions.values()}
    for place, tag in _tags_named(city):
        if tag.casefold() not in tags:
            raise Refusal("map", suggest(_("No faction has the tag “{tag}”.", tag=tag), tag, tags), *place)
    for place, side in _sides_named(city):
        # Any other name may be the side of a faction that the city does not know.
        if side.casefold() not in sides and (id := spelling(side, factions)):
            text = _("“{name}” is a faction. Its side is “{side}”.", name=side, side=factions[id].side)
            raise Refusal("map", text, *place)


def _each(names: Collection[str], *place: str | int) -> Iterator[_Named]:
    return (((*place, index), name) for index, name in enumerate(names))


def _sectors_named(city: City) -> Iterator[_Named]:
    for key, part in {"gate": city.gate, "blast": city.blast, "morale": city.morale}.items():
        if part:
            yield (key, "sector"), part.sector
    if city.blast:
        yield from _each(city.blast.reaches, "blast", "reaches")


def _audiences(city: City) -> Iterator[tuple[tuple[str | int, ...], Audience]]:
    for n, sector in enumerate(city.sectors):
        yield from ((("sectors", n, "worth", index), each) for index, each in enumerate(sector.worth))
        yield from ((("sectors", n, "grants", index), each) for index, each in enumerate(sector.grants))


def _tags_named(city: City) -> Iterator[_Named]:
    if city.morale:
        yield ("morale", "falls_to"), city.morale.falls_to
        yield ("morale", "shakes"), city.morale.shakes
    yield from (((*place, "tag"), each.tag) for place, each in _audiences(city) if each.tag)


def _sides_named(city: City) -> Iterator[_Named]:
    if city.gate:
        yield ("gate", "side"), city.gate.side
    yield from (((*place, "side"), each.side) for place, each in _audiences(city) if each.side)


def _effects_named(city: City) -> Iterator[_Named]:
    yield from _each(city.garrison, "garrison")
    if city.morale:
        yield ("morale", "effect"), city.morale.effect
    for n, sector in enumerate(city.sectors):
        yield from _each([grant.effect for grant in sector.grants], "sectors", n, "grants")
        yield from _each(sector.conditions, "sectors", n, "conditions")
        yield from _each(sector.garrison, "sectors", n, "garrison")
