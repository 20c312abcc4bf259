"""A formation from an army builder's entry: its profiles tell its units, and what kind they are."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from vexil.kernel import ListedProfile, ListedUnit, Phrase, _

_WAR_ENGINE = re.compile(r"war ?engine|^we\b|engin de guerre|^eg$|macchina da guerra")
_ARMOURED = re.compile(r"armou?red vehicle|^av$|v[ée]hicule blind[ée]|^vb$|veicolo corazzato")
_CHARACTER = re.compile(r"(?:character|ch|personnage|personaggio)\b")
_SUPREME = ("supreme commander", "commandant suprême", "commandeur suprême", "comandante supremo")
_PAIR = re.compile(r"\b(?:pair|paire|coppia)\b", re.IGNORECASE)
_CAPACITY_IN_NOTES = re.compile(r"\b(?:dc|damage capacity) ?:? ?([0-9]{1,3})\b")


def _type(profile: ListedProfile) -> str:
    return (profile.values.get("type") or profile.values.get("unit type") or "").casefold()


def _notes(profile: ListedProfile) -> str:
    return (" ".join(profile.values.get(key, "") for key in ("notes", "unit notes"))).casefold()


def _damage_capacity(profile: ListedProfile) -> int:
    """A war engine's damage capacity (its hit points), or 0 if the profile gives none."""
    given = profile.values.get("dc") or profile.values.get("damage capacity") or ""
    found = re.search(r"([0-9]{1,3})", given) or _CAPACITY_IN_NOTES.search(_notes(profile))
    return int(found[1]) if found else 0


def _war_engines(unit: ListedUnit) -> list[ListedProfile]:
    return [
        each
        for each in unit.profiles
        if each.models and any(map(_WAR_ENGINE.search, (_type(each), each.kind.casefold())))
    ]


def _is_all_war_engines(unit: ListedUnit) -> bool:
    return sum(each.models for each in _war_engines(unit)) == unit.models


def _has_supreme_commander(unit: ListedUnit) -> bool:
    said = [text for each in unit.profiles for text in (each.name.casefold(), _notes(each))]
    return any(unit.mentions(words) or any(words in text for text in said) for words in _SUPREME)


def formation_of(unit: ListedUnit) -> dict[str, Any]:
    further_damage = sum(each.models * max(_damage_capacity(each) - 1, 0) for each in _war_engines(unit))
    marks = {
        "war_engine": _is_all_war_engines(unit),
        "armoured_vehicles": sum(each.models for each in unit.profiles if _ARMOURED.search(_type(each))),
        "supreme_commander": _has_supreme_commander(unit),
    }
    formation = {
        "name": unit.name,
        "points": max(round(unit.points), 0),
        "units": unit.models + further_damage,
    }
    return formation | {mark: value for mark, value in marks.items() if value}


def _is_described(unit: ListedUnit) -> bool:
    """Whether the list says what kind each of the formation's units is.

    It does not if one entry, such as `13 Infantry and 7 Carriers`, holds vehicles that were not counted
    apart.
    """
    engines, counted = _war_engines(unit), {each.name for each in unit.profiles if each.models}
    if any(_ARMOURED.search(_type(each)) and each.name not in counted for each in unit.profiles):
        return False
    return sum(each.models for each in unit.profiles if _type(each) or each in engines) == unit.models


def guesses(units: Sequence[ListedUnit]) -> Iterator[Phrase]:
    if unknown := [unit.name for unit in units if not _is_described(unit)]:
        yield _(
            "The list does not say what kind of units these have: {names}. Check their units, and mark war"
            " engines and armoured vehicles yourself.",
            names=list(dict.fromkeys(unknown)),
        )
    for unit in units:
        engines = _war_engines(unit)
        if not all(map(_damage_capacity, engines)):
            yield _(
                "{formation}: no damage capacity is given, so a war engine counts 1.", formation=unit.name
            )
        if engines and not _is_all_war_engines(unit):
            yield _(
                "{formation} has war engines among other units. Their damage capacity is counted, but it is"
                " not marked as a war engine.",
                formation=unit.name,
            )
        if unit.models == 1 and not engines and _is_described(unit):
            yield _("{formation} is read as a single unit. Check that.", formation=unit.name)
        if characters := [each.name for each in unit.profiles if _CHARACTER.match(_type(each))]:
            yield _(
                "{formation}: a character is not counted as a unit ({names}).",
                formation=unit.name,
                names=list(dict.fromkeys(characters)),
            )
        if unit.models == 2 and any(_PAIR.search(each) for each in (unit.entry, *unit.parts)):
            yield _("{formation}: a pair is counted as two.", formation=unit.name)
