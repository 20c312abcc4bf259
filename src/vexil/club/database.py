"""All that differs between SQLite and PostgreSQL. The settings import it, so it imports no model."""

from __future__ import annotations

import re
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any
from zlib import crc32

from django.core.exceptions import EmptyResultSet
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models.lookups import Exact

from vexil.kernel import Phrase, Refusal, _

SQLITE_FILE = "vexil.sqlite3"
# What the database raises when it, and not the query, is at fault.
FAILURES = (OperationalError, InterfaceError)

_PATIENCE_SECONDS = 30
_POSTGRES_DISK_FULL = "53100"
# What follows a commit may write too, while its thread still holds this.
_WRITER = threading.RLock()
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def database_at(url: str, folder: Path) -> dict[str, Any]:
    """Django's settings for PostgreSQL at this URL or, with none, for SQLite in this folder."""
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / SQLITE_FILE,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": _PATIENCE_SECONDS,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    # The URL holds a password, so no message quotes it.
    malformed = Refusal(
        "database", _("VEXIL_DATABASE_URL must be like postgresql://user:password@host/name, or not set.")
    )
    if not url.startswith(("postgresql://", "postgres://")):
        raise malformed
    try:
        from psycopg import ProgrammingError, conninfo
    except ImportError:
        text = _(
            "PostgreSQL needs its driver. Install Vexil again with that extra: {extra}",
            extra="vexil[postgres]",
        )
        raise Refusal("database", text) from None
    try:
        options = conninfo.conninfo_to_dict(url)
    except (ProgrammingError, UnicodeError):
        raise malformed from None
    if not (name := options.pop("dbname", None)):
        raise malformed
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": name,
        "CONN_MAX_AGE": None,
        # A request that follows a restart of PostgreSQL connects again, instead of failing once.
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"connect_timeout": 10} | options,
    }


def storable(text: str) -> bool:
    """Whether a database can hold this text.

    PostgreSQL takes no NUL, even to compare with, and neither database takes a lone surrogate.
    """
    return not _UNSTORABLE.search(text)


def connect() -> None:
    """Connects, retrying while SQLite is busy.

    SQLite does not wait by itself when several processes put a new file in WAL mode.
    """
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return connection.ensure_connection()
        except OperationalError as error:
            if _sqlite_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.05)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. Threads queue for it here, since SQLite makes them sleep and retry in no order."""
    # One that is already in a transaction holds the database, and must not wait for those who want it.
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _WRITER if queues else nullcontext(), transaction.atomic():
        yield


def take_named_lock(name: str) -> None:
    """Takes the lock of this name until the transaction ends. In SQLite a transaction locks everything."""
    assert connection.in_atomic_block
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(f"vexil.{name}".encode())])


def lock_tables(tables: Iterable[str]) -> None:
    """Keeps all others from writing to these tables until this transaction ends."""
    if connection.vendor == "postgresql" and (names := ", ".join(map(connection.ops.quote_name, tables))):
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


@contextmanager
def consistent_reads() -> Iterator[None]:
    """Every read in the block sees the database as it stood at the first, and no writer waits."""
    connect()
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def reshaping() -> Iterator[None]:
    """One transaction in which tables may come and go, for one process at a time."""
    connect()
    # SQLite alters a table by making it again, and cannot switch its checks off inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        take_named_lock("schema")
        yield


def failure_message(error: BaseException) -> Phrase:
    """The message for a player whose request has failed with one of the `FAILURES`."""
    state = getattr(error.__cause__, "sqlstate", None)
    if _sqlite_code(error) == sqlite3.SQLITE_FULL or state == _POSTGRES_DISK_FULL:
        return _("The server's disk is full, so nothing was stored. Tell the club's owner, then try again.")
    return _(
        "The server cannot use its database just now. Try again in a moment: "
        "the same form, sent twice, counts once."
    )


def _sqlite_code(error: BaseException) -> int:
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF


class StorableExact(Exact):  # type: ignore[type-arg]
    """An `exact` lookup in which text that no row can hold matches none. The drivers would raise instead."""

    def process_rhs(self, compiler: Any, connection: Any) -> Any:
        if isinstance(self.rhs, str) and not storable(self.rhs):
            raise EmptyResultSet
        return super().process_rhs(compiler, connection)
