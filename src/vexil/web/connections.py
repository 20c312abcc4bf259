"""Lends a few database connections to the server's many threads, most of which only hold a waiting page."""

from __future__ import annotations

from collections.abc import Iterable
from queue import LifoQueue
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper


def lending_connections(site: WSGIApplication, most: int) -> WSGIApplication:
    """Wraps the site so that requests share `most` connections, and wait for one.

    Django alone would connect once for each thread.
    """
    # Each connects at its first use, so a quiet server opens few.
    spare: LifoQueue[BaseDatabaseWrapper] = LifoQueue()
    for _each in range(most):
        connection = connections.create_connection(DEFAULT_DB_ALIAS)
        connection.inc_thread_sharing()
        spare.put(connection)

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        connections[DEFAULT_DB_ALIAS] = lent = spare.get()
        try:
            return site(environ, start_response)
        finally:
            del connections[DEFAULT_DB_ALIAS]
            spare.put(lent)

    return application
