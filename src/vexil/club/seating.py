"""Invitations, and seats changing hands."""

from __future__ import annotations

import secrets
from itertools import count

from django.db import transaction

from vexil.kernel import REFEREE, Model, Player, Refusal, _
from vexil.kernel.log import digest
from vexil.kernel.parsing import parse

from . import accounts
from .drafts import brought_to
from .models import NAME_LENGTH, Invite, Member, Seat, StoredGame, fold
from .storage import changing, load, now_in, settle

MOST_SEATS = 500


class _Seated(Model):
    seat: Player


def token_of(invite: Invite) -> str:
    return accounts.link_token("invite", invite.nonce)


def find_invite(token: str) -> Invite | None:
    return Invite.objects.select_related("game").filter(digest=digest(token)).first()


def admits_newcomers(row: StoredGame) -> bool:
    if not row.published:
        return brought_to(row.ruleset) is not None
    game = load(row)
    return row.ruleset.admits(game.scene(None, now_in(game)))


def invite(game_id: str, seat: str) -> Invite:
    """A blank `seat` makes the open link. A seat has one link at a time, so asking again changes nothing."""
    with changing(game_id) as row:
        if seat != REFEREE and not row.seats.filter(name=seat).exists():
            _check_admits(row)
            seat = seat and _add_seat(row, parse(_Seated, {"seat": seat}, "seat").seat).name
        nonce = secrets.token_hex(16)
        defaults = {"nonce": nonce, "digest": digest(accounts.link_token("invite", nonce))}
        return row.invites.get_or_create(seat=seat, defaults=defaults)[0]


def revoke(game_id: str, seat: str) -> None:
    with changing(game_id) as row:
        row.invites.filter(seat=seat).delete()


@transaction.atomic
def register_and_accept(token: str, name: str, password: str) -> Member:
    """No account is left behind if the seat cannot be had."""
    member = accounts.register(name, password)
    accept(token, member)
    return member


def accept(token: str, member: Member) -> None:
    spent = Refusal("seat", _("This invitation has been used or revoked. Ask the referee for a new link."))
    if (found := find_invite(token)) is None:
        raise spent
    with changing(found.game_id) as row:
        if not row.invites.filter(pk=found.pk).exists():
            raise spent
        if found.seat:
            found.delete()
            _seat(row, found.seat, member)
        elif not row.seats.filter(member=member).exclude(name=REFEREE).exists():
            _check_admits(row)
            taken = {fold(seat.name) for seat in row.seats.all()}
            names = (member.name if n == 1 else f"{member.name[: NAME_LENGTH - 5]} {n}" for n in count(1))
            _seat(row, _add_seat(row, next(name for name in names if fold(name) not in taken)).name, member)


def take(game_id: str, seat: str, member: Member) -> None:
    """A referee sits down in a seat that nobody holds."""
    with changing(game_id) as row:
        if not row.seats.filter(name=seat, member=None).exists():
            raise Refusal("seat", _("Somebody holds this seat."))
        row.invites.filter(seat=seat).delete()
        _seat(row, seat, member)


def vacate(game_id: str, seat_id: int) -> None:
    with changing(game_id) as row:
        seat = row.seats.filter(pk=seat_id).exclude(member=None).first()
        if seat is None:
            return
        if seat.name == REFEREE and row.seats.filter(name=REFEREE).count() == 1:
            raise Refusal("seat", _("A game keeps at least one referee. Invite another first."))
        # A link that he has seen would let him straight back in, and a referee has seen them all.
        if seat.name == REFEREE:
            row.invites.all().delete()
            seat.delete()
        else:
            row.invites.filter(seat=seat.name).delete()
            row.seats.filter(pk=seat.pk).update(member=None)
        _announce(row, seat.name, changed_hands=True)


def set_public(game_id: str, public: bool) -> None:
    with changing(game_id) as row:
        row.public = public


def _check_admits(row: StoredGame) -> None:
    if not admits_newcomers(row):
        raise Refusal("seat", _("This game takes no more players."))


def _add_seat(row: StoredGame, name: str) -> Seat:
    if row.seats.count() >= MOST_SEATS:
        raise Refusal("seat", _("A game has at most {most} seats.", most=MOST_SEATS))
    return row.seats.get_or_create(name=name)[0]


def _seat(row: StoredGame, name: str, member: Member) -> None:
    if name == REFEREE:
        _announce(row, name, changed_hands=row.seats.get_or_create(name=REFEREE, member=member)[1])
        return
    seat = row.seats.get(name=name)
    if seat.member_id == member.pk:
        return
    involved = row.seats.filter(member=member).exists()
    if (
        involved
        and row.published
        and any(name in (seal.seat, seal.shown_to) for seal in load(row).position.table.seals.values())
    ):
        text = _(
            "You already have a part in this game, and {seat} has a sealed order. Wait until it is opened.",
            seat=name,
        )
        raise Refusal("seat", text)
    row.seats.filter(pk=seat.pk).update(member=member, computer=False)
    _announce(row, name, changed_hands=involved or seat.computer or seat.member_id is not None)


def _announce(row: StoredGame, seat: str, *, changed_hands: bool) -> None:
    """A seat's first taker is no news; anybody else could read what was sealed there."""
    if row.published:
        game = load(row)
        if changed_hands:
            game.hand_over(seat, now_in(game))
        settle(row, game)
