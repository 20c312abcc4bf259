"""The owner's Telegram bot."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import Any

from vexil.formats.writing.render import PlainText, Renderer
from vexil.kernel import Grid, Quote, _

from ..letters import Letter
from ..models import Delivery
from .base import Carrier, Later, Trouble, call, raise_for_status

_PARTS_OF_A_NOTICE = 2


class _Markup(Renderer):
    """The few HTML tags that Telegram takes."""

    longest_post = 4096

    def escape(self, text: str) -> str:
        return escape(text, quote=False).replace("@", "@\N{ZERO WIDTH SPACE}")

    def strong(self, markup: str) -> str:
        return f"<b>{markup}</b>"

    def italic(self, markup: str) -> str:
        return f"<i>{markup}</i>"

    def heading(self, markup: str, minor: bool) -> str:
        return f"<u>{markup}</u>" if minor else f"<b>{markup}</b>"

    def grid(self, grid: Grid) -> str:
        return f"<pre>{self.escape(PlainText(self.reader).grid(grid))}</pre>"

    def quote(self, quote: Quote) -> str:
        speaker = self.inline(_("{speaker}:", speaker=quote.by)) + " " if quote.by else ""
        # Telegram has no quote within a quote.
        sections = (f"▎{text}" if quoted else text for quoted, text in self.typed_sections(quote))
        return "<blockquote>" + speaker + "\n".join(sections) + "</blockquote>"


class Telegram(Carrier):
    name = "Telegram"
    confirms = True

    def target(self, typed: str) -> str:
        """Always blank: a chat's number is not typed, but learnt when its reader presses Start."""
        return ""

    def shown(self, target: str) -> str:
        return f"@{self.services.telegram_bot}"

    def check(self) -> None:
        match self._ask("getMe"):
            case {"username": str(bot)}:
                self.services.telegram_bot = bot
            case _:
                raise Trouble("failing")

    def chat_started_with(self, token: str) -> str | None:
        for update in self._ask("getUpdates", offset=-100, allowed_updates=["message"]) or ():
            match update:
                case {"message": {"text": str(text), "chat": {"id": int(chat)}}} if token in text.split():
                    return str(chat)
        return None

    def send(self, delivery: Delivery, letter: Letter) -> Iterator[Later | None]:
        for text in letter.texts(_Markup, most=_PARTS_OF_A_NOTICE)[delivery.parts_sent :]:
            self._ask(
                "sendMessage",
                chat_id=delivery.address.target,
                text=text,
                parse_mode="HTML",
                link_preview_options={"is_disabled": True},
            )
            yield None

    def _ask(self, method: str, **fields: object) -> Any:
        services = self.services
        response, body = call(
            "POST", f"{services.telegram_server}/bot{services.telegram_secret}/{method}", json=fields
        )
        if response.status_code == 429:
            raise Later(
                (body.get("parameters") or {}).get("retry_after"), response.headers.get("Retry-After")
            )
        raise_for_status(response, {401: "login", 404: "login", 403: "gone"})
        return body.get("result")
