"""Small club campaigns, written as a club would write them."""

from tests.play import give, open_game
from vexil.formats.reading.documents import read_document

FORCES = (
    "[{name: Red, player: ana, units: [{name: Axe}, {name: Bow}]}, {name: Blue, player: bob, units: [Cat]}]"
)
USUAL = """
values: {campaign: {total: {}, log: {type: list}}, force: {gold: {start: 10}}, unit: {xp: {}}}
phases: [{name: Play, battles: [report, challenge]}]
standings: [force.gold]
"""


def data(text):
    return read_document(text.encode()).data


def rules(text=""):
    """The usual rules, with these sections in place of theirs."""
    return data(USUAL) | (data(text) or {})


def campaign(text="", forces=FORCES, places="[{name: Mill, borders: [Ford]}, {name: Ford}]"):
    """`forces` is YAML, or a number of them."""
    many = isinstance(forces, int)
    forces = [{"name": f"F{n}", "player": f"p{n}"} for n in range(forces)] if many else data(forces)
    return open_game("club-campaign", {"rules": rules(text), "forces": forces, "places": data(places)})


def run(game, steps, **keys):
    return give(game, "referee", "intervene", steps=data(steps), reason="A test", **keys)


def seen(game, path):
    value = game.view()
    for step in path.split("."):
        value = value[step]
    return value
