"""Decides who is told what, and writes it in the outbox."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from vexil.kernel import Prompt, _
from vexil.kernel.recording.log import digest
from vexil.kernel.seeing.perspective import Passage

from ..games.permissions import GameAccess, waits_for
from ..models import LinkedBattle, Seat, StoredGame
from .models import Address, Delivery, Watch

MOVE, CONFIRM, DEADLINE, ROUND, ENTRY, HELLO = "move", "confirm", "deadline", "round", "entry", "hello"
# What a game with secrets tells one side alone. It goes to those who ask for rounds.
REPORT = "report"
# What a member may ask for.
KINDS = {
    MOVE: _("It is my move"),
    CONFIRM: _("A result awaits my confirmation"),
    DEADLINE: _("A deadline is near"),
    ROUND: _("A round is resolved"),
}
REMIND_HOURS = (1, 2, 6, 12, 24, 48)
_MOST_AT_ONCE = 50
# Two players at one table pass the move back and forth. A notice that waits this long is mostly overtaken.
_BETWEEN_MOVES = timedelta(minutes=2)
# A referee often resolves several rounds running. A member's notice waits this long, and tells them all.
_ROUNDS_GATHERED_FOR = timedelta(minutes=1)


def awaited_prompts(access: GameAccess) -> list[Prompt]:
    """The orders that the game awaits from this person."""
    seen = map(access.perspective_without_secrets, dict.fromkeys(access.awaited_seats))
    return [each for perspective in seen for each in perspective.prompts() if each.awaited]


def has_a_move(prompts: list[Prompt]) -> bool:
    """Whether any of these is not a confirmation, which is awaited out of turn and so has no deadline."""
    return any(not each.confirmation for each in prompts)


def addresses_of(row: StoredGame, seats: list[Seat]) -> list[Address]:
    # Most orders have nobody to tell, and plain SQL finds that out much sooner than a query is built.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM club_address WHERE game_id IN (%s, %s) "
            "OR member_id IN (SELECT member_id FROM club_seat WHERE game_id = %s) LIMIT 1",
            [row.pk, row.campaign_id or row.pk, row.pk],
        )
        if cursor.fetchone() is None:
            return []
    theirs = Q(game=row) | Q(member__in=[seat.member_id for seat in seats if seat.member_id])
    if row.campaign_id and LinkedBattle.objects.filter(game=row, secret=False).exists():
        # A campaign's channel tells of its battles too, unless it is one of the battle's own as well.
        own = row.addresses.filter(state=Address.ACTIVE).values("target")
        theirs |= Q(game=row.campaign_id) & ~Q(target__in=own)
    return list(Address.objects.filter(theirs, state=Address.ACTIVE).prefetch_related("member"))


def queue(*, access: GameAccess, since: int, ended: bool, **_signal: object) -> None:
    """Puts the notices of a game's change in the outbox.

    It receives `game_changed` within its transaction, so entries and their notices are stored together.
    """
    row, seats = access.row, access.seats
    if row.demo or row.stopped or not (addresses := addresses_of(row, seats)):
        return
    passages = access.perspective(None).story(max(since, row.head - _MOST_AT_ONCE) + 1)
    closing = [each.number for each in passages if each.closes or (ended and each.number == row.head)]
    # A new round is a new move, even for somebody who let the last one go by. So is the end of a pause.
    afresh = bool(closing) or any(each.do == "resume" for each in passages)
    watch, _new = Watch.objects.get_or_create(game=row)
    awaited: dict[str, list[str]] = {}
    deliveries = []
    for address in addresses:
        if address.member is not None:
            theirs = access.for_member(address.member)
            marks = awaited[str(address.pk)] = sorted(set(map(_mark, awaited_prompts(theirs))))
            known = {
                mark for mark in watch.awaited.get(str(address.pk), ()) if _to_confirm(mark) or not afresh
            }
            kind = _kind_due(address, theirs, passages, bool(closing), set(marks) - known)
            if ROUND in address.kinds and (entries := _with_reports(theirs, since)):
                # Such a notice also tells the round that its entry closes, and what waits.
                deliveries += [_delivery(address, row, REPORT, entry) for entry in entries]
            elif kind == ROUND:
                deliveries.append(_round_delivery(address, row, closing))
            elif kind and not _gathering(address, row).exists():
                deliveries.append(_delivery(address, row, kind, row.head))
        elif ENTRY in address.kinds:
            deliveries += [_delivery(address, row, ENTRY, each.number) for each in passages if each.blocks]
        else:
            deliveries += [_delivery(address, row, ROUND, entry) for entry in closing]
    Delivery.objects.bulk_create(deliveries)
    if awaited != watch.awaited:
        Watch.objects.filter(pk=row.pk).update(awaited=awaited)


def _with_reports(access: GameAccess, since: int) -> list[int]:
    """The entries after this one that hold a private report for a seat of theirs."""
    reports = (
        each for seat in access.held_players for each in access.perspective(seat).private_reports(since + 1)
    )
    return sorted({entry for entry, _title, _blocks in reports})[-_MOST_AT_ONCE:]


def _mark(prompt: Prompt) -> str:
    """What tells an awaited order from those already notified: its kind, or for a confirmation its report.

    Each kind counts by itself: a player who need not march is awaited all turn long, and must still hear that
    they have to retreat.
    """
    return f"{CONFIRM} {digest(f'{prompt.key} {prompt.label}')[:16]}" if prompt.confirmation else prompt.do


def _to_confirm(mark: str) -> bool:
    return mark.startswith(f"{CONFIRM} ")


def _kind_due(
    address: Address, access: GameAccess, passages: list[Passage], closed: bool, new: set[str]
) -> str | None:
    """The kind of notice that this address is due, if any.

    One is enough, since each says all that waits. Whoever gave the order has already seen what it did.
    """
    givers = {seat.member_id for seat in access.seats if passages and seat.name == passages[-1].by}
    gave_it = givers == {address.member_id}
    others = any(seat.member_id not in (None, address.member_id) for seat in access.seats)
    wanted = {
        ROUND: closed and (others or not gave_it),
        CONFIRM: any(map(_to_confirm, new)) and not gave_it,
        MOVE: not all(map(_to_confirm, new)) and not gave_it,
    }
    return next((kind for kind, applies in wanted.items() if applies and kind in address.kinds), None)


def _delivery(address: Address, row: StoredGame, kind: str, entry: int) -> Delivery:
    now = due_at = timezone.now()
    if kind in (MOVE, CONFIRM):
        sent = address.deliveries.filter(game=row, kind=kind, state=Delivery.SENT).order_by("pk").last()
        due_at = max(now, sent.due_at + _BETWEEN_MOVES) if sent else now
    return Delivery(address=address, game=row, kind=kind, entry=entry, created_at=now, due_at=due_at)


def _gathering(address: Address, row: StoredGame) -> QuerySet[Delivery]:
    """A round's notice that is not due yet. It will say all that waits by then."""
    return address.deliveries.filter(game=row, kind=ROUND, state=Delivery.WAITING, due_at__gt=timezone.now())


def _round_delivery(address: Address, row: StoredGame, closing: list[int]) -> Delivery:
    delivery = _delivery(address, row, ROUND, closing[-1])
    delivery.first_entry = closing[0]
    if earlier := _gathering(address, row).first():
        # Replaced, not changed: a worker that has just picked it up then cannot mark the new round as sent.
        delivery.first_entry, delivery.due_at = earlier.first_entry, earlier.due_at
        earlier.delete()
    elif closing != [1]:
        delivery.due_at += _ROUNDS_GATHERED_FOR
    return delivery


def deadline_key(row: StoredGame) -> str:
    return f"{row.pk} {row.deadline and int(row.deadline.timestamp())}"


def remind() -> None:
    """Queues a reminder for each near deadline, and again if it moves. Several workers may run it at once."""
    now = timezone.now()
    soon = StoredGame.objects.filter(
        demo=False, deadline__range=(now, now + timedelta(hours=max(REMIND_HOURS)))
    )
    for row in soon.filter(seats__member__addresses__state=Address.ACTIVE).defer("snapshot").distinct():
        seats = list(row.seats.all())
        reminders = [
            Delivery(
                address=address, game=row, kind=DEADLINE, entry=row.head, key=deadline_key(row), due_at=now
            )
            for address in addresses_of(row, seats)
            if DEADLINE in address.kinds
            and waits_for(GameAccess(row, None, seats, []).for_member(address.member))
            and _is_near(address, row, now)
        ]
        Delivery.objects.bulk_create(reminders, ignore_conflicts=True)


def _is_near(address: Address, row: StoredGame, now: datetime) -> bool:
    """Whether a reminder is due.

    In a short round, it waits half the time that was left at the last notice.
    """
    assert row.deadline is not None
    left = row.deadline - now
    if left > timedelta(hours=address.remind_hours):
        return False
    last = address.deliveries.filter(game=row, kind__in=KINDS).order_by("pk").last()
    return last is None or (last.key != deadline_key(row) and left <= now - last.created_at)
