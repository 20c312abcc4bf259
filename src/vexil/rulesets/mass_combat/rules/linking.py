"""The battle as one of a campaign's: what it takes from the campaign, and what it gives back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from vexil.kernel import Aftermath, AsBattle, Combatant, Encounter, Party, Phrase, Term, Values, _

from ..setup.importing import UNITS
from ..setup.models import GRADES, POWER, Profile
from ..state import Battle, Condition
from .playing import PlayBattle


def _trait(name: str, label: Phrase) -> Term:
    return Term(name, label, type="text", choices=list(POWER.get(name, GRADES)))


_UNIT_TERMS = [
    Term("men", _("Men"), required=True),
    Term("base", _("Base power")),
    _trait("weapons", _("Weapons")),
    _trait("armour", _("Armour")),
    _trait("quality", _("Quality")),
    _trait("experience", _("Experience")),
    _trait("mobility", _("Mobility")),
    _trait("morale", _("Morale")),
    Term("initiative", _("Initiative")),
    Term("leader", _("War chief"), type="text"),
    Term("command", _("Command")),
]


def _profile(unit: Combatant) -> Profile:
    """A campaign's unit as a profile.

    A trait may be in any of the words that a spreadsheet may use for it.
    """
    fields = {"men": 0} | unit.given(_UNIT_TERMS, UNITS.values)
    command = fields.pop("command", 0)
    if "leader" in fields:
        fields["leader"] = {"name": fields["leader"], "command": command}
    return unit.read(Profile, fields, _UNIT_TERMS)


def _setup(encounter: Encounter) -> dict[str, Any]:
    """The battle's setup. Allied parties make one army, under the first one's general."""
    armies: dict[str | None, dict[str, Any]] = {}
    for party in encounter.parties:
        general = {"name": party.side, "player": party.seat, "strategy": party.values.get("strategy") or 0}
        army = armies.setdefault(party.side, general | {"units": []})
        army["units"] += [_profile(unit).model_dump(mode="json") for unit in party.units]
    return {"armies": list(armies.values())}


def _aftermath(battle: Battle, _parties: Sequence[Party]) -> Aftermath | None:
    if battle.status != "ended":
        return None
    units: dict[str, Values] = {
        name: {"fate": unit.state, "men_left": unit.men, "men_lost": max(unit.profile.men - unit.men, 0)}
        for name, unit in battle.units.items()
    }
    return Aftermath(winner=battle.winner, units=units)


def _values_of(record: Mapping[str, Any]) -> Values:
    chief = record.get("leader") or {}
    flat = {**record, "leader": chief.get("name"), "command": chief.get("command")}
    return {term.name: flat[term.name] for term in _UNIT_TERMS if flat.get(term.name) is not None}


def _example() -> Encounter:
    knights = Combatant(
        "1", "Knights", values={"men": 50, "mobility": "mounted", "leader": "Aude", "command": 2}
    )
    levies = [Combatant(key, "Levy", values={"men": 60, "experience": "militia"}) for key in "23"]
    parties = [
        Party("a", "Crown", "ana", "Crown", [knights], values={"strategy": 1}),
        Party("b", "Rebels", None, "Rebels", levies),
    ]
    return Encounter(key="1", title="Aldermere", played_as="mass-combat", parties=parties)


AS_BATTLE = AsBattle(
    takes=[*_UNIT_TERMS, Term("strategy", _("General's Strategy"), "party")],
    gives=[
        Term("fate", _("State"), type="text", choices=get_args(Condition)),
        Term("men_left", _("Men left")),
        Term("men_lost", _("Men lost")),
    ],
    setup=_setup,
    aftermath=_aftermath,
    check_unit=lambda unit, _catalogues: _profile(unit),
    resolve=PlayBattle.do,
    importer=UNITS,
    values_of=_values_of,
    example=_example(),
)
