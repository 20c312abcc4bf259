"""Tells visitors apart, and keeps one who asks for much from holding up the others.

Python runs one thread at a time, so a request that computes slows every other. So a visitor is served one
request at a time, and after everybody else once they have used more than their share of the processor.
A program that asks with no pause, and gets in another visitor's way, must rest between its requests.
"""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address, ip_network
from threading import Condition
from time import monotonic, process_time, thread_time
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from vexil.club import database
from vexil.club.heavy.pool import Busy, pool, visitor
from vexil.club.models import Member
from vexil.club.people import accounts
from vexil.formats.writing.render import PlainText

from .responses import member_of, page, reader_for

# Seconds of the processor that a visitor may use at a stretch, and those given back each second.
BURST_SECONDS, SHARE = 1.0, 0.1
# Of a visitor past their share. A browser sends six.
MOST_REQUESTS_AT_ONCE = 12
RETRY_AFTER = "2"
# The longest that they give way to others, and that they wait for their own earlier requests.
_GIVE_WAY_SECONDS, _TURN_SECONDS = 0.25, 30
_LONGEST_REST_SECONDS = 5
# A request that lasts this long is slow. A server that computes for less than a tenth of it is idle.
_MOMENT_SECONDS = 0.05
# How long a thread waits for one that computes. Python's own 5 ms would be paid at each query.
_QUICK_SWITCH_SECONDS, _USUAL_SWITCH_SECONDS = 0.00005, sys.getswitchinterval()
# A person leaves at least this pause between requests now and then. A cheap request holds up nobody.
_PAUSE_SECONDS, _CHEAP_SECONDS = 0.1, 0.02
# The time left to one who never pauses. It is small enough that they delay under 5% of others' requests.
_RELENTLESS_SHARE = 1 / 30
# For this long after being served beside another visitor, they count as being in the way.
_IN_THE_WAY_SECONDS = 5
_FEW_REQUESTS, _MOST_VISITORS = 10, 1000


def visitor_address(request: HttpRequest) -> str:
    """The visitor's IP address.

    X-Forwarded-For counts only from a nearby proxy, since others could forge it.
    """
    peer = str(request.META.get("REMOTE_ADDR", ""))
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    try:
        proxied = ip_address(peer).is_loopback or (
            settings.SECURE_SSL_REDIRECT and ip_address(peer).is_private
        )
    except ValueError:
        proxied = False
    return forwarded if forwarded and proxied else peer


def token_holder(request: HttpRequest, token: str) -> Member | None:
    """The member whose API token this is. It is looked up once for a request."""
    known: dict[str, Member | None] = request.META.setdefault("vexil.tokens", {})
    if token not in known:
        known[token] = accounts.member_of(token)
    return known[token]


def visitor_of(request: HttpRequest) -> str:
    """Who a request counts against: a member, by any session or token, or else an IP address."""
    token = request.headers.get("Authorization", "").partition(" ")[2]
    if member := (token and token_holder(request, token)) or member_of(request):
        return f"member {member.pk}"
    address = visitor_address(request)
    with suppress(ValueError):
        # One home has a whole /64.
        if not IPv6Address(address).ipv4_mapped:
            return str(ip_network((address, 64), strict=False))
    return address


@dataclass
class _Usage:
    seconds: float = 0
    counted_at: float = field(default_factory=monotonic)
    # Their requests: those being served or waiting, those being served, and all that were ever let in.
    requests: int = 0
    served: int = 0
    admitted: int = 0
    # Seconds of the processor that their costly requests have used since they last paused.
    without_pause: float = 0
    answered_at: float = 0
    rests_until: float = 0
    in_the_way_until: float = 0

    @property
    def past_share(self) -> bool:
        return self.add(0) > BURST_SECONDS

    def add(self, seconds: float) -> float:
        """Adds processor time, and returns the seconds that still count against the visitor.

        A minute of rest clears any debt.
        """
        now = monotonic()
        left = max(self.seconds - (now - self.counted_at) * SHARE, 0)
        self.seconds, self.counted_at = min(left + seconds, BURST_SECONDS + 60 * SHARE), now
        return self.seconds

    def charge(self, seconds: float) -> None:
        """Counts a request that has just been answered, and sets the rest that must follow it."""
        self.add(seconds)
        self.answered_at = now = monotonic()
        if seconds > _CHEAP_SECONDS:
            self.without_pause += seconds
            if self.without_pause > BURST_SECONDS and now < self.in_the_way_until:
                self.rests_until = now + min(seconds / _RELENTLESS_SHARE - seconds, _LONGEST_REST_SECONDS)


@dataclass(frozen=True, eq=False)
class _Request:
    usage: _Usage
    began: float
    past_share: bool


class Turns:
    """Decides when each request is served."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._usage: dict[str, _Usage] = {}
        self._served: list[_Request] = []

    @contextmanager
    def turn(self, who: str) -> Iterator[None]:
        with self._changed:
            if len(self._usage) > _MOST_VISITORS:
                self._usage = {
                    name: each for name, each in self._usage.items() if each.requests or each.add(0)
                }
            usage = self._usage.setdefault(who, _Usage())
            if not usage.requests and monotonic() - usage.answered_at > _PAUSE_SECONDS:
                usage.without_pause = 0
            self._wait_for_own(usage)
            if past_share := usage.past_share:
                self._changed.wait_for(
                    lambda: all(each.past_share for each in self._served), _GIVE_WAY_SECONDS
                )
            request = _Request(usage, monotonic(), past_share)
            for other in self._served:
                if other.usage is not usage:
                    usage.in_the_way_until = other.usage.in_the_way_until = (
                        request.began + _IN_THE_WAY_SECONDS
                    )
            self._served.append(request)
            self._set_switching()
        started = thread_time()
        try:
            yield
        finally:
            with self._changed:
                usage.charge(thread_time() - started)
                usage.requests -= 1
                usage.served -= 1
                self._served.remove(request)
                self._set_switching()
                self._changed.notify_all()

    def _wait_for_own(self, usage: _Usage) -> None:
        """Waits until the visitor has rested and their earlier requests are served, or raises `Busy`.

        It does not wait for a request that is only waiting itself, for the pool or for an upload.
        """
        usage.requests += 1
        give_up = monotonic() + _TURN_SECONDS
        while True:
            rest = usage.rests_until - monotonic()
            too_many = usage.requests > MOST_REQUESTS_AT_ONCE and usage.past_share
            if too_many or (rest > 0 and usage.rests_until > give_up):
                usage.requests -= 1
                raise Busy
            if rest > 0:
                self._changed.wait_for(lambda: monotonic() >= usage.rests_until, rest)
            if monotonic() >= give_up or (not usage.served and monotonic() >= usage.rests_until):
                break
            computed, admitted = process_time(), usage.admitted
            free = self._changed.wait_for(lambda: not usage.served, _MOMENT_SECONDS)
            idle = process_time() - computed < _MOMENT_SECONDS / 10 and usage.admitted == admitted
            if (free or idle) and monotonic() >= usage.rests_until:
                break
        usage.served += 1
        usage.admitted += 1

    def _set_switching(self) -> None:
        slow = any(each.past_share or monotonic() - each.began > _MOMENT_SECONDS for each in self._served)
        # Among many requests, quick switching would cost more than it saves.
        quick = slow and len(self._served) <= _FEW_REQUESTS
        sys.setswitchinterval(_QUICK_SWITCH_SECONDS if quick else _USUAL_SWITCH_SECONDS)


class FairShare:
    """Middleware that makes visitors take turns, on a running server only.

    It must follow Django's authentication middleware.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response
        self._turns = Turns()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            before = visitor.set(visitor_of(request))
        except database.FAILURES as error:
            if not request.path.startswith("/api/"):
                raise
            return database_failure(request, error)
        try:
            if not pool.isolated:
                return self._get_response(request)
            with self._turns.turn(visitor.get()):
                return self._get_response(request)
        except Busy as busy:
            return _turned_away(request, busy)
        finally:
            visitor.reset(before)


def database_failure(request: HttpRequest, error: Any) -> HttpResponse:
    """The API's answer when the database fails.

    It is no refusal: a connection lost during the commit leaves the outcome unknown.
    """
    logging.getLogger(__name__).error("The database failed: %s", error)
    request.__dict__.pop("user", None)
    words = PlainText(reader_for(request, None, getattr(request, "auth", None)))
    return JsonResponse({"detail": words.inline(database.failure_message(error))}, status=503)


def _turned_away(request: HttpRequest, busy: Busy) -> HttpResponse:
    if request.path.startswith("/api/"):
        refused = {"rule": busy.rule, "message": PlainText(reader_for(request)).inline(busy.message)}
        return JsonResponse({"refused": refused}, status=429, headers={"Retry-After": RETRY_AFTER})
    return page(request, "trouble.html", {"message": busy.message, "status": 429}, status=429)
