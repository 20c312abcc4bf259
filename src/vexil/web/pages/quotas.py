"""Where the club's owner sets how much a member or a game may store."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil.club import quotas as limits
from vexil.club.models import Member
from vexil.kernel import Refusal, _

from ..responses import go, members_only, page, url, whole_number


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def quotas(request: HttpRequest, member: Member) -> HttpResponse:
    if not member.is_owner:
        raise Refusal("seat", _("Only the club's owner may do this."))
    typed = {each: request.POST.get(each.name, str(each.most())) for each in limits.ALL}
    # A blank gives the usual value back.
    values = {
        each: whole_number("".join(text.split()) or str(each.usual)) or 0 for each, text in typed.items()
    }
    wrong = [each for each, most in values.items() if not most]
    if request.method == "POST" and not wrong:
        limits.choose(values)
        return go(url("quotas", saved=1))
    context = {"typed": typed, "wrong": wrong, "largest": limits.LARGEST, "saved": "saved" in request.GET}
    return page(request, "quotas.html", context, status=422 if wrong else 200)
