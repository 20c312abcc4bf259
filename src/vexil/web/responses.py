"""Draws a page for the person who asked: in their language and their time zone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import UTC, tzinfo
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec
from urllib.parse import unquote, urlencode, urlsplit
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.translation import get_language_from_request
from jinja2 import Environment

from vexil import catalogue
from vexil.club import database
from vexil.club.library import scenery
from vexil.club.models import Member, StoredGame
from vexil.formats.language import LANGUAGES, Reader
from vexil.formats.writing.render import Html
from vexil.formats.writing.templates import draw, new_environment
from vexil.kernel import RuleSet
from vexil.kernel.inputs.options import MARKS
from vexil.kernel.inputs.values import in_words, parts_of
from vexil.kernel.recording.kernel_state import seat_name

from .parts import as_update, part
from .static_files import VersionedAddresses

P = ParamSpec("P")
ZONE_COOKIE = "vexil_zone"


def url(name: str, /, *arguments: object, **query: object) -> str:
    given = {key.rstrip("_"): value for key, value in query.items() if value is not None}
    return reverse(name, args=arguments) + (f"?{urlencode(given)}" if given else "")


def absolute(path: str) -> str:
    return f"{settings.VEXIL_ADDRESS}{path}"


def local_only() -> bool:
    """Whether the links that leave the site work on this computer alone."""
    return urlsplit(settings.VEXIL_ADDRESS).hostname in ("127.0.0.1", "localhost", "::1")


def go(path: str) -> HttpResponse:
    return HttpResponseRedirect(path, status=303)


def whole_number(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else None


def member_of(request: HttpRequest) -> Member | None:
    user = getattr(request, "user", None)
    return user if user is not None and user.is_authenticated else None


def members_only(
    view: Callable[Concatenate[HttpRequest, Member, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        member = member_of(request)
        return (
            view(request, member, *args, **kwargs)
            if member
            else go(url("sign-in", next=request.get_full_path()))
        )

    return guarded


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def ruleset_at(request: HttpRequest) -> RuleSet | None:
    """The rule set that the address is about, if any. A refusal there is in its words."""
    named = request.resolver_match.kwargs if request.resolver_match else {}
    wanted = named.get("ruleset_id")
    if (game_id := named.get("game_id")) and database.storable(game_id):
        wanted = StoredGame.objects.filter(pk=game_id).values_list("ruleset_id", flat=True).first()
    return next((each for each in catalogue.rulesets() if each.id == wanted), None)


def reader_for(request: HttpRequest, ruleset: RuleSet | None = None, member: Member | None = None) -> Reader:
    member = member or member_of(request)
    name = (member and member.time_zone) or unquote(request.COOKIES.get(ZONE_COOKIE, ""))
    zone: tzinfo = ZoneInfo(name) if name in time_zones() else UTC
    return Reader((member and member.language) or get_language_from_request(request), zone, ruleset)


def _scenery_url(svg: str) -> str | None:
    digest = scenery.keep(svg)
    return digest and url("scenery", digest)


@cache
def page_environment() -> Environment:
    jinja = new_environment()
    jinja.globals.update(url=url, absolute=absolute, seat_name=seat_name, marks=MARKS, languages=LANGUAGES)
    jinja.globals.update(in_words=in_words, parts_of=parts_of)
    jinja.globals.update(scenery_url=_scenery_url)
    jinja.add_extension(VersionedAddresses)
    jinja.filters.update(part=part, seat_name=seat_name)
    return jinja


def page(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any] | None = None,
    *,
    status: int = 200,
    html: Html | None = None,
) -> HttpResponse:
    html = html or Html(reader_for(request))
    common = {
        "member": member_of(request),
        "csrf": get_token(request),
        "language": html.reader.language,
        "here": request.get_full_path(),
    }
    drawn = draw(template, common | dict(context or {}), html, page_environment())
    return HttpResponse(as_update(request, drawn), status=status)
