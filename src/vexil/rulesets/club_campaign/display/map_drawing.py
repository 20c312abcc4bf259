"""The campaign on its map: owners, units, kinds of place, what is at stake, and the fog of war."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from vexil.kernel import Wording, _, name_key
from vexil.tabletop.drawing import Drawing, Marks, Token, draw, pins
from vexil.tabletop.liveries import next_colour
from vexil.tabletop.regions import MOST_REGIONS, Region
from vexil.tabletop.space import bodies_for
from vexil.tabletop.terrain import terrains_for

from ..state import Campaign, CampaignScene, Place, Sighting
from ..wording import labelled, round_title, with_aside

_MOST_PINS_A_FORCE = 3
_MOST_FORCES_A_PLACE = 4
_MOST_GHOSTS_A_PLACE = 3


def has_map(campaign: Campaign) -> bool:
    """Whether the places can be drawn as a map. Without shapes, they need borders and must be few enough."""
    places = campaign.places.values()
    drawn = any(place.shape for place in places)
    return drawn or (len(places) <= MOST_REGIONS and any(place.borders for place in places))


def force_pins(campaign: Campaign) -> dict[str, Token]:
    """Each force's colour and letters. One that is out keeps them, so that no other's change."""
    colours: dict[str, str] = {}
    for name in campaign.forces:
        colours[name] = next_colour(colours.values())
    return pins(colours)


def fogged_places(campaign: Campaign) -> set[str]:
    """K17: the places that the campaign's reader does not see.

    What a seat knows has that seat's lookout alone.
    """
    lookouts = campaign.lookouts.values() if campaign.fog else ()
    return {name for lookout in lookouts for name in campaign.places.keys() - set(lookout.places)}


def sightings_by_place(campaign: Campaign) -> dict[str, list[Sighting]]:
    found: dict[str, list[Sighting]] = {}
    for sighting in campaign.fog.last_seen if campaign.fog else ():
        found.setdefault(sighting.place, []).append(sighting)
    return found


def drawing(scene: CampaignScene, lit: Mapping[str, str] | None = None) -> Drawing | None:
    """The map, if there is one.

    `lit` is by a place's name, as `Marks.lit`. A tap on the place of index N leads to `#place-N`.
    """
    campaign, lit = scene.state, lit or {}
    if not has_map(campaign):
        return None
    # The layout needs NumPy and Shapely, which `vexil run` must not load.
    from vexil.tabletop.layout import crossings, lay_out

    pin_of, places = force_pins(campaign), campaign.places
    at_stake = {battle.place for battle in campaign.pending.values() if battle.place}
    own = {name for name, force in campaign.forces.items() if force.player == scene.seat}
    fogged, sightings, marks = fogged_places(campaign), sightings_by_place(campaign), {}
    for index, (name, place) in enumerate(places.items()):
        present = Counter(campaign.units[id].force for id in place.units)
        last_seen = sightings.get(name, [])
        tokens = [*_unit_tokens(present, pin_of), *_ghosts(last_seen, pin_of)]
        marks[name] = Marks(
            colour=pin_of[place.owner].colour if place.owner else None,
            tokens=[*tokens, *([Token("battle")] if name in at_stake else [])],
            contested=name in at_stake,
            lit=lit.get(name),
            summary=_summary(
                campaign,
                place,
                present,
                at_stake=name in at_stake,
                fogged=name in fogged,
                last_seen=last_seen,
            ),
            fogged=name in fogged,
            link=f"#place-{index}",
            home=place.owner in own,
        )
    kinds = [*campaign.rules.kinds.place, *filter(None, (each.kind for each in places.values()))]
    in_space = bodies_for(kinds)
    grounds = {} if in_space else terrains_for(kinds)
    bodies = {name: in_space.get(each.kind or "", "void") for name, each in places.items() if in_space}
    regions = lay_out(
        [
            Region.model_construct(
                id=name,
                name=_title(place),
                borders=place.borders,
                shape=place.shape,
                label=place.label,
                terrain=grounds.get(place.kind or "", "open"),
            )
            for name, place in places.items()
        ]
    )
    # Squares that meet at a corner need no route to show their border.
    routes = [
        (one, other)
        for one, other in crossings(regions)
        if set(map(tuple, places[one].shape or ())).isdisjoint(map(tuple, places[other].shape or ()))
    ]
    legend: list[tuple[Token, Wording]] = [
        (pin_of[each.name], each.name) for each in campaign.active_forces()
    ]
    legend += [(Token("battle"), _("At stake"))] if at_stake else []
    legend += [(Token("fog"), _("Out of sight"))] if fogged else []
    if sightings:
        legend.append((_ghosts(next(iter(sightings.values())), pin_of)[0], _("Last sighting, and when")))
    title = round_title(campaign.rules.words.round, campaign.round)
    return draw(title, regions, marks, (), legend, routes, campaign.picture, bodies)


def _title(place: Place) -> str:
    """A place's name with its kind written out, so that a tint is not the kind's only sign."""
    if place.kind and name_key(place.kind) not in name_key(place.name):
        return f"{place.name} ({place.kind})"
    return place.name


def _unit_tokens(present: Counter[str], pin_of: Mapping[str, Token]) -> Iterator[Token]:
    """A pin for each unit while they fit, and then one for each force with its count."""
    for force, count in present.most_common(_MOST_FORCES_A_PLACE):
        pin = pin_of[force]
        if count <= _MOST_PINS_A_FORCE and present.total() <= 2 * _MOST_PINS_A_FORCE:
            yield from [pin] * count
        else:
            yield from [pin, Token("pin", f"×{count}" if count < 10 else str(count), pin.colour)][:count]
    if (more := len(present) - _MOST_FORCES_A_PLACE) > 0:
        yield Token("points", f"+{more}")


def _ghosts(last_seen: list[Sighting], pin_of: Mapping[str, Token]) -> list[Token]:
    """The markers of last sightings: one for each force and round, the latest first."""
    ghosts = (
        Token(
            "ghost", pin_of[each.unit.force or ""].text, pin_of[each.unit.force or ""].colour, str(each.round)
        )
        for each in last_seen
    )
    return list(dict.fromkeys(ghosts))[:_MOST_GHOSTS_A_PLACE]


def _summary(
    campaign: Campaign,
    place: Place,
    present: Counter[str],
    *,
    at_stake: bool,
    fogged: bool,
    last_seen: list[Sighting],
) -> Wording:
    facts: list[Wording] = [with_aside(place.owner, _("Owner"))] if place.owner else []
    facts += [with_aside(force, count) for force, count in present.items()]
    facts += [_("At stake")] if at_stake else []
    facts += [_("Out of sight")] if fogged else []
    for each in last_seen[:_MOST_GHOSTS_A_PLACE]:
        when = _("last seen: {round}", round=round_title(campaign.rules.words.round, each.round))
        facts.append(with_aside(each.unit.name, when))
    return labelled(_title(place), facts) if facts else _title(place)
