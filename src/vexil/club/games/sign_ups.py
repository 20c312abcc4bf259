"""Open sign-ups: a player enters their own army, say, and it joins the game once a referee approves it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from vexil.kernel import REFEREE, Command, Refusal, SignUp, _
from vexil.kernel.inputs.parsing import parse

from ..models import Applicant, Member, StoredGame
from . import drafts, room, seating
from .locking import LockedGame, locked_game, locked_row
from .permissions import require_in_play, why_stopped
from .storage import now_in

LONGEST_REMARK = 1000


class _Rehearsed(Exception):
    """Leaves the transaction without a change."""


def declared(row: StoredGame) -> SignUp:
    if row.ruleset.sign_up is None:
        raise Refusal("unknown", _("This rule set takes no sign-ups."))
    return row.ruleset.sign_up


def are_possible(row: StoredGame) -> bool:
    if row.ruleset.sign_up is None or row.stopped:
        return False
    return seating.why_closed(row, signing_up=True) is None


def start(game_id: str) -> None:
    """The game's open link becomes its sign-up link."""
    with locked_row(game_id) as row:
        declared(row)
        if reason := seating.why_closed(row, signing_up=True):
            raise Refusal("seat", reason)
        row.takes_sign_ups = True
        row.save()
        seating.invite(game_id, "")
        row.refresh_from_db()


def stop(game_id: str) -> None:
    """Ends the sign-up link. What has been sent can still be answered."""
    with locked_row(game_id) as row:
        row.takes_sign_ups = False
        row.invites.filter(seat="").delete()
        row.applicants.filter(data=None).delete()


def of(member: Member) -> QuerySet[Applicant]:
    found = member.applications.filter(game__deleted_at=None, game__put_away="", game__finished=False)
    return found.select_related("game").defer("game__snapshot", "game__opened_from")


def send(game_id: str, member: Member, answers: Mapping[str, Any]) -> None:
    """Stores a sign-up for the referee. It is first tried on the game, so its player learns what is wrong."""
    with suppress(_Rehearsed), locked_game(game_id) as locked:
        row = locked.row
        if not (row.takes_sign_ups or row.applicants.filter(member=member).exists()):
            raise Refusal("time", _("This game takes no more players."))
        entry = _checked(row, answers)
        if row.hides_secrets:
            _try_as_a_spectator(locked, member, entry)
        else:
            _enter(locked, member, entry)
        raise _Rehearsed
    with locked_row(game_id) as row:
        sent = {"data": json.dumps(entry), "pending": True, "remark": "", "updated_at": timezone.now()}
        row.applicants.update_or_create(member=member, defaults=sent)


def withdraw(game_id: str, member: Member) -> None:
    with locked_row(game_id) as row:
        row.applicants.filter(member=member).delete()


def version_of(applicant: Applicant) -> str:
    """A value that changes each time a sign-up is sent, so a referee approves only what they have read."""
    return f"{applicant.pk} {applicant.updated_at.timestamp()}"


def approve(game_id: str, version: str) -> Member:
    with locked_game(game_id) as locked:
        applicant = _pending(locked.row, version)
        _enter(locked, applicant.member, _checked(locked.row, json.loads(applicant.data or "{}")))
        applicant.delete()
    return applicant.member


def send_back(game_id: str, version: str, remark: str) -> Member:
    """Returns a sign-up to its player, who keeps what they entered and may mend it."""
    with locked_row(game_id) as row:
        applicant = _pending(row, version)
        applicant.pending = False
        applicant.remark = "".join(filter(str.isprintable, remark)).strip()[:LONGEST_REMARK]
        applicant.save()
    return applicant.member


def turn_away(game_id: str, version: str) -> Member:
    """Rejects a sign-up, and bars its member from the sign-up link."""
    with locked_row(game_id) as row:
        applicant = _pending(row, version)
        row.barred.get_or_create(member=applicant.member)
        applicant.delete()
    return applicant.member


def _pending(row: StoredGame, version: str) -> Applicant:
    for applicant in row.applicants.filter(pending=True).select_related("member"):
        if version_of(applicant) == version:
            return applicant
    raise Refusal("stale", _("This sign-up has been changed, withdrawn or answered meanwhile."))


def _checked(row: StoredGame, answers: Mapping[str, Any]) -> dict[str, Any]:
    parsed = parse(declared(row).model, answers, "setup")
    return parsed.model_dump(mode="json", by_alias=True, exclude_unset=True)


def _try_as_a_spectator(locked: LockedGame, member: Member, entry: dict[str, Any]) -> None:
    """Tries a sign-up on what a newcomer may know, so that no refusal tells them a secret."""
    row, seat = locked.row, seating.seat_newcomer(locked, member)
    require_in_play(row)
    seen = locked.game.seen_by(REFEREE, now_in(locked.game), also_holds=seat)
    for do, fields in islice(declared(row).orders(seen.scene, entry, seat), 1):
        try:
            seen.preview(Command(REFEREE, do, seen.scene.now, fields))
        except Refusal as refusal:
            if refusal.rule != "seat":
                raise


def _enter(locked: LockedGame, member: Member, entry: dict[str, Any]) -> None:
    row = locked.row
    if row.stopped:
        raise Refusal("time", why_stopped(row))
    seat = seating.seat_newcomer(locked, member)
    if not row.published:
        drafts.add_sign_up(row, seat, entry)
        return
    room.for_order(row)
    game = locked.game
    for do, fields in list(declared(row).orders(game.scene(REFEREE, now_in(game)), entry, seat)):
        game.give(Command(REFEREE, do, now_in(game), fields))
