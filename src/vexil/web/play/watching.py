"""Tells an open page that nothing has changed, with one query and none of Django's handling of a request.

A page is given an address that signs all that its reader's view of the game depends on. While those
facts hold, the address answers 204. In every other case it gives one same answer, for good, and the page
asks in the ordinary way. So somebody who has lost access learns neither of moves nor of the game's existence.
"""

from __future__ import annotations

import hmac
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from vexil.club.games.permissions import GameAccess
from vexil.club.models import Member, Seat, StoredGame
from vexil.club.people.sessions import stored_key

_PREFIX = "/watch/"
_ADDRESS = re.compile(_PREFIX + r"([\w-]{1,16})/(\d{1,9})/([0-9a-f]{24})", re.ASCII)
_SESSION = re.compile(rf"(?:^|[;,] *){settings.SESSION_COOKIE_NAME}=(\w+)", re.ASCII)
_FACTS = f"""
    SELECT g.revision, g.public, m.password, m.session_nonce, m.suspended,
        (SELECT COUNT(*) FROM {Seat._meta.db_table} WHERE game_id = g.id AND member_id = m.id),
        (SELECT COUNT(*) FROM {Session._meta.db_table} WHERE session_key = %s)
    FROM {StoredGame._meta.db_table} g LEFT JOIN {Member._meta.db_table} m ON m.id = %s WHERE g.id = %s
"""


def watch_address(request: HttpRequest, access: GameAccess) -> str:
    game_id, member_id = access.row.pk, access.member.pk if access.member else 0
    signature = _signature(game_id, member_id, request.META.get("HTTP_COOKIE", ""), access.row.revision)
    return f"{_PREFIX}{game_id}/{member_id}/{signature}"


def if_unchanged(request: HttpRequest, access: GameAccess) -> HttpResponse | None:
    """The ordinary answer to a page that is up to date, with an address at which it can ask more cheaply."""
    if request.headers.get("Vexil-Revision") != str(access.row.revision):
        return None
    return HttpResponse(status=204, headers={"Vexil-Watch": watch_address(request, access)})


def answering_watchers(site: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ["PATH_INFO"].startswith(_PREFIX):
            return site(environ, start_response)
        status = "204 No Content" if _still_holds(environ) else "205 Reset Content"
        start_response(status, [("Cache-Control", "no-store")])
        return []

    return application


def _still_holds(environ: WSGIEnvironment) -> bool:
    if not (asked := _ADDRESS.fullmatch(environ["PATH_INFO"])):
        return False
    try:
        return hmac.compare_digest(
            asked[3], _signature(asked[1], int(asked[2]), environ.get("HTTP_COOKIE", ""))
        )
    except Error:
        # The next query connects again.
        connection.close()
        return False


def _signature(game_id: str, member_id: int, cookies: str, revision: int | None = None) -> str:
    """A page gives the `revision` that it shows, since the game may have moved on while it was drawn."""
    cookie = _SESSION.search(cookies)
    session = stored_key(cookie[1]) if cookie else ""
    with connection.cursor() as cursor:
        cursor.execute(_FACTS, (session, member_id, game_id))
        latest, *others = cursor.fetchone() or [None]
    facts = ("vexil.watch", game_id, member_id, session, latest if revision is None else revision, others)
    return hmac.digest(settings.SECRET_KEY.encode(), repr(facts).encode(), "sha256").hex()[:24]
