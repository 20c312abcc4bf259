"""The tables of notices: services, addresses, deliveries and feeds."""

from __future__ import annotations

import secrets
from datetime import UTC
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from vexil.formats.language import Reader
from vexil.kernel import REFEREE, RuleSet


class Services(models.Model):
    """The only servers that notices reach, as the owner set them. A blank server is a service not allowed."""

    # The address that `vexil serve` last ran at, for the links that a worker writes.
    site = models.TextField(blank=True)
    mail_server = models.TextField(blank=True)
    mail_port = models.PositiveIntegerField(default=587)
    mail_security = models.CharField(max_length=16, default="starttls")
    mail_user = models.TextField(blank=True)
    mail_secret = models.TextField(blank=True)
    mail_sender = models.TextField(blank=True)
    discord_server = models.TextField(blank=True)
    telegram_server = models.TextField(blank=True)
    telegram_secret = models.TextField(blank=True)
    telegram_bot = models.TextField(blank=True)
    matrix_server = models.TextField(blank=True)
    matrix_secret = models.TextField(blank=True)
    # The account that the token belongs to, and with it the rooms.
    matrix_user = models.TextField(blank=True, default="", db_default="")
    # Web Push needs no settings, so it is on unless the owner switches it off.
    push_off = models.BooleanField(default=False, db_default=False)
    # The private VAPID key, to which every browser's subscription is tied.
    push_key = models.TextField(blank=True, default="", db_default="")

    @classmethod
    def current(cls) -> Services:
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    def allows(self, service: str) -> bool:
        if service == "push":
            return not self.push_off and settings.VEXIL_ADDRESS.startswith("https://")
        return bool(getattr(self, f"{service}_server", ""))


def new_nonce() -> str:
    return secrets.token_hex(16)


class Linked(models.Model):
    """The base of addresses and feeds. Each has a secret link, and its own language and time zone."""

    member = models.ForeignKey("club.Member", models.CASCADE, null=True)
    game = models.ForeignKey("club.StoredGame", models.CASCADE, null=True)
    # The member's own choice, where there is one, comes before these.
    language = models.CharField(max_length=8, default="en")
    time_zone = models.CharField(max_length=64, default="UTC")
    # The link follows from this and the server's key, so the database alone does not give it.
    nonce = models.CharField(max_length=32, default=new_nonce)

    class Meta:
        abstract = True

    @property
    def token(self) -> str:
        proof = salted_hmac(f"vexil.{type(self).__name__}", self.nonce, algorithm="sha256")
        return f"{self.pk}-{proof.hexdigest()[:32]}"

    @classmethod
    def by_token(cls, token: str) -> Self | None:
        number = token.partition("-")[0]
        if not (number.isascii() and number.isdecimal() and len(number) < 19):
            return None
        found = cls._default_manager.filter(pk=number).first()
        return found if found and constant_time_compare(found.token, token) else None

    def reader(self, ruleset: RuleSet | None = None) -> Reader:
        member = self.member
        zone = (member and member.time_zone) or self.time_zone
        language = (member and member.language) or self.language
        return Reader(language, UTC if zone == "UTC" else ZoneInfo(zone), ruleset)


class Address(Linked):
    """Where a member is told of all their games, or a channel to which one game tells its story."""

    UNCONFIRMED, ACTIVE, STOPPED = "unconfirmed", "active", "stopped"
    # Emptied but never deleted, so that removing one cannot fail an order that is writing to it.
    REMOVED = "removed"

    service = models.CharField(max_length=16)
    # A mailbox, a webhook's id and token, a chat's number, a Matrix id, or a push subscription as JSON.
    target = models.TextField(blank=True)
    room = models.TextField(blank=True)
    # A device's name, by which its member tells it from their others.
    label = models.CharField(max_length=64, blank=True, default="", db_default="")
    # For a channel: the ids of the referees who answer for it. A private story needs them all to stay.
    sponsors = models.JSONField(default=list)
    state = models.CharField(max_length=16, default=ACTIVE)
    kinds = models.JSONField(default=list)
    remind_hours = models.PositiveSmallIntegerField(default=6)
    # The digest of the last map sent, so that the same one is not sent twice running.
    picture = models.CharField(max_length=64, blank=True)
    not_before = models.DateTimeField(default=timezone.now)
    # One worker at a time sends to an address, which keeps its messages in order.
    leased_until = models.DateTimeField(default=timezone.now)

    class Meta:
        default_related_name = "addresses"

    @property
    def is_personal(self) -> bool:
        """Whether its member alone reads it. Others may read a Discord channel or a Telegram group."""
        is_group = self.service == "telegram" and self.target.startswith("-")
        return self.member_id is not None and self.service != "discord" and not is_group

    @property
    def unsponsored(self) -> bool:
        """Whether this is a private game's channel, one of whose `sponsors` no longer referees it.

        The channel may be that person's own, so it then gets nothing more.
        """
        if self.game is None or self.game.public:
            return False
        referees = self.game.seats.filter(name=REFEREE).values_list("member", flat=True)
        return not set(self.sponsors) <= set(referees)


class Delivery(models.Model):
    """A line of the outbox. A game's story is written only as it leaves, from what its reader may see."""

    WAITING, SENT, FAILED, DROPPED = "waiting", "sent", "failed", "dropped"

    address = models.ForeignKey(Address, models.CASCADE, related_name="deliveries", db_index=False)
    game = models.ForeignKey("club.StoredGame", models.CASCADE, null=True, related_name="deliveries")
    kind = models.CharField(max_length=16)
    entry = models.PositiveIntegerField(default=0)
    # Where several rounds make one notice, the entry that ended the first of them.
    first_entry = models.PositiveIntegerField(null=True)
    # Only for news, until it has left: the subject on one line, then the rest.
    text = models.TextField(blank=True, default="", db_default="")
    # What it is about, so that nothing is told twice.
    key = models.CharField(max_length=80, default=new_nonce)
    state = models.CharField(max_length=16, default=WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    parts_sent = models.PositiveSmallIntegerField(default=0)
    # A key of `carriers.PROBLEMS`, and the service's status code. Its own words might hold a token.
    problem = models.CharField(max_length=16, blank=True)
    code = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["address", "key"], name="one_delivery_a_matter")]
        indexes = [models.Index(fields=["state", "due_at"], name="outbox")]


class Watch(models.Model):
    """What each address knew this game to be waiting for, after the last change."""

    game = models.OneToOneField("club.StoredGame", models.CASCADE, primary_key=True, related_name="+")
    awaited = models.JSONField(default=dict)


class Mute(models.Model):
    """A member wants no notice of this game."""

    member = models.ForeignKey("club.Member", models.CASCADE, related_name="mutes")
    game = models.ForeignKey("club.StoredGame", models.CASCADE, related_name="mutes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "game"], name="one_mute_a_game")]


class Feed(Linked):
    """A member's secret address for one game's story or, with no game, for their deadlines."""

    class Meta:
        default_related_name = "feeds"
