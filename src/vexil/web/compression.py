"""Compresses answers, without letting their length give a secret away.

Text shrinks more when it repeats. So somebody who can put words on a page and watch its size can guess
the rest of it letter by letter (the BREACH attack). Three things stand in the way: pages that show a
token or an invitation, and logs with hidden parts, are not compressed; the others are compressed in parts,
which keep the reader's secrets away from what other people wrote; and every length is blurred. Django masks
the CSRF token anew on each page.
"""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable
from gzip import GzipFile
from io import BytesIO
from zlib import Z_FULL_FLUSH

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

# In a template, it ends a part. Users' text is escaped, and so cannot.
APART = b"<!--apart-->"
COMPRESSED_ROUTES = frozenset(
    {"game", "sheet", "odds", "odds-panel", "suggestions", "posts", "picture", "log", "scenery"}
    | {"rules", "game-rules", "new", "setup", "map"}
)
_SHORTEST = 500
_MOST_PADDING = 100
_LEVEL = 6


def takes_gzip(request: HttpRequest) -> bool:
    return bool(
        re.search(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", request.headers.get("Accept-Encoding", ""))
    )


def is_text(response: HttpResponse) -> bool:
    return response.get("Content-Type", "").startswith(("text/", "image/svg", "application/json"))


def compress(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, route = get_response(request), request.resolver_match
        listed = route and not route.namespace and route.url_name in COMPRESSED_ROUTES
        listed = listed and "no-transform" not in response.get("Cache-Control", "")
        if listed and not response.streaming and is_text(response) and len(response.content) >= _SHORTEST:
            patch_vary_headers(response, ["Accept-Encoding"])
            if takes_gzip(request):
                response.content = _in_parts(response.content)
                response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
        return response

    return middleware


def _in_parts(content: bytes) -> bytes:
    packed = BytesIO()
    # The padding is a file name, which browsers ignore.
    with GzipFile("x" * secrets.randbelow(_MOST_PADDING), "wb", _LEVEL, packed, mtime=0) as file:
        for part in content.split(APART):
            file.write(part)
            # Nothing after this refers back to anything before it.
            file.flush(Z_FULL_FLUSH)
    return packed.getvalue()
