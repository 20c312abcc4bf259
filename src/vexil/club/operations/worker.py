"""The work that no request starts: the clock, the computer, late battle reports, reminders, the outbox."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable

from django.db import close_old_connections, connection

from .. import database, steady_time
from ..games import clock, computer, health, housekeeping
from ..games.links import settling
from ..notices import outbox, queueing

# Several, so that one service that never answers does not hold up the others.
SENDERS = 4


def start(stop: threading.Event) -> list[threading.Thread]:
    """Starts each job in a thread of its own, so that a slow service never makes the clock late."""
    jobs: list[tuple[Callable[[], object], float]] = [
        (clock.tick, 0.5),
        (computer.tick, 0.5),
        (settling.tick, 1),
        (queueing.remind, 20),
        (outbox.sweep, 3600),
        (housekeeping.purge, 3600),
        (health.examine_doubtful, 3600),
        *[(outbox.send_next, 1)] * SENDERS,
    ]
    threads = [threading.Thread(target=_repeat, args=(*job, stop), daemon=True) for job in jobs]
    for thread in threads:
        thread.start()
    return threads


def _repeat(job: Callable[[], object], seconds: float, stop: threading.Event) -> None:
    """Runs a job every so many seconds until `stop`.

    One that returns true has more to do, and runs at once.
    """
    while not stop.is_set():
        if steady_time.clock.in_doubt():
            # A reminder would go out early, and a deleted game be purged.
            stop.wait(1)
            continue
        try:
            if job():
                continue
        except database.FAILURES as error:
            # An outage is met several times a second, and a traceback adds nothing to its cause.
            logging.getLogger(__name__).error("The worker cannot use the database: %s", error)
            connection.close()
        except Exception:
            logging.getLogger(__name__).exception("A job of the worker failed")
            close_old_connections()
        stop.wait(seconds)
    connection.close()
