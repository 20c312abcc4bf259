"""Who sits where: invitations and handovers. For a draft, also the lobby from which it is published."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil.club.games import computer, drafts, housekeeping, permissions, seating, sign_ups
from vexil.club.models import Member
from vexil.club.notices import news
from vexil.kernel import Refusal, _

from ..forms.form import Form
from ..play.links import game_html
from ..play.watching import if_unchanged
from ..responses import absolute, go, local_only, members_only, page, url, whole_number
from . import lobby, sign_up


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def seats(request: HttpRequest, member: Member, game_id: str) -> HttpResponse:
    access = permissions.game_access(game_id, member)
    row = access.row
    if row.demo or not access.held:
        raise Refusal("seat", _("You hold no seat in this game."))
    if row.campaign_id:
        # A battle has its campaign's players.
        return go(url("seats", row.campaign_id))
    if unchanged := if_unchanged(request, access):
        return unchanged
    bring, publish, refusal = lobby.bring_form(request, access), Form([], row.ruleset), None
    if bring is None and (closed_form := lobby.too_late(request, access)):
        return closed_form
    if row.published and request.GET.get("lobby"):
        # Those who waited in the lobby go on to the game.
        return go(url("game", game_id))
    if request.method == "POST":
        try:
            if after := _act(request, access, bring, publish):
                return go(after)
        except Refusal as refused:
            if refused.rule == "seat" and not access.organises:
                raise
            refusal = refused
            # Of several sign-ups approved together, some may have gone in.
            row.refresh_from_db()

    links = {
        invite.seat: absolute(url("join", seating.token_of(invite)))
        for invite in row.invites.all()
        if access.organises or invite.seat in access.held
    }
    closed = seating.why_closed(row)
    others = Member.objects.filter(suspended=False).exclude(pk=member.pk).order_by("folded")
    context = {
        "access": access,
        "row": row,
        "ruleset": row.ruleset,
        "seats": list(row.seats.select_related("member")),
        "links": links,
        "local_only": local_only(),
        "admits": access.organises and not closed,
        "closed": closed,
        "may_take_sign_ups": access.organises and sign_ups.are_possible(row),
        "strays": seating.stray_seats(row) if access.organises else (),
        "others": list(others.values_list("name", flat=True)) if access.organises else [],
        "refused_member": request.POST.get("member", ""),
        "computer_plays": computer.may_sit_in(row),
        "refusal": refusal,
        "refused_name": request.POST.get("seat", "") if "newcomer" in request.POST else "",
        "bring": bring,
        "left_behind": [] if bring else lobby.left_behind(access),
        "publish": publish,
        **sign_up.context(access),
    } | ({} if row.published else lobby.context(request, access))
    status = 422 if refusal else max(form.status for form in (bring, publish) if form)
    return page(request, "seats.html", context, status=status, html=game_html(request, access))


def _act(
    request: HttpRequest, access: permissions.GameAccess, bring: Form | None, publish: Form
) -> str | None:
    """Does what the form asks, and returns the address to go to. None draws the page again."""
    data, game_id, member = request.POST, access.row.pk, access.member
    assert member is not None
    do, seat = data.get("do"), data.get("seat", "").strip()
    own_seat = do in ("invite", "revoke") and seat in access.held
    if not (access.organises or own_seat or do in ("bring", "withdraw")):
        raise Refusal("seat", _("Only a referee may do this."))
    match do:
        case "invite":
            seating.invite(game_id, seat, newcomer="newcomer" in data)
        case "revoke" if not seat and access.row.takes_sign_ups:
            sign_ups.stop(game_id)
        case "sign-ups":
            sign_ups.start(game_id)
        case "approve" | "approve-all" | "send-back" | "turn-away":
            sign_up.answer(request, access.row, do)
        case "seat":
            seated = seating.seat_member(game_id, seat, data.get("member", ""))
            news.tell([seated], access.row, _("Players"), _("{name} has given you a seat.", name=member.name))
        case "remove":
            seating.remove(game_id, whole_number(seat) or 0)
        case "revoke":
            seating.revoke(game_id, seat)
        case "take":
            seating.take(game_id, seat, member)
        case "computer" | "dismiss":
            computer.set_seat(game_id, seat, seated=do == "computer")
        case "vacate":
            seating.vacate(game_id, whole_number(seat) or 0, by=member)
            if not access.row.seats.filter(member=member).exists():
                return url("home")
        case "public" | "private":
            seating.set_public(game_id, do == "public")
        case "discard" if not access.row.published:
            housekeeping.delete(game_id)
            return url("home")
        case "bring" if bring:
            if not lobby.bring(request, access, bring):
                return None
        case "withdraw":
            lobby.withdraw(access, seat, data.get("name", ""))
        case "publish":
            if not publish.read(request):
                return None
            try:
                drafts.publish(game_id, publish.dice, also_plays=not access.sees_all)
            except Refusal as refusal:
                publish.refuse(refusal)
                return None
            return url("game", game_id)
    return url("seats", game_id)
