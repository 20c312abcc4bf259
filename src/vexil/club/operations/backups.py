"""The whole club in one file, which either kind of database can take back. It names no table."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count, islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.models import Model
from django.utils import timezone

from vexil.formats.reading import bundle
from vexil.kernel import Phrase, Refusal, _
from vexil.kernel.inputs.model import REFEREE
from vexil.kernel.inputs.refusal import UnreadableLog
from vexil.kernel.recording.hidden_parts import file_lines
from vexil.kernel.recording.verify import verify

from .. import database
from ..games import health
from ..games.locking import locked_game, locked_row
from ..games.storage import DatabaseLog
from ..models import CACHE_TABLES, Club, Member, StoredGame, new_secret
from ..people import keys
from . import schema
from .transfers import carry_on

# Rows at a time. One may be a photo.
_BATCH = 50


class Manifest(bundle.Manifest):
    kind: str = "backup"
    migrations: list[schema.Step]
    rows: dict[str, int]
    # None if the server that made the backup did not hold the club's key.
    secret_key: str | None


@dataclass
class Restored:
    manifest: Manifest
    # The backup of what stood there before.
    displaced: Path | None = None
    games: int = 0
    paused: list[str] = field(default_factory=list)
    faults: list[tuple[str, Phrase]] = field(default_factory=list)


def new_path(occasion: str, folder: Path | None = None) -> Path:
    if folder is None:
        folder = settings.VEXIL_DATA / "backups"
        folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{occasion}-{timezone.now():%Y%m%d-%H%M%S}"
    paths = (folder / (f"{stem}-{n}.zip" if n > 1 else f"{stem}.zip") for n in count(1))
    return next(path for path in paths if not path.exists())


def back_up(path: Path) -> Manifest:
    """Writes a backup, while players go on. It changes nothing, so it also works before an upgrade."""
    with database.consistent_reads():
        if not _applied_migrations():
            raise Refusal("database", _("The database holds no club."))
        return _write(path)


def upgrade(*, new_key: bool = False) -> Path | None:
    """Brings the database up to date, wholly or not at all. Returns the backup that it made first."""
    backup = None
    with database.reshaping():
        if (standing := _applied_migrations()) != schema.known():
            backup = _safety_backup("before-upgrade") if standing else None
            schema.migrate(schema.known())
        if new_key:
            keys.adopt()
        keys.check()
    if backup:
        health.examine_doubtful()
    return backup


def restore(file: IO[bytes], *, replace: bool = False, keep_key: bool = False) -> Restored:
    """Restores a backup, wholly or not at all. Unless `keep_key`, its secret key becomes this process's."""
    with bundle.opened(file, Manifest) as (zipped, manifest), database.reshaping():
        if not schema.known().issuperset(manifest.migrations):
            raise bundle.newer()
        restored = Restored(manifest)
        if _applied_migrations() and _in_use():
            if not replace:
                text = _(
                    "A club is already here. With --replace, Vexil backs it up, then puts this in its place."
                )
                raise Refusal("database", text)
            restored.displaced = _safety_backup("before-restore")
        schema.drop()
        schema.migrate(manifest.migrations)
        _fill(zipped, manifest)
        schema.migrate(schema.known())
        for game_id in StoredGame.objects.values_list("pk", flat=True):
            _reopen_game(game_id, restored)
        if manifest.secret_key and not keep_key:
            settings.SECRET_KEY = manifest.secret_key
        keys.adopt()
    return restored


def _applied_migrations() -> set[schema.Step]:
    applied = schema.applied()
    if applied - schema.known():
        text = _(
            "The database was written by a newer Vexil, and is left as it is. Upgrade, or restore an "
            "older backup into an empty folder or database."
        )
        raise Refusal("database", text)
    return applied


def _models() -> dict[str, Any]:
    return {model._meta.db_table: model for model in schema.tables()}


def _in_use() -> bool:
    """Whether the database holds a member or a real game, and so has something to lose."""
    models = _models()
    members, games = (models[model._meta.db_table]._base_manager for model in (Member, StoredGame))
    return bool(members.exists() or games.filter(demo=False).exists())


def _safety_backup(occasion: str) -> Path:
    database.lock_tables(_models())
    _write(path := new_path(occasion))
    return path


def _write(path: Path) -> Manifest:
    models, made_at = _models(), timezone.now()
    club = models.get(Club._meta.db_table)
    wrong_key = club and club._base_manager.exclude(key_digest=keys.key_digest()).exists()
    bundle.clear_leftovers(path)
    with bundle.replacing(path) as file, bundle.create(file) as zipped:
        rows = dict.fromkeys(models, 0)
        for table, model in models.items():
            with zipped.open(f"{table}.jsonl", "w", force_zip64=True) as lines:
                kept = model._base_manager.none() if table.startswith(CACHE_TABLES) else model._base_manager
                for row in kept.order_by("pk").iterator(_BATCH):
                    lines.write(json.dumps(_dumped(row), separators=(",", ":")).encode() + b"\n")
                    rows[table] += 1
        manifest = Manifest(
            made_at=made_at,
            migrations=sorted(schema.applied()),
            rows=rows,
            secret_key=None if wrong_key else settings.SECRET_KEY,
        )
        bundle.describe(zipped, manifest)
    return manifest


def _dumped(row: Model) -> dict[str, Any]:
    def plain(column: Any) -> Any:
        value = column.value_from_object(row)
        return value if value is None or isinstance(value, str | int | float) else column.value_to_string(row)

    return {column.attname: plain(column) for column in row._meta.concrete_fields}


def _fill(zipped: ZipFile, manifest: Manifest) -> None:
    models = _models()
    if models.keys() != manifest.rows.keys() or not models:
        raise bundle.damaged("vexil.json")
    with connection.cursor() as cursor:
        # A migration may have put rows in.
        for table in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
        try:
            for table, model in models.items():
                rows, stored = _loaded(zipped, table, model), 0
                while batch := list(islice(rows, _BATCH)):
                    stored += len(model._base_manager.bulk_create(batch))
                if stored != manifest.rows[table]:
                    raise bundle.damaged(f"{table}.jsonl")
            connection.check_constraints()
        except (IntegrityError, DataError) as error:
            raise bundle.damaged(str(error).partition("\n")[0]) from None
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _loaded(zipped: ZipFile, table: str, model: Any) -> Iterator[Model]:
    columns = {column.attname: column for column in model._meta.concrete_fields}
    for column in columns.values():
        # A time that a row would take on saving is the backup's to give. The model is a throwaway copy.
        column.auto_now = column.auto_now_add = False
    with bundle.member(zipped, f"{table}.jsonl") as lines:
        for number, line in enumerate(lines, 1):
            try:
                values = json.loads(line)
                yield model(**{name: column.to_python(values[name]) for name, column in columns.items()})
            except (ValueError, KeyError, TypeError, ValidationError):
                raise bundle.damaged(
                    _("{name}, line {line}", name=f"{table}.jsonl", line=str(number))
                ) from None


def _reopen_game(game_id: str, restored: Restored) -> None:
    """Verifies a restored game and gives it new dice, since play after the backup may have shown its own."""
    made_at: datetime = restored.manifest.made_at
    with locked_row(game_id) as row:
        restored.games += 1
        if not row.published:
            row.dice_secret = new_secret()
            return
        stored = list(DatabaseLog(row).between(1, row.head))
        verdict = verify(file_lines(stored, [REFEREE]))
        if any(each.newer for each in stored):
            raise bundle.newer()
        if not verdict.fault and stored[-1].read().format[1] > row.ruleset.format:
            raise bundle.newer()
        # One damaged game must not keep the club from the others.
        fault = verdict.fault and _(
            "Entry {entry} is bad. {fault}", entry=str(verdict.bad_entry), fault=verdict.fault
        )
        try:
            with locked_game(game_id) as locked:
                locked.row.snapshot = None
                paused = carry_on(locked, made_at)
            if paused:
                restored.paused.append(row.title)
        except UnreadableLog as unreadable:
            row.snapshot = row.due_at = None
            fault = fault or unreadable.message
        if fault:
            restored.faults.append((row.title, fault))
