"""A game's checkpoints in the database."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from django.db import DatabaseError

from ..database import writing
from ..models import Checkpoint

_BATCH = 100


class DatabaseCheckpoints:
    """A game's stored checkpoints. It reads only those that this `version` of the code wrote."""

    def __init__(self, game_id: str, version: str) -> None:
        self._game_id = game_id
        self._version = version

    def latest(self, entry: int) -> tuple[int, bytes] | None:
        usable = Checkpoint.objects.filter(game_id=self._game_id, version=self._version, number__lte=entry)
        found = usable.order_by("-number").values_list("number", "position").first()
        return (found[0], bytes(found[1])) if found else None

    def wants(self, entry: int) -> bool:
        """Always: each order stores a whole snapshot anyway."""
        return True

    def keep(self, positions: Mapping[int, bytes]) -> None:
        rows = [
            Checkpoint(game_id=self._game_id, number=number, version=self._version, position=position)
            for number, position in positions.items()
        ]
        # A page must still show when the disk is full, or the game has just been deleted.
        with suppress(DatabaseError), writing():
            Checkpoint.objects.bulk_create(
                rows,
                _BATCH,
                update_conflicts=True,
                unique_fields=["game", "number"],
                update_fields=["version", "position"],
            )
