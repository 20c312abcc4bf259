"""Sample forces, for playing rules that have no campaign yet."""

from __future__ import annotations

import json
from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

from vexil.kernel import Refusal, _, name_key, parse

from ..setup.campaign_rules import CampaignRules
from ..setup.models import CampaignMap, ForceEntry, Opening, PlaceEntry
from ..setup.opening_rules import Home, StartingUnit

FEWEST_FORCES, MOST_FORCES = 2, 24
_UNITS = 3


def with_sample_forces(setup: Mapping[str, Any], count: int) -> Opening:
    """They are named after the owners of the setup's places, and then by letters."""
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


def _with_starts(rules: CampaignRules, places: list[PlaceEntry] | str | None) -> CampaignRules:
    """Makes up the units and places that an organiser would enter, where the rules use some and give none."""
    opening, written = rules.opening, json.dumps(rules.as_file())
    changes: dict[str, Any] = {}
    # In a season, players buy all their units.
    buys = rules.battles.played_as and '"create"' in written
    if not (opening.units or buys) and (rules.kinds.unit or rules.values.unit or ".units" in written):
        kinds: list[str | None] = [*list(rules.kinds.unit)[: 2 * _UNITS]] or [None]
        count = max(_UNITS, len(kinds))
        changes["units"] = [StartingUnit(name=str(n + 1), kind=kinds[n % len(kinds)]) for n in range(count)]
    uses_places = rules.kinds.place or rules.values.place or ".place" in written or rules.battles.stake
    if not (opening.map or places) and uses_places:
        changes["map"] = "hexes" if ".neighbours" in written or "distance(" in written else "cards"
        changes["kinds"] = opening.kinds or dict.fromkeys(rules.kinds.place, 1)
    if not (opening.home or opening.map == "cards" or rules.start) and uses_places:
        changes["home"] = Home()
    return rules.model_copy(update={"opening": opening.model_copy(update=changes)})
