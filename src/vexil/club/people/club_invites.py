"""Invitations to the club itself, which make an account and give no seat."""

from __future__ import annotations

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from vexil.kernel import Refusal, _

from ..database import take_named_lock
from ..models import ClubInvite, Member
from . import accounts

GOOD_FOR = timedelta(days=14)
MOST = 50
SPENT = _("This invitation has been used, revoked or is too old. Sign in, or ask for a new link.")


def token_of(invite: ClubInvite) -> str:
    return accounts.link_token("club-invite", invite.nonce)


def _unexpired() -> QuerySet[ClubInvite]:
    return ClubInvite.objects.filter(expires_at__gt=timezone.now()).select_related("made_by").order_by("-pk")


def shown_to(member: Member) -> QuerySet[ClubInvite]:
    """The invitations that this member sees: all for the owner, and their own for an administrator.

    Revoking those then revokes all that the administrator could have copied.
    """
    return _unexpired() if member.is_owner else _unexpired().filter(made_by=member)


def find(token: str) -> ClubInvite | None:
    return next((each for each in _unexpired() if constant_time_compare(token_of(each), token)), None)


def make(member: Member, *, reusable: bool) -> ClubInvite:
    now = timezone.now()
    ClubInvite.objects.filter(expires_at__lte=now).delete()
    if member.club_invites.count() >= MOST:
        raise Refusal("account", _("You have {most} unused invitations. Revoke one first.", most=MOST))
    nonce = secrets.token_hex(16)
    return member.club_invites.create(nonce=nonce, reusable=reusable, expires_at=now + GOOD_FOR)


@transaction.atomic
def accept(token: str, name: str, password: str) -> Member:
    take_named_lock("members")
    if (invite := find(token)) is None:
        raise Refusal("account", SPENT)
    if not invite.reusable:
        invite.delete()
    return accounts.register(name, password)
