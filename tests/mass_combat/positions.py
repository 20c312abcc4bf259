"""Battles in a line or two. Units are 100 plain men unless a test says otherwise."""

from tests.play import give, open_game

MAUD = {"name": "Maud", "command": 0}


def unit(name, men=100, **fields):
    return {"name": name, "men": men, **fields}


def hero(name="Isolde", unit="Spears", **fields):
    return {"name": name, "player": "cid", "unit": unit, **fields}


def muster(crown=None, rebels=None, characters=()):
    armies = [
        {"name": "Crown", "player": "ana", "units": crown or [unit("Spears")]},
        {"name": "Rebels", "player": "bob", "units": rebels or [unit("Outlaws")]},
    ]
    return {"armies": armies, "characters": list(characters)}


def battle(crown=None, rebels=None, characters=(), **options):
    return open_game("mass-combat", muster(crown, rebels, characters), **options)


def gm(game, do, *dice, **fields):
    """The referee's order, with exactly these dice."""
    return give(game, "referee", do, dice=list(dice), **fields)


def lined_up(game, dice=(5, 5)):
    gm(game, "initiative", *dice)
    gm(game, "auto_engage")
    return game


def put(game, name, **values):
    for key, value in values.items():
        give(game, "referee", "correct", path=f"units.{name}.{key}", value=value, reason="a position")
    return game


def of(game, name):
    return game.view()["units"][name]


def strike(game, name):
    return game.position.state.hour.strikes[name]


def flat(men):
    """A loss table whose every strike costs this many men."""
    return {"die": 100, "totals": [], "gaps": [], "men": [[men]]}


def quiet_hour(game):
    """With `flat(0)`, an hour in which nothing happens."""
    for do in ("initiative", "auto_engage", "fight", "end_turn"):
        give(game, "referee", do)
