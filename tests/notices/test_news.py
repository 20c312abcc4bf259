"""Announcements and their like, and muted games."""

import pytest

from tests.club import client_of, member, order, stored_game
from tests.notices.post_office import flush, on_discord
from vexil.club.games import housekeeping, seating, sign_ups
from vexil.club.models import Member
from vexil.club.notices import news
from vexil.club.notices.models import Delivery
from vexil.kernel import _

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


@pytest.fixture
def row(chat):
    row = stored_game()
    on_discord(chat, "ana", 1)
    on_discord(chat, "bob", 2)
    return row


def test_news_reaches_those_named_once_in_their_language_and_as_typed(chat, row):
    Member.objects.filter(name="ana").update(language="fr")
    for _twice in range(2):
        news.tell([member("ana")], row, _("Notices"), "**Friday** {at} @everyone\n\nBring dice", key="a")
    flush()
    assert chat.take("/2/") == []
    (told,) = chat.take()
    assert told.startswith("## A test\N{NO-BREAK SPACE}: ")
    assert "\\*\\*Friday\\*\\* {at} @\N{ZERO WIDTH SPACE}everyone\nBring dice" in told
    assert Delivery.objects.get(kind="news").text == ""
    assert client_of("ana").get("/notices").status_code == 200


def test_the_longest_news_fits_discord(chat, row):
    news.tell([member("ana")], row, "Rules", "*" * 5000)
    flush()
    assert "".join(chat.take()).count("\\*") == 700


def test_news_that_is_withdrawn_or_whose_reader_has_left_is_not_sent(chat, row):
    news.tell([member("ana")], row, "Oops", "Wrong game", key="a")
    news.withdraw(row, "a")
    news.tell([member("bob")], row, "Plans", "For players only")
    seating.vacate(row.pk, row.seats.get(name="bob").pk)
    flush()
    assert [text for text in chat.take() if "Wrong game" in text or "players only" in text] == []


def test_f18_a_muted_game_is_silent_for_that_member_alone_until_unmuted(chat, row, time):
    ana, page = client_of("ana"), f"/games/{row.pk}/notices"
    ana.post(page, {"do": "mute"})
    assert "You have muted this game" in ana.get(page).text
    assert "These get no notices: ana, marshal." in client_of("marshal").get(page).text
    news.tell([member("ana"), member("bob")], row, "Friday", "At eight")
    order(row, "referee", "resolve")
    time.passes(minutes=2)
    assert (len(chat.take("/1/")), len(chat.take("/2/"))) == (0, 2)
    ana.post(page, {"do": "unmute"})
    order(row, "referee", "resolve")
    time.passes(minutes=2)
    assert len(chat.take("/1/")) == 1


def test_a_deleted_game_sends_nothing_that_was_still_waiting(chat, row):
    news.tell([member("ana")], row, "Friday", "Bring dice")
    order(row, "bob", "concede")
    housekeeping.delete(row.pk)
    flush()
    assert chat.take() == []


def test_somebody_whose_sign_up_is_sent_back_is_told_though_they_have_no_seat(chat, row):
    on_discord(chat, "zoe", 3)
    applicant = row.applicants.create(member=member("zoe"), data="{}", pending=True)
    answer = {"do": "send-back", "seat": sign_ups.version_of(applicant)}
    client_of("marshal").post(f"/games/{row.pk}/seats", answer)
    flush()
    (told,) = chat.take("/3/")
    assert "sent your sign" in told and f"/games/{row.pk}/sign-up" in told
