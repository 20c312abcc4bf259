"""Opens a club's data folder and its database, for the commands that need them."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from vexil.kernel import _

from .console import FAILED, operator, readable, stop, tell

DataOption = Annotated[
    Path,
    typer.Option("--data", metavar="DIR", envvar="VEXIL_DATA", help="The club's data folder."),
]
DEFAULT_DATA = Path("vexil-data")
KEY_FILE = "secret-key"


def open_club(data: Path, *, new_key: bool = False) -> None:
    """Sets Django up on this folder, and brings its database up to date."""
    with using(data):
        from vexil.club.operations import backups

        if backup := backups.upgrade(new_key=new_key):
            tell(_("The database is upgraded. It was first backed up to {file}", file=str(backup)))


@contextmanager
def using(data: Path) -> Iterator[None]:
    """Sets Django up, and ends the command with the cause if the disk or the database fails in the block."""
    import django
    from django.db import DatabaseError, InterfaceError

    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.environ.get("VEXIL_SECRET_KEY"):
            _make_key(data / KEY_FILE)
    except OSError as error:
        stop(operator(), _("{folder} cannot hold the data: {cause}.", folder=str(data), cause=error.strerror))
    os.environ["VEXIL_DATA"] = str(data.resolve())
    os.environ["DJANGO_SETTINGS_MODULE"] = "vexil.web.settings"
    try:
        with readable(operator()):
            django.setup()
            yield
    except (DatabaseError, InterfaceError) as error:
        stop(
            operator(), _("The database cannot be used: {cause}", cause=" ".join(str(error).split())), FAILED
        )
    except OSError as error:
        cause = error.strerror or str(error)
        stop(
            operator(),
            _("A file cannot be written or read, so nothing was done: {cause}.", cause=cause),
            FAILED,
        )


def require_club(data: Path) -> None:
    """Ends the command if the folder holds no club: a mistyped --data must not pass for an empty one."""
    from vexil.club.database import SQLITE_FILE

    if not os.environ.get("VEXIL_DATABASE_URL") and not (data / SQLITE_FILE).exists():
        stop(operator(), _("{folder} holds no club. Name its folder with --data.", folder=str(data)))


def write_key(path: Path, key: str) -> None:
    from vexil.formats.reading.bundle import replacing

    with replacing(path) as file:
        file.write(key.encode())


def _make_key(path: Path) -> None:
    """Makes the key's file if there is none.

    Servers that start together all end up with the first one's key.
    """
    if path.exists() and path.read_bytes().strip():
        return
    own = path.with_name(f".{path.name}.{secrets.token_hex(8)}")
    write_key(own, secrets.token_urlsafe(48))
    try:
        path.hardlink_to(own)
    except OSError:
        # Another server was first, or the file is empty, or this disk has no links.
        if not (path.exists() and path.read_bytes().strip()):
            own.replace(path)
    finally:
        own.unlink(missing_ok=True)
