"""Gives the orders that are due. What is due is in the database, so a restart loses nothing."""

from __future__ import annotations

import logging
from datetime import timedelta

from vexil.kernel import CLOCK, Command, Refusal

from .. import steady_time
from ..models import StoredGame
from . import room
from .locking import locked_game
from .storage import now_in

_log = logging.getLogger(__name__)
_RETRY = timedelta(minutes=1)


def tick() -> None:
    """Gives each game's due order, dated now, so that after an outage the next deadline runs from now."""
    now = steady_time.clock.now()
    for game_id, due_at in StoredGame.objects.filter(due_at__lte=now).values_list("pk", "due_at"):
        try:
            _give_due(game_id)
        except Exception as error:
            # One broken game must not stop the clock of all the others. A full one waits for a higher quota.
            if not (isinstance(error, Refusal) and error.rule == "quota"):
                _log.exception("The clock could not act in game %s", game_id)
            StoredGame.objects.filter(pk=game_id, due_at=due_at).update(due_at=now + _RETRY)


def _give_due(game_id: str) -> None:
    """Gives the game's due order.

    If only a deadline has passed, releasing the lock updates whose move it is.
    """
    with locked_game(game_id) as locked:
        game = locked.game
        # Asked again under the lock: another server, or a player, may have got there first.
        if (due := game.due()) and due.at <= (now := now_in(game)):
            room.for_order(locked.row)
            game.give(Command(CLOCK, due.do, now, due.fields))
