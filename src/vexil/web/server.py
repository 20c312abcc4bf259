"""Serves the app, with the clock and the outbox beside it."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import socket
import threading
import time
from importlib import import_module
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

TICK_SECONDS = 0.5
# More than one visitor and the pool of heavy work can keep waiting between them.
MOST_HANDLED = 24


def run(host: str, port: int) -> None:
    from .play.watching import MOST_WAITING

    # The worker is forked, and SQLite connections do not survive that.
    connections.close_all()
    Granian(
        f"{__name__}:application",
        host,
        port,
        interface=Interfaces.WSGI,
        factory=True,
        blocking_threads=MOST_HANDLED + MOST_WAITING,
        log_level=LogLevels.error,
        workers_kill_timeout=5,
    ).serve()


def application() -> WSGIApplication:
    handler = get_wsgi_application()

    from vexil.club import steady_time
    from vexil.club.heavy.pool import pool
    from vexil.club.operations import presence, worker

    from .chunked import measuring
    from .connections import lending_connections
    from .middleware import MOST_REQUEST_BYTES
    from .play.watching import Lookout

    # A full collection stops every thread, and would spend most of its time on modules, which never go.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    pool.isolated = True
    steady_time.clock.watch()
    presence.announce()
    if not os.environ.get("VEXIL_NO_WORKER"):
        worker.start(threading.Event())
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    lookout = Lookout(lending_connections(measuring(handler, MOST_REQUEST_BYTES), MOST_HANDLED))
    threading.Thread(target=lookout.keep_looking, args=[_signals()], daemon=True).start()
    return lookout


def _signals() -> socket.socket:
    """A socket that becomes readable once this process is told to stop. The signal handlers are Granian's."""
    reading, writing = socket.socketpair()
    writing.setblocking(False)
    signal.set_wakeup_fd(writing.detach())
    return reading


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    while parent is None or parent.is_alive():
        time.sleep(TICK_SECONDS)
    # A process that outlived a killed server would keep its port from the next one.
    os._exit(1)
