"""When a campaign is compared with its battles: as either changes, and by the worker after a failure."""

from __future__ import annotations

import logging
from functools import partial
from time import monotonic

from django.db import transaction
from django.db.models import F, Q

from ... import database
from ...models import LinkedBattle, StoredGame
from ..locking import LockedGame, locked_game
from .battle_games import cast_of, validate_if_unrefereed
from .following import Following

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 30
# By campaign, when a try last left it where it was. That is not repeated at every tick.
_in_vain: dict[str, float] = {}


def follow(*, locked: LockedGame, since: int, **_signal: object) -> None:
    """Receives `game_changing`: compares a campaign with its battles, or notes that a battle has news."""
    row = locked.row
    if row.campaign_id is not None:
        if since and row.head > since:
            link = LinkedBattle.objects.get(game=row)
            validate_if_unrefereed(locked, link)
            if _has_news(locked, link):
                note_news(row)
            elif not link.secret:
                # Of a secret battle, even the moment of a move is not for the whole campaign to know.
                transaction.on_commit(partial(_redraw, row.campaign_id))
    elif terms := row.ruleset.as_campaign:
        Following(locked, terms, since).run()


def _has_news(battle: LockedGame, link: LinkedBattle) -> bool:
    """Whether a battle's order may concern its campaign. Most do not, and need not wait for its lock."""
    cast = cast_of(link)
    joined = any(unit.reinforcement for unit in cast.units.values())
    return bool(link.receipt) or joined or cast.report(battle.game) is not None


def _redraw(campaign_id: str) -> None:
    """Makes the campaign's open pages update, since they list its battles. The battle's lock must be free."""
    try:
        with database.writing():
            StoredGame.objects.filter(pk=campaign_id).update(revision=F("revision") + 1)
    except database.FAILURES as error:
        _log.error("The pages of game %s were not told of a battle's move: %s", campaign_id, error)


def note_news(battle: StoredGame) -> None:
    """Marks a battle `unsettled`, and settles its campaign after the commit.

    The worker finds the mark if this process goes no further.
    """
    assert battle.campaign_id is not None
    battle.unsettled = True
    transaction.on_commit(partial(settle, battle.campaign_id))


def settle(campaign_id: str) -> None:
    """Compares a campaign with its battles. It only logs a failure, since the change is stored already."""
    try:
        with locked_game(campaign_id, quietly=True):
            pass
    except database.FAILURES as error:
        _log.error("The battles of game %s could not be followed: %s", campaign_id, error)
    except Exception:
        _log.exception("The battles of game %s could not be followed", campaign_id)


def tick() -> None:
    for campaign_id in _unsettled():
        if campaign_id in _in_vain and monotonic() < _in_vain[campaign_id] + _RETRY_SECONDS:
            continue
        before = LinkedBattle.objects.filter(campaign=campaign_id).count()
        settle(campaign_id)
        _in_vain.pop(campaign_id, None)
        if (
            campaign_id in _unsettled()
            and LinkedBattle.objects.filter(campaign=campaign_id).count() == before
        ):
            _in_vain[campaign_id] = monotonic()


def _unsettled() -> set[str]:
    """The campaigns that may be out of step with their battles. A paused one waits until it goes on."""
    idle = Q(campaign__paused=True) | Q(campaign__put_away__gt="") | Q(campaign__deleted_at__isnull=False)
    rows = StoredGame.objects.filter(unsettled=True, campaign=None, put_away="", deleted_at=None)
    battles = StoredGame.objects.filter(unsettled=True, campaign__isnull=False).exclude(idle)
    return {*rows.values_list("pk", flat=True), *filter(None, battles.values_list("campaign", flat=True))}
