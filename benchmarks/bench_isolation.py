"""One visitor repeats a heavy request on eight connections, while a player gives orders in another game."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from io import BytesIO
from itertools import count
from json import dumps
from pathlib import Path
from statistics import quantiles
from threading import Thread
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from tests.site import free_port

from .club import duel, open_scratch_club

CONNECTIONS, TARGET = 8, 3
QUIET_SECONDS, WARMING_SECONDS, LOADED_SECONDS, PAUSE_SECONDS = 0.7, 1.5, 6, 0.03
_CSRF = "a" * 32

# A method, a path, a body and headers.
Request = tuple[str, str, bytes | None, dict[str, str]]


def upload(path: str, field: str, content: bytes, headers: dict[str, str]) -> Request:
    start = f'--cut\r\nContent-Disposition: form-data; name="{field}"; filename="file"\r\n\r\n'.encode()
    form = {"Content-Type": "multipart/form-data; boundary=cut", "X-CSRFToken": _CSRF}
    return (
        "POST",
        path,
        start + content + b"\r\n--cut--\r\n",
        {"Cookie": f"vexil_csrf={_CSRF}"} | headers | form,
    )


def heavy_requests() -> dict[str, Callable[[int], Request]]:
    """By kind, the nth request. Those that could be answered from a cache differ each time."""
    from tests.club import client_of, member, ship, stored_game
    from vexil import catalogue
    from vexil.club.games import demos
    from vexil.club.models import StoredGame
    from vexil.club.people import accounts

    city, space = (demos.restart(catalogue.ruleset(name)) for name in ("city-campaign", "space-combat"))
    StoredGame.objects.filter(demo=True).update(demo=False, public=True)
    missiles = [{"category": "missile", "count": 50, "force": 1}]
    ships = [ship(f"{who}{n}", who, who, weapons=missiles) for who in ("eve", "max") for n in range(500)]
    battle = stored_game({"location": "Gate", "ships": ships}, reinforcement_minutes=0).pk
    token = {"Authorization": f"Bearer {accounts.issue_token(member('eve'), 'bench')}"}
    session = {
        "Cookie": f"vexil_csrf={_CSRF}; vexil_session={client_of('eve').cookies['vexil_session'].value}"
    }
    with ZipFile(bomb := BytesIO(), "w", ZIP_DEFLATED) as zipped:
        zipped.writestr("a.ros", b"<roster><rules>" + b"<rule/>" * 390_000 + b"</rules></roster>")
    Image.new("RGB", (5000, 5000)).save(picture := BytesIO(), "PNG")
    blank_log = upload("/verify", "log", b" \n" * 31_500_000, {})
    return {
        "`map.png` at each entry": lambda n: (
            "GET",
            f"/games/{city.pk}/map.png?at={n % city.head + 1}",
            None,
            {},
        ),
        "an army list of 390,000 tags": lambda _n: upload("/army-list", "file", bomb.getvalue(), {}),
        "63 MB of blank lines to verify": lambda _n: blank_log,
        "a photo of 25 million pixels": lambda n: upload(
            f"/api/v1/games/{battle}/photos", "file", picture.getvalue() + str(n).encode(), token
        ),
        "a map of 390,000 values": lambda _n: upload("/maps", "file", b"- []\n" * 390_000, session),
        "odds of a million trials": lambda n: ("GET", f"/games/{space.pk}/odds?trials={10**6 - n}", None, {}),
        "suggestions for 500 ships": lambda _n: ("GET", f"/api/v1/games/{battle}/suggestions", None, token),
        "their compact prompts": lambda _n: ("GET", f"/api/v1/games/{battle}?compact=true", None, token),
        "their page": lambda _n: ("GET", f"/games/{battle}", None, session),
        "their orders": lambda n: (
            "POST",
            f"/api/v1/games/{battle}/orders",
            dumps({"do": "fire", "fields": {"ship": f"eve{n % 500}"}}).encode(),
            token,
        ),
    }


def send(connection: HTTPConnection, request: Request) -> int:
    connection.request(*request)
    with connection.getresponse() as response:
        response.read()
        return response.status


@contextmanager
def serving(folder: str) -> Iterator[int]:
    """A new server for each kind, so that none inherits the work of the last. It gives its port."""
    port = free_port()
    command = [sys.executable, "-m", "vexil", "serve", "--data", folder, "--port", str(port)]
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True)
    try:
        while server.poll() is None:
            with suppress(OSError):
                send(HTTPConnection("127.0.0.1", port), ("GET", "/healthz", None, {}))
                break
            time.sleep(0.05)
        yield port
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def play(port: int, order: Request, seconds: float) -> list[float]:
    connection, waits, until = HTTPConnection("127.0.0.1", port, timeout=30), [], time.monotonic() + seconds
    while time.monotonic() < until or len(waits) < 2:
        started = time.perf_counter()
        assert send(connection, order) == 200
        waits.append(time.perf_counter() - started)
        time.sleep(PAUSE_SECONDS)
    return waits


def repeat(port: int, nth: Callable[[int], Request], numbers: Iterator[int], answers: Counter[int]) -> None:
    """Until the server is gone."""
    connection = HTTPConnection("127.0.0.1", port)
    with suppress(OSError, HTTPException):
        for number in numbers:
            answers[send(connection, nth(number))] += 1


def p95(waits: list[float]) -> float:
    return quantiles(waits, n=20, method="inclusive")[-1] * 1000


def main() -> None:
    quiet: list[float] = []
    loaded = {}
    with tempfile.TemporaryDirectory() as folder:
        open_scratch_club(Path(folder))
        row, tokens = duel("ana", "bob")
        fire = dumps({"do": "fire", "fields": {"ship": "ana", "light": "bob"}}).encode()
        order = "POST", f"/api/v1/games/{row.pk}/orders", fire, {"Authorization": f"Bearer {tokens['ana']}"}
        for kind, nth in heavy_requests().items():
            if sys.argv[1:] and not any(word in kind for word in sys.argv[1:]):
                continue
            with serving(folder) as port:
                play(port, order, 0)
                quiet += play(port, order, QUIET_SECONDS)
                numbers, answers = count(), Counter[int]()
                for _connection in range(CONNECTIONS):
                    Thread(target=repeat, args=(port, nth, numbers, answers), daemon=True).start()
                time.sleep(WARMING_SECONDS)
                loaded[kind] = p95(play(port, order, LOADED_SECONDS)), dict(answers)
    print(f"Quiet, the player's p95 is {p95(quiet):.1f} ms. The target is {TARGET}×.\n")
    print("| the visitor repeats | their answers, by status | the player's p95 | ratio |\n|---|---|---|---|")
    for kind, (wait, statuses) in loaded.items():
        print(f"| {kind} | {statuses} | {wait:.1f} ms | {wait / p95(quiet):.1f}× |")


if __name__ == "__main__":
    main()
