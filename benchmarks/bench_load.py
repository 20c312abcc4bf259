"""Fifty players in 25 games give orders as fast as the server takes them, against a bare Django view."""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles

from tests.site import free_port

from .club import duel, open_scratch_club

GAMES = 25
# The two servers take turns, so that a machine whose speed wanders treats both alike.
TURNS = 10
SECONDS = 2


def request(path: str, token: str, body: object) -> bytes:
    content = json.dumps(body)
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
    return f"{head}Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode()


async def player(port: int, sent: bytes, until: float, waits: list[float]) -> int:
    """Raw HTTP, since a full client would take as much of the machine as the server. Returns the errors."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    errors = 0
    while (started := time.perf_counter()) < until:
        writer.write(sent)
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
        await (reader.readexactly(int(length[1])) if length else reader.readuntil(b"0\r\n\r\n"))
        waits.append(time.perf_counter() - started)
        errors += not head.startswith(b"HTTP/1.1 200")
    writer.close()
    return errors


async def play(port: int, requests: list[bytes], waits: list[float]) -> int:
    until = time.perf_counter() + SECONDS
    return sum(await asyncio.gather(*(player(port, each, until, waits) for each in requests)))


def megabytes(parent: int) -> float:
    """The resident memory of a server and its workers, with what they share counted in each."""
    table = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,rss="], capture_output=True, text=True, check=True)
    rows = [[int(cell) for cell in line.split()] for line in table.stdout.splitlines()]
    return sum(rss for pid, ppid, rss in rows if parent in (pid, ppid)) / 1024


@dataclass
class Contender:
    name: str
    port: int
    requests: list[bytes]
    pid: int
    seconds: float = 0
    errors: int = 0
    waits: list[float] = field(default_factory=list)

    def take_turn(self) -> None:
        started = time.perf_counter()
        self.errors += asyncio.run(play(self.port, self.requests, self.waits))
        self.seconds += time.perf_counter() - started

    def report(self) -> float:
        rate, memory = len(self.waits) / self.seconds, megabytes(self.pid)
        p95, p99 = (quantiles(self.waits, n=100)[cut - 1] * 1000 for cut in (95, 99))
        waited = f"p95 {p95:.0f} ms, p99 {p99:.0f} ms"
        print(f"{self.name}: {rate:.0f}/s, {self.errors} errors, {waited}, {memory:.0f} MB")
        return rate


@contextmanager
def serving(name: str, command: list[str], requests: list[bytes]) -> Iterator[Contender]:
    """The command is given its port last."""
    port = free_port()
    server = subprocess.Popen([sys.executable, "-m", *command, str(port)], stdout=subprocess.DEVNULL)
    try:
        for _try in range(300):
            try:
                urllib.request.urlopen(f"http://127.0.0.1:{port}/healthz").close()
                break
            except OSError:
                time.sleep(0.1)
        yield Contender(name, port, requests, server.pid)
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        open_scratch_club(Path(folder))
        orders = []
        for number in range(GAMES):
            names = (f"ana{number}", f"bob{number}")
            row, tokens = duel(*names)
            for own, enemy in (names, names[::-1]):
                order = {"do": "fire", "fields": {"ship": own, "light": enemy}, "say": "Open fire!"}
                orders.append(request(f"/api/v1/games/{row.pk}/orders", tokens[own], order))
        os.environ.pop("DJANGO_SETTINGS_MODULE")
        with (
            serving("Vexil", ["vexil", "serve", "--data", folder, "--port"], orders) as vexil,
            serving(
                "bare Django", ["benchmarks.bare_django"], [request("/", "", order)] * len(orders)
            ) as bare,
        ):
            for contender in [vexil, bare] * TURNS:
                contender.take_turn()
            ours, theirs = vexil.report(), bare.report()
    print(f"Vexil takes 1/{theirs / ours:.1f} of the bare rate (target 1/6)")


if __name__ == "__main__":
    main()
