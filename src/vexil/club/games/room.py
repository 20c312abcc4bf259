"""Whether the club's quotas leave room for one more game, or one more order."""

from __future__ import annotations

from django.db.models import Sum
from django.db.models.functions import Coalesce, Length

from vexil.kernel import Refusal, _

from .. import quotas
from ..models import Member, StoredGame


def for_game(maker: Member) -> None:
    """Refuses one game too many. A deleted game counts until it is purged, since it takes the same space."""
    made = StoredGame.objects.filter(made_by=maker)
    quotas.GAMES.require(made.count() + 1)
    quotas.DRAFTS.require(made.filter(draft__isnull=False, deleted_at=None).count() + 1)


def for_order(row: StoredGame) -> None:
    """Refuses an order to a full log. Call it under the game's lock, for the clock and the computer too."""
    if row.log_size is None:
        size = Sum(Length("line") + Coalesce(Length("private"), 0) + Coalesce(Length("hidden"), 0))
        row.log_size = row.entries.aggregate(size=size)["size"] or 0
    known = quotas.chosen()
    try:
        (quotas.DEMO_ENTRIES if row.demo else quotas.ENTRIES).require(row.head + 1, known)
        quotas.LOG_MEGABYTES.require(row.log_size / quotas.MEGABYTE, known)
    except Refusal:
        if row.demo:
            raise Refusal("quota", _("This demo is full. Restart it, at the foot of its page.")) from None
        raise
