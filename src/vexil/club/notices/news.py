"""Notices that no entry of a game's log causes, such as an announcement; and the muting of a game."""

from __future__ import annotations

from collections.abc import Iterable

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from vexil.formats.writing.render import PlainText
from vexil.kernel import Heading, Line, Wording, _

from ..games.permissions import NoSuchGame, access_to
from ..models import Member, StoredGame
from .letters import Letter, game_link
from .models import Address, Delivery, Mute, new_nonce

NEWS = "news"
# It fits one message of every service, even if each sign must be escaped. The link leads to the rest.
_LONGEST = 700


def tell(members: Iterable[Member], row: StoredGame, subject: Wording, text: Wording, key: str = "") -> None:
    """Puts a notice about a game in the outbox, for each of these members who has not muted it.

    Call it in the transaction that stores what it tells. A `key` is told once, and `withdraw` takes it back.
    """
    addresses = Address.objects.filter(member__in=list(members))
    title = _("{game}: {title}", game=row.title, title=subject)
    _queue(addresses, row, title, text, f"{row.pk} {key}" if key else new_nonce())


def tell_owners(subject: Wording, text: Wording, key: str, *, not_by: str) -> None:
    """Tells the club's owner of a fault in the service `not_by`, by their addresses on other services."""
    _queue(Address.objects.filter(member__is_owner=True).exclude(service=not_by), None, subject, text, key)


def _queue(
    addresses: QuerySet[Address], row: StoredGame | None, subject: Wording, text: Wording, key: str
) -> None:
    now, deliveries = timezone.now(), []
    for address in addresses.filter(state=Address.ACTIVE).exclude(kinds=[]).select_related("member"):
        words = PlainText(address.reader(row.ruleset if row and row.playable else None))
        body = words.inline(text)
        body = body if len(body) <= _LONGEST else f"{body[:_LONGEST]}…"
        message = f"{' '.join(words.inline(subject).splitlines())}\n{body}"
        deliveries.append(
            Delivery(address=address, game=row, kind=NEWS, key=key, text=message, created_at=now, due_at=now)
        )
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)


def withdraw(row: StoredGame, key: str) -> None:
    """Drops the notices with this key that have not been sent yet."""
    unsent = row.deliveries.filter(kind=NEWS, key=f"{row.pk} {key}").exclude(state=Delivery.SENT)
    unsent.update(state=Delivery.DROPPED, text="", problem="", code=None)


def write(delivery: Delivery) -> Letter | None:
    """The letter for a piece of news. None if its reader may no longer see the game."""
    address, row = delivery.address, delivery.game
    link = game_link(row) if row else f"{settings.VEXIL_ADDRESS}/services"
    if row:
        try:
            access_to(row, address.member)
        except NoSuchGame:
            # Somebody who is signing up has no seat yet.
            if not row.applicants.filter(member=address.member).exists():
                return None
            link = f"{game_link(row)}/sign-up"
    subject, *lines = delivery.text.split("\n")
    lines = [line for line in lines if line.strip()]
    return Letter(subject, [Heading(subject), *map(Line, lines)], link, address.reader(), gist=lines)


def is_muted(member: Member, row: StoredGame) -> bool:
    return Mute.objects.filter(member=member, game=row).exists()


def set_muted(member: Member, row: StoredGame, muted: bool) -> None:
    """Mutes or unmutes a game, with a campaign's battles, for one member.

    It does not pass with their seat.
    """
    games = [row.pk, *row.battle_games.values_list("pk", flat=True)]
    if muted:
        Mute.objects.bulk_create([Mute(member=member, game_id=each) for each in games], ignore_conflicts=True)
    else:
        Mute.objects.filter(member=member, game__in=games).delete()
