"""The computer against the default orders of S14, in mirrored mixed fleets, through the referee."""

from datetime import UTC, datetime
from random import Random

from vexil import catalogue
from vexil.kernel import Command, Game
from vexil.tabletop.monte_carlo import share

GAMES = 400
START = datetime(2026, 3, 1, tzinfo=UTC)
# Shield, hull, agility, cost and weapon lines.
HULLS = {"fighter": (1, 7, 5, 200, 1), "escort": (2, 14, 4, 450, 2), "cruiser": (4, 26, 2, 1100, 3)}


def fleet(rng):
    ships = []
    for kind in rng.choices(list(HULLS), k=rng.randint(3, 6)):
        shield, hull, agility, cost, lines = HULLS[kind]
        weapons = [
            {
                "category": category,
                "count": rng.randint(1, 4),
                "force": rng.randint(1, 5),
                "ion": rng.random() < 0.15,
            }
            | ({"ammo": rng.choice([None, 4, 8])} if category == "missile" else {})
            for category in rng.sample(["light", "heavy", "missile"], lines)
        ]
        profile = {"shield": shield, "hull": hull + rng.randint(-3, 3), "agility": agility, "cost": cost}
        ships.append(profile | {"type": kind, "class": "Mixed", "weapons": weapons})
    return ships


def winner(seed):
    ruleset, ships = catalogue.ruleset("space-combat"), fleet(Random(seed))
    mirrored = [
        ship | {"name": f"{side} {n}", "side": side, "player": side}
        for side in ("computer", "default")[:: 1 if seed % 2 else -1]
        for n, ship in enumerate(ships)
    ]
    game = Game.open(ruleset, {"location": "Mirror", "ships": mirrored}, at=START, secret=b"%d" % seed)
    while not game.status().over:
        for order in list(catalogue.odds(ruleset).suggest(game.scene("computer"))):
            game.give(Command("computer", order.do, START, order.fields))
        game.give(Command("referee", "resolve", START))
    return game.view()["winner"]


def results(games):
    winners = [winner(seed) for seed in range(games)]
    return [winners.count(side) for side in ("computer", "default", None)]


def main():
    won, lost, drawn = results(GAMES)
    rate = share(won, won + lost)
    low, high = rate.interval
    print(
        f"Computer against the default orders, {GAMES} mirrored fleets: {won} won, {lost} lost, {drawn} drawn"
    )
    print(f"  {rate.value:.1%} of decided games (95%: {low:.1%} to {high:.1%}; target 60%)")


if __name__ == "__main__":
    main()
