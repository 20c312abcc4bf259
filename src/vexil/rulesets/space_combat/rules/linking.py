"""The battle as one of a campaign's: what it takes from the campaign, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from vexil.kernel import Aftermath, AsBattle, Catalogues, Combatant, Encounter, Party, Term, Values, _

from ..setup.from_campaign import SHIP_TERMS, WEAPON_COLUMNS, ship_of, values_of
from ..setup.importing import SHIPS
from ..state import Battle
from ..wording import SHIP_STATUSES
from .ending import Validate
from .opening import Reinforce


def _entry(party: Party, side: str | None, unit: Combatant, catalogues: Catalogues) -> dict[str, Any]:
    profile, damage = ship_of(unit, catalogues)
    ship = profile.model_dump(mode="json") | {"player": party.seat or party.name, "side": side}
    return {"ship": ship, "damage": damage}


def _setup(encounter: Encounter) -> dict[str, Any]:
    entries = [
        _entry(party, party.side, unit, encounter.catalogues)
        for party in encounter.parties
        for unit in party.units
    ]
    return {
        # A battle must have a location, and a dash reads the same in every language.
        "location": encounter.place or "—",
        "ships": [each["ship"] for each in entries],
        "damage": {each["ship"]["name"]: each["damage"] for each in entries if each["damage"]},
        "in_campaign": True,
    }


def _aftermath(battle: Battle, parties: Sequence[Party]) -> Aftermath | None:
    """S16: the result for the campaign, or None until the battle is validated.

    A player has one share of the bounty, which goes to the first of their parties.
    """
    if battle.status != "validated":
        return None
    shares = dict(battle.credits)
    paid: dict[str, Values] = {}
    for party in parties:
        players = [battle.ships[unit.name].player for unit in party.units]
        paid[party.key] = {
            "credits": shares.pop(players[0], 0) if players else 0,
            "insurance": sum(battle.claims.get(unit.name, 0) for unit in party.units),
        }
    ships: dict[str, Values] = {
        name: {
            "fate": ship.status,
            "hull_left": ship.hull,
            "hull_lost": max(ship.profile.hull - ship.hull, 0),
        }
        for name, ship in battle.ships.items()
    }
    return Aftermath(winner=battle.winner, units=ships, parties=paid)


def _example() -> Encounter:
    escort: Values = {"shield": 1, "hull": 6, "agility": 3, "cost": 400, "weapons": ["2 x Laser", "1 PA F6"]}
    lance, spare = Combatant("1", "Lance", "escort", escort), Combatant("2", "Dart", "escort", escort)
    twin = Combatant("3", "Lance", "escort", {**escort, "damage": 2})
    return Encounter(
        key="1",
        title="Outer gate",
        played_as="space-combat",
        place="Outer gate",
        parties=[
            Party("a", "Navy", "ana", "Navy", [lance], [spare]),
            Party("b", "Raiders", "bob", "Raiders", [twin]),
        ],
        values={"max_rounds": 8},
        catalogues={"weapons": {"Laser": {"category": "light", "force": 2}}},
    )


AS_BATTLE = AsBattle(
    takes=[
        *SHIP_TERMS,
        Term("reinforcement_minutes", _("Reinforcement window, in minutes"), "battle"),
        Term("round_hours", _("Hours a round"), "battle"),
        Term("grace_hours", _("Hours of grace"), "battle"),
        Term("max_rounds", _("Most rounds"), "battle"),
        Term("bounty_percent", _("Bounty, in percent"), "battle"),
        Term("insurance_percent", _("Insurance, in percent"), "battle"),
    ],
    gives=[
        Term("fate", _("State"), type="text", choices=list(SHIP_STATUSES)),
        Term("hull_left", _("Hull left")),
        Term("hull_lost", _("Hull lost")),
        Term("credits", _("Credits"), "party"),
        Term("insurance", _("Insurance"), "party"),
    ],
    setup=_setup,
    aftermath=_aftermath,
    fielded=lambda battle: battle.ships,
    check_unit=ship_of,
    reinforce=lambda party, side, unit, catalogues: (Reinforce.do, _entry(party, side, unit, catalogues)),
    validate=Validate.do,
    importer=SHIPS,
    values_of=values_of,
    catalogues={"weapons": WEAPON_COLUMNS},
    example=_example(),
)
