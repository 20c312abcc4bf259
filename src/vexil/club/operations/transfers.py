"""One game in a file, with its secrets and photos, so that another club can carry it on."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import IO
from zipfile import ZIP_STORED, ZipFile

from django.db import DataError, IntegrityError, transaction
from django.utils import timezone
from pydantic import Field, TypeAdapter, ValidationError

from vexil.formats.reading import bundle, logfile
from vexil.formats.reading.documents import FileMistake
from vexil.kernel import REFEREE, Command, Model, Name, Refusal, RuleSet, _
from vexil.kernel.inputs.refusal import UnreadableLog
from vexil.kernel.recording.log import MemoryLog, fetch

from ..database import take_named_lock
from ..games.links import settling
from ..games.locking import LockedGame, locked_game
from ..games.permissions import require_published
from ..games.storage import DatabaseLog, now_in, seat_players, seats_of
from ..heavy.pool import Job, pool
from ..heavy.transfers import LOG, PRIVATES, SEALS, checked_game
from ..library import photos
from ..models import Member, StoredEntry, StoredGame, StoredPhoto, new_game_id, new_secret
from .transferred_battles import Link
from .transferred_talk import Talk

_TALK = "talk.json"
_PHOTO = r"photos/([0-9a-f]{32})\.jpg"
_BATTLES = "battles.json"
# The logs and seals of all a campaign's battles, which are held in memory together.
_MOST_BATTLE_BYTES = 2 * logfile.MOST_LOG_BYTES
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
    # Whether it holds a campaign's battles too.
    battles: bool = False


class _Battle(Model):
    link: Link
    game: Manifest | None
    abandoned: bool


_LISTED = TypeAdapter(list[_Battle])


@dataclass(frozen=True)
class _Checked:
    """A game of the file, whose log verifies."""

    folder: str
    manifest: Manifest
    ruleset: RuleSet
    log: MemoryLog


@dataclass(frozen=True)
class Imported:
    row: StoredGame
    paused: bool
    # The club already had a game of that id, which is left as it is.
    twin: bool


def movable() -> list[StoredGame]:
    return list(
        StoredGame.objects.filter(draft=None, demo=False, deleted_at=None, campaign=None)
        .defer("snapshot")
        .order_by("-updated_at")
    )


def export(game_id: str, file: IO[bytes]) -> None:
    """Writes a game's transfer file, once its story has told the players so.

    The dice's secret stays behind, since an import starts a new chain. A campaign and its battles go in one
    file, as they stood at one moment, whichever of them is named.
    """
    campaign_id = StoredGame.objects.filter(pk=game_id).values_list("campaign", flat=True).first()
    with locked_game(campaign_id or game_id) as locked:
        require_published(locked.row)
        _note_export(locked)
        for battle_id in locked.row.battle_games.filter(deleted_at=None).values_list("pk", flat=True):
            with locked_game(battle_id, quietly=True) as battle:
                _note_export(battle)
        # Now, so that the end of the lock finds no battle to report after the links are read.
        settling.follow(locked=locked, since=locked.row.head)
        links = list(locked.row.links.select_related("game").defer("game__snapshot"))
    with bundle.create(file) as zipped:
        made_at = now_in(locked.game)
        manifest = _write(zipped, "", locked.row, made_at)
        if links:
            listed = [
                _Battle(
                    link=Link.of(link),
                    game=_write(zipped, _folder(link.game.pk), link.game, made_at)
                    if link.game and not link.game.deleted_at
                    else None,
                    abandoned=bool(link.game and link.game.put_away == StoredGame.ABANDONED),
                )
                for link in links
            ]
            zipped.writestr(_BATTLES, _LISTED.dump_json(listed))
        bundle.describe(zipped, manifest.model_copy(update={"battles": bool(links)}))


def _note_export(locked: LockedGame) -> None:
    """Tells the export in the game's story, unless the latest entry already tells one."""
    if fetch(locked.log, locked.row.head).read().do != "export":
        locked.game.note_export(now_in(locked.game))


def _folder(game_id: str) -> str:
    return f"battles/{game_id}/"


def _write(zipped: ZipFile, folder: str, row: StoredGame, made_at: datetime) -> Manifest:
    log = DatabaseLog(row)
    sealed = row.entries.filter(number__lte=row.head).exclude(private=None).order_by("number")
    zipped.writestr(folder + LOG, logfile.export(log))
    zipped.writestr(folder + SEALS, PRIVATES.dump_json({each.number: each.private or "" for each in sealed}))
    zipped.writestr(folder + _TALK, Talk.of(row).model_dump_json())
    names = list(row.photos.values_list("digest", flat=True))
    for name in names:
        zipped.writestr(f"{folder}photos/{name}.jpg", photos.fetch(row, name) or b"", ZIP_STORED)
    referees = row.seats.filter(name=REFEREE).values("member")
    return Manifest(
        made_at=made_at,
        id=row.pk,
        title=row.title,
        public=row.public,
        receipt=fetch(log, row.head).hash,
        photos=len(names),
        talk=True,
        computer_seats=[seat.name for seat in row.seats.filter(computer=True)],
        referees_seats=[seat.name for seat in row.seats.filter(member__in=referees).exclude(name=REFEREE)],
    )


def import_game(file: IO[bytes], referee: Member | None) -> Imported:
    """Imports a transfer file.

    It holds no accounts, so the players' seats are free until they are invited.
    """
    with bundle.opened(file, Manifest) as (zipped, manifest):
        battles = _listed_battles(zipped) if manifest.battles else []
        try:
            whole = _checked(zipped, "", manifest)
            games = {
                each.game.id: _checked(zipped, _folder(each.game.id), each.game)
                for each in battles
                if each.game
            }
            return _store(zipped, whole, battles, games, referee)
        except (Refusal, UnreadableLog) as refused:
            raise FileMistake(refused.message) from None
        except (
            LookupError,
            TypeError,
            ValueError,
            AttributeError,
            ArithmeticError,
            DataError,
            IntegrityError,
        ) as error:
            # Anybody can compute the hashes of a log that no rule would have written.
            raise bundle.damaged(LOG) from error


def _listed_battles(zipped: ZipFile) -> list[_Battle]:
    logs = [each for each in zipped.infolist() if each.filename.endswith((f"/{LOG}", f"/{SEALS}"))]
    if sum(each.file_size for each in logs) > _MOST_BATTLE_BYTES:
        raise FileMistake(
            _("{name} is larger than {size} MB.", name="battles/", size=_MOST_BATTLE_BYTES // 1_000_000)
        )
    try:
        battles = _LISTED.validate_json(bundle.read(zipped, _BATTLES, logfile.MOST_LOG_BYTES))
    except ValidationError:
        raise bundle.damaged(_BATTLES) from None
    ids = [each.game.id for each in battles if each.game]
    if len(ids) != len(set(ids)):
        raise bundle.damaged(_BATTLES)
    return battles


def _checked(zipped: ZipFile, folder: str, manifest: Manifest) -> _Checked:
    content, seals = (bundle.read(zipped, folder + name, logfile.MOST_LOG_BYTES) for name in (LOG, SEALS))
    ruleset, log = pool.finish(Job(partial(checked_game, content, seals, manifest.receipt), _CHECK_SECONDS))
    return _Checked(folder, manifest, ruleset, log)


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
    zipped: ZipFile,
    whole: _Checked,
    battles: list[_Battle],
    games: dict[str, _Checked],
    referee: Member | None,
) -> Imported:
    take_named_lock("import")
    row = _create(zipped, whole, referee, has_battles=bool(battles))
    # The links come first, or the campaign would open its battles afresh.
    for each in battles:
        game = None
        if each.game:
            checked = games[each.game.id]
            if not (whole.ruleset.as_campaign and checked.ruleset.as_battle):
                raise bundle.damaged(_BATTLES)
            put_away = StoredGame.ABANDONED if each.abandoned else ""
            game = _create(zipped, checked, referee, campaign=row, put_away=put_away, unsettled=not put_away)
        each.link.store(row, game)
        if game:
            _start(game, checked.manifest)
    locked, paused = _start(row, whole.manifest)
    return Imported(locked.row, paused, row.pk != whole.manifest.id)


def _create(zipped: ZipFile, checked: _Checked, referee: Member | None, **more: object) -> StoredGame:
    manifest = checked.manifest
    # It keeps its id if it can, so that a link to it changes only by its host.
    twin = StoredGame.objects.filter(pk=manifest.id).exists()
    row = StoredGame.objects.create(
        pk=new_game_id() if twin else manifest.id,
        ruleset_id=checked.ruleset.id,
        title=manifest.title,
        public=manifest.public,
        head=len(checked.log),
        **more,
    )
    entries = (
        StoredEntry(game=row, number=number, line=stored.line, private=stored.private, hidden=stored.hidden)
        for number, stored in enumerate(checked.log, 1)
    )
    StoredEntry.objects.bulk_create(entries, batch_size=500)
    _store_photos(row, zipped, checked.folder, manifest.photos)
    if manifest.talk:
        _store_talk(row, zipped, checked.folder)
    if referee:
        row.seats.create(name=REFEREE, member=referee)
    return row


def _start(row: StoredGame, manifest: Manifest) -> tuple[LockedGame, bool]:
    """Gives an imported game its new dice and its seats. The flag says whether it had to be paused."""
    with locked_game(row.pk) as locked:
        paused = carry_on(locked, manifest.made_at)
        seat_players(row, locked.game.seats, seats_of(row), lambda: locked.game.seen_by(None))
        row.seats.update(computer=False)
        row.seats.filter(name__in=manifest.computer_seats).exclude(name=REFEREE).update(computer=True)
        if manifest.referees_seats is None:
            row.seats.update(played_by_referee=None)
        else:
            row.seats.filter(name__in=manifest.referees_seats).update(played_by_referee=True)
    return locked, paused


def _store_talk(row: StoredGame, zipped: ZipFile, folder: str) -> None:
    try:
        talk = Talk.model_validate_json(bundle.read(zipped, folder + _TALK, logfile.MOST_LOG_BYTES))
    except ValidationError:
        raise bundle.damaged(_TALK) from None
    talk.store(row)


def _store_photos(row: StoredGame, zipped: ZipFile, folder: str, expected: int) -> None:
    photo = re.compile(re.escape(folder) + _PHOTO)
    names = {found[0]: found[1] for found in map(photo.fullmatch, zipped.namelist()) if found}
    if len(names) != expected:
        raise bundle.damaged("photos")
    for path, name in names.items():
        jpeg = bundle.read(zipped, path, photos.MOST_BYTES)
        if photos.digest(jpeg) != name or not jpeg.startswith(b"\xff\xd8\xff"):
            raise bundle.damaged(path)
        StoredPhoto.objects.create(game=row, digest=name, jpeg=jpeg)
