"""The secret key, which signs sessions and makes invitation links. The database knows only its digest."""

from __future__ import annotations

from vexil.kernel import Refusal, _
from vexil.kernel.recording.log import digest

from ..models import Club, Invite
from .accounts import link_token


def key_digest() -> str:
    return link_token("key")


def check() -> None:
    """Refuses a secret key that is not the club's. The first server's key becomes the club's."""
    if Club.objects.get_or_create(defaults={"key_digest": key_digest()})[0].key_digest != key_digest():
        text = _(
            "This server's secret key is not the club's. Copy the file secret-key from the club's data "
            "folder, or give every server the same VEXIL_SECRET_KEY. If the key is lost, run vexil serve "
            "--new-key once."
        )
        raise Refusal("database", text)


def adopt() -> None:
    """Makes this server's key the club's. If it is another, sessions end and invitations get new links."""
    Club.objects.update_or_create(defaults={"key_digest": key_digest()})
    for invite in Invite.objects.all():
        Invite.objects.filter(pk=invite.pk).update(digest=digest(link_token("invite", invite.nonce)))
