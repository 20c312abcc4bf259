"""The time of day, without the jumps of a system clock that is set wrong for a moment.

A game's time never runs backwards, so one entry dated a year ahead would stop its deadlines for a year.
"""

from __future__ import annotations

from datetime import datetime, timedelta
from threading import Lock
from time import monotonic

from django.utils import timezone

# A jump that lasts this long is true: the clock was wrong before, or the machine has slept.
DOUBT_SECONDS = 120


class SteadyClock:
    """Checks the system's clock against the time that has really passed, which nobody can set."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._longest_step = timedelta.max
        self._believed = timezone.now(), monotonic()
        self._doubted_since: float | None = None

    def watch(self) -> None:
        """Starts doubting jumps of the system's clock. Servers and workers call it; short commands do not."""
        self._longest_step = timedelta(minutes=10)

    def now(self) -> datetime:
        with self._lock:
            told, passed = timezone.now(), monotonic()
            expected = self._believed[0] + timedelta(seconds=passed - self._believed[1])
            if told - expected > self._longest_step:
                if self._doubted_since is None:
                    self._doubted_since = passed
                if passed - self._doubted_since < DOUBT_SECONDS:
                    return expected
            # A clock that falls back for a moment must not make the true time look like a jump.
            self._believed, self._doubted_since = (max(told, expected), passed), None
            return told

    def in_doubt(self) -> bool:
        """Whether the system's clock has just jumped ahead, and is not believed yet."""
        self.now()
        return self._doubted_since is not None


clock = SteadyClock()
