"""Serves styles, scripts and pictures at addresses that change with their content, to be cached for good.

Templates write `/static/ID/board.css`, and pages get `/static/v-VERSION/ID/board.css`. One version covers
all the files, so a stylesheet's relative addresses have it too.
"""

from __future__ import annotations

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from jinja2.ext import Extension
from whitenoise.middleware import WhiteNoiseMiddleware  # type: ignore[import-untyped]

from .compression import is_text, takes_gzip

FOR_GOOD = "max-age=31536000, immutable"
_IN_TEMPLATE = re.compile(r"""(?<=["'])/static/""")
_VERSIONED = re.compile(r"/static/v-([0-9a-f]{12})/(.*)")


@cache
def version() -> str:
    contents = sha256()
    for folder in settings.STATICFILES_DIRS:
        for path in sorted(each for each in Path(folder).rglob("*") if each.is_file()):
            contents.update(bytes(path.relative_to(folder)) + sha256(path.read_bytes()).digest())
    return contents.hexdigest()[:12]


def static_url(path: str) -> str:
    return f"/static/v-{version()}/{path}"


class VersionedAddresses(Extension):
    """Puts the version in static addresses. It rewrites a template's source, and so never a user's text."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _IN_TEMPLATE.sub(static_url(""), source)


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        self._compressed: dict[str, bytes] = {}

    def __call__(self, request: HttpRequest) -> Any:
        versioned = _VERSIONED.fullmatch(request.path_info)
        address = f"/static/{versioned[2]}" if versioned else request.path_info
        if (file := self.files.get(address)) is None:
            return self.get_response(request)
        response = self.serve(file, request)
        shrinks = is_text(response) or address.endswith(".ttf")
        if shrinks and request.method == "GET" and response.status_code == 200 and takes_gzip(request):
            response = self._gzipped(address, response)
        response["Vary"] = "Accept-Encoding"
        # During an upgrade, a page of one version may ask a server of another.
        current = versioned and versioned[1] == version()
        response["Cache-Control"] = f"public, {FOR_GOOD}" if current else "no-cache"
        return response

    def _gzipped(self, address: str, plain: Any) -> HttpResponse:
        with plain.file_to_stream as file:
            if address not in self._compressed:
                self._compressed[address] = gzip.compress(file.read(), mtime=0)
        content = self._compressed[address]
        changed = {"Content-Encoding": "gzip", "Content-Length": len(content)}
        return HttpResponse(content, headers=dict(plain.headers) | changed)
