"""The factions that every city knows. A city may add its own, or replace these."""

from __future__ import annotations

from collections.abc import Mapping

from pydantic import Field

from vexil.kernel import N_, Model, Name, Wording, _, name_key, spelling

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
# The same labels in French and Italian. Rules read no catalogue, so that no translation changes a game.
_OTHER_LABELS = {
    "cadian-90th": ["90ème Cadian", "90° Cadiano"],
    "imperial-guard": ["Garde Impériale", "Guardia Imperiale"],
    "sisters": ["Sœurs de Bataille", "Sorelle Guerriere"],
    "salutis-fleet": ["Flotte Salutis", "Flotta Salutis"],
    "space-marines": ["Space Marines", "Space Marine"],
    "chaos-marines": ["Space Marines du Chaos", "Space Marine del Caos"],
    "renegades": ["Renégats", "Rinnegati"],
    "dark-eldar": ["Eldars Noirs", "Eldar Oscuri"],
}
_IDS_BY_LABEL = {
    name_key(str(label)): id for id, name in FACTION_NAMES.items() for label in (name, *_OTHER_LABELS[id])
}


def look_up(typed: str, of_the_city: Mapping[str, Faction]) -> tuple[str, Faction]:
    """A faction and its id, from the id or its label in any language. Any other name is a side of its own."""
    known = FACTIONS | dict(of_the_city)
    if typed in known:
        return typed, known[typed]
    if id := spelling(typed, of_the_city) or spelling(typed, known) or _IDS_BY_LABEL.get(name_key(typed)):
        return id, known[id]
    return typed, Faction(side=spelling(typed, [each.side for each in known.values()]) or typed)
