"""The forms that were sent lately, and where each led. All servers share them, through the database."""

from __future__ import annotations

import time
from datetime import timedelta

from django.utils import timezone

from ..database import writing
from ..models import Member, SentForm

REMEMBERED_FOR = timedelta(days=1)
# A form that is still unanswered after this long was being handled by a server that has died.
ABANDONED_AFTER = timedelta(seconds=60)
_POLL_SECONDS = 0.05


def answered(key: str) -> SentForm | None:
    return SentForm.objects.filter(pk=key).exclude(member=None).select_related("member").first()


def claim(key: str) -> SentForm | None:
    """The first sending's answer, waited for if it is under way.

    With None, this sending is the first, and its caller must `remember` or `release` the key.
    """
    while True:
        now = timezone.now()
        with writing():
            SentForm.objects.filter(sent_at__lt=now - REMEMBERED_FOR).delete()
            SentForm.objects.filter(pk=key, member=None, sent_at__lt=now - ABANDONED_AFTER).delete()
            sent, first = SentForm.objects.get_or_create(pk=key, defaults={"sent_at": now})
        if first:
            return None
        if sent.member_id:
            return sent
        time.sleep(_POLL_SECONDS)


def remember(key: str, member: Member, location: str, *, signed_in: bool) -> None:
    password_stamp = member.get_session_auth_hash() if signed_in else ""
    SentForm.objects.filter(pk=key).update(member=member, location=location, password_stamp=password_stamp)


def release(key: str) -> None:
    """Forgets a claimed form that changed nothing, so that it is judged afresh if it is sent again."""
    SentForm.objects.filter(pk=key, member=None).delete()
