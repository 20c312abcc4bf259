"""The page on which a game is renamed, put away, deleted or played again, and a player leaves or hides it."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil.club.games import housekeeping, permissions, seating
from vexil.club.models import Member, StoredGame
from vexil.club.notices import news
from vexil.kernel import REFEREE, Phrase, Refusal, _

from ..responses import go, members_only, page, url

_OWN_CHOICES = ("mute", "unmute", "hide", "show", "leave")


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def manage(request: HttpRequest, member: Member, game_id: str) -> HttpResponse:
    """The page itself.

    It does not load the game, so that one which cannot be opened can still be put away.
    """
    access = permissions.game_access(game_id, member)
    row, refusal = access.row, None
    if row.demo or not access.held:
        raise Refusal("seat", _("You hold no seat in this game."))
    if request.method == "POST":
        if not (access.organises or request.POST.get("do") in _OWN_CHOICES):
            raise Refusal("seat", _("Only a referee may do this."))
        try:
            return go(_act(request, access, member))
        except Refusal as refused:
            refusal = refused
    context = {
        "access": access,
        "row": row,
        "refusal": refusal,
        "title": request.POST.get("title", row.title),
        "retitled": "retitled" in request.GET,
        "muted": news.is_muted(member, row),
        "hidden": housekeeping.is_hidden(member, row),
        "may_leave": not row.campaign_id
        and (access.held != [REFEREE] or sum(seat.name == REFEREE for seat in access.seats) > 1),
        "comes_back": row.campaign_id and housekeeping.comes_back_alone(row),
        "days": housekeeping.RESTORABLE_FOR.days,
    }
    return page(request, "manage.html", context, status=422 if refusal else 200)


def _act(request: HttpRequest, access: permissions.GameAccess, member: Member) -> str:
    """Does what the form asks, and returns the address to go to."""
    row = access.row

    def tell(subject: Phrase, text: Phrase, *, only_referees: bool = False) -> None:
        seats = [seat for seat in access.seats if seat.name == REFEREE or not only_referees]
        others = Member.objects.filter(pk__in={seat.member_id for seat in seats} - {None, member.pk})
        news.tell(others, row, subject, text)

    match do := request.POST.get("do"):
        case "retitle":
            housekeeping.retitle(row.pk, request.POST.get("title", ""))
            return url("manage", row.pk, retitled=1)
        case "archive":
            housekeeping.put_away(row.pk, StoredGame.ARCHIVED)
        case "abandon":
            housekeeping.put_away(row.pk, StoredGame.ABANDONED)
            if row.put_away != StoredGame.ABANDONED:
                tell(_("Abandoned"), _("The referee has abandoned this game. It takes no more orders."))
        case "open-secrets":
            housekeeping.open_secrets(row.pk)
            if row.hides_secrets:
                tell(
                    _("Abandoned"), _("The referee opens the game's secrets: everybody now sees everything.")
                )
            return url("game", row.pk)
        case "bring-back":
            housekeeping.bring_back(row.pk)
            return url("game", row.pk)
        case "delete":
            housekeeping.delete(row.pk)
            return url("past-games") + "#deleted"
        case "again":
            return url("seats" if row.setup_is_known else "setup", housekeeping.play_again(row, member).pk)
        case "mute" | "unmute":
            news.set_muted(member, row, do == "mute")
        case "hide" | "show":
            housekeeping.set_hidden(member, row, do == "hide")
        case "leave":
            seating.leave(row.pk, member)
            tell(_("Players"), _("{name} has left the game.", name=member.name), only_referees=True)
            return url("home")
    return url("manage", row.pk)
