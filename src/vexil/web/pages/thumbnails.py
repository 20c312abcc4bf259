"""The small picture on a game's card: its rule set's own drawing of the board, its map, or its cover."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from vexil import catalogue
from vexil.club.models import StoredGame
from vexil.formats.writing import templates
from vexil.formats.writing.render import Html
from vexil.kernel import RuleSet

from ..responses import go, url
from ..static_files import static_url
from .records import published

_NO_COVER = "vexil/icon.svg"


def cover_address(ruleset: RuleSet) -> str | None:
    """The address of the rule set's picture, if it has one."""
    path = f"{ruleset.id}/cover.svg"
    return static_url(path) if (catalogue.folder(ruleset) / "static" / path).is_file() else None


def _own_template(ruleset: RuleSet) -> str | None:
    return name if templates.exists(name := f"{ruleset.id}/thumbnail.svg") else None


def thumbnail_address(row: StoredGame) -> str:
    """The address of a game's thumbnail. It changes with each entry, so a browser may cache it for good."""
    if not row.playable:
        return static_url(_NO_COVER)
    if row.published and not row.broken and (row.ruleset.drawing or _own_template(row.ruleset)):
        return url("thumbnail", row.pk, at=row.head)
    return cover_address(row.ruleset) or static_url(_NO_COVER)


@require_safe
def thumbnail(request: HttpRequest, game_id: str) -> HttpResponse:
    """The board in small, as a spectator sees it. It has no words, so it is the same in every language."""
    access = published(request, game_id)
    row, public = access.row, access.perspective(None)
    if own := _own_template(row.ruleset):
        svg = templates.draw(own, {"scene": public.scene}, Html())
    elif (drawing := public.drawing()) is not None:
        svg = templates.draw("tabletop/thumbnail.svg", {"drawing": drawing}, Html())
    else:
        return go(cover_address(row.ruleset) or static_url(_NO_COVER))
    lasting = request.GET.get("at") == str(row.head)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"} if lasting else {}
    return HttpResponse(svg, content_type="image/svg+xml; charset=utf-8", headers=headers)
