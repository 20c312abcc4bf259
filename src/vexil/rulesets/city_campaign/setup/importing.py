"""Units from a spreadsheet or an army list."""

from __future__ import annotations

from typing import Any

from vexil.kernel import Importer, ListedUnit

from .models import Listed


def _from_roster(unit: ListedUnit) -> dict[str, Any]:
    points = max(round(unit.points), 0)
    return {"name": unit.name, "points": points, "models": unit.models} | (
        {"ref": unit.ref} if unit.ref else {}
    )


UNITS = Importer(
    Listed,
    examples=[
        {"name": "First Squad", "points": 110, "models": 10},
        {"name": "Colonel Orsa", "points": 65, "models": 1},
    ],
    headings={
        "name": "unité, unità",
        "models": "figurines, effectif, modelli, miniature",
        "sector": "secteur, settore",
        "battles": "batailles, battaglie",
        "experience": "XP, expérience, esperienza",
        "lost": "perdue, persa, perduta",
    },
    from_roster=_from_roster,
)
