"""A game of each rule set in mid-course, which anybody may play from any seat."""

from __future__ import annotations

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from vexil import catalogue
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import REFEREE, RuleSet

from ..database import take_turn
from ..models import StoredGame
from .locking import locked_game
from .storage import delete


def listed() -> list[StoredGame]:
    if not settings.VEXIL_DEMO:
        return []
    rows = (
        StoredGame.objects.filter(demo=True, campaign=None)
        .defer("snapshot")
        .prefetch_related("seats")
        .order_by("ruleset_id")
    )
    return [row for row in rows if row.playable]


def _demo_of(ruleset: RuleSet) -> QuerySet[StoredGame]:
    """Not the battles of another rule set's demo."""
    return StoredGame.objects.filter(demo=True, ruleset_id=ruleset.id, campaign=None)


@transaction.atomic
def install() -> None:
    """A demo in play is left as it is; one that has finished starts again."""
    take_turn("demos")
    for ruleset in catalogue.rulesets():
        if not _demo_of(ruleset).filter(finished=False).exists():
            restart(ruleset)


@transaction.atomic
def restart(ruleset: RuleSet) -> StoredGame | None:
    path = catalogue.folder(ruleset) / "demo.yaml"
    if not path.exists():
        return None
    take_turn("demos")
    delete(_demo_of(ruleset))
    file = GameFile.read(path)
    row = StoredGame.objects.create(
        ruleset_id=ruleset.id, title=file.contents.title or str(ruleset.name), demo=True
    )
    row.seats.create(name=REFEREE)
    with locked_game(row.pk) as locked:
        now = timezone.now().replace(microsecond=0)
        locked.game = file.play(secret=bytes(row.dice_secret), log=locked.log, ending=now).game
    return locked.row
