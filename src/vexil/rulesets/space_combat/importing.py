"""Ships from a spreadsheet or a forum post."""

from __future__ import annotations

from functools import partial

from vexil.kernel import Importer, Shorthand

from .armament import read_weapons
from .pasting import read_post
from .setup import Profile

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
        "weapons": "arme, armes, arma, armi",
        "weapons.category": "catégorie, categoria",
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
        Shorthand("weapons, armament, armes, armement, armi, armamento", read_weapons),
        Shorthand("ALe, light weapons, armes légères, armi leggere", partial(read_weapons, category="ALe")),
        Shorthand("ALo, heavy weapons, armes lourdes, armi pesanti", partial(read_weapons, category="ALo")),
        Shorthand("PA, missiles, projectiles autonomes, missili", partial(read_weapons, category="PA")),
    ],
    from_post=read_post,
)
