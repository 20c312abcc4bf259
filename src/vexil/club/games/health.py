"""Games that cannot be opened: they are marked, so that lists can say so without opening any game."""

from __future__ import annotations

import logging

from django.db.models import Q

from vexil.kernel import REFEREE

from .. import database
from ..models import Checkpoint, StoredGame
from .locking import locked_game
from .permissions import NoSuchGame
from .storage import now_in

_log = logging.getLogger(__name__)
# More than a page of the story.
_ENTRIES_READ = 50


def examine(game_id: str) -> bool:
    """Whether the game opens. It is marked or cleared, and its projections are worked out."""
    for from_log_alone in (False, True):
        try:
            _open(game_id, from_log_alone=from_log_alone)
            return True
        except (*database.FAILURES, NoSuchGame):
            raise
        except Exception:
            if from_log_alone:
                _log.exception("Game %s cannot be opened", game_id)
    StoredGame.objects.filter(pk=game_id).update(broken=True)
    return False


def _open(game_id: str, *, from_log_alone: bool) -> None:
    """Does what its page would do, for a spectator, the referee and a player."""
    with locked_game(game_id, quietly=True) as locked:
        if from_log_alone:
            locked.row.snapshot = None
            Checkpoint.objects.filter(game=locked.row).delete()
        game = locked.game
        for seat in [None, REFEREE, *game.seats[:1]]:
            seen = game.seen_by(seat, now_in(game))
            seen.board()
            seen.prompts()
        seen.story(seen.entry - _ENTRIES_READ)


def examine_doubtful() -> None:
    """Examines the games with no headline yet and the broken ones, which an upgrade may have mended."""
    doubtful = StoredGame.objects.filter(Q(headline="") | Q(broken=True), draft=None, deleted_at=None)
    for row in doubtful.only("ruleset_id"):
        if row.playable:
            examine(row.pk)
