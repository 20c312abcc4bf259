"""Posts for a forum or a chat: the opening, a round, a briefing, the standings."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from vexil.formats.writing.parts import LONGEST, SHORTEST, joined, size
from vexil.formats.writing.post import bulletins, named_post
from vexil.formats.writing.render import RENDERERS
from vexil.kernel import Perspective, Refusal, Wording, _

from ..play.exports import named_post_parts, post_parts
from ..play.links import game_html
from ..responses import page, whole_number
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


def _length(typed: str | None) -> int | None:
    length = whole_number(typed)
    if typed and not (length and SHORTEST <= length <= LONGEST):
        text = _("A part holds from {least} to {most} characters.", least=SHORTEST, most=LONGEST)
        raise Refusal("length", text, "length")
    return length


@require_safe
def post(request: HttpRequest, game_id: str, name: str, markup: str) -> HttpResponse:
    found = named_post_parts(
        request, published(request, game_id), name, markup, _length(request.GET.get("length"))
    )
    return HttpResponse(joined(found), content_type="text/plain; charset=utf-8")


def _choices(public: Perspective) -> dict[str, Wording]:
    passages = public.story(public.entry - _ENTRIES_LISTED)
    closed = {str(each.number): each.closes for each in passages[::-1] if each.closes and not each.void}
    latest = {} if str(public.entry) in closed else {"latest": _("Latest events")}
    return {**latest, **bulletins(public), **closed, "1": _("Opening")}


@require_safe
def posts(request: HttpRequest, game_id: str) -> HttpResponse:
    """The page from which a post is copied. Cookies remember its format and length, for the same forum."""
    access, asked = published(request, game_id), request.GET
    public = access.perspective(None)
    choices = _choices(public)
    name = asked.get("post") or next(each for each in choices if each.isdecimal())
    markup = asked.get("format") or request.COOKIES.get(_FORMAT_COOKIE, "")
    markup = markup if markup in _FORMATS else "bbcode"
    length_cookie = f"vexil_length_{markup}"
    # The length on the form is for the format that it was drawn with.
    own = "length" in asked and asked.get("was", markup) == markup
    length = _length(asked["length"] if own else request.COOKIES.get(length_cookie))
    preview = named_post(public, name, title=access.row.title)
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
        "parts": [
            (text, size(text)) for text in post_parts(request, access, preview, RENDERERS[markup], length)
        ],
        "preview": preview,
    }
    response = page(request, "posts.html", context, html=game_html(request, access))
    for cookie, value in ((_FORMAT_COOKIE, markup), (length_cookie, str(length or ""))):
        response.set_cookie(cookie, value, max_age=_A_YEAR, samesite="Lax")
    return response
