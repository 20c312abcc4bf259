"""One game in a file, with its sealed orders and photos, so that another club can carry it on."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from typing import IO
from zipfile import ZIP_STORED, ZipFile

from django.db import DataError, transaction
from django.utils import timezone
from pydantic import Field, TypeAdapter, ValidationError

from vexil import catalogue
from vexil.formats.reading import bundle, logfile
from vexil.formats.reading.documents import FileMistake
from vexil.kernel import REFEREE, Command, Game, Name, Refusal, _
from vexil.kernel.inputs.refusal import UnreadableLog
from vexil.kernel.recording.kernel_state import Exported, Sealed
from vexil.kernel.recording.log import MemoryLog, RawEntry, digest, fetch
from vexil.kernel.recording.verify import verify

from ..database import take_turn
from ..games.locking import LockedGame, locked_game
from ..games.permissions import require_published
from ..games.storage import now_in
from ..library import photos
from ..models import Member, StoredEntry, StoredGame, StoredPhoto, new_game_id, new_secret

_LOG, _SEALS = "log.jsonl", "seals.json"
_PHOTO = re.compile(r"photos/([0-9a-f]{32})\.jpg")
_PRIVATES = TypeAdapter(dict[int, str])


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
        if [event["event"] for event in fetch(game.log, row.head).read().events] != [Exported.event]:
            game.note_export(now_in(game))
    sealed = row.entries.filter(number__lte=row.head).exclude(private=None).order_by("number")
    with bundle.create(file) as zipped:
        zipped.writestr(_LOG, logfile.export(game.log))
        zipped.writestr(_SEALS, _PRIVATES.dump_json({each.number: each.private or "" for each in sealed}))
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
            computer_seats=[seat.name for seat in row.seats.filter(computer=True)],
            referees_seats=[
                seat.name for seat in row.seats.filter(member__in=referees).exclude(name=REFEREE)
            ],
        )
        bundle.describe(zipped, manifest)


def take_in(file: IO[bytes], referee: Member | None) -> Imported:
    """Accounts do not travel, so the players' seats are free until the referee invites them again."""
    with bundle.opened(file, Manifest) as (zipped, manifest):
        log = _checked_log(zipped, manifest)
        try:
            return _store(_rehearsed(log), zipped, manifest, referee)
        except (Refusal, UnreadableLog) as refused:
            raise FileMistake(refused.message) from None
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, DataError) as error:
            # Anybody can compute the hashes of a log that no rule would have written.
            raise bundle.damaged(_LOG) from error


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


def _checked_log(zipped: ZipFile, manifest: Manifest) -> MemoryLog:
    content = bundle.read(zipped, _LOG, logfile.MOST_LOG_BYTES)
    verdict = verify(logfile.lines(content), manifest.receipt)
    if verdict.fault and verdict.bad_entry:
        raise FileMistake(
            _("Entry {entry} is bad. {fault}", entry=str(verdict.bad_entry), fault=verdict.fault)
        )
    if verdict.receipt != manifest.receipt:
        raise FileMistake(_("The log does not end where it did when the file was made."))
    try:
        privates = _PRIVATES.validate_json(bundle.read(zipped, _SEALS, logfile.MOST_LOG_BYTES))
    except ValidationError:
        raise bundle.damaged(_SEALS) from None
    lines = enumerate(logfile.lines(content), 1)
    log = MemoryLog(RawEntry(line, privates.get(number)) for number, line in lines)
    for number, stored in enumerate(log, 1):
        promised = [event["commitment"] for event in stored.read().events if event["event"] == Sealed.event]
        if promised != ([] if stored.private is None else [digest(stored.private)]):
            raise FileMistake(
                _(
                    "The sealed order of entry {entry} is missing, or is not the one that was sealed.",
                    entry=number,
                )
            )
    return log


def _rehearsed(log: MemoryLog) -> Game:
    """Whatever would keep its page from showing fails here, before anything is stored."""
    game = Game(catalogue.ruleset(log[0].read().events[0]["ruleset"]), log, new_secret())
    for seat in (REFEREE, *game.seats):
        game.view(seat)
    game.seen_by(None).story()
    return game


@transaction.atomic
def _store(game: Game, zipped: ZipFile, manifest: Manifest, referee: Member | None) -> Imported:
    take_turn("import")
    # It keeps its id if it can, so that a link to it changes only by its host.
    twin = StoredGame.objects.filter(pk=manifest.id).exists()
    row = StoredGame.objects.create(
        pk=new_game_id() if twin else manifest.id,
        ruleset_id=game.ruleset.id,
        title=manifest.title,
        public=manifest.public,
        head=game.tally.head,
    )
    entries = (
        StoredEntry(game=row, number=number, line=stored.line, private=stored.private)
        for number, stored in enumerate(game.log.between(1, row.head), 1)
    )
    StoredEntry.objects.bulk_create(entries, batch_size=500)
    _store_photos(row, zipped, manifest.photos)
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


def _store_photos(row: StoredGame, zipped: ZipFile, expected: int) -> None:
    names = {found[0]: found[1] for found in map(_PHOTO.fullmatch, zipped.namelist()) if found}
    if len(names) != expected:
        raise bundle.damaged("photos")
    for path, name in names.items():
        jpeg = bundle.read(zipped, path, photos.MOST_BYTES)
        if photos.digest(jpeg) != name or not jpeg.startswith(b"\xff\xd8\xff"):
            raise bundle.damaged(path)
        StoredPhoto.objects.create(game=row, digest=name, jpeg=jpeg)
