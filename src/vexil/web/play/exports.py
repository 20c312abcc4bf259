"""A game's posts and its log, as both the pages and the API hand them out."""

from __future__ import annotations

from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from vexil.club.games import permissions
from vexil.formats.reading import logfile
from vexil.formats.writing.parts import parts
from vexil.formats.writing.post import Post, named_post
from vexil.formats.writing.render import RENDERERS, Renderer
from vexil.kernel import _, find

from ..responses import absolute, reader_for, url
from .links import photo_url


def named_post_parts(
    request: HttpRequest, access: permissions.GameAccess, name: str, markup: str, length: int | None
) -> list[str]:
    kind = find(RENDERERS, markup, _("format"), "format")
    return post_parts(
        request, access, named_post(access.perspective(None), name, title=access.row.title), kind, length
    )


def post_parts(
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


def log_download(access: permissions.GameAccess, *, for_anybody: bool) -> HttpResponse:
    private = access.row.hides_secrets and bool(access.held) and not for_anybody
    name = f"vexil-{access.row.pk}{'-private' if private else ''}.jsonl"
    return HttpResponse(
        logfile.as_file(access.log_lines(for_anybody=for_anybody)),
        content_type="application/jsonl; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'}
        | ({"Cache-Control": "private, no-store, no-transform"} if private else {}),
    )
