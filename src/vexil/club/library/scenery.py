"""The layers of maps that no move changes, kept by their content so that a browser fetches each once."""

from __future__ import annotations

from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ..database import writing
from ..models import Scenery

# The next page that shows a layer puts it back.
_KEPT_FOR = timedelta(days=30)


def keep(svg: str) -> str | None:
    """Stores a layer and returns its name, which cannot be guessed. None if it cannot be stored."""
    digest = salted_hmac("vexil.scenery", svg, algorithm="sha256").hexdigest()[:32]
    if not Scenery.objects.filter(pk=digest).exists():
        try:
            with writing():
                Scenery.objects.filter(drawn_at__lt=timezone.now() - _KEPT_FOR).delete()
                Scenery.objects.bulk_create([Scenery(digest=digest, svg=svg)], ignore_conflicts=True)
        except DatabaseError:
            return None
    return digest


def fetch(digest: str) -> str | None:
    return Scenery.objects.filter(pk=digest).values_list("svg", flat=True).first()
