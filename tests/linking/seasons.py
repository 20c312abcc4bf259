"""A small season on the server, whose battles are games of their own."""

import yaml

from tests.club import game_of, order, stored_game
from vexil.club.games.links import settling
from vexil.club.models import StoredGame

FLEETS = """
name: A season
values:
  campaign: {bounty_percent: {start: 10}}
  force: {gold: {}, wins: {}}
  unit: {hull: {start: 6}, cost: {start: 400}, damage: {}, weapons: {type: list}}
catalogues: {weapons: {Lance: {category: heavy, force: 9, count: 60}}}
phases: [{name: Play, battles: [challenge]}]
battles:
  played_as: space-combat
  reserves: force.units
  after:
    - {if: battle.result = "win", add: 1, to: force.wins}
    - {add: battle.credits + battle.insurance, to: force.gold}
    - {each: battle.fielded, do: [{set: unit.damage, to: unit.hull_lost}]}
    - {remove: battle.fielded where it.fate = "destroyed"}
standings: [force.wins]
"""
# Sixty dice that hit on 4 or more: the Axe cannot be expected to miss.
FORCES = """
- name: Red
  player: ana
  units: [{name: Axe, place: Mill, damage: 2, weapons: [Lance]}, {name: Bow, place: Ford}]
- {name: Blue, player: bob, units: [{name: Cat, place: Mill}]}
- {name: Green, player: cid, units: [{name: Dog, place: Ford}]}
"""
KINGDOMS = """
name: A war
values: {force: {wins: {}}, unit: {men: {start: 100}}}
phases: [{name: Play, battles: [challenge]}]
battles:
  played_as: mass-combat
  after:
    - {if: battle.result = "win", add: 1, to: force.wins}
    - {each: battle.fielded, do: [{set: unit.men, to: unit.men_left}]}
standings: [force.wins]
"""
LEVIES = """
- {name: Red, player: ana, units: [{name: Levy, place: Mill, men: 900}]}
- {name: Blue, player: bob, units: [{name: Levy, place: Mill}]}
"""


def setup(rules=FLEETS, forces=FORCES):
    places = [{"name": "Mill", "borders": ["Ford"]}, {"name": "Ford"}]
    return {"rules": yaml.safe_load(rules), "forces": yaml.safe_load(forces), "places": places}


def season(rules=FLEETS, forces=FORCES, **options):
    return stored_game(setup(rules, forces), "club-campaign", **options)


def attack(row, by=("ana", "Red"), on=("bob", "Blue"), place="Mill"):
    """The game of the battle, if it has one."""
    order(row, by[0], "challenge", force=by[1], opponent=on[1], place=place)
    number = len(view(row)["battles"])
    order(row, on[0], "accept", battle=number)
    return row.links.exclude(status="dropped").get(key=number).game


def at_war(*rules_and_forces, **options):
    row = season(*rules_and_forces, **options)
    return row, attack(row)


def fight(battle):
    """Up to its validation."""
    order(battle, "referee", "resolve")
    assert game_of(battle).status().over


def validate(battle):
    order(battle, "referee", "validate")
    # Within a test's transaction, nothing is ever committed.
    settling.tick()


def won():
    row, battle = at_war()
    fight(battle)
    validate(battle)
    return row, battle


def view(row):
    return game_of(row).view()


def purses(row):
    return {name: force["gold"] for name, force in view(row)["forces"].items()}


def fresh(row):
    return StoredGame.objects.get(pk=row.pk)


def statuses(row):
    return list(row.links.values_list("status", flat=True))


def rewind(row, to):
    order(row, "referee", "rewind", to=to, reason="A slip")
    settling.tick()


def holders(row):
    return sorted((seat.name, seat.member and seat.member.name) for seat in row.seats.all())


# 10% of the Cat's 400 for Red, and half of it for Blue.
PAID, UNPAID = {"Red": 40, "Blue": 200, "Green": 0}, {"Red": 0, "Blue": 0, "Green": 0}
