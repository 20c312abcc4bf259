"""Web Push (RFC 8030): a notice to a browser or a phone, through its maker's push service."""

from __future__ import annotations

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone

from vexil.formats.writing.render import PlainText
from vexil.kernel import Refusal, _
from vexil.kernel.recording.log import digest

from ..letters import Letter
from ..models import Delivery, Services
from .base import Carrier, Later, call, raise_for_status

# The libraries are imported where they are used: they are slow to load, and plain http never needs them.
if TYPE_CHECKING:
    from py_vapid import Vapid

# A browser names the endpoint, so it is users' text, and may lead only to the browser makers' services.
SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com))"
)
_ENDPOINT = re.compile(r"(?P<origin>\w+://[^/]+)/[\w/:.=?&%+~-]{1,2000}", re.ASCII)
_KEPT_FOR_SECONDS = 3 * 24 * 3600
_TITLE_BYTES, _BODY_BYTES = 400, 700


class Push(Carrier):
    name = _("Device")
    longest_typed = 3000

    def target(self, typed: str) -> str:
        """`typed` is the browser's subscription, as JSON."""
        from cryptography.hazmat.primitives.asymmetric import ec

        try:
            given = json.loads(typed)
            endpoint, public, auth = given["endpoint"], given["keys"]["p256dh"], given["keys"]["auth"]
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(public))
            found = len(_decoded(auth)) == 16 and _ENDPOINT.fullmatch(endpoint)
        except (ValueError, KeyError, TypeError, RecursionError):
            found = None
        if not found or not SERVICES.fullmatch(found["origin"]):
            text = _("Vexil cannot send notices to this browser. Try Chrome, Firefox, Safari or Edge.")
            raise Refusal("address", text, "target")
        return json.dumps({"endpoint": endpoint, "p256dh": public, "auth": auth})

    def shown(self, target: str) -> str:
        return ""

    def check(self) -> None:
        """There are no settings to try."""

    def public_key(self) -> str:
        """What a browser subscribes with."""
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        point = _signer(self._key()).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return urlsafe_b64encode(point).decode().rstrip("=")

    def send(self, delivery: Delivery, letter: Letter) -> Iterator[Later | None]:
        subscription = json.loads(delivery.address.target)
        endpoint = urlsplit(subscription["endpoint"])
        # A newer word on a game replaces the last, in the service's queue and on the screen. News does not.
        matter = delivery.game_id if delivery.entry else delivery.key
        topic = digest(f"{delivery.address.nonce} {matter}")[:32]
        words = PlainText(letter.reader)
        message = {
            "title": _cut(words.inline(letter.subject), _TITLE_BYTES),
            "body": _cut("\n".join(map(words.inline, letter.gist)), _BODY_BYTES),
            "url": letter.link,
            "tag": topic,
            "lang": letter.reader.language,
        }
        hour = int(timezone.now().timestamp()) // 3600
        origin = f"{endpoint.scheme}://{endpoint.netloc}"
        headers = {
            "Authorization": _authorization(self._key(), origin, settings.VEXIL_ADDRESS, hour),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(_KEPT_FOR_SECONDS),
            "Topic": topic,
            # A dozing phone would keep any other until it is picked up.
            "Urgency": "high",
        }
        content = _encrypted(json.dumps(message, ensure_ascii=False), subscription)
        response, _body = call("POST", subscription["endpoint"], headers=headers, content=content)
        if response.status_code == 429 or (response.is_server_error and "Retry-After" in response.headers):
            raise Later(response.headers.get("Retry-After"))
        raise_for_status(response, {401: "key", 403: "key", 404: "gone", 410: "gone"})
        yield None

    def _key(self) -> str:
        """The club's private VAPID key, made at first use.

        It is in the database, for backups and other servers.
        """
        if not self.services.push_key:
            from py_vapid import Vapid

            pair = Vapid()
            pair.generate_keys()
            Services.objects.get_or_create(pk=1)
            # Of two servers that get here at once, the first wins.
            Services.objects.filter(pk=1, push_key="").update(push_key=pair.private_pem().decode())
            self.services.push_key = Services.current().push_key
        return self.services.push_key


def _signer(key: str) -> Vapid:
    from py_vapid import Vapid

    signer = Vapid.from_pem(key.encode())
    # Its own check of the contact refuses a host that has no dot in its name.
    signer.conf = {"no-strict": True}
    return signer


@lru_cache(maxsize=32)
def _authorization(key: str, origin: str, site: str, hour: int) -> str:
    """The VAPID header (RFC 8292). It is cached by `hour`, since Apple wants a new token hourly at most."""
    claims = {"aud": origin, "sub": f"https://{urlsplit(site).hostname}", "exp": (hour + 12) * 3600}
    return str(_signer(key).sign(claims)["Authorization"])


def _encrypted(text: str, subscription: dict[str, str]) -> bytes:
    """The text encrypted by RFC 8291, so that only the browser can read it, and not the push service."""
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    return bytes(
        http_ece.encrypt(
            text.encode(),
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=_decoded(subscription["p256dh"]),
            auth_secret=_decoded(subscription["auth"]),
        )
    )


def _decoded(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


def _cut(text: str, most_bytes: int) -> str:
    encoded = text.encode()
    return text if len(encoded) <= most_bytes else encoded[:most_bytes].decode(errors="ignore") + "…"
