"""A small club campaign with secret values, sight, hidden rolls and sealed acts, for tests of the server."""

from tests.club import order, stored_game
from tests.club_campaign.campaigns import data
from tests.play import SECRET
from vexil.club.games import drafts
from vexil.club.models import StoredGame

RULES = """
rounds: 3
sight: force.units.place
values: {force: {gold: {secret: yes}, fame: {}}, unit: {xp: {}}}
phases: [{name: Marches, orders: sealed, actions: [go]}, {name: Camp, actions: [loot]}]
actions:
  go: {asks: {who: {type: unit}, goal: {type: place}}, do: [{set: who.place, to: goal}]}
  loot: {asks: {greed: {most: 5}}, do: [{add: 'sum(dice(greed, 6))', to: force.gold}]}
standings: [force.fame]
awards: {Richest: force.gold}
"""


def setup(lair="P4", gold=10, guards=("Cat",)):
    """Ana and Cy are the Reds. The arguments are Bob's secrets."""
    places = [{"name": f"P{n}", "borders": [f"P{n + 1}"] if n < 6 else []} for n in range(1, 7)]
    forces = [
        {"name": "Red", "player": "ana", "units": [{"name": "Axe", "place": "P1"}]},
        {
            "name": "Blue",
            "player": "bob",
            "gold": gold,
            "units": [{"name": n, "place": lair} for n in guards],
        },
        {"name": "Pink", "player": "cy", "team": "Red", "units": [{"name": "Owl", "place": "P2"}]},
    ]
    return {"rules": data(RULES), "places": places, "forces": forces}


def foggy_campaign(goal="P5", greed=1, say="Onwards", **secrets):
    """In its second round: Bob has marched and looted, and has sealed another march."""
    row = stored_game(setup(**secrets), "club-campaign", public=True, publish=False)
    StoredGame.objects.filter(pk=row.pk).update(dice_secret=SECRET)
    drafts.publish(row.pk)
    act(row, "bob", "go", say=say, who="Cat", goal=goal)
    order(row, "referee", "end_phase")
    act(row, "bob", "loot", say=say, greed=greed)
    act(row, "ana", "loot", greed=2)
    order(row, "referee", "end_phase")
    act(row, "bob", "go", who="Cat", goal=secrets.get("lair", "P4"))
    return StoredGame.objects.get(pk=row.pk)


def act(row, seat, action, say=None, **answers):
    force = {"ana": "Red", "bob": "Blue", "cy": "Pink"}[seat]
    order(row, seat, "act", say=say, force=force, action=action, **{"with": answers})
