"""What every carrier of notices shares."""

from __future__ import annotations

import math
import ssl
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from typing import Any, ClassVar

import httpx

from vexil.kernel import Phrase, Wording, _

from ..letters import Letter
from ..models import Delivery, Services

TIMEOUT_SECONDS = 15.0
_AGENT = f"Vexil/{version('vexil')}"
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
    "unwritten": _("Vexil could not write the message."),
}


class Trouble(Exception):
    """`refused` ends the delivery and `gone` the address. Any other problem is worth another try."""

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
        """The first of `seconds` that is a number counts."""
        super().__init__()
        self.seconds = next((each for each in map(_seconds, seconds) if each is not None), 60.0)
        self.everywhere = everywhere


def _seconds(value: Any) -> float | None:
    try:
        seconds = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return min(max(seconds, 0.1), _LONGEST_WAIT) if math.isfinite(seconds) else None


class Carrier(ABC):
    name: ClassVar[Wording]
    # The reader must show that the address is his before any notice goes to it.
    confirms: ClassVar[bool] = False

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
    method: str, url: str, *, token: str | None = None, **request: Any
) -> tuple[httpx.Response, dict[str, Any]]:
    """The answer and its JSON. No redirect is followed and no proxy used: only `url`'s host is reached."""
    headers = {"User-Agent": _AGENT} | ({"Authorization": f"Bearer {token}"} if token else {})
    try:
        response = httpx.request(
            method,
            url,
            headers=headers,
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


def judge(response: httpx.Response, problems: dict[int, str]) -> None:
    """`problems` holds the statuses that mean something particular to this service."""
    status = response.status_code
    if not response.is_success:
        usual = "moved" if status < 400 else "refused" if status < 500 and status != 408 else "failing"
        raise Trouble(problems.get(status, usual), status)
