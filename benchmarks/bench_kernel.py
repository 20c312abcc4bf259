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

MOVES = 2000
GAMES = 8
# The sides take turns, and the best time of each counts, since a shared machine speeds up and slows down.
TURNS = 8
START = datetime(2026, 3, 1, tzinfo=UTC)


def ours(moves: int) -> dict[str, float]:
    best = {"moves": float("inf"), "replay": float("inf")}
    for _game in range(GAMES):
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
    script = ["node", str(Path(__file__).with_name("counter.js")), str(moves), str(GAMES)]
    environment = os.environ | {"NODE_PATH": str(modules), "NODE_ENV": "production"}
    return json.loads(subprocess.run(script, env=environment, check=True, capture_output=True).stdout)


def main() -> None:
    if not shutil.which("npm"):
        raise SystemExit("The comparison with boardgame.io needs Node.js and npm.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, "boardgame.io@0.50.2"], check=True)
        turns = [(ours(MOVES), theirs(Path(folder, "node_modules"), MOVES)) for _turn in range(TURNS)]
    for job, target in (("moves", 5), ("replay", 10)):
        vexil, other = (MOVES / min(times[job] for times in side) for side in zip(*turns, strict=True))
        rates = f"Vexil {vexil:,.0f}/s, boardgame.io {other:,.0f}/s"
        print(f"{job}: {rates}: {vexil / other:.1f}x (target {target}x)")


if __name__ == "__main__":
    main()
