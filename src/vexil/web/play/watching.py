"""Keeps an open page's request waiting until its game changes. One query looks out for all such pages.

A page is given an address that signs all that its reader's view of the game depends on. While those
facts hold, a request there waits, then gets 204. In every other case it gets 205, and the page asks in
the ordinary way. So somebody who has lost access learns neither of moves nor that the game exists.
"""

from __future__ import annotations

import hmac
import re
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from select import select
from socket import socket
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from vexil.club.games.permissions import GameAccess
from vexil.club.models import Member, Seat, StoredGame
from vexil.club.people.sessions import stored_key

# Each holds a thread. Any more are told to ask in the ordinary way.
MOST_WAITING = 300
# Shorter than the patience of the usual proxies.
WAIT_SECONDS = 25
# The database is asked, since another server may have taken the move.
LOOK_SECONDS = 0.5

_PREFIX = "/watch/"
_ADDRESS = re.compile(_PREFIX + r"([\w-]{1,16})/(\d{1,9})/([0-9a-f]{24})", re.ASCII)
_SESSION = re.compile(rf"(?:^|[;,] *){settings.SESSION_COOKIE_NAME}=(\w+)", re.ASCII)
_FACTS = f"""
    WITH reader (game_id, member_id, session_key) AS (VALUES {{readers}})
    SELECT r.game_id, r.member_id, r.session_key,
        g.revision, g.public, m.password, m.session_nonce, m.suspended,
        (SELECT COUNT(*) FROM {Seat._meta.db_table} WHERE game_id = g.id AND member_id = m.id),
        (SELECT COUNT(*) FROM {Session._meta.db_table} WHERE session_key = r.session_key)
    FROM reader r JOIN {StoredGame._meta.db_table} g ON g.id = r.game_id
    LEFT JOIN {Member._meta.db_table} m ON m.id = r.member_id
"""


class _Reader(NamedTuple):
    game_id: str
    # 0 and blank for a visitor.
    member_id: int
    session_key: str


def watch_address(request: HttpRequest, access: GameAccess) -> str:
    reader = _Reader(access.row.pk, access.member.pk if access.member else 0, _session_key(request.META))
    # The game may have moved on while its page was drawn.
    _latest, *others = _facts([reader]).get(reader, [None])
    signature = _signature(reader, [access.row.revision, *others])
    return f"{_PREFIX}{reader.game_id}/{reader.member_id}/{signature}"


def if_unchanged(request: HttpRequest, access: GameAccess) -> HttpResponse | None:
    """The ordinary answer to a page that is up to date, with the address at which it can wait."""
    if request.headers.get("Vexil-Revision") != str(access.row.revision):
        return None
    return HttpResponse(status=204, headers={"Vexil-Watch": watch_address(request, access)})


@dataclass(eq=False)
class _Waiter:
    reader: _Reader
    signature: str
    until: float
    # Those that were last found to match the signature.
    facts: list[Any] | None = None
    unchanged: bool = False
    answered: threading.Event = field(default_factory=threading.Event)


class Lookout:
    """A WSGI application that answers watching pages, and passes every other request to `site`."""

    def __init__(self, site: WSGIApplication) -> None:
        self._site = site
        self._room = threading.Semaphore(MOST_WAITING)
        self.waiting: set[_Waiter] = set()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ["PATH_INFO"].startswith(_PREFIX):
            return self._site(environ, start_response)
        status = "204 No Content" if self._stays_unchanged(environ) else "205 Reset Content"
        start_response(status, [("Cache-Control", "no-store")])
        return []

    def _stays_unchanged(self, environ: WSGIEnvironment) -> bool:
        asked = _ADDRESS.fullmatch(environ["PATH_INFO"])
        if not asked or not self._room.acquire(blocking=False):
            return False
        patience = WAIT_SECONDS if environ.get("QUERY_STRING") == "wait" else 0
        reader = _Reader(asked[1], int(asked[2]), _session_key(environ))
        self.waiting.add(waiter := _Waiter(reader, asked[3], time.monotonic() + patience))
        waiter.answered.wait(patience + 4 * LOOK_SECONDS)
        self.waiting.discard(waiter)
        self._room.release()
        return waiter.unchanged

    def keep_looking(self, stop_signal: socket) -> None:
        """Polls for changes until a signal comes.

        It then answers every request at once, so the server can stop.
        """
        while not select([stop_signal], [], [], LOOK_SECONDS)[0]:
            self.look()
        while True:
            for waiter in self.waiting.copy():
                waiter.answered.set()
            time.sleep(LOOK_SECONDS / 10)

    def look(self) -> None:
        """Answers those for whom something has changed, and those who have waited long enough."""
        waiting, now = self.waiting.copy(), time.monotonic()
        try:
            found = _facts([waiter.reader for waiter in waiting]) if waiting else {}
        except Error:
            # The next query connects again.
            connection.close()
            found = {}
        for waiter in waiting:
            facts = found.get(waiter.reader)
            holds = facts is not None and (
                facts == waiter.facts
                or hmac.compare_digest(waiter.signature, _signature(waiter.reader, facts))
            )
            waiter.facts = facts if holds else None
            if not holds or now >= waiter.until:
                waiter.unchanged = holds
                waiter.answered.set()


def _session_key(environ: WSGIEnvironment) -> str:
    cookie = _SESSION.search(environ.get("HTTP_COOKIE", ""))
    return stored_key(cookie[1]) if cookie else ""


def _facts(readers: Sequence[_Reader]) -> dict[tuple[Any, ...], list[Any]]:
    """By reader, what their view depends on, the game's revision first.

    A missing game's reader is left out.
    """
    with connection.cursor() as cursor:
        query = _FACTS.format(readers=", ".join(["(%s, %s, %s)"] * len(readers)))
        cursor.execute(query, [value for reader in readers for value in reader])
        return {row[:3]: list(row[3:]) for row in cursor.fetchall()}


def _signature(reader: _Reader, facts: list[Any]) -> str:
    signed = repr(["vexil.watch", *reader, *facts])
    return hmac.digest(settings.SECRET_KEY.encode(), signed.encode(), "sha256").hex()[:24]
