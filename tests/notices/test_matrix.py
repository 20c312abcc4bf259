"""Matrix's rooms and tokens. real_synapse.py tries the same on a real homeserver."""

import pytest

from tests.club import client_of, stored_game
from tests.notices.post_office import MATRIX_TOKEN, add, address_of, allow, flush, on_discord, owner
from vexil.club.notices.models import Delivery

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


@pytest.fixture
def ana(chat):
    add("ana", "matrix", "@ana:club.example")
    flush()
    chat.take()
    return client_of("ana")


def rooms_made(chat):
    return sum(call.path.endswith("/createRoom") for call in chat.calls)


def test_nothing_counts_as_sent_until_the_invitation_is_accepted(chat, time):
    chat.membership = "invite"
    add("ana", "matrix", "@ana:club.example")
    stored_game()
    time.passes(hours=1)
    assert not Delivery.objects.filter(state="sent").exists()
    assert "invitation has not been accepted" in client_of("ana").get("/notices").text
    chat.membership = "join"
    time.passes(hours=1)
    assert (len(chat.take()), rooms_made(chat)) == (2, 1)


def test_leaving_the_room_ends_the_address(chat, ana):
    chat.membership = "leave"
    stored_game()
    flush()
    assert (chat.take(), address_of("ana").state) == ([], "stopped")
    assert "has left Vexil" in ana.get("/notices").text


@pytest.mark.parametrize("change", ["account", "token", "never in", "thrown out"])
def test_readers_are_invited_afresh_only_if_the_account_is_not_in_their_room(chat, ana, time, change):
    if change == "account":
        chat.account = "@herald:club.example"
    allow("matrix", server=chat.url, secret=MATRIX_TOKEN)
    forbidden = (403, {"errcode": "M_FORBIDDEN"}, {})
    chat.script += {"never in": [forbidden], "thrown out": [None, forbidden]}.get(change, [])
    stored_game()
    flush()
    time.passes(seconds=15)
    assert (len(chat.take()), rooms_made(chat)) == (1, 1 if change == "token" else 2)


def test_the_owner_hears_once_of_an_expired_token_and_a_new_one_loses_nothing(chat, ana, time, monkeypatch):
    on_discord(chat, "owner", 5)
    with monkeypatch.context() as expired:
        expired.setattr("tests.notices.post_office.MATRIX_TOKEN", "another")
        stored_game()
        flush()
        time.passes(hours=1)
    (told,) = chat.take()
    assert "cannot send notices by Matrix" in told
    for page in ("/", "/services", "/notices"):
        assert "token has expired" in owner().get(page).text.partition('id="deliveries"')[0]
    allow("matrix", server=chat.url, secret=MATRIX_TOKEN)
    flush()
    assert len(chat.take("/_matrix/")) == 1
    assert "token has expired" not in owner().get("/services").text
