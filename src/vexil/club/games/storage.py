"""A game's log in the database, and the game that is loaded from it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from django.db import connection, transaction
from django.db.models import QuerySet

from vexil import catalogue
from vexil.kernel import REFEREE, Game, Perspective, RuleSet, spelling
from vexil.kernel.recording.log import RawEntry
from vexil.kernel.recording.strikes import Strike

from .. import plain_sql, steady_time
from ..database import storable
from ..models import Seat, StoredEntry, StoredGame
from .checkpoints import DatabaseCheckpoints


class DatabaseLog:
    """A game's log as rows of `StoredEntry`."""

    def __init__(self, row: StoredGame) -> None:
        self._row = row
        # Stored with the next entry, so that the same request sent again can find it.
        self.key: str | None = None
        # The answer to an order and its notices both read its entry back.
        self._newest: RawEntry | None = None

    def __len__(self) -> int:
        return self._row.head

    def between(self, first: int, last: int) -> Iterable[RawEntry]:
        if first > last:
            return []
        if self._newest and first == last == self._row.head:
            return [self._newest]
        entries = StoredEntry.objects.filter(game=self._row, number__range=(first, last)).order_by("number")
        return [RawEntry(*stored) for stored in entries.values_list("line", "private", "hidden")]

    def append(self, stored: RawEntry) -> None:
        number = self._row.head + 1
        plain_sql.insert(
            StoredEntry(
                game_id=self._row.pk,
                number=number,
                line=stored.line,
                private=stored.private,
                hidden=stored.hidden,
                key=self.key,
            )
        )
        if self._row.log_size is not None:
            self._row.log_size += len(stored.line) + len(stored.private or "") + len(stored.hidden or "")
        self._row.head, self.key, self._newest = number, None, stored


@cache
def snapshot_version(ruleset: RuleSet) -> str:
    """A hash of all the code that shapes a state, so that no snapshot outlives the code that wrote it."""
    root = Path(catalogue.__file__).parent
    code = sha256()
    for folder in (root / "kernel", root / "tabletop", catalogue.folder(ruleset)):
        for path in sorted(folder.rglob("*.py")):
            code.update(path.read_bytes())
    return code.hexdigest()


def _stamp(ruleset: RuleSet, snapshot: bytes) -> str:
    """A snapshot's version and checksum, by which a damaged or outdated one is found and rebuilt."""
    return f"{snapshot_version(ruleset)[:56]}{crc32(snapshot):08x}"


def keep_snapshot(row: StoredGame, game: Game) -> None:
    """Puts the game's snapshot in its row, which the caller saves."""
    row.snapshot = snapshot = game.snapshot()
    row.snapshot_version = _stamp(row.ruleset, snapshot)


def load(row: StoredGame, log: DatabaseLog | None = None) -> Game:
    """The game with all that it knows. To show it, use `GameAccess`; to change it, `locked_game`."""
    snapshot = bytes(row.snapshot or b"") or None
    if snapshot and row.snapshot_version != _stamp(row.ruleset, snapshot):
        snapshot = None
    log = DatabaseLog(row) if log is None else log
    checkpoints = DatabaseCheckpoints(row.pk, snapshot_version(row.ruleset))
    game = Game(row.ruleset, log, bytes(row.dice_secret), snapshot, checkpoints=checkpoints)
    game.strikes = strikes_of(row)
    if snapshot is None:
        keep_snapshot(row, game)
        StoredGame.objects.filter(pk=row.pk, head=row.head).update(
            snapshot=row.snapshot, snapshot_version=row.snapshot_version
        )
    return game


def strikes_of(row: StoredGame) -> tuple[Strike, ...]:
    return tuple(map(Strike.model_validate, json.loads(row.strikes or "[]")))


def keep_strikes(row: StoredGame, strikes: Iterable[Strike]) -> None:
    """Puts the strikes in the game's row, which the caller saves."""
    row.strikes = json.dumps([each.model_dump() for each in strikes])


def row_of(game_id: str, *, for_update: bool = False) -> StoredGame | None:
    """The game's row, if there is one. `for_update` bars other writers until the transaction ends."""
    locking = " FOR UPDATE" if for_update and connection.features.has_select_for_update else ""
    found = plain_sql.select(StoredGame, f"id = %s{locking}", game_id) if storable(game_id) else []
    return found[0] if found else None


def seats_of(row: StoredGame) -> list[Seat]:
    return plain_sql.select(Seat, "game_id = %s ORDER BY id", row.pk)


@transaction.atomic
def delete(games: QuerySet[StoredGame]) -> None:
    """Deletes these games once their writers are done. One that has ceased to match by then is spared."""
    StoredGame.objects.filter(pk__in=list(games.select_for_update().values_list("pk", flat=True))).delete()


def now_in(game: Game) -> datetime:
    """The server's time, held back from running backwards when its clock is set."""
    return max(steady_time.clock.now().replace(microsecond=0), game.time)


def seat_players(
    row: StoredGame, players: list[str], seats: list[Seat], seen: Callable[[], Perspective]
) -> list[Seat]:
    """Gives each player a seat, and returns those that it had to make.

    Somebody who was invited as `Bob` is the player `bob`, so that seat takes the game's spelling. `seen` is
    called only to learn which new seats are the computer's.
    """
    known = {seat.name for seat in seats}
    idle = {seat.name: seat for seat in seats if seat.name not in players and seat.name != REFEREE}
    new = []
    for name in (each for each in players if each not in known):
        if invited := spelling(name, idle):
            idle[invited].name = name
            idle.pop(invited).save(update_fields=["name"])
            row.invites.filter(seat=invited).update(seat=name)
        else:
            new.append(Seat(game=row, name=name))
    if new and row.ruleset.computer_seats:
        computers = set(row.ruleset.computer_seats(seen().scene.state))
        for seat in new:
            seat.computer = seat.name in computers
    return Seat.objects.bulk_create(new)
