"""Gives a seat's order to a stored game."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vexil.kernel import REFEREE, Block, Command, Game, Refusal, _
from vexil.kernel.inputs.refusal import WrongDice
from vexil.kernel.recording.log import digest

from ..models import Member, StoredEntry
from .permissions import GameAccess, access_to, require_published
from .storage import load, locked_game, now_in, seats_of, update_projections


@dataclass(frozen=True)
class OrderRequest:
    """An order as a page or a program sends it."""

    # None is his usual seat.
    seat: str | None
    do: str
    fields: Mapping[str, Any] = field(default_factory=dict)
    say: str | None = None
    dice: Sequence[int] | None = None
    seen: int | None = None


@dataclass(frozen=True)
class Given:
    entry: int
    game: Game
    access: GameAccess


class _AlreadyStored(Exception):
    """Leaves the transaction without a change."""


def request_key(member: Member | None, request: object) -> str:
    """The same for the same request from the same person, and for nothing else."""
    return digest(json.dumps([member and member.pk, request], sort_keys=True))


def entry_for(access: GameAccess, key: str) -> int | None:
    return StoredEntry.objects.filter(game=access.row, key=key).values_list("number", flat=True).first()


def give(access: GameAccess, sent: OrderRequest, key: str | None = None) -> int:
    """The number of the order's entry."""
    return submit(access.row.pk, access.member, sent, key).entry


def submit(game_id: str, member: Member | None, sent: OrderRequest, key: str | None = None) -> Given:
    """The entry is on disk before anybody learns what was rolled."""
    wrong: WrongDice | None = None
    try:
        with locked_game(game_id) as row:
            # Only now, since the seat may have been handed over while this request waited its turn.
            access = access_to(row, member, seats_of(row))
            require_published(row)
            game = load(row, key)
            if key and (number := entry_for(access, key)):
                raise _AlreadyStored(number)
            command = _command(access, sent, game)
            try:
                game.give(command)
            except WrongDice as refusal:
                if not refusal.revealed_seals:
                    raise
                wrong, game = refusal, load(row)
                game.lock(command, refusal)
            update_projections(row, game, access.seats)
    except _AlreadyStored as stored:
        return Given(stored.args[0], game, access)
    if wrong:
        raise wrong
    return Given(row.head, game, access)


def preview(access: GameAccess, sent: OrderRequest) -> list[Block]:
    game = load(access.row)
    return game.preview(_command(access, sent, game))


def _command(access: GameAccess, sent: OrderRequest, game: Game) -> Command:
    if (seat := access.seat_called(sent.seat) or access.usual_seat) is None:
        raise Refusal("seat", _("You hold no seat in this game."))
    by = REFEREE if access.stands_in(seat) else seat
    return Command(by, sent.do, now_in(game), sent.fields, sent.say, sent.dice, sent.seen)
