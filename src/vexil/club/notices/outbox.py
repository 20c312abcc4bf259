"""Sends what is in the outbox. Any number of workers may do so at once, on either database."""

from __future__ import annotations

import logging
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from vexil.kernel import _

from . import letters, news
from .carriers import CARRIERS, ENDS_THE_ADDRESS, ENDS_THE_DELIVERY, OWNERS_PROBLEMS, Later, Trouble
from .models import Address, Delivery, Services
from .queueing import HELLO

_log = logging.getLogger(__name__)
# Longer than any delivery takes. It runs out only when a worker has died.
LEASE = timedelta(minutes=5)
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(hours=2)
GIVE_UP_AFTER = timedelta(days=2)
KEPT_FOR = timedelta(days=60)


def _due(now: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=Delivery.WAITING, due_at__lte=now).order_by("pk")


def send_next() -> bool:
    """Makes one attempt at one delivery. False if there was nothing to do."""
    now = timezone.now()
    free = Address.objects.filter(not_before__lte=now, leased_until__lte=now)
    ready = _due(now).filter(address__not_before__lte=now, address__leased_until__lte=now)
    for number in dict.fromkeys(ready.values_list("address", flat=True)[:50]):
        # One statement tests and takes the lease, so of two workers only one changes a row.
        if not free.filter(pk=number).update(leased_until=now + LEASE):
            continue
        try:
            if delivery := _due(now).filter(address=number).select_related("address__member", "game").first():
                _attempt(delivery)
        finally:
            Address.objects.filter(pk=number, leased_until=now + LEASE).update(leased_until=now)
        return True
    return False


def _attempt(delivery: Delivery) -> None:
    try:
        state = Delivery.SENT if _send(delivery) else Delivery.DROPPED
        _update(delivery, state=state, problem="", code=None, text="")
    except Later as later:
        _hold(delivery.address, later)
        _update(delivery, problem="busy", code=None, state=_unless_too_old(delivery))
    except Trouble as trouble:
        _fail(delivery, trouble)
    except Exception:
        # One broken game must not hold up the address's other notices.
        _log.exception("Delivery %s could not be written", delivery.pk)
        _fail(delivery, Trouble("unwritten"))


def _send(delivery: Delivery) -> bool:
    address, services = delivery.address, Services.current()
    if address.state == Address.STOPPED:
        raise Trouble("gone")
    if address.state == Address.REMOVED or (address.state == Address.UNCONFIRMED and delivery.kind != HELLO):
        return False
    if delivery.game and delivery.game.deleted_at:
        return False
    if not services.allows(address.service):
        raise Trouble("forbidden")
    if address.unsponsored:
        raise Trouble("unsponsored")
    if address.member and delivery.game and news.is_muted(address.member, delivery.game):
        return False
    write = news.write if delivery.kind == news.NEWS else letters.write
    if (letter := write(delivery)) is None:
        return False
    for sent, pause in enumerate(CARRIERS[address.service](services).send(delivery, letter), 1):
        _update(delivery, parts_sent=delivery.parts_sent + sent)
        if pause:
            _hold(address, pause)
    return True


def _update(delivery: Delivery, **changes: object) -> None:
    Delivery.objects.filter(pk=delivery.pk).update(**changes)


def _sharing_target(address: Address) -> QuerySet[Address]:
    """The addresses with the same target. Games that share a webhook share its limits and its failures."""
    return Address.objects.filter(service=address.service, target=address.target)


def _hold(address: Address, later: Later) -> None:
    until = timezone.now() + timedelta(seconds=later.seconds)
    held = Address.objects.filter(service=address.service) if later.everywhere else _sharing_target(address)
    held.filter(not_before__lt=until).update(not_before=until)


def _unless_too_old(delivery: Delivery) -> str:
    return Delivery.FAILED if timezone.now() - delivery.due_at > GIVE_UP_AFTER else Delivery.WAITING


def _fail(delivery: Delivery, trouble: Trouble) -> None:
    final = trouble.problem in ENDS_THE_DELIVERY
    state = Delivery.FAILED if final else _unless_too_old(delivery)
    _update(delivery, state=state, attempts=delivery.attempts + 1, problem=trouble.problem, code=trouble.code)
    if trouble.problem in OWNERS_PROBLEMS:
        _tell_owners(delivery.address.service, trouble)
    if trouble.problem in ENDS_THE_ADDRESS:
        _sharing_target(delivery.address).filter(state=Address.ACTIVE).update(state=Address.STOPPED)
    elif state == Delivery.WAITING:
        wait = min(FIRST_RETRY * 2 ** min(delivery.attempts, 16), LONGEST_RETRY)
        Address.objects.filter(pk=delivery.address_id).update(not_before=timezone.now() + wait)


def _tell_owners(service: str, trouble: Trouble) -> None:
    """Tells the owner of a fault that only they can mend, once a week at most for each service."""
    subject = _("Vexil cannot send notices by {service}", service=CARRIERS[service].name)
    news.tell_owners(subject, trouble.message, f"{service} {timezone.now():%G-%V}", not_by=service)


def try_again(deliveries: QuerySet[Delivery]) -> None:
    """Cuts a back-off short, but never a wait that the service itself has asked for."""
    now = timezone.now()
    asked_to_wait = Delivery.objects.filter(state=Delivery.WAITING, problem="busy").values("address")
    for delivery in deliveries.filter(address__state__in=(Address.ACTIVE, Address.UNCONFIRMED)).exclude(
        problem=""
    ):
        # In one statement, lest a delivery that a worker has just sent be sent again.
        troubled = Delivery.objects.filter(pk=delivery.pk).exclude(state=Delivery.WAITING, problem="busy")
        if troubled.exclude(problem="").update(
            state=Delivery.WAITING, due_at=now, attempts=0, problem="", code=None
        ):
            Address.objects.filter(pk=delivery.address_id).exclude(pk__in=asked_to_wait).update(
                not_before=now
            )


def sweep() -> None:
    Delivery.objects.exclude(state=Delivery.WAITING).filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
