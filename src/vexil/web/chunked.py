"""Django reads a body only as far as its Content-Length, which a chunked request does not have."""

from __future__ import annotations

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_IN_MEMORY = _CHUNK = 2**20


def measuring(application: WSGIApplication, most_bytes: int) -> WSGIApplication:
    """Gives such a request its length. It stops reading once past `most_bytes`, which the app refuses."""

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
