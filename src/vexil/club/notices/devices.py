"""Browsers and phones that take a member's notices by Web Push."""

from __future__ import annotations

from django.db import transaction

from vexil.formats.language import Reader

from ..models import Member
from . import addresses
from .carriers import Push
from .models import Address, Services

# What a User-Agent holds, and its name. The first found counts, since browsers claim to be each other.
_BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "SamsungBrowser": "Samsung",
    "Chrome": "Chrome",
    "": "Safari",
}
_SYSTEMS = {each: each for each in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}


@transaction.atomic
def add(member: Member, subscription: str, agent: str, reader: Reader, *, replacing: int | None) -> Address:
    """Stores a browser's subscription as an address, in place of its earlier one, `replacing`, if any."""
    for old in addresses.of(member).filter(service="push", pk=replacing or 0):
        addresses.remove(old)
    address = addresses.add(member, "push", subscription, reader)
    names = (
        next((name for mark, name in each.items() if mark in agent), "") for each in (_BROWSERS, _SYSTEMS)
    )
    address.label = ", ".join(filter(None, names))
    address.save(update_fields=["label"])
    return address


def renew(address: Address, subscription: str) -> bool:
    """Takes the subscription that the browser has today. False if its push service has ended that one."""
    target = Push(Services.current()).target(subscription)
    if target == address.target:
        return address.state == Address.ACTIVE
    Address.objects.filter(pk=address.pk).exclude(state=Address.REMOVED).update(
        target=target, state=Address.ACTIVE
    )
    return True
