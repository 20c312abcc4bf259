"""A form that is sent twice acts once: a second tap, a reload or a resend gets the first one's answer.

Django masks the CSRF token anew for each page that it draws, so the token and the answers together
identify one filling-in of one form. A page has nothing to do but redirect once it has changed something.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from vexil.club import database
from vexil.club.people import sent_forms

from .responses import go, member_of

# Orders are judged against the game's own history. The rest store nothing
# that a repeat could double.
UNGUARDED_ROUTES = frozenset(
    {"game", "sheet", "suggestions", "odds-draft", "verify", "army-list", "language", "sign-out"}
)


def _key(request: HttpRequest) -> str | None:
    """A keyed hash of the posted form, or None if it is not guarded.

    No password can be guessed from it without the token.
    """
    route = request.resolver_match
    if request.method != "POST" or route is None or route.namespace or route.url_name in UNGUARDED_ROUTES:
        return None
    # A refresh only draws the form again, at each pause in the typing.
    if not request.POST.get("csrfmiddlewaretoken") or request.POST.get("edit") == "refresh":
        return None
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append([name, content.hexdigest()])
    form = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
    return salted_hmac("vexil.form", form, algorithm="sha256").hexdigest()


def first_answer(request: HttpRequest) -> HttpResponse | None:
    """The first answer again, for a form that signed this browser in, and so made its CSRF token stale."""
    key = _key(request)
    first = sent_forms.answered(key) if key else None
    return go(first.location) if first and first.member == member_of(request) else None


class ActOnce:
    """Middleware that gives a repeated form its first answer.

    It must follow Django's CSRF middleware, or another site could have a sign-in repeated here.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        session_before = request.session.session_key
        response = self._get_response(request)
        if key := request.META.get("vexil.claimed_form"):
            # The answer stands even if it cannot be noted: the claim then lapses by itself.
            with suppress(*database.FAILURES):
                if response.status_code == 303 and (member := member_of(request)):
                    signed_in = request.session.session_key != session_before
                    sent_forms.remember(key, member, response["Location"], signed_in=signed_in)
                else:
                    sent_forms.release(key)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        if (key := _key(request)) is None:
            return None
        first = sent_forms.claim(key)
        if first is None or first.member is None:
            request.META["vexil.claimed_form"] = key
            return None
        stamp = first.member.get_session_auth_hash()
        # The first sending may have changed the password since this one's session was read.
        if first.member != member_of(request) or request.session.get(auth.HASH_SESSION_KEY) != stamp:
            # The answer that held the session's cookie was lost. This sending holds the same password.
            if first.password_stamp != stamp:
                return None
            auth.login(request, first.member)
        return go(first.location)
