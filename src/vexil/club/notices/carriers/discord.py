"""Discord's webhooks."""

from __future__ import annotations

import json
import logging
import re
from collections.abc import Iterator
from typing import Any

from django.conf import settings

from vexil.formats.writing import render
from vexil.kernel import Refusal, _
from vexil.kernel.recording.log import digest

from ...heavy import pictures
from ...heavy.pool import Busy
from ..letters import Letter
from ..models import Address, Delivery
from .base import VERSION, Carrier, Later, Trouble, call, raise_for_status

_OWN_SERVERS = re.compile(r"https://((ptb|canary)\.)?discord(app)?\.com")
_WEBHOOK = re.compile(
    r"(?P<server>.+?)/api(/v\d+)?/webhooks/(?P<hook>\d{1,20}/[\w-]{1,200})/?"
    r"(\?((wait=\w+|thread_id=(?P<thread>\d{1,20}))(&|$))*)?",
    re.ASCII,
)
_NO_LINK_PREVIEWS = 4
_BUSY_SECONDS = 10
_PARTS_OF_A_NOTICE = 3
_LARGEST_FILE = 10 * 2**20
# Discord's own error codes: unknown channel, unknown webhook, bad token, and a forum channel with no thread.
_PROBLEMS = {10003: "gone", 10015: "gone", 50027: "gone", 220001: "thread"}


class Discord(Carrier):
    name = "Discord"

    def target(self, typed: str) -> str:
        found = _WEBHOOK.fullmatch(typed)
        if not found or not (
            found["server"] == self.services.discord_server or _OWN_SERVERS.fullmatch(found["server"])
        ):
            start = f"{self.services.discord_server}/api/webhooks/"
            text = _("This is not a Discord webhook's address, which starts with {start}.", start=start)
            raise Refusal("address", text, "target")
        return f"{found['hook']} {found['thread'] or ''}".strip()

    def shown(self, target: str) -> str:
        return target and f"…{target.partition('/')[0][-6:]}"

    def check(self) -> None:
        """Nothing can be tried without a webhook."""

    def send(self, delivery: Delivery, letter: Letter) -> Iterator[Later | None]:
        address = delivery.address
        texts = letter.texts(render.Discord, most=_PARTS_OF_A_NOTICE if address.member else None)
        picture = letter.picture if letter.picture and digest(letter.picture) != address.picture else None
        for number, text in enumerate(texts[delivery.parts_sent :], delivery.parts_sent + 1):
            last = number == len(texts)
            if picture and last:
                pause = self._post_with_map(delivery, text, picture)
            else:
                pause = self._post(address.target, text)
            yield pause
            if pause and not last:
                raise pause

    def _post_with_map(self, delivery: Delivery, text: str, svg: str) -> Later | None:
        """Posts the text with the map, or alone if the map cannot be drawn, uploaded or accepted."""
        address = delivery.address
        upload_fails = delivery.attempts >= 2 and delivery.problem in ("silent", "unreachable")
        png = None if upload_fails else _png(svg)
        if png and len(png) <= _LARGEST_FILE:
            try:
                pause = self._post(address.target, text, png)
            except Trouble as trouble:
                if trouble.problem != "refused":
                    raise
            else:
                Address.objects.filter(pk=address.pk).update(picture=digest(svg))
                return pause
        return self._post(address.target, text)

    def _post(self, target: str, text: str, png: bytes | None = None) -> Later | None:
        hook, _space, thread = target.partition(" ")
        message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
        content: dict[str, Any] = {"json": message}
        if png:
            content = {
                "data": {"payload_json": json.dumps(message)},
                "files": {"files[0]": ("map.png", png, "image/png")},
            }
        # Without `wait`, Discord answers 204 even for a message that it has not kept.
        query = {"wait": "true"} | ({"thread_id": thread} if thread else {})
        response, body = call(
            "POST",
            f"{self.services.discord_server}/api/v10/webhooks/{hook}",
            params=query,
            headers={"User-Agent": f"DiscordBot ({settings.VEXIL_ADDRESS}, {VERSION})"},
            **content,
        )
        if response.status_code == 429:
            raise Later(
                body.get("retry_after"),
                response.headers.get("Retry-After"),
                everywhere=body.get("global") is True,
            )
        code = body.get("code")
        if response.is_client_error and isinstance(code, int) and code in _PROBLEMS:
            raise Trouble(_PROBLEMS[code], response.status_code)
        # With no code of Discord's, these come from a proxy or from Cloudflare, and may pass.
        raise_for_status(response, {} if code else dict.fromkeys((401, 403, 404), "failing"))
        spent = response.headers.get("X-RateLimit-Remaining") == "0"
        return Later(response.headers.get("X-RateLimit-Reset-After")) if spent else None


def _png(svg: str) -> bytes | None:
    try:
        return pictures.png(svg)
    except Busy:
        raise Later(str(_BUSY_SECONDS)) from None
    except Exception:
        logging.getLogger(__name__).exception("A map could not be drawn for Discord")
        return None
