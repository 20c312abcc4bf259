"""Members, the owner's first link, and personal tokens."""

from __future__ import annotations

import secrets
from datetime import timedelta
from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from vexil.kernel import Model, Name, Player, Refusal, _, name_key
from vexil.kernel.inputs.parsing import parse
from vexil.kernel.recording.log import digest

from .. import plain_sql
from ..database import take_named_lock
from ..models import Member, fold

SHORTEST_PASSWORD = 8
MOST_TOKENS = 20
TOKEN_SHOWN_FOR = timedelta(minutes=5)


class _Named(Model):
    name: Player


class _Labelled(Model):
    label: Name


def register(name: str, password: str, *, owner: bool = False) -> Member:
    name = parse(_Named, {"name": name}, "account").name
    member = Member(name=name, folded=fold(name), is_owner=owner)
    set_password(member, password)
    with transaction.atomic():
        take_named_lock("members")
        if owner and Member.objects.filter(is_owner=True).exists():
            raise Refusal("account", _("This club already has its owner."))
        if other := _bearer_of(name):
            text = _("The name “{name}” is taken. If it is yours, sign in.", name=other)
            raise Refusal("account", text, "name")
        member.save()
    return member


@transaction.atomic
def rename(member: Member, name: str) -> None:
    """Renames a member. Their seats keep their names, which belong to the games' logs."""
    name = parse(_Named, {"name": name}, "account").name
    take_named_lock("members")
    if name != member.name and (other := _bearer_of(name, besides=member.pk)):
        raise Refusal("account", _("Another member is called “{name}”.", name=other), "name")
    member.name, member.folded = name, fold(name)
    member.save(update_fields=["name", "folded"])


def listed(*, with_suspended: bool = False) -> list[Member]:
    """The members in alphabetical order, accents aside. Neither database can be trusted to sort them so."""
    members = Member.objects.all() if with_suspended else Member.objects.filter(suspended=False)
    return sorted(members, key=lambda member: name_key(member.name))


def _bearer_of(name: str, besides: int = 0) -> str | None:
    """The name, in its own spelling, of the member whom this one would be taken for."""
    others = Member.objects.exclude(pk=besides).values_list("name", "folded")
    key, folded = name_key(name), fold(name)
    return next((other for other, its_fold in others if name_key(other) == key or its_fold == folded), None)


def set_password(member: Member, password: str) -> None:
    if len(password) < SHORTEST_PASSWORD:
        raise Refusal(
            "account", _("A password needs {least} characters or more.", least=SHORTEST_PASSWORD), "password"
        )
    member.set_password(password)


def require_password(member: Member, password: str) -> None:
    if not member.check_password(password):
        raise Refusal("account", _("That is not your present password."), "old")


def change_password(member: Member, old: str, new: str) -> None:
    require_password(member, old)
    set_password(member, new)
    member.save(update_fields=["password"])


class _ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.reset_nonce}"


def reset_token(member: Member) -> str:
    """A password reset token.

    It ends with a change of password, a sign-in, a new link, or after three days.
    """
    return _ResetTokens().make_token(member)


def new_reset_token(member: Member, made_by: Member, form_id: str = "") -> str:
    """A new reset token, which ends earlier ones. A second tap on the same form ends none."""
    mark = digest(form_id or secrets.token_hex(16))[:32]
    if not member.reset_nonce.startswith(mark):
        member.reset_nonce, member.reset_made_by = mark + secrets.token_hex(16), made_by
        member.save(update_fields=["reset_nonce", "reset_made_by"])
    return reset_token(member)


def member_to_reset(number: int, token: str) -> Member | None:
    member = Member.objects.filter(pk=number, suspended=False).first()
    return member if _ResetTokens().check_token(member, token) else None


def set_preferences(member: Member, *, time_zone: str, language: str) -> None:
    member.time_zone, member.language = time_zone, language
    member.save(update_fields=["time_zone", "language"])


def link_token(purpose: str, nonce: str = "") -> str:
    return salted_hmac(f"vexil.{purpose}", nonce, algorithm="sha256").hexdigest()[:32]


def owner_token() -> str | None:
    """The token of the link that makes the owner's account. None once the club has an owner."""
    return None if Member.objects.filter(is_owner=True).exists() else link_token("owner")


def is_owner_token(token: str) -> bool:
    expected = owner_token()
    return expected is not None and constant_time_compare(token, expected)


def issue_token(member: Member, label: str, seed: str | None = None) -> str:
    """Makes an API token. With a `seed`, which must be secret, `fresh_token` can give it again."""
    label = parse(_Labelled, {"label": label}, "account").label
    if member.tokens.count() >= MOST_TOKENS:
        raise Refusal("account", _("You have {most} tokens. Revoke one first.", most=MOST_TOKENS), "label")
    token = _token_from(seed or secrets.token_hex(32))
    member.tokens.create(label=label, digest=digest(token))
    return token


def fresh_token(member: Member, seed: str) -> str | None:
    """The token issued from this seed, for the few minutes in which its page may be reloaded."""
    token = _token_from(seed)
    fresh = member.tokens.filter(digest=digest(token), created_at__gt=timezone.now() - TOKEN_SHOWN_FOR)
    return token if fresh.exists() else None


def _token_from(seed: str) -> str:
    return f"vexil_{salted_hmac('vexil.token', seed, algorithm='sha256').hexdigest()[:43]}"


def revoke_token(member: Member, number: int) -> None:
    member.tokens.filter(pk=number).delete()


def member_of(token: str) -> Member | None:
    holder = "NOT suspended AND id = (SELECT member_id FROM club_token WHERE digest = %s)"
    return next(iter(plain_sql.select(Member, holder, digest(token))), None)
