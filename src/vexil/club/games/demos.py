"""A game of each rule set in mid-course, which anybody may play from any seat."""

from __future__ import annotations

from collections.abc import Collection

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from vexil import catalogue
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import REFEREE, RuleSet

from ..database import take_named_lock
from ..models import StoredGame
from .locking import locked_game
from .storage import delete, seat_players, seats_of


def listed() -> list[StoredGame]:
    if not settings.VEXIL_DEMO:
        return []
    rows = (
        StoredGame.objects.filter(demo=True, campaign=None)
        .defer("snapshot")
        .prefetch_related("seats")
        .order_by("ruleset_id", "title")
    )
    return [row for row in rows if row.playable]


def _further(ruleset: RuleSet) -> dict[str, GameFile]:
    """By title, the demos that a rule set has besides demo.yaml."""
    files = map(GameFile.read, sorted(catalogue.folder(ruleset).glob("demo-*.yaml")))
    return {file.contents.title: file for file in files if file.contents.title}


def _demo_of(ruleset: RuleSet, title: str | None, further: Collection[str]) -> QuerySet[StoredGame]:
    """The stored games of one demo. The battles of another rule set's demo are not among them."""
    rows = StoredGame.objects.filter(demo=True, ruleset_id=ruleset.id, campaign=None)
    return rows.filter(title=title) if title in further else rows.exclude(title__in=further)


@transaction.atomic
def install() -> None:
    """Starts each demo that is missing or has finished. One in play is left as it is."""
    take_named_lock("demos")
    for ruleset in catalogue.rulesets():
        further = list(_further(ruleset))
        for title in (None, *further):
            if not _demo_of(ruleset, title, further).filter(finished=False).exists():
                restart(ruleset, title)


@transaction.atomic
def restart(ruleset: RuleSet, title: str | None = None) -> StoredGame | None:
    """Starts a demo afresh: the further one of this title, or else the rule set's first."""
    further, path = _further(ruleset), catalogue.folder(ruleset) / "demo.yaml"
    if not path.exists():
        return None
    take_named_lock("demos")
    delete(_demo_of(ruleset, title, list(further)))
    file = further.get(title or "") or GameFile.read(path)
    row = StoredGame.objects.create(
        ruleset_id=ruleset.id, title=file.contents.title or str(ruleset.name), demo=True
    )
    row.seats.create(name=REFEREE)
    with locked_game(row.pk) as locked:
        now = timezone.now().replace(microsecond=0)
        locked.game = game = file.play(secret=bytes(row.dice_secret), log=locked.log, ending=now).game
        # Its open battles copy these seats as the lock is released.
        seat_players(locked.row, game.seats, seats_of(row), lambda: game.seen_by(None))
    return locked.row
