"""Units, armies and printed tables from a spreadsheet."""

from __future__ import annotations

from vexil.kernel import Importer

from .models import Profile, Roster
from .tables import LossTable

_WEIGHTS = {
    "light": "léger, légère, légers, légères, leggero, leggera, leggeri, leggere",
    "medium": "moyen, moyenne, moyens, moyennes, intermédiaire, medio, media, medi, medie",
    "heavy": "lourd, lourde, lourds, lourdes, pesante, pesanti",
}
_GRADES = {
    "militia": "milice, milicien, miliciens, milizia, miliziani",
    "normal": "regular, normale, normales, normaux, régulier, réguliers, normali, regolare, regolari",
    "veteran": "veterans, vétéran, vétérans, veterano, veterana, veterani",
    "elite": "élite, élites, d'élite, scelto, scelta, scelti",
}

UNITS = Importer(
    Profile,
    examples=[
        {
            "name": "Knights",
            "men": 50,
            "weapons": "heavy",
            "armour": "heavy",
            "mobility": "mounted",
            "experience": "veteran",
            "initiative": 1,
            "leader": {"name": "Aude", "command": 2},
        },
        {"name": "Levy", "men": 200, "base": 5, "armour": "none", "quality": "poor", "experience": "militia"},
    ],
    headings={
        "name": "unité, nom de l'unité, unità, reparto",
        "men": "strength, size, hommes, effectif, effectifs, nombre, uomini, effettivi",
        "base": "puissance de base, PU, potenza base, potenza di base",
        "weapons": "weapon, arme, armes, armement, arma, armi, armamento",
        "armour": "armor, armure, armures, protection, protezione, armatura, armature",
        "quality": "gear, qualité, qualité de l'équipement, équipement, matériel, qualità, equipaggiamento",
        "experience": "expérience, esperienza",
        "mobility": "mobilité, encombrement, mobilità",
        "morale": "moral, MO",
        "initiative": "init, IN, iniziativa",
        "leader": "chief, chef, chef de guerre, capo, capo di guerra, condottiero, comandante",
        "leader.command": "commandement, comando",
    },
    values={
        "weapons": _WEIGHTS,
        "armour": {
            "none": "no, aucun, aucune, sans, sans armure, nessuna, senza, senza armatura",
            **_WEIGHTS,
        },
        "quality": {
            "poor": "mauvais, mauvaise, mauvaise qualité, médiocre, scarso, scarsa, scadente, cattiva",
            "good": "bon, bonne, bonne qualité, buono, buona",
            "fine": "excellent, excellente, très bon, très bonne, très bonne qualité, "
            "supérieure, ottimo, ottima, eccellente",
        },
        "experience": _GRADES,
        "morale": _GRADES,
        "mobility": {
            "burdened": "encombré, encombrée, encombrés, pesant, encombrement pesant, "
            "ingombrato, ingombrata, ingombrati, carica",
            "normal": "normale, normaux, normali, moyen, moyenne, encombrement moyen",
            "unburdened": "non encombré, non encombrée, non encombrés, nul, encombrement nul, "
            "non ingombrata, libera",
            "mounted": "cavalry, monté, montée, montés, à cheval, cavalerie, montata, montati, a cavallo",
        },
    },
)
ARMIES = Importer(
    Roster,
    examples=[{"name": "The Marches", "strategy": 2, "units": UNITS.examples}],
    headings={"name": "armée, esercito, armata", "strategy": "stratégie, strategia", "units": "unité, unità"},
)
LOSSES = Importer(
    LossTable,
    examples=[{"die": 10, "totals": [4, 8], "gaps": [-50, 51], "men": [[0, 2, 5], [1, 5, 10], [3, 10, 20]]}],
)
