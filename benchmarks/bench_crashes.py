"""Kills a server with SIGKILL while its players order, again and again, then audits every game.

Each server is `vexil serve` in a fork of this process, which has already imported everything, so that a
restart costs little. An order that got no answer is sent again to the next server, under the same key.
"""

import argparse
import http.client
import json
import os
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from threading import Event

from tests.postgres import Cluster
from tests.site import free_port
from vexil.cli import app
from vexil.cli.data import open_club

GAMES = 3
LONGEST_LIFE_SECONDS = 0.3


@dataclass
class Player:
    game: str
    token: str
    order: dict
    # Each order's role-play text is its own, and is also its key.
    acknowledged: dict = field(default_factory=dict)
    unanswered: str | None = None
    # Orders that were on their way when a server was killed.
    cut_off: int = 0

    def send(self, port):
        marker = self.unanswered = self.unanswered or os.urandom(8).hex()
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        body = json.dumps(self.order | {"say": marker, "key": marker})
        try:
            connection.request("POST", f"/api/v1/games/{self.game}/orders", body, headers)
            response = connection.getresponse()
            answer = response.read()
        finally:
            connection.close()
        assert response.status == 200, answer
        passage = json.loads(answer)
        self.acknowledged[marker], self.unanswered = (passage["entry"], passage["receipt"]), None

    def play(self, port, served, killed):
        while not killed.is_set():
            try:
                self.send(port)
                served.set()
            except ConnectionRefusedError:
                time.sleep(0.02)
            except (OSError, http.client.HTTPException):
                self.cut_off += 1


def seat_players():
    """In each game two players seal orders, while the referee and the clock resolve rounds."""
    from tests.club import member, ship, stored_game
    from vexil.club.people import accounts

    ships = [ship("Lance", "ana", "empire", hull=10**6), ship("Fang", "bob", "chaos", hull=10**6)]
    orders = {
        "ana": {"do": "fire", "fields": {"ship": "Lance", "light": "Fang"}},
        "bob": {"do": "fire", "fields": {"ship": "Fang", "light": "Lance"}},
        "marshal": {"do": "resolve"},
    }
    tokens = {name: accounts.issue_token(member(name), "crashes") for name in orders}
    setup = {"location": "Gate", "ships": ships}
    rows = [stored_game(setup, reinforcement_minutes=0, max_rounds=100_000) for _game in range(GAMES)]
    return [Player(row.pk, tokens[name], order) for row in rows for name, order in orders.items()]


def warm_up(players):
    """Builds, once, the schemas that each server would build for its first orders."""
    from django.test import Client

    for each in players[:3]:
        client = Client(headers={"Authorization": f"Bearer {each.token}"})
        client.post(f"/api/v1/games/{each.game}/orders", each.order, content_type="application/json")


def start(data, port):
    from django.db import connections

    connections.close_all()
    sys.stdout.flush()
    if pid := os.fork():
        return pid
    try:
        os.setsid()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        app(["serve", "--port", str(port), "--data", str(data)])
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


def one_life(data, players, seconds):
    """The server and its worker are killed together, this long after the first order is acknowledged."""
    port, served, killed = free_port(), Event(), Event()
    pid = start(data, port)
    with ThreadPoolExecutor(len(players)) as pool:
        playing = [pool.submit(each.play, port, served, killed) for each in players]
        try:
            started = served.wait(120)
            time.sleep(seconds)
        finally:
            killed.set()
            os.killpg(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
    for each in playing:
        each.result()
    assert started, "the server took no order"


def audit(players):
    from vexil.club.games.storage import load
    from vexil.club.models import StoredGame
    from vexil.kernel import Game
    from vexil.kernel.inputs.refusal import UnreadableLog
    from vexil.kernel.recording.verify import verify

    found = Counter(entries=0, acknowledged=0, cut_off=0, lost=0, twice=0, bad_logs=0, bad_snapshots=0)
    for row in StoredGame.objects.filter(pk__in={each.game for each in players}):
        stored = list(row.entries.order_by("number").values_list("line", "private"))
        places = {}
        for line, private in stored:
            entry = json.loads(line)
            if marker := (json.loads(private) if private else entry).get("say"):
                places.setdefault(marker, []).append((entry["number"], entry["hash"]))
        found["entries"] += len(stored)
        found["twice"] += sum(len(each) > 1 for each in places.values())
        for player in (each for each in players if each.game == row.pk):
            found["acknowledged"] += len(player.acknowledged)
            found["cut_off"] += player.cut_off
            found["lost"] += sum(
                at not in places.get(marker, []) for marker, at in player.acknowledged.items()
            )
        verdict = verify(line for line, _private in stored)
        found["bad_logs"] += bool(verdict.fault) or verdict.entries != row.head
        try:
            game = load(row)
            replayed = Game(game.ruleset, game.log, b"")
            found["bad_snapshots"] += game.position.dump() != replayed.position.dump()
        except UnreadableLog:
            found["bad_snapshots"] += 1
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL cluster")
    arguments, rng = parser.parse_args(), Random(1)
    for name in [name for name in os.environ if name.startswith("VEXIL_") and name != "VEXIL_POSTGRES_BIN"]:
        del os.environ[name]
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="vexil-crashes-")))
        if arguments.postgres:
            cluster = Cluster(fsync=True)
            stack.callback(cluster.close)
            os.environ["VEXIL_DATABASE_URL"] = cluster.url("postgres")
        open_club(data)
        import vexil.web.server  # noqa: F401

        players = seat_players()
        warm_up(players)
        # Nothing here opens the database between two lives: recovering it is the next server's job.
        for _kill in range(arguments.kills):
            one_life(data, players, rng.uniform(0, LONGEST_LIFE_SECONDS))
        found = audit(players)
    print(json.dumps({"kills": arguments.kills, **found}))
    sys.exit(any(found[fault] for fault in ("lost", "twice", "bad_logs", "bad_snapshots")))


if __name__ == "__main__":
    main()
