"""Tells players what an amendment of their game's own rules changed, wherever the referee gave it."""

from __future__ import annotations

from collections.abc import Iterable

from vexil.kernel import REFEREE, Block, Line, Phrase, _

from ..games.permissions import GameAccess
from . import news
from .queueing import addresses_of

_MOST_LINES = 20


def tell_amendments(*, access: GameAccess, since: int, **_signal: object) -> None:
    """Queues a notice of each new amendment. It receives `game_changed`, within its transaction."""
    row, seats = access.row, access.seats
    if row.demo or row.stopped or not (own_rules := row.ruleset.own_rules) or not addresses_of(row, seats):
        return
    referees = {seat.member for seat in seats if seat.name == REFEREE}
    # A sole referee who also plays knows it already.
    players = {
        seat.member for seat in seats if seat.member and seat.name != REFEREE and referees != {seat.member}
    }
    for passage in access.perspective(None).story(since + 1):
        if passage.do == own_rules.amending_order:
            changes = _as_one_text(passage.blocks)
            news.tell(players, row, _("The rules have changed"), changes, f"amendment {passage.number}")


def _as_one_text(blocks: Iterable[Block]) -> Phrase:
    texts = [block.text for block in blocks if isinstance(block, Line)][:_MOST_LINES]
    slots = {f"line{n}": text for n, text in enumerate(texts)}
    return Phrase("\n".join(f"{{{name}}}" for name in slots), slots)
