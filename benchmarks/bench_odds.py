"""The odds against icepool and against the referee, and how they scale. Times are CPU times."""

import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from time import process_time

import icepool

from vexil import catalogue
from vexil.kernel import Command, Effort, Game

START = datetime(2026, 3, 1, tzinfo=UTC)


def best(work, repeats):
    """The least CPU time of several runs, and the last result."""
    times = []
    for _run in range(repeats):
        started = process_time()
        result = work()
        times.append(process_time() - started)
    return min(times), result


def opened(ruleset, setup, seed=0):
    return Game.open(catalogue.ruleset(ruleset), setup, at=START, secret=b"%d" % seed)


def forecast(game, trials=None):
    return catalogue.odds(game.ruleset).forecast(game.scene(None), Effort(trials))


def ships(*profiles):
    fleets = [
        {"name": f"{side} {n}", "player": side, "side": side, "type": kind, "class": kind, "weapons": weapons}
        | dict(zip(("shield", "hull", "agility", "cost"), numbers, strict=True))
        for side in ("empire", "chaos")
        for n, (kind, numbers, weapons) in enumerate(profiles)
    ]
    return {"location": "Bench", "ships": fleets}


def line(category, count, force, **more):
    return {"category": category, "count": count, "force": force, **more}


DUEL = ships(("escort", (4, 20, 3, 400), [line("light", 6, 2)]))
FLEETS = ships(
    (
        "cruiser",
        (4, 26, 2, 1200),
        [line("light", 4, 2), line("heavy", 2, 5, versus={"fighter": 0.5}), line("missile", 2, 4, ammo=6)],
    ),
    ("cruiser", (3, 28, 2, 1100), [line("light", 2, 2), line("heavy", 3, 4), line("missile", 1, 5)]),
    ("escort", (2, 14, 4, 500), [line("light", 3, 3, ion=True)]),
    ("escort", (2, 16, 4, 450), [line("light", 2, 2), line("heavy", 1, 4), line("missile", 2, 3, ammo=5)]),
    ("fighter", (1, 7, 5, 200), [line("light", 2, 2)]),
)
ARMIES = {
    "armies": [
        {
            "name": army,
            "units": [
                {
                    "name": f"{army} {n}",
                    "men": 50 + 10 * ((n * step) % 7),
                    "experience": ("militia", "normal", "veteran", "elite")[n % 4],
                    "initiative": n % 5 - 2,
                    "leader": {"name": "Chief", "command": 2} if n % 2 else None,
                }
                for n in range(10)
            ],
        }
        for army, step in (("Crown", 2), ("Rebels", 3))
    ]
}
BATTLES = {
    "5v5 fleets": ("space-combat", FLEETS, "resolve", 100),
    "10v10 armies": ("mass-combat", ARMIES, "play_day", 50),
}


def icepool_duel():
    """One function of both ships, repeated to its end."""

    def struck(shield, hull, hits):
        return max(shield - hits, 0), max(hull - 2 * max(hits - shield, 0), 0)

    def fight(a_shield, a_hull, b_shield, b_hull, on_a, on_b):
        if a_hull == 0 or b_hull == 0:
            return a_shield, a_hull, b_shield, b_hull
        return *struck(a_shield, a_hull, on_a), *struck(b_shield, b_hull, on_b)

    hits = 6 @ (icepool.d6 >= 4)
    ends = icepool.map(
        lambda state, on_a, on_b: fight(*state, on_a, on_b),
        (4, 20, 4, 20),
        hits,
        hits,
        repeat="inf",
        star=False,
    )
    return float(ends.map(lambda state: state[1] > 0, star=False).probability(True))


def icepool_race():
    """The same duel once a person has seen that it is two separate races to 14 hits. Cut off at round 50."""
    rounds = (6 @ (icepool.d6 >= 4)).time_to_sum(14, max_time=50)
    return float((rounds < rounds).probability(True))


def duel():
    game = opened("space-combat", DUEL)
    ours, found = best(lambda: forecast(game), 30)
    theirs, chance = best(icepool_duel, 3)
    wins = found.outcomes["empire"].value
    assert abs(wins - chance) < 1e-9, f"icepool gives {chance}, and Vexil {wins}"
    print(f"Exact duel: {ours * 1000:.2f} ms, icepool {theirs * 1000:.0f} ms; both give {wins:.6f}")
    print(f"  {theirs / ours:.0f}× (target 100×)")
    reduced, chance = best(icepool_race, 3)
    print(f"  {reduced / ours:.1f}× against icepool on the duel reduced by hand to a race ({chance:.6f})")


def against_the_referee(name):
    ruleset, setup, order, target = BATTLES[name]
    games = [opened(ruleset, setup, seed) for seed in range(101)]
    fresh, trials = games.pop(), 100_000

    def play():
        for game in games:
            while game.view()["status"] == "fighting":
                game.give(Command("referee", order, START))

    slow = best(play, 1)[0] / len(games)
    fast = best(lambda: forecast(fresh, trials), 3)[0] / trials
    usual, found = best(lambda: forecast(fresh), 3)
    print(f"{name}: {1 / fast:,.0f} simulated a second, {1 / slow:,.0f} through the referee")
    print(f"  {slow / fast:,.0f}× (target {target}×)")
    print(f"  the default {found.trials:,} trials: {usual * 1000:.0f} ms")


def scaling(name):
    """In a process of its own, whose peak memory is then the simulation's."""
    run = subprocess.Popen([sys.executable, Path(__file__), name], stdout=subprocess.PIPE, text=True)
    tenth, whole = map(float, run.stdout.read().split())
    peak = os.wait4(run.pid, 0)[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"  a million trials: {whole:.1f} s, {whole / tenth:.1f}× the time of 100,000 (linear is 10×)")
    print(f"  peak memory {peak:.0f} MB (target under 300)")


def main():
    duel()
    for name in BATTLES:
        against_the_referee(name)
        scaling(name)


if __name__ == "__main__":
    if sys.argv[1:]:
        battle = opened(*BATTLES[sys.argv[1]][:2])
        print(best(lambda: forecast(battle, 100_000), 2)[0], best(lambda: forecast(battle, 1_000_000), 1)[0])
    else:
        main()
