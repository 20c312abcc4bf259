"""Signing in, joining by a link, and choosing a new password by a link."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from vexil.club.games import seating
from vexil.club.models import NAME_LENGTH, Member
from vexil.club.operations import access
from vexil.club.people import accounts, club_invites, throttle
from vexil.formats.language import LANGUAGES
from vexil.kernel import REFEREE, Refusal, _, name_key
from vexil.kernel.recording.log import digest

from ..responses import go, member_of, page, url
from ..visitors import visitor_address
from .errors import trouble

form_methods = require_http_methods(["GET", "HEAD", "POST"])


def typed_credentials(request: HttpRequest) -> tuple[str, str]:
    # Cut well past the longest name, so that a longer one is still refused as too long.
    name = request.POST.get("name", "")[: 4 * NAME_LENGTH]
    return name.replace("\0", ""), request.POST.get("password", "")


def _credentials_page(
    request: HttpRequest, template: str, refusal: Refusal | None, **context: Any
) -> HttpResponse:
    context |= {
        "refusal": refusal,
        "name": typed_credentials(request)[0],
        "shortest": accounts.SHORTEST_PASSWORD,
    }
    return page(request, template, context, status=422 if refusal else 200)


def _suspended(request: HttpRequest) -> bool:
    """Whether the posted name and password are a suspended member's. A wrong password learns nothing."""
    name, password = typed_credentials(request)
    named = Member.objects.called(name)
    return named is not None and named.suspended and named.check_password(password)


def _authenticated(request: HttpRequest) -> Member | None:
    """The member whose name and password were posted. Each wrong guess counts."""
    name, password = typed_credentials(request)
    attempt = throttle.attempt(visitor_address(request), name_key(name))
    if member := auth.authenticate(request, username=name, password=password):
        throttle.forgive(attempt)
    return member


def _returning(request: HttpRequest, used_the_link: Callable[[Member], object]) -> Member | None:
    """The member who used a link and opens it again, if they are signed in or give the same credentials."""
    if member := member_of(request):
        return member if used_the_link(member) else None
    named = Member.objects.called(typed_credentials(request)[0]) if request.method == "POST" else None
    if named and used_the_link(named) and (member := _authenticated(request)):
        auth.login(request, member)
    return member


@form_methods
def sign_in(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        if member := _authenticated(request):
            auth.login(request, member)
            after = request.GET.get("next", "")
            return go(after if url_has_allowed_host_and_scheme(after, None) else url("home"))
        if _suspended(request):
            refusal = Refusal("account", _("Your account is suspended. Ask the club's owner."))
        else:
            refusal = Refusal("account", _("That name and password do not match."))
    return _credentials_page(request, "sign_in.html", refusal)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return go(url("home"))


@form_methods
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    throttle.attempt(visitor_address(request))
    if not accounts.is_owner_token(token):
        was_right = constant_time_compare(token, accounts.link_token("owner"))
        if was_right and _returning(request, lambda member: member.is_owner):
            return go(url("home"))
        return trouble(request, _("This link has been used, or is not right. The owner can sign in."), 404)
    if request.method != "POST":
        return _credentials_page(request, "welcome.html", None)
    try:
        auth.login(request, accounts.register(*typed_credentials(request), owner=True))
    except Refusal as refusal:
        return _credentials_page(request, "welcome.html", refusal)
    return go(url("home"))


@form_methods
def join(request: HttpRequest, token: str) -> HttpResponse:
    """An invitation to a game.

    Only a POST takes the seat, so that a forum's link preview does not spend it.
    """
    attempt = throttle.attempt(visitor_address(request))
    invite = seating.find_invite(token)
    # People keep their invitation as the way to the game.
    holder = _returning(request, partial(seating.seat_taken_by, token))
    if seat := holder and seating.seat_taken_by(token, holder):
        throttle.forgive(attempt)
        return go(url("game", seat.game_id))
    member = member_of(request)
    if invite is None:
        if seating.was_used(token) and not member:
            text = _("This invitation has been used. If that was you, sign in to reach the game.")
        else:
            text = _("This invitation has been used or revoked. Ask the referee for a new link.")
        return trouble(request, text, 404)
    if member or request.method != "POST":
        # Only new accounts still count, so that an open link cannot be used to flood the club.
        throttle.forgive(attempt)
    closed = seating.why_closed(invite.game, invite.seat) or seating.why_barred(invite, member)
    if closed and member and invite.game.seats.filter(member=member).exists():
        return go(url("game", invite.game_id))
    referees = invite.game.seats.filter(name=REFEREE).exclude(member=None)
    context = {
        "invite": invite,
        "closed": closed,
        "referees": list(referees.values_list("member__name", flat=True)),
    }
    # A named seat can still be taken to watch from, once its form has said that this is all it gives.
    too_late = closed and not (invite.seat and "to_watch" in request.POST)
    if request.method != "POST" or too_late:
        response = _credentials_page(request, "join.html", None, **context)
        response.status_code = 410 if closed and (request.method == "POST" or not invite.seat) else 200
        return response
    try:
        if member:
            seating.accept(token, member)
        else:
            auth.login(request, seating.register_and_accept(token, *typed_credentials(request)))
    except Refusal as refusal:
        return _credentials_page(request, "join.html", refusal, **context)
    signs_up = invite.game.applicants.filter(member=member_of(request)).exists()
    return go(url("sign-up" if signs_up else "game", invite.game_id))


@form_methods
def enrol(request: HttpRequest, token: str) -> HttpResponse:
    """An invitation to the club itself. A member who opens one spends nothing."""
    if member_of(request):
        return go(url("home"))
    attempt = throttle.attempt(visitor_address(request))
    invite = club_invites.find(token)
    if invite is None:
        return trouble(request, club_invites.SPENT, 404)
    if request.method != "POST":
        throttle.forgive(attempt)
        return _credentials_page(request, "enrol.html", None, invite=invite)
    try:
        auth.login(request, club_invites.accept(token, *typed_credentials(request)))
    except Refusal as refusal:
        return _credentials_page(request, "enrol.html", refusal, invite=invite)
    return go(url("home"))


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """Stores the chosen language: in a member's account, or in a visitor's cookie."""
    language, after = request.POST.get("language", ""), request.POST.get("next", "")
    response = go(
        after if url_has_allowed_host_and_scheme(after, None) and after.isprintable() else url("home")
    )
    if language not in LANGUAGES:
        return response
    if member := member_of(request):
        accounts.set_preferences(member, time_zone=member.time_zone, language=language)
    else:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


@form_methods
def reset(request: HttpRequest, number: int, token: str) -> HttpResponse:
    throttle.attempt(visitor_address(request))
    forgetful = accounts.member_to_reset(number, token)
    if forgetful is None:
        if request.session.get("reset_by") == digest(token) and request.method != "POST":
            return go(url("home"))
        return trouble(
            request, _("This link has been used or is too old. Ask the club's owner for a new one."), 404
        )
    if request.method != "POST":
        return _credentials_page(request, "reset.html", None, forgetful=forgetful)
    try:
        access.reset_password(forgetful, typed_credentials(request)[1])
    except Refusal as refusal:
        return _credentials_page(request, "reset.html", refusal, forgetful=forgetful)
    auth.login(request, forgetful)
    request.session["reset_by"] = digest(token)
    return go(url("home"))
