"""The owner's choice of services."""

from __future__ import annotations

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from vexil.kernel import Phrase, Refusal, _

from . import outbox
from .carriers import CARRIERS, OWNERS_PROBLEMS, PROBLEMS, Later, Trouble
from .carriers.mail import Mail
from .models import Address, Delivery, Services

USUAL_SERVERS = {"discord": "https://discord.com", "telegram": "https://api.telegram.org"}
SECURITIES = {"starttls": "STARTTLS", "tls": "SSL/TLS", "none": _("No encryption")}
_HOST = re.compile(r"[A-Za-z0-9.:-]{1,253}")
_TOKEN = re.compile(r"[\w:.=+~-]{1,1000}", re.ASCII)


def allow(service: str, form: Mapping[str, str]) -> None:
    """Tries a service's settings from the owner's form, and stores them if they work.

    A blank secret keeps the old one, but not for another server.
    """
    if service == "push":
        _store({"push_off": False})
        return
    services, fields = Services.current(), _mail(form) if service == "mail" else {"server": _url(form)}
    moved = fields["server"] != getattr(services, f"{service}_server")
    account = services.matrix_user
    if service != "discord":
        kept = "" if moved or fields.get("user") == "" else getattr(services, f"{service}_secret")
        secret = form.get("secret", "").strip() or kept
        if service == "mail" and bool(fields["user"]) != bool(secret):
            text = _("Give both a user name and a password, or neither.")
            raise Refusal("service", text, "user" if secret else "secret")
        if not (secret.isascii() and secret.isprintable() if service == "mail" else _TOKEN.fullmatch(secret)):
            raise Refusal(
                "service", _("The password or token is missing, or has a sign that cannot be sent."), "secret"
            )
        fields["secret"] = secret
    for name, value in fields.items():
        setattr(services, f"{service}_{name}", value)
    try:
        CARRIERS[service](services).check()
    except Trouble as trouble:
        raise Refusal("service", trouble.message) from None
    except Later:
        raise Refusal("service", PROBLEMS["busy"]) from None
    _store({name: value for name, value in vars(services).items() if name.startswith(f"{service}_")})
    if service == "matrix" and (moved or account not in ("", services.matrix_user)):
        # Rooms belong to the account that made them, so the new one invites everybody afresh.
        Address.objects.filter(service=service).update(room="")
    # What the old settings held up should not sit out a back-off of hours.
    outbox.try_again(Delivery.objects.filter(address__service=service, state=Delivery.WAITING))


def forbid(service: str) -> None:
    if service == "push":
        _store({"push_off": True})
    else:
        _store({f"{service}_server": ""} | ({} if service == "discord" else {f"{service}_secret": ""}))


def faults() -> dict[str, Phrase]:
    """The services whose notices are held up by something that only the owner can mend."""
    held = Delivery.objects.filter(state=Delivery.WAITING, problem__in=OWNERS_PROBLEMS).order_by("pk")
    return {
        service: Trouble(problem, code).message
        for service, problem, code in held.values_list("address__service", "problem", "code")
    }


def note_site(address: str) -> None:
    _store({"site": address})


def _store(fields: Mapping[str, object]) -> None:
    Services.objects.update_or_create(pk=1, defaults=dict(fields))


def _url(form: Mapping[str, str]) -> str:
    url = form.get("server", "").strip().rstrip("/")
    try:
        parts = urlsplit(url)
        usable = (
            parts.scheme in ("http", "https") and _HOST.fullmatch(parts.hostname or "") and parts.port != 0
        )
    except ValueError:
        usable = False
    if not usable or not re.fullmatch(r"[\w.:/\[\]-]{1,300}", url, re.ASCII):
        raise Refusal(
            "service", _("A server's address is like {example}.", example="https://example.org"), "server"
        )
    return url


def _mail(form: Mapping[str, str]) -> dict[str, object]:
    server, port, user, sender = (form.get(name, "").strip() for name in ("server", "port", "user", "sender"))
    if not _HOST.fullmatch(server):
        raise Refusal(
            "service", _("A server's address is like {example}.", example="smtp.example.org"), "server"
        )
    if not (re.fullmatch("[0-9]{1,5}", port) and 1 <= int(port) <= 65535):
        raise Refusal("service", _("A port is a number from 1 to 65535."), "port")
    if form.get("security") not in SECURITIES:
        raise Refusal("service", _("Choose how the connection is secured."), "security")
    if not (user.isascii() and user.isprintable()):
        raise Refusal("service", _("The user name has a sign that cannot be sent."), "user")
    sender = Mail(Services()).target(sender)
    return {"server": server, "port": int(port), "security": form["security"], "user": user, "sender": sender}
