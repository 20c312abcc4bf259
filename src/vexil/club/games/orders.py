"""Gives a seat's order to a stored game."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from vexil.kernel import REFEREE, Block, Command, Refusal, _
from vexil.kernel.inputs.refusal import WrongDice
from vexil.kernel.recording.log import digest

from ..models import Member, StoredEntry
from . import room
from .locking import locked_game
from .permissions import GameAccess, access_to, require_in_play
from .storage import now_in, seats_of

_NONCE_DIGITS = 24


@dataclass(frozen=True)
class OrderRequest:
    """An order as a page or a program sends it."""

    # None is their usual seat.
    seat: str | None
    do: str
    fields: Mapping[str, Any] = field(default_factory=dict)
    say: str | None = None
    dice: Sequence[int] | None = None
    seen: int | None = None


@dataclass(frozen=True)
class Given:
    """A stored order's entry, and its giver's access to the game just after it."""

    entry: int
    access: GameAccess


class _AlreadyStored(Exception):
    """Leaves the transaction without a change."""


def request_key(member: Member | None, request: object) -> str:
    """A hash that identifies one request from one person."""
    return digest(json.dumps([member and member.pk, request], sort_keys=True))


def form_key(member: Member | None, nonce: str, answers: object) -> str:
    """A request key that starts with its form's nonce, so that `came_from_form` can find it by that alone."""
    return request_key(member, nonce)[:_NONCE_DIGITS] + request_key(member, answers)[_NONCE_DIGITS:]


def came_from_form(access: GameAccess, nonce: str) -> bool:
    """Whether an order that this person sent from the form with this nonce is stored."""
    start = request_key(access.member, nonce)[:_NONCE_DIGITS]
    return StoredEntry.objects.filter(game=access.row, key__startswith=start).exists()


def entry_for(access: GameAccess, key: str) -> int | None:
    return StoredEntry.objects.filter(game=access.row, key=key).values_list("number", flat=True).first()


def give(access: GameAccess, sent: OrderRequest, key: str | None = None) -> int:
    """As `submit`, but returns only the number of the order's entry."""
    return submit(access.row.pk, access.member, sent, key).entry


def submit(game_id: str, member: Member | None, sent: OrderRequest, key: str | None = None) -> Given:
    """Gives an order and stores it, once for each `key`. It is on disk before anybody learns its dice."""
    wrong: WrongDice | None = None
    try:
        with locked_game(game_id) as locked:
            # Only now, since the seat may have been handed over while this request waited its turn.
            locked.seats = seats_of(locked.row)
            access = access_to(locked.row, member, locked.seats)
            require_in_play(locked.row)
            game = locked.game
            access = replace(access, _game=game)
            if key and (number := entry_for(access, key)):
                raise _AlreadyStored(number)
            command = _command(access, sent, now_in(game))
            room.for_order(locked.row)
            locked.log.key = key
            try:
                game.give(command)
            except WrongDice as refusal:
                if not refusal.revealed_seals:
                    raise
                # The entry that locks is not the one that was asked for, so it does not get its key.
                wrong, locked.log.key = refusal, None
                game.lock(command, refusal)
            # News of a campaign's battles may follow it.
            number = locked.row.head
    except _AlreadyStored as stored:
        return Given(stored.args[0], access)
    if wrong:
        raise wrong
    return Given(number, access)


def preview(access: GameAccess, sent: OrderRequest) -> list[Block]:
    command = _command(access, sent, access.perspective(None).scene.now)
    return access.perspective(command.by).preview(command)


def _command(access: GameAccess, sent: OrderRequest, now: datetime) -> Command:
    if (seat := access.seat_called(sent.seat) or access.usual_seat) is None:
        raise Refusal("seat", _("You hold no seat in this game."))
    command = Command(
        seat, sent.do, now, sent.fields, sent.say, sent.dice, sent.seen, also_holds=access.also_holds
    )
    return replace(command, by=REFEREE, stands_in_for=seat) if access.stands_in(seat) else command
