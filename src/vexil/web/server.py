"""Serves the app, with the clock beside it."""

from __future__ import annotations

import logging
import multiprocessing
import os
import threading
import time

from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

TICK_SECONDS = 0.5


def run(host: str, port: int) -> None:
    # The worker is forked, and SQLite connections do not survive that.
    connections.close_all()
    Granian(
        f"{__name__}:application",
        host,
        port,
        interface=Interfaces.WSGI,
        factory=True,
        blocking_threads=8,
        log_level=LogLevels.error,
        workers_kill_timeout=5,
    ).serve()


def application() -> WSGIHandler:
    handler = get_wsgi_application()
    threading.Thread(target=_keep_time, name="clock", daemon=True).start()
    return handler


def _keep_time() -> None:
    from vexil.club import clock, computer

    parent = multiprocessing.parent_process()
    while parent is None or parent.is_alive():
        try:
            clock.tick()
            computer.tick()
        except Exception:
            logging.getLogger(__name__).exception("The clock could not read the database")
            close_old_connections()
        time.sleep(TICK_SECONDS)
    # A worker that outlived a killed server would keep its port from the next one.
    os._exit(1)
