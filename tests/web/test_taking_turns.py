"""Who counts as one visitor, and how one who has used their share waits for the others."""

from contextlib import ExitStack, suppress
from itertools import count
from threading import Event, Thread

import pytest
from django.test import RequestFactory

from tests.club import api_of, client_of, member
from vexil.club.heavy.pool import Busy, pool
from vexil.club.people import accounts
from vexil.web import visitors


@pytest.fixture
def costly(monkeypatch):
    """Each request takes five seconds of the processor."""
    seconds = count(step=5)
    monkeypatch.setattr(visitors, "thread_time", lambda: next(seconds))


@pytest.mark.django_db
def test_a_member_is_one_visitor_and_so_is_an_address():
    def who(address, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return visitors.visitor_of(RequestFactory().get("/", REMOTE_ADDR=address, headers=headers))

    one, other = (accounts.issue_token(member("ana"), label) for label in "ab")
    assert who("192.0.2.1", one) == who("192.0.2.2", other) != who("192.0.2.1")
    assert who("192.0.2.1", "made-up") == who("192.0.2.1") != who("192.0.2.2")
    assert who("2001:db8::1") == who("2001:db8::2") != who("2001:db8:1::1")


def test_a_visitor_past_their_share_waits_for_the_others(costly, monkeypatch):
    monkeypatch.setattr(visitors, "_GIVE_WAY_SECONDS", 60)
    turns, served = visitors.Turns(), Event()

    def ask():
        with turns.turn("eve"):
            served.set()

    ask()
    served.clear()
    with turns.turn("ana"):
        Thread(target=ask).start()
        assert not served.wait(0.2)
    assert served.wait(60)


@pytest.mark.parametrize("computing", [True, False])
def test_a_second_request_waits_for_the_first_only_while_the_server_computes(monkeypatch, computing):
    seconds = count(step=int(computing))
    monkeypatch.setattr(visitors, "process_time", lambda: next(seconds))
    turns, served = visitors.Turns(), Event()

    def ask():
        with turns.turn("eve"):
            served.set()

    with turns.turn("eve"):
        Thread(target=ask).start()
        assert served.wait(0.2 if computing else 20) != computing
    assert served.wait(20)


@pytest.mark.parametrize(
    ("pause", "met_ago", "held"), [(0, 1, True), (0.5, 1, False), (0, 60, False), (0, None, False)]
)
def test_a_visitor_who_never_pauses_must_rest_once_they_are_in_anothers_way(
    monkeypatch, pause, met_ago, held
):
    now, seconds, turns = [visitors.monotonic()], count(step=0.6), visitors.Turns()
    monkeypatch.setattr(visitors, "monotonic", lambda: now[0])
    monkeypatch.setattr(visitors, "thread_time", lambda: next(seconds))
    # With no patience, a request that would have to wait is refused.
    monkeypatch.setattr(visitors, "_TURN_SECONDS", 0)

    def is_served(who, after):
        now[0] += after
        with suppress(Busy), turns.turn(who):
            return True
        return False

    if met_ago is None:
        assert is_served("ana", 0)
    else:
        with turns.turn("ana"):
            assert is_served("eve", 0)
    assert is_served("eve", met_ago or 0) and is_served("eve", pause)
    assert is_served("eve", pause) != held
    assert is_served("bob", 0) and is_served("eve", 6)


def test_only_a_visitor_past_their_share_is_refused_for_asking_much_at_once(costly, monkeypatch):
    monkeypatch.setattr(visitors, "_TURN_SECONDS", 0)
    monkeypatch.setattr(visitors, "_GIVE_WAY_SECONDS", 0)
    turns = visitors.Turns()
    with ExitStack() as requests:
        for _request in range(20):
            requests.enter_context(turns.turn("eve"))
    with ExitStack() as requests:
        for _request in range(visitors.MOST_REQUESTS_AT_ONCE):
            requests.enter_context(turns.turn("eve"))
        with pytest.raises(Busy):
            requests.enter_context(turns.turn("eve"))
        requests.enter_context(turns.turn("ana"))


@pytest.mark.django_db
def test_a_refused_visitor_is_told_to_come_back(costly, monkeypatch):
    monkeypatch.setattr(pool, "isolated", True)
    monkeypatch.setattr(visitors, "MOST_REQUESTS_AT_ONCE", 0)
    api, browser = api_of("ana"), client_of("bob")
    assert (api.get("/api/v1/games").status_code, browser.get("/").status_code) == (200, 200)
    assert api.get("/api/v1/games").json()["refused"]["rule"] == "busy"
    assert (page := browser.get("/")).status_code == 429 and "The server is busy" in page.text
