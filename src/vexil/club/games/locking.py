"""The one transaction in which a stored game changes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from django.dispatch import Signal
from django.utils import timezone

from vexil.kernel import Game

from .. import plain_sql
from ..database import writing
from ..models import Seat, StoredGame
from .full_sight import announce_full_sight
from .permissions import GameAccess, NoSuchGame
from .projections import update_projections
from .storage import DatabaseLog, load, row_of

# Sent within the transaction, with `access` (a spectator's), `since` (the latest entry before the change)
# and `ended` (whether the change finished the game).
game_changed = Signal()
# Sent just before the projections are worked out, with `locked` and `since`. A receiver may add entries.
game_changing = Signal()


class LockedGame:
    """A stored game that no other writer can change."""

    def __init__(self, row: StoredGame) -> None:
        self.row = row
        self.log = DatabaseLog(row)
        # A caller that has read the seats, and changes none, saves a query by leaving them here.
        self.seats: list[Seat] | None = None

    @cached_property
    def game(self) -> Game:
        return load(self.row, self.log)

    def forget(self) -> None:
        """Drops the loaded game, so that it is read again after entries were rolled back."""
        self.log = DatabaseLog(self.row)
        vars(self).pop("game", None)


@contextmanager
def locked_row(game_id: str, *, quietly: bool = False) -> Iterator[StoredGame]:
    """For a change outside the log: bars every other writer, and saves the row if the block ends well.

    A change made `quietly` leaves the game's date as it is.
    """
    with writing():
        if (row := row_of(game_id, for_update=True)) is None:
            raise NoSuchGame
        before = dict(vars(row))
        yield row
        row.revision += 1
        row.updated_at = row.updated_at if quietly else timezone.now()
        plain_sql.update(row, [name for name, value in before.items() if getattr(row, name) != value])


@contextmanager
def locked_game(game_id: str, *, quietly: bool = False) -> Iterator[LockedGame]:
    """For a change to the log or the seats. If the block ends well, projections and notices follow it."""
    with locked_row(game_id, quietly=quietly) as row:
        locked, since, was_finished = LockedGame(row), row.head, row.finished
        yield locked
        if row.published:
            game_changing.send(StoredGame, locked=locked, since=since)
            announce_full_sight(row, locked.game)
            seats = update_projections(row, locked.game, locked.seats)
            spectator = GameAccess(row, None, seats, [], locked.game)
            game_changed.send(
                StoredGame, access=spectator, since=since, ended=row.finished and not was_finished
            )
