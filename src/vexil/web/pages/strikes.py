"""The page on which its author or a referee strikes a text or a photo from an entry."""

from __future__ import annotations

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from vexil.club.games import strikes

from ..play.links import game_html, photo_url
from ..responses import go, page, url
from .records import published


@require_http_methods(["GET", "HEAD", "POST"])
def strike(request: HttpRequest, game_id: str, entry: int) -> HttpResponse:
    access = published(request, game_id)
    if not 1 <= entry <= access.row.head:
        raise Http404
    offered = strikes.strikable(access, entry)
    if keys := [each.key for each in offered if each.allowed and each.key in request.POST.getlist("what")]:
        strikes.strike(access, entry, keys)
        return go(url("strike", game_id, entry, done=1))
    context = {
        "row": access.row,
        "entry": entry,
        "offered": offered,
        "done": "done" in request.GET and request.method != "POST",
        "none_chosen": request.method == "POST" and bool(offered),
        "photo_url": lambda photo: photo_url(access, photo),
    }
    status = 422 if request.method == "POST" else 200
    return page(request, "strike.html", context, status=status, html=game_html(request, access))
