"""What every carrier of notices shares."""

from __future__ import annotations

import math
import ssl
from abc import ABC, abstractmethod
from collections.abc import Iterator
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version
from typing import Any, ClassVar

import httpx
from django.utils import timezone

from vexil.kernel import Phrase, Wording, _

from ..letters import Letter
from ..models import Delivery, Services

TIMEOUT_SECONDS = 15.0
VERSION = version("vexil")
_LONGEST_WAIT = 24 * 3600

PROBLEMS = {
    "unreachable": _("The service could not be reached."),
    "silent": _("The service did not answer in time."),
    "insecure": _("No secure connection could be made."),
    "busy": _("The service asked Vexil to wait."),
    "failing": _("The service answered with an error."),
    "moved": _("The service pointed to another address, which Vexil does not follow."),
    "login": _("The service did not accept the owner's password or token."),
    "refused": _("The service refused the message."),
    "gone": _("The address no longer exists, or has blocked Vexil."),
    "forbidden": _("The owner does not allow this service."),
    "thread": _(
        "This is a forum channel, so Discord needs to know which of its posts to write in. Remove the "
        "webhook here, and add it again with ?thread_id= and the post's id at the end of its address."
    ),
    "invited": _(
        "Vexil's invitation has not been accepted. Accept it in Matrix, or check the id's spelling."
    ),
    "left": _("Its reader has left Vexil's room."),
    "token": _("The owner's token has expired, or is not right."),
    "no_login": _(
        "The mail server offers no login on this connection. Choose STARTTLS or SSL/TLS, or leave the user "
        "name and the password empty."
    ),
    "needs_login": _("The mail server asks for a login, or for a secure connection."),
    "sender": _("The mail server does not accept the sender's address."),
    "key": _("The push service did not accept Vexil's key."),
    "unsponsored": _("A referee who may have added this channel has left the game."),
    "unwritten": _("Vexil could not write the message."),
}
ENDS_THE_ADDRESS = ("gone", "left")
ENDS_THE_DELIVERY = (*ENDS_THE_ADDRESS, "refused", "forbidden", "thread", "unsponsored", "unwritten")
# Only the owner can mend these.
OWNERS_PROBLEMS = ("login", "token", "no_login", "needs_login", "sender")


class Trouble(Exception):
    """A failure to send, named by a key of `PROBLEMS`. It is retried unless it is in `ENDS_THE_DELIVERY`."""

    def __init__(self, problem: str, code: int | None = None) -> None:
        super().__init__(problem, code)
        self.problem = problem
        self.code = code

    @property
    def message(self) -> Phrase:
        text = PROBLEMS[self.problem]
        return _("{problem} (code {code})", problem=text, code=self.code) if self.code else text


class Later(Exception):
    """The service has named a time to wait, for this address or for all of its addresses."""

    def __init__(self, *seconds: object, everywhere: bool = False) -> None:
        """The first of `seconds` that is a number or an HTTP date counts."""
        super().__init__()
        self.seconds = next((each for each in map(_seconds, seconds) if each is not None), 60.0)
        self.everywhere = everywhere


def _seconds(value: Any) -> float | None:
    try:
        seconds = float(value)
    except (TypeError, ValueError, OverflowError):
        try:
            seconds = (parsedate_to_datetime(str(value)) - timezone.now()).total_seconds()
        except (TypeError, ValueError, OverflowError):
            return None
    return min(max(seconds, 0.1), _LONGEST_WAIT) if math.isfinite(seconds) else None


class Carrier(ABC):
    name: ClassVar[Wording]
    # The reader must show that the address is theirs before any notice goes to it.
    confirms: ClassVar[bool] = False
    longest_typed: ClassVar[int] = 500

    def __init__(self, services: Services) -> None:
        self.services = services

    @abstractmethod
    def target(self, typed: str) -> str:
        """What to keep of an address as a user typed it. Refuses one that is not this service's."""

    def shown(self, target: str) -> str:
        """The address, less anything that would let another use it."""
        return target

    @abstractmethod
    def check(self) -> None:
        """Tries the owner's settings, and raises `Trouble` if they do not work."""

    @abstractmethod
    def send(self, delivery: Delivery, letter: Letter) -> Iterator[Later | None]:
        """Sends the parts not sent yet. After each it yields: a `Later` if the next message must wait."""


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def call(
    method: str, url: str, *, headers: dict[str, str] | None = None, **request: Any
) -> tuple[httpx.Response, dict[str, Any]]:
    """Makes an HTTP request, and returns the response and its JSON.

    No redirect is followed and no proxy used, so only `url`'s host is reached.
    """
    try:
        response = httpx.request(
            method,
            url,
            headers={"User-Agent": f"Vexil/{VERSION}"} | (headers or {}),
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
            trust_env=False,
            verify=_certificates(),
            **request,
        )
    except httpx.TimeoutException:
        raise Trouble("silent") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
        raise Trouble("unreachable") from None
    try:
        body = response.json()
    except ValueError:
        body = None
    return response, body if isinstance(body, dict) else {}


def raise_for_status(response: httpx.Response, problems: dict[int, str]) -> None:
    """Raises `Trouble` unless the response is a success. `problems` has this service's special statuses."""
    status = response.status_code
    if not response.is_success:
        usual = "moved" if status < 400 else "refused" if status < 500 and status != 408 else "failing"
        raise Trouble(problems.get(status, usual), status)
