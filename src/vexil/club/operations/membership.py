"""What the owner and the administrators do to members, and what becomes of a leaver's games."""

from __future__ import annotations

from dataclasses import dataclass

from django.db import transaction

from vexil.kernel import REFEREE, Refusal, _

from ..database import take_named_lock
from ..games import drafts, succession
from ..models import Member, StoredGame
from . import access


def may_manage(manager: Member, member: Member) -> bool:
    """The owner manages everybody else, and an administrator only the ordinary members."""
    return manager != member and (manager.is_owner or (manager.administers and not member.administers))


def require_administrator(member: Member) -> None:
    if not member.administers:
        raise Refusal("seat", _("Only the club's owner or an administrator may do this."))


def require_owner(member: Member) -> None:
    if not member.is_owner:
        raise Refusal("seat", _("Only the club's owner may do this."))


def require_manager(manager: Member, member: Member) -> None:
    require_administrator(manager)
    if manager == member:
        raise Refusal("seat", _("Your own account is on your Account page."))
    if not may_manage(manager, member):
        require_owner(manager)


@transaction.atomic
def set_suspended(member: Member, suspended: bool) -> None:
    """Suspends a member, or lifts that. They keep their seats and their library."""
    member.suspended = suspended
    member.save(update_fields=["suspended"])
    if suspended:
        access.end_all(member)


@transaction.atomic
def set_administrator(member: Member, administers: bool) -> None:
    if administers:
        # A link that another administrator holds would open an account that is no longer theirs to manage.
        access.end_reset_links(Member.objects.filter(pk=member.pk))
    else:
        access.end_administrators_links(member)
    member.is_administrator = administers
    member.save(update_fields=["is_administrator"])


@transaction.atomic
def pass_ownership(owner: Member, heir: Member) -> None:
    """Makes `heir` the club's owner. The former owner stays an administrator."""
    take_named_lock("members")
    require_owner(Member.objects.get(pk=owner.pk))
    if not Member.objects.filter(pk=heir.pk, suspended=False).update(is_owner=True, is_administrator=False):
        raise Refusal("account", _("{name} is suspended.", name=heir.name))
    Member.objects.filter(pk=owner.pk).update(is_owner=False, is_administrator=True)
    access.end_administrators_links(owner)
    access.end_reset_links(Member.objects.filter(pk=heir.pk))


def games_to_reassign(manager: Member) -> list[StoredGame]:
    """The games that this manager may give a new referee: their own, and those of members they manage."""
    rows = (
        StoredGame.objects.filter(demo=False, deleted_at=None, campaign=None)
        .defer("snapshot")
        .prefetch_related("seats__member")
    )
    return [
        row
        for row in rows.order_by("finished", "updated_at")
        if all(each == manager or may_manage(manager, each) for each in referees_of(row))
    ]


def referees_of(row: StoredGame) -> list[Member]:
    return [seat.member for seat in row.seats.all() if seat.name == REFEREE and seat.member]


@dataclass(frozen=True)
class Departure:
    """What deleting an account does to the games of which it is the only referee."""

    passed_to_owner: list[StoredGame]
    # Drafts in which nobody else has a seat.
    discarded: list[StoredGame]


def departure_of(member: Member) -> Departure:
    departure = Departure([], [])
    refereed = StoredGame.objects.filter(seats__member=member, seats__name=REFEREE, campaign=None).defer(
        "snapshot"
    )
    for row in refereed.prefetch_related("seats__member").order_by("pk"):
        # A game that its referee has deleted needs no other.
        if referees_of(row) == [member] and row.deleted_at is None:
            alone = all(seat.member in (None, member) for seat in row.seats.all())
            (departure.discarded if alone and not row.published else departure.passed_to_owner).append(row)
    return departure


@transaction.atomic
def remove(member: Member) -> None:
    """Deletes the account and its library. Its games stay whole, and its seats are free."""
    take_named_lock("members")
    owner = Member.objects.filter(is_owner=True).first()
    if member == owner:
        raise Refusal("account", _("A club keeps its owner. First make another member the owner."))
    access.end_all(member)
    departure = departure_of(member)
    for row in departure.discarded:
        drafts.discard(row.pk)
    for row in departure.passed_to_owner:
        if owner is None:
            raise Refusal("account", _("A game keeps at least one referee. Invite another first."))
        succession.appoint_referee(row.pk, owner)
    # Campaigns before their battles, as their locks are always taken.
    games = set(member.seats.values_list("game__campaign", "game"))
    for _campaign, game_id in sorted(games, key=lambda pair: (pair[0] or "", pair[1])):
        succession.free_seats_of(game_id, member)
    member.delete()
