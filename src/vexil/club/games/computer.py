"""The computer as a player. It sees what its seat sees, and orders like anybody else."""

from __future__ import annotations

import logging
from time import monotonic

from vexil import catalogue
from vexil.kernel import REFEREE, Command, Refusal, RuleSet, _

from ..heavy import odds
from ..heavy.pool import Busy
from ..models import Seat, StoredGame
from . import room
from .locking import locked_game
from .storage import load, now_in

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 60
# By seat, the entry at which it last tried, and when. A try that came to nothing is not made at every tick.
_tried: dict[int, tuple[int, float]] = {}


def plays(ruleset: RuleSet) -> bool:
    return catalogue.odds(ruleset).suggest is not None


def may_sit_in(row: StoredGame) -> bool:
    """Whether the computer can hold a seat in this game: in a campaign, whether it can fight the battles."""
    terms = row.ruleset.as_campaign
    if terms is None:
        return plays(row.ruleset)
    played_as = terms.played_as(load(row).position.state) if row.published else None
    return played_as is not None and catalogue.installed(played_as) and plays(catalogue.ruleset(played_as))


def set_seat(game_id: str, name: str, *, seated: bool) -> None:
    with locked_game(game_id) as locked:
        row = locked.row
        if seated and not may_sit_in(row):
            raise Refusal("seat", _("The computer does not play this rule set."))
        seat = row.seats.filter(name=name, member=None).exclude(name=REFEREE).first()
        if seat is None:
            raise Refusal("seat", _("The computer can take only a player's seat that nobody holds."))
        if seat.computer == seated:
            return
        row.seats.filter(pk=seat.pk).update(computer=seated)
        if row.published:
            locked.game.hand_over(name, now_in(locked.game))


def tick() -> None:
    seats = Seat.objects.filter(computer=True, awaited=True, game__draft=None)
    for pk, name, game_id, head in seats.values_list("pk", "name", "game_id", "game__head"):
        entry, when = _tried.get(pk, (0, 0))
        if entry == head and monotonic() < when + _RETRY_SECONDS:
            continue
        _tried[pk] = head, monotonic()
        try:
            _play(game_id, name)
        except Busy:
            del _tried[pk]
        except Refusal:
            # Somebody moved while it was thinking, so it will think again.
            pass
        except Exception:
            _log.exception("The computer could not play in game %s", game_id)


def _play(game_id: str, seat: str) -> None:
    """Gives the computer's orders for a seat.

    It chooses them before locking the game, so that nobody waits.
    """
    row = StoredGame.objects.get(pk=game_id)
    game, seen = load(row), row.head
    perspective = game.seen_by(seat, now_in(game))
    if perspective.scene.paused or not (suggestions := odds.suggestions(perspective)):
        return
    with locked_game(game_id) as locked:
        if locked.row.seats.filter(name=seat, computer=True).exists():
            room.for_order(locked.row)
            game = locked.game
            for each in suggestions:
                game.give(Command(seat, each.do, now_in(game), each.fields, seen=seen))
