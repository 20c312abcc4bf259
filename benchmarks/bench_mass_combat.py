"""Time and memory of a mass battle's day, by the number of units.

Run: python -m benchmarks.bench_mass_combat
The loss table costs each strike one man, so that every unit fights all ten hours.
"""

import time
import tracemalloc
from datetime import UTC, datetime
from random import Random

from vexil.kernel import REFEREE, Command, Game
from vexil.rulesets.mass_combat import RULESET, playtest

NOW = datetime(2026, 3, 1, tzinfo=UTC)
ONE_MAN = {"die": 100, "totals": [], "gaps": [], "men": [[1]]}


def play_day(units):
    rng = Random(units)
    armies = [
        {"name": side, "units": [playtest.unit(rng, f"{side} {n}") | {"men": 100} for n in range(count)]}
        for side, count in (("Crown", units * 3 // 5), ("Rebels", units * 2 // 5))
    ]
    game = Game.open(RULESET, {"armies": armies}, options={"loss_table": ONE_MAN}, at=NOW, secret=b"bench")
    for _hour in range(10):
        game.prompts(REFEREE)
        game.give(Command(REFEREE, "play_hour", NOW))
        game.view()
    assert game.view()["status"] == "night"


def seconds(units):
    start = time.process_time()
    play_day(units)
    return time.process_time() - start


if __name__ == "__main__":
    print("units  ms a day  µs a unit and hour  peak MB")
    for units in (50, 125, 250, 500, 1000):
        best = min(seconds(units) for _run in range(5))
        tracemalloc.start()
        play_day(units)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{units:5}  {best * 1e3:8.0f}  {best * 1e5 / units:18.0f}  {peak / 1e6:7.1f}")
