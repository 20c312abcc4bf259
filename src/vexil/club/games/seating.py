"""Invitations, and seats changing hands."""

from __future__ import annotations

import secrets
from itertools import count

from django.db import transaction

from vexil.kernel import REFEREE, Model, Phrase, Player, Refusal, _, name_key, spelling
from vexil.kernel.inputs.parsing import parse
from vexil.kernel.recording.log import digest

from ..models import NAME_LENGTH, Invite, Member, Payment, Seat, StoredGame
from ..people import accounts
from .drafts import brought_to, players_so_far
from .locking import LockedGame, locked_game, locked_row
from .permissions import spectator, why_stopped
from .storage import now_in

MOST_SEATS = 500


class _Seated(Model):
    seat: Player


def token_of(invite: Invite) -> str:
    return accounts.link_token("invite", invite.nonce)


def find_invite(token: str) -> Invite | None:
    return Invite.objects.select_related("game").filter(digest=digest(token), game__deleted_at=None).first()


def seat_taken_by(token: str, member: Member) -> Seat | None:
    """The seat that this member took by this link, and still holds."""
    return member.seats.filter(taken_by_link=digest(token), game__deleted_at=None).first()


def was_used(token: str) -> bool:
    return Seat.objects.filter(taken_by_link=digest(token), game__deleted_at=None).exists()


def why_closed(row: StoredGame, seat: str = "", *, signing_up: bool = False) -> Phrase | None:
    """Why a newcomer could not play from this seat, or from a new one. None if they could."""
    no_more = _("This game takes no more players.")
    if seat == REFEREE:
        return None
    if row.stopped:
        return why_stopped(row)
    if signing_up or (row.takes_sign_ups and not seat):
        return _why_no_sign_ups(row)
    if not row.published:
        return None if seat or brought_to(row.ruleset) else no_more
    public = spectator(row).perspective(None)
    if seat in public.seats or public.admits_newcomers():
        return None
    if public.status().over:
        return _("This game is over.")
    return public.why_closed() or no_more


def _why_no_sign_ups(row: StoredGame) -> Phrase | None:
    if not row.published:
        return None
    public, sign_up = spectator(row).perspective(None), row.ruleset.sign_up
    if public.status().over:
        return _("This game is over.")
    return sign_up.why_closed(public.scene) if sign_up else _("This rule set takes no sign-ups.")


def why_barred(invite: Invite, member: Member | None) -> Phrase | None:
    """Why this member may not use the open link, if a referee has put them out. A seat's own link works."""
    if member and not invite.seat and invite.game.barred.filter(member=member).exists():
        return _("The referee has taken you out of this game. Ask them for a link of your own.")
    return None


def invite(game_id: str, seat: str, *, newcomer: bool = False) -> Invite:
    """A seat's invitation or, for a blank `seat`, the open link. Asking again gives the same one.

    A name that is spelt a little differently means the seat that exists. A `newcomer` must not be handed a
    seat that somebody holds.
    """
    with locked_row(game_id) as row:
        players = {each.name: each for each in row.seats.exclude(name=REFEREE)}
        twins = [name for name in players if name_key(name) == name_key(seat)]
        if twins and seat != REFEREE:
            seat = spelling(seat, twins) or twins[0]
            if newcomer and players[seat].member_id:
                text = _("“{seat}” already plays in this game. Give the newcomer another name.", seat=seat)
                raise Refusal("seat", text)
        elif seat != REFEREE:
            _check_admits(row)
            seat = seat and _add_seat(row, parse(_Seated, {"seat": seat}, "seat").seat).name
        elif newcomer:
            raise Refusal("seat", _("A player cannot be called “{name}”.", name=seat))
        nonce = secrets.token_hex(16)
        defaults = {"nonce": nonce, "digest": digest(accounts.link_token("invite", nonce))}
        return row.invites.get_or_create(seat=seat, defaults=defaults)[0]


def revoke(game_id: str, seat: str) -> None:
    with locked_row(game_id) as row:
        row.invites.filter(seat=seat).delete()


@transaction.atomic
def register_and_accept(token: str, name: str, password: str) -> Member:
    """Makes an account and takes the invitation's seat: both, or neither."""
    member = accounts.register(name, password)
    accept(token, member)
    return member


def accept(token: str, member: Member) -> None:
    spent = Refusal("seat", _("This invitation has been used or revoked. Ask the referee for a new link."))
    if (found := find_invite(token)) is None:
        raise spent
    with locked_game(found.game_id) as locked:
        row = locked.row
        # Read again under the lock: it may have been used, or its seat respelt, meanwhile.
        if (found := find_invite(token)) is None:
            raise spent
        if name := found.seat:
            found.delete()
        elif not row.seats.filter(member=member).exclude(name=REFEREE).exists():
            _check_admits(row)
            if reason := why_barred(found, member):
                raise Refusal("seat", reason)
            if row.takes_sign_ups:
                row.applicants.get_or_create(member=member)
                return
            name = _add_seat_for(row, member)
        else:
            return
        sit(locked, name, member)
        row.seats.filter(name=name, member=member).update(taken_by_link=found.digest)


def seat_newcomer(locked: LockedGame, member: Member) -> str:
    """The name of the player's seat that they hold, which is made for them if they have none."""
    row = locked.row
    if held := row.seats.filter(member=member).exclude(name=REFEREE).first():
        return held.name
    name = _add_seat_for(row, member)
    row.seats.filter(name=name).update(member=member)
    return name


def seat_member(game_id: str, seat: str, name: str) -> Member:
    """A referee seats a member by name: in a free seat, as a referee, or with no `seat` in a new one."""
    member = Member.objects.called(name)
    if member is None or member.suspended:
        raise Refusal("seat", _("No member is called “{name}”. Send a newcomer a link instead.", name=name))
    with locked_game(game_id) as locked:
        row = locked.row
        if not seat:
            if row.seats.filter(member=member).exclude(name=REFEREE).exists():
                raise Refusal("seat", _("{name} already plays in this game.", name=member.name))
            _check_admits(row)
            seat = _add_seat_for(row, member)
        elif seat != REFEREE and not row.seats.filter(name=seat, member=None).exists():
            raise Refusal("seat", _("Somebody holds this seat."))
        row.invites.filter(seat=seat).exclude(seat=REFEREE).delete()
        sit(locked, seat, member)
    return member


def take(game_id: str, seat: str, member: Member) -> None:
    """A referee sits down in a seat that nobody holds."""
    with locked_game(game_id) as locked:
        row = locked.row
        if not row.seats.filter(name=seat, member=None).exists():
            raise Refusal("seat", _("Somebody holds this seat."))
        row.invites.filter(seat=seat).delete()
        sit(locked, seat, member)


def leave(game_id: str, member: Member) -> None:
    """They give up their players' seats, or the referee's if they hold no other."""
    with locked_game(game_id) as locked:
        if locked.row.campaign_id:
            raise Refusal("seat", _("A battle has its campaign's players. Change them there."))
        held = locked.row.seats.filter(member=member)
        for seat in held.exclude(name=REFEREE) or held:
            _vacate(locked, seat)
        locked.row.applicants.filter(member=member).delete()


def stray_seats(row: StoredGame) -> set[str]:
    """The players' seats that have nothing in the game: a misspelt invitation, say, or an idle newcomer."""
    playing = spectator(row).perspective(None).seats if row.published else players_so_far(row)
    return set(row.seats.exclude(name__in=[REFEREE, *playing]).values_list("name", flat=True))


def remove(game_id: str, seat_id: int) -> None:
    """Deletes a seat that has no part in the game, and refuses any other."""
    with locked_game(game_id) as locked:
        row = locked.row
        if (seat := row.seats.filter(pk=seat_id).first()) is None:
            return
        if seat.name not in stray_seats(row):
            raise Refusal("seat", _("{seat} has a part in the game, so the seat stays.", seat=seat.name))
        _bar(row, seat)
        row.invites.filter(seat=seat.name).delete()
        seat.delete()


def _bar(row: StoredGame, seat: Seat) -> None:
    if seat.member_id:
        row.barred.get_or_create(member_id=seat.member_id)
        row.applicants.filter(member_id=seat.member_id).delete()


def vacate(game_id: str, seat_id: int, by: Member | None = None) -> None:
    """A referee frees a seat. Unless it is their own, the open link does not admit its holder again."""
    with locked_game(game_id) as locked:
        if seat := locked.row.seats.filter(pk=seat_id).exclude(member=None).first():
            if seat.member != by:
                _bar(locked.row, seat)
            _vacate(locked, seat)


def _vacate(locked: LockedGame, seat: Seat) -> None:
    row = locked.row
    if seat.name == REFEREE and row.seats.filter(name=REFEREE).count() == 1:
        raise Refusal("seat", _("A game keeps at least one referee. Invite another first."))
    # A link that they have seen would let them straight back in, and a referee has seen them all.
    if seat.name == REFEREE:
        row.invites.all().delete()
        seat.delete()
    else:
        row.invites.filter(seat=seat.name).delete()
        row.seats.filter(pk=seat.pk).update(member=None)
    _announce_handover(locked, seat.name)


def set_public(game_id: str, public: bool) -> None:
    with locked_row(game_id) as row:
        row.public = public
        row.battle_games.filter(link__secret=False).update(public=public)


def _check_admits(row: StoredGame) -> None:
    if reason := why_closed(row):
        raise Refusal("seat", reason)


def _add_seat(row: StoredGame, name: str) -> Seat:
    if row.seats.count() >= MOST_SEATS:
        raise Refusal("seat", _("A game has at most {most} seats.", most=MOST_SEATS))
    return row.seats.get_or_create(name=name)[0]


def _add_seat_for(row: StoredGame, member: Member) -> str:
    """Adds a seat under the member's name, numbered if another seat has that, and returns its name."""
    taken = {name_key(seat.name) for seat in row.seats.all()}
    names = (member.name if n == 1 else f"{member.name[: NAME_LENGTH - 5]} {n}" for n in count(1))
    return _add_seat(row, next(each for each in names if name_key(each) not in taken)).name


def sit(locked: LockedGame, name: str, member: Member) -> None:
    """Puts the member in a seat that exists, or among the referees."""
    row = locked.row
    row.barred.filter(member=member).delete()
    if name == REFEREE:
        if row.seats.get_or_create(name=REFEREE, member=member)[1]:
            _announce_handover(locked, name)
        return
    seat = row.seats.get(name=name)
    if seat.member_id == member.pk:
        return
    involved = row.seats.filter(member=member).exists()
    if (
        involved
        and not _comes_back_to(seat, member)
        and row.published
        and any(
            name in (seal.seat, seal.shown_to) for seal in locked.game.position.kernel_state.seals.values()
        )
    ):
        text = _(
            "You already have a part in this game, and {seat} has a sealed order. Wait until it is opened.",
            seat=name,
        )
        raise Refusal("seat", text)
    row.seats.filter(pk=seat.pk).update(member=member, computer=False, played_by_referee=False)
    if involved or seat.computer or seat.member_id is not None:
        _announce_handover(locked, name)
    _pay_arrears(row, name, member)


def _comes_back_to(seat: Seat, member: Member) -> bool:
    """Whether a moved game's referee retakes their own seat. If its file names none, they choose."""
    held = {each.name for each in seat.game.seats.filter(member=member)}
    return held == {REFEREE} if seat.played_by_referee is None else seat.played_by_referee and REFEREE in held


def _pay_arrears(row: StoredGame, seat: str, member: Member) -> None:
    """Pays the member what the seat won while nobody held it, unless a copy of this game has paid it."""
    unclaimed = row.payments.filter(seat=seat, member=None)
    if not unclaimed.exists():
        return
    opening = row.entries.get(number=1).line
    in_copies = Payment.objects.filter(seat=seat, game__entries__number=1, game__entries__line=opening)
    if not in_copies.exclude(member=None).exists():
        unclaimed.update(member=member)


def _announce_handover(locked: LockedGame, seat: str) -> None:
    """Tells the players that somebody else could read what was sealed there. A first taker is no news."""
    if locked.row.published:
        locked.game.hand_over(seat, now_in(locked.game))
