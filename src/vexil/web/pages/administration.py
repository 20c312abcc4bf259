"""The pages of the owner and the administrators: invitations, members, and games that need a referee."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from vexil.club.games import succession
from vexil.club.models import Member
from vexil.club.operations import membership
from vexil.club.people import accounts, club_invites
from vexil.kernel import Refusal, _

from ..responses import absolute, go, local_only, members_only, page, url, whole_number
from .account import confirm_with_password
from .people import form_methods, typed_credentials

_NOTICES = {
    "revoke": _("The invitation is revoked."),
    "remove": _("The member is removed."),
    "rename": _("The name is changed."),
    "suspend": _("The member is suspended."),
    "reinstate": _("The member can sign in again."),
    "promote": _("The member is an administrator."),
    "demote": _("The member is not an administrator any more."),
    "crown": _("The club has its new owner. You are an administrator."),
    "appoint": _("The game has its new referee, and its story says so."),
}


@form_methods
@members_only
def members(request: HttpRequest, member: Member) -> HttpResponse:
    membership.require_administrator(member)
    data, chosen, reset_link = request.POST, None, None
    if data.get("do") == "invite":
        club_invites.make(member, reusable="reusable" in data)
        return go(url("members"))
    if data.get("do") == "revoke":
        club_invites.shown_to(member).filter(pk=whole_number(data.get("invite")) or 0).delete()
        return go(url("members", done="revoke"))
    if "member" in data:
        chosen = get_object_or_404(Member, pk=whole_number(data["member"]) or 0, suspended=False)
        membership.require_manager(member, chosen)
        token = accounts.new_reset_token(chosen, member, data.get("csrfmiddlewaretoken", ""))
        reset_link = absolute(url("reset", chosen.pk, token))
    invites = club_invites.shown_to(member)
    context = {
        "members": accounts.listed(with_suspended=True),
        "may_manage": membership.may_manage,
        "invites": [(each, absolute(url("enrol", club_invites.token_of(each)))) for each in invites],
        "local_only": local_only(),
        "chosen": chosen,
        "reset_link": reset_link,
        "notice": _NOTICES.get(request.GET.get("done", "")),
    }
    return page(request, "members.html", context)


@form_methods
@members_only
def manage(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    membership.require_administrator(member)
    subject, refusal = get_object_or_404(Member, pk=number), None
    membership.require_manager(member, subject)
    if request.method == "POST":
        try:
            return go(_act(request, member, subject))
        except Refusal as refused:
            if refused.rule == "seat":
                raise
            refusal = refused
    context = {
        "subject": subject,
        "name": typed_credentials(request)[0],
        "orphans": len(membership.departure_of(subject).passed_to_owner),
        "refused": request.POST.get("do"),
        "refusal": refusal,
        "notice": _NOTICES.get(request.GET.get("done", "")),
    }
    return page(request, "manage-member.html", context, status=422 if refusal else 200)


def _act(request: HttpRequest, member: Member, subject: Member) -> str:
    """Does what the form asks, and returns the address to go to."""
    match do := request.POST.get("do"):
        case "rename":
            accounts.rename(subject, typed_credentials(request)[0])
        case "suspend" | "reinstate":
            membership.set_suspended(subject, do == "suspend")
        case "promote" | "demote":
            membership.require_owner(member)
            membership.set_administrator(subject, do == "promote")
        case "crown":
            membership.require_owner(member)
            confirm_with_password(request, member)
            membership.pass_ownership(member, subject)
            return url("members", done=do)
        case "remove":
            confirm_with_password(request, member)
            membership.remove(subject)
            return url("members", done=do)
        case _:
            do = None
    return url("manage-member", subject.pk, done=do)


@form_methods
@members_only
def referees(request: HttpRequest, member: Member) -> HttpResponse:
    membership.require_administrator(member)
    games, refusal = membership.games_to_reassign(member), None
    candidates = accounts.listed()
    if request.method == "POST":
        if (game_id := request.POST.get("game", "")) not in {row.pk for row in games}:
            raise Refusal("seat", _("You cannot give this game to another referee."))
        chosen = whole_number(request.POST.get("referee"))
        if heir := next((each for each in candidates if each.pk == chosen), None):
            succession.appoint_referee(game_id, heir)
            return go(url("referees", done="appoint"))
        refusal = Refusal("account", _("Choose the new referee."))
    context = {
        "games": games,
        "referees_of": membership.referees_of,
        "candidates": candidates,
        "refusal": refusal,
        "notice": _NOTICES.get(request.GET.get("done", "")),
    }
    return page(request, "referees.html", context, status=422 if refusal else 200)
