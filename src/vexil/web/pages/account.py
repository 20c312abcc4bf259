"""A member's own account: name, password, tokens, data, and leaving the club."""

from __future__ import annotations

import secrets
import tempfile
from typing import Any

from django.contrib import auth
from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from vexil.club.models import Member
from vexil.club.operations import access, membership, personal_data
from vexil.club.people import accounts, throttle
from vexil.formats.language import LANGUAGES
from vexil.kernel import Refusal, _, name_key

from ..responses import go, member_of, members_only, page, time_zones, url, whole_number
from ..visitors import visitor_address
from .people import form_methods, typed_credentials

_NOTICES = {
    "rename": _("The name is changed."),
    "preferences": _("Saved."),
    "password": _("Your password is changed."),
    "revoke": _("The token is revoked."),
}


def confirm_with_password(request: HttpRequest, member: Member) -> None:
    """Requires the member's password: a phone left on the table must not be enough to do lasting harm."""
    attempt = throttle.attempt(visitor_address(request), name_key(member.name))
    accounts.require_password(member, request.POST.get("password", ""))
    throttle.forgive(attempt)


def _token_seed(request: HttpRequest, nonce: str) -> str:
    """The secret from which a new token is made.

    Only this browser holds the session's key, so neither the address nor the database gives the token.
    """
    return f"{request.session.session_key} {nonce}"


@form_methods
@members_only
def account(request: HttpRequest, member: Member) -> HttpResponse:
    refusal = None
    try:
        if after := _act(request, member):
            return go(after)
    except Refusal as refused:
        refusal = refused
    context = {
        "token": accounts.fresh_token(member, _token_seed(request, request.GET.get("token", ""))),
        "notice": _NOTICES.get(request.GET.get("done", "")),
        "zones": sorted(time_zones()),
        "refusal": refusal,
        "name": typed_credentials(request)[0],
        "shortest": accounts.SHORTEST_PASSWORD,
    }
    return page(request, "account.html", context, status=422 if refusal else 200)


def _act(request: HttpRequest, member: Member) -> str | None:
    """Does what the form asks, and returns the address to go to. None if nothing was asked."""
    data = request.POST
    match do := data.get("do"):
        case "rename":
            accounts.rename(member, typed_credentials(request)[0])
        case "preferences":
            zone, language = data.get("time_zone", ""), data.get("language", "")
            accounts.set_preferences(
                member,
                time_zone=zone if zone in time_zones() else "",
                language=language if language in LANGUAGES else "",
            )
        case "password":
            throttle.attempt(visitor_address(request), name_key(member.name))
            accounts.change_password(member, data.get("old", ""), data.get("password", ""))
            if "leaked" in data:
                access.end_all(member)
            auth.update_session_auth_hash(request, member)
        case "issue":
            nonce = secrets.token_hex(16)
            accounts.issue_token(member, data.get("label", ""), _token_seed(request, nonce))
            return url("account", token=nonce)
        case "revoke":
            accounts.revoke_token(member, whole_number(data.get("token")) or 0)
        case _:
            return None
    return url("account", done=do)


@require_safe
@members_only
def download(request: HttpRequest, member: Member) -> Any:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    personal_data.write(member, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="vexil-account.zip")


@form_methods
def delete(request: HttpRequest) -> HttpResponse:
    member, refusal = member_of(request), None
    if member is None:
        if "done" in request.GET:
            return page(request, "account-deleted.html")
        return go(url("sign-in", next=url("account")))
    if request.method == "POST":
        try:
            confirm_with_password(request, member)
            membership.remove(member)
        except Refusal as refused:
            refusal = refused
        else:
            auth.logout(request)
            return go(url("delete-account", done=1))
    context = {"departure": membership.departure_of(member), "refusal": refusal}
    return page(request, "delete-account.html", context, status=422 if refusal else 200)
