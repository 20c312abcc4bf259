"""Formations and armies from a spreadsheet or an army list."""

from __future__ import annotations

from typing import Any

from vexil.kernel import Importer, ListedUnit

from .models import ArmyList, Profile


def _from_roster(unit: ListedUnit) -> dict[str, Any]:
    formation = {"name": unit.name, "points": max(round(unit.points), 0), "units": unit.models}
    return formation | ({"supreme_commander": True} if unit.mentions("supreme commander") else {})


FORMATIONS = Importer(
    Profile,
    examples=[
        {
            "name": "Headquarters",
            "points": 500,
            "units": 20,
            "armoured_vehicles": 7,
            "supreme_commander": True,
        },
        {"name": "Scout Titan", "points": 275, "units": 3, "war_engine": True},
    ],
    headings={
        "name": "formazione, détachement, distaccamento",
        "units": "stands, DC, damage capacity, unités, socles, unità, basette",
        "war_engine": "WE, engin de guerre, macchina da guerra",
        "armoured_vehicles": "armored vehicles, AV, véhicules blindés, blindés, veicoli corazzati, corazzati",
        "supreme_commander": "commandant suprême, comandante supremo",
        "units_left": "unités restantes, unità rimaste",
    },
    from_roster=_from_roster,
)
ARMIES = Importer(
    ArmyList,
    examples=[{"name": "First Army", "formations": FORMATIONS.examples}],
    headings={
        "name": "armée, armata, esercito",
        "airborne": "aéroportée, aviotrasportata",
        "faction": "fazione",
        "territory": "territoire, territorio",
        "formations": "formazione, formazioni",
    },
)
