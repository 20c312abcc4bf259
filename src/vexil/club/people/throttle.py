"""Slows down guessing at passwords and links. All servers share the count, through the database."""

from __future__ import annotations

from datetime import timedelta

from django.utils import timezone

from vexil.kernel import Refusal, _
from vexil.kernel.recording.log import digest

from ..models import Attempt

WINDOW_MINUTES = 15
MOST_FROM_AN_ADDRESS = 50
MOST_AT_A_NAME_FROM_AN_ADDRESS = 10
# Higher, or one stranger could lock a member out.
MOST_AT_A_NAME = 100


def attempt(address: str, name: str | None = None) -> list[int]:
    """Counts an attempt, or refuses one too many.

    Returns the ids for `forgive`. It is counted before it is judged, so that many at once cannot slip through
    together.
    """
    limits = {digest(ascii(["address", address])): MOST_FROM_AN_ADDRESS}
    if name is not None:
        limits[digest(ascii(["pair", address, name]))] = MOST_AT_A_NAME_FROM_AN_ADDRESS
        limits[digest(ascii(["name", name]))] = MOST_AT_A_NAME
    now = timezone.now()
    Attempt.objects.filter(at__lt=now - timedelta(minutes=WINDOW_MINUTES)).delete()
    counted = [each.pk for each in Attempt.objects.bulk_create(Attempt(key=key, at=now) for key in limits)]
    if any(Attempt.objects.filter(key=key).count() > most for key, most in limits.items()):
        forgive(counted)
        raise Refusal(
            "throttled", _("Too many attempts. Try again in {minutes} minutes.", minutes=WINDOW_MINUTES)
        )
    return counted


def forgive(counted: list[int]) -> None:
    Attempt.objects.filter(pk__in=counted).delete()
