"""Sample forces, units and places, for trying rules that have no campaign yet."""

from __future__ import annotations

import json
from collections.abc import Mapping
from itertools import pairwise
from string import ascii_uppercase
from typing import Any

from vexil.kernel import Refusal, _, name_key, numbered, parse

from .book import with_inner_steps
from .campaign_rules import CampaignRules
from .models import CampaignMap, ForceEntry, Opening, PlaceEntry
from .opening_rules import Home, StartingUnit

FEWEST_FORCES, MOST_FORCES = 2, 24
_UNITS, _PLACES = 3, 5


def with_sample_forces(setup: Mapping[str, Any], count: int) -> Opening:
    """The setup with so many sample forces, named after the owners of its places and then by letters."""
    if not FEWEST_FORCES <= count <= MOST_FORCES:
        text = _("Try it with {least} to {most} forces.", least=FEWEST_FORCES, most=MOST_FORCES)
        raise Refusal("odds", text, "forces")
    opening = parse(Opening, setup, "setup")
    places = opening.map.places if opening.map else opening.places
    owners = [place.owner for place in places if place.owner]
    names = {name_key(name): name for name in [*owners, *ascii_uppercase]}
    kept = dict(list(names.items())[:count])
    places = [
        place if name_key(place.owner or "") in kept else place.model_copy(update={"owner": None})
        for place in places
    ]
    changes = {
        "rules": _with_starts(opening.rules, places or opening.place_names),
        "forces": [ForceEntry(name=name, player=f"player {n}") for n, name in enumerate(kept.values(), 1)],
        "force_names": None,
        **({"map": CampaignMap(places=places)} if opening.map else {"places": places}),
    }
    return opening.model_copy(update=changes)


def two_sample_forces(rules: CampaignRules, words: Mapping[str, str]) -> dict[str, Any]:
    """A setup's forces and places. They always have units and places, so that any one rule can be tried.

    `words` names the `first` and the `second` force, and a `unit` and a `place` that have no kind.
    """
    names, setup = [words["first"], words["second"]], {}
    homes: list[str | None] = [None, None]
    if not (rules.opening.map and rules.opening.home):
        places = setup["places"] = _made_up(rules, "place", _PLACES, words["place"])
        for place, following in pairwise(places):
            place["borders"] = [following["name"]]
        places[0]["owner"], places[-1]["owner"] = names
        homes = [places[0]["name"], places[-1]["name"]]
    units = [each.model_dump() for each in rules.opening.units] or _made_up(
        rules, "unit", _UNITS, words["unit"]
    )
    setup["forces"] = [
        {"name": name, "player": name, "units": [unit | {"place": home} for unit in units]}
        for name, home in zip(names, homes, strict=True)
    ]
    return setup


def _made_up(rules: CampaignRules, owner: str, count: int, word: str) -> list[dict[str, Any]]:
    """Sample units or places, which take the rules' kinds in turn and are named after them."""
    usual = getattr(rules.words, owner) or word
    listed: list[str | None] = [*rules.kinds.of(owner)] or [None]
    kinds = [listed[number % len(listed)] for number in range(count)]
    names = numbered([(kind or usual[:1].upper() + usual[1:])[:100] for kind in kinds])
    return [{"name": name, "kind": kind} for name, kind in zip(names, kinds, strict=True)]


def uses_places(rules: CampaignRules) -> bool:
    declared = rules.opening.map or rules.kinds.place or rules.values.place or rules.battles.stake
    return bool(declared) or ".place" in json.dumps(rules.as_file())


def _with_starts(rules: CampaignRules, places: list[PlaceEntry] | str | None) -> CampaignRules:
    """Makes up the units and places that an organiser would enter, where the rules use some and give none."""
    opening, written = rules.opening, json.dumps(rules.as_file())
    changes: dict[str, Any] = {}
    # Where players raise their units, a force that brings none starts with none.
    raises_units = any(step.create for each in rules.actions.values() for step in with_inner_steps(each.do))
    if not (opening.units or raises_units) and (rules.kinds.unit or rules.values.unit or ".units" in written):
        count = max(_UNITS, min(len(rules.kinds.unit), 2 * _UNITS))
        changes["units"] = [StartingUnit(**each) for each in _made_up(rules, "unit", count, "unit")]
    if not (opening.map or places) and uses_places(rules):
        changes["map"] = "hexes" if ".neighbours" in written or "distance(" in written else "cards"
        changes["kinds"] = opening.kinds or dict.fromkeys(rules.kinds.place, 1)
    if not (opening.home or opening.map == "cards" or rules.start) and uses_places(rules):
        changes["home"] = Home()
    return rules.model_copy(update={"opening": opening.model_copy(update=changes)})
