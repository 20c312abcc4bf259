"""What a game with secrets tells one side reaches its players, and no channel."""

import pytest

from tests.club import client_of, member, order, stored_game
from tests.kernel.woods import outing
from tests.notices.post_office import by_mail, channel, flush, on_discord, text_of
from vexil.club.games import seating

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "woods_installed")]


@pytest.fixture
def row():
    return stored_game(outing(), "woods")


def test_each_player_is_mailed_their_own_report(mailbox, row):
    for name in ("ana", "bob"):
        by_mail(mailbox, name, f"{name}@example.org")
    order(row, "referee", "dawn")
    flush()
    mails = {mail["To"]: mail for mail in mailbox.take()}
    assert [mail["Subject"] for mail in mails.values()] == ["A test: Morning report"] * 2
    ana, bob = (text_of(mails[f"{name}@example.org"]) for name in ("ana", "bob"))
    assert ["larder of bob" in ana, "larder of cy" in ana] == [False, True]
    assert ["larder of bob" in bob, "larder of cy" in bob] == [True, False]
    assert "Your private report" in client_of("ana").get("/notices").text


def test_a_report_is_not_sent_to_somebody_who_has_left_the_seat(mailbox, row):
    by_mail(mailbox, "bob", "bob@example.org")
    order(row, "referee", "dawn")
    seating.leave(row.pk, member("bob"))
    flush()
    assert mailbox.take() == []


def test_a_channel_hears_no_secret_even_if_it_is_a_players_own_address(chat, row):
    channel(chat, row, when="entry")
    on_discord(chat, "cy", 1)
    order(row, "referee", "carry", player="cy", wood=2)
    order(row, "referee", "forage", player="cy")
    flush()
    order(row, "referee", "dawn")
    flush()
    own, shared = "".join(chat.take("/1/")), "".join(chat.take("/9/"))
    assert "your move" in own
    assert "Your private report is on the game" in own
    assert "Days left: 2" in shared
    assert not any(word in own + shared for word in ("larder", "wood 2", "Forage"))
