"""The owner's SMTP server."""

from __future__ import annotations

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import formataddr
from html import escape

import idna
from django.core.exceptions import ValidationError
from django.core.mail import EmailMultiAlternatives
from django.core.mail.backends.smtp import EmailBackend
from django.core.validators import validate_email

from vexil.formats.writing.render import Html, PlainText
from vexil.kernel import Grid, Line, Refusal, _

from ..letters import Letter, address_link
from ..models import Address, Delivery
from . import base
from .base import Carrier, Later, Trouble

_LONGEST = 90_000
_LOGIN_FIRST = 530


class _Markup(Html):
    """HTML for mail, which has no stylesheet, so each tag carries its own style."""

    def line(self, line: Line) -> str:
        text = self.inline(line.text)
        text = self.strong(text) if line.tone == "strong" else text
        # A receipt is one long word, which would make a phone shrink the whole mail.
        quiet = ' style="overflow-wrap:anywhere"' if line.tone == "quiet" else ""
        return f"<div{quiet}>{text}{self._rule(line.rule)}</div>"

    def grid(self, grid: Grid) -> str:
        return super().grid(grid).replace("<table>", '<table border="1" cellpadding="4" cellspacing="0">')

    def picture(self, url: str, caption: str) -> str:
        return super().picture(url, caption).replace("<img ", '<img style="max-width:100%" ')


class Mail(Carrier):
    name = _("Mail")
    confirms = True

    def target(self, typed: str) -> str:
        local, _at, domain = typed.rpartition("@")
        try:
            # Python's own codec follows the rules of 2003, which turn straße.de into strasse.de.
            domain = idna.encode(domain, uts46=True).decode()
            validate_email(f"{local}@{domain}")
        except (ValidationError, UnicodeError):
            domain = ""
        # A quoted name, a route or a bare host would have the mail server reach for somewhere else.
        if "." not in domain or not local.isascii() or set(typed) & set('"[%!'):
            raise Refusal(
                "address", _("A mail address is like {example}.", example="ana@example.org"), "target"
            )
        return f"{local}@{domain.lower()}"

    def shown(self, target: str) -> str:
        """The address with its domain in Unicode, as it was typed."""
        local, at, domain = target.rpartition("@")
        with suppress(UnicodeError):
            domain = idna.decode(domain)
        return local + at + domain

    def check(self) -> None:
        with self._connection() as backend:
            # A server says only here that it wants a login, or that the sender is not this account's.
            smtp, sender = backend.connection, self.services.mail_sender
            assert smtp is not None
            smtp.ehlo_or_helo_if_needed()
            code, reply = smtp.mail(sender)
            if code != 250:
                raise smtplib.SMTPSenderRefused(code, reply, sender)

    def send(self, delivery: Delivery, letter: Letter) -> Iterator[Later | None]:
        address, sender = delivery.address, self.services.mail_sender
        plain, html = PlainText(letter.reader), _Markup(letter.reader)
        text, page = letter.texts(PlainText, _LONGEST, 1)[0], letter.texts(_Markup, _LONGEST, 1)[0]
        stop = address_link(address)
        if address.state == Address.ACTIVE:
            text += f"\n\n-- \n{plain.inline(_('Stop these notices'))}\n{stop}"
            page += f'\n<hr><a href="{escape(stop)}">{html.inline(_("Stop these notices"))}</a>'
        headers = {
            "Auto-Submitted": "auto-generated",
            "Content-Language": letter.reader.language,
            "List-Unsubscribe": f"<{stop}>",
            # The same on each try, so that a mailbox keeps one copy.
            "Message-ID": f"<{address.nonce[:8]}.{delivery.pk}@{sender.rpartition('@')[2]}>",
        }
        subject = " ".join(plain.inline(letter.subject).split())
        message = EmailMultiAlternatives(
            subject, text, formataddr(("Vexil", sender)), [address.target], headers=headers
        )
        message.attach_alternative(page, "text/html")
        with self._connection() as connection:
            connection.send_messages([message])
        yield None

    @contextmanager
    def _connection(self) -> Iterator[EmailBackend]:
        services = self.services
        connection = EmailBackend(
            host=services.mail_server,
            port=services.mail_port,
            username=services.mail_user,
            password=services.mail_secret,
            use_tls=services.mail_security == "starttls",
            use_ssl=services.mail_security == "tls",
            timeout=int(base.TIMEOUT_SECONDS) or 1,
        )
        try:
            connection.open()
            yield connection
        except (OSError, UnicodeError) as error:
            raise _trouble(error) from None
        finally:
            # The message has gone by now, however badly the server says goodbye.
            with suppress(OSError):
                connection.close()


def _trouble(error: Exception) -> Trouble:
    match error:
        case smtplib.SMTPAuthenticationError():
            return Trouble("login", error.smtp_code)
        case smtplib.SMTPSenderRefused() if error.smtp_code >= 500:
            return Trouble("needs_login" if error.smtp_code == _LOGIN_FIRST else "sender", error.smtp_code)
        case smtplib.SMTPRecipientsRefused():
            code = next(iter(error.recipients.values()))[0]
            if code == _LOGIN_FIRST:
                return Trouble("needs_login", code)
            return Trouble("refused" if code >= 500 else "failing", code)
        case smtplib.SMTPDataError() if error.smtp_code >= 500:
            return Trouble("refused", error.smtp_code)
        case smtplib.SMTPResponseException():
            return Trouble("failing", error.smtp_code if error.smtp_code > 0 else None)
        # smtplib tells a missing login from a missing STARTTLS only in its words.
        case smtplib.SMTPException() if "auth" in str(error).lower():
            return Trouble("no_login")
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return Trouble("insecure")
    return Trouble(
        "silent" if isinstance(error, TimeoutError) or "timed out" in str(error) else "unreachable"
    )
