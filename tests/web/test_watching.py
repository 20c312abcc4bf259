"""The cheap question by which an open page learns that nothing has changed."""

import re
from contextlib import contextmanager
from threading import Thread

import pytest
from django.utils import timezone

from tests.club import client_of, member, order, stored_game
from vexil.club.games.locking import locked_row
from vexil.club.models import Member, StoredGame
from vexil.club.operations.access import end_all
from vexil.web.play import watching
from vexil.web.play.watching import Lookout

UNCHANGED = ("204 No Content", [("Cache-Control", "no-store")], [])
ASK_AGAIN = ("205 Reset Content", [("Cache-Control", "no-store")], [])


@contextmanager
def asking(lookout, address, cookies="", query="wait"):
    """The answer comes into the list. The test's own thread does the looking."""
    answer, before = [], len(lookout.waiting)
    environ = {"PATH_INFO": address, "HTTP_COOKIE": cookies, "QUERY_STRING": query}
    thread = Thread(target=lambda: answer.append(lookout(environ, lambda *head: answer.extend(head))))
    thread.start()
    while thread.is_alive() and len(lookout.waiting) == before:
        thread.join(0.001)
    yield answer
    thread.join()


def answer(address, cookies=""):
    lookout = Lookout(None)
    with asking(lookout, address, cookies, "") as given:
        lookout.look()
    return tuple(given)


def opened(client, row):
    cookies = "; ".join(["other=1", *(f"{name}={each.value}" for name, each in client.cookies.items())])
    page = client.get(f"/games/{row.pk}", HTTP_COOKIE=cookies).text
    return re.search(r'data-watch="(.*?)"', page)[1], cookies


@pytest.mark.parametrize("name", ["ana", None])
def test_an_address_holds_until_a_move(name, database):
    row, client = stored_game(public=True), client_of(name)
    watch = opened(client, row)
    assert answer(*watch) == UNCHANGED
    order(row, "bob", "fire", ship="Fang", light="Lance")
    assert answer(*watch) == ASK_AGAIN
    assert answer(*opened(client, row)) == UNCHANGED


def test_one_query_wakes_only_the_pages_of_the_game_that_moved(db, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(watching, "MOST_WAITING", 2)
    lookout, rows = Lookout(None), [stored_game(), stored_game()]
    moving, quiet = (opened(client_of("ana"), row) for row in rows)
    with asking(lookout, *quiet) as later:
        with asking(lookout, *moving) as first:
            with asking(lookout, *quiet) as one_too_many:
                pass
            order(rows[0], "bob", "fire", ship="Fang", light="Lance")
            with django_assert_num_queries(1):
                lookout.look()
        assert (tuple(first), tuple(one_too_many), later) == (ASK_AGAIN, ASK_AGAIN, [])
        order(rows[1], "bob", "fire", ship="Fang", light="Lance")
        lookout.look()
    assert tuple(later) == ASK_AGAIN


def delete(row, _client):
    with locked_row(row.pk) as locked:
        locked.deleted_at = timezone.now()


LOSSES = {
    "signed out": lambda row, client: client.post("/sign-out"),
    "signed out everywhere": lambda row, client: end_all(member("ana")),
    "suspended": lambda row, client: Member.objects.filter(name="ana").update(suspended=True),
    "new password": lambda row, client: Member.objects.filter(name="ana").update(password="other"),
    "seat taken": lambda row, client: row.seats.filter(name="ana").update(member=None),
    "game deleted": delete,
    "game purged": lambda row, client: StoredGame.objects.all().delete(),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_whoever_has_lost_access_gets_the_answer_of_a_game_that_does_not_exist(loss, db):
    row, client = stored_game(), client_of("ana")
    address, cookies = opened(client, row)
    lookout = Lookout(None)
    with asking(lookout, address, cookies) as given:
        lookout.look()
        LOSSES[loss](row, client)
        # The answer comes with the loss, and so tells nothing of the next move.
        lookout.look()
    assert tuple(given) == ASK_AGAIN
    assert answer(address, cookies) == answer(address.replace(row.pk, "nosuchgame"), cookies) == ASK_AGAIN


def test_an_address_serves_only_its_own_session(db):
    row = stored_game()
    (address, cookies), (_other, bobs) = (opened(client_of(name), row) for name in ("ana", "bob"))
    assert answer(address) == answer(address, bobs) == ASK_AGAIN
    for malformed in ("/watch/", address + "0", address.replace(row.pk, "\0é")):
        assert answer(malformed, cookies) == ASK_AGAIN


def test_an_ordinary_poll_that_finds_no_change_gives_an_address(db):
    row, client = stored_game(), client_of("ana")
    address, cookies = opened(client, row)
    for page in (f"/games/{row.pk}", f"/games/{row.pk}/seats"):
        response = client.get(page, headers={"Vexil-Revision": str(row.revision), "Cookie": cookies})
        assert (response.status_code, response["Vexil-Watch"]) == (204, address)
