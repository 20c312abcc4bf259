"""Posts for a forum or a chat: the opening, a round, a briefing, the standings."""

from __future__ import annotations

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from vexil.club.games import permissions
from vexil.club.games.storage import load
from vexil.formats.writing.parts import LONGEST, SHORTEST, joined, parts, size
from vexil.formats.writing.post import Post, bulletins, named_post
from vexil.formats.writing.render import RENDERERS, Renderer
from vexil.kernel import Game, Refusal, Wording, _, find
from vexil.kernel.seeing.story import story

from ..responses import absolute, page, reader_for, url, whole_number
from .game import game_html, photo_url
from .records import published

_FORMATS: dict[str, Wording] = {
    "bbcode": "phpBB",
    "forumactif": "Forumactif",
    "discord": "Discord",
    "markdown": "Markdown",
    "text": _("Plain text"),
}
# Older chapters are reached from the story, so that a long campaign's page stays quick.
_ENTRIES_LISTED = 300
_FORMAT_COOKIE = "vexil_format"
_A_YEAR = 365 * 24 * 3600


def texts(
    request: HttpRequest, access: permissions.GameAccess, name: str, markup: str, length: int | None
) -> list[str]:
    kind = find(RENDERERS, markup, _("format"), "format")
    return _split(request, access, named_post(load(access.row), name), kind, length)


def _split(
    request: HttpRequest,
    access: permissions.GameAccess,
    whole: Post,
    kind: type[Renderer],
    length: int | None,
) -> list[str]:
    reader = reader_for(request, access.row.ruleset, access.member)
    # A private game's photos would show on a forum as broken pictures.
    shows_photos = access.row.public or access.row.demo
    renderer = kind(reader, (lambda photo: absolute(photo_url(access, photo))) if shows_photos else None)
    return parts(replace(whole, link=absolute(url("game", access.row.pk))), renderer, length)


def _length(typed: str | None) -> int | None:
    length = whole_number(typed)
    if typed and not (length and SHORTEST <= length <= LONGEST):
        text = _("A part holds from {least} to {most} characters.", least=SHORTEST, most=LONGEST)
        raise Refusal("length", text, "length")
    return length


@require_safe
def post(request: HttpRequest, game_id: str, name: str, markup: str) -> HttpResponse:
    found = texts(request, published(request, game_id), name, markup, _length(request.GET.get("length")))
    return HttpResponse(joined(found), content_type="text/plain; charset=utf-8")


def _choices(game: Game) -> dict[str, Wording]:
    passages = story(game, None, game.tally.head - _ENTRIES_LISTED)
    closed = {str(each.number): each.closes for each in passages[::-1] if each.closes and not each.void}
    latest = {} if str(game.tally.head) in closed else {"latest": _("Latest events")}
    return {**latest, **bulletins(game), **closed, "1": _("Opening")}


@require_safe
def posts(request: HttpRequest, game_id: str) -> HttpResponse:
    """A member posts to the same forum every time, so his browser remembers its format and its length."""
    access, asked = published(request, game_id), request.GET
    game = load(access.row)
    choices = _choices(game)
    name = asked.get("post") or next(each for each in choices if each.isdecimal())
    markup = asked.get("format") or request.COOKIES.get(_FORMAT_COOKIE, "")
    markup = markup if markup in _FORMATS else "bbcode"
    length_cookie = f"vexil_length_{markup}"
    # The length on the form is for the format that it was drawn with.
    own = "length" in asked and asked.get("was", markup) == markup
    length = _length(asked["length"] if own else request.COOKIES.get(length_cookie))
    preview = named_post(game, name)
    context = {
        "access": access,
        "row": access.row,
        "choices": choices if name in choices else {name: _("Entry {entry}", entry=preview.entry), **choices},
        "name": name,
        "formats": _FORMATS,
        "markup": markup,
        "length": length,
        "usual_length": RENDERERS[markup].longest_post,
        "least": SHORTEST,
        "most": LONGEST,
        "parts": [(text, size(text)) for text in _split(request, access, preview, RENDERERS[markup], length)],
        "preview": preview,
    }
    response = page(request, "posts.html", context, html=game_html(request, access))
    for cookie, value in ((_FORMAT_COOKIE, markup), (length_cookie, str(length or ""))):
        response.set_cookie(cookie, value, max_age=_A_YEAR, samesite="Lax")
    return response
