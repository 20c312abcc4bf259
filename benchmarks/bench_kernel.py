"""The kernel on a counter game, log included, against boardgame.io on the same game. It needs Node.js."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from vexil.kernel import Command, Game

from .counter import RULESET

LENGTHS = (1000, 10_000)
# For each length, so that both sides have as long to warm up.
MOVES_IN_ALL = 100_000
START = datetime(2026, 3, 1, tzinfo=UTC)


def ours(moves: int) -> dict[str, float]:
    best = {"moves": float("inf"), "replay": float("inf")}
    for _game in range(MOVES_IN_ALL // moves):
        game = Game.open(RULESET, {}, at=START, secret=b"bench")
        started = time.process_time()
        for _move in range(moves):
            game.give(Command("ana", "increment", START))
        played = time.process_time()
        again = Game(RULESET, game.log, b"bench")
        replayed = time.process_time()
        assert again.view() == {"count": moves}
        best = {
            "moves": min(best["moves"], played - started),
            "replay": min(best["replay"], replayed - played),
        }
    return best


def theirs(modules: Path, moves: int) -> dict[str, float]:
    script = ["node", str(Path(__file__).with_name("counter.js")), str(moves), str(MOVES_IN_ALL // moves)]
    # Outside production it also checks each state for serialisability, and is slower.
    environment = os.environ | {"NODE_PATH": str(modules), "NODE_ENV": "production"}
    return json.loads(subprocess.run(script, env=environment, check=True, capture_output=True).stdout)


def main() -> None:
    if not shutil.which("npm"):
        raise SystemExit("The comparison with boardgame.io needs Node.js and npm.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, "boardgame.io@0.50.2"], check=True)
        for moves in LENGTHS:
            other, vexil = theirs(Path(folder, "node_modules"), moves), ours(moves)
            for job, target in (("moves", 5), ("replay", 10)):
                print(
                    f"{job}, game of {moves}: Vexil {moves / vexil[job]:,.0f}/s, boardgame.io "
                    f"{moves / other[job]:,.0f}/s: {other[job] / vexil[job]:.1f}x (target {target}x)"
                )


if __name__ == "__main__":
    main()
