"""The server's CPU time for 200 open pages in which nothing happens, against that of version 0.1.0.

It takes that version from git, and reads CPU time from Linux's /proc.
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
import tomllib
import urllib.request
from io import BytesIO
from pathlib import Path

from tests.site import Server

RELEASE = "cfc8c18"
PAGES = 200
# Long enough for each page to ask several times in 0.1.0, and to wait once to the end today.
SECONDS_THEN, SECONDS_NOW = 10, 20
IDLE_SECONDS = 4
# Each version makes its own club: 20 private games, and a session for each of their players.
_CLUB = """
import json, pathlib, sys
from benchmarks.club import duel, open_scratch_club
open_scratch_club(pathlib.Path(sys.argv[1]))
from django.test import Client
readers = []
for number in range(20):
    row, _tokens = duel(f"ana{number}", f"bob{number}")
    for seat in row.seats.exclude(name="referee"):
        (client := Client()).force_login(seat.member)
        readers.append([f"/games/{row.pk}", "vexil_session=" + client.cookies["vexil_session"].value])
print(json.dumps(readers))
"""


def unpack_release(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", RELEASE], capture_output=True, check=True).stdout
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder)
    # Its own list of rule sets must hide that of the installed version.
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    points = "".join(f"{name} = {at}\n" for name, at in project["entry-points"]["vexil.rulesets"].items())
    (record := folder / "src" / "vexil-0.1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: vexil\nVersion: 0.1.0\n")
    (record / "entry_points.txt").write_text(f"[vexil.rulesets]\n{points}")
    return folder


def cpu_seconds(parent: int) -> float:
    """Of a server and its workers."""
    children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
    stats = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in (parent, *children)]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def poll_of(server: Server, address: str, cookie: str) -> bytes:
    """The request that this page's script repeats."""
    with urllib.request.urlopen(
        urllib.request.Request(server.url + address, headers={"Cookie": cookie})
    ) as page:
        facts = dict(re.findall(r'data-(revision|watch)="(.*?)"', page.read().decode()))
    if "watch" in facts:
        return f"GET {facts['watch']}?wait HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n".encode()
    revision = f"Vexil-Revision: {facts['revision']}"
    return f"GET {address} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n{revision}\r\n\r\n".encode()


async def keep_open(port: int, polls: list[bytes], interval: float, seconds: float) -> None:
    until = time.monotonic() + seconds

    async def page(number: int) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.sleep(interval * number / PAGES)
        while time.monotonic() < until:
            writer.write(polls[number % len(polls)])
            assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 204")
            await asyncio.sleep(interval)
        writer.close()

    await asyncio.gather(*map(page, range(PAGES)))


def share_of_a_core(source: Path, folder: Path, seconds: float) -> float:
    """Less what the server takes with no page open."""
    folder.mkdir()
    paths = {"PYTHONPATH": str(source / "src")}
    command = [sys.executable, "-c", _CLUB, str(folder / "data")]
    made = subprocess.run(command, cwd=source, env=os.environ | paths, stdout=subprocess.PIPE, check=True)
    script = (source / "src/vexil/web/static/vexil/live.js").read_text()
    interval = int(re.findall(r"POLL_MS = (\d+)", script)[0]) / 1000
    server = Server(folder, env=paths)
    try:
        polls = [poll_of(server, *reader) for reader in json.loads(made.stdout)]
        start, started = cpu_seconds(server.process.pid), time.monotonic()
        asyncio.run(keep_open(server.port, polls, interval, seconds))
        end, elapsed = cpu_seconds(server.process.pid), time.monotonic() - started
        time.sleep(IDLE_SECONDS)
        idle = (cpu_seconds(server.process.pid) - end) / IDLE_SECONDS
    finally:
        server.stop()
    return (end - start) / elapsed - idle


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        then = share_of_a_core(unpack_release(folder / "release"), folder / "then", SECONDS_THEN)
        now = share_of_a_core(Path.cwd(), folder / "now", SECONDS_NOW)
    print(f"{PAGES} open pages: {now:.1%} of a core, against {then:.1%} in 0.1.0")
    print(f"An open page costs 1/{then / now:.0f} of what it did (target 1/20)")


if __name__ == "__main__":
    main()
