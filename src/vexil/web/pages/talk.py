"""A game's pages outside its log: the thread with the battles' dates, and the background text."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil.club.games import permissions
from vexil.club.games.battles import dated_battles
from vexil.club.talk import background as backgrounds
from vexil.club.talk import comments, meetings
from vexil.kernel import Quote, Refusal, _
from vexil.kernel.recording.log import digest

from ..play.links import game_html
from ..play.watching import if_unchanged
from ..responses import go, member_of, page, time_zones, url, whole_number

COMMENTS_SHOWN = 50


def _access(request: HttpRequest, game_id: str) -> permissions.GameAccess:
    access = permissions.game_access(game_id, member_of(request))
    if access.row.demo:
        raise Http404
    return access


def _draw(
    request: HttpRequest,
    template: str,
    access: permissions.GameAccess,
    refusal: Refusal | None,
    **context: Any,
) -> HttpResponse:
    html = game_html(request, access)
    context |= {"access": access, "row": access.row, "refusal": refusal, "typed": request.POST}
    context |= {"quoted": lambda text: [Quote(text)], "zone": html.reader.zone}
    return page(request, template, context, status=422 if refusal else 200, html=html)


@require_http_methods(["GET", "HEAD", "POST"])
def talk(request: HttpRequest, game_id: str) -> HttpResponse:
    access, refusal = _access(request, game_id), None
    row = access.row
    if unchanged := if_unchanged(request, access):
        return unchanged
    if request.method == "POST":
        try:
            _act(request, access)
            return go(url("talk", game_id))
        except Refusal as refused:
            if refused.rule == "seat":
                raise
            refusal = refused
    before = whole_number(request.GET.get("before"))
    thread = row.comments.filter(pinned=False, **({"pk__lt": before} if before else {})).reverse()
    latest = list(thread[: COMMENTS_SHOWN + 1])
    return _draw(
        request,
        "talk/thread.html",
        access,
        refusal,
        announcements=row.comments.filter(pinned=True).reverse(),
        comments=latest[:COMMENTS_SHOWN],
        has_earlier=len(latest) > COMMENTS_SHOWN,
        may_remove=lambda comment: comments.may_remove(access, comment),
        # Their own come first.
        battles=sorted(dated_battles(access), key=lambda battle: not battle.own_seats),
        when_and_where=meetings.when_and_where,
        anchor=lambda battle: digest(battle.meeting.battle)[:10],
    )


def _act(request: HttpRequest, access: permissions.GameAccess) -> None:
    data = request.POST
    number = whole_number(data.get("comment")) or 0
    battle = access, data.get("battle", ""), whole_number(data.get("revision"))
    match data.get("do"):
        case "remove":
            comments.remove(access, number)
        case "unpin":
            comments.unpin(access, number)
        case "propose":
            meetings.propose(
                *battle, _moment(data.get("time", ""), data.get("zone", "")), data.get("place", "")
            )
        case "accept":
            meetings.accept(*battle)
        case "drop":
            meetings.drop_proposal(*battle)
        case "call_off":
            meetings.call_off(*battle)
        case do:
            comments.add(access, data.get("text", ""), announce=do == "announce")


def _moment(typed: str, zone: str) -> datetime:
    """The form names the zone that it showed, which a browser's first page may not yet have had right."""
    try:
        local = datetime.strptime(typed[:16], "%Y-%m-%dT%H:%M").replace(
            tzinfo=ZoneInfo(zone) if zone in time_zones() else UTC
        )
        moment = local.astimezone(UTC)
    except (ValueError, OverflowError):
        raise Refusal("date", _("Choose a day and a time.")) from None
    if moment.astimezone(local.tzinfo).time() != local.time():
        raise Refusal("date", _("The clocks go forward that night, and skip this time."))
    return moment


@require_http_methods(["GET", "HEAD", "POST"])
def background(request: HttpRequest, game_id: str) -> HttpResponse:
    access, refusal = _access(request, game_id), None
    if request.method == "POST":
        try:
            backgrounds.write(access, request.POST.get("text", ""), request.POST.get("replaces", ""))
            return go(url("background", game_id))
        except Refusal as refused:
            if refused.rule == "seat":
                raise
            refusal = refused
    text = backgrounds.text_of(access.row)
    return _draw(
        request, "talk/background.html", access, refusal, text=text, version=backgrounds.version(text)
    )
