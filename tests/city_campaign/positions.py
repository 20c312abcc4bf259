"""Campaigns in a few lines. An army is named for its faction, and its player has that name in lower case."""

from tests.play import give, open_game, refused

FACTIONS = {
    "Cadians": "cadian-90th",
    "Guard": "imperial-guard",
    "Sisters": "sisters",
    "Fleet": "salutis-fleet",
    "Marines": "space-marines",
    "Legion": "chaos-marines",
    "Cult": "renegades",
    "Kabal": "dark-eldar",
    "Orks": "orks",
    "Tau": "tau",
}
# Ten victory points each, to any army.
TEN = "laboratorium commissariat arsenal"
OTHER_TEN = "courthouse memorial-gardens chaplains-quay administratorum"


def army(name, holds=None, **more):
    entrant = {"name": name, "player": name.lower(), "faction": FACTIONS.get(name, name), **more}
    return entrant if holds is None else entrant | {"holds": holds.split()}


def campaign(borders="", colonists="palace", options=None, setup=None, **holds):
    """`borders` is such as "a:b b:c"."""
    opening = {
        "armies": [army(name, sectors) for name, sectors in holds.items()],
        "borders": [pair.split(":") for pair in borders.split()],
        "colonists": colonists.split(),
    }
    return open_game("city-campaign", opening | (setup or {}), **(options or {}))


def order(game, name, do, sector=None, **fields):
    """Given by the army's own player."""
    return give(game, name.lower(), do, army=name, **({"sector": sector} if sector else {}), **fields)


def rule(game, name, do, sector=None, **fields):
    """The rule under which that order is refused."""
    return refused(game, name.lower(), do, army=name, **({"sector": sector} if sector else {}), **fields).rule


def wait_for(game, name):
    while (turn := game.view()["turn"]) != name:
        give(game, "referee", "pass", army=turn)


def advance(game, name, sector):
    wait_for(game, name)
    order(game, name, "advance", sector)


def settle(game, sector, winner):
    give(game, "referee", "report", sector=sector, winner=winner)


def see(game, path, seat="referee"):
    value = game.view(seat)
    for step in path.split("."):
        value = value.get(step) if value is not None else None
    return value


def pins(game, sector):
    return see(game, f"sectors.{sector}.pins")


def points(game, name):
    return see(game, f"armies.{name}.points")


def effects(game, sector, name):
    return set(see(game, f"battles.{sector}.armies.{name}.effects"))
