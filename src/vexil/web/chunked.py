"""Gives chunked requests a Content-Length, since Django reads a body only that far."""

from __future__ import annotations

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_IN_MEMORY = _CHUNK = 2**20


def measuring(application: WSGIApplication, most_bytes: int) -> WSGIApplication:
    """Wraps the app so that each request has its length.

    It stops reading past `most_bytes`, which the app refuses.
    """

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("CONTENT_LENGTH") or environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return application(environ, start_response)
        with SpooledTemporaryFile(_IN_MEMORY) as body:
            while body.tell() <= most_bytes and (chunk := environ["wsgi.input"].read(_CHUNK)):
                body.write(chunk)
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return application(environ, start_response)

    return measured
