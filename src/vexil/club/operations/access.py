"""Revokes a member's sessions, tokens and links, with any that somebody may have made in their name."""

from __future__ import annotations

import secrets

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from vexil.kernel import REFEREE

from ..models import Invite, Member
from ..notices import addresses
from ..notices.models import Address
from ..people import club_invites
from ..people.accounts import set_password

# An id that no member has.
NO_MEMBER = 0


@transaction.atomic
def reset_password(member: Member, password: str) -> None:
    """Sets a new password and revokes all access, since the old one may have made tokens and links."""
    set_password(member, password)
    member.save(update_fields=["password"])
    end_all(member)


@transaction.atomic
def end_all(member: Member) -> None:
    """Revokes their sessions, tokens, feeds, notices, and each unused link that their pages have shown."""
    member.session_nonce = secrets.token_hex(16)
    member.save(update_fields=["session_nonce"])
    member.tokens.all().delete()
    member.feeds.all().delete()
    for address in addresses.of(member):
        addresses.remove(address)
    _withdraw_from_channels(member)
    # A player sees the link that hands their seat over, and a referee sees all of the game's.
    shown = member.seats.filter(Q(name=OuterRef("seat")) | Q(name=REFEREE), game=OuterRef("game"))
    Invite.objects.filter(Exists(shown)).delete()
    end_reset_links(Member.objects.filter(pk=member.pk))
    end_administrators_links(member)


def _withdraw_from_channels(member: Member) -> None:
    """Silences the private games' channels that they sponsor, by naming a sponsor who is no referee."""
    for channel in Address.objects.filter(game__in=member.seats.values("game")):
        if member.pk in channel.sponsors:
            channel.sponsors = [NO_MEMBER if each == member.pk else each for each in channel.sponsors]
            channel.save(update_fields=["sponsors"])


def end_administrators_links(member: Member) -> None:
    """Revokes the invitations to the club that this member has seen, and the reset links that they made."""
    club_invites.shown_to(member).delete()
    end_reset_links(Member.objects.filter(reset_made_by=member))


def end_reset_links(members: QuerySet[Member]) -> None:
    members.update(reset_nonce=secrets.token_hex(16), reset_made_by=None)
