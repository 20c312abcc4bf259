"""A referee's working copy of a running game's own rules, and the order that amends the game to it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from vexil.kernel import REFEREE, Block, Refusal, _

from ..library import kept_rules, maps, photos, shared_rules
from ..library.kept_rules import Say
from ..models import KeptRules
from . import orders
from .orders import OrderRequest
from .permissions import GameAccess, require_in_play


def working_copy(access: GameAccess) -> KeptRules | None:
    """This referee's own working copy of the game's rules, if they have one."""
    assert access.member
    return access.member.kept_rules.filter(game=access.row).first()


def begin(access: GameAccess, say: Say) -> KeptRules:
    """The working copy, which is made from the game's rules if there is none yet."""
    require_in_play(access.row)
    assert access.member
    return working_copy(access) or kept_rules.create(
        access.member, access.row.ruleset, rules_file(access, REFEREE), say, game=access.row
    )


def rules_file(access: GameAccess, seat: str | None) -> Mapping[str, Any]:
    reading = access.perspective(seat).own_rules()
    if not (file := reading and reading.file()):
        raise Refusal("seat", _("In a game with secrets, only a referee who holds no seat may do this."))
    return file


@transaction.atomic
def copy_to_shelf(access: GameAccess, say: Say) -> KeptRules:
    """Copies the game's present rules, and its map, to the member's library."""
    row, member, seat = access.row, access.member, access.usual_seat
    file, reading = rules_file(access, seat), access.perspective(seat).own_rules()
    assert member and reading
    map = None
    if data := dict(reading.map()):
        jpeg = photos.fetch(row, data["picture"]["id"]) if data.get("picture") else None
        map = maps.create_from_file(member, row.ruleset, {"name": row.title} | data, jpeg or b"")
    return shared_rules.keep(member, row.ruleset, file, say, map)


def _order(kept: KeptRules, reason: str, seen: int | None = None) -> OrderRequest:
    own_rules = kept.ruleset.own_rules
    assert own_rules and own_rules.amendment
    do = own_rules.amending_order
    fields = own_rules.amendment(kept_rules.document(kept), shared_rules.map_of(kept))
    return OrderRequest(REFEREE, do, fields | ({"reason": reason} if reason.strip() else {}), seen=seen)


def preview(access: GameAccess, kept: KeptRules, reason: str = "") -> list[Block]:
    """What the amendment would tell the players. It refuses as the amendment itself would."""
    require_in_play(access.row)
    return orders.preview(access, _order(kept, reason))


def amend(access: GameAccess, kept: KeptRules, reason: str, seen: int | None) -> int:
    """Gives the amending order, deletes the working copy, and returns the entry's number."""
    if kept.map and (jpeg := bytes(kept.map.jpeg)):
        photos.store(access.row, jpeg)
    entry = orders.give(access, _order(kept, reason, seen))
    kept.delete()
    return entry
