"""The pages for notices: a member's addresses, a game's channels, and the services that the owner allows."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.staticfiles import finders
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request
from django.views.decorators.http import require_http_methods, require_safe

from vexil.club.games import permissions
from vexil.club.models import Member, StoredGame
from vexil.club.notices import addresses, devices, feeds, news, outbox, services
from vexil.club.notices.carriers import CARRIERS, Push, Trouble
from vexil.club.notices.models import Address, Delivery, Services
from vexil.club.notices.queueing import KINDS, REMIND_HOURS
from vexil.formats.language import LANGUAGES
from vexil.kernel import Refusal, _

from ..responses import (
    go,
    local_only,
    member_of,
    members_only,
    page,
    reader_for,
    time_zones,
    url,
    whole_number,
)
from .errors import trouble
from .feeds import public_address, secret_address

form_methods = require_http_methods(["GET", "HEAD", "POST"])
_DELIVERIES_SHOWN = 30


def _draw(request: HttpRequest, name: str, refusal: Refusal | None, **context: Any) -> HttpResponse:
    current = Services.current()
    common = {
        "refusal": refusal,
        "typed": request.POST,
        "services": current,
        "carriers": {service: kind(current) for service, kind in CARRIERS.items()},
        "last_test": addresses.last_test,
        "why": lambda delivery: Trouble(delivery.problem, delivery.code).message,
    }
    return page(request, f"notices/{name}.html", common | context, status=422 if refusal else 200)


def _latest(deliveries: QuerySet[Delivery]) -> list[Delivery]:
    latest = deliveries.select_related("address__member", "game").defer("game__snapshot").order_by("-pk")
    return list(latest[:_DELIVERIES_SHOWN])


def _address(request: HttpRequest, holder: Member | StoredGame) -> Address:
    found = addresses.of(holder).filter(pk=whole_number(request.POST.get("address")) or 0).first()
    if found is None:
        raise Refusal("address", _("That address has been removed."))
    return found


def _back_to(address: Address, **query: object) -> HttpResponse:
    """Redirects to the address's own card, which says how its test has fared."""
    path = url("game-notices", address.game_id) if address.game_id else url("notices", **query)
    return go(f"{path}#address-{address.pk}")


def _renew(request: HttpRequest, member: Member) -> HttpResponse:
    """Answers push.js: 410 if the member has removed the device, and 409 if it must subscribe afresh."""
    number = whole_number(request.POST.get("address"))
    device = addresses.of(member).filter(service="push", pk=number or 0).first()
    if device is None:
        return HttpResponse(status=410)
    return HttpResponse(status=204 if devices.renew(device, request.POST.get("target", "")) else 409)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """The service worker's script. It is served from the root, since it controls only the pages under it."""
    script = Path(str(finders.find("vexil/service-worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript")


@form_methods
@members_only
def notices(request: HttpRequest, member: Member) -> HttpResponse:
    refusal, data = None, request.POST
    # An address keeps the browser's language, for whenever the account follows the browser.
    reader = replace(reader_for(request), language=get_language_from_request(request))
    own = Delivery.objects.filter(address__member=member)
    try:
        match data.get("do"):
            case "add":
                return _back_to(
                    addresses.add(member, data.get("service", ""), data.get("target", ""), reader)
                )
            case "device":
                agent, before = request.headers.get("User-Agent", ""), whole_number(data.get("address"))
                device = devices.add(member, data.get("target", ""), agent, reader, replacing=before)
                return go(url("notices", device=device.pk))
            case "renew":
                return _renew(request, member)
            case "choose":
                hours = whole_number(data.get("remind_hours"))
                addresses.choose(_address(request, member), data.getlist("kinds"), hours, reader)
                return _back_to(_address(request, member), saved=data["address"])
            case "started":
                addresses.find_chat(_address(request, member))
            case "test":
                addresses.greet(address := _address(request, member))
                return _back_to(address)
            case "remove":
                addresses.remove(_address(request, member))
            case "retry":
                outbox.try_again(own)
            case "feed":
                feeds.issue(member, None, reader)
            case "revoke":
                feeds.revoke(member, None)
        if request.method == "POST":
            return go(url("notices"))
    except Refusal as caught:
        refusal = caught
    current = Services.current()
    return _draw(
        request,
        "member",
        refusal,
        addresses=addresses.of(member),
        saved=whole_number(request.GET.get("saved")),
        added_device=whole_number(request.GET.get("device")),
        push_key=current.allows("push") and Push(current).public_key(),
        faults=services.faults() if member.is_owner else {},
        muted=permissions.listed()
        .filter(mutes__member=member, pk__in=member.seats.values("game"))
        .exclude(campaign__mutes__member=member),
        kinds=KINDS,
        hours=REMIND_HOURS,
        feed=secret_address(feeds.of(member, None)),
        deliveries=_latest(own),
    )


@form_methods
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    """The page on which a mail's link confirms or stops notices.

    Only a POST acts, since mail filters open every link.
    """
    address = Address.by_token(token)
    done = request.POST.get("do")
    if address is None and done == "remove":
        # Removing an address spends its link, so this is a second tap or a reload.
        return _draw(request, "link", None, done=done)
    if address is None or address.member is None or address.service != "mail":
        return trouble(request, _("No notices go to this address any more."), 404)
    if done == "confirm":
        addresses.confirm(address)
    elif done == "remove":
        addresses.remove(address)
    return _draw(request, "link", None, address=address, done=done)


@transaction.atomic
def _act_as_referee(request: HttpRequest, access: permissions.GameAccess) -> Address | None:
    """Does what a referee's form asks. Returns the channel that a test message has gone to, if any."""
    row, data = access.row, request.POST
    if not (access.organises and access.member):
        raise Refusal("seat", _("Only a referee may do that."))
    match data.get("do"):
        case "add":
            reader = reader_for(request)
            if data.get("language") in LANGUAGES:
                reader = replace(reader, language=data["language"])
            if data.get("time_zone") in time_zones():
                reader = replace(reader, zone=ZoneInfo(request.POST.get("time_zone", "")))
            channel = addresses.add(
                row, "discord", data.get("target", ""), reader, every_entry=data.get("when") == "entry"
            )
            addresses.sponsor(channel, access.member)
            return channel
        case "keep":
            addresses.sponsor(_address(request, row), access.member)
        case "test":
            addresses.greet(channel := _address(request, row))
            return channel
        case "remove":
            addresses.remove(_address(request, row))
        case "retry":
            outbox.try_again(row.deliveries.all())
    return None


@form_methods
def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    member, reader, refusal = member_of(request), reader_for(request), None
    access = permissions.game_access(game_id, member)
    row = access.row
    if request.method == "POST":
        try:
            if member and request.POST.get("do") == "feed":
                feeds.issue(member, row, reader)
            elif member and request.POST.get("do") == "revoke":
                feeds.revoke(member, row)
            elif member and access.held and request.POST.get("do") in ("mute", "unmute"):
                news.set_muted(member, row, request.POST["do"] == "mute")
            elif tested := _act_as_referee(request, access):
                return _back_to(tested)
            return go(url("game-notices", row.pk))
        except Refusal as caught:
            if caught.rule == "seat":
                raise
            refusal = caught
    # Who was told that it is their move may be a secret.
    sent = row.deliveries.all() if access.may_stand_in else row.deliveries.filter(address__member=None)
    return _draw(
        request,
        "game",
        refusal,
        access=access,
        row=row,
        reader=reader,
        languages=LANGUAGES,
        zones=sorted(time_zones()),
        channels=addresses.of(row),
        open_feed=public_address(row, reader) if row.public or row.demo else None,
        feed=member and secret_address(feeds.of(member, row)),
        muted=member and news.is_muted(member, row),
        untold=addresses.untold(row),
        deliveries=_latest(sent) if access.organises else [],
    )


@form_methods
@members_only
def owner(request: HttpRequest, member: Member) -> HttpResponse:
    if not member.is_owner:
        raise Http404
    refusal, service = None, request.POST.get("service", "")
    if service in CARRIERS:
        try:
            if request.POST.get("do") == "forbid":
                services.forbid(service)
            else:
                services.allow(service, {name: request.POST.get(name, "") for name in request.POST})
            return go(url("services"))
        except Refusal as caught:
            refusal = caught
    return _draw(
        request,
        "services",
        refusal,
        faults=services.faults(),
        usual=services.USUAL_SERVERS,
        securities=services.SECURITIES,
        local_only=local_only(),
    )
