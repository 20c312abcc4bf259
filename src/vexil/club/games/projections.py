"""What the database copies from a game's log for quick lists: seats, whose move, deadline, payments."""

from __future__ import annotations

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from vexil.kernel import REFEREE, Game, Perspective, Scene

from ..models import Payment, Seat, StoredGame
from . import stored_wording
from .storage import keep_snapshot, now_in, seat_players, seats_of


def update_projections(row: StoredGame, game: Game, seats: list[Seat] | None = None) -> list[Seat]:
    """Updates the game's projections, and returns its seats as they then are. `seats` saves reading them."""
    now = now_in(game)
    public = game.seen_by(None, now)
    status, scene = public.status(), public.scene
    seats = seats_of(row) if seats is None else list(seats)
    seats += seat_players(row, game.seats, seats, lambda: public)
    waiting = _awaited(game, now, seats)
    _update_seats(seats, {} if row.stopped else waiting)

    row.finished = status.over and not (waiting or game.awaits(REFEREE, now))
    row.paused, row.broken = scene.paused and not status.over, False
    row.headline = stored_wording.write(status.headline)
    row.deadline = scene.deadline(status.deadline) if status.deadline and not scene.paused else None
    row.due_at = None if row.finished else _next_change(game, scene)
    if row.stopped:
        row.deadline = row.due_at = None
    keep_snapshot(row, game)
    # A campaign's battle pays into the campaign.
    if row.ruleset.purses and not (row.demo or row.campaign_id):
        _update_payments(row, game, seats)
    return seats


def _awaited(game: Game, now: datetime, seats: list[Seat]) -> dict[int, Perspective]:
    """By the id of each seat whose move it is, the game as its holder sees it."""
    played = {
        seat.member_id: seat.name for seat in reversed(seats) if seat.member_id and seat.name != REFEREE
    }
    seen = {
        seat.pk: game.seen_by(seat.name, now, also_holds=played.get(seat.member_id or 0)) for seat in seats
    }
    return {number: each for number, each in seen.items() if each.is_awaited()}


def _update_seats(seats: list[Seat], awaited: dict[int, Perspective]) -> None:
    changes: dict[tuple[bool, str], list[int]] = defaultdict(list)
    for seat in seats:
        is_awaited, task = seat.pk in awaited, ""
        if is_awaited and seat.member_id:
            task = stored_wording.write(awaited[seat.pk].tasks())
        if (is_awaited, task) != (seat.awaited, seat.task):
            seat.awaited, seat.task = is_awaited, task
            changes[is_awaited, task].append(seat.pk)
    for (is_awaited, task), numbers in changes.items():
        Seat.objects.filter(pk__in=numbers).update(awaited=is_awaited, task=task)


def _next_change(game: Game, scene: Scene[Any, Any]) -> datetime | None:
    """When the clock must look again. A deadline that passes may change whose move it is, with no entry."""
    deadlines = [] if scene.paused else [scene.deadline(name) for name in game.ruleset.deadlines]
    # A deadline's last second is still in time.
    passing = [at + timedelta(seconds=1) for at in deadlines if at and at >= scene.now]
    due = game.due()
    return min([*passing, *([due.at] if due else [])], default=None)


def _update_payments(row: StoredGame, game: Game, seats: list[Seat]) -> None:
    """Makes the ledger match the state's payouts, which a rewind may have taken back."""
    # Others read the ledger, so it has only what a spectator knows.
    payouts = row.ruleset.payouts(game.known_to(None).position.state)
    owed = sorted((payout.seat, payout.purse, payout.amount) for payout in payouts)
    if owed == sorted(row.payments.values_list("seat", "purse", "amount") if row.has_paid else []):
        return
    row.has_paid = bool(owed)
    holders = {seat.name: seat.member_id for seat in seats}
    row.payments.all().delete()
    Payment.objects.bulk_create(
        Payment(game=row, seat=seat, member_id=holders.get(seat), purse=purse, amount=amount)
        for seat, purse, amount in owed
    )
