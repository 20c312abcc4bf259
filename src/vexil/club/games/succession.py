"""Seats that change hands without their holder: a referee who has vanished, or a member who leaves."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from vexil.kernel import REFEREE, Game, Refusal
from vexil.kernel.inputs.refusal import UnreadableLog

from ..models import Member, StoredGame
from .locking import locked_game, locked_row
from .storage import now_in


def appoint_referee(game_id: str, member: Member) -> None:
    """The member becomes the only referee. The former ones keep any seat that they play."""
    with locked_row(game_id) as row:
        referees = row.seats.filter(name=REFEREE)
        if [seat.member_id for seat in referees] == [member.pk]:
            return
        referees.delete()
        row.seats.create(name=REFEREE, member=member)
        # The former referees have seen them all.
        row.invites.all().delete()
        _tell(row, lambda game: game.appoint_referee(member.name, now_in(game)))


def free_seats_of(game_id: str, member: Member) -> None:
    """Frees all of a member's seats in a game. The caller first gives it another referee, if it needs one."""
    with locked_row(game_id) as row:
        held = row.seats.filter(member=member)
        names = [seat.name for seat in held]
        held.filter(name=REFEREE).delete()
        held.update(member=None, taken_by_link="")
        if not (row.finished or row.stopped):
            _tell(row, lambda game: [game.hand_over(name, now_in(game)) for name in names])


def _tell(row: StoredGame, write: Callable[[Game], object]) -> None:
    """Writes the change in the game's log if it can: a damaged game must not keep anybody in the club."""
    if row.published:
        with suppress(Refusal, UnreadableLog), locked_game(row.pk) as locked:
            write(locked.game)
        row.refresh_from_db()
