"""The address of a game's page, its sheets and its map's scenery."""

from __future__ import annotations

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from vexil.club.games import orders, permissions
from vexil.club.library import scenery
from vexil.formats.writing.render import PlainText
from vexil.kernel import Refusal

from ..play.game_page import GamePage
from ..play.taking_orders import take_order
from ..play.watching import if_unchanged
from ..responses import go, member_of, reader_for, url
from ..static_files import FOR_GOOD
from .spreadsheets import download


# A stored copy would let "Back" show a seat's sealed orders to the browser's next user.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, game_id: str, sheet: str | None = None) -> HttpResponse:
    access = permissions.game_access(game_id, member_of(request))
    if not access.row.published:
        return go(url("seats", game_id))
    if unchanged := if_unchanged(request, access):
        return unchanged
    shown = next((each for each in access.row.ruleset.sheets if each.name == sheet), None)
    if sheet and not shown:
        raise Http404
    if nonce := request.GET.get("stored"):
        stored = orders.came_from_form(access, nonce)
        return HttpResponse("yes" if stored else "no", content_type="text/plain")
    game_page = GamePage(request, access)
    if closed := request.GET.get("closed"):
        reason = game_page.why_not_open(closed, request.GET.get("seen"))
        words = PlainText(reader_for(request, access.row.ruleset)).inline(reason)
        return HttpResponse(words, content_type="text/plain; charset=utf-8")
    if shown and shown.tables and (kind := request.GET.get("download")):
        tables = shown.tables(game_page.perspective.scene, request.GET.get("about", ""))
        return download(
            tables, f"vexil-{game_id}-{shown.name}", kind, reader_for(request, access.row.ruleset)
        )
    try:
        return take_order(game_page, shown) if request.method == "POST" else game_page.draw(shown)
    except Refusal as refusal:
        if (
            shown
            and refusal.rule == "unknown"
            and ("Vexil-Revision" in request.headers or "ordered" in request.GET)
        ):
            # What the sheet was about, a battle say, has just been settled.
            return go(game_page.link())
        raise


@require_safe
def scenery_layer(request: HttpRequest, digest: str) -> HttpResponse:
    if (svg := scenery.fetch(digest)) is None:
        raise Http404
    headers = {"Cache-Control": f"private, {FOR_GOOD}"}
    return HttpResponse(svg, content_type="image/svg+xml; charset=utf-8", headers=headers)
