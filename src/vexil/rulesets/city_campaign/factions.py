"""The factions that every city knows. A city may add its own, or replace these."""

from __future__ import annotations

from collections.abc import Mapping

from pydantic import Field

from vexil.kernel import N_, Model, Name, Wording, _

COLONISTS = "colonists"
LOYALIST = "loyalist"
RENEGADE = "renegade"
RELIEF = "relief"


class Faction(Model):
    side: Name = Field(title=N_("Side"))
    tags: list[Name] = Field([], title=N_("Tags"), max_length=20)


FACTIONS = {
    "cadian-90th": Faction(side=LOYALIST, tags=["guard", "cadian", RELIEF]),
    "imperial-guard": Faction(side=LOYALIST, tags=["guard"]),
    "sisters": Faction(side=LOYALIST, tags=["sisters", RELIEF]),
    "salutis-fleet": Faction(side=LOYALIST, tags=[RELIEF]),
    "space-marines": Faction(side=LOYALIST),
    "chaos-marines": Faction(side=RENEGADE, tags=["chaos", "summoner"]),
    "renegades": Faction(side=RENEGADE, tags=["chaos", "summoner"]),
    "dark-eldar": Faction(side=RENEGADE, tags=["chaos"]),
}
FACTION_NAMES: dict[str, Wording] = {
    "cadian-90th": _("Cadian 90th"),
    "imperial-guard": _("Imperial Guard"),
    "sisters": _("Sisters of Battle"),
    "salutis-fleet": _("Salutis Fleet"),
    "space-marines": _("Space Marines"),
    "chaos-marines": _("Chaos Space Marines"),
    "renegades": _("Renegades"),
    "dark-eldar": _("Dark Eldar"),
}


def look_up(typed: str, of_the_city: Mapping[str, Faction]) -> tuple[str, Faction]:
    """House: any other name is a side of its own, with no tags."""
    known = {id.casefold(): (id, faction) for id, faction in (FACTIONS | dict(of_the_city)).items()}
    return known.get(typed.casefold()) or (typed, Faction(side=typed))
