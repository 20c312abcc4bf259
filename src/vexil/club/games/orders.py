"""Gives a seat's order to a stored game."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vexil.kernel import REFEREE, Block, Command, Game, Refusal, _
from vexil.kernel.inputs.refusal import WrongDice
from vexil.kernel.record.log import digest

from ..models import Member, StoredEntry
from .permissions import Visit, require_published, visit_to
from .storage import changing, load, now_in, seats_of, settle


@dataclass(frozen=True)
class Sent:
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
    visit: Visit


class _AlreadyStored(Exception):
    """Leaves the transaction without a change."""


def request_key(member: Member | None, request: object) -> str:
    """The same for the same request from the same person, and for nothing else."""
    return digest(json.dumps([member and member.pk, request], sort_keys=True))


def entry_for(visit: Visit, key: str) -> int | None:
    return StoredEntry.objects.filter(game=visit.row, key=key).values_list("number", flat=True).first()


def give(visit: Visit, sent: Sent, key: str | None = None) -> int:
    """The number of the order's entry."""
    return submit(visit.row.pk, visit.member, sent, key).entry


def submit(game_id: str, member: Member | None, sent: Sent, key: str | None = None) -> Given:
    """The entry is on disk before anybody learns what was rolled."""
    wrong: WrongDice | None = None
    try:
        with changing(game_id) as row:
            # Only now, since the seat may have been handed over while this request waited its turn.
            visit = visit_to(row, member, seats_of(row))
            require_published(row)
            game = load(row, key)
            if key and (number := entry_for(visit, key)):
                raise _AlreadyStored(number)
            command = _command(visit, sent, game)
            try:
                game.give(command)
            except WrongDice as refusal:
                if not refusal.betrays:
                    raise
                wrong, game = refusal, load(row)
                game.lock(command, refusal)
            settle(row, game, visit.seats)
    except _AlreadyStored as stored:
        return Given(stored.args[0], game, visit)
    if wrong:
        raise wrong
    return Given(row.head, game, visit)


def preview(visit: Visit, sent: Sent) -> list[Block]:
    game = load(visit.row)
    return game.preview(_command(visit, sent, game))


def _command(visit: Visit, sent: Sent, game: Game) -> Command:
    if (seat := visit.seat_called(sent.seat) or visit.usual_seat) is None:
        raise Refusal("seat", _("You hold no seat in this game."))
    by = REFEREE if visit.stands_in(seat) else seat
    return Command(by, sent.do, now_in(game), sent.fields, sent.say, sent.dice, sent.seen)
