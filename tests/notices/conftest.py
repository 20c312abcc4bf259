from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.notices.post_office import BOT_TOKEN, MATRIX_TOKEN, Chat, Mailbox, allow, flush
from vexil.club.games import clock
from vexil.club.notices import queueing


@pytest.fixture
def chat():
    server = Chat()
    for service, secret in (("discord", ""), ("telegram", BOT_TOKEN), ("matrix", MATRIX_TOKEN)):
        assert allow(service, server=server.url, secret=secret).status_code == 303
    server.calls.clear()
    yield server
    server.close()


@pytest.fixture
def mailbox():
    server = Mailbox()
    assert allow("mail", **server.form).status_code == 303
    yield server
    server.close()


class Time:
    """It starts far ahead, since a model's default time is the real one."""

    now = datetime(2096, 6, 1, 12, tzinfo=UTC)

    def passes(self, **how_long):
        """Then does all that a worker would."""
        self.now += timedelta(**how_long)
        clock.tick()
        queueing.remind()
        flush()


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time
