"""The addresses that a game's texts lead to: its rules and its photos."""

from __future__ import annotations

from django.http import HttpRequest

from vexil.club.games import permissions
from vexil.formats.writing.render import Html

from ..responses import reader_for, url


def game_html(request: HttpRequest, access: permissions.GameAccess) -> Html:
    """A renderer whose rule ids and photos lead to this game's own pages."""
    html = Html(reader_for(request, access.row.ruleset), lambda photo: photo_url(access, photo))
    html.rules_url = url("game-rules", access.row.pk)
    return html


def photo_url(access: permissions.GameAccess, photo: str) -> str:
    return url("photo", access.row.pk, id=photo)
