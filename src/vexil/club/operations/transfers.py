"""One game in a file, with its secrets and photos, so that another club can carry it on."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import IO
from zipfile import ZIP_STORED, ZipFile

from django.db import DataError, transaction
from django.utils import timezone
from pydantic import Field, ValidationError

from vexil.formats.reading import bundle, logfile
from vexil.formats.reading.documents import FileMistake
from vexil.kernel import REFEREE, Command, Name, Refusal, RuleSet
from vexil.kernel.inputs.refusal import UnreadableLog
from vexil.kernel.recording.log import MemoryLog, fetch

from ..database import take_turn
from ..games.locking import LockedGame, locked_game
from ..games.permissions import require_published
from ..games.storage import now_in
from ..heavy.pool import Job, pool
from ..heavy.transfers import LOG, PRIVATES, SEALS, checked_game
from ..library import photos
from ..models import Member, StoredEntry, StoredGame, StoredPhoto, new_game_id, new_secret
from .transferred_talk import Talk

_TALK = "talk.json"
_PHOTO = re.compile(r"photos/([0-9a-f]{32})\.jpg")
_CHECK_SECONDS = 300


class Manifest(bundle.Manifest):
    kind: str = "game"
    id: str = Field(pattern=r"^[a-z0-9]{1,16}$")
    title: Name
    public: bool
    receipt: str = Field(pattern=r"^[0-9a-f]{64}$")
    photos: int = Field(le=photos.MOST_PHOTOS)
    computer_seats: list[Name]
    # The players' seats that a referee held. None in a file that does not say.
    referees_seats: list[Name] | None = None
    # Whether it holds the game's comments, dates, background and strikes. An older file does not.
    talk: bool = False


@dataclass(frozen=True)
class Imported:
    row: StoredGame
    paused: bool
    # The club already had a game of that id, which is left as it is.
    twin: bool


def movable() -> list[StoredGame]:
    return list(
        StoredGame.objects.filter(draft=None, demo=False, deleted_at=None)
        .defer("snapshot")
        .order_by("-updated_at")
    )


def export(game_id: str, file: IO[bytes]) -> None:
    """The players are told first. The dice's secret stays behind, since an import starts a new chain."""
    with locked_game(game_id) as locked:
        require_published(locked.row)
        row, game = locked.row, locked.game
        # A second copy of the same position tells nobody anything new, so the story says it once.
        if fetch(game.log, row.head).read().do != "export":
            game.note_export(now_in(game))
    sealed = row.entries.filter(number__lte=row.head).exclude(private=None).order_by("number")
    with bundle.create(file) as zipped:
        zipped.writestr(LOG, logfile.export(game.log))
        zipped.writestr(SEALS, PRIVATES.dump_json({each.number: each.private or "" for each in sealed}))
        zipped.writestr(_TALK, Talk.of(row).model_dump_json())
        names = list(row.photos.values_list("digest", flat=True))
        for name in names:
            zipped.writestr(f"photos/{name}.jpg", photos.fetch(row, name) or b"", ZIP_STORED)
        referees = row.seats.filter(name=REFEREE).values("member")
        manifest = Manifest(
            made_at=now_in(game),
            id=row.pk,
            title=row.title,
            public=row.public,
            receipt=game.tally.receipt,
            photos=len(names),
            talk=True,
            computer_seats=[seat.name for seat in row.seats.filter(computer=True)],
            referees_seats=[
                seat.name for seat in row.seats.filter(member__in=referees).exclude(name=REFEREE)
            ],
        )
        bundle.describe(zipped, manifest)


def take_in(file: IO[bytes], referee: Member | None) -> Imported:
    """Accounts do not travel, so the players' seats are free until the referee invites them again."""
    with bundle.opened(file, Manifest) as (zipped, manifest):
        content, seals = (bundle.read(zipped, name, logfile.MOST_LOG_BYTES) for name in (LOG, SEALS))
        try:
            ruleset, log = pool.finish(
                Job(partial(checked_game, content, seals, manifest.receipt), _CHECK_SECONDS)
            )
            return _store(ruleset, log, zipped, manifest, referee)
        except (Refusal, UnreadableLog) as refused:
            raise FileMistake(refused.message) from None
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, DataError) as error:
            # Anybody can compute the hashes of a log that no rule would have written.
            raise bundle.damaged(LOG) from error


def carry_on(locked: LockedGame, copied_at: datetime) -> bool:
    """Gives a copied game new dice. Pauses it, and says so, if a deadline has passed since the copy.

    Players could give no order to the copy, so the clock must not resolve its round without them.
    """
    game = locked.game
    due = game.due()
    missed = due is not None and copied_at < due.at <= timezone.now()
    if missed:
        game.give(Command(REFEREE, "pause", max(copied_at, game.time)))
    locked.row.dice_secret = secret = new_secret()
    game.renew_dice(secret, now_in(game))
    return missed


@transaction.atomic
def _store(
    ruleset: RuleSet, log: MemoryLog, zipped: ZipFile, manifest: Manifest, referee: Member | None
) -> Imported:
    take_turn("import")
    # It keeps its id if it can, so that a link to it changes only by its host.
    twin = StoredGame.objects.filter(pk=manifest.id).exists()
    row = StoredGame.objects.create(
        pk=new_game_id() if twin else manifest.id,
        ruleset_id=ruleset.id,
        title=manifest.title,
        public=manifest.public,
        head=len(log),
    )
    entries = (
        StoredEntry(game=row, number=number, line=stored.line, private=stored.private, hidden=stored.hidden)
        for number, stored in enumerate(log, 1)
    )
    StoredEntry.objects.bulk_create(entries, batch_size=500)
    _store_photos(row, zipped, manifest.photos)
    if manifest.talk:
        _store_talk(row, zipped)
    if referee:
        row.seats.create(name=REFEREE, member=referee)
    with locked_game(row.pk) as locked:
        paused = carry_on(locked, manifest.made_at)
    row.seats.filter(name__in=manifest.computer_seats).exclude(name=REFEREE).update(computer=True)
    if manifest.referees_seats is None:
        row.seats.update(played_by_referee=None)
    else:
        row.seats.filter(name__in=manifest.referees_seats).update(played_by_referee=True)
    return Imported(locked.row, paused, twin)


def _store_talk(row: StoredGame, zipped: ZipFile) -> None:
    try:
        talk = Talk.model_validate_json(bundle.read(zipped, _TALK, logfile.MOST_LOG_BYTES))
    except ValidationError:
        raise bundle.damaged(_TALK) from None
    talk.store(row)


def _store_photos(row: StoredGame, zipped: ZipFile, expected: int) -> None:
    names = {found[0]: found[1] for found in map(_PHOTO.fullmatch, zipped.namelist()) if found}
    if len(names) != expected:
        raise bundle.damaged("photos")
    for path, name in names.items():
        jpeg = bundle.read(zipped, path, photos.MOST_BYTES)
        if photos.digest(jpeg) != name or not jpeg.startswith(b"\xff\xd8\xff"):
            raise bundle.damaged(path)
        StoredPhoto.objects.create(game=row, digest=name, jpeg=jpeg)
