"""Ships from a spreadsheet or a forum post."""

from __future__ import annotations

from functools import partial
from typing import Any

from vexil.kernel import Importer, Loaded, Shorthand

from .models import Profile


# Both readers are imported when first used: their patterns are slow to compile, and few commands need them.
def _read_weapons(cell: str, category: str = "") -> dict[str, Any]:
    from .armament import read_weapons

    return read_weapons(cell, category)


def _read_post(post: str) -> Loaded:
    from .pasting import read_post

    return read_post(post)


SHIPS = Importer(
    Profile,
    examples=[
        {
            "name": "Lance",
            "type": "escort",
            "class": "Cobra",
            "shield": 1,
            "hull": 6,
            "agility": 3,
            "cost": 400,
            "weapons": [
                {"category": "light", "count": 3, "force": 2},
                {"category": "missile", "count": 2, "force": 6, "ammo": 4, "versus": {"cruiser": 1.5}},
            ],
        },
        {
            "name": "Fang",
            "type": "cruiser",
            "class": "Slaughter",
            "shield": 4,
            "hull": 20,
            "agility": 2,
            "cost": 1200,
            "weapons": [{"category": "heavy", "count": 2, "force": 5, "ion": True}],
        },
    ],
    headings={
        "name": "vaisseau, nom du vaisseau, nave, nome della nave",
        "type": "tipo",
        "class": "classe",
        "shield": "shields, bouclier, boucliers, scudo, scudi",
        "hull": "structure, points de structure, coque, scafo, struttura, punti struttura",
        "agility": "agilité, agilità",
        "cost": "price, credits, coût, prix, valeur, costo, prezzo, crediti",
        "shield_stops_missiles": "bouclier anti-missiles, scudo antimissile",
        "weapons": "weapon, arme, armes, arma, armi",
        "weapons.category": "type, catégorie, categoria, tipo",
        "weapons.count": "number, quantity, nombre, quantité, numero, quantità",
        "weapons.force": "F, puissance, forza",
        "weapons.ion": "ions, ionique, ionica, ioni",
        "weapons.ammo": "stock, munitions, munizioni, scorta",
        "weapons.shielded": "arrêté par les boucliers, fermato dagli scudi",
        "weapons.versus": "efficacité, contre, efficacia, contro",
    },
    values={
        "weapons.category": {
            "light": "ALe, léger, légère, légères, arme légère, armes légères, leggera, leggere, leggero",
            "heavy": "ALo, lourd, lourde, lourdes, arme lourde, armes lourdes, pesante, pesanti",
            "missile": "PA, missiles, projectile autonome, projectiles autonomes, missili",
        }
    },
    shorthands=[
        Shorthand("weapons, armament, armes, armement, armi, armamento", _read_weapons),
        Shorthand("ALe, light weapons, armes légères, armi leggere", partial(_read_weapons, category="ALe")),
        Shorthand("ALo, heavy weapons, armes lourdes, armi pesanti", partial(_read_weapons, category="ALo")),
        Shorthand("PA, missiles, projectiles autonomes, missili", partial(_read_weapons, category="PA")),
    ],
    from_post=_read_post,
)
