"""Completes a setup from the rules' `opening`: generated places, and each force's home and first units."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Protocol

from vexil.kernel import Refusal, _, name_key, spelling
from vexil.tabletop.terrain import terrain_named

from .campaign_rules import CampaignRules
from .generated_places import drawn_kinds, generated_places
from .homes import starting_places
from .limits import MOST_FORCES, MOST_PLACES
from .models import ForceEntry, Opening, PlaceEntry, UnitEntry
from .name_lists import entries, typed_names


class Owned(Protocol):
    """A place of a setup or of a campaign."""

    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> str | None: ...


def completed(setup: Opening) -> Opening:
    """The same setup with all that it left to Vexil filled in. What it gave keeps its place in its list."""
    rules, forces = setup.rules, _forces(setup)
    if setup.map and (setup.places or setup.place_names):
        raise Refusal("K1", _("Give a map or a list of places, and not both."), "map")
    places = _places(setup, forces)
    if rules.opening.home and places:
        places = _with_homes(rules, places, forces)
    owned: dict[str, list[PlaceEntry]] = {}
    for place in places:
        owned.setdefault(name_key(place.owner or ""), []).append(place)
    forces = [equipped(rules, force, owned.get(name_key(force.name), ())) for force in forces]
    if setup.map and rules.opening.map:
        rules = _with_kinds_of(rules, places)
    where = {"map": setup.map.model_copy(update={"places": places})} if setup.map else {"places": places}
    return setup.model_copy(update={"rules": rules, "forces": forces, **where})


def equipped(rules: CampaignRules, force: ForceEntry, owned: Sequence[PlaceEntry] = ()) -> ForceEntry:
    """The force with the rules' starting units if it has none, and with its units placed."""
    units = force.units or [UnitEntry(name=each.name, kind=each.kind) for each in rules.opening.units]
    return force.model_copy(update={"units": stationed(rules, units, owned)})


def stationed(rules: CampaignRules, units: Sequence[UnitEntry], owned: Sequence[Owned]) -> list[UnitEntry]:
    """The units, with those that have no place at their force's home, if the rules give homes on a map."""
    if not (rules.opening.home and owned) or rules.opening.map == "cards":
        return list(units)
    kind = name_key(rules.opening.home.kind or "")
    home = min(owned, key=lambda place: name_key(place.kind or "") != kind)
    return [unit if unit.place else unit.model_copy(update={"place": home.name}) for unit in units]


def _forces(setup: Opening) -> list[ForceEntry]:
    rows = [{"name": name, "player": player or name} for name, player in typed_names(setup.force_names)]
    if len(setup.forces) + len(rows) > MOST_FORCES:
        raise Refusal("setup", _("The list may hold at most {most}.", most=MOST_FORCES), "force_names")
    return [*setup.forces, *entries(ForceEntry, rows, setup.forces, "force_names")]


def _places(setup: Opening, forces: Sequence[ForceEntry]) -> list[PlaceEntry]:
    rules = setup.rules
    if setup.map:
        return _in_the_rules_kinds(rules, setup.map.places)
    rows = [
        {"name": name} | ({"kind": kind} if kind else {}) for name, kind in typed_names(setup.place_names)
    ]
    if len(setup.places) + len(rows) > MOST_PLACES:
        raise Refusal("setup", _("The list may hold at most {most}.", most=MOST_PLACES), "place_names")
    typed = entries(PlaceEntry, rows, setup.places, "place_names")
    if setup.places or typed or not rules.opening.map:
        return [*setup.places, *_in_the_rules_kinds(rules, typed)]
    return generated_places(rules.opening, [force.name for force in forces], rules.words.place or "place")


def _in_the_rules_kinds(rules: CampaignRules, places: Sequence[PlaceEntry]) -> list[PlaceEntry]:
    """The places, with their kinds in the rules' own words.

    A map is made apart from the rules: its “woods” become their “forest”, and blanks their usual kind.
    """
    own, weights = rules.kinds.place, rules.opening.kinds
    if not any(place.kind for place in places):
        kinds = drawn_kinds(rules.opening, len(places), Random(len(places)))
    else:
        alike = {terrain_named(kind): kind for kind in reversed(own) if terrain_named(kind)}
        meant = {
            kind: spelling(kind, own) or alike.get(terrain_named(kind)) or kind
            for kind in {place.kind for place in places}
            if kind
        }
        usual = max(weights, key=weights.__getitem__, default=None)
        kinds = [meant[place.kind] if place.kind else usual for place in places]
    return [place.model_copy(update={"kind": kind}) for place, kind in zip(places, kinds, strict=True)]


def _with_kinds_of(rules: CampaignRules, places: Sequence[PlaceEntry]) -> CampaignRules:
    """The rules, plus each kind that only the map has, with the values of their usual kind."""
    own, weights = rules.kinds.place, rules.opening.kinds
    usual = own.get(max(weights, key=weights.__getitem__, default=""), {})
    added = {place.kind: usual for place in places if own and place.kind and not spelling(place.kind, own)}
    return rules.model_copy(update={"kinds": rules.kinds.model_copy(update={"place": own | added})})


def _with_homes(
    rules: CampaignRules, places: list[PlaceEntry], forces: Sequence[ForceEntry]
) -> list[PlaceEntry]:
    home = rules.opening.home
    assert home
    owners = {name_key(place.owner) for place in places if place.owner}
    landless = [force.name for force in forces if name_key(force.name) not in owners]
    by_key = {name_key(place.name): place.name for place in places}
    borders: dict[str, list[str]] = {place.name: [] for place in places}
    for place in places:
        for other in filter(None, (by_key.get(name_key(each)) for each in place.borders or ())):
            for one, two in ((place.name, other), (other, place.name)):
                if two not in borders[one]:
                    borders[one].append(two)
    kinds, taken = {place.name: place.kind for place in places}, {each.name for each in places if each.owner}
    changes: dict[str, dict[str, str]] = {}
    for force, land in zip(
        landless, starting_places(home, borders, kinds, taken, len(landless)), strict=True
    ):
        if not land:
            raise Refusal("setup", _("No free place is left for {force} to start in.", force=force), "places")
        changes |= {name: {"owner": force} for name in land}
        changes[land[0]] |= {"kind": home.kind} if home.kind else {}
    return [place.model_copy(update=changes.get(place.name, {})) for place in places]
