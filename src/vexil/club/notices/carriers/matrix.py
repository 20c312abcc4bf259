"""The owner's Matrix account, which invites each reader to a room of their own."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from vexil.formats.writing.render import Html, PlainText
from vexil.kernel import Refusal, _

from ..letters import Letter
from ..models import Address, Delivery
from .base import Carrier, Later, Trouble, call, raise_for_status

_USER = re.compile(r"@[!-9;-~]{1,200}:[A-Za-z0-9.-]{1,200}(:\d{1,5})?", re.ASCII)
# An event holds 65,536 bytes, for both texts.
_LONGEST_PLAIN, _LONGEST_HTML = 5000, 14_000


class _NotOurs(Trouble):
    """The owner's account may not do this, or is not in this room."""


class Matrix(Carrier):
    name = "Matrix"

    def target(self, typed: str) -> str:
        """Checks a Matrix id. Its server is never contacted: Vexil talks only to the owner's homeserver."""
        if not _USER.fullmatch(typed):
            raise Refusal(
                "address", _("A Matrix id is like {example}.", example="@ana:example.org"), "target"
            )
        return typed

    def check(self) -> None:
        match self._ask("GET", "account/whoami"):
            case {"user_id": str(user)} if _USER.fullmatch(user):
                self.services.matrix_user = user
            case _:
                raise Trouble("failing")

    def send(self, delivery: Delivery, letter: Letter) -> Iterator[Later | None]:
        message = {
            "msgtype": "m.text",
            "body": letter.texts(PlainText, _LONGEST_PLAIN, 1)[0],
            "format": "org.matrix.custom.html",
            "formatted_body": letter.texts(Html, _LONGEST_HTML, 1)[0],
            "m.mentions": {},
        }
        address = delivery.address
        # A homeserver accepts messages for a room that nobody reads, and invitations for nobody at all.
        membership = self._membership(address)
        if membership is None:
            self._invite(address)
            membership = self._membership(address)
        if membership != "join":
            raise Trouble("left" if membership in ("leave", "ban") else "invited")
        # The same transaction id on each try, so that the homeserver keeps one copy.
        path = f"rooms/{quote(address.room, safe='')}/send/m.room.message/{address.nonce[:8]}-{delivery.pk}"
        try:
            self._ask("PUT", path, json=message)
        except _NotOurs:
            # An account that has left a room is still shown its members, as they were then.
            self._invite(address)
            raise Trouble("invited") from None
        yield None

    def _membership(self, address: Address) -> str | None:
        """The reader's membership of their room, such as `join`.

        None if the owner's account is in no such room.
        """
        if not address.room:
            return None
        room, user = (quote(each, safe="") for each in (address.room, address.target))
        try:
            return str(self._ask("GET", f"rooms/{room}/state/m.room.member/{user}").get("membership"))
        except _NotOurs:
            return None

    def _invite(self, address: Address) -> None:
        room = {"name": "Vexil", "preset": "private_chat", "is_direct": True, "invite": [address.target]}
        address.room = str(self._ask("POST", "createRoom", json=room).get("room_id", ""))
        if not address.room:
            raise Trouble("failing")
        Address.objects.filter(pk=address.pk).update(room=address.room)

    def _ask(self, method: str, path: str, **request: Any) -> dict[str, Any]:
        url = f"{self.services.matrix_server}/_matrix/client/v3/{path}"
        response, body = call(
            method, url, headers={"Authorization": f"Bearer {self.services.matrix_secret}"}, **request
        )
        if response.status_code == 429:
            wait = body.get("retry_after_ms")
            seconds = wait / 1000 if isinstance(wait, int) else None
            raise Later(response.headers.get("Retry-After"), seconds, everywhere=True)
        if body.get("errcode") == "M_FORBIDDEN":
            raise _NotOurs("refused", response.status_code)
        raise_for_status(response, {401: "token", 403: "failing", 404: "failing"})
        return body
