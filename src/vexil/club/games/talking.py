"""Who may add to a game's talk, and the lock under which they do. It gives no access to the log."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from vexil.kernel import Refusal, _

from .locking import locked_row
from .permissions import GameAccess, access_to


def may_talk(access: GameAccess) -> bool:
    """Whether they hold a seat in a real game. A demo has no thread, since anybody holds its seats."""
    return bool(access.held) and not access.row.demo


@contextmanager
def talking(access: GameAccess, *, as_referee: bool = False) -> Iterator[GameAccess]:
    """Locks the game, and gives the same person's access as it then is."""
    with locked_row(access.row.pk) as row:
        access = access_to(row, access.member)
        if not may_talk(access):
            raise Refusal("seat", _("You hold no seat in this game."))
        if as_referee and not access.referees:
            raise Refusal("seat", _("Only a referee may do this."))
        yield access
