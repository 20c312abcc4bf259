"""Servers and workers share a lock while they run, so that a restore can tell that none does.

The database or the system releases it when a process dies, so a crash leaves nothing to clear away.
"""

from __future__ import annotations

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from zlib import crc32

from django.conf import settings
from django.db import connection

from vexil.kernel import Refusal, _

from ..database import FAILURES

# An empty SQLite database, used for its locks alone: they can be shared, and work on every system.
_LOCK_FILE = "running.lock"
_POSTGRES_LOCK = crc32(b"vexil.running")
_RENEW_SECONDS = 1


def check() -> None:
    """Raises the `OSError` that `announce` would meet in its own thread, as on a read-only disk."""
    if connection.vendor == "sqlite":
        _lock_file(patience=0).close()


def announce() -> None:
    """Holds the lock until this process ends. It first waits for a restore that is under way."""
    held = threading.Event()
    hold = _hold_in_postgres if connection.vendor == "postgresql" else _hold_in_file
    thread = threading.Thread(target=hold, args=(held,), daemon=True)
    thread.start()
    while thread.is_alive() and not held.wait(_RENEW_SECONDS):
        pass


def _hold_in_file(held: threading.Event) -> None:
    with closing(_lock_file(patience=3600)) as file:
        file.execute("BEGIN")
        file.execute("SELECT count(*) FROM sqlite_master").fetchall()
        held.set()
        threading.Event().wait()


def _hold_in_postgres(held: threading.Event) -> None:
    """Holds the shared lock, and takes it again whenever the connection is lost, as in a restart."""
    while True:
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock_shared(%s)", [_POSTGRES_LOCK])
                held.set()
                while True:
                    time.sleep(_RENEW_SECONDS)
                    cursor.execute("SELECT 1")
        except FAILURES:
            connection.close()
            time.sleep(_RENEW_SECONDS)


@contextmanager
def alone() -> Iterator[None]:
    """Refuses if a server or a worker runs on this database, and keeps any from starting in the block."""
    text = _("A Vexil server or worker is running on this club. Stop them all, then restore again.")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [_POSTGRES_LOCK])
            if not cursor.fetchone()[0]:
                raise Refusal("database", text)
        with closing(connection):
            yield
        return
    with closing(_lock_file(patience=1)) as file:
        try:
            file.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise OSError(str(error)) from error
            raise Refusal("database", text) from None
        yield


def _lock_file(*, patience: int) -> sqlite3.Connection:
    path = settings.VEXIL_DATA / _LOCK_FILE
    try:
        return sqlite3.connect(path, timeout=patience, isolation_level=None)
    except sqlite3.OperationalError as error:
        raise OSError(f"{path}: {error}") from error
