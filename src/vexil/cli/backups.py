"""`vexil backup`, `restore`, `export` and `import`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from vexil.formats.reading.documents import FileMistake
from vexil.kernel import REFEREE, _, name_key, spelling

from .console import FAILED, complain, operator, stop, tell
from .data import DEFAULT_DATA, KEY_FILE, DataOption, open_club, require_club, using, write_key


def backup(
    out: Annotated[
        Path | None,
        typer.Argument(
            metavar="[OUT]", help="A new file, or a folder. By default, backups/ in the data folder."
        ),
    ] = None,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Copy the whole club into one file, while the server runs or not."""
    require_club(data)
    with using(data):
        from vexil.club.operations import backups

        path = _unused(out) if out and not out.is_dir() else backups.new_path("vexil", out)
        manifest = backups.back_up(path)
    tell(_("The club is backed up to {file}. It holds every secret: keep it private.", file=str(path)))
    if manifest.secret_key is None:
        text = _(
            "The backup lacks the club's secret key, which this command was not given. Check --data and "
            "VEXIL_SECRET_KEY. Without it, a restore ends all sessions and invitation links."
        )
        complain(operator(), text)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that vexil backup wrote.")],
    data: DataOption = DEFAULT_DATA,
    replace: Annotated[
        bool, typer.Option("--replace", help="Back up the club that is there, then take its place.")
    ] = False,
) -> None:
    """Bring a club back from a backup, into SQLite or PostgreSQL. Stop its servers first."""
    own_key = os.environ.get("VEXIL_SECRET_KEY")
    with _reading(file) as content, using(data), _named(file):
        from vexil.club.operations import backups, presence

        with presence.alone():
            restored = backups.restore(content, replace=replace, keep_key=bool(own_key))
    key = restored.manifest.secret_key
    if key and not own_key:
        try:
            write_key(data / KEY_FILE, key)
        except OSError as error:
            text = _(
                "The club is restored, but its secret key cannot be written: {cause}. Restore it again.",
                cause=error.strerror,
            )
            stop(operator(), text, FAILED)
    if restored.displaced:
        tell(_("The club that was here is backed up to {file}.", file=str(restored.displaced)))
    tell(
        _(
            "The club is back as it stood on {time}. Games: {games}. Each starts a new dice chain.",
            time=restored.manifest.made_at,
            games=restored.games,
        )
    )
    if not key or own_key not in (None, "", key):
        tell(_("Its secret key has changed: everybody must sign in again, and invitations have new links."))
    for title in restored.paused:
        _tell_paused(title)
    for title, fault in restored.faults:
        complain(
            operator(),
            _("“{title}” is restored as it was, but is damaged. {fault}", title=title, fault=fault),
        )
    if restored.faults:
        raise typer.Exit(FAILED)


def export(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game's address, id or title.")],
    out: Annotated[
        Path, typer.Argument(metavar="[OUT]", help="A new file, or a folder.", show_default="this folder")
    ] = Path(),
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Write one game's transfer file, with its sealed orders. Its players are told."""
    require_club(data)
    open_club(data)
    with using(data):
        from vexil.club.operations import backups, transfers
        from vexil.formats.reading.bundle import replacing

        rows = transfers.movable()
        title = spelling(game, [row.title for row in rows])
        named = (
            [row for row in rows if row.pk in game.partition("?")[0].split("/")]
            or [row for row in rows if row.title == title]
            or [row for row in rows if name_key(row.title) == name_key(game)]
        )
        if len(named) != 1:
            choices = [f"{row.pk} ({row.title})" for row in named or rows]
            text = _(
                "“{name}” does not name one game. Give one of these ids: {games}", name=game, games=choices
            )
            stop(operator(), text if rows else _("This club has no published game."))
        path = backups.new_path(f"vexil-{named[0].pk}", out) if out.is_dir() else _unused(out)
        with replacing(path) as file:
            transfers.export(named[0].pk, file)
    tell(_("“{title}” is exported to {file}, and its story says so.", title=named[0].title, file=str(path)))


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A transfer file that vexil export wrote.")],
    data: DataOption = DEFAULT_DATA,
    referee: Annotated[
        str | None, typer.Option(metavar="NAME", help="The member who referees it. By default, the owner.")
    ] = None,
) -> None:
    """Check a game's transfer file, and carry the game on here."""
    with _reading(file) as content:
        open_club(data)
        with using(data), _named(file):
            from django.conf import settings

            from vexil.club.games import seating
            from vexil.club.models import Member
            from vexil.club.notices.models import Services
            from vexil.club.operations import transfers

            member = (
                Member.objects.called(referee) if referee else Member.objects.filter(is_owner=True).first()
            )
            if referee and not member:
                stop(operator(), _("No member is called “{name}”.", name=referee))
            imported = transfers.import_game(content, member)
            row = imported.row
            invite = None if member else seating.invite(row.pk, REFEREE)
            address = Services.current().site or settings.VEXIL_ADDRESS
    tell(_("“{title}” verifies, and is at {url}", title=row.title, url=f"{address}/games/{row.pk}"))
    if imported.twin:
        tell(_("This club already had that game. It is left as it is, and this is a second copy."))
    if imported.paused:
        _tell_paused(row.title)
    if invite:
        tell(_("Its referee takes the seat at {url}", url=f"{address}/join/{seating.token_of(invite)}"))
    tell(_("The referee invites its players again, from the Players page."))


def _tell_paused(title: str) -> None:
    tell(
        _(
            "“{title}” is paused, since a deadline has passed meanwhile. Its referee can resume it.",
            title=title,
        )
    )


def _unused(path: Path) -> Path:
    if path.exists():
        stop(operator(), _("{file} already exists. Give a new name, or a folder.", file=str(path)))
    if not path.parent.is_dir():
        stop(operator(), _("There is no folder {folder}.", folder=str(path.parent)))
    return path


def _reading(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        cause = _("The file cannot be read: {cause}.", cause=error.strerror)
        stop(operator(), FileMistake(cause, file=str(path)).message)


@contextmanager
def _named(path: Path) -> Iterator[None]:
    try:
        yield
    except FileMistake as mistake:
        mistake.file = str(path)
        raise
