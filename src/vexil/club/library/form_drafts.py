"""What a member has typed in a long form and not yet sent, valid or not."""

from __future__ import annotations

from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from .. import quotas
from ..models import NAME_LENGTH, FormDraft, Member, StoredGame

# How long a save that was already on its way may take to arrive.
_LATE_SAVE = timedelta(seconds=10)


def of(member: Member) -> QuerySet[FormDraft]:
    """The member's unsent forms, the latest first."""
    return member.form_drafts.exclude(data=None).filter(game__deleted_at=None).order_by("-saved_at")


def save(
    member: Member, place: str, nonce: str, data: str, *, ruleset_id: str, title: str, game: StoredGame | None
) -> None:
    now, rows = timezone.now(), member.form_drafts.filter(place=place)
    title = "".join(filter(str.isprintable, title))[:NAME_LENGTH]
    fields = {"data": data, "title": title, "saved_at": now, "ruleset_id": ruleset_id, "game": game}
    if not rows.exclude(data=None).exists():
        quotas.UNSENT_FORMS.require(of(member).count() + 1)
    just_closed = {"data": None, "nonce": _storable(nonce), "saved_at__gt": now - _LATE_SAVE}
    if not rows.exclude(**just_closed).update(**fields) and not rows.exists():
        # Of two first saves at once, either will do.
        with suppress(IntegrityError), transaction.atomic():
            member.form_drafts.create(place=place, **fields)


def close(member: Member, place: str, nonce: str = "") -> None:
    """Empties a draft whose form was sent or discarded.

    Its nonce stays, so a late save cannot bring it back.
    """
    fields = {"data": None, "title": "", "nonce": _storable(nonce), "saved_at": timezone.now()}
    member.form_drafts.update_or_create(place=place, defaults=fields)


def _storable(nonce: str) -> str:
    return "".join(filter(str.isalnum, nonce))[:32]
