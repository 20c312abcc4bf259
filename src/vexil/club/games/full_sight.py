"""Tells the players of a game with secrets who comes to see them all, and who plays after seeing them."""

from __future__ import annotations

import json

from vexil.kernel import REFEREE, Game

from ..models import Member, StoredGame
from .storage import now_in, seats_of


def announce_full_sight(row: StoredGame, game: Game) -> None:
    """Logs who has come to see all, or to play after seeing all. Call it after any change of the seats.

    Those who see all as the secrets begin are not announced.
    """
    if not game.tally.hides_secrets:
        row.all_seeing = None
        return
    seats = [seat for seat in seats_of(row) if seat.member_id]
    playing = {seat.member_id for seat in seats if seat.name != REFEREE}
    seeing = {seat.member_id for seat in seats if seat.name == REFEREE} - playing
    have_seen = seeing if row.all_seeing is None else set(json.loads(row.all_seeing))
    if changed := (seeing - have_seen) | (have_seen & playing):
        for member in Member.objects.filter(pk__in=changed).order_by("pk"):
            game.note_sight(member.name, now_in(game), sees_all=member.pk in seeing)
    row.all_seeing = json.dumps(sorted(filter(None, (have_seen | seeing) - playing)))
