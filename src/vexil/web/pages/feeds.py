"""Serves Atom feeds and calendars. A feed reader has no session, so a private feed has a secret address."""

from __future__ import annotations

from datetime import UTC
from zoneinfo import ZoneInfo

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from vexil.club.games import permissions
from vexil.club.models import StoredGame
from vexil.club.notices import feeds
from vexil.club.notices.models import Feed
from vexil.formats.language import LANGUAGES, Reader
from vexil.kernel.recording.log import digest

from ..responses import absolute, time_zones, url


def secret_address(feed: Feed | None) -> str | None:
    return absolute(url("feed", feed.token, "atom" if feed.game_id else "ics")) if feed else None


def public_address(row: StoredGame, reader: Reader) -> str:
    return absolute(url("game-feed", row.pk, lang=reader.language, zone=str(reader.zone)))


def _atom(request: HttpRequest, row: StoredGame, reader: Reader, address: str) -> HttpResponse:
    if not row.published:
        raise Http404
    # The revision, since a strike or a new title changes the feed without adding an entry.
    etag = f'"{digest(f"{row.revision} {reader.language} {reader.zone}")[:20]}"'
    return get_conditional_response(request, etag) or HttpResponse(
        feeds.atom(row, reader, address),
        content_type="application/atom+xml; charset=utf-8",
        headers={"ETag": etag},
    )


@require_safe
def public(request: HttpRequest, game_id: str) -> HttpResponse:
    row = permissions.game_access(game_id, None).row
    language, zone = request.GET.get("lang", ""), request.GET.get("zone", "")
    reader = Reader(
        language if language in LANGUAGES else "en",
        ZoneInfo(zone) if zone in time_zones() else UTC,
        row.ruleset,
    )
    return _atom(request, row, reader, public_address(row, reader))


@require_safe
def secret(request: HttpRequest, token: str, kind: str) -> HttpResponse:
    feed = Feed.by_token(token)
    if feed is None or kind != ("atom" if feed.game else "ics"):
        raise Http404
    if feed.game is None:
        return HttpResponse(feeds.calendar(feed), content_type="text/calendar; charset=utf-8")
    # Asked at each reading, so that the feed goes with the seat.
    row = permissions.access_to(feed.game, feed.member).row
    return _atom(request, row, feed.reader(row.ruleset), absolute(request.path))
