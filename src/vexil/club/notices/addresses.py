"""Members' addresses, and games' channels."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from vexil.formats.language import Reader
from vexil.kernel import Refusal, _

from ..models import Member, StoredGame
from . import outbox
from .carriers import CARRIERS, PROBLEMS, Later, Telegram, Trouble
from .models import Address, Delivery, Services, new_nonce
from .queueing import ENTRY, HELLO, KINDS, REMIND_HOURS, ROUND

MOST_ADDRESSES = 5
# A greeting goes wherever a user says, so nobody may send many.
MOST_GREETINGS_AN_HOUR = 10


def of(holder: Member | StoredGame) -> QuerySet[Address]:
    return holder.addresses.exclude(state=Address.REMOVED).order_by("pk")


def lacks_address(member: Member) -> bool:
    """Whether the member has no working address, though the club offers a service."""
    offered = _offered()
    return bool(offered) and not member.addresses.filter(state=Address.ACTIVE, service__in=offered).exists()


def untold(row: StoredGame) -> list[Member]:
    """Those who hold a seat in this game, and whom no notice would reach."""
    working = Address.objects.filter(state=Address.ACTIVE, service__in=_offered()).exclude(kinds=[])
    holders = Member.objects.filter(pk__in=row.seats.values("member"))
    reached = holders.filter(addresses__in=working).exclude(mutes__game=row)
    return list(holders.exclude(pk__in=reached).order_by("name"))


def _offered() -> list[str]:
    return list(filter(Services.current().allows, CARRIERS))


@transaction.atomic
def add(
    holder: Member | StoredGame, service: str, typed: str, reader: Reader, *, every_entry: bool = False
) -> Address:
    """Stores a new address, and puts a greeting to it in the outbox. It makes no connection itself."""
    services = Services.current()
    if service not in CARRIERS or not services.allows(service):
        raise Refusal("address", PROBLEMS["forbidden"], "service")
    carrier = CARRIERS[service](services)
    target = carrier.target(typed.strip() if len(typed) <= carrier.longest_typed else "")
    if of(holder).filter(service=service, target=target).exists():
        raise Refusal("address", _("This address is already in the list."), "target")
    if of(holder).count() >= MOST_ADDRESSES:
        raise Refusal("address", _("The list holds {most} addresses. Remove one first.", most=MOST_ADDRESSES))
    address = holder.addresses.create(
        service=service,
        target=target,
        state=Address.UNCONFIRMED if carrier.confirms else Address.ACTIVE,
        kinds=list(KINDS) if isinstance(holder, Member) else [ENTRY if every_entry else ROUND],
        language=reader.language,
        time_zone=str(reader.zone),
    )
    if target:
        greet(address)
    return address


def greet(address: Address) -> None:
    """Puts a greeting in the outbox, which also tests the address and resends a lost confirmation."""
    now = timezone.now()
    recent = Delivery.objects.filter(
        kind=HELLO,
        address__member=address.member,
        address__game=address.game,
        created_at__gt=now - timedelta(hours=1),
    )
    if recent.count() >= MOST_GREETINGS_AN_HOUR:
        raise Refusal("address", _("That is enough test messages for one hour. Try again later."))
    if address.target:
        # Somebody is waiting for it, and it would queue behind a back-off of hours.
        outbox.try_again(address.deliveries.filter(state=Delivery.WAITING))
        address.deliveries.create(kind=HELLO, game=address.game, created_at=now, due_at=now)


def last_test(address: Address) -> Delivery | None:
    """The greeting whose fate is worth showing: a fresh one, or the last that is still in trouble."""
    last = address.deliveries.filter(kind=HELLO).order_by("pk").last()
    if last is None or last.state == Delivery.DROPPED:
        return None
    fresh = timezone.now() - last.created_at < timedelta(hours=1)
    return last if fresh or last.state == Delivery.WAITING or address.state == Address.UNCONFIRMED else None


def sponsor(channel: Address, referee: Member) -> None:
    """Lets the channel get a private game's story for as long as this member referees it."""
    Address.objects.filter(pk=channel.pk).update(sponsors=[referee.pk])


def confirm(address: Address) -> None:
    """Activates an unconfirmed address, once somebody has followed the link that was sent to it."""
    Address.objects.filter(pk=address.pk, state=Address.UNCONFIRMED).exclude(target="").update(
        state=Address.ACTIVE
    )


def find_chat(address: Address) -> None:
    """Learns a Telegram chat from the Start that its reader has pressed."""
    services = Services.current()
    if not services.allows("telegram"):
        raise Refusal("address", PROBLEMS["forbidden"])
    try:
        chat = Telegram(services).chat_started_with(address.token)
    except Trouble as trouble:
        raise Refusal("address", trouble.message) from None
    except Later:
        raise Refusal("address", PROBLEMS["busy"]) from None
    if chat is None:
        raise Refusal(
            "address", _("The bot has not heard from you yet. Open Telegram, and press Start there.")
        )
    address.target = chat
    if Address.objects.filter(pk=address.pk, state=Address.UNCONFIRMED).update(
        target=chat, state=Address.ACTIVE
    ):
        greet(address)


def choose(address: Address, kinds: Iterable[str], remind_hours: int | None, reader: Reader) -> None:
    Address.objects.filter(pk=address.pk).update(
        kinds=[kind for kind in KINDS if kind in set(kinds)],
        remind_hours=remind_hours if remind_hours in REMIND_HOURS else address.remind_hours,
        language=reader.language,
        time_zone=str(reader.zone),
    )


@transaction.atomic
def remove(address: Address) -> None:
    Address.objects.filter(pk=address.pk).update(state=Address.REMOVED, target="", room="", nonce=new_nonce())
    address.deliveries.filter(state=Delivery.WAITING).update(state=Delivery.DROPPED, problem="", code=None)
