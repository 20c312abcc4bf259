"""Discord's webhooks."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from vexil.formats.writing import pictures, render
from vexil.kernel import Refusal, _
from vexil.kernel.recording.log import digest

from ..letters import Letter
from ..models import Address, Delivery
from .base import Carrier, Later, call, judge

_OWN_SERVERS = re.compile(r"https://((ptb|canary)\.)?discord(app)?\.com")
_WEBHOOK = re.compile(
    r"(?P<server>.+?)/api(/v\d+)?/webhooks/(?P<hook>\d{1,20}/[\w-]{1,200})/?(\?(wait=\w+&?)?(thread_id=(?P<thread>\d{1,20}))?)?",
    re.ASCII,
)
_NO_LINK_PREVIEWS = 4
_PARTS_OF_A_NOTICE = 3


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
            pause = self._post(address.target, text, pictures.png(picture) if picture and last else None)
            if picture and last:
                Address.objects.filter(pk=address.pk).update(picture=digest(picture))
            yield pause
            if pause and not last:
                raise pause

    def _post(self, target: str, text: str, png: bytes | None) -> Later | None:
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
            "POST", f"{self.services.discord_server}/api/webhooks/{hook}", params=query, **content
        )
        if response.status_code == 429:
            raise Later(
                body.get("retry_after"),
                response.headers.get("Retry-After"),
                everywhere=body.get("global") is True,
            )
        # Discord bans a server that keeps getting any of these.
        judge(response, dict.fromkeys((401, 403, 404), "gone"))
        spent = response.headers.get("X-RateLimit-Remaining") == "0"
        return Later(response.headers.get("X-RateLimit-Reset-After")) if spent else None
