"""Formations, armies and territories from a spreadsheet or an army list."""

from __future__ import annotations

from vexil.kernel import Importer

from .listed_formations import formation_of, guesses
from .models import ArmyList, Profile, TerritoryEntry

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
    from_roster=formation_of,
    roster_guesses=guesses,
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
TERRITORIES = Importer(
    TerritoryEntry,
    examples=[
        {"name": "North Mine", "owner": "Imperium", "borders": ["Old Bridge", "Citadel"]},
        {"name": "Old Bridge", "borders": ["Citadel"]},
        {"name": "Citadel", "owner": "Orks"},
    ],
    headings={
        "name": "region, région, regione",
        "owner": "faction, fazione, held by, controlled by, contrôlé par, controllato da",
        "borders": "neighbours, neighbors, adjacent, adjacent to, voisins, adjacents, vicini, confinanti",
        "fort": "fortification, fortifications, fortificazione, fortificazioni",
        "effects": "effect, bonus, effet, effetto",
        "terrain": "terreno",
    },
)
