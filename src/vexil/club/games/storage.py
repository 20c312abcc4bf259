"""A game's log in the database, and the one transaction in which a game changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from vexil import catalogue
from vexil.kernel import REFEREE, Game, RuleSet, spelling
from vexil.kernel.recording.log import RawEntry

from .. import rows
from ..database import storable, writing
from ..models import Payment, Seat, StoredEntry, StoredGame
from ..notices.queueing import queue
from .permissions import NoSuchGame


class DatabaseLog:
    def __init__(self, row: StoredGame, key: str | None = None) -> None:
        """`key` goes on the next entry."""
        self._row = row
        self.key = key
        # What follows this entry is news.
        self.told = row.head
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
        return [RawEntry(line, private) for line, private in entries.values_list("line", "private")]

    def append(self, stored: RawEntry) -> None:
        number = self._row.head + 1
        rows.insert(
            StoredEntry(
                game_id=self._row.pk, number=number, line=stored.line, private=stored.private, key=self.key
            )
        )
        self._row.head, self.key, self._newest = number, None, stored


@cache
def _snapshot_version(ruleset: RuleSet) -> str:
    """Changes with any code that shapes a state, so that no snapshot outlives the code that wrote it."""
    root = Path(catalogue.__file__).parent
    code = sha256()
    for folder in (root / "kernel", root / "tabletop", catalogue.folder(ruleset)):
        for path in sorted(folder.rglob("*.py")):
            code.update(path.read_bytes())
    return code.hexdigest()


def load(row: StoredGame, key: str | None = None) -> Game:
    version = _snapshot_version(row.ruleset)
    snapshot = bytes(row.snapshot) if row.snapshot and row.snapshot_version == version else None
    game = Game(row.ruleset, DatabaseLog(row, key), bytes(row.dice_secret), snapshot)
    if snapshot is None:
        row.snapshot, row.snapshot_version = game.snapshot(), version
        StoredGame.objects.filter(pk=row.pk, head=row.head).update(
            snapshot=row.snapshot, snapshot_version=version
        )
    return game


@contextmanager
def locked_game(game_id: str) -> Iterator[StoredGame]:
    """Holds the game against every other writer, and saves it if the block ends well."""
    locking = " FOR UPDATE" if connection.features.has_select_for_update else ""
    with writing():
        if not (storable(game_id) and (found := rows.select(StoredGame, f"id = %s{locking}", game_id))):
            raise NoSuchGame
        row = found[0]
        before = dict(vars(row))
        yield row
        row.revision += 1
        row.updated_at = timezone.now()
        rows.update(row, [name for name, value in before.items() if getattr(row, name) != value])


def seats_of(row: StoredGame) -> list[Seat]:
    return rows.select(Seat, "game_id = %s ORDER BY id", row.pk)


@transaction.atomic
def delete(games: QuerySet[StoredGame]) -> None:
    """Waits for their writers first: a game that has ceased to match by then is spared."""
    StoredGame.objects.filter(pk__in=list(games.select_for_update().values_list("pk", flat=True))).delete()


def now_in(game: Game) -> datetime:
    """The server's time, held back from running backwards when its clock is set."""
    return max(timezone.now().replace(microsecond=0), game.time)


def seat_players(row: StoredGame, players: list[str], seats: list[Seat]) -> list[Seat]:
    """Gives each player a seat, and returns those that it had to make.

    Somebody who was invited as `Bob` is the player `bob`, so that seat takes the game's spelling.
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
    return Seat.objects.bulk_create(new)


def update_projections(row: StoredGame, game: Game, seats: list[Seat] | None = None) -> None:
    """Brings all that follows from the log up to date, after every append. `seats` saves reading them."""
    now = now_in(game)
    status, scene, due = game.status(now), game.scene(None, now), game.due()
    seats = seats_of(row) if seats is None else list(seats)
    seats += seat_players(row, game.seats, seats)
    awaited = {name for name in {REFEREE, *(seat.name for seat in seats)} if game.awaits(name, now)}
    for flag in (True, False):
        if turned := [seat for seat in seats if (seat.name in awaited) == flag != seat.awaited]:
            Seat.objects.filter(pk__in=[seat.pk for seat in turned]).update(awaited=flag)
            for seat in turned:
                seat.awaited = flag

    was_finished, row.finished = row.finished, status.over and not awaited
    row.deadline = scene.deadline(status.deadline) if status.deadline and not scene.paused else None
    row.due_at = due.at if due else None
    row.snapshot, row.snapshot_version = game.snapshot(), _snapshot_version(row.ruleset)
    if row.ruleset.purses and not row.demo:
        _settle_payments(row, game, seats)
    if isinstance(game.log, DatabaseLog):
        queue(row, game, seats, now, told=game.log.told, ended=row.finished and not was_finished)
        game.log.told = row.head


def _settle_payments(row: StoredGame, game: Game, seats: list[Seat]) -> None:
    """A rewind takes payouts out of the state, and so out of the ledger."""
    owed = sorted(
        (payout.seat, payout.purse, payout.amount) for payout in row.ruleset.payouts(game.position.state)
    )
    if owed == sorted(row.payments.values_list("seat", "purse", "amount") if row.has_paid else []):
        return
    row.has_paid = bool(owed)
    holders = {seat.name: seat.member_id for seat in seats}
    row.payments.all().delete()
    Payment.objects.bulk_create(
        Payment(game=row, seat=seat, member_id=holders.get(seat), purse=purse, amount=amount)
        for seat, purse, amount in owed
    )
