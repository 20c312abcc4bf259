"""Battles in a few words. At equal agility a 6 hits and a 1 misses."""

from datetime import timedelta

from tests.play import START, give, open_game

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
WINDOW = START + 30 * MINUTE
DEADLINE = START + 24 * HOUR


def _line(category):
    return lambda count, force, **more: {"category": category, "count": count, "force": force, **more}


light, heavy, missile = _line("light"), _line("heavy"), _line("missile")


def _ship(player, side):
    profile = {"player": player, "side": side, "type": "escort", "class": "Test"}
    profile |= {"shield": 0, "hull": 10, "agility": 3, "cost": 100}
    return lambda name, *weapons, **more: profile | {"name": name, "weapons": list(weapons)} | more


ana, cid = _ship("ana", "empire"), _ship("cid", "empire")
bob, dee = _ship("bob", "chaos"), _ship("dee", "chaos")


def battle(*ships, **options):
    return open_game("space-combat", {"location": "Gate", "ships": list(ships)}, **options)


def duel(**options):
    return battle(ana("A", light(1, 2)), bob("B", light(1, 2)), **options)


def fight(game, dice, **orders):
    """One round, in which a ship that is not named holds fire. One whose order is None gets no order."""
    for name, ship in game.view()["ships"].items():
        if ship["status"] == "flying" and (order := orders.get(name, {})) is not None:
            give(game, ship["player"], "fire", ship=name, **order)
    give(game, "referee", "resolve", dice=dice)
    return game


def state(game, name):
    ship = game.view()["ships"][name]
    return ship["shield"], ship["hull"]


def working(game, name):
    return tuple(game.view()["ships"][name]["working"].values())


def statuses(game):
    return [ship["status"] for ship in game.view()["ships"].values()]


def result(game):
    return game.view()["status"], game.view()["winner"]
