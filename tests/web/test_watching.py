"""The cheap question by which an open page learns that nothing has changed."""

import re

import pytest
from django.utils import timezone

from tests.club import client_of, member, order, stored_game
from vexil.club.games.locking import locked_row
from vexil.club.models import Member, StoredGame
from vexil.club.operations.access import end_all
from vexil.web.play.watching import answering_watchers

pytestmark = pytest.mark.django_db
UNCHANGED = ("204 No Content", [("Cache-Control", "no-store")], [])
ASK_AGAIN = ("205 Reset Content", [("Cache-Control", "no-store")], [])


def answer(address, cookies=""):
    started = []
    body = answering_watchers(None)(
        {"PATH_INFO": address, "HTTP_COOKIE": cookies}, lambda *head: started.extend(head)
    )
    return (*started, body)


def opened(client, row):
    cookies = "; ".join(["other=1", *(f"{name}={each.value}" for name, each in client.cookies.items())])
    page = client.get(f"/games/{row.pk}", HTTP_COOKIE=cookies).text
    return re.search(r'data-watch="(.*?)"', page)[1], cookies


@pytest.mark.parametrize("name", ["ana", None])
def test_one_query_tells_whether_there_was_a_move(name, django_assert_num_queries):
    row, client = stored_game(public=True), client_of(name)
    watch = opened(client, row)
    with django_assert_num_queries(1):
        assert answer(*watch) == UNCHANGED
    order(row, "bob", "fire", ship="Fang", light="Lance")
    assert answer(*watch) == ASK_AGAIN
    assert answer(*opened(client, row)) == UNCHANGED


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
def test_whoever_has_lost_access_gets_the_answer_of_a_game_that_does_not_exist(loss):
    row, client = stored_game(), client_of("ana")
    address, cookies = opened(client, row)
    LOSSES[loss](row, client)
    assert answer(address, cookies) == answer(address.replace(row.pk, "nosuchgame"), cookies) == ASK_AGAIN


def test_an_address_serves_only_its_own_session():
    row = stored_game()
    (address, cookies), (_other, bobs) = (opened(client_of(name), row) for name in ("ana", "bob"))
    assert answer(address) == answer(address, bobs) == ASK_AGAIN
    for malformed in ("/watch/", address + "0", address.replace(row.pk, "\0é")):
        assert answer(malformed, cookies) == ASK_AGAIN


def test_an_ordinary_poll_that_finds_no_change_gives_an_address():
    row, client = stored_game(), client_of("ana")
    address, cookies = opened(client, row)
    for page in (f"/games/{row.pk}", f"/games/{row.pk}/seats"):
        response = client.get(page, headers={"Vexil-Revision": str(row.revision), "Cookie": cookies})
        assert (response.status_code, response["Vexil-Watch"]) == (204, address)
